//! Managed Kubernetes and Managed Rancher.

use serde_json::json;
use tetra_harness::Action::{Replace, Update};
use tetra_harness::{Apply, Cli, Plan, Step, Workspace};
use tetra_ovh_sim::{Effect, Fault, PROJECT};

use crate::support::*;

const CLUSTER: &str = "ovh_cloud_project_kube.it";
const POOL: &str = "ovh_cloud_project_kube_nodepool.it";
const PRIVATE_KEY: &str = "cHJpdmF0ZSBrZXk=";

fn block(mode: &str, kind: &str, arguments: &str) -> String {
    let arguments = arguments.replace(';', "\n");
    format!("{mode} \"ovh_cloud_project_{kind}\" \"it\" {{\nservice_name = \"{PROJECT}\"\n{arguments}\n}}\n")
}

#[test]
fn plans_warn_of_lost_nodes_and_updates_keep_the_autoscalers_choice() {
    let cloud = simulator();
    let config = |cluster: &str, pool: &str| {
        let pool = format!(r#"kube_id = {CLUSTER}.id; name = "web"; flavor_name = "b3-8"; autoscale = true; {pool}"#);
        block("resource", "kube", &format!(r#"name = "shop"; region = "GRA11"; {cluster}"#))
            + &block("resource", "kube_nodepool", &pool)
    };
    let former = |plugin: &str| {
        format!("customization {{; apiserver {{; admissionplugins {{; disabled = [{plugin}]; }}; }}; }}")
    };
    let scale_up = Step::outside(|state| {
        let route = format!("/cloud/project/{PROJECT}/kube/{}/nodepool/{}", state.id(CLUSTER), state.id(POOL));
        assert_accepted(cloud.ask("PUT", &route, &json!({ "desiredNodes": 5 })));
    });
    scenario(&cloud)
        .secrets([PRIVATE_KEY])
        .step(Apply::config(config(&former(""), "max_nodes = 9")))
        .step(scale_up)
        .step(
            Apply::config(config(&former(r#""AlwaysPullImages""#), "max_nodes = 4"))
                .expect(POOL, Update)
                .warns("from 5 to 4 nodes")
                .attr(POOL, "desired_nodes", 4)
                .attr(CLUSTER, "kubeconfig_attributes.0.client_key", PRIVATE_KEY),
        )
        .step(
            Plan::config(config(r#"kube_proxy_mode = "ipvs""#, ""))
                .expect(CLUSTER, Replace)
                .warns("every Kubernetes object")
                .warns("local disks"),
        )
        .run(Cli::Tofu);
}

#[test]
fn an_ephemeral_kubeconfig_has_the_credentials() {
    let cloud = simulator();
    let clusters = format!("/cloud/project/{PROJECT}/kube");
    let id = cloud.ask("POST", &clusters, &json!({ "region": "GRA11" })).1["id"].take();
    let arguments = format!(
        r#"kube_id = {id}; lifecycle {{; postcondition {{
        condition = base64decode(self.client_key) == "private key" && strcontains(self.kubeconfig, self.host)
        error_message = "The parts do not fit."; }}; }}"#
    );
    let workspace = Workspace::new(TETRA, Cli::Terraform, &["ovh"]);
    workspace.configure(provider(&cloud) + "\n" + &block("ephemeral", "kubeconfig", &arguments));
    workspace.apply().assert_success();
    assert!(cloud.take_calls().iter().any(|call| call.request.target.ends_with("/kubeconfig")));
}

#[test]
fn a_rancher_that_fails_keeps_its_bootstrap_password() {
    let cloud = simulator();
    let rancher = "ovh_cloud_project_rancher.it";
    let config = block("resource", "rancher", r#"target_spec = { name = "main", plan = "STANDARD" }"#);
    let apply = |workspace: &mut Workspace| {
        workspace.configure(config.replace("service_name", "project_id"));
        workspace.apply().assert_error("is in status ERROR");
        workspace.run(&["apply", "-refresh-only", "-auto-approve"]).assert_success();
        assert!(workspace.state().string(rancher, "current_state.bootstrap_password").starts_with("pw"));
    };
    scenario(&cloud)
        .step(arm(&cloud, [Fault::on("POST", "/rancher", Effect::FailTasks(Vec::new()))]))
        .step(Step::custom(apply))
        .run(Cli::Tofu);
}
