//! Projects, users and roles, on Keystone.

mod group;

use super::shared::prelude::*;

pub fn register(registry: &mut Registry<Session>) {
    registry.resource::<group::Group>().data_source::<group::GroupLookup>();
}
