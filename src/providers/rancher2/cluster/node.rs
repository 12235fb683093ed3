//! A cluster's node, as `rancher2_cluster_sync` shows it.

use crate::framework::prelude::*;
use crate::transport::json::text;

/// A node of the cluster.
#[derive(Model)]
#[tf(camel_case)]
pub struct Node {
    /// Rancher's id for the node.
    id: Field<String>,
    /// The id of its cluster.
    cluster_id: Field<String>,
    /// Its name in Kubernetes.
    #[tf(reads = "nodeName")]
    name: Field<String>,
    /// Its host name.
    hostname: Field<String>,
    /// The host name that Rancher asked for.
    requested_hostname: Field<String>,
    /// Its internal address.
    ip_address: Field<String>,
    /// Its external address, if it has one.
    external_ip_address: Field<String>,
    /// The cloud's id for its machine.
    provider_id: Field<String>,
    /// Its RKE1 node pool.
    node_pool_id: Field<String>,
    /// Its RKE1 node template.
    node_template_id: Field<String>,
    /// The user as whom RKE1 logs in to it.
    ssh_user: Field<String>,
    /// Which of `control_plane`, `etcd` and `worker` it is.
    #[tf(local)]
    roles: Field<Vec<String>>,
    /// Its resources, such as `cpu` and `memory`.
    capacity: Field<Map>,
    /// Its `operating_system`, `kernel_version`, `container_runtime_version`, `kubelet_version` and `kube_proxy_version`.
    #[tf(local)]
    system_info: Field<Map>,
    /// Its Kubernetes labels.
    labels: Field<Map>,
    /// Its Kubernetes annotations.
    annotations: Field<Map>,
}

impl Node {
    pub fn of(reply: &Json) -> Result<Self> {
        let mut node = Self::from_json(reply)?;
        let roles = [("control_plane", "controlPlane"), ("etcd", "etcd"), ("worker", "worker")];
        let roles = roles.into_iter().filter(|(_, flag)| reply[flag] == true).map(|(role, _)| role.to_owned());
        node.roles.set(roles.collect::<Vec<_>>());
        let (os, kubernetes) = (&reply["info"]["os"], &reply["info"]["kubernetes"]);
        let facts = [
            ("operating_system", &os["operatingSystem"]),
            ("kernel_version", &os["kernelVersion"]),
            ("container_runtime_version", &os["dockerVersion"]),
            ("kubelet_version", &kubernetes["kubeletVersion"]),
            ("kube_proxy_version", &kubernetes["kubeProxyVersion"]),
        ];
        if reply["info"].is_object() {
            node.system_info.set(Map::from(facts.map(|(name, fact)| (name.to_owned(), text(fact).to_owned()))));
        }
        Ok(node)
    }
}
