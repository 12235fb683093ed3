//! Many writers, lost replies and objects in use.

use serde_json::json;
use tetra_harness::{Apply, Cli, Fail, Fault, Gate, Rule, Step};

use super::{at, change, count, nothing_is_left, show};
use crate::support::{Project, Service, scenario};

const ROUTED: &str = r#"
    data "openstack_networking_network_v2" "public" { name = "public" }
    resource "openstack_networking_network_v2" "main" {}
    resource "openstack_networking_subnet_v2" "main" {
      network_id = openstack_networking_network_v2.main.id
      cidr       = "10.2.0.0/24"
    }
    resource "openstack_networking_router_v2" "main" {
      external_network_id = data.openstack_networking_network_v2.public.id
    }
    resource "openstack_networking_router_interface_v2" "main" {
      router_id     = openstack_networking_router_v2.main.id
      subnet_id     = openstack_networking_subnet_v2.main.id
      force_destroy = true
    }
    resource "openstack_networking_secgroup_v2" "main" {
      name                 = "main"
      delete_default_rules = true
    }
"#;

fn with_lists(length: usize) -> String {
    format!(
        r#"{ROUTED}
        resource "openstack_networking_router_route_v2" "many" {{
          count            = {length}
          router_id        = openstack_networking_router_interface_v2.main.router_id
          destination_cidr = "172.16.${{count.index}}.0/24"
          next_hop         = "10.2.0.9"
        }}
        resource "openstack_networking_subnet_route_v2" "many" {{
          count            = {length}
          subnet_id        = openstack_networking_subnet_v2.main.id
          destination_cidr = "172.16.${{count.index}}.0/24"
          next_hop         = "10.2.0.9"
        }}
        resource "openstack_networking_secgroup_rule_v2" "many" {{
          count             = {length}
          security_group_id = openstack_networking_secgroup_v2.main.id
          direction         = "ingress"
          ethertype         = "IPv6"
          protocol          = "icmp"
          remote_ip_prefix  = "2001:DB8:0:0::${{count.index + 1}}"
        }}"#
    )
}

/// Twenty of each kind, which is as many routes as a subnet may have.
#[test]
fn routes_and_rules_survive_fifty_at_a_time() {
    let project = Project::new();
    let user = project.member();
    user.scenario()
        .step(Apply::config(with_lists(20)).parallelism(50).check(|state| {
            for (kind, name, list) in [
                ("router", "router", "routes"),
                ("subnet", "subnet", "host_routes"),
                ("security_group", "secgroup", "security_group_rules"),
            ] {
                assert_eq!(show(user, kind, &state.id(&at(name, "main")))[list].as_array().unwrap().len(), 20);
            }
        }))
        .check_destroyed(nothing_is_left(user))
        .run(Cli::Tofu);
}

#[test]
fn lost_replies_and_a_rival_writer_lose_and_double_nothing() {
    let project = Project::new();
    let user = project.member();
    let (proxy, provider) = user.behind_proxy(Service::Network);
    for collection in
        ["networks", "subnets", "ports", "routers", "floatingips", "security-groups", "security-group-rules"]
    {
        proxy.add(Rule::new("POST", &format!("*/{collection}"), Fault::ResetAfter));
    }
    proxy.add(Rule::new("PUT", "*/add_router_interface", Fault::ResetAfter));
    proxy.add(Rule::new("PUT", "*/subnets/*", Fault::ResetAfter));
    let unwired =
        r#"{"NeutronError": {"type": "InvalidRoutes", "message": "the nexthop is not connected with router"}}"#;
    proxy.add(Rule::new("PUT", "*/routers/*", Fault::answer(400, &[], unwired)));
    let more = r#"
        resource "openstack_networking_port_v2" "main" { network_id = openstack_networking_subnet_v2.main.network_id }
        resource "openstack_networking_port_secgroup_associate_v2" "main" {
          port_id            = openstack_networking_port_v2.main.id
          security_group_ids = [openstack_networking_secgroup_v2.main.id]
          enforce            = true
        }
        resource "openstack_networking_floatingip_v2" "main" {
          pool       = "public"
          port_id    = openstack_networking_port_v2.main.id
          depends_on = [openstack_networking_router_interface_v2.main]
        }"#;
    let route = |number: u8| json!({"destination": format!("172.16.{number}.0/24"), "nexthop": "10.2.0.9"});
    let add_route_in_a_race = |workspace: &mut tetra_harness::Workspace| {
        let (gate, router_id) = (Gate::default(), workspace.state().id(&at("router", "main")));
        proxy.add(Rule::new("PUT", "*/routers/*", Fault::HoldBefore(gate.clone())));
        workspace.configure(with_lists(2) + more);
        let mut apply = workspace.spawn(&["apply", "-auto-approve"]);
        apply.wait_until("the write is on its way", |_| gate.arrived() > 0);
        change(user, "router", &router_id, json!({"routes": [route(0), route(2)]}));
        gate.open();
        apply.wait().assert_success();
        let routes = show(user, "router", &router_id)["routes"].take();
        assert!((0..3).all(|number| routes.as_array().unwrap().contains(&route(number))), "{routes}");
    };
    scenario(provider)
        .step(Apply::config(with_lists(1) + more).check(|state| {
            proxy.assert_all_fired();
            let groups = show(user, "port", &state.id(&at("port", "main")))["security_groups"].take();
            assert_eq!(groups, json!([state.id(&at("secgroup", "main"))]));
            let kinds = ["network", "subnet", "port", "router", "floatingip", "security_group"];
            // The router has a port too, and the project its default group.
            assert_eq!(kinds.map(|kind| count(user, kind)), [1, 1, 2, 1, 1, 2]);
        }))
        .step(Step::custom(add_route_in_a_race))
        .step(Fail::apply(with_lists(3) + more, "has this entry already"))
        // The rival's route is still there, for `force_destroy` to remove.
        .step(Step::outside(|_| {
            let in_use = r#"{"NeutronError": {"type": "SubnetInUse", "message": "One or more ports have an IP."}}"#;
            proxy.add(Rule::new("DELETE", "*/subnets/*", Fault::answer(409, &[], in_use)).times(2));
        }))
        .check_destroyed(|_| proxy.assert_all_fired())
        .check_destroyed(nothing_is_left(user))
        .run(Cli::Tofu);
}
