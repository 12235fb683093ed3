//! The node driver for Harvester.

use crate::framework::prelude::*;

/// How a node template makes Harvester virtual machines.
#[derive(Model)]
#[tf(camel_case, at_least_one_of = ["disk_info", "image_name"], at_least_one_of = ["network_info", "network_name"])]
pub struct Template {
    /// The Harvester namespace to create them in.
    #[tf(required)]
    vm_namespace: Field<String>,
    /// The number of virtual CPUs.
    #[tf(default = "2")]
    cpu_count: Field<String>,
    /// The memory, in GiB.
    #[tf(default = "4")]
    memory_size: Field<String>,
    /// Kubernetes affinity rules, as JSON in base64.
    #[tf(optional)]
    vm_affinity: Field<String>,
    /// The disks, as JSON with a `disks` list. Needed unless `image_name` is set.
    #[tf(optional, conflicts_with = ["disk_size", "disk_bus", "image_name"])]
    disk_info: Field<String>,
    /// The image of the only disk, as `namespace/name`.
    #[tf(optional, deprecated = "Use `disk_info` instead.")]
    image_name: Field<String>,
    /// The size of the only disk, in GiB.
    #[tf(default = "0", deprecated = "Use `disk_info` instead.")]
    disk_size: Field<String>,
    /// The bus of the only disk, such as `virtio`.
    #[tf(optional, deprecated = "Use `disk_info` instead.")]
    disk_bus: Field<String>,
    /// The interfaces, as JSON with an `interfaces` list. Needed unless `network_name` is set.
    #[tf(optional, conflicts_with = ["network_name", "network_model"])]
    network_info: Field<String>,
    /// The network of the only interface, as `namespace/name`.
    #[tf(optional, deprecated = "Use `network_info` instead.")]
    network_name: Field<String>,
    /// The model of the only interface, such as `virtio`.
    #[tf(optional, deprecated = "Use `network_info` instead.")]
    network_model: Field<String>,
    /// The cloud-init document, plain or in base64.
    #[tf(optional)]
    user_data: Field<String>,
    /// The cloud-init network configuration, plain or in base64.
    #[tf(optional)]
    network_data: Field<String>,
    /// The account that Rancher logs in to over SSH.
    #[tf(required)]
    ssh_user: Field<String>,
    /// The password of that account.
    #[tf(optional, secret)]
    ssh_password: Field<String>,
}

/// How a machine config makes Harvester virtual machines: as a template does, but for these fields.
#[derive(Model)]
#[tf(camel_case)]
pub struct Machine {
    /// The part of the memory that is held back from the guest, in MiB.
    #[tf(optional)]
    reserved_memory_size: Field<String>,
    #[tf(flatten)]
    shared: Template,
}
