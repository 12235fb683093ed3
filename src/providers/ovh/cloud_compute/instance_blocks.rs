//! The blocks that say what `ovh_cloud_project_instance` is made of.

use crate::providers::ovh::cloud_network::load_balancer::{Attachment, Existing, NewFloatingIp, NewGateway};
use crate::providers::ovh::prelude::*;

#[derive(Model)]
pub struct Flavor {
    /// The flavor's id in the region.
    #[tf(required, sends = "id")]
    pub flavor_id: Field<String>,
}

#[derive(Model)]
#[tf(camel_case)]
pub struct BootSource {
    /// The image or snapshot to copy to the instance's disk.
    #[tf(optional, omit_empty)]
    image_id: Field<String>,
    /// The volume to boot from.
    #[tf(optional, omit_empty)]
    volume_id: Field<String>,
}

#[derive(Model)]
pub struct Group {
    /// The instance group's id.
    #[tf(optional, sends = "id")]
    group_id: Field<String>,
}

#[derive(Model)]
pub struct AutoBackup {
    /// When to take a snapshot, as a cron pattern.
    #[tf(required)]
    cron: Field<String>,
    /// How many snapshots to keep.
    #[tf(required)]
    rotation: Field<i64>,
}

#[derive(Model)]
pub struct Key {
    /// The key's name in the project.
    #[tf(required)]
    name: Field<String>,
}

#[derive(Model)]
#[tf(camel_case)]
pub struct NewKey {
    #[tf(flatten)]
    key: Key,
    /// The key as a line of `authorized_keys`.
    #[tf(required)]
    public_key: Field<String>,
}

#[derive(Model)]
pub struct Network {
    /// Whether the instance gets a port in the public network.
    #[tf(optional)]
    public: Field<bool>,
    /// A port in a private network. What is made for it here stays when the instance is deleted.
    #[tf(block, set)]
    private: Field<Private>,
}

#[derive(Model)]
#[tf(camel_case)]
struct Private {
    /// The port's address. By default a free one.
    #[tf(optional, omit_empty)]
    ip: Field<String>,
    /// An existing subnet to put the port in.
    #[tf(block, set)]
    network: Field<Subnet>,
    /// Makes a network for the port.
    #[tf(block, set)]
    network_create: Field<NewNetwork>,
    /// An existing floating IP to lead to the port.
    #[tf(block, set)]
    floating_ip: Field<Existing>,
    /// Makes a floating IP that leads to the port.
    #[tf(block, set)]
    floating_ip_create: Field<NewFloatingIp>,
    /// The subnet's gateway, which a floating IP needs.
    #[tf(block, set)]
    gateway: Field<Existing>,
    /// Makes a gateway for the subnet.
    #[tf(block, set)]
    gateway_create: Field<NewGateway>,
}

#[derive(Model)]
struct Subnet {
    #[tf(flatten, each = Attribute::optional)]
    attachment: Attachment,
}

#[derive(Model)]
#[tf(camel_case)]
struct NewNetwork {
    /// The network's name.
    #[tf(optional)]
    name: Field<String>,
    /// The VLAN's number in the project's vRack. Defaults to `0`, the untagged one.
    #[tf(optional)]
    vlan_id: Field<i64>,
    /// The network's subnet.
    #[tf(block, set)]
    subnet: Field<NewSubnet>,
}

#[derive(Model)]
#[tf(camel_case)]
struct NewSubnet {
    /// The subnet's prefix, such as `10.0.0.0/24`.
    #[tf(optional, omit_empty)]
    cidr: Field<String>,
    /// Whether addresses are announced by DHCP.
    #[tf(optional)]
    enable_dhcp: Field<bool>,
    /// `4` or `6`.
    #[tf(optional, omit_empty)]
    ip_version: Field<i64>,
}

/// An argument that is left out means its zero value, which the API's own default need not be.
pub fn spell_out_zeros(body: &mut Json) {
    for (parent, field, zero) in [
        ("/network", "public", json!(false)),
        ("/network/private/networkCreate", "vlanId", json!(0)),
        ("/network/private/networkCreate/subnet", "enableDhcp", json!(false)),
    ] {
        if let Some(Json::Object(fields)) = body.pointer_mut(parent) {
            fields.entry(field).or_insert(zero);
        }
    }
}
