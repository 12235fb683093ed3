//! Every type from creation to destruction, as a member.

use serde_json::json;
use tetra_harness::{Action, Apply, Cli, Import, Matcher, Plan, State, Step, Workspace};

use super::{at, change, nothing_is_left, path, show, sorted};
use crate::support::{Project, Service, User};

const QUERY: &str = r#"
    list "openstack_networking_network_v2" "all" { provider = openstack }
    list "openstack_networking_port_v2" "named" {
      provider = openstack
      config { name = "web" }
    }
    list "openstack_networking_secgroup_v2" "tagged" {
      provider = openstack
      config { tags = ["a"] }
    }
"#;

fn stack(later: bool) -> String {
    format!("locals {{ later = {later} }}\n{}", include_str!("stack.tf"))
}

fn found(kind: &str) -> String {
    format!("data.{}", at(kind, "found"))
}

fn server_has_the_changes(user: &User, state: &State) {
    let id = |kind, name| state.id(&at(kind, name));
    let network = show(user, "network", &id("network", "main"));
    assert_eq!((&network["description"], &network["mtu"]), (&json!(""), &json!(1300)));
    assert_eq!(sorted(&network["tags"]), ["a", "k8s.io/role", "theirs"]);
    assert_eq!(show(user, "subnet", &id("subnet", "v4"))["dns_nameservers"], json!([]));
    assert_eq!(show(user, "subnet", &id("subnet", "v6"))["gateway_ip"], json!(null));
    let port = show(user, "port", &id("port", "web"));
    assert_eq!(port["security_groups"], json!([id("secgroup", "extra")]));
    assert_eq!(port["extra_dhcp_opts"], json!([{"opt_name": "tftp-server", "opt_value": "boot", "ip_version": 4}]));
    let groups = sorted(&show(user, "port", &id("port", "plain[0]"))["security_groups"]);
    assert!(groups.len() == 2 && groups.contains(&id("secgroup", "web")), "the default group stays: {groups:?}");
    assert_eq!(show(user, "floatingip", &id("floatingip", "spare"))["port_id"], id("port", "plain[1]"));
}

fn disturb_everything(user: &User, state: &State) {
    let id = |kind, name| state.id(&at(kind, name));
    user.api.delete(Service::Network, &format!("{}/tags/a", path("network", &id("network", "main"))));
    change(user, "subnet", &id("subnet", "v4"), json!({"enable_dhcp": true, "host_routes": []}));
    change(user, "subnet", &id("subnet", "v6"), json!({"gateway_ip": "2001:db8:1::"}));
    change(user, "router", &id("router", "main"), json!({"name": "other", "routes": []}));
    change(user, "security_group", &id("secgroup", "web"), json!({"description": "other"}));
    user.api.delete(Service::Network, &path("security_group_rule", &id("secgroup_rule", "https")));
    for name in ["web", "spare"] {
        change(user, "floatingip", &id("floatingip", name), json!({"port_id": null}));
    }
    let moved = json!([{"ip_address": "10.1.0.11"}]);
    change(user, "port", &id("port", "web"), json!({"fixed_ips": moved}));
    change(user, "port", &id("port", "plain[0]"), json!({"security_groups": []}));
    let detach = format!("{}/remove_router_interface", path("router", &id("router", "main")));
    user.api.put(Service::Network, &detach, json!({"subnet_id": id("subnet", "v4")}));
}

/// An import cannot know which of a port's groups and address parts the configuration names.
fn import_everything() -> Import<'static> {
    let guessed = ["security_group_ids", "fixed_ip"];
    Import::all()
        .ignoring(&at("port", "plain[0]"), &guessed)
        .ignoring(&at("port", "plain[1]"), &guessed)
        .ignoring(&at("port_secgroup_associate", "main"), &guessed)
        .then_updates(&at("port_secgroup_associate", "main"))
}

fn query_finds_the_stack(workspace: &mut Workspace) {
    workspace.write("all.tfquery.hcl", QUERY);
    let events = workspace.run(&["query", "-json"]).assert_success().events("list_resource_found");
    let ids = events.iter().map(|event| event["list_resource_found"]["identity"]["id"].clone()).collect();
    let expected = [at("network", "main"), at("port", "web"), at("secgroup", "web")];
    assert_eq!(sorted(&ids), sorted(&expected.iter().map(|it| workspace.state().id(it)).collect()));
    std::fs::remove_file(workspace.path("all.tfquery.hcl")).unwrap();
}

#[test]
fn a_whole_stack_is_created_imported_updated_repaired_and_found() {
    let project = Project::new();
    let user = project.member();
    let updated = [
        at("network", "main"),
        at("subnet", "v4"),
        at("subnet", "v6"),
        at("router", "main"),
        at("secgroup", "web"),
        at("port", "web"),
        at("port_secgroup_associate", "main"),
        at("floatingip", "web"),
        at("floatingip_associate", "main"),
    ];
    let tag_from_outside = |state: &State| {
        let tag = format!("{}/tags/theirs", path("network", &state.id(&at("network", "main"))));
        user.api.call(Service::Network, "PUT", &tag).succeed();
    };
    user.scenario()
        .step(
            Apply::config(stack(false))
                .attr(&at("subnet", "v4"), "gateway_ip", "10.1.0.1")
                .attr(&at("network", "main"), "tenant_id", project.id.as_str())
                .attr(&at("router", "main"), "external_fixed_ip.0.ip_address", Matcher::NotEmpty)
                .attr(&at("port", "web"), "dns_assignment.0.hostname", "web")
                .attr(&at("floatingip", "web"), "fixed_ip", "10.1.0.10"),
        )
        .step(Step::custom(|workspace| {
            drop(workspace.run(&["apply", "-refresh-only", "-auto-approve"]).assert_success())
        }))
        .step(import_everything())
        .step(Step::custom(query_finds_the_stack))
        .step(Step::outside(tag_from_outside))
        .step(
            Apply::config(stack(true))
                .expect_all(&updated, Action::Update)
                .expect_all([at("port", "plain[0]"), at("port", "plain[1]")], Action::Update)
                .expect(at("secgroup_rule", "https"), Action::Replace)
                .nothing_else()
                .check(|state| server_has_the_changes(user, state)),
        )
        .step(
            Apply::after_drift(|state| disturb_everything(user, state))
                .expect_all(&updated, Action::Update)
                .expect_all(
                    ["subnet_route", "router_route", "router_interface"].map(|it| at(it, "main")),
                    Action::Create,
                )
                .expect(at("secgroup_rule", "https"), Action::Create)
                .nothing_else()
                .attr(&at("port", "web"), "all_fixed_ips", json!(["10.1.0.10"])),
        )
        .step(
            Apply::config(stack(true) + include_str!("lookups.tf"))
                .attr(&found("network"), "admin_state_up", "true")
                .attr(&found("network"), "subnets.#", 2)
                .attr(&found("subnet"), "host_routes.0.next_hop", "10.1.0.9")
                .attr(&found("subnet"), "allocation_pools.0.end", "10.1.0.200")
                .attr(&found("port"), "extra_dhcp_option.0.name", "tftp-server")
                .attr(&found("port"), "binding.0.vnic_type", "normal")
                .attr(&found("router"), "routes.0.destination_cidr", "172.17.0.0/16")
                .attr(&found("secgroup"), "name", "renamed")
                .attr(&found("floatingip"), "fixed_ip", "10.1.0.10")
                .check(|state| {
                    let [v4, v6] = ["v4", "v6"].map(|name| state.id(&at("subnet", name)));
                    assert_eq!(state.get(&found("subnet_ids"), "ids"), json!([v6, v4]));
                    assert_eq!(state.get("data.openstack_networking_subnet_ids_v2.named", "ids"), json!([v4]));
                    assert_eq!(state.get(&found("port_ids"), "ids"), json!([state.id(&at("port", "web"))]));
                }),
        )
        .step(Plan::again().arg("-destroy").warns("the public address"))
        .check_destroyed(nothing_is_left(user))
        .run(Cli::Terraform);
}
