//! `openstack_identity_group_v3`

use crate::clients::openstack::keystone;
use crate::providers::openstack::shared::prelude::*;

/// A group of users, who share the roles that are assigned to it.
#[derive(Model)]
pub struct Group {
    #[tf(flatten)]
    base: Base,
    /// The group's name, unique within its domain.
    #[tf(required, non_empty, same_as = same_trimmed)]
    name: Field<String>,
    /// What the group is for.
    #[tf(optional)]
    description: Field<String>,
    /// The domain that owns the group. Defaults to that of the provider's login.
    #[tf(optional, computed, replace)]
    domain_id: Field<String>,
}

impl Rest for Group {
    const KIND: Kind = keystone::GROUPS;
    const FOUND_BY: &'static [&'static str] = &["name", "domain_id"];
}

impl Resource for Group {
    const ABOUT: About =
        About::resource("openstack_identity_group_v3", Upstream::Sdk, Loses::Nothing, "identity/GroupV3");
    rest_resource!(create, read, update, delete);
}

/// Finds a group by its name.
#[derive(Model)]
pub struct GroupLookup {
    #[tf(flatten, computed, filters = ["region", "domain_id"], with = (["name"], Attribute::required))]
    group: Group,
}

impl Lookup for GroupLookup {
    const KIND: Kind = keystone::GROUPS;
}

lookup_data_source!(GroupLookup, About::data_source("openstack_identity_group_v3", Upstream::Sdk, "identity/getGroup"));
