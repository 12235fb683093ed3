//! `openstack_networking_rbac_policy_v2`

use super::dialect::Neutron;
use crate::clients::openstack::neutron;
use crate::providers::openstack::shared::prelude::*;

const OBJECT_TYPES: [&str; 7] =
    ["address_group", "address_scope", "bgpvpn", "network", "qos_policy", "security_group", "subnetpool"];

/// Lets another project use one of this project's objects.
#[derive(Model)]
pub struct RbacPolicy {
    #[tf(flatten)]
    base: Base,
    /// The kind of object.
    #[tf(required, replace, one_of = OBJECT_TYPES)]
    object_type: Field<String>,
    /// The object.
    #[tf(required, replace, non_empty)]
    object_id: Field<String>,
    /// Whether the other project may use it as its own or, for a network, as an external one.
    #[tf(required, replace, one_of = ["access_as_shared", "access_as_external"])]
    action: Field<String>,
    /// The other project's id, or `*` for all projects, which needs an administrator.
    #[tf(required, non_empty)]
    target_tenant: Field<String>,
    /// The project that owns the policy.
    project_id: Field<String>,
}

impl Managed for RbacPolicy {
    type Client = Session;

    const ABOUT: About = About::resource(
        "openstack_networking_rbac_policy_v2",
        Upstream::Sdk,
        Loses::Nothing,
        "networking/RbacPolicyV2",
    );
    const REST: Rest = Rest::object(
        &Neutron::objects(neutron::RBAC_POLICIES),
        Proof::Unique(&["object_id", "action", "target_tenant"]),
    )
    .found_by(&["object_id"]);
}
