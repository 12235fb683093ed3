//! Mistakes that `validate` reports without a cloud.

use tetra_harness::{Cli, Fail};

use crate::support::scenario;

const MISTAKES: &str = r#"
    resource "openstack_networking_network_v2" "a" { dns_domain = "example.test" }
    resource "openstack_networking_subnet_v2" "a" {
      network_id      = "n"
      cidr            = "2001:db8::1/64"
      dns_nameservers = ["192.0.2.1", "192.0.2.1"]
    }
    resource "openstack_networking_port_v2" "a" {
      network_id         = "n"
      no_security_groups = true
      security_group_ids = ["g"]
      binding { profile = "[]" }
    }
    resource "openstack_networking_router_interface_v2" "a" { router_id = "r" }
    resource "openstack_networking_floatingip_v2" "a" {}
    resource "openstack_networking_secgroup_rule_v2" "a" {
      security_group_id = "g"
      direction         = "ingress"
      ethertype         = "IPv4"
      protocol          = "http"
      port_range_min    = 90
      port_range_max    = 80
      remote_ip_prefix  = "::/0"
    }
"#;

#[test]
fn one_run_names_every_mistake() {
    let refusal = Fail::validate(MISTAKES, "must end with a dot")
        .and("the network is 2001:db8::/64")
        .and("`ip_version` must be 6")
        .and("192.0.2.1 is listed more than once")
        .and("`no_security_groups` cannot be set together with `security_group_ids`")
        .and("is not a JSON object")
        .and("One of `subnet_id`, `port_id` must be set")
        .and("OS_POOL_NAME")
        .and("is neither a protocol's name")
        .and("starts at 90, after its end at 80")
        .and("`ethertype` must be \"IPv6\"");
    scenario("").step(refusal).run(Cli::Tofu);
}
