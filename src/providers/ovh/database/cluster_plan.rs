//! What a cluster's arguments must satisfy together, and what changing them does.

use super::cluster::{APPLIED_KEYS, Cluster, Node, SWITCHES};
use super::parts::set;
use crate::providers::ovh::prelude::*;

const FIXED_BACKUP_TIME: [&str; 5] = ["grafana", "kafka", "kafkaConnect", "kafkaMirrorMaker", "opensearch"];

pub fn validate(cluster: &Cluster, diagnostics: &mut Diagnostics) {
    if let [first, others @ ..] = cluster.nodes.items()
        && let Some(name) = others.iter().find_map(|node| difference(first, node))
    {
        diagnostics.error("nodes", "The nodes differ", format!("All nodes of a cluster must have the same `{name}`."));
    }
    // Modules that serve several engines set these for all of them, so they are no error.
    let configured = cluster.to_value();
    for name in foreign_arguments(cluster).into_iter().filter(|name| !configured.get(name).is_empty()) {
        if !configured.get(name).is_unknown() {
            let detail = format!("The engine {:?} has no such setting.", cluster.engine.text());
            diagnostics.warn(name, format!("`{name}` has no effect"), detail);
        }
    }
}

pub fn adjust(cluster: &mut Cluster, plan: &Plan<Cluster>) -> Result<()> {
    let prior = plan.prior.as_ref().filter(|prior| prior.engine == cluster.engine);
    let keeps_time = prior.is_some_and(|prior| prior.backup_time == cluster.backup_time);
    if FIXED_BACKUP_TIME.contains(&cluster.engine.text()) && cluster.backup_time.non_empty().is_some() && !keeps_time {
        let engine = cluster.engine.text();
        return Err(Error::new(format!("The time of backups cannot be chosen for {engine:?}.")).at("backup_time"));
    }
    let Some(prior) = prior else { return Ok(()) };

    let stored = prior.to_value();
    for name in foreign_arguments(cluster).into_iter().filter(|name| !stored.get(name).is_null()) {
        set(cluster, name, stored.get(name).clone());
    }
    plan_nodes(cluster, prior, plan);
    plan_settings(cluster, prior, plan);
    if cluster.ip_restrictions.get().is_some_and(Vec::is_empty) && !prior.ip_restrictions.items().is_empty() {
        let what = "This plan removes every IP restriction, and so the access that they give. Upstream left them in \
                    place. To keep them, add an `ip_restrictions` block for each.";
        plan.require_acceptance("ip_restrictions", what);
    }
    if !cluster.resends_backups() && !cluster.has_backups_of(prior) {
        let what = "This plan changes the backups, which upstream did not do for this engine. To keep them as they \
                    are, remove `backup_regions` and `backup_time`.";
        plan.require_acceptance("backup_regions", what);
    }
    Ok(())
}

/// The arguments that the cluster's engine lacks.
fn foreign_arguments(cluster: &Cluster) -> Vec<&'static str> {
    let Some(engine) = cluster.engine.non_empty() else { return Vec::new() };
    let switches = SWITCHES.iter().filter(|(.., owner)| *owner != engine).map(|(name, ..)| *name);
    switches.chain((!cluster.has_advanced_configuration()).then_some("advanced_configuration")).collect()
}

/// The first argument in which two nodes are known to differ.
fn difference(one: &Node, other: &Node) -> Option<&'static str> {
    let pairs = [
        ("region", &one.region, &other.region),
        ("network_id", &one.network_id, &other.network_id),
        ("subnet_id", &one.subnet_id, &other.subnet_id),
    ];
    let differ = |a: &Field<String>, b: &Field<String>| {
        !a.is_unknown() && !b.is_unknown() && !a.text().eq_ignore_ascii_case(b.text())
    };
    pairs.into_iter().find(|(_, a, b)| differ(a, b)).map(|(name, ..)| name)
}

fn plan_nodes(cluster: &mut Cluster, prior: &Cluster, plan: &Plan<Cluster>) {
    let (Some(nodes), Some(old)) = (cluster.nodes.get_mut(), prior.nodes.items().first()) else { return };
    // Leaving the subnet out is no request to move.
    for node in nodes.iter_mut().filter(|node| node.subnet_id.is_null() && node.network_id == old.network_id) {
        node.subnet_id = old.subnet_id.clone();
    }
    if let Some(name) = nodes.iter().find_map(|node| difference(old, node)) {
        plan.replace("nodes");
        let what = format!(
            "This plan replaces the cluster, because its nodes have another `{name}` than is configured. Upstream may \
             have ignored that. To keep the cluster, configure the value that it has."
        );
        plan.require_acceptance("nodes", what);
    } else if nodes.len() != prior.nodes.items().len() && cluster.plan == prior.plan {
        let what = "This plan changes the number of nodes, which upstream did only along with `plan`. To keep it, \
                    write one `nodes` block for each node that the cluster has.";
        plan.require_acceptance("nodes", what);
    }
}

/// The server shows its defaults among the settings, so those that a configuration does not name are no change.
fn plan_settings(cluster: &mut Cluster, prior: &Cluster, plan: &Plan<Cluster>) {
    let (Some(wanted), Some(live)) = (plan.config.advanced_configuration.get(), prior.advanced_configuration.get())
    else {
        return;
    };
    let mut dropped: Vec<String> = plan.recall(APPLIED_KEYS).unwrap_or_default();
    dropped.retain(|key| live.contains_key(key) && !wanted.contains_key(key));
    if !dropped.is_empty() {
        let detail = format!(
            "OVHcloud has no call that unsets a setting, so these may keep their values: {}. To undo one, set it to \
             its default.",
            dropped.join(", ")
        );
        plan.warn("advanced_configuration", "Settings are no longer managed", detail);
    } else if wanted.iter().all(|(key, value)| live.get(key) == Some(value)) {
        cluster.advanced_configuration = prior.advanced_configuration.clone();
    }
}
