//! `openstack_identity_role_v3`

use crate::clients::openstack::keystone;
use crate::providers::openstack::shared::prelude::*;

/// A role, which the services' policies give a meaning.
#[derive(Model)]
pub struct Role {
    #[tf(flatten)]
    base: Base,
    /// The role's name, unique within its domain or among the global roles.
    #[tf(required, non_empty)]
    name: Field<String>,
    /// The domain that the role is limited to. Without one the role is global.
    #[tf(optional, computed, replace)]
    domain_id: Field<String>,
}

impl Rest for Role {
    const KIND: Kind = keystone::ROLES;
    const FOUND_BY: &'static [&'static str] = &["name", "domain_id"];
}

impl Resource for Role {
    const ABOUT: About = About::resource("openstack_identity_role_v3", Upstream::Sdk, Loses::Nothing, "identity/Role");
    rest_resource!(create, read, update, delete);
}

/// Finds a role by its name.
#[derive(Model)]
pub struct RoleLookup {
    #[tf(flatten, computed, filters = ["region", "domain_id"], with = (["name"], Attribute::required))]
    role: Role,
}

impl Lookup for RoleLookup {
    const KIND: Kind = keystone::ROLES;
}

lookup_data_source!(RoleLookup, About::data_source("openstack_identity_role_v3", Upstream::Sdk, "identity/getRole"));
