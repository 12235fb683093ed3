//! The node driver for Microsoft Azure.

use crate::framework::prelude::*;

/// How a node template makes Azure virtual machines.
#[derive(Model)]
#[tf(camel_case)]
pub struct Template {
    /// The Azure region.
    #[tf(default = "westus")]
    location: Field<String>,
    /// The resource group. It is created if missing.
    #[tf(default = "docker-machine")]
    resource_group: Field<String>,
    /// The size of the virtual machine.
    #[tf(default = "Standard_D2_v2")]
    size: Field<String>,
    /// The image, as `publisher:offer:sku:version` or a resource id.
    #[tf(default = "canonical:ubuntu-24_04-lts:server-gen1:latest")]
    image: Field<String>,
    /// The purchase plan of a Marketplace image, as `publisher:product:plan`.
    #[tf(optional)]
    plan: Field<String>,
    /// The availability set. It is created if missing.
    #[tf(default = "docker-machine")]
    availability_set: Field<String>,
    /// The availability zone, in place of a set. Needs managed disks and a standard public address.
    #[tf(optional)]
    availability_zone: Field<String>,
    /// The number of fault domains in a new availability set.
    #[tf(default = "3")]
    fault_domain_count: Field<String>,
    /// The number of update domains in a new availability set.
    #[tf(default = "5")]
    update_domain_count: Field<String>,
    /// Uses managed disks in place of a storage account.
    #[tf(optional)]
    managed_disks: Field<bool>,
    /// The size of a managed system disk, in GB.
    #[tf(default = "30")]
    disk_size: Field<String>,
    /// The storage SKU of the system disk.
    #[tf(default = "Standard_LRS")]
    storage_type: Field<String>,
    /// The virtual network, as `name` or `resource-group:name`.
    #[tf(default = "docker-machine-vnet")]
    vnet: Field<String>,
    /// The name of the subnet.
    #[tf(default = "docker-machine")]
    subnet: Field<String>,
    /// The address range of the subnet, if it has to be created.
    #[tf(default = "192.168.0.0/16")]
    subnet_prefix: Field<String>,
    /// The name or id of the network security group.
    #[tf(default = "docker-machine-nsg")]
    nsg: Field<String>,
    /// Further ports to open to the internet, such as `443/tcp`.
    #[tf(optional)]
    open_port: Field<Vec<String>>,
    /// Gives the network interface SR-IOV.
    #[tf(optional)]
    accelerated_networking: Field<bool>,
    /// A fixed private address.
    #[tf(optional)]
    private_ip_address: Field<String>,
    /// Has Rancher reach the machine at its private address.
    #[tf(optional)]
    use_private_ip: Field<bool>,
    /// Gives the machine no public address.
    #[tf(optional)]
    no_public_ip: Field<bool>,
    /// Keeps the public address across restarts.
    #[tf(optional)]
    static_public_ip: Field<bool>,
    /// Takes the public address from the Standard SKU.
    #[tf(optional, wire = "enablePublicIpStandardSku")]
    use_public_ip_standard_sku: Field<bool>,
    /// The DNS label of the public address.
    #[tf(optional)]
    dns: Field<String>,
    /// The port that the Docker engine listens on.
    #[tf(default = "2376")]
    docker_port: Field<String>,
    /// The cloud-init document.
    #[tf(optional)]
    custom_data: Field<String>,
    /// Tags, as `key1,value1,key2,value2`.
    #[tf(optional)]
    tags: Field<String>,
    /// The account that Rancher logs in to over SSH.
    #[tf(default = "docker-user")]
    ssh_user: Field<String>,
    /// The Azure cloud, such as `AzureChinaCloud`. A cloud credential's takes its place.
    #[tf(default = "AzurePublicCloud")]
    environment: Field<String>,
    /// The id of the subscription. Not needed with a cloud credential.
    #[tf(optional, secret)]
    subscription_id: Field<String>,
    /// The application id of the service principal. Not needed with a cloud credential.
    #[tf(optional, secret)]
    client_id: Field<String>,
    /// The password of the service principal. Not needed with a cloud credential.
    #[tf(optional, secret)]
    client_secret: Field<String>,
}

/// How a machine config makes Azure virtual machines: as a template does, but for these fields.
#[derive(Model)]
#[tf(camel_case)]
pub struct Machine {
    /// The image, as `publisher:offer:sku:version` or a resource id.
    #[tf(default = "canonical:UbuntuServer:18.04-LTS:latest")]
    image: Field<String>,
    /// Has an effect only where the server's driver knows it; `no_public_ip` is the usual way.
    #[tf(optional)]
    private_address_only: Field<bool>,
    /// The id of the directory. Not needed with a cloud credential.
    #[tf(optional, secret)]
    tenant_id: Field<String>,
    #[tf(flatten, except = ["plan"])]
    shared: Template,
}
