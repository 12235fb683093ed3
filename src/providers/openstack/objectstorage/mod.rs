//! Containers and objects, on Swift.

use super::shared::prelude::*;

pub fn register(_registry: &mut Registry<Session>) {}
