//! RKE2 and K3s clusters.

pub mod agents;
mod conditions;
mod lookup;
mod nodes;
mod pool;
mod resource;
mod review;
mod spec;
mod upkeep;
pub mod wire;

use super::dialect::Steve;
use crate::clients::rancher2::{Client, steve};
use crate::engine::prelude::*;

pub(super) const CLUSTERS: steve::Kind =
    steve::Kind::namespaced("provisioning.cattle.io/v1", "Cluster", "clusters", "cluster");

const DIALECT: Steve = Steve {
    // An update brings the whole spec, merged already.
    merge: |_, body, mut stored| {
        if let (Some(spec), Some(fields)) = (body.get("spec"), stored.as_object_mut()) {
            fields.insert("spec".into(), spec.clone());
        }
        stored
    },
    ..Steve::local::<resource::Cluster>(|_| CLUSTERS)
};

pub fn register(registry: &mut Registry<Client>) {
    registry.resource::<resource::Cluster>();
    registry.data_source::<lookup::ClusterLookup>();
}

/// A further sentence on the pools of a cluster that are made from a machine config, if they can be read.
pub async fn describe_pools(client: &Client, cluster_id: &str, config_name: &str) -> Option<String> {
    let cluster = operation::glance(client.steve(steve::LOCAL, &CLUSTERS).get(cluster_id)).await.ok()?;
    let pools = cluster["spec"]["rkeConfig"]["machinePools"].as_array()?.iter();
    let describe = |pool: &Json| format!("{} ({})", pool["name"], pool["quantity"].as_i64().unwrap_or(1));
    let made: Vec<_> = pools.filter(|pool| pool["machineConfigRef"]["name"] == config_name).map(describe).collect();
    (!made.is_empty()).then(|| format!("\n\nThe pools that get new machines, and how many: {}.", made.join(", ")))
}
