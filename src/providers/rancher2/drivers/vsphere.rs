//! The node driver for VMware vSphere.

use crate::framework::prelude::*;

const CREATION_TYPES: [&str; 4] = ["vm", "template", "library", "legacy"];

/// How a node template makes vSphere virtual machines.
#[derive(Model)]
#[tf(camel_case)]
pub struct Template {
    /// What a machine is made from: a `vm`, a `template`, a `library` item, or an ISO (`legacy`).
    #[tf(default = "legacy", one_of_any_case = CREATION_TYPES)]
    creation_type: Field<String>,
    /// The path of the machine or template to clone, or the name of the library item.
    #[tf(optional)]
    clone_from: Field<String>,
    /// The content library that holds the item.
    #[tf(optional)]
    content_library: Field<String>,
    /// The URL of the ISO, for `legacy`.
    #[tf(default = "https://releases.rancher.com/os/latest/rancheros-vmware.iso")]
    boot2docker_url: Field<String>,
    /// The path of the datacenter.
    #[tf(optional)]
    datacenter: Field<String>,
    /// The path of the folder to put the machine in.
    #[tf(optional)]
    folder: Field<String>,
    /// The path of the resource pool.
    #[tf(optional)]
    pool: Field<String>,
    /// The path of one host to run on.
    #[tf(optional)]
    hostsystem: Field<String>,
    /// The path of the datastore.
    #[tf(optional)]
    datastore: Field<String>,
    /// The path of a datastore cluster, in place of a datastore.
    #[tf(optional)]
    datastore_cluster: Field<String>,
    /// The paths of the networks, one for each interface.
    #[tf(optional)]
    network: Field<Vec<String>>,
    /// The number of virtual CPUs.
    #[tf(default = "2")]
    cpu_count: Field<String>,
    /// The memory, in MB.
    #[tf(default = "2048")]
    memory_size: Field<String>,
    /// The size of the disk, in MB.
    #[tf(default = "20480")]
    disk_size: Field<String>,
    /// Advanced settings of the machine, each as `key=value`.
    #[tf(optional)]
    cfgparam: Field<Vec<String>>,
    /// Custom attributes, each as `key=value` with the attribute's numeric key.
    #[tf(optional, wire = "customAttribute")]
    custom_attributes: Field<Vec<String>>,
    /// The ids of vSphere tags.
    #[tf(optional, wire = "tag")]
    tags: Field<Vec<String>>,
    /// The cloud-init document.
    #[tf(optional)]
    cloud_config: Field<String>,
    /// The URL of a cloud-init document, for `legacy`.
    #[tf(optional)]
    cloudinit: Field<String>,
    /// How the OVF environment reaches the guest.
    #[tf(optional, apply = choice(&["iso", "com.vmware.guestInfo"]))]
    vapp_transport: Field<String>,
    /// The IP version of the vApp.
    #[tf(optional, wire = "vappIpprotocol", apply = choice(&["IPv4", "IPv6"]))]
    vapp_ip_protocol: Field<String>,
    /// How the vApp gets its addresses.
    #[tf(optional, wire = "vappIpallocationpolicy", apply = choice(&["dhcp", "fixed", "transient", "fixedAllocated"]))]
    vapp_ip_allocation_policy: Field<String>,
    /// vApp properties, each as `key=value`.
    #[tf(optional)]
    vapp_property: Field<Vec<String>>,
    /// How many seconds a guest gets to shut down before its machine is deleted.
    #[tf(optional)]
    graceful_shutdown_timeout: Field<String>,
    /// The account that Rancher logs in to over SSH.
    #[tf(default = "docker")]
    ssh_user: Field<String>,
    /// The password of that account, for an ISO that needs it to install the key.
    #[tf(default = "tcuser", secret)]
    ssh_password: Field<String>,
    /// The group that owns the installed key.
    #[tf(default = "staff")]
    ssh_user_group: Field<String>,
    /// The port that SSH listens on.
    #[tf(default = "22")]
    ssh_port: Field<String>,
    /// The host name of vCenter. Not needed with a cloud credential.
    #[tf(optional)]
    vcenter: Field<String>,
    /// The port of vCenter. A cloud credential's takes its place.
    #[tf(default = "443")]
    vcenter_port: Field<String>,
    /// The vCenter user. Not needed with a cloud credential.
    #[tf(optional)]
    username: Field<String>,
    /// The password of the vCenter user. Not needed with a cloud credential.
    #[tf(optional, secret)]
    password: Field<String>,
}

/// How a machine config makes vSphere virtual machines: as a template does, but for these fields.
#[derive(Model)]
#[tf(camel_case)]
pub struct Machine {
    /// What a machine is made from: a `vm`, a `template`, a `library` item, or an ISO (`legacy`).
    #[tf(default = "template", one_of_any_case = CREATION_TYPES)]
    creation_type: Field<String>,
    /// The guest's operating system: `linux` or `windows`.
    #[tf(default = "linux")]
    os: Field<String>,
    #[tf(flatten)]
    shared: Template,
}

/// One of the `choices` in any letter case, or the `""` that Rancher has for none and that generated configuration repeats.
fn choice(choices: &'static [&'static str]) -> impl FnOnce(Attribute) -> Attribute {
    move |it| it.check(check::one_of(choices, str::eq_ignore_ascii_case).or_empty()).same_as(str::eq_ignore_ascii_case)
}
