//! Clusters on Google's GKE.

use super::{Service, fill_zeros};
use crate::engine::prelude::*;

pub const GKE: Service = Service {
    block: "gke_config_v2",
    key: "gkeConfig",
    pools: "node_pools",
    pool_keys: ("nodePools", "name"),
    applies_if_imported: |name| {
        ["name", "google_credential_secret", "project_id", "region", "zone", "imported"].contains(&name)
    },
    complete,
};

/// A cluster on Google's GKE.
#[derive(Model)]
#[tf(camel_case)]
pub struct Gke {
    /// The cluster's name in GKE.
    #[tf(required, wire = "clusterName")]
    name: Field<String>,
    /// The id of the cloud credential with which Rancher reaches Google Cloud.
    #[tf(required, sensitive)]
    google_credential_secret: Field<String>,
    /// The Google Cloud project.
    #[tf(required, wire = "projectID")]
    project_id: Field<String>,
    /// The region of a regional cluster. Give this or `zone`.
    #[tf(optional, computed)]
    region: Field<String>,
    /// The zone of a zonal cluster.
    #[tf(optional, computed)]
    zone: Field<String>,
    /// Registers a cluster that exists in GKE, in place of creating one. Only the arguments that name it then apply.
    #[tf(default = false)]
    imported: Field<bool>,
    /// The cluster's description in GKE.
    #[tf(optional, computed)]
    description: Field<String>,
    /// The version of the control plane. A new cluster needs it.
    #[tf(optional, computed)]
    kubernetes_version: Field<String>,
    /// Turns on the alpha features of Kubernetes. Google deletes such a cluster after 30 days.
    #[tf(optional, computed)]
    enable_kubernetes_alpha: Field<bool>,
    /// The cluster's labels in Google Cloud.
    #[tf(optional, computed)]
    labels: Field<Map>,
    /// The zones that the nodes are spread over.
    #[tf(optional, computed, unordered)]
    locations: Field<Vec<String>>,
    /// Where logs go, such as `logging.googleapis.com/kubernetes` or `none`.
    #[tf(optional, computed)]
    logging_service: Field<String>,
    /// Where metrics go, such as `monitoring.googleapis.com/kubernetes` or `none`.
    #[tf(optional, computed)]
    monitoring_service: Field<String>,
    /// When the daily maintenance starts, as `HH:MM` in UTC.
    #[tf(optional, computed)]
    maintenance_window: Field<String>,
    /// The VPC network.
    #[tf(optional, computed)]
    network: Field<String>,
    /// The nodes' subnetwork.
    #[tf(optional, computed)]
    subnetwork: Field<String>,
    /// The address range of pods.
    #[tf(optional, computed, wire = "clusterIpv4Cidr")]
    cluster_ipv4_cidr_block: Field<String>,
    /// Enforces network policies on the nodes.
    #[tf(optional, computed)]
    network_policy_enabled: Field<bool>,
    /// Google's add-ons. A new cluster has those that are turned on here.
    #[tf(block, computed)]
    cluster_addons: Field<Addons>,
    /// How addresses are assigned. Without this block a new cluster uses alias addresses.
    #[tf(block, computed)]
    ip_allocation_policy: Field<Allocation>,
    /// Who may reach the Kubernetes API.
    #[tf(block, computed, wire = "masterAuthorizedNetworks")]
    master_authorized_networks_config: Field<AuthorizedNetworks>,
    /// What has no public address.
    #[tf(block, computed)]
    private_cluster_config: Field<Privacy>,
    /// The node pools.
    #[tf(block, computed)]
    node_pools: Field<Vec<super::gke_pool::GkePool>>,
}

/// The add-ons of GKE.
#[derive(Model)]
#[tf(camel_case)]
struct Addons {
    /// The controller that makes load balancers for ingresses.
    #[tf(optional, computed)]
    http_load_balancing: Field<bool>,
    /// The controller that scales workloads.
    #[tf(optional, computed)]
    horizontal_pod_autoscaling: Field<bool>,
    /// The control plane's part of network policies.
    #[tf(optional, computed)]
    network_policy_config: Field<bool>,
}

/// How pods, services and nodes get their addresses.
#[derive(Model)]
#[tf(camel_case)]
struct Allocation {
    /// Gives pods alias addresses of the VPC, in place of routes.
    #[tf(optional, computed)]
    use_ip_aliases: Field<bool>,
    /// Makes a subnetwork for the cluster.
    #[tf(optional, computed)]
    create_subnetwork: Field<bool>,
    /// That subnetwork's name.
    #[tf(optional, computed)]
    subnetwork_name: Field<String>,
    /// That subnetwork's address range.
    #[tf(optional, computed)]
    node_ipv4_cidr_block: Field<String>,
    /// The address range of pods.
    #[tf(optional, computed)]
    cluster_ipv4_cidr_block: Field<String>,
    /// An existing secondary range for pods.
    #[tf(optional, computed)]
    cluster_secondary_range_name: Field<String>,
    /// The address range of services.
    #[tf(optional, computed)]
    services_ipv4_cidr_block: Field<String>,
    /// An existing secondary range for services.
    #[tf(optional, computed)]
    services_secondary_range_name: Field<String>,
}

/// The networks from which the Kubernetes API may be reached.
#[derive(Model)]
#[tf(camel_case)]
struct AuthorizedNetworks {
    /// Refuses all other networks.
    #[tf(default = false)]
    enabled: Field<bool>,
    /// The networks.
    #[tf(block, required)]
    cidr_blocks: Field<Vec<Network>>,
}

/// An authorized network.
#[derive(Model)]
#[tf(camel_case)]
struct Network {
    /// Its address range.
    #[tf(required)]
    cidr_block: Field<String>,
    /// A name for it.
    #[tf(optional)]
    display_name: Field<String>,
}

/// The settings of a private cluster.
#[derive(Model)]
#[tf(camel_case)]
struct Privacy {
    /// The address range of the control plane, a `/28`.
    #[tf(required)]
    master_ipv4_cidr_block: Field<String>,
    /// Gives the nodes no public addresses.
    #[tf(default = false)]
    enable_private_nodes: Field<bool>,
    /// Gives the Kubernetes API none either. It needs `enable_private_nodes`.
    #[tf(default = false)]
    enable_private_endpoint: Field<bool>,
}

fn complete(config: &mut Json) {
    if config["imported"] == true {
        return;
    }
    if config["ipAllocationPolicy"].is_null() {
        config["ipAllocationPolicy"] = json!({"useIpAliases": true});
    }
    let has_pools = config["nodePools"].is_array();
    fill_zeros(
        Gke::schema(),
        config,
        if has_pools { &["kubernetesVersion"] } else { &["kubernetesVersion", "nodePools"] },
    );
}
