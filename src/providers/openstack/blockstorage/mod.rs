//! Volumes and their types, on Cinder.

use super::shared::prelude::*;

pub fn register(_registry: &mut Registry<Session>) {}
