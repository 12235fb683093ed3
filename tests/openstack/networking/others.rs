//! What Neutron rewrites, and what other people do to the same objects.

use serde_json::json;
use tetra_harness::{Action, Apply, Cli, Fail, Fault, Import, Rule, State, Step};

use super::{at, change, show, sorted};
use crate::support::{Project, Service, scenario};

fn config(nameserver: &str) -> String {
    format!(
        r#"
        resource "openstack_networking_network_v2" "main" {{}}
        resource "openstack_networking_subnet_v2" "main" {{
          network_id      = openstack_networking_network_v2.main.id
          cidr            = "10.2.0.0/24"
          dns_nameservers = ["{nameserver}"]
        }}
        resource "openstack_networking_secgroup_v2" "main" {{ name = "main" }}
        resource "openstack_networking_secgroup_rule_v2" "all_ports" {{
          security_group_id = openstack_networking_secgroup_v2.main.id
          direction         = "ingress"
          ethertype         = "IPv4"
          protocol          = "tcp"
          port_range_min    = 1
          port_range_max    = 65535
        }}
        resource "openstack_networking_port_v2" "main" {{
          network_id         = openstack_networking_subnet_v2.main.network_id
          security_group_ids = [openstack_networking_secgroup_v2.main.id]
        }}
        resource "openstack_networking_floatingip_v2" "main" {{}}"#
    )
}

#[test]
fn rewritten_values_settle_and_the_changes_of_others_survive() {
    let project = Project::new();
    let user = project.member();
    let (proxy, provider) = user.behind_proxy(Service::Network);
    proxy.add(Rule::new("POST", "*/security-group-rules", Fault::ResetAfter));
    let theirs =
        user.api.create(Service::Network, "/v2.0/security-groups", "security_group", json!({"name": "theirs"}));
    let (port, subnet, rule) = (at("port", "main"), at("subnet", "main"), at("secgroup_rule", "all_ports"));
    let keeps_their_group = |state: &State| {
        let groups = show(user, "port", &state.id(&port))["security_groups"].take();
        assert_eq!(sorted(&groups), sorted(&json!([theirs, state.id(&at("secgroup", "main"))])));
    };
    scenario(provider)
        // As an openrc file that was saved with CRLF leaves it.
        .env("OS_POOL_NAME", "public\r")
        .step(Apply::config(config("192.0.2.1")).attr(&rule, "port_range_max", 65535).attr(
            &at("floatingip", "main"),
            "pool",
            "public",
        ))
        .step(Import::of([&rule]).ignoring(&rule, &["port_range_min", "port_range_max"]))
        .step(
            Apply::after_drift(|state| change(user, "port", &state.id(&port), json!({"security_groups": [theirs]})))
                .expect(&port, Action::Update)
                .check(keeps_their_group),
        )
        .step(Step::outside(|state| {
            change(user, "subnet", &state.id(&subnet), json!({"dns_nameservers": ["192.0.2.9"]}))
        }))
        .step(
            Fail::apply(config("192.0.2.2"), "`dns_nameservers` was")
                .arg("-refresh=false")
                .check(|state| assert_eq!(show(user, "subnet", &state.id(&subnet))["dns_nameservers"][0], "192.0.2.9")),
        )
        .run(Cli::Tofu);
    proxy.assert_all_fired();
}
