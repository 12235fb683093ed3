//! Instances beside what others do and forbid.

use serde_json::json;
use tetra_harness::Action::*;
use tetra_harness::{Apply, Cli, Fail, Fault, Import, Matcher, Plan, Rule, Step};

use super::*;
use crate::support::{Project, scenario};

#[test]
fn a_cloud_that_confirms_resizes_is_left_to_do_so() {
    let project = Project::new();
    let api = &project.member().api;
    let (proxy, provider) = project.member().behind_proxy(Service::Compute);
    let config = |flavor: &str| {
        let body = bare().replace("\"1\"", &format!("{flavor:?}"));
        instance("web", &(body + "vendor_options {\nignore_resize_confirmation = true\n}"))
    };
    scenario(provider)
        .step(Apply::config(config("1")))
        .step(Step::custom(|workspace| {
            let path = server_path(&workspace.state(), WEB);
            workspace.configure(config("2"));
            let apply = workspace.spawn(&["apply", "-auto-approve"]);
            api.wait_for(Service::Compute, &path, "/server/status", "VERIFY_RESIZE");
            api.post(Service::Compute, &format!("{path}/action"), json!({"confirmResize": null}));
            apply.wait().assert_success();
        }))
        .step(Apply::again().nothing_else().attr(WEB, "flavor_id", "2"))
        .run(Cli::Tofu);
    let actions = proxy.matching("POST", "*/action");
    assert_eq!(actions.iter().map(|it| it.json().get("resize").is_some()).collect::<Vec<_>>(), [true]);
}

#[test]
fn only_our_own_resize_is_confirmed() {
    let project = Project::new();
    let api = &project.member().api;
    let (proxy, provider) = project.member().behind_proxy(Service::Compute);
    let config = |flavor: &str| instance("web", &bare().replace("\"1\"", &format!("{flavor:?}")));
    let act = |state: &State, action: Value, status: &str| {
        api.post(Service::Compute, &format!("{}/action", server_path(state, WEB)), action);
        api.wait_for(Service::Compute, &server_path(state, WEB), "/server/status", status);
    };
    let status = |expected: &'static str| move |state: &State| assert_eq!(server(state, WEB)["status"], expected);
    let denied = Fault::answer(403, &[], r#"{"forbidden": {"code": 403, "message": "Not now."}}"#);
    scenario(provider)
        .step(Apply::config(config("1")))
        .step(Step::outside(|state| act(state, json!({"resize": {"flavorRef": "2"}}), "VERIFY_RESIZE")))
        .step(Plan::config(config("2")).nothing_else().warns("waits for a resize to be confirmed"))
        .step(Fail::apply(config("1"), "that tetra did not start").check(status("VERIFY_RESIZE")))
        .step(Step::outside(|state| {
            act(state, json!({"revertResize": null}), "ACTIVE");
            proxy.add(Rule::new("POST", "*/action", denied.clone()).skip(1));
        }))
        // What an earlier apply of ours left unconfirmed is still ours.
        .step(Fail::apply(config("2"), "Not now.").check(status("VERIFY_RESIZE")))
        .step(Apply::again().expect(WEB, Update).check(status("ACTIVE")))
        .run(Cli::Tofu);
}

#[test]
fn an_instance_boots_where_policy_hides_its_interfaces() {
    let project = Project::new();
    let api = &project.member().api;
    let (proxy, provider) = project.member().behind_proxy(Service::Compute);
    let (front, back) = (network(api, "zone-front", 1), network(api, "back", 2));
    let message = "Policy doesn't allow os_compute_api:os-attach-interfaces:list to be performed.";
    let denied = Fault::answer(403, &[], json!({"forbidden": {"code": 403, "message": message}}).to_string());
    proxy.add(Rule::new("GET", "*/os-interface", denied).always());
    let networks = format!("network {{ uuid = \"{front}\" }}\nnetwork {{ uuid = \"{back}\" }}");
    scenario(provider)
        .step(
            Apply::config(instance("web", &bare().replace("network_mode = \"none\"", &networks)))
                .attr(WEB, "access_ip_v4", Matcher::contains("10.1.0."))
                .attr(WEB, "network.1.fixed_ip_v4", Matcher::contains("10.2.0.")),
        )
        .step(Import::of([WEB]))
        .run(Cli::Tofu);
    proxy.assert_all_fired();
}

/// Field report B31.
#[test]
fn a_port_and_its_instance_each_keep_to_the_groups_that_they_name() {
    let project = Project::new();
    let api = &project.member().api;
    let net = network(api, "net", 1);
    let [on_port, on_vm, later] = ["on-port", "on-vm", "later"].map(|name| security_group(api, name));
    let config = |groups: &[&str]| {
        let port = format!(
            "resource \"openstack_networking_port_v2\" \"p\" {{\nnetwork_id = {net:?}\nsecurity_group_ids = [{on_port:?}]\n}}\n"
        );
        let body = format!("security_groups = {groups:?}\nnetwork {{ port = openstack_networking_port_v2.p.id }}");
        port + &instance("web", &bare().replace("network_mode = \"none\"", &body))
    };
    let has = |mut expected: [&String; 2]| {
        expected.sort();
        let expected = json!(expected);
        move |state: &State| {
            let path = format!("/v2.0/ports/{}", state.id("openstack_networking_port_v2.p"));
            let mut groups = api.get(Service::Network, &path)["port"]["security_groups"].take();
            groups.as_array_mut().unwrap().sort_by_key(Value::to_string);
            assert_eq!(groups, expected);
        }
    };
    let remove = |state: &State| {
        let action = json!({"removeSecurityGroup": {"name": "later"}});
        api.post(Service::Compute, &format!("{}/action", server_path(state, WEB)), action);
    };
    project
        .member()
        .scenario()
        .step(Apply::config(config(&["on-vm", "on-port"])).check(has([&on_port, &on_vm])))
        .step(Apply::config(config(&["on-vm"])).check(has([&on_port, &on_vm])))
        .step(Apply::config(config(&["later"])).check(has([&on_port, &later])))
        .step(Apply::after_drift(remove).expect(WEB, Update).check(has([&on_port, &later])))
        .run(Cli::Tofu);
}

/// Without the lab's only host, whose zone every other test's instances are in.
#[test]
fn an_aggregate_moves_to_another_zone() {
    const AGGREGATE: &str = "openstack_compute_aggregate_v2.it";
    let (project, name) = (Project::new(), crate::support::unique("spare"));
    let in_zone = |zone: &'static str| {
        let config =
            format!("resource \"openstack_compute_aggregate_v2\" \"it\" {{\nname = \"{name}\"\nzone = \"{zone}\"\n}}");
        let api = &project.admin().api;
        Apply::config(config).check(move |state| {
            let found = api.get(Service::Compute, &format!("/os-aggregates/{}", state.id(AGGREGATE)));
            assert_eq!(found["aggregate"]["availability_zone"], zone);
        })
    };
    project.admin().scenario().step(in_zone("east")).step(in_zone("west").expect(AGGREGATE, Update)).run(Cli::Tofu);
}
