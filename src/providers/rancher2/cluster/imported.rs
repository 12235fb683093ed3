//! The settings of a cluster that was built elsewhere and registered with Rancher.

use crate::framework::prelude::*;

/// How a registered cluster gets Rancher's agent.
#[derive(Model)]
pub struct Imported {
    /// A registry to pull the agent's image from, in place of Rancher's default.
    #[tf(optional, computed, wire = "privateRegistryURL")]
    private_registry_url: Field<String>,
}

/// The version of a registered K3s cluster, which Rancher upgrades.
#[derive(Model)]
pub struct K3s {
    /// The release to run, such as `v1.33.5+k3s1` or `v1.33.5+rke2r1`. Defaults to the one that the cluster has.
    #[tf(optional, computed, wire = "kubernetesVersion")]
    version: Field<String>,
    /// How the nodes are upgraded.
    #[tf(block, computed, wire = "k3supgradeStrategy")]
    upgrade_strategy: Field<UpgradeStrategy>,
}

/// The version of a registered RKE2 cluster, which Rancher upgrades.
#[derive(Model)]
pub struct Rke2 {
    #[tf(flatten, with = (["upgrade_strategy"], |it: Attribute| it.wire("rke2upgradeStrategy")))]
    settings: K3s,
}

/// How the nodes of a registered cluster are upgraded.
#[derive(Model)]
#[tf(camel_case)]
struct UpgradeStrategy {
    /// How many servers are upgraded at a time.
    #[tf(default = 1)]
    server_concurrency: Field<i64>,
    /// How many workers are upgraded at a time.
    #[tf(default = 1)]
    worker_concurrency: Field<i64>,
    /// Evicts a server's pods first.
    #[tf(default = false)]
    drain_server_nodes: Field<bool>,
    /// Evicts a worker's pods first.
    #[tf(default = false)]
    drain_worker_nodes: Field<bool>,
}

/// A way to the Kubernetes API that does not lead through Rancher.
#[derive(Model)]
#[tf(camel_case)]
pub struct AuthEndpoint {
    /// Whether the cluster itself accepts Rancher's tokens.
    #[tf(default = true)]
    enabled: Field<bool>,
    /// The host name in front of its API servers. Without one, kubeconfigs list each control-plane node.
    #[tf(optional)]
    fqdn: Field<String>,
    /// The authorities of that host's certificate, in PEM. It needs `fqdn`.
    #[tf(optional)]
    ca_certs: Field<String>,
}
