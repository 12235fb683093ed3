//! Imported clusters, waiting for one, and kubeconfigs.

use serde_json::{Value, json};
use tetra_harness::Action::Update;
use tetra_harness::{Apply, Cli, Fail, Matcher, Plan, State, Step};
use tetra_rancher_sim::{CLUSTER_ID, Fault, Kind, Simulator};

use crate::support::*;

const CLUSTER: &str = "rancher2_cluster.a";
const SYNC: &str = "rancher2_cluster_sync.a";

pub fn cluster_named(server: &Simulator, name: &str) -> Value {
    server.objects(Kind::Cluster).into_iter().find(|cluster| cluster["name"] == name).expect(name)
}

fn kubeconfig_tokens(server: &Simulator) -> Vec<String> {
    let ids = server.objects(Kind::Token).into_iter().filter_map(|token| token["id"].as_str().map(str::to_owned));
    ids.filter(|id| id.starts_with("kubeconfig-")).collect()
}

/// The output is not marked sensitive, as many are that were written for upstream.
fn imported(more: &str) -> String {
    resource(CLUSTER, &format!(r#"name = "edge"; labels = {{ site = "lyon" }}; {more}"#))
        + &hcl(&format!(r#"output "command" {{; value = {CLUSTER}.cluster_registration_token[0].command; }}"#))
}

fn sync(more: &str) -> String {
    resource(SYNC, &format!("cluster_id = {CLUSTER}.id; {more}"))
}

#[test]
fn an_imported_cluster_is_awaited_upgraded_and_keeps_its_kubeconfig() {
    let server = &server();
    let affinity = |kind: &str| {
        let terms = "requiredDuringSchedulingIgnoredDuringExecution = [{ topologyKey = \"zone\" }]";
        format!(
            "fleet_agent_deployment_customization {{; override_affinity = jsonencode({{ {kind} = {{ {terms} }} }}); }}"
        )
    };
    let version =
        |version: &str| format!(r#"k3s_config {{; version = "{version}"; }}; {}"#, affinity("podAntiAffinity"));
    let endpoint = r#"cluster_auth_endpoint {; fqdn = "edge.test"; }"#;
    let lookup = hcl(r#"data "rancher2_cluster" "a" {; name = "edge"; }"#);
    let upgraded = imported(&format!("{}; {endpoint}", version("v1.34.1+k3s1"))) + &sync("");
    let tokens_are = |count: usize| move |_: &State| assert_eq!(kubeconfig_tokens(server).len(), count);
    scenario(server)
        .as_shipped()
        .step(
            Apply::config(imported(&affinity("podAffinity")))
                .output("command", Matcher::contains("kubectl apply -f"))
                .attr(CLUSTER, "system_project_id", Matcher::contains(":p-"))
                .check(tokens_are(1)),
        )
        .step(
            Fail::apply(
                imported(&affinity("podAffinity")) + &sync(r#"timeouts {; create = "3s"; }"#),
                "Pending is Unknown",
            )
            .and("waiting for full cluster configuration"),
        )
        .step(Step::outside(|state| server.connect_cluster(&state.id(CLUSTER), "v1.33.5+k3s1")))
        .step(
            Apply::config(upgraded.clone() + &lookup)
                .expect(CLUSTER, Update)
                .attr(SYNC, "nodes.0.roles", json!(["control_plane", "etcd", "worker"]))
                .attr(SYNC, "nodes.0.system_info.kubelet_version", "v1.33.5+k3s1")
                .attr("data.rancher2_cluster.a", "k3s_config.0.upgrade_strategy.0.server_concurrency", 1)
                .check(tokens_are(2))
                .check(|_| {
                    let stored = cluster_named(server, "edge");
                    assert_eq!(
                        [&stored["state"], &stored["k3sConfig"]["kubernetesVersion"]],
                        ["active", "v1.34.1+k3s1"]
                    );
                    assert_eq!(
                        stored["fleetAgentDeploymentCustomization"]["overrideAffinity"]["podAffinity"],
                        Value::Null
                    );
                }),
        )
        .step(Step::custom(|workspace| {
            // One token has expired, and the other is that of a colleague who shares the state.
            let (state, tokens) = (workspace.state(), kubeconfig_tokens(server));
            let token_of =
                |address| tokens.iter().find(|id| state.string(address, "kube_config").contains(*id)).unwrap();
            assert!(server.edit(Kind::Token, token_of(CLUSTER), |token| token["expired"] = true.into()));
            assert!(server.edit(Kind::User, "user-sim01", |copy| copy["id"] = "user-other".into()));
            assert!(server.edit(Kind::Token, token_of(SYNC), |token| token["userId"] = "user-other".into()));
            workspace.run(&["apply", "-refresh-only", "-auto-approve"]).assert_success();
            let is_kept = |address| workspace.state().get(address, "kube_config") == state.get(address, "kube_config");
            assert_eq!(([CLUSTER, SYNC].map(is_kept), kubeconfig_tokens(server).len()), ([false, true], 3));
        }))
        .step(Step::outside(|state| {
            server.set_cluster_condition(&state.id(CLUSTER), "Updated", "False", "etcd is down")
        }))
        .step(
            Plan::config(imported(&version("v1.33.5+k3s1")) + &sync(""))
                .expect(SYNC, Update)
                .warns("goes from v1.34.1+k3s1 to v1.33.5+k3s1"),
        )
        .step(Plan::again().arg("-destroy").warns("The imported cluster itself keeps running"))
        .run(Cli::Tofu);
}

#[test]
fn an_ephemeral_kubeconfig_leaves_no_token() {
    let server = &server();
    let workspace = workspace(server, Cli::Terraform);
    workspace.configure(hcl(&format!(
        r#"ephemeral "rancher2_kubeconfig" "a" {{; cluster_id = "{CLUSTER_ID}"; lifecycle {{; postcondition {{
        condition = endswith(self.host, "/k8s/clusters/{CLUSTER_ID}") && strcontains(self.kube_config, self.token) && startswith(self.token, "kubeconfig-")
        error_message = "The parts do not fit."; }}; }}; }}"#
    )));
    workspace.plan().assert_success();
    assert!(
        server.take_requests().iter().any(|it| it.query.get("action").is_some_and(|it| it == "generateKubeconfig"))
    );
    assert_eq!(kubeconfig_tokens(server), [] as [String; 0]);
}

#[test]
fn an_rke1_cluster_in_old_state_is_kept_but_not_reconfigured() {
    let server = &server();
    let workspace = workspace(server, Cli::Tofu).as_shipped();
    let limits = json!([{"enabled": true, "configuration": {"kind": "Configuration"}}]);
    let server_settings =
        json!({"always_pull_images": false, "admission_configuration": {}, "event_rate_limit": limits});
    let rke = json!({"kubernetes_version": "v1.28.15-rancher1-1", "services": [{"kube_api": [server_settings]}]});
    let attributes = json!({"id": CLUSTER_ID, "name": "simulated", "rke_config": [rke]});
    let stored = json!({
        "mode": "managed", "type": "rancher2_cluster", "name": "a",
        "provider": r#"provider["registry.opentofu.org/rancher/rancher2"]"#,
        "instances": [{"schema_version": 1, "attributes": attributes}],
    });
    let state = json!({"version": 4, "terraform_version": "1.5.7", "serial": 1, "lineage": "a", "resources": [stored]});
    workspace.write("terraform.tfstate", state.to_string());
    let config = |more: &str| {
        let limits = r#"event_rate_limit {; enabled = true; configuration = "kind: 'Configuration'"; }"#;
        let rke = format!("rke_config {{; {more}; services {{; kube_api {{; {limits}; }}; }}; }}");
        workspace.configure(resource(CLUSTER, &format!(r#"name = "simulated"; description = "old"; {rke}"#)));
    };
    config("");
    workspace.apply().assert_success();
    assert_eq!(cluster_named(server, "simulated")["description"], "old");
    config(r#"kubernetes_version = "v1.30.14-rancher1-1""#);
    workspace.plan().assert_error("end of life");
}

#[test]
fn a_long_storm_at_the_registration_token_does_not_taint_the_cluster() {
    let server = &server();
    server.inject(Fault::status("GET", "clusterregistrationtokens", 429).times(16));
    scenario(server)
        .step(Apply::config(imported("")).output("command", Matcher::contains("kubectl apply -f")))
        .run(Cli::Tofu);
}
