//! What is particular to `rancher2_cluster_v2`.

use std::cell::RefCell;

use serde_json::{Value, json};
use tetra_harness::Action::{Replace, Update};
use tetra_harness::{Apply, Cli, Fail, Plan, Step};
use tetra_rancher_sim::{Fault, Simulator};

use crate::support::*;

const CLUSTER: &str = "rancher2_cluster_v2.a";
const TYPE: &str = "provisioning.cattle.io.cluster";
const SERVER: &str = "etcd_role = true; control_plane_role = true";

fn cluster(top: &str, rke: &str) -> String {
    resource(CLUSTER, &format!(r#"name = "a"; kubernetes_version = "v1.33.5+rke2r1"; {top}; rke_config {{; {rke}; }}"#))
}

fn machine_pool(name: &str, more: &str) -> String {
    let config = format!("machine_config {{; kind = {MACHINE}.kind; name = {MACHINE}.name; }}");
    format!(r#"machine_pools {{; name = "{name}"; {more}; {config}; }}; "#)
}

fn pools(servers: u32) -> String {
    machine_pool("servers", &format!("{SERVER}; quantity = {servers}")) + &machine_pool("workers", "worker_role = true")
}

fn spec(server: &Simulator) -> Value {
    server.kubernetes_objects("local", TYPE)[0]["spec"].clone()
}

fn edit_config(server: &Simulator, change: impl FnOnce(&mut Value)) {
    server.edit_kubernetes("local", TYPE, "fleet-default/a", |it| change(&mut it["spec"]["rkeConfig"]));
}

#[test]
fn what_rancher_adds_or_respells_is_no_change_and_a_refresh_mints_nothing() {
    let config = |settings: &str, more: &str| {
        let top = r#"default_pod_security_admission_configuration_template_name = "rancher-restricted"
            fleet_agent_deployment_customization {; override_resource_requirements { memory_limit = "1024Mi" }; }"#;
        let files = r#"machine_selector_files {; file_sources {; secret { name = "audit" }; }; }"#;
        let lookup = format!(r#"data "rancher2_cluster_v2" "a" {{ name = {CLUSTER}.name }}"#);
        machine("", "")
            + &cluster(top, &format!("machine_global_config = {settings}; {files}; {more}; {}", pools(3)))
            + &lookup
    };
    let respelled = r#"yamlencode({ cni = "calico", kube-apiserver-arg = [
        "v=2", "admission-control-config-file=/etc/rancher/rke2/config/rancher-psact.yaml"] })"#;
    let (server, kubeconfig) = (server(), RefCell::new(String::new()));
    let mints =
        || server.take_requests().iter().filter(|it| it.query.values().any(|it| it == "generateKubeconfig")).count();
    scenario(&server)
        .as_shipped()
        .step(
            Apply::config(config(r#""kube-apiserver-arg: v=2\ncni: calico""#, "upgrade_strategy {}"))
                .attr("data.rancher2_cluster_v2.a", "rke_config.0.machine_pools.0.quantity", 3)
                .check(|state| {
                    assert_eq!(spec(&server)["rkeConfig"]["machineSelectorFiles"].as_array().unwrap().len(), 2);
                    assert_ne!(state.string(CLUSTER, "cluster_registration_token.0.node_command"), "");
                    kubeconfig.replace(state.string(CLUSTER, "kube_config"));
                }),
        )
        .step(Apply::config(config(respelled, "data_directories {}")).nothing_else().check(|state| {
            assert!(kubeconfig.borrow().contains("token"));
            assert_eq!((state.string(CLUSTER, "kube_config"), mints()), (kubeconfig.take(), 1));
        }))
        .run(Cli::Tofu);
}

#[test]
fn an_update_keeps_what_others_set_and_stops_at_a_third_value() {
    let config = |servers, mtu: u32| {
        machine("", "")
            + &cluster("", &format!(r#"chart_values = "calico: {{mtu: {mtu}, gone: null}}"; {}"#, pools(servers)))
    };
    let server = server();
    scenario(&server)
        .step(Apply::config(config(3, 1400)))
        .step(Step::custom(|workspace| {
            workspace.configure(config(5, 1450));
            workspace.run(&["plan", "-out=saved"]).assert_success();
            edit_config(&server, |it| {
                it["rotateEncryptionKeys"] = json!({"generation": 2});
                it["chartValues"]["calico"]["password"] = "hush".into();
                it["machinePools"][0]["dynamicSchemaSpec"] = "pinned".into();
                it["machinePools"][1]["quantity"] = 7.into();
            });
            server.inject(Fault::status("PUT", "provisioning.cattle.io.clusters", 409).times(1));
            workspace.run(&["apply", "saved"]).assert_success();
            let written = spec(&server)["rkeConfig"].take();
            assert_eq!(written["rotateEncryptionKeys"]["generation"], 2);
            assert_eq!(written["chartValues"]["calico"], json!({"mtu": 1450, "gone": null, "password": "hush"}));
            assert_eq!(written["machinePools"][0]["dynamicSchemaSpec"], "pinned");
            assert_eq!([0, 1].map(|index| &written["machinePools"][index]["quantity"]), [5, 7]);

            workspace.run(&["plan", "-out=saved"]).assert_success();
            edit_config(&server, |it| it["machinePools"][1]["quantity"] = 9.into());
            let before = spec(&server);
            workspace.run(&["apply", "saved"]).assert_error("spec.rkeConfig.machinePools[workers].quantity");
            assert_eq!(spec(&server), before);
        }))
        .run(Cli::Tofu);
}

#[test]
fn the_plan_says_what_rolls_and_what_is_at_risk() {
    let (server, running) = (server(), cluster("", &pools(3)));
    let risky = cluster("", &pools(1).replace("servers", "masters")).replace("v1.33.5", "v1.32.9");
    scenario(&server)
        .step(Apply::config(machine("", "") + &running))
        .step(Plan::config(machine("", "") + &cluster("", &pools(5))).expect(CLUSTER, Update).no_warnings())
        .step(Plan::config(machine("", r#"region = "fr-par""#) + &running).warns(r#""servers" (3), "workers" (1)"#))
        .step(
            Plan::again()
                .arg(format!("-replace={MACHINE}"))
                .warns(r#"Pool "workers" has its 1 machine replaced, because `machine_config.name` changes"#),
        )
        .step(
            Plan::config(machine("", "") + &risky)
                .warns(r#"Pool "servers" is removed, with its 3 machines"#)
                .warns("may lose its etcd quorum")
                .warns("loses its last control-plane node")
                .warns("Kubernetes downgrade"),
        )
        .step(
            Plan::config(machine("", "") + &running.replace(r#"name = "a""#, r#"name = "b""#))
                .expect(CLUSTER, Replace)
                .warns("the machine configs of its pools"),
        )
        .run(Cli::Terraform);
}

#[test]
fn a_timeout_gives_the_condition_and_leaves_the_cluster_in_state() {
    let server = server();
    let stuck = cluster(r#"timeouts { create = "4s" }"#, &pools(1).replace(&format!("{MACHINE}.name"), r#""missing""#));
    scenario(&server)
        .step(
            Fail::apply(machine("", "") + &stuck, "RKECluster is False")
                .and(r#""missing" not found"#)
                .and("untaint")
                .tainted(CLUSTER)
                .check(|state| assert_ne!(state.string(CLUSTER, "cluster_registration_token.0.token"), "")),
        )
        .run(Cli::Tofu);
}

#[test]
fn state_of_version_0_and_the_old_place_of_the_endpoint_still_work() {
    let server = server();
    let config =
        cluster("", r#"local_auth_endpoint { enabled = true }; machine_selector_config { config = "cni: none" }"#);
    scenario(&server)
        .step(Apply::config(config).check(|_| assert_eq!(spec(&server)["localClusterAuthEndpoint"]["enabled"], true)))
        .step(Step::custom(|workspace| {
            let mut state: Value = serde_json::from_str(&workspace.read("terraform.tfstate")).unwrap();
            let instance = &mut state["resources"][0]["instances"][0];
            instance["schema_version"] = 0.into();
            instance["attributes"]["rke_config"][0]["machine_selector_config"][0]["config"] = json!({"cni": "none"});
            workspace.write("terraform.tfstate", state.to_string());
        }))
        .step(Plan::empty().arg("-refresh=false"))
        .run(Cli::Tofu);
}
