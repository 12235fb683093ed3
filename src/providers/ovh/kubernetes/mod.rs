//! Managed Kubernetes and Managed Rancher.

mod cluster;
mod customization;
mod ip_restrictions;
mod kubeconfig;
mod log_subscription;
mod node_pool;
mod nodes;
mod oidc;
mod rancher;
mod rancher_offers;
mod waiting;

use super::prelude::*;

/// Of clusters and of node pools.
const STATUS: Status = Status {
    field: "status",
    ready: &["READY"],
    failed: &[
        "ERROR",
        "SUSPENDED",
        "USER_ERROR",
        "USER_NODE_NOT_FOUND_ERROR",
        "USER_NODE_SUSPENDED_SERVICE",
        "USER_QUOTA_ERROR",
        "USER_WEBHOOK_PREVENTING_OPERATIONS_ERROR",
    ],
    gone: &["DELETED"],
};
const CLUSTERS_PATH: &str = "cloud/project/{service_name}/kube";
const CLUSTERS: Flat = Flat::new(CLUSTERS_PATH, "id").status(STATUS).sends_changes();
const TIMEOUTS: Timeouts = Timeouts { read: Some(5), takes_default: true, ..Timeouts::minutes(10) };

pub fn register(registry: &mut Registry<Api>) {
    registry.resource::<cluster::Cluster>().data_source::<cluster::ClusterLookup>();
    registry.ephemeral::<kubeconfig::Kubeconfig>();
    registry.resource::<node_pool::NodePool>().data_source::<node_pool::NodePoolLookup>();
    registry.data_source::<nodes::ClusterNodes>().data_source::<nodes::PoolNodes>();
    registry.resource::<ip_restrictions::Restrictions>().data_source::<ip_restrictions::RestrictionsLookup>();
    registry.resource::<oidc::Oidc>().data_source::<oidc::OidcLookup>();
    registry.resource::<log_subscription::Subscription>().data_source::<log_subscription::SubscriptionLookup>();
    registry.resource::<rancher::Rancher>().data_source::<rancher::RancherLookup>();
    registry.data_source::<rancher_offers::Plans>().data_source::<rancher_offers::NextPlans>();
    registry.data_source::<rancher_offers::Versions>().data_source::<rancher_offers::NextVersions>();
}

/// The attributes of what belongs to a cluster.
#[derive(Model)]
struct InCluster {
    #[tf(flatten)]
    project: InProject,
    /// The cluster's id.
    #[tf(required, replace, local, non_empty)]
    kube_id: Field<String>,
}

/// The id of a list whose checksum upstream starts with an empty id for each of `padding` items.
pub(super) fn padded_checksum(padding: usize, ids: &[String]) -> Field<String> {
    engine::list_id(&ids.iter().fold("-".repeat(padding), |joined, id| joined + id + "-")).into()
}
