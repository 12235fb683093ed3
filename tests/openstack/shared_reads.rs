//! Refreshes that are answered from lists.

use std::collections::BTreeMap;

use serde_json::json;
use tetra_harness::{Action, Cli, Fault, FaultProxy, Gate, Rule, Workspace};

use crate::support::Service::{Compute, Dns, LoadBalancer, Network};
use crate::support::{Project, TETRA, lab, unique};

fn groups_with_rules(count: usize) -> String {
    format!(
        r#"resource "openstack_networking_secgroup_v2" "it" {{
          count = 3
          name  = "it-${{count.index}}"
        }}
        resource "openstack_networking_secgroup_rule_v2" "it" {{
          count             = {count}
          security_group_id = openstack_networking_secgroup_v2.it[0].id
          direction         = "ingress"
          ethertype         = "IPv4"
          remote_ip_prefix  = "10.0.${{count.index}}.0/24"
        }}"#
    )
}

/// With a proxy in front of Neutron.
fn applied_rules(project: &Project, count: usize) -> (FaultProxy, Workspace) {
    let (neutron, provider) = project.member().behind_proxy(Network);
    let workspace = Workspace::new(TETRA, Cli::Tofu, &["openstack"]);
    workspace.configure(provider + &groups_with_rules(count));
    workspace.apply().assert_success();
    (neutron, workspace)
}

#[test]
fn a_plan_asks_for_its_own_objects_by_id_and_sees_what_a_get_would() {
    let project = Project::new();
    let (neutron, workspace) = applied_rules(&project, 12);
    let deleted = "openstack_networking_secgroup_rule_v2.it[3]";
    project.member().api.delete(Network, &format!("/v2.0/security-group-rules/{}", workspace.state().id(deleted)));

    let lists_and_gets =
        || ["*/security-group-rules", "*/security-group-rules/*"].map(|it| neutron.matching("GET", it).len());
    let [lists, gets] = lists_and_gets();
    assert_eq!(workspace.plan().assert_success().actions(), BTreeMap::from([(deleted.to_owned(), Action::Create)]));
    assert_eq!(lists_and_gets(), [lists + 2, gets + 1]);
}

#[test]
fn a_type_is_listed_while_the_cli_still_waits_for_another() {
    let project = Project::new();
    let (neutron, workspace) = applied_rules(&project, 21);

    // From the state, and then from the note that a plan with its state elsewhere has left.
    for state in ["terraform.tfstate", "elsewhere"] {
        if state == "elsewhere" {
            std::fs::rename(workspace.path("terraform.tfstate"), workspace.path(state)).unwrap();
            workspace.write(".terraform/environment", "default");
            workspace.run(&["plan", "-state=elsewhere"]).assert_success();
        }
        let gate = Gate::default();
        neutron.clear();
        neutron.add(Rule::new("GET", "*/security-groups/*", Fault::HoldBefore(gate.clone())).always());
        let mut plan = workspace.spawn(&["plan", "-detailed-exitcode", &format!("-state={state}")]);
        plan.wait_until("the lists of rules", |_| neutron.matching("GET", "*/security-group-rules").len() == 3);
        gate.open();
        plan.wait().assert_success();
        assert_eq!(neutron.matching("GET", "*/security-group-rules*").len(), 3);
    }
}

#[test]
fn lists_show_servers_load_balancers_and_records_as_their_gets_do() {
    let (project, zone) = (Project::new(), unique("listed") + ".com.");
    let api = &project.member().api;
    let network = api.create(Network, "/v2.0/networks", "network", json!({}));
    let subnet = json!({"network_id": network, "cidr": "10.0.0.0/24", "ip_version": 4});
    let subnet = api.create(Network, "/v2.0/subnets", "subnet", subnet);
    let server = json!({
        "name": "it", "imageRef": lab::image_id(), "flavorRef": lab::first_id(&api.get(Compute, "/flavors")["flavors"]),
        "networks": [{"uuid": network}], "metadata": {"a": "b"},
    });
    let server = api.create(Compute, "/servers", "server", server);
    let pool = json!({
        "name": "it", "protocol": "HTTP", "lb_algorithm": "ROUND_ROBIN", "tags": ["a"],
        "session_persistence": {"type": "HTTP_COOKIE"}, "members": [{"address": "10.0.0.9", "protocol_port": 80}],
        "healthmonitor": {"type": "HTTP", "delay": 5, "timeout": 3, "max_retries": 3},
    });
    let policy = json!({"action": "REJECT", "rules": [{"type": "PATH", "compare_type": "EQUAL_TO", "value": "/a"}]});
    let listener = json!({
        "protocol": "HTTP", "protocol_port": 80, "allowed_cidrs": ["10.0.0.0/8"], "default_pool": pool,
        "l7policies": [policy],
    });
    let balancer = json!({"vip_subnet_id": subnet, "listeners": [listener]});
    let balancer = api.create(LoadBalancer, "/v2/lbaas/loadbalancers", "loadbalancer", balancer);
    let zone = api.post(Dns, "/v2/zones", json!({"name": zone, "email": "dns@example.org"}));
    let zone = format!("/v2/zones/{}", zone["id"].as_str().unwrap());

    api.wait_for(Compute, &format!("/servers/{server}"), "/server/status", "ACTIVE");
    let balancer = format!("/v2/lbaas/loadbalancers/{balancer}");
    api.wait_for(LoadBalancer, &balancer, "/loadbalancer/provisioning_status", "ACTIVE");
    api.wait_for(Dns, &zone, "/status", "ACTIVE");

    let below = |parents: &str, parts: &str| {
        let parent = lab::first_id(&api.get(LoadBalancer, &format!("/v2/lbaas/{parents}"))[parents]);
        format!("{parents}/{parent}/{parts}")
    };
    let whole = ["loadbalancers", "listeners", "pools", "healthmonitors", "l7policies"].map(String::from);
    let octavia = whole.into_iter().chain([below("pools", "members"), below("l7policies", "rules")]);
    let others = [(Compute, "/servers".into()), (Dns, "/v2/zones".into()), (Dns, format!("{zone}/recordsets"))];
    for (service, path) in octavia.map(|it| (LoadBalancer, format!("/v2/lbaas/{it}"))).chain(others) {
        let (plural, detail) = (path.rsplit('/').next().unwrap(), if path == "/servers" { "/detail" } else { "" });
        let listed = &api.get(service, &format!("{path}{detail}"))[plural][0];
        let shown = api.get(service, &format!("{path}/{}", listed["id"].as_str().unwrap()));
        let unwrapped = shown.as_object().unwrap().values().next().filter(|_| shown["id"].is_null());
        assert_eq!(listed, unwrapped.unwrap_or(&shown), "{path}");
    }
}
