//! The machine pools of a provisioning cluster.

use super::wire::{self, COUNT_OR_PERCENTAGE, SECONDS};
use crate::framework::prelude::*;

/// Machines that Rancher makes from one machine config.
#[derive(Model)]
#[tf(camel_case, each = wire::sparse)]
pub struct MachinePool {
    /// The pool's name, unique in the cluster. Another name is another pool, with new machines.
    #[tf(required, non_empty)]
    name: Field<String>,
    /// What the machines are made from.
    #[tf(required, block, wire = "machineConfigRef")]
    machine_config: Field<ConfigReference>,
    /// The id of the cloud credential to make them with. Defaults to the cluster's.
    #[tf(optional)]
    cloud_credential_secret_name: Field<String>,
    /// How many machines there are. Lowering it deletes the oldest.
    #[tf(default = 1, range = 0..)]
    quantity: Field<i64>,
    /// Whether they run etcd.
    #[tf(optional)]
    etcd_role: Field<bool>,
    /// Whether they run the control plane.
    #[tf(optional)]
    control_plane_role: Field<bool>,
    /// Whether they run workloads.
    #[tf(optional)]
    worker_role: Field<bool>,
    /// Their operating system: `linux` or `windows`.
    #[tf(default = "linux", wire = "machineOS", same_as = same_system)]
    machine_os: Field<String>,
    /// Whether Rancher holds back changes to the pool.
    #[tf(optional)]
    paused: Field<bool>,
    /// Whether a node is drained before its machine is deleted.
    #[tf(default = false)]
    drain_before_delete: Field<bool>,
    /// How many seconds that may take. `0` is no limit.
    #[tf(default = 0, wire = "drainBeforeDeleteTimeout", convert = SECONDS)]
    node_drain_timeout: Field<i64>,
    /// How fast machines are replaced.
    #[tf(block)]
    rolling_update: Field<RollingUpdate>,
    /// Taints for the nodes.
    #[tf(block)]
    taints: Field<Vec<Taint>>,
    /// Labels for the nodes.
    #[tf(optional, wire = "labels")]
    machine_labels: Field<Map>,
    /// Labels for the pool's machine deployment.
    #[tf(optional, wire = "machineDeploymentLabels")]
    labels: Field<Map>,
    /// Annotations for the pool's machine deployment.
    #[tf(optional, wire = "machineDeploymentAnnotations")]
    annotations: Field<Map>,
    /// After how many seconds a node that is not ready is replaced. Without it none is.
    #[tf(optional, wire = "unhealthyNodeTimeout", convert = SECONDS)]
    unhealthy_node_timeout_seconds: Field<i64>,
    /// After how many seconds a machine that has not joined counts as unhealthy.
    #[tf(optional, wire = "nodeStartupTimeout", convert = SECONDS)]
    node_startup_timeout_seconds: Field<i64>,
    /// A count or percentage of unhealthy machines above which none is replaced.
    #[tf(optional)]
    max_unhealthy: Field<String>,
    /// The counts of unhealthy machines within which they are replaced, such as `[1-3]`. Overrides `max_unhealthy`.
    #[tf(optional)]
    unhealthy_range: Field<String>,
    /// The most characters in the host name of a new machine.
    #[tf(optional, range = 10..=63)]
    hostname_length_limit: Field<i64>,
}

/// Rancher takes none for Linux.
fn same_system(a: &str, b: &str) -> bool {
    [a, b].iter().all(|system| matches!(*system, "" | "linux"))
}

/// A `rancher2_machine_config_v2`, or a machine template of Cluster API.
#[derive(Model)]
#[tf(camel_case, each = wire::sparse)]
struct ConfigReference {
    /// Its `kind`.
    #[tf(required)]
    kind: Field<String>,
    /// Its `name`. It must be in the cluster's namespace.
    #[tf(required)]
    name: Field<String>,
    /// The API version of a template of Cluster API.
    #[tf(optional)]
    api_version: Field<String>,
}

/// Limits for a replacement of machines, each a count or a percentage.
#[derive(Model)]
#[tf(camel_case, each = wire::sparse)]
struct RollingUpdate {
    /// How many machines there may be beyond `quantity`. Rancher's default is 1.
    #[tf(optional, convert = COUNT_OR_PERCENTAGE)]
    max_surge: Field<String>,
    /// How many may be missing. Rancher's default is 0.
    #[tf(optional, convert = COUNT_OR_PERCENTAGE)]
    max_unavailable: Field<String>,
}

/// A Kubernetes taint.
#[derive(Model)]
struct Taint {
    /// The key that a toleration must match.
    #[tf(required)]
    key: Field<String>,
    /// The value that goes with the key.
    #[tf(required, omit_empty)]
    value: Field<String>,
    /// What happens to pods that do not tolerate it.
    #[tf(apply = wire::effect)]
    effect: Field<String>,
}

/// What holds for each pool that does not say otherwise.
#[derive(Model)]
#[tf(camel_case, each = wire::sparse)]
pub struct PoolDefaults {
    /// The most characters in the host name of a new machine.
    #[tf(optional, range = 10..=63)]
    hostname_length_limit: Field<i64>,
}
