//! The node pools of a cluster on GKE.

use crate::framework::prelude::*;

/// A node pool in GKE.
#[derive(Model)]
#[tf(camel_case)]
pub struct GkePool {
    /// The pool's name, unique within the cluster.
    #[tf(required)]
    name: Field<String>,
    /// How many nodes there are in each zone.
    #[tf(required)]
    initial_node_count: Field<i64>,
    /// The nodes' Kubernetes version.
    #[tf(required)]
    version: Field<String>,
    /// The most pods on one node.
    #[tf(optional, computed)]
    max_pods_constraint: Field<i64>,
    /// Whether GKE chooses the number of nodes.
    #[tf(block, computed)]
    autoscaling: Field<Autoscaling>,
    /// The nodes' machines.
    #[tf(block, computed)]
    config: Field<Machines>,
    /// What GKE does to the nodes by itself.
    #[tf(block, computed)]
    management: Field<Management>,
}

/// The bounds within which GKE scales a pool.
#[derive(Model)]
#[tf(camel_case)]
struct Autoscaling {
    /// Turns scaling on.
    #[tf(default = false)]
    enabled: Field<bool>,
    /// The fewest nodes in each zone.
    #[tf(optional, computed)]
    min_node_count: Field<i64>,
    /// The most nodes in each zone.
    #[tf(optional, computed)]
    max_node_count: Field<i64>,
}

/// The machines of a pool.
#[derive(Model)]
#[tf(camel_case)]
struct Machines {
    /// The machine type, such as `e2-standard-4`.
    #[tf(optional)]
    machine_type: Field<String>,
    /// The image, such as `COS_CONTAINERD`.
    #[tf(optional)]
    image_type: Field<String>,
    /// The size of the boot disk, in GB.
    #[tf(optional)]
    disk_size_gb: Field<i64>,
    /// The type of the boot disk, such as `pd-ssd`.
    #[tf(optional)]
    disk_type: Field<String>,
    /// How many local SSDs each node has.
    #[tf(optional)]
    local_ssd_count: Field<i64>,
    /// Uses machines that Google may stop at any time.
    #[tf(default = false)]
    preemptible: Field<bool>,
    /// The nodes' service account.
    #[tf(optional)]
    service_account: Field<String>,
    /// The scopes of its token.
    #[tf(optional, computed, unordered)]
    oauth_scopes: Field<Vec<String>>,
    /// The machines' network tags.
    #[tf(optional, computed, unordered)]
    tags: Field<Vec<String>>,
    /// The nodes' Kubernetes labels.
    #[tf(optional, computed)]
    labels: Field<Map>,
    /// The nodes' taints.
    #[tf(block)]
    taints: Field<Vec<GkeTaint>>,
}

/// A taint, as GKE spells it.
#[derive(Model)]
struct GkeTaint {
    /// The taint's key.
    #[tf(required)]
    key: Field<String>,
    /// Its value.
    #[tf(required)]
    value: Field<String>,
    /// `NO_SCHEDULE`, `PREFER_NO_SCHEDULE` or `NO_EXECUTE`.
    #[tf(required)]
    effect: Field<String>,
}

/// The upkeep of a pool's nodes.
#[derive(Model)]
#[tf(camel_case)]
struct Management {
    /// Replaces nodes that fail their health checks.
    #[tf(optional, computed)]
    auto_repair: Field<bool>,
    /// Keeps the nodes at the control plane's version.
    #[tf(optional, computed)]
    auto_upgrade: Field<bool>,
}
