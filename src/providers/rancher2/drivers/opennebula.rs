//! The node driver for OpenNebula.

use crate::framework::prelude::*;

/// How OpenNebula virtual machines are made.
#[derive(Model)]
#[tf(camel_case)]
pub struct Config {
    /// The URL of the XML-RPC API.
    #[tf(required, wire = "xmlrpcurl")]
    xml_rpc_url: Field<String>,
    /// The account to call it with.
    #[tf(required)]
    user: Field<String>,
    /// The password of that account.
    #[tf(required, secret)]
    password: Field<String>,
    /// The id of a VM template to start from.
    #[tf(optional)]
    template_id: Field<String>,
    /// The name of a VM template, in place of its id.
    #[tf(optional)]
    template_name: Field<String>,
    /// The id of an image to boot, in place of a template.
    #[tf(optional)]
    image_id: Field<String>,
    /// The name of the image, in place of its id.
    #[tf(optional)]
    image_name: Field<String>,
    /// The user who owns the image named.
    #[tf(optional)]
    image_owner: Field<String>,
    /// The share of physical CPUs.
    #[tf(optional)]
    cpu: Field<String>,
    /// The number of virtual CPUs.
    #[tf(optional)]
    vcpu: Field<String>,
    /// The memory, in MB.
    #[tf(optional)]
    memory: Field<String>,
    /// The size to grow the system disk to, in MB.
    #[tf(optional)]
    disk_resize: Field<String>,
    /// The size of the volatile disk for boot2docker, in MB.
    #[tf(optional)]
    b2d_size: Field<String>,
    /// The start of disk device names, such as `vd`.
    #[tf(optional)]
    dev_prefix: Field<String>,
    /// The id of the network.
    #[tf(optional)]
    network_id: Field<String>,
    /// The name of the network, in place of its id.
    #[tf(optional)]
    network_name: Field<String>,
    /// The user who owns the network named.
    #[tf(optional)]
    network_owner: Field<String>,
    /// Leaves out the VNC console.
    #[tf(optional)]
    disable_vnc: Field<bool>,
    /// The account that Rancher logs in to over SSH.
    #[tf(default = "docker")]
    ssh_user: Field<String>,
}
