//! `openstack_fw_policy_v2`

use super::{GROUPS, POLICIES, Part};
use crate::providers::openstack::networking::common::{FIXED_TIMEOUTS, MARKED};
use crate::providers::openstack::networking::dialect::Neutron;
use crate::providers::openstack::shared::holders::Users;
use crate::providers::openstack::shared::prelude::*;

/// An ordered list of firewall rules.
#[derive(Model)]
pub struct Policy {
    #[tf(flatten)]
    part: Part,
    /// The ids of the rules. The first that matches a packet decides.
    #[tf(optional, wire = "firewall_rules")]
    rules: Field<Vec<String>>,
    /// Says that someone has checked the policy. Neutron clears it when one of the rules changes.
    #[tf(optional, omit_empty)]
    audited: Field<bool>,
}

impl Managed for Policy {
    type Client = Session;

    const ABOUT: About = About::resource("openstack_fw_policy_v2", Upstream::Sdk, Loses::Nothing, "firewall/PolicyV2")
        .timeouts(FIXED_TIMEOUTS);
    const REST: Rest = Rest::object(&Neutron::objects(POLICIES), MARKED).held(
        Held::by(&[&Users::by(GROUPS, "ingress_firewall_policy_id"), &Users::by(GROUPS, "egress_firewall_policy_id")])
            .outlived(),
    );

    fn validate(&self, diagnostics: &mut Diagnostics) {
        self.part.validate(diagnostics);
    }

    /// An update that does not name `audited` clears it.
    fn amend_update(&self, body: &mut Json, _prior: &Self, _live: &Json, _call: &Call) {
        if self.audited.is_true() && *body != json!({}) {
            body["audited"] = true.into();
        }
    }
}

/// Finds the one firewall policy that matches all arguments.
#[derive(Model)]
pub struct PolicyLookup {
    #[tf(flatten, computed, filters = ["region", "name", "description", "tenant_id", "project_id", "shared", "audited"])]
    policy: Policy,
    /// The policy's id.
    #[tf(optional, computed, wire = "id")]
    policy_id: Field<String>,
}

impl Lookup for PolicyLookup {
    type Client = Session;

    const ABOUT: About = About::data_source("openstack_fw_policy_v2", Upstream::Sdk, "firewall/getPolicyV2")
        .optional_upstream(&["name", "description", "policy_id"])
        .unfilled_upstream(&["policy_id"]);
    const DIALECT: &'static dyn Dialect = &Neutron::objects(POLICIES);
}
