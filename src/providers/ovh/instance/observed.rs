//! An instance's `current_state`.

use crate::providers::ovh::prelude::*;

#[derive(Model)]
#[tf(camel_case)]
pub struct Observed {
    /// The name that the hypervisor knows.
    name: Field<String>,
    /// The power state that the instance is really in, which may also be `RESCUE`.
    power_state: Field<String>,
    /// Whether the instance is locked, so that it refuses changes.
    locked: Field<bool>,
    /// The SSH key that was installed at first boot.
    ssh_key_name: Field<String>,
    /// Stands for the physical host: instances on one host have the same value.
    host_id: Field<String>,
    /// The project that holds the instance.
    project_id: Field<String>,
    /// The OpenStack user that owns the instance.
    user_id: Field<String>,
    /// The size that the instance runs at.
    flavor: Field<Flavor>,
    /// The installed image. Null for an instance that boots from a volume.
    image: Field<Image>,
    /// Where the instance runs.
    location: Field<Location>,
    /// One entry for each private network, and one without an id for all public addresses.
    networks: Field<Vec<Network>>,
    /// The attached block volumes.
    pub volumes: Field<Vec<Volume>>,
    /// The file shares that admit the instance.
    shares: Field<Vec<Share>>,
    /// The security groups on the instance's interfaces.
    security_groups: Field<Vec<Reference>>,
    /// The instance group, if the instance is in one.
    group: Field<Reference>,
}

impl Observed {
    /// The SSH key and the group.
    pub fn origins(&self) -> [Option<&str>; 2] {
        [self.ssh_key_name.non_empty(), self.group.get().and_then(|group| group.id.non_empty())]
    }
}

#[derive(Model)]
struct Flavor {
    #[tf(flatten, only = ["id", "name", "vcpus", "ram", "disk", "swap", "ephemeral"])]
    flavor: crate::providers::ovh::catalogue::Flavor,
}

#[derive(Model)]
struct Image {
    #[tf(flatten, only = ["id", "name", "size", "status"])]
    image: crate::providers::ovh::catalogue::Image,
    /// Whether OVHcloud advises against the image for new instances.
    deprecated: Field<bool>,
}

#[derive(Model)]
#[tf(camel_case)]
struct Network {
    /// The private network. Empty in the entry for public addresses.
    id: Field<String>,
    /// The subnet that the interface is on.
    subnet_id: Field<String>,
    /// The gateway that serves that subnet, if any does.
    gateway_id: Field<String>,
    /// The addresses that reach the interface, sorted by type and address.
    addresses: Field<Vec<Address>>,
}

#[derive(Model)]
struct Address {
    /// The IPv4 or IPv6 address.
    ip: Field<String>,
    /// The hardware address of the interface.
    mac: Field<String>,
    /// `FIXED` if it is the interface's own, `FLOATING` if translated to it, `ADDITIONAL` if routed to it.
    r#type: Field<String>,
    /// 4 or 6.
    version: Field<i64>,
}

#[derive(Model)]
pub struct Volume {
    /// The volume's id.
    pub id: Field<String>,
    /// The volume's name.
    name: Field<String>,
    /// The volume's size in GB.
    size: Field<i64>,
    /// `BOOT` or `DATA`.
    pub role: Field<String>,
}

#[derive(Model)]
#[tf(camel_case)]
struct Share {
    /// The share's id.
    id: Field<String>,
    /// `READ_ONLY` or `READ_WRITE`.
    access_level: Field<String>,
    /// The instance's address that the share admits.
    access_to: Field<String>,
    /// The access rule's state: `ACTIVE`, `APPLYING`, `DENYING` or `ERROR`.
    state: Field<String>,
}
