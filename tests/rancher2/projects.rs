//! Projects, and what is in them.

use serde_json::{Value, json};
use tetra_harness::Action::{Create, Delete, Replace, Update};
use tetra_harness::{Apply, Cli, Fail, Import, Plan, State, Step};
use tetra_rancher_sim::{CLUSTER_ID, Kind, PROJECT_ID, Simulator};

use crate::support::{hcl, resource, scenario, server};

const PROJECT: &str = "rancher2_project.a";
const NAMESPACE: &str = "rancher2_namespace.a";
const SECRET: &str = "rancher2_secret.a";
const REGISTRY: &str = "rancher2_registry.a";
const QUOTA: &str = r#"resource_quota {; project_limit { pods = "9" }; namespace_default_limit { pods = "3" }; }
    container_resource_limit { limits_cpu = "1" }"#;

fn project(more: &str) -> String {
    resource(PROJECT, &format!(r#"cluster_id = "{CLUSTER_ID}"; name = "a"; {more}"#))
}

fn namespace(project_id: &str, more: &str) -> String {
    resource(NAMESPACE, &format!(r#"project_id = {project_id}; name = "a"; labels = {{ team = "a" }}; {more}"#))
}

fn only(server: &Simulator, kind: Kind) -> Value {
    let [object] = server.objects(kind).try_into().unwrap();
    object
}

#[test]
fn a_namespace_inherits_moves_and_is_not_deleted_without_a_warning() {
    let server = &server();
    let within = |project_id: &str, more| project(QUOTA) + &namespace(project_id, more);
    let (own, default) = ("rancher2_project.a.id", &format!("{PROJECT_ID:?}"));
    let is_in = |id: &'static str| move |_: &State| assert_eq!(only(server, Kind::Namespace)["projectId"], id);
    scenario(server)
        .step(Apply::config(within(own, "")).attr(NAMESPACE, "resource_quota.0.limit.0.pods", "3"))
        .step(Apply::config(within(own, r#"description = "b""#)).expect(NAMESPACE, Update).check(|_| {
            assert_eq!(only(server, Kind::Namespace)["containerDefaultResourceLimit"], json!({"limitsCpu": "1"}));
        }))
        .step(Plan::config("").expect(PROJECT, Delete).warns("the namespaces that were made").warns("everything in it"))
        .step(Plan::config(within(r#""local:p-other""#, "")).expect(NAMESPACE, Replace).warns("everything in it"))
        .step(Apply::config(within(default, "")).expect(NAMESPACE, Update).check(is_in(PROJECT_ID)))
        .step(Fail::apply(within(own, ""), "has resource quota set"))
        .step(Apply::config(within(&format!("{CLUSTER_ID:?}"), "")).expect(NAMESPACE, Update).check(is_in("")))
        .step(
            Import::of([NAMESPACE]).with_id(NAMESPACE, |_| format!("{CLUSTER_ID}.a")).ignoring(NAMESPACE, &["labels"]),
        )
        .run(Cli::Tofu);
}

#[test]
fn a_create_waits_for_its_cluster_if_asked_and_what_is_in_a_cluster_goes_with_it() {
    let server = &server();
    let set_updated = |status: &str| {
        let conditions = json!([{"type": "Updated", "status": status, "message": "draining a node"}]);
        assert!(server.edit(Kind::Cluster, CLUSTER_ID, |cluster| cluster["conditions"] = conditions));
    };
    let default = &format!("{PROJECT_ID:?}");
    let impatient = r#"wait_for_cluster = true; timeouts { create = "3s" }"#;
    scenario(server)
        .step(Step::outside(|_| set_updated("Unknown")))
        .step(Fail::apply(project(""), "draining a node").and("wait_for_cluster = true"))
        .step(Fail::apply(namespace(default, impatient), "draining a node").and("to be ready"))
        .step(Step::outside(|_| set_updated("True")))
        .step(Apply::config(namespace(default, "")))
        .step(Step::outside(|_| assert!(server.remove(Kind::Cluster, CLUSTER_ID))))
        .step(Plan::again().expect(NAMESPACE, Create))
        .run(Cli::Tofu);
}

#[test]
fn write_only_secrets_are_sent_and_never_stored() {
    let server = &server();
    let config = |secret: &str, version: u8, description: &str| {
        let shelf = format!(r#"project_id = "{PROJECT_ID}"; description = "{description}""#);
        let data = format!(r#"data_wo = {{ key = base64encode("{secret}") }}; data_wo_version = {version}"#);
        let login = format!(r#"address = "r.test"; password_wo = "{secret}"; password_wo_version = {version}"#);
        resource(SECRET, &format!(r#"name = "a.b"; {shelf}; {data}"#))
            + &resource(REGISTRY, &format!(r#"name = "r"; {shelf}; registries {{; {login}; }}"#))
    };
    let holds = |data: &'static str, password: &'static str| {
        move |_: &State| {
            assert_eq!(only(server, Kind::Secret)["data"], json!({"key": data}));
            assert_eq!(only(server, Kind::DockerCredential)["registries"]["r.test"]["password"], password);
        }
    };
    scenario(server)
        .secrets(["first-one", "other-one"])
        .step(Apply::config(config("first-one", 1, "a")).attr(SECRET, "data", Value::Null))
        .step(Apply::config(config("first-one", 1, "b")).check(holds("Zmlyc3Qtb25l", "first-one")))
        .step(Apply::config(config("other-one", 2, "b")).check(holds("b3RoZXItb25l", "other-one")))
        .run(Cli::Terraform);
}

#[test]
fn data_sources_tell_a_projects_own_from_a_namespaces() {
    let server = &server();
    let (own, inner) = ("project_id = rancher2_project.a.id", "namespace_id = rancher2_namespace.a.id");
    let pem = r#"certs = base64encode("-----BEGIN CERTIFICATE-----\n"); key = base64encode("-----BEGIN KEY-----")"#;
    let objects = [
        project(QUOTA),
        namespace("rancher2_project.a.id", ""),
        resource(SECRET, &format!(r#"name = "s"; {own}; data = {{ key = "YQ==" }}"#)),
        resource("rancher2_secret.b", &format!(r#"name = "s"; {own}; {inner}; data = {{ key = "Yg==" }}"#)),
        resource("rancher2_certificate.a", &format!(r#"name = "c"; {own}; {pem}"#)),
        resource(REGISTRY, &format!(r#"name = "r"; {own}; {inner}; registries {{ address = "r.test" }}"#)),
        resource("rancher2_cluster_proxy_config_v2.a", &format!(r#"cluster_id = "{CLUSTER_ID}"; enabled = true"#)),
    ]
    .concat();
    let data = |of: &str, name: &str, body: &str| hcl(&format!(r#"data "rancher2_{of}" "{name}" {{; {body}; }}"#));
    let searches = [
        data("project", "a", &format!(r#"cluster_id = "{CLUSTER_ID}"; name = "a""#)),
        data("namespace", "a", &format!(r#"{own}; name = "a""#)),
        data("secret", "a", &format!(r#"{own}; name = "s""#)),
        data("secret", "b", &format!(r#"{own}; {inner}; name = "s""#)),
        data("certificate", "a", &format!(r#"{own}; name = "c""#)),
        data("registry", "a", &format!(r#"{own}; {inner}; name = "r""#)),
        data("cluster_driver", "a", r#"name = "linodekubernetesengine""#),
        data("cluster_proxy_config_v2", "a", &format!(r#"cluster_id = "{CLUSTER_ID}""#)),
    ]
    .concat();
    let astray = format!(r#"name = "x"; project_id = "{PROJECT_ID}"; {inner}; data = {{ key = "YQ==" }}"#);
    scenario(server)
        .step(Apply::config(&objects))
        .step(
            Apply::config(objects.clone() + &searches)
                .attr("data.rancher2_project.a", "resource_quota.0.project_limit.0.pods", "9")
                .attr("data.rancher2_namespace.a", "container_resource_limit.0.limits_cpu", "1")
                .attr("data.rancher2_secret.a", "data.key", "YQ==")
                .attr("data.rancher2_secret.b", "data.key", "Yg==")
                .attr("data.rancher2_certificate.a", "certs", "LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0t")
                .attr("data.rancher2_registry.a", "registries.0.address", "r.test")
                .attr("data.rancher2_cluster_driver.a", "active", false)
                .attr("data.rancher2_cluster_proxy_config_v2.a", "enabled", true),
        )
        .step(Fail::apply(objects.clone() + &resource("rancher2_secret.c", &astray), "is in the project"))
        .run(Cli::Tofu);
}
