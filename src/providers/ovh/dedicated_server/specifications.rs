//! What a dedicated server is made of, and how it is connected.

use super::OnServer;
use crate::providers::ovh::prelude::*;

#[derive(Model)]
struct Quantity {
    /// The amount.
    value: Field<i64>,
    /// Its unit, such as `GB` or `Mbps`.
    unit: Field<String>,
}

#[derive(Model)]
#[tf(camel_case)]
struct DefaultRaid {
    /// The size of the hardware RAID that is built unless you say otherwise.
    default_hardware_raid_size: Field<Quantity>,
    /// Its level, such as `raid1`.
    default_hardware_raid_type: Field<String>,
}

/// Reads the hardware of a dedicated server.
#[derive(Model)]
#[tf(camel_case)]
pub struct Hardware {
    #[tf(flatten)]
    server: OnServer,
    #[tf(flatten)]
    raid: DefaultRaid,
    /// The server's model.
    description: Field<String>,
    /// `legacy`, `uefi` or `uefi-legacy`.
    boot_mode: Field<String>,
    /// Its height in the rack, such as `1u`.
    form_factor: Field<String>,
    /// The motherboard's model.
    motherboard: Field<String>,
    /// How much memory it has.
    memory_size: Field<Quantity>,
    /// The processors' model.
    processor_name: Field<String>,
    /// Such as `x86_64` or `arm64`.
    processor_architecture: Field<String>,
    /// How many processors it has.
    number_of_processors: Field<i64>,
    /// How many cores each processor has.
    cores_per_processor: Field<i64>,
    /// How many threads each processor runs.
    threads_per_processor: Field<i64>,
    /// Its disks, in groups of the same kind.
    disk_groups: Field<Vec<DiskGroup>>,
    /// Its GPUs and FPGAs.
    expansion_cards: Field<Vec<Card>>,
    /// The size of each USB key that is plugged in.
    usb_keys: Field<Vec<Quantity>>,
}

#[derive(Model)]
#[tf(camel_case)]
struct DiskGroup {
    #[tf(flatten)]
    raid: DefaultRaid,
    /// The number by which a reinstall refers to the group.
    disk_group_id: Field<i64>,
    /// The group, for people.
    description: Field<String>,
    /// The size of each disk.
    disk_size: Field<Quantity>,
    /// Such as `NVME`, `SSD` or `SAS`.
    disk_type: Field<String>,
    /// How many disks it has.
    number_of_disks: Field<i64>,
    /// The controller that they are attached to, if any.
    raid_controller: Field<String>,
}

#[derive(Model)]
struct Card {
    /// The card's model.
    description: Field<String>,
    /// `gpu` or `fpga`.
    r#type: Field<String>,
}

impl Lookup for Hardware {
    type Client = Api;

    const ABOUT: About = About::data_source(
        "ovh_dedicated_server_specifications_hardware",
        Upstream::Framework,
        "Dedicated/getServerSpecificationsHardware",
    );
    const DIALECT: &'static dyn Dialect = &Reading::one("dedicated/server/{service_name}/specifications/hardware");
}

/// Reads how a dedicated server is connected.
#[derive(Model)]
pub struct Network {
    #[tf(flatten)]
    server: OnServer,
    /// Its public bandwidth.
    bandwidth: Field<Bandwidth>,
    /// The speed of its link.
    #[tf(reads = "connection")]
    connection_val: Field<Quantity>,
    /// How OVHcloud Link Aggregation can bond its ports.
    ola: Field<Aggregation>,
    /// Its public addresses.
    routing: Field<Routing>,
    /// The switch that it is plugged into.
    switching: Field<Switch>,
    /// Its quota of traffic.
    traffic: Field<Traffic>,
    /// Its virtual MAC addresses.
    vmac: Field<VirtualMacs>,
    /// Its bandwidth in a vRack.
    vrack: Field<VrackBandwidth>,
}

#[derive(Model)]
struct Bandwidth {
    /// The limit on traffic from the internet.
    #[tf(reads = "InternetToOvh")]
    internet_to_ovh: Field<Quantity>,
    /// The limit on traffic to the internet.
    #[tf(reads = "OvhToInternet")]
    ovh_to_internet: Field<Quantity>,
    /// The limit on traffic within OVHcloud.
    #[tf(reads = "OvhToOvh")]
    ovh_to_ovh: Field<Quantity>,
    /// The offer, such as `included` or `premium`.
    r#type: Field<String>,
}

#[derive(Model)]
#[tf(camel_case)]
struct Aggregation {
    /// Whether the server supports it.
    available: Field<bool>,
    /// The ways in which its ports can be arranged.
    available_modes: Field<Vec<Mode>>,
    /// The kinds of interface that it can have, such as `vrack_aggregation`.
    supported_modes: Field<Vec<String>>,
}

#[derive(Model)]
struct Mode {
    /// The arrangement's name.
    name: Field<String>,
    /// Whether a new server has it.
    default: Field<bool>,
    /// The interfaces that it gives.
    interfaces: Field<Vec<Interface>>,
}

#[derive(Model)]
struct Interface {
    /// Whether its ports are bonded.
    aggregation: Field<bool>,
    /// How many ports it has.
    count: Field<i64>,
    /// The network that it is on: `public` or `vrack`.
    r#type: Field<String>,
}

#[derive(Model)]
struct Routing {
    /// Those of IPv4.
    ipv4: Field<Route>,
    /// Those of IPv6.
    ipv6: Field<Route>,
}

#[derive(Model)]
struct Route {
    /// The server's address.
    ip: Field<String>,
    /// Its default gateway.
    gateway: Field<String>,
    /// The network that both are in.
    network: Field<String>,
}

#[derive(Model)]
struct Switch {
    /// The switch's name.
    name: Field<String>,
}

#[derive(Model)]
#[tf(camel_case)]
struct Traffic {
    /// How much it may receive in a month.
    input_quota_size: Field<Quantity>,
    /// How much it has received.
    input_quota_used: Field<Quantity>,
    /// How much it may send in a month.
    output_quota_size: Field<Quantity>,
    /// How much it has sent.
    output_quota_used: Field<Quantity>,
    /// Whether it is slowed down for having passed a quota.
    is_throttled: Field<bool>,
    /// When the counts start again.
    reset_quota_date: Field<String>,
}

#[derive(Model)]
struct VirtualMacs {
    /// Whether it can have any.
    supported: Field<bool>,
}

#[derive(Model)]
struct VrackBandwidth {
    /// The limit.
    bandwidth: Field<Quantity>,
    /// The offer: `included` or `standard`.
    r#type: Field<String>,
}

impl Lookup for Network {
    type Client = Api;

    const ABOUT: About = About::data_source(
        "ovh_dedicated_server_specifications_network",
        Upstream::Framework,
        "Dedicated/getServerSpecificationsNetwork",
    );
    const DIALECT: &'static dyn Dialect = &Reading::one("dedicated/server/{service_name}/specifications/network");
}
