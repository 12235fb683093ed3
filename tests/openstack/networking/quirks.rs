//! Where Neutron, or what stands in front of it, does not behave as the plain case.

use serde_json::json;
use tetra_harness::{Action, Apply, Cli, Fail, Fault, Gate, Plan, Rule, Step};

use super::{at, change, count, nothing_is_left, show, sorted};
use crate::support::{Project, Service, lab, scenario};

fn network(arguments: &str) -> String {
    format!("resource \"openstack_networking_network_v2\" \"main\" {{\n{arguments}\n}}\n")
}

#[test]
fn a_create_lists_nothing_and_leaves_no_mark() {
    let project = Project::new();
    let user = project.member();
    let (proxy, provider) = user.behind_proxy(Service::Network);
    let ports = r#"resource "openstack_networking_port_v2" "unnamed" {
      count      = 3
      network_id = openstack_networking_network_v2.main.id
    }"#;
    let longest = "d".repeat(255);
    let config = network(&format!("description = \"{longest}\"")) + ports;
    scenario(provider)
        .step(Step::custom(|workspace| {
            workspace.configure(&config);
            let _ = workspace.run(&["apply", "-auto-approve"]).assert_success();
            assert!(proxy.matching("GET", "*/ports").is_empty() && proxy.matching("GET", "*/networks").is_empty());
            let state = workspace.state();
            assert_eq!(show(user, "network", &state.id(&at("network", "main")))["description"], longest);
            assert_eq!(show(user, "port", &state.id(&at("port", "unnamed[0]")))["description"], "");
        }))
        .run(Cli::Tofu);
}

#[test]
fn a_cloud_that_takes_no_mark_or_keeps_it_still_settles() {
    let project = Project::new();
    let (proxy, provider) = project.member().behind_proxy(Service::Network);
    let refusal = |kind: &str, message: &str| json!({"NeutronError": {"type": kind, "message": message}}).to_string();
    let unknown_field = refusal("HTTPBadRequest", "Unrecognized attribute(s) 'description'");
    let forbidden = refusal("PolicyNotAuthorized", "rule:update_router is disallowed by policy");
    proxy.add(Rule::new("POST", "*/networks", Fault::answer(400, &[], unknown_field)));
    proxy.add(Rule::new("PUT", "*/routers/*", Fault::answer(403, &[], forbidden)));
    scenario(provider)
        .step(Apply::config(network("") + r#"resource "openstack_networking_router_v2" "main" {}"#))
        .check_destroyed(nothing_is_left(project.member()))
        .run(Cli::Tofu);
    proxy.assert_all_fired();
}

#[test]
fn an_update_converges_past_a_false_412_and_keeps_a_rivals_tag() {
    let project = Project::new();
    let user = project.member();
    let (proxy, provider) = user.behind_proxy(Service::Network);
    let stale = r#"{"NeutronError": {"type": "RevisionNumberConstraintFailed", "message": "Constrained to 2"}}"#;
    scenario(provider)
        .step(Apply::config(network("tags = [\"a\"]")))
        .step(Step::outside(|_| proxy.add(Rule::new("PUT", "*/networks/*", Fault::answer(412, &[], stale)))))
        .step(Apply::config(network("name = \"renamed\"\ntags = [\"b c\"]")).check(|state| {
            let path = format!("*/networks/{}", state.id(&at("network", "main")));
            let guards: Vec<_> =
                proxy.matching("PUT", &path).iter().map(|it| it.header("if-match").is_some()).collect();
            assert_eq!(guards, [false, true, false], "the unmarking, the refused update, and its repeat");
            // Only the create writes the whole list, which would drop a tag that someone adds meanwhile.
            assert_eq!(proxy.matching("PUT", "*/tags").len(), 1);
            assert_eq!(sorted(&show(user, "network", &state.id(&at("network", "main")))["tags"]), ["b c"]);
        }))
        .run(Cli::Tofu);
}

#[test]
fn a_gateways_404_counts_only_with_a_second_proof() {
    let project = Project::new();
    let user = project.member();
    let (proxy, provider) = user.behind_proxy(Service::Network);
    let other_kind =
        r#"{"NeutronError": {"type": "QosPolicyNotFound", "message": "QoS policy 1 could not be found."}}"#;
    let answers = [r#"{"error": "not found"}"#, "", other_kind];
    let answer = |body: &str| {
        proxy.clear();
        let fault = Fault::answer(404, &[("x-openstack-request-id", "req-1")], body);
        proxy.add(Rule::new("GET", "*/networks/*", fault).always());
    };
    let mut scenario = scenario(provider).step(Apply::config(network("")));
    for body in answers {
        scenario = scenario.step(Step::outside(move |_| answer(body))).step(Fail::plan(network(""), "404"));
    }
    scenario
        .step(Step::outside(|state| {
            answer(answers[0]);
            user.api.delete(Service::Network, &super::path("network", &state.id(&at("network", "main"))));
        }))
        .step(Plan::again().expect(at("network", "main"), Action::Create))
        .run(Cli::Tofu);
}

#[test]
fn another_project_does_not_look_like_deletion() {
    let (home, other) = (Project::new(), Project::new());
    let config = |project: &Project| project.member().provider("") + &network("");
    let forget_our_notes = |workspace: &mut tetra_harness::Workspace| {
        let path = workspace.dir().join("terraform.tfstate");
        let mut state: serde_json::Value = serde_json::from_slice(&std::fs::read(&path).unwrap()).unwrap();
        state["resources"][0]["instances"][0].as_object_mut().unwrap().remove("private").unwrap();
        std::fs::write(path, state.to_string()).unwrap();
    };
    scenario("")
        .step(Apply::config(config(&home)))
        .step(Fail::plan(config(&other), "does not show that it is gone").and(&home.id).and(&other.id))
        // As in state from upstream, where only `tenant_id` tells.
        .step(Step::custom(forget_our_notes))
        .step(Fail::plan(config(&other), "does not show that it is gone"))
        .step(Apply::config(config(&home)))
        .run(Cli::Tofu);
    assert_eq!(count(other.member(), "network"), 0);
}

fn wired(second: bool) -> String {
    let (external, missing) = (lab::external_network_id(), "0b7c1d52-4e3a-4f68-9a15-c2d8e6f40b97");
    let [description, address] = if second { ["two", "10.0.0.51"] } else { ["one", "10.0.0.50"] };
    network("")
        + &format!(
            r#"
            resource "openstack_networking_subnet_v2" "main" {{
              network_id = openstack_networking_network_v2.main.id
              cidr       = "10.0.0.0/24"
            }}
            resource "openstack_networking_router_v2" "main" {{ external_network_id = "{external}" }}
            resource "openstack_networking_port_v2" "hop" {{
              network_id = openstack_networking_network_v2.main.id
              fixed_ip {{
                subnet_id  = openstack_networking_subnet_v2.main.id
                ip_address = "10.0.0.1"
              }}
            }}
            resource "openstack_networking_router_interface_v2" "main" {{
              router_id = openstack_networking_router_v2.main.id
              subnet_id = openstack_networking_subnet_v2.main.id
              port_id   = openstack_networking_port_v2.hop.id
            }}
            resource "openstack_networking_port_v2" "main" {{
              network_id = openstack_networking_network_v2.main.id
              dynamic "fixed_ip" {{
                for_each = ["10.0.0.50", "10.0.0.51"]
                content {{
                  subnet_id  = openstack_networking_router_interface_v2.main.subnet_id
                  ip_address = fixed_ip.value
                }}
              }}
            }}
            resource "openstack_networking_floatingip_v2" "main" {{
              pool        = "public"
              subnet_ids  = ["{missing}", "SUBNET"]
              port_id     = openstack_networking_port_v2.main.id
              description = "{description}"
              fixed_ip    = "{address}"
            }}"#
        )
}

#[test]
fn a_floating_ip_skips_a_missing_subnet_and_takes_two_changes_at_once() {
    let project = Project::new();
    let subnets = show(project.member(), "network", &lab::external_network_id())["subnets"].take();
    let config = |second| wired(second).replace("SUBNET", subnets[0].as_str().unwrap());
    let ip = at("floatingip", "main");
    project
        .member()
        .scenario()
        .step(Apply::config(config(false)).attr(&ip, "subnet_id", subnets[0].clone()))
        .step(Apply::config(config(true)).expect(&ip, Action::Update).attr(&ip, "fixed_ip", "10.0.0.51"))
        .check_destroyed(nothing_is_left(project.member()))
        .run(Cli::Tofu);
}

#[test]
fn an_emptied_external_network_removes_only_our_own_gateway() {
    let project = Project::new();
    let (user, external, router) = (project.member(), lab::external_network_id(), at("router", "main"));
    let config =
        |id: &str| format!(r#"resource "openstack_networking_router_v2" "main" {{ external_network_id = "{id}" }}"#);
    user.scenario()
        .step(Apply::config(config(&external)))
        .step(Apply::config(config("")).expect(&router, Action::Update).check(|state| {
            assert!(show(user, "router", &state.id(&router))["external_gateway_info"].is_null());
        }))
        .step(Step::outside(|state| {
            change(user, "router", &state.id(&router), json!({"external_gateway_info": {"network_id": external}}));
        }))
        .step(Plan::empty().warns("The router keeps its gateway"))
        .run(Cli::Tofu);
}

#[test]
fn a_group_on_a_port_that_wants_none_is_drift_unless_the_stack_put_it_there() {
    let project = Project::new();
    let (user, port) = (project.member(), at("port", "main"));
    let config = network("")
        + r#"
        resource "openstack_networking_secgroup_v2" "ssh" { name = "ssh" }
        resource "openstack_networking_port_v2" "main" {
          network_id         = openstack_networking_network_v2.main.id
          no_security_groups = true
        }
        "#;
    let association = r#"resource "openstack_networking_port_secgroup_associate_v2" "main" {
      port_id            = openstack_networking_port_v2.main.id
      security_group_ids = [openstack_networking_secgroup_v2.ssh.id]
    }"#;
    let groups = |state: &tetra_harness::State| sorted(&show(user, "port", &state.id(&port))["security_groups"]);
    user.scenario()
        .step(Apply::config(&config))
        .step(
            Apply::after_drift(|state| {
                change(user, "port", &state.id(&port), json!({"security_groups": [state.id(&at("secgroup", "ssh"))]}));
            })
            .expect(&port, Action::Update)
            .check(|state| assert!(groups(state).is_empty())),
        )
        .step(Apply::config(config.clone() + association).check(|state| assert_eq!(groups(state).len(), 1)))
        .run(Cli::Tofu);
}

#[test]
fn a_router_that_neutron_is_still_making_is_not_adopted() {
    let project = Project::new();
    let user = project.member();
    let (proxy, provider) = user.behind_proxy(Service::Network);
    let network = lab::external_network_id();
    let config = format!(r#"resource "openstack_networking_router_v2" "main" {{ external_network_id = "{network}" }}"#);
    let first_look = Gate::default();
    proxy.add(Rule::new("POST", "*/routers", Fault::ResetAfter));
    proxy.add(Rule::new("GET", "*/routers", Fault::Lost(503, first_look.clone())));
    scenario(provider)
        .step(Step::custom(|workspace| {
            workspace.configure(&config);
            let mut apply = workspace.spawn(&["apply", "-auto-approve"]);
            apply.wait_until("the search for the router", |_| first_look.arrived() > 0);
            let mark = proxy.matching("POST", "*/routers")[0].json()["router"]["description"].clone();
            let half_made =
                json!({"routers": [{"id": "rolled-back", "description": mark, "external_gateway_info": null}]});
            proxy.add(Rule::new("GET", "*/routers", Fault::answer(200, &[], half_made.to_string())));
            first_look.open();
            let _ = apply.wait().assert_success();
            let router = show(user, "router", &workspace.state().id(&at("router", "main")));
            assert_eq!(router["external_gateway_info"]["network_id"], network);
        }))
        .check_destroyed(nothing_is_left(user))
        .run(Cli::Tofu);
    proxy.assert_all_fired();
}

#[test]
fn a_group_keeps_neutrons_default_rules_unless_told_otherwise() {
    let project = Project::new();
    let group = |label: &str, deletes: bool| {
        format!(
            "resource \"openstack_networking_secgroup_v2\" \"{label}\" {{\nname = \"{label}\"\ndelete_default_rules = {deletes}\n}}\n"
        )
    };
    let rules = |state: &tetra_harness::State, label: &str| {
        let id = state.id(&format!("openstack_networking_secgroup_v2.{label}"));
        let found =
            project.member().api.get(Service::Network, &format!("/v2.0/security-group-rules?security_group_id={id}"));
        found["security_group_rules"].as_array().unwrap().len()
    };
    let apply = Apply::config(group("open", false) + &group("closed", true));
    let apply = apply.check(|state| assert_eq!([rules(state, "open"), rules(state, "closed")], [2, 0]));
    project.member().scenario().step(apply).run(Cli::Tofu);
}

#[test]
fn one_of_two_ipv6_subnets_that_share_a_router_port_is_detached() {
    let config = |attached: usize| {
        network("")
            + &format!(
                r#"resource "openstack_networking_router_v2" "main" {{}}
                resource "openstack_networking_subnet_v2" "six" {{
                  count      = 2
                  network_id = openstack_networking_network_v2.main.id
                  cidr       = "fd00:0:0:${{count.index + 1}}::/64"
                  ip_version = 6
                }}
                resource "openstack_networking_router_interface_v2" "six" {{
                  count     = {attached}
                  router_id = openstack_networking_router_v2.main.id
                  subnet_id = openstack_networking_subnet_v2.six[count.index].id
                }}"#
            )
    };
    let project = Project::new();
    let user = project.member();
    user.scenario()
        .step(Apply::config(config(2)).check(|state| {
            assert_eq!(state.id(&at("router_interface", "six[0]")), state.id(&at("router_interface", "six[1]")));
        }))
        .step(Apply::config(config(1)).check(|state| {
            let port = show(user, "port", &state.id(&at("router_interface", "six[0]")));
            assert_eq!(port["fixed_ips"].as_array().unwrap().len(), 1);
        }))
        .check_destroyed(nothing_is_left(user))
        .run(Cli::Tofu);
}

#[test]
fn state_after_an_apply_is_what_upstream_would_store() {
    let config = |password: &str| {
        format!(
            r#"resource "openstack_networking_secgroup_v2" "main" {{ name = "main" }}
            resource "openstack_networking_secgroup_rule_v2" "six" {{
              security_group_id = openstack_networking_secgroup_v2.main.id
              direction         = "ingress"
              ethertype         = "IPv6"
              remote_ip_prefix  = "2001:DB8::/39"
            }}
            resource "openstack_networking_subnetpool_v2" "main" {{
              name     = "main"
              prefixes = ["10.40.0.0/16"]
            }}
            data "openstack_networking_subnetpool_v2" "found" {{
              name          = openstack_networking_subnetpool_v2.main.name
              default_quota = 0
            }}
            resource "openstack_sharedfilesystem_securityservice_v2" "main" {{
              type = "ldap"
              {password}
            }}"#
        )
    };
    let project = Project::new();
    project
        .member()
        .scenario()
        .as_shipped()
        .step(
            Apply::config(config("password = \"for-the-directory\""))
                .attr(&at("secgroup_rule", "six"), "remote_ip_prefix", "2001:db8::/39")
                .attr(&at("subnetpool", "main"), "revision_number", 1),
        )
        .step(Apply::config(config("")).attr("openstack_sharedfilesystem_securityservice_v2.main", "password", ""))
        .run(Cli::Tofu);
}
