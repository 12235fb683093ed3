//! Instances, on Nova.

use super::shared::prelude::*;

pub fn register(_registry: &mut Registry<Session>) {}
