//! Upgrades, snapshots and rotations of a provisioning cluster.

use super::wire::{self, SORTED};
use crate::framework::prelude::*;

/// How a change is brought to the nodes.
#[derive(Model)]
#[tf(camel_case, each = wire::sparse)]
pub struct UpgradeStrategy {
    /// How many control-plane nodes at a time, as a count or a percentage. `0` is all.
    #[tf(optional)]
    control_plane_concurrency: Field<String>,
    /// How they are drained first.
    #[tf(block)]
    control_plane_drain_options: Field<Drain>,
    /// How many workers at a time, as a count or a percentage. `0` is all.
    #[tf(optional)]
    worker_concurrency: Field<String>,
    /// How they are drained first.
    #[tf(block)]
    worker_drain_options: Field<Drain>,
}

/// The options of `kubectl drain`.
#[derive(Model)]
#[tf(camel_case, each = wire::sparse)]
struct Drain {
    /// Whether nodes are drained at all.
    #[tf(default = true)]
    enabled: Field<bool>,
    /// Whether pods that no controller would bring back are deleted too.
    #[tf(default = false)]
    force: Field<bool>,
    /// Whether the pods of daemon sets are passed over.
    #[tf(default = true)]
    ignore_daemon_sets: Field<bool>,
    /// Whether the upgrade goes on after a drain has failed.
    #[tf(default = false)]
    ignore_errors: Field<bool>,
    /// Whether pods with `emptyDir` volumes are deleted too, with that data.
    #[tf(default = false)]
    delete_empty_dir_data: Field<bool>,
    /// Whether pods are deleted without regard to disruption budgets.
    #[tf(default = false)]
    disable_eviction: Field<bool>,
    /// How many seconds a pod has to end. A negative number leaves it to the pod.
    #[tf(optional, computed)]
    grace_period: Field<i64>,
    /// How many seconds one attempt may take.
    #[tf(optional, computed)]
    timeout: Field<i64>,
    /// After how many seconds a pod that is being deleted is no longer waited for.
    #[tf(optional, computed)]
    skip_wait_for_delete_timeout_seconds: Field<i64>,
}

/// Regular snapshots of etcd.
#[derive(Model)]
#[tf(camel_case, each = wire::sparse)]
pub struct Etcd {
    /// Whether none are taken.
    #[tf(default = false)]
    disable_snapshots: Field<bool>,
    /// When they are taken, as a cron expression.
    #[tf(optional)]
    snapshot_schedule_cron: Field<String>,
    /// How many are kept.
    #[tf(optional)]
    snapshot_retention: Field<i64>,
    /// Where they are copied to.
    #[tf(block, wire = "s3")]
    s3_config: Field<Bucket>,
}

/// A place in an S3 store.
#[derive(Model)]
#[tf(camel_case, each = wire::sparse)]
struct Bucket {
    /// The store's host.
    #[tf(required)]
    endpoint: Field<String>,
    /// The bucket's name.
    #[tf(required)]
    bucket: Field<String>,
    /// The folder in the bucket.
    #[tf(optional)]
    folder: Field<String>,
    /// The bucket's region.
    #[tf(optional)]
    region: Field<String>,
    /// The id of a cloud credential for S3.
    #[tf(optional)]
    cloud_credential_name: Field<String>,
    /// The authority to trust, in PEM.
    #[tf(optional, wire = "endpointCA")]
    endpoint_ca: Field<String>,
    /// Whether any certificate is accepted.
    #[tf(default = false, wire = "skipSSLVerify")]
    skip_ssl_verify: Field<bool>,
}

/// A request for one snapshot.
#[derive(Model)]
#[tf(each = wire::sparse)]
pub struct Snapshot {
    /// Each new number takes a snapshot.
    #[tf(required)]
    generation: Field<i64>,
}

/// A request to go back to a snapshot.
#[derive(Model)]
#[tf(each = wire::sparse)]
pub struct Restore {
    /// The name of the snapshot's object in Rancher.
    #[tf(required)]
    name: Field<String>,
    /// Each new number restores it again.
    #[tf(required)]
    generation: Field<i64>,
    /// Which of the cluster's settings go back too: `none`, `kubernetesVersion` or `all`.
    #[tf(optional, wire = "restoreRKEConfig")]
    restore_rke_config: Field<String>,
}

/// A request for new certificates.
#[derive(Model)]
#[tf(each = wire::sparse)]
pub struct Rotation {
    /// Each new number rotates them.
    #[tf(required)]
    generation: Field<i64>,
    /// The services whose certificates are rotated. Without it, all.
    #[tf(optional, unordered, convert = SORTED)]
    services: Field<Vec<String>>,
}
