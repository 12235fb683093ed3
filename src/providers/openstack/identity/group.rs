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

impl Managed for Group {
    type Client = Session;

    const ABOUT: About =
        About::resource("openstack_identity_group_v3", Upstream::Sdk, Loses::Nothing, "identity/GroupV3");
    const REST: Rest = Rest::object(&keystone::GROUPS, Proof::Unique(&["name", "domain_id"]));
}

/// Finds a group by its name.
#[derive(Model)]
pub struct GroupLookup {
    #[tf(flatten, computed, filters = ["region", "domain_id"], with = (["name"], Attribute::required))]
    group: Group,
}

impl Lookup for GroupLookup {
    type Client = Session;

    const ABOUT: About = About::data_source("openstack_identity_group_v3", Upstream::Sdk, "identity/getGroup");
    const DIALECT: &'static dyn Dialect = &keystone::GROUPS;
}
