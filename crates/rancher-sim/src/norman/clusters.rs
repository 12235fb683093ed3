//! Management clusters.

use serde_json::json;

use super::Type;
use crate::CLUSTER_ID;
use crate::world::Kind;

pub(super) static CLUSTER: Type = Type {
    seed: |world| drop(world.put(Kind::Cluster, json!({"id": CLUSTER_ID, "name": "simulated", "state": "active"}))),
    ..Type::read_only(Kind::Cluster, "cluster")
};
