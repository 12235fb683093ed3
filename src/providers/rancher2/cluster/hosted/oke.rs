//! Clusters on Oracle's OKE, which Rancher runs through a cluster driver and not an operator.

use crate::framework::prelude::*;

pub const OKE_KEY: &str = "okeEngineConfig";

/// A cluster on Oracle's OKE.
#[derive(Model)]
#[tf(camel_case, each = Attribute::omit_empty)]
pub struct Oke {
    /// The OCID of the tenancy.
    #[tf(required)]
    tenancy_id: Field<String>,
    /// The OCID of the compartment that holds the cluster.
    #[tf(required)]
    compartment_id: Field<String>,
    /// The OCI region.
    #[tf(required)]
    region: Field<String>,
    /// The user whose API key Rancher signs with. Without one it uses its own instance's identity.
    #[tf(optional)]
    user_ocid: Field<String>,
    /// The fingerprint of that key.
    #[tf(optional)]
    fingerprint: Field<String>,
    /// The key, in PEM.
    #[tf(optional, secret, unreadable)]
    private_key_contents: Field<String>,
    /// The key's passphrase.
    #[tf(optional, secret, unreadable)]
    private_key_passphrase: Field<String>,
    /// The Kubernetes version, such as `v1.33.1`.
    #[tf(required)]
    kubernetes_version: Field<String>,
    /// `basic` or `enhanced`.
    #[tf(optional)]
    cluster_type: Field<String>,
    /// What the cluster is for.
    #[tf(optional)]
    description: Field<String>,
    /// Installs the Kubernetes dashboard.
    #[tf(default = false)]
    enable_kubernetes_dashboard: Field<bool>,
    /// Gives the Kubernetes API no public address.
    #[tf(optional)]
    enable_private_control_plane: Field<bool>,
    /// Gives the nodes no public addresses.
    #[tf(default = false)]
    enable_private_nodes: Field<bool>,
    /// The OCID of the key that encrypts Kubernetes secrets.
    #[tf(optional)]
    kms_key_id: Field<String>,
    /// The OCIDs of the keys that images must be signed with, separated by commas.
    #[tf(optional)]
    image_verification_kms_key_id: Field<String>,
    /// The name of the nodes' image.
    #[tf(required)]
    node_image: Field<String>,
    /// The nodes' shape.
    #[tf(required)]
    node_shape: Field<String>,
    /// How many OCPUs a node of a flexible shape has.
    #[tf(optional)]
    flex_ocpus: Field<i64>,
    /// How much memory it has, in GB.
    #[tf(optional)]
    flex_memory_in_gbs: Field<i64>,
    /// The size of each node's boot volume, in GB.
    #[tf(optional)]
    custom_boot_volume_size: Field<i64>,
    /// A public SSH key for the nodes.
    #[tf(optional)]
    node_public_key_contents: Field<String>,
    /// What the nodes run on their first boot.
    #[tf(optional)]
    node_user_data_contents: Field<String>,
    /// How many nodes there are in each availability domain.
    #[tf(default = 1)]
    quantity_per_subnet: Field<i64>,
    /// How many subnets are made for nodes.
    #[tf(optional)]
    quantity_of_node_subnets: Field<i64>,
    /// The most nodes in all; 0 is no limit.
    #[tf(optional)]
    limit_node_count: Field<i64>,
    /// For how many minutes a node is drained before it is deleted.
    #[tf(optional)]
    eviction_grace_duration: Field<String>,
    /// Deletes the node then even if pods are left.
    #[tf(default = false)]
    force_delete_after_grace_duration: Field<bool>,
    /// An existing virtual cloud network. Rancher makes one if this is left out.
    #[tf(optional)]
    vcn_name: Field<String>,
    /// That network's compartment, if it is not the cluster's.
    #[tf(optional)]
    vcn_compartment_id: Field<String>,
    /// Keeps the network when the cluster is deleted.
    #[tf(default = false)]
    skip_vcn_delete: Field<bool>,
    /// The subnet of the Kubernetes API.
    #[tf(optional)]
    control_plane_subnet_name: Field<String>,
    /// The nodes' subnet.
    #[tf(default = "nodedns")]
    node_pool_subnet_name: Field<String>,
    /// The DNS label of that subnet.
    #[tf(default = "nodedns")]
    node_pool_dns_domain_name: Field<String>,
    /// The first subnet for load balancers.
    #[tf(optional)]
    load_balancer_subnet_name_1: Field<String>,
    /// The second.
    #[tf(optional)]
    load_balancer_subnet_name_2: Field<String>,
    /// The DNS label of the load balancers' subnet.
    #[tf(default = "svcdns")]
    service_dns_domain_name: Field<String>,
    /// The network plugin: `flannel` or `native`.
    #[tf(optional)]
    pod_network: Field<String>,
    /// The pods' subnet, with the `native` plugin.
    #[tf(optional)]
    pod_subnet_name: Field<String>,
    /// The address range of pods.
    #[tf(optional)]
    pod_cidr: Field<String>,
    /// The address range of services.
    #[tf(optional)]
    service_cidr: Field<String>,
    /// A further address range that may reach the nodes.
    #[tf(optional)]
    worker_node_ingress_cidr: Field<String>,
}

/// The driver is not given the cluster, so its settings repeat the name.
pub fn name_for_driver(config: &mut Json, name: &str) {
    config["name"] = name.into();
    config["displayName"] = name.into();
    config["driverName"] = "oraclecontainerengine".into();
}
