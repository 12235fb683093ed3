//! What is wrong with a provisioning cluster's configuration, and what a plan does to the cluster.

use std::collections::BTreeSet;

use super::spec::Spec;
use crate::engine::prelude::*;
use crate::model::{Object, Path, Step};
use crate::planning::rancher2::{blocks, rollout};

/// Blocks that may repeat by upstream's schema, and of which upstream sends only one.
const SINGLE: [&str; 8] = [
    "cluster_agent_deployment_customization",
    "fleet_agent_deployment_customization",
    "override_resource_requirements",
    "scheduling_customization",
    "priority_class",
    "pod_disruption_budget",
    "machine_pool_defaults",
    "data_directories",
];
/// Blocks that Rancher tells apart by one argument.
const KEYED: [(&str, &str); 3] = [("machine_pools", "name"), ("configs", "hostname"), ("mirrors", "hostname")];

pub fn validate(object: &Object, path: &Path, config: &Value, diagnostics: &mut Diagnostics) {
    for attribute in &object.attributes {
        let Some(nested) = attribute.ty.object() else { continue };
        let (name, path) = (attribute.name.as_str(), path.attribute(&attribute.name));
        let (blocks, mut keys) = (config.get(name).items(), BTreeSet::new());
        if SINGLE.contains(&name) && blocks.len() > 1 {
            diagnostics
                .invalid(path.clone(), format!("Rancher takes one `{name}` block, and there are {}.", blocks.len()));
        }
        for (index, block) in blocks.iter().enumerate() {
            let path = path.then(Step::Index(index));
            if let Some((_, key)) = KEYED.iter().find(|(list, _)| *list == name)
                && block.get(key).as_str().is_some_and(|it| !keys.insert(it))
            {
                diagnostics.invalid(path.attribute(key), format!("Two `{name}` have the {key} {}.", block.get(key)));
            }
            let roles = ["etcd_role", "control_plane_role", "worker_role"];
            if name == "machine_pools" && roles.iter().all(|role| block.get(role).is_empty()) {
                let detail = "Rancher provisions no pool of the cluster while one has none of `etcd_role`, \
                              `control_plane_role` and `worker_role`.";
                diagnostics.warn(path.clone(), "A machine pool has no role", detail);
            }
            validate(nested, &path, block, diagnostics);
        }
    }
}

pub fn warn_of_harm(cluster: &str, prior: &Spec, planned: &Spec, plan: &Call) {
    let warn = |attribute: &str, warning: rollout::Warning| {
        let summary = format!("Cluster {cluster:?} {}", warning.summary);
        match warning.loses_data {
            true => plan.loses(attribute, summary, warning.detail),
            false => plan.warn(attribute, summary, warning.detail),
        }
    };
    if let Some(warning) = rollout::of_version(prior.kubernetes_version.text(), planned.kubernetes_version.text()) {
        warn("kubernetes_version", warning);
    }
    let [old, new] = [prior, planned].map(Spec::shaped);
    let part = |spec: &Value, name: &str| match spec.get("rke_config") {
        Value::Unknown => Value::Unknown,
        config => config.at(0).get(name).clone(),
    };
    for warning in rollout::of_pools(&part(&old, "machine_pools"), &part(&new, "machine_pools")) {
        warn("rke_config", warning);
    }
    let restore = part(&new, "etcd_snapshot_restore");
    if !restore.at(0).get("name").is_empty() && restore != part(&old, "etcd_snapshot_restore") {
        let detail = "`etcd_snapshot_restore` has changed, so Rancher stops the cluster and restores the snapshot. \
                      Every change to the cluster's objects since then is lost.";
        warn(
            "rke_config",
            rollout::Warning { summary: "goes back to a snapshot", detail: detail.to_owned(), loses_data: true },
        );
    }
    if planned.has_nested_endpoint()
        && !prior.has_nested_endpoint()
        && !blocks::is_blank(&part(&new, "local_auth_endpoint"))
    {
        plan.require_acceptance(
            "rke_config",
            "It applies the `local_auth_endpoint` block within `rke_config`, which upstream ignores. Remove the block \
             to leave the endpoint off.",
        );
    }
}
