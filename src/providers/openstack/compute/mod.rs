//! Instances, on Nova.

mod aggregate;
mod devices;
mod flavor;
mod flavor_access;
mod hypervisor;
mod instance;
mod interface_attach;
mod keypair;
mod quotaset;
mod server_group;
mod volume_attach;
mod zones;

pub(super) use self::instance::needs;
use super::shared::prelude::*;

pub fn register(registry: &mut Registry<Session>) {
    registry.resource::<instance::Instance>().listable::<instance::Instance>();
    registry.data_source::<instance::InstanceLookup>();
    registry.resource::<flavor::Flavor>().data_source::<flavor::FlavorLookup>();
    registry.resource::<keypair::Keypair>().data_source::<keypair::KeypairLookup>();
    registry.resource::<server_group::ServerGroup>().data_source::<server_group::ServerGroupLookup>();
    registry.resource::<interface_attach::InterfaceAttach>().resource::<volume_attach::VolumeAttach>();
    registry.data_source::<zones::ZonesLookup>().data_source::<hypervisor::HypervisorLookup>();
    registry.resource::<aggregate::Aggregate>().data_source::<aggregate::AggregateLookup>();
    registry.resource::<flavor_access::FlavorAccess>();
    registry
        .resource::<quotaset::QuotaSet>()
        .data_source::<quotaset::QuotaSetLookup>()
        .data_source::<quotaset::Limits>();
}

/// The addresses of an interface, as Nova lists them.
fn fixed_ips(interface: &Json) -> impl Iterator<Item = &str> + Clone {
    interface["fixed_ips"].as_array().into_iter().flatten().filter_map(|it| it["ip_address"].as_str())
}
