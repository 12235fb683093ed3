//! Load balancers, on the lab's Octavia.

use serde_json::{Value, json};
use tetra_harness::{Apply, Cli, Fail, Fault, Rule, Step};

use crate::support::{Project, Service, User, scenario};

const STACK: &str = include_str!("stack.tf");

const LOOKUPS: &str = r#"
    data "openstack_lb_loadbalancer_v2" "main" {
      name         = "main"
      tags         = ["b"]
      tags_not_any = ["c"]
    }
    data "openstack_lb_listener_v2" "main" {
      name            = "main"
      loadbalancer_id = openstack_lb_loadbalancer_v2.main.id
    }
    data "openstack_lb_pool_v2" "main" { pool_id = openstack_lb_pool_v2.main.id }
    # Upstream leaves a member's address empty, and so does tetra unless it is asked for.
    output "addresses" { value = data.openstack_lb_pool_v2.main.members[*].address }
"#;

const MANY_MEMBERS: &str = r#"
    resource "openstack_lb_member_v2" "many" {
      count         = 6
      pool_id       = openstack_lb_pool_v2.main.id
      address       = "10.4.0.${count.index + 20}"
      protocol_port = 8080
    }
"#;

fn at(kind: &str) -> String {
    format!("openstack_lb_{kind}_v2.main")
}

fn list(user: &User, collection: &str) -> Vec<Value> {
    let key = collection.rsplit('/').next().unwrap();
    let path = format!("/v2/lbaas/{collection}?project_id={}", user.project_id);
    serde_json::from_value(user.api.get(Service::LoadBalancer, &path)[key].take()).unwrap()
}

#[test]
fn data_sources_find_what_was_made() {
    let project = Project::new();
    let found = |kind| format!("data.{}", at(kind));
    project
        .member()
        .scenario()
        .step(Fail::validate(r#"resource "openstack_lb_loadbalancer_v2" "a" {}"#, "One of `vip_subnet_id`"))
        .step(Apply::config(STACK))
        .step(
            Apply::config(STACK.to_owned() + LOOKUPS)
                .attr(&found("loadbalancer"), "pools.#", 2)
                .attr(&found("listener"), "timeout_client_data", 1000)
                .attr(&found("pool"), "members.0.address", "10.4.0.10")
                .attr(&found("pool"), "members.0.weight", 0)
                .attr(&found("pool"), "lb_method", "ROUND_ROBIN"),
        )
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
        .step(Apply::config(STACK.to_owned() + MANY_MEMBERS).parallelism(50))
        .step(Step::outside(|state| {
            proxy.assert_all_fired();
            let members = format!("pools/{}/members", state.id(&at("pool")));
            let counts = ["loadbalancers", "listeners", "pools", &members].map(|it| list(user, it).len());
            assert_eq!(counts, [1, 1, 2, 7]);
            assert_eq!(proxy.matching("POST", "*/members").len(), 7, "members took turns, so none was refused");
        }))
        .run(Cli::Terraform);
}

#[test]
fn a_load_balancer_is_deleted_once_its_children_are_gone() {
    let project = Project::new();
    let user = project.member();
    let (proxy, provider) = user.behind_proxy(Service::LoadBalancer);
    let (childless, _) = STACK.split_once(r#"resource "openstack_lb_listener_v2""#).unwrap();
    scenario(provider)
        .step(Apply::config(childless))
        .step(Step::custom(|workspace| {
            let id = workspace.state().id(&at("loadbalancer"));
            let fields = json!({"loadbalancer_id": id, "protocol": "TCP", "protocol_port": 22});
            let listener = user.api.create(Service::LoadBalancer, "/v2/lbaas/listeners", "listener", fields);
            let whole = format!("/v2/lbaas/loadbalancers/{id}");
            user.api.wait_for(Service::LoadBalancer, &whole, "/loadbalancer/provisioning_status", "ACTIVE");
            let mut destroy = workspace.spawn(&["destroy", "-auto-approve"]);
            destroy.wait_until("a second try", |_| proxy.matching("DELETE", "*/loadbalancers/*").len() > 1);
            user.api.delete(Service::LoadBalancer, &format!("/v2/lbaas/listeners/{listener}"));
            destroy.wait().assert_success();
            assert!(list(user, "loadbalancers").is_empty());
        }))
        .run(Cli::Tofu);
}
