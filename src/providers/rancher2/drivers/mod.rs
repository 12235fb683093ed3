//! The fields of each node driver. Where machine configs differ from templates, they declare only the difference.

mod amazonec2;
mod azure;
pub mod credentials;
mod digitalocean;
pub mod google;
mod harvester;
mod hetzner;
mod linode;
mod opennebula;
mod openstack;
mod outscale;
mod vsphere;

use super::driver_block::declare;
use crate::framework::prelude::*;

#[derive(Model)]
#[tf(camel_case, each = declare)]
#[tf(exactly_one_of = [
    "amazonec2_config", "azure_config", "digitalocean_config", "harvester_config", "hetzner_config",
    "linode_config", "opennebula_config", "openstack_config", "outscale_config", "vsphere_config",
])]
pub struct TemplateBlocks {
    /// Makes nodes on Amazon EC2.
    amazonec2_config: Field<amazonec2::Template>,
    /// Makes nodes on Microsoft Azure.
    azure_config: Field<azure::Template>,
    /// Makes nodes on DigitalOcean.
    digitalocean_config: Field<digitalocean::Template>,
    /// Makes nodes on Harvester.
    harvester_config: Field<harvester::Template>,
    /// Makes nodes on Hetzner Cloud. Add the driver with a `rancher2_node_driver` first.
    hetzner_config: Field<hetzner::Config>,
    /// Makes nodes on Linode.
    linode_config: Field<linode::Config>,
    /// Makes nodes on OpenNebula. Add the driver with a `rancher2_node_driver` first.
    opennebula_config: Field<opennebula::Config>,
    /// Makes nodes on OpenStack.
    openstack_config: Field<openstack::Template>,
    /// Makes nodes on Outscale.
    outscale_config: Field<outscale::Config>,
    /// Makes nodes on VMware vSphere.
    #[tf(wire = "vmwarevsphereConfig")]
    vsphere_config: Field<vsphere::Template>,
}

#[derive(Model)]
#[tf(camel_case, each = declare)]
#[tf(exactly_one_of = [
    "amazonec2_config", "azure_config", "digitalocean_config", "google_config", "harvester_config",
    "linode_config", "openstack_config", "vsphere_config",
])]
pub struct MachineBlocks {
    /// Makes machines on Amazon EC2.
    amazonec2_config: Field<amazonec2::Machine>,
    /// Makes machines on Microsoft Azure.
    azure_config: Field<azure::Machine>,
    /// Makes machines on DigitalOcean.
    digitalocean_config: Field<digitalocean::Machine>,
    /// Makes machines on Google Compute Engine.
    google_config: Field<google::Config>,
    /// Makes machines on Harvester.
    harvester_config: Field<harvester::Machine>,
    /// Makes machines on Linode.
    linode_config: Field<linode::Config>,
    /// Makes machines on OpenStack.
    openstack_config: Field<openstack::Machine>,
    /// Makes machines on VMware vSphere.
    #[tf(wire = "vmwarevsphereConfig")]
    vsphere_config: Field<vsphere::Machine>,
}

/// Things that can be named by `_id` or by `_name`, but not both.
const NAMED_EITHER_WAY: [(&str, &[&str]); 2] = [
    ("openstack_config", &["domain", "flavor", "image", "net", "tenant"]),
    ("opennebula_config", &["image", "network", "template"]),
];

/// Rancher stores both and leaves it to the driver, which meets them only when it makes a node. Upstream accepts
/// such a configuration, so this is no error.
pub fn warn_of_double_naming(blocks: &impl Model, diagnostics: &mut Diagnostics) {
    let blocks = blocks.to_value();
    for (block, things) in NAMED_EITHER_WAY {
        for thing in things {
            let [id, name] = ["id", "name"].map(|way| format!("{thing}_{way}"));
            let is_set = |argument| blocks.get(block).get(argument).as_str().is_some_and(|text| !text.is_empty());
            if is_set(&id) && is_set(&name) {
                let detail = "The driver takes one or the other, and may refuse to make a node when given both.";
                diagnostics.warn(format!("{block}.0.{name}"), format!("`{name}` conflicts with `{id}`"), detail);
            }
        }
    }
}
