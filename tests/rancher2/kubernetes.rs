//! Objects inside a cluster, through Steve.

use serde_json::{Value, json};
use tetra_harness::Action::{Create, Update};
use tetra_harness::{Apply, Cli, Fail, Plan, Step};
use tetra_rancher_sim::{CLUSTER_ID, Fault, Kind, Simulator};

use crate::support::{hcl, resource, scenario, server};

const SECRET: &str = "rancher2_secret_v2.a";
const CONFIG: &str = "rancher2_config_map_v2.a";
const CATALOG: &str = "rancher2_catalog_v2.a";
const APP: &str = "rancher2_app_v2.a";
const REPOSITORIES: &str = "catalog.cattle.io.clusterrepo";
const APPS: &str = "catalog.cattle.io.app";

fn object(address: &str, name: &str, more: &str) -> String {
    resource(address, &format!(r#"cluster_id = "{CLUSTER_ID}"; name = "{name}"; {more}"#))
}

fn stored(server: &Simulator, of: &str, name: &str) -> Value {
    server.kubernetes_objects(CLUSTER_ID, of).into_iter().find(|it| it["metadata"]["name"] == name).expect(name)
}

#[test]
fn updates_keep_what_others_have_set() {
    let server = server();
    let stack = |word: &str, version: u8| {
        let token = r#"type = "kubernetes.io/service-account-token"; data = {}
            annotations = { "kubernetes.io/service-account.name" = "robot" }"#;
        [
            object(CATALOG, "a", &format!(r#"url = "https://charts.test/{word}""#)),
            object(CONFIG, "a.b", &format!(r#"data = {{ {word} = "1" }}"#)),
            object(SECRET, "a", &format!(r#"data_wo = {{ {word} = "hunter2" }}; data_wo_version = {version}"#)),
            object("rancher2_secret_v2.token", "token", token),
        ]
        .concat()
    };
    scenario(&server)
        .step(Apply::config(stack("old", 1)).attr(CONFIG, "id", format!("{CLUSTER_ID}.default/a.b")))
        .step(Step::outside(|_| {
            server.edit_kubernetes(CLUSTER_ID, REPOSITORIES, "a", |it| it["spec"]["refreshInterval"] = 60.into());
            server
                .edit_kubernetes(CLUSTER_ID, "configmap", "default/a.b", |it| it["binaryData"] = json!({"b": "AA=="}));
            server.inject(Fault::status("PUT", "clusterrepos", 409).times(1));
        }))
        .step(Apply::config(stack("new", 2)).expect(SECRET, Update))
        .step(Step::outside(|state| {
            assert!(!state.text().contains("hunter2"));
            assert_eq!(stored(&server, "secret", "a")["data"], json!({"new": "aHVudGVyMg=="}));
            assert_eq!(state.string("rancher2_secret_v2.token", "data.token"), "issued token");
            let (spec, config) = (&stored(&server, REPOSITORIES, "a")["spec"], stored(&server, "configmap", "a.b"));
            assert_eq!([&spec["url"], &spec["refreshInterval"]], [&json!("https://charts.test/new"), &json!(60)]);
            assert_eq!([&config["data"], &config["binaryData"]], [&json!({"new": "1"}), &json!({"b": "AA=="})]);
        }))
        .run(Cli::Tofu);
}

#[test]
fn data_sources_read_by_name() {
    let server = server();
    let make = |of, id, fields: Value| server.edit_kubernetes(CLUSTER_ID, of, id, |it| *it = fields);
    make("secret", "default/a", json!({"type": "Opaque", "data": {"word": "aHVudGVyMg=="}}));
    make("configmap", "default/a", json!({"data": {"word": "plain"}}));
    make("storage.k8s.io.storageclass", "a", json!({"provisioner": "disks.test"}));
    make(REPOSITORIES, "a", json!({"spec": {"url": "oci://charts.test", "insecurePlainHttp": true}}));
    let lookup = |(kind, name): (&str, &str)| {
        hcl(&format!(r#"data "rancher2_{kind}_v2" "{name}" {{; cluster_id = "{CLUSTER_ID}"; name = "{name}"; }}"#))
    };
    let lookups = [("secret", "a"), ("secret", "none"), ("config_map", "a"), ("storage_class", "a"), ("catalog", "a")];
    let apply = Apply::config(lookups.map(lookup).concat())
        .attr("data.rancher2_secret_v2.a", "data.word", "hunter2")
        .attr("data.rancher2_secret_v2.a", "id", format!("{CLUSTER_ID}.default/a"))
        .attr("data.rancher2_secret_v2.none", "data", Value::Null)
        .attr("data.rancher2_config_map_v2.a", "data.word", "plain")
        .attr("data.rancher2_config_map_v2.a", "labels", json!({}))
        .attr("data.rancher2_storage_class_v2.a", "k8s_provisioner", "disks.test")
        .attr("data.rancher2_catalog_v2.a", "insecure_plain_http", true)
        .attr("data.rancher2_catalog_v2.a", "enabled", true);
    scenario(&server).step(apply).run(Cli::Tofu);
}

#[test]
fn an_object_is_gone_only_on_proof() {
    let server = server();
    let config = object(CONFIG, "a", "data = {}");
    scenario(&server)
        .step(Apply::config(&config))
        .step(Step::outside(|_| {
            server.demote();
            server.inject(Fault::status("GET", "configmaps", 403));
        }))
        .step(Fail::plan(&config, "restore the user's rights"))
        .step(Step::outside(|_| {
            server.clear_faults();
            assert!(server.remove_kubernetes(CLUSTER_ID, "configmap", "default/a"));
        }))
        .step(Plan::again().expect(CONFIG, Create))
        .run(Cli::Tofu);
}

#[test]
fn objects_go_with_their_cluster() {
    let server = server();
    scenario(&server)
        .step(Apply::config(object(CONFIG, "a", "data = {}")))
        .step(Step::outside(|_| assert!(server.remove(Kind::Cluster, CLUSTER_ID))))
        .step(Fail::apply(object(CONFIG, "a", "data = {}"), "Rancher has no cluster"))
        .step(Step::outside(|state| assert!(!state.has(CONFIG))))
        .run(Cli::Tofu);
}

#[test]
fn a_release_that_fails_says_why_and_is_tried_again() {
    let server = server();
    let app = |address: &str, name: &str, values: &str| {
        let chart = r#"repo_name = "rancher-charts"; chart_name = "rancher-monitoring"; chart_version = "~107.2""#;
        let more = r#"namespace = "cattle-monitoring-system"; labels = { team = "ops" }; annotations = { by = "ops" }"#;
        object(address, name, &format!(r#"{chart}; {more}; values = "{values}""#))
    };
    let failing = app(APP, "rancher-monitoring", "fail: true");
    let strays = app("rancher2_app_v2.twin", "rancher-monitoring", "") + &app("rancher2_app_v2.misnamed", "other", "");
    scenario(&server)
        .step(Apply::config(app(APP, "rancher-monitoring", "")).attr(APP, "chart_version", "~107.2"))
        .step(Step::outside(|_| {
            let app = stored(&server, APPS, "rancher-monitoring");
            assert_eq!(app["metadata"]["labels"]["team"], "ops");
            assert_eq!(app["spec"]["chart"]["metadata"]["annotations"]["by"], "ops");
            assert_eq!(
                stored(&server, APPS, "rancher-monitoring-crd")["spec"]["chart"]["metadata"]["version"],
                "107.2.0"
            );
        }))
        .step(
            Fail::apply(format!("{failing}{strays}"), "Error: timed out waiting for the condition")
                .and("exists already")
                .and(r#"needs `name = "rancher-monitoring"`"#),
        )
        .step(Plan::config(&failing).expect(APP, Update))
        .step(Apply::config(app(APP, "rancher-monitoring", "fail: false")))
        .run(Cli::Tofu);
}
