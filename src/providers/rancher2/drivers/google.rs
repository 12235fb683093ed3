//! The node driver for Google Compute Engine.

use crate::framework::prelude::*;

/// Four fields as the driver's flags name them, and as upstream sends them. Kubernetes drops the spelling that it
/// does not know, so both are sent.
pub const SPELLINGS: [(&str, &str); 4] = [
    ("preemptible", "preemptable"),
    ("subnetwork", "subNetwork"),
    ("useInternalIp", "useInternalIP"),
    ("useInternalIpOnly", "useInternalIPOnly"),
];

/// How Google Compute Engine instances are made.
#[derive(Model)]
#[tf(camel_case)]
pub struct Config {
    /// The id of the project.
    #[tf(required)]
    project: Field<String>,
    /// The zone, such as `europe-west1-b`.
    #[tf(required)]
    zone: Field<String>,
    /// The machine type.
    #[tf(required)]
    machine_type: Field<String>,
    /// The path or URL of the image to boot.
    #[tf(required)]
    machine_image: Field<String>,
    /// The size of the boot disk, in GB.
    #[tf(required)]
    disk_size: Field<String>,
    /// The type of the boot disk, such as `pd-balanced`.
    #[tf(required)]
    disk_type: Field<String>,
    /// Makes the instance preemptible: cheaper, but Google may stop it at any time.
    #[tf(optional, wire = "preemptible")]
    preemptable: Field<bool>,
    /// Takes over an existing instance in place of creating one.
    #[tf(optional)]
    use_existing: Field<bool>,
    /// The name of the VPC network.
    #[tf(required)]
    network: Field<String>,
    /// The name of the subnetwork.
    #[tf(optional, wire = "subnetwork")]
    sub_network: Field<String>,
    /// The name or value of a reserved external address.
    #[tf(optional)]
    address: Field<String>,
    /// Has Rancher reach the instance at its internal address.
    #[tf(optional)]
    use_internal_ip: Field<bool>,
    /// Gives the instance no external address.
    #[tf(optional)]
    use_internal_ip_only: Field<bool>,
    /// Ports to open to the internet, such as `443/tcp`.
    #[tf(optional)]
    open_port: Field<Vec<String>>,
    /// The start of the name of the firewall rule for `open_port`.
    #[tf(optional)]
    external_firewall_rule_prefix: Field<String>,
    /// The start of the name of the firewall rule for traffic between nodes.
    #[tf(optional)]
    internal_firewall_rule_prefix: Field<String>,
    /// The OAuth scopes of the instance's service account, separated by commas.
    #[tf(optional)]
    scopes: Field<String>,
    /// Network tags, separated by commas.
    #[tf(optional)]
    tags: Field<String>,
    /// Instance labels, as `key1,value1,key2,value2`.
    #[tf(optional)]
    vm_labels: Field<String>,
    /// The cloud-init document.
    #[tf(optional, wire = "userdata")]
    user_data: Field<String>,
    /// The account that Rancher logs in to over SSH.
    #[tf(optional)]
    username: Field<String>,
    /// The JSON key of a service account. Not needed with a cloud credential.
    #[tf(optional, secret)]
    auth_encoded_json: Field<String>,
}
