//! What a cluster's declaration cannot say of its request bodies.

use super::hosted::{OKE_KEY, SERVICES, name_for_driver};
use super::model::Cluster;
use crate::engine::prelude::*;
use crate::transport::json::fields;

/// A change to one of these makes Rancher work on the cluster, and some it refuses while the cluster is not up.
const KINDS: [&str; 6] = ["aksConfig", "eksConfig", "gkeConfig", OKE_KEY, "k3sConfig", "rke2Config"];
const AGENTS: [&str; 2] = ["clusterAgentDeploymentCustomization", "fleetAgentDeploymentCustomization"];
/// An update replaces these maps of an agent's settings, and merges all its other objects.
const AGENT_MAPS: [&str; 2] = ["limits", "requests"];

pub fn complete(cluster: &Cluster, body: &mut Json) {
    let planned = cluster.shaped();
    SERVICES.iter().for_each(|service| service.write(Cluster::schema(), &planned, body));
    if let Some(config @ Json::Object(_)) = body.get_mut(OKE_KEY) {
        name_for_driver(config, cluster.name.text());
    }
}

pub fn starts_work(cluster: &Cluster, prior: &Cluster) -> bool {
    cluster.changes_json(prior).is_some_and(|changes| KINDS.iter().any(|key| changes.get(key).is_some()))
}

/// Leaves out the blocks that do not change. Norman merges the others, so they must name what is taken out of them.
pub fn narrow_update(cluster: &Cluster, prior: &Cluster, live: &Json, body: &mut Json) {
    let Some(sent) = body.as_object_mut().filter(|sent| !sent.is_empty()) else { return };
    let mut changes = fields(cluster.changes_json(prior).unwrap_or_default());
    for key in KINDS.into_iter().chain(AGENTS).chain(["localClusterAuthEndpoint", "importedConfig"]) {
        match changes.remove(key) {
            Some(changed) => drop(sent.insert(key.to_owned(), changed)),
            None if KINDS.contains(&key) || AGENTS.contains(&key) => drop(sent.remove(key)),
            None => {}
        }
    }
    for key in AGENTS {
        sent.get_mut(key).into_iter().for_each(|agent| clear_others(agent, &live[key]));
    }
    // It may also hold a kubeconfig, which is never shown.
    if let Some(config @ Json::Null) = sent.get_mut("importedConfig") {
        *config = json!({"privateRegistryURL": ""});
    }
    complete(cluster, body);
    SERVICES.iter().for_each(|service| service.keep_foreign_fields(Cluster::schema(), live, body));
}

fn clear_others(sent: &mut Json, live: &Json) {
    let (Json::Object(sent), Json::Object(live)) = (sent, live) else { return };
    // Norman adds `type` to every object that it shows.
    for (key, stored) in live.iter().filter(|(key, stored)| *key != "type" && !stored.is_null()) {
        match sent.get_mut(key) {
            Some(part) if !AGENT_MAPS.contains(&key.as_str()) => clear_others(part, stored),
            Some(_) => {}
            None if stored.is_number() => drop(sent.insert(key.clone(), 0.into())),
            None => drop(sent.insert(key.clone(), Json::Null)),
        }
    }
}
