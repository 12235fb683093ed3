//! Clusters on Azure's AKS.

use super::{Service, items_of};
use crate::engine::prelude::*;

pub const AKS: Service = Service {
    block: "aks_config_v2",
    key: "aksConfig",
    pools: "node_pools",
    pool_keys: ("nodePools", "name"),
    applies_if_imported: |name| {
        ["cloud_credential_id", "name", "resource_group", "resource_location", "imported"].contains(&name)
    },
    complete,
};

const OUTBOUND_TYPES: [&str; 4] = ["loadBalancer", "managedNATGateway", "userAssignedNATGateway", "userDefinedRouting"];

/// A cluster on Azure's AKS.
#[derive(Model)]
#[tf(camel_case)]
pub struct Aks {
    /// The cloud credential with which Rancher reaches Azure.
    #[tf(required, wire = "azureCredentialSecret")]
    cloud_credential_id: Field<String>,
    /// The cluster's name in AKS. Defaults to its name in Rancher.
    #[tf(optional, computed, wire = "clusterName")]
    name: Field<String>,
    /// The resource group that holds the cluster.
    #[tf(required)]
    resource_group: Field<String>,
    /// The Azure region, such as `westeurope`.
    #[tf(required)]
    resource_location: Field<String>,
    /// Registers a cluster that exists in AKS, in place of creating one. Only the arguments that name it then apply.
    #[tf(default = false)]
    imported: Field<bool>,
    /// The version of the control plane. A new cluster needs it.
    #[tf(optional)]
    kubernetes_version: Field<String>,
    /// The start of the API server's host name. A new cluster needs it.
    #[tf(optional, replace)]
    dns_prefix: Field<String>,
    /// The address of Entra ID, for a cloud other than the public one.
    #[tf(optional, omit_empty)]
    auth_base_url: Field<String>,
    /// The address of the resource manager, for such a cloud.
    #[tf(optional, omit_empty)]
    base_url: Field<String>,
    /// The address ranges that may reach the Kubernetes API.
    #[tf(optional, unordered, omit_empty)]
    authorized_ip_ranges: Field<Vec<String>>,
    /// Serves the Kubernetes API only inside the virtual network.
    #[tf(optional, computed)]
    private_cluster: Field<bool>,
    /// Turns on the add-on that routes HTTP to applications.
    #[tf(optional, computed)]
    http_application_routing: Field<bool>,
    /// The name of the nodes' administrator.
    #[tf(optional, computed)]
    linux_admin_username: Field<String>,
    /// That user's public SSH key.
    #[tf(optional, computed, wire = "sshPublicKey")]
    linux_ssh_public_key: Field<String>,
    /// The tier of the load balancer, such as `standard`.
    #[tf(optional, computed, same_as = str::eq_ignore_ascii_case)]
    load_balancer_sku: Field<String>,
    /// Turns on Azure Monitor for containers.
    #[tf(optional, computed)]
    monitoring: Field<bool>,
    /// The resource group of the Log Analytics workspace.
    #[tf(optional, computed)]
    log_analytics_workspace_group: Field<String>,
    /// That workspace's name.
    #[tf(optional, computed)]
    log_analytics_workspace_name: Field<String>,
    /// `kubenet` or `azure`. A new cluster needs it.
    #[tf(optional)]
    network_plugin: Field<String>,
    /// What enforces network policies: `azure` or `calico`.
    #[tf(optional, computed)]
    network_policy: Field<String>,
    /// The address range of pods.
    #[tf(optional, computed, wire = "podCidr")]
    network_pod_cidr: Field<String>,
    /// The address range of services.
    #[tf(optional, computed, wire = "serviceCidr")]
    network_service_cidr: Field<String>,
    /// The address of the cluster's DNS service, within that range.
    #[tf(optional, computed, wire = "dnsServiceIp")]
    network_dns_service_ip: Field<String>,
    /// The address range of the nodes' Docker bridge.
    #[tf(optional, computed, wire = "dockerBridgeCidr")]
    network_docker_bridge_cidr: Field<String>,
    /// How traffic leaves the cluster.
    #[tf(default = "loadBalancer", one_of_any_case = OUTBOUND_TYPES)]
    outbound_type: Field<String>,
    /// An existing virtual network for the nodes.
    #[tf(optional, computed)]
    virtual_network: Field<String>,
    /// That network's resource group.
    #[tf(optional, computed)]
    virtual_network_resource_group: Field<String>,
    /// The nodes' subnet in that network.
    #[tf(optional, computed)]
    subnet: Field<String>,
    /// The resource group that AKS makes for the nodes.
    #[tf(optional, computed)]
    node_resource_group: Field<String>,
    /// The cluster's tags in Azure.
    #[tf(optional, computed, omit_empty)]
    tags: Field<Map>,
    /// The node pools. A new cluster needs one whose `mode` is `System`.
    #[tf(block)]
    node_pools: Field<Vec<AksPool>>,
}

/// A node pool in AKS.
#[derive(Model)]
#[tf(camel_case)]
struct AksPool {
    /// The pool's name, unique within the cluster.
    #[tf(required)]
    name: Field<String>,
    /// `System` for a pool that runs the cluster's own pods, or `User`.
    #[tf(default = "System")]
    mode: Field<String>,
    /// How many nodes there are.
    #[tf(default = 1)]
    count: Field<i64>,
    /// Lets AKS choose that number.
    #[tf(default = false)]
    enable_auto_scaling: Field<bool>,
    /// The fewest nodes, with `enable_auto_scaling`.
    #[tf(optional, keep_if_absent)]
    min_count: Field<i64>,
    /// The most nodes, with `enable_auto_scaling`.
    #[tf(optional, keep_if_absent)]
    max_count: Field<i64>,
    /// The size of the virtual machines.
    #[tf(optional, computed)]
    vm_size: Field<String>,
    /// The zones that the nodes are spread over.
    #[tf(optional, unordered)]
    availability_zones: Field<Vec<String>>,
    /// The nodes' Kubernetes version.
    #[tf(optional)]
    orchestrator_version: Field<String>,
    /// How many nodes are added during an upgrade, as a count or a percentage.
    #[tf(optional, omit_empty)]
    max_surge: Field<String>,
    /// The most pods on one node.
    #[tf(default = 110)]
    max_pods: Field<i64>,
    /// The size of each node's disk, in GB.
    #[tf(default = 128, wire = "osDiskSizeGB")]
    os_disk_size_gb: Field<i64>,
    /// `Managed` or `Ephemeral`.
    #[tf(default = "Managed")]
    os_disk_type: Field<String>,
    /// The operating system. Rancher refuses `Windows`.
    #[tf(default = "Linux")]
    os_type: Field<String>,
    /// The nodes' Kubernetes labels.
    #[tf(optional, computed, omit_empty, wire = "nodeLabels")]
    labels: Field<Map>,
    /// The nodes' taints, as `key=value:Effect`.
    #[tf(optional, computed, omit_empty, wire = "nodeTaints")]
    taints: Field<Vec<String>>,
}

fn complete(config: &mut Json) {
    if config["imported"] == true {
        return;
    }
    let flags = ["httpApplicationRouting", "monitoring", "privateCluster"].map(|name| (name, json!(false)));
    let texts = ["dnsPrefix", "kubernetesVersion", "networkPlugin"].map(|name| (name, json!("")));
    add_missing(config, flags.into_iter().chain(texts));
    for pool in items_of(config, "nodePools") {
        add_missing(pool, [("availabilityZones", json!([])), ("orchestratorVersion", json!(""))]);
        if pool["enableAutoScaling"] == true {
            add_missing(pool, [("minCount", json!(0)), ("maxCount", json!(0))]);
        } else if let Some(pool) = pool.as_object_mut() {
            // Azure refuses bounds on a pool that it does not scale.
            pool.retain(|name, _| name != "minCount" && name != "maxCount");
        }
    }
}

fn add_missing(object: &mut Json, defaults: impl IntoIterator<Item = (&'static str, Json)>) {
    let Json::Object(fields) = object else { return };
    for (name, default) in defaults {
        fields.entry(name).or_insert(default);
    }
}
