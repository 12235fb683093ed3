use super::prelude::*;

pub fn register(_registry: &mut Registry<Api>) {}
