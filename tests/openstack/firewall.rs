//! Neutron's firewalls.

use serde_json::json;
use tetra_harness::Action::{Delete, Update};
use tetra_harness::{Apply, Cli, State};

use crate::support::Project;
use crate::support::Service::Network;

const POLICY: &str = "openstack_fw_policy_v2.it";

/// Neutron refuses to delete a rule that a policy has, and the CLI deletes it before it updates the policy.
#[test]
fn a_rule_leaves_a_policy_that_is_in_use() {
    let project = Project::new();
    let config = |ports: &str| {
        format!(
            r#"resource "openstack_fw_rule_v2" "it" {{
              for_each         = toset([{ports}])
              protocol         = "tcp"
              destination_port = each.key
            }}
            resource "openstack_fw_policy_v2" "it" {{
              rules = [for rule in openstack_fw_rule_v2.it : rule.id]
            }}
            resource "openstack_fw_group_v2" "it" {{
              ingress_firewall_policy_id = {POLICY}.id
            }}"#
        )
    };
    let has_the_new_rules = |state: &State| {
        let policy = project.member().api.get(Network, &format!("/v2.0/fwaas/firewall_policies/{}", state.id(POLICY)));
        let rules = ["443", "8080"].map(|port| state.id(&format!("openstack_fw_rule_v2.it[\"{port}\"]")));
        assert_eq!(policy["firewall_policy"]["firewall_rules"], json!(rules));
    };
    project
        .member()
        .scenario()
        .step(Apply::config(config(r#""22", "443""#)))
        .step(
            Apply::config(config(r#""443", "8080""#))
                .expect("openstack_fw_rule_v2.it[\"22\"]", Delete)
                .expect(POLICY, Update)
                .check(has_the_new_rules),
        )
        .run(Cli::Tofu);
}
