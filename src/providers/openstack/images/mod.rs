//! Images, on Glance.

use super::shared::prelude::*;

pub fn register(_registry: &mut Registry<Session>) {}
