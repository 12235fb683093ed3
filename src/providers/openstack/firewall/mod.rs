//! Firewalls on router and instance ports, on Neutron's FWaaS v2 extension.

mod group;
mod policy;
mod rule;

use super::networking::common::Common;
use super::shared::prelude::*;

const GROUPS: Kind = Kind::new(ServiceType::Network, "fwaas/firewall_groups", "firewall_group", "firewall_groups");
const POLICIES: Kind =
    Kind::new(ServiceType::Network, "fwaas/firewall_policies", "firewall_policy", "firewall_policies");
const RULES: Kind = Kind::new(ServiceType::Network, "fwaas/firewall_rules", "firewall_rule", "firewall_rules");

pub fn register(registry: &mut Registry<Session>) {
    registry.resource::<group::Group>().data_source::<group::GroupLookup>();
    registry.resource::<policy::Policy>().data_source::<policy::PolicyLookup>();
    registry.resource::<rule::Rule>().data_source::<rule::RuleLookup>();
}

/// What groups, policies and rules have in common.
#[derive(Model)]
struct Part {
    #[tf(flatten, only = ["id", "region", "description", "tenant_id"])]
    common: Common,
    /// The same as `tenant_id`. If both are set, they must agree.
    #[tf(optional, computed, replace)]
    project_id: Field<String>,
    /// A name for people. It need not be unique.
    #[tf(optional)]
    name: Field<String>,
    /// Whether all projects may use it. Needs an administrator.
    #[tf(optional, omit_empty)]
    shared: Field<bool>,
}

impl Part {
    /// Generated configuration has both names of the project.
    fn validate(&self, diagnostics: &mut Diagnostics) {
        if self.project_id.non_empty().zip(self.common.tenant_id.non_empty()).is_some_and(|(one, other)| one != other) {
            diagnostics.invalid("project_id", "`project_id` and `tenant_id` name two projects.");
        }
    }
}
