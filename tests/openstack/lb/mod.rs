//! Load balancers, on the lab's Octavia.

use serde_json::{Value, json};
use tetra_harness::{Action, Apply, Cli, Fail, Fault, Implementation, Import, Plan, Rule, State, Step};

use crate::support::{Project, Service, User, scenario};

const TYPES: [&str; 6] = ["loadbalancer", "listener", "pool", "member", "members", "monitor"];

const LOOKUPS: &str = r#"
    data "openstack_lb_loadbalancer_v2" "main" {
      name         = "main"
      tags         = ["b"]
      tags_not_any = ["a"]
    }
    data "openstack_lb_listener_v2" "main" {
      name            = "main"
      loadbalancer_id = openstack_lb_loadbalancer_v2.main.id
    }
    data "openstack_lb_pool_v2" "main" { pool_id = openstack_lb_pool_v2.main.id }
"#;

const MANY_MEMBERS: &str = r#"
    resource "openstack_lb_member_v2" "many" {
      count         = 6
      pool_id       = openstack_lb_pool_v2.main.id
      address       = "10.4.0.${count.index + 20}"
      protocol_port = 8080
    }
"#;

const MISTAKES: &str = r#"
    resource "openstack_lb_loadbalancer_v2" "a" {}
    resource "openstack_lb_pool_v2" "a" {
      listener_id = "l"
      protocol    = "HTTP"
      lb_method   = "ROUND_ROBIN"
      persistence { type = "APP_COOKIE" }
    }
"#;

fn stack(later: bool) -> String {
    format!("locals {{ later = {later} }}\n{}", include_str!("stack.tf"))
}

fn at(kind: &str) -> String {
    format!("openstack_lb_{kind}_v2.main")
}

fn list(user: &User, collection: &str) -> Vec<Value> {
    let key = collection.rsplit('/').next().unwrap();
    let path = format!("/v2/lbaas/{collection}?project_id={}", user.project_id);
    serde_json::from_value(user.api.get(Service::LoadBalancer, &path)[key].take()).unwrap()
}

fn disturb_everything(user: &User, state: &State) {
    let id = |kind| state.id(&at(kind));
    let load_balancer = format!("/v2/lbaas/loadbalancers/{}", id("loadbalancer"));
    for (path, body) in [
        (format!("loadbalancers/{}", id("loadbalancer")), json!({"loadbalancer": {"name": "other"}})),
        (format!("listeners/{}", id("listener")), json!({"listener": {"admin_state_up": false}})),
        (format!("pools/{}", id("pool")), json!({"pool": {"description": "other"}})),
        (format!("pools/{}/members/{}", id("pool"), id("member")), json!({"member": {"backup": true}})),
        (format!("healthmonitors/{}", id("monitor")), json!({"healthmonitor": {"timeout": 6}})),
        (
            format!("pools/{}/members", id("members")),
            json!({"members": [{"address": "10.4.0.99", "protocol_port": 1}]}),
        ),
    ] {
        user.api.put(Service::LoadBalancer, &format!("/v2/lbaas/{path}"), body);
        user.api.wait_for(Service::LoadBalancer, &load_balancer, "/loadbalancer/provisioning_status", "ACTIVE");
    }
}

#[test]
fn every_type_is_created_imported_updated_repaired_and_found() {
    let project = Project::new();
    let user = project.member();
    let member_id = |state: &State| format!("{}/{}", state.id(&at("pool")), state.id(&at("member")));
    let import = Import::of(TYPES.map(at))
        .with_id(&at("member"), member_id)
        // State has the listener as it was before it got its pool, and no `NONE` for an argument left out.
        .ignoring(&at("listener"), &["default_pool_id", "client_authentication"]);
    let found = |kind| format!("data.{}", at(kind));
    user.scenario()
        .step(Fail::validate(MISTAKES, "One of `vip_subnet_id`").and("`cookie_name` must be set with `APP_COOKIE`"))
        .step(Apply::config(stack(false)).attr(&at("monitor"), "url_path", "/").check(|state| {
            assert_eq!(list(user, &format!("pools/{}/members", state.id(&at("pool"))))[0]["weight"], 0);
        }))
        .step(import)
        .step(Apply::config(stack(true)).expect_all(TYPES.map(at), Action::Update).nothing_else())
        .step(
            Apply::after_drift(|state| disturb_everything(user, state))
                .expect_all(TYPES.map(at), Action::Update)
                .nothing_else(),
        )
        .step(
            Apply::config(stack(true) + LOOKUPS)
                .attr(&found("loadbalancer"), "pools.#", 2)
                .attr(&found("listener"), "timeout_client_data", 2000)
                .attr(&found("pool"), "members.0.address", "10.4.0.10")
                .attr(&found("pool"), "lb_method", "LEAST_CONNECTIONS"),
        )
        .check_destroyed(|_| assert_eq!(list(user, "loadbalancers"), [] as [Value; 0]))
        .run(Cli::Tofu);
}

#[test]
fn parts_made_fifty_at_a_time_survive_lost_replies_and_a_busy_server() {
    let project = Project::new();
    let user = project.member();
    let (proxy, provider) = user.behind_proxy(Service::LoadBalancer);
    let busy = r#"{"faultcode": "Client", "faultstring": "Load Balancer x is immutable and cannot be updated."}"#;
    proxy.add(Rule::new("POST", "*/listeners", Fault::answer(409, &[], busy)));
    // Nothing proves a pool ours, so its lost reply ends in an error, which the suite checks.
    for collection in ["loadbalancers", "listeners", "members", "healthmonitors"] {
        proxy.add(Rule::new("POST", &format!("*/{collection}"), Fault::ResetAfter));
    }
    scenario(provider)
        .step(Apply::config(stack(false) + MANY_MEMBERS).parallelism(50))
        .step(Step::outside(|state| {
            proxy.assert_all_fired();
            let members = format!("pools/{}/members", state.id(&at("pool")));
            let counts = ["loadbalancers", "listeners", "pools", &members].map(|it| list(user, it).len());
            assert_eq!(counts, [1, 1, 2, 7]);
            assert_eq!(proxy.matching("POST", "*/members").len(), 7, "members took turns, so none was refused");
        }))
        .run(Cli::Terraform);
}

fn hand_over(first: Implementation, second: Implementation, cli: Cli) {
    Project::new()
        .member()
        .scenario()
        .step(first)
        .step(Apply::config(stack(false)))
        .step(second)
        .step(Plan::empty())
        .run(cli);
}

#[test]
#[ignore = "needs PEERS"]
fn peer_load_balancers_of_upstream_plan_empty() {
    hand_over(Implementation::Upstream, Implementation::Tetra, Cli::Tofu);
}

#[test]
#[ignore = "needs PEERS"]
fn peer_upstream_plans_our_load_balancers_empty() {
    hand_over(Implementation::Tetra, Implementation::Upstream, Cli::Terraform);
}
