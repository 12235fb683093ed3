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

impl Managed for Role {
    type Client = Session;

    const ABOUT: About = About::resource("openstack_identity_role_v3", Upstream::Sdk, Loses::Nothing, "identity/Role");
    const REST: Rest =
        Rest::object(&keystone::ROLES, Proof::Unique(&["name", "domain_id"])).found_by(&["name", "domain_id"]);

    /// A role that names no domain is global, and not in the login's.
    fn could_be(&self, role: &Json) -> bool {
        role["domain_id"].as_str() == self.domain_id.non_empty()
    }

    async fn plan(&mut self, plan: &Plan<Self>) -> Result<()> {
        if let Some(prior) = &plan.prior {
            super::ask_before_moving(&prior.domain_id, &self.domain_id, plan);
        }
        Ok(())
    }
}

/// Finds a role by its name.
#[derive(Model)]
pub struct RoleLookup {
    #[tf(flatten, computed, filters = ["region", "domain_id"], with = (["name"], Attribute::required))]
    role: Role,
}

impl Lookup for RoleLookup {
    type Client = Session;

    const ABOUT: About = About::data_source("openstack_identity_role_v3", Upstream::Sdk, "identity/getRole");
    const DIALECT: &'static dyn Dialect = &keystone::ROLES;
}
