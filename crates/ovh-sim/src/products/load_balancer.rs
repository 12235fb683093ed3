use crate::table::prelude::*;

pub fn declare(_api: &mut Table) {}
