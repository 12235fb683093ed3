//! Changing an instance's `network` blocks in place.

use std::cell::RefCell;

use serde_json::json;
use tetra_harness::Action::*;
use tetra_harness::{Apply, Cli, Fail, Plan, State};

use super::*;
use crate::support::Project;

#[test]
fn the_last_interfaces_and_missing_ones_change_on_the_same_server() {
    let project = Project::new();
    let api = &project.member().api;
    let (front, back) = (network(api, "front", 1), network(api, "back", 2));
    let (given, group) = (port(api, &back), security_group(api, "web"));
    let first = format!("network {{\nuuid = {front:?}\nfixed_ip_v4 = \"10.1.0.50\"\n}}\n");
    let (second, third) = ("network { name = \"back\" }\n", format!("network {{ port = {given:?} }}\n"));
    let web = |blocks: &[&str]| {
        let body = bare().replace("network_mode = \"none\"", "security_groups = [\"web\"]");
        instance("web", &(body + &blocks.concat()))
    };
    let ports = |state: &State| {
        api.get(Service::Network, &format!("/v2.0/ports?device_id={}", state.id(WEB)))["ports"]
            .as_array()
            .unwrap()
            .clone()
    };
    let id = RefCell::new(None);
    let has_ports = |count: usize| {
        let (id, group, given) = (&id, &group, &given);
        move |state: &State| {
            assert_eq!(*id.borrow_mut().get_or_insert(state.id(WEB)), state.id(WEB));
            assert_eq!(ports(state).len(), count);
            for port in ports(state) {
                let groups = port["security_groups"].as_array().unwrap();
                // The given port has the default group too.
                assert_eq!(groups.len(), 1 + usize::from(port["id"] == *given), "{port}");
                assert!(groups.contains(&json!(group)), "{port}");
            }
        }
    };
    let detach_first = |state: &State| {
        let path = format!("{}/os-interface/{}", server_path(state, WEB), state.string(WEB, "network.0.port"));
        api.delete(Service::Compute, &path);
        api.wait_until_gone(Service::Compute, &path);
        let shows_it = || api.get(Service::Compute, &server_path(state, WEB)).to_string().contains("10.1.0.50");
        tetra_harness::wait_until("Nova to forget the address", || !shows_it());
    };
    project
        .member()
        .scenario()
        .as_shipped()
        .step(Apply::config(web(&[&first])).check(has_ports(1)))
        // What was attached before a failure is in state.
        .step(Fail::apply(web(&[&first, second, &first]), "already in use").attr(WEB, "network.#", 2))
        .step(
            Apply::config(web(&[&first, second, &third]))
                .expect(WEB, Update)
                .no_warnings()
                .known(WEB, "access_ip_v4")
                .attr(WEB, "network.1.uuid", back.clone())
                .attr(WEB, "network.2.name", "back")
                .check(has_ports(3)),
        )
        .step(Plan::config(web(&[second, &first, &third])).expect(WEB, Replace))
        .step(
            Apply::after_drift(detach_first)
                .expect(WEB, Update)
                .warns("is attached again")
                .attr(WEB, "access_ip_v4", "10.1.0.50")
                .check(has_ports(3)),
        )
        .step(
            Apply::config(web(&[&first, "power_state = \"shutoff\"\n"]))
                .expect(WEB, Update)
                .warns("on the network \"back\"")
                .check(has_ports(1))
                .check(|_| {
                    assert_eq!(api.get(Service::Network, &format!("/v2.0/ports/{given}"))["port"]["device_id"], "")
                }),
        )
        .step(Apply::after_drift(detach_first).expect(WEB, Update).no_warnings().check(has_ports(1)))
        .run(Cli::Tofu);
}
