//! Who may do what: the account's users and groups, and IAM's policies.

mod identity_group;

use super::prelude::*;

pub fn register(registry: &mut Registry<Api>) {
    registry.resource::<identity_group::Group>();
    registry.data_source::<identity_group::GroupLookup>().data_source::<identity_group::GroupList>();
}
