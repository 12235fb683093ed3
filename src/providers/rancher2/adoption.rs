//! What `tetra adopt` must know of Rancher, which fills every list with objects of its own.

use super::driver_block::Block;
use super::drivers::MachineBlocks;
use super::machine_config::MachineConfig;
use crate::clients::rancher2::steve;
use crate::engine::prelude::*;
use crate::framework::adoption::{Census, Draft, Found, Listing, Place, Rules, Sighting, matches_pattern};
use crate::planning::rancher2::metadata::is_ranchers;
use crate::transport::json::{items, text};

const CLUSTER: &str = "cluster";
const PROJECT: &str = "project";
const IN_CLUSTERS: &str = "app_v2 catalog_v2 config_map_v2 secret_v2 storage_class_v2";
const SYSTEM_NAMESPACES: [&str; 7] =
    ["kube-*", "cattle-*", "fleet-*", "cluster-fleet-*", "calico-system", "tigera-operator", "local"];

pub fn rules(rules: &mut Rules) {
    rules
        .of("*")
        .filed_under("server")
        .tagged_at("/labels /metadata/labels")
        .except(|it, _| it.json["builtin"] == true || it.json["builtIn"] == true)
        .tidied_by(drop_ranchers_keys);
    rules.of("bootstrap cluster_sync").unlisted("it is a step of an apply, and no object");
    rules.of("token").on_request("an import cannot read its secret, and each login and kubeconfig has one");
    rules.of("setting").listed().on_request("Rancher sets many by itself").except(|it, _| it.json["source"] != "db");
    rules.of("feature").listed().on_request("Rancher sets many by itself").except(|it, _| it.json["value"].is_null());
    rules
        .of("pod_security_admission_configuration_template")
        .except(|it, _| matches!(&*it.text("name"), "rancher-privileged" | "rancher-restricted"));
    clusters(rules);
    projects(rules);
    access(rules);
}

fn clusters(rules: &mut Rules) {
    rules
        .of("cluster cluster_v2 cluster_proxy* machine_config_v2 node_pool node_template cloud_credential")
        .filed_under("clusters");
    // Each cluster is in both APIs, and was made through one of them.
    rules
        .of("cluster_v2")
        .offers("cluster_v1_id")
        .except(|it, _| it.json["status"]["clusterName"] == it.json["metadata"]["name"]);
    rules.of(CLUSTER).consults(&["cluster_v2"]).except(|it, all| {
        let made_it = |other: &Found| {
            other.json["status"]["clusterName"] == it.json["id"] && other.json["metadata"]["name"] != it.json["id"]
        };
        it.json["id"] == steve::LOCAL || all.of("cluster_v2").iter().any(made_it)
    });
    rules
        .of("cluster_v2")
        .refers("rke_config.machine_pools.machine_config.name", "machine_config_v2", "name")
        .refers("rke_config.machine_pools.cloud_credential_secret_name", "cloud_credential", "id")
        .refers("cloud_credential_secret_name", "cloud_credential", "id");
    rules.of("machine_config_v2").listed_by(machine_configs);
    rules
        .of("cloud_credential")
        .imported_as(|it| format!("{}.{}", it.text("id"), it.text("driver")).trim_end_matches('.').to_owned());
    // Not all the drivers that come with Rancher are marked as built in, but only a user's has a generated id.
    rules.of("*_driver").except(|it, _| !["nd-", "kd-"].iter().any(|start| it.text("id").starts_with(start)));
    rules.of("node_pool").part_of("cluster_id", CLUSTER, "id");
    rules.of("cluster_proxy_config_v2").under("cluster_id", CLUSTER, "id");

    rules.of(IN_CLUSTERS).filed_under("kubernetes").under("cluster_id", CLUSTER, "id").except(|it, _| {
        let metadata = &it.json["metadata"];
        let is_helms = it.kind != "app_v2" && metadata["labels"]["app.kubernetes.io/managed-by"] == "Helm";
        let is_a_controllers = it.kind != "app_v2" && !items(&metadata["ownerReferences"]).is_empty();
        is_helms || is_a_controllers || is_system_namespace(text(&metadata["namespace"]))
    });
    rules.of("secret_v2 config_map_v2 storage_class_v2").on_request("most are made by what runs in the cluster");
    rules.of("secret_v2").except(|it, _| {
        matches!(text(&it.json["_type"]), "helm.sh/release.v1" | "kubernetes.io/service-account-token")
    });
    rules.of("secret_v2").except(|it, _| is_normans(&it.json["metadata"]));
    rules.of("config_map_v2").except(|it, _| it.text("name") == "kube-root-ca.crt");
    rules.of("catalog_v2").except(|it, _| {
        matches!(&*it.text("name"), "rancher-charts" | "rancher-partner-charts" | "rancher-rke2-charts")
    });
    rules
        .of("app_v2")
        .refers("repo_name", "catalog_v2", "name")
        .tidied_by(|draft, _, _| draft.concealed.push("values"));
}

fn projects(rules: &mut Rules) {
    fn is_marked(project: &Found, role: &str) -> bool {
        project.json["labels"][format!("authz.management.cattle.io/{role}-project")] == "true"
    }
    let dotted = |it: &Found| format!("{}.{}", it.text("project_id"), it.text("id"));
    rules.of("project namespace secret certificate registry").filed_under("projects");
    rules
        .of(PROJECT)
        .part_of("cluster_id", CLUSTER, "id")
        .only(|it, _| !is_marked(it, "system"))
        .except(|it, _| is_marked(it, "default"))
        .looked_up_by("cluster_id name");
    rules.of("namespace secret certificate registry").under("project_id", PROJECT, "id").imported_as(dotted);
    rules
        .of("namespace")
        .asking(|project| vec![("projectId".to_owned(), project.text("id"))])
        .except(|it, _| it.text("name") == "default" || is_system_namespace(&it.text("name")));
    super::projects::list_secrets(rules);
    rules.of("secret certificate registry").except(|it, _| {
        let is_copy = !it.json["annotations"]["secret.user.cattle.io/secret"].is_null();
        !it.text("namespace_id").is_empty() && (is_copy || !is_normans(&it.json))
    });
    // Certificates and registries are secrets too.
    rules
        .of("secret")
        .only(|it, _| it.json["type"].as_str().is_none_or(|kind| matches!(kind, "secret" | "namespacedSecret")));
}

fn access(rules: &mut Rules) {
    rules.of("user *role* auth_config_* token").filed_under("access");
    super::auth::adoption_rules(rules);
    rules
        .of("user")
        .labelled(|it| it.text("username"))
        .except(|it, _| it.text("username").is_empty() || is_bootstrapped(it));
    rules.of("*_binding").consults(&["user"]).tidied_by(|draft, _, _| {
        if !draft.state.get("user_id").is_empty() {
            draft.omit("user_principal_id");
        }
    });
    rules.of("*_binding").except(|it, all| {
        let is_system =
            |user: &Found| items(&user.json["principalIds"]).iter().any(|id| text(id).starts_with("system://"));
        it.text("name").starts_with("creator-")
            || is_bootstrapped(it)
            || all.with_id("user", &it.text("user_id")).is_some_and(is_system)
    });
    rules.of("cluster_role_template_binding").part_of("cluster_id", CLUSTER, "id");
    rules.of("project_role_template_binding").part_of("project_id", PROJECT, "id");
}

/// Whether the object was made through the API of `rancher2_secret`, and not by a workload or as a `rancher2_secret_v2`.
fn is_normans(metadata: &Json) -> bool {
    metadata["labels"]["cattle.io/creator"] == "norman"
}

fn is_bootstrapped(found: &Found) -> bool {
    !found.json["labels"]["authz.management.cattle.io/bootstrapping"].is_null()
}

fn is_system_namespace(name: &str) -> bool {
    // Rancher's own cluster has a namespace for each cluster, project and user, named by its id.
    let is_id = name.rsplit_once('-').is_some_and(|(start, end)| match start {
        "c" | "p" | "u" | "user" | "local-p" => end.len() == 5,
        _ => start == "c-m" || start.starts_with("c-") && start.ends_with("-p"),
    });
    is_id || SYSTEM_NAMESPACES.iter().any(|pattern| matches_pattern(pattern, name))
}

fn drop_ranchers_keys(draft: &mut Draft, _: &Found, _: &Census) {
    for name in ["labels", "annotations"] {
        if let Some(Value::Map(entries)) = draft.config.get_mut(name) {
            entries.retain(|key, _| !is_ranchers(key));
        }
        draft.omit_if(name, &Value::is_empty);
    }
}

/// Each active driver has a collection of its own.
fn machine_configs(place: Place<'_>) -> Listing<'_> {
    Box::pin(async move {
        let mut all = Vec::new();
        let kinds: Vec<_> = Block::each(MachineBlocks::schema()).map(|block| steve::kind(block.driver())).collect();
        for kind in kinds {
            let scope = Sighting::with([("kind", kind.as_str())]).value;
            match engine::list_all::<MachineConfig>(Place { scope: &scope, query: Query::new(), call: place.call })
                .await
            {
                Err(error) if error.is(ErrorKind::Unsupported) => {}
                listed => all.extend(listed?),
            }
        }
        Ok(all)
    })
}
