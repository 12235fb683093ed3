//! Segments, bindings and gateway addresses, which need an administrator.

use serde_json::json;
use tetra_harness::{Action, Apply, Cli, Import, Matcher};

use super::{at, nothing_is_left, show};
use crate::support::{Project, Service, lab, unique};

#[test]
fn an_administrator_places_networks_ports_and_addresses() {
    let project = Project::new();
    let (user, name) = (project.admin(), unique("outside"));
    // Policy keeps `binding:profile` for the service role.
    let role = lab::admin().get(Service::Identity, "/roles?name=service")["roles"][0]["id"].take();
    let grant = format!("/projects/{}/users/{}/roles/{}", project.id, user.id, role.as_str().unwrap());
    lab::admin().call(Service::Identity, "PUT", &grant).succeed();
    let config = |later| format!("locals {{\nlater = {later}\nname = {name:?}\n}}\n{}", include_str!("operator.tf"));
    let (outside, bound) = (at("network", "outside"), at("port", "bound"));
    user.scenario()
        .step(
            Apply::config(config(false))
                .attr(&outside, "segments.0.segmentation_id", Matcher::NotEmpty)
                .attr(&at("network", "inside"), "port_security_enabled", false)
                .attr(&at("floatingip", "second"), "address", Matcher::contains("10.3.1."))
                .attr(&at("router", "fallback"), "external_fixed_ip.0.ip_address", Matcher::contains("10.3.1."))
                .attr(&at("router_interface", "by_port"), "subnet_id", Matcher::NotEmpty)
                .check(|state| {
                    let port = show(user, "port", &state.id(&bound));
                    assert_eq!(port["binding:profile"], json!({"a": [true], "b": 1}));
                    assert_eq!(port["fixed_ips"], json!([]));
                }),
        )
        .step(
            Import::of([&outside, &at("router", "pinned"), &bound])
                .ignoring(&bound, &["mac_address", "binding.0.profile"]),
        )
        // The pool is renamed first, so that the next plan can tell that the new name is the same network.
        .step(Apply::config(config(true)).arg(format!("-target={outside}")).arg("-refresh=false").never_settles())
        .step(
            Apply::again()
                .expect_all([&at("router", "pinned"), &at("floatingip", "first"), &bound], Action::Update)
                .attr(&at("subnet", "inside"), "gateway_ip", "10.3.2.1")
                .check(|state| {
                    let gateway =
                        show(user, "router", &state.id(&at("router", "pinned")))["external_gateway_info"].take();
                    assert_eq!(gateway["external_fixed_ips"][0]["ip_address"], "10.3.1.8");
                    assert_eq!(gateway["enable_snat"], false);
                    let port = show(user, "port", &state.id(&bound));
                    assert_eq!((&port["binding:host_id"], &port["binding:profile"]), (&json!("host-b"), &json!({})));
                }),
        )
        .check_destroyed(nothing_is_left(user))
        .run(Cli::Tofu);
}
