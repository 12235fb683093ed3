//! `openstack_networking_qos_policy_v2`

use super::common::{Common, FIXED_TIMEOUTS, MARKED, Revision};
use super::dialect::Neutron;
use super::holders::Ports;
use crate::clients::openstack::neutron;
use crate::providers::openstack::shared::holders::Users;
use crate::providers::openstack::shared::prelude::*;

/// A set of QoS rules for ports, networks and floating IPs. Usually needs an administrator.
#[derive(Model)]
pub struct QosPolicy {
    #[tf(flatten, except = ["tenant_id"])]
    common: Common,
    #[tf(flatten)]
    owner: Owner,
    /// The policy's name. It need not be unique.
    #[tf(optional)]
    name: Field<String>,
    /// Whether all projects may use the policy.
    #[tf(optional, omit_empty)]
    shared: Field<bool>,
    /// Whether the project's new networks get this policy.
    #[tf(optional, omit_empty)]
    is_default: Field<bool>,
    #[tf(flatten)]
    revision: Revision,
}

impl Managed for QosPolicy {
    type Client = Session;

    const ABOUT: About =
        About::resource("openstack_networking_qos_policy_v2", Upstream::Sdk, Loses::Nothing, "networking/QosPolicy")
            .timeouts(FIXED_TIMEOUTS);
    const REST: Rest = Rest::object(&Neutron::objects(neutron::QOS_POLICIES), MARKED).held(
        Held::by(&[
            &Ports(Users::by(neutron::PORTS, "qos_policy_id")),
            &Users::by(neutron::NETWORKS, "qos_policy_id"),
            &Users::at(neutron::FLOATING_IPS, "qos_policy_id"),
            &Users::at(neutron::ROUTERS, "external_gateway_info.qos_policy_id"),
        ])
        .outlived(),
    );
}

/// Finds the one QoS policy that matches all arguments.
#[derive(Model)]
pub struct QosPolicyLookup {
    #[tf(flatten, computed, except = ["value_specs"])]
    #[tf(filters = ["region", "name", "description", "project_id", "shared", "is_default", "tags"])]
    policy: QosPolicy,
}

impl Lookup for QosPolicyLookup {
    type Client = Session;

    const ABOUT: About =
        About::data_source("openstack_networking_qos_policy_v2", Upstream::Sdk, "networking/getQosPolicy")
            .optional_upstream(&["tags"])
            .unfilled_upstream(&["tags", "all_tags"]);
    const DIALECT: &'static dyn Dialect = &Neutron::objects(neutron::QOS_POLICIES);
}
