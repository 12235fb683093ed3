//! What is done to a dedicated server and read of it, and the VMware offers.

mod catalogue;
mod networking;
mod reinstall;
mod specifications;
mod task;
mod vmware;

use super::prelude::*;

pub fn register(registry: &mut Registry<Api>) {
    registry.resource::<task::Reboot>();
    registry.resource::<reinstall::Reinstall>();
    registry.resource::<networking::Networking>();
    registry.data_source::<catalogue::Template>();
    registry.data_source::<catalogue::TemplateList>();
    registry.data_source::<catalogue::BootList>();
    registry.data_source::<catalogue::Bandwidth>();
    registry.data_source::<catalogue::VrackBandwidth>();
    registry.data_source::<specifications::Hardware>();
    registry.data_source::<specifications::Network>();
    registry.data_source::<vmware::DedicatedCloud>();
    registry.data_source::<vmware::Organization>();
    registry.data_source::<vmware::Backup>();
}

const SERVERS: Flat = Flat::new("dedicated/server", "name");

#[derive(Model)]
struct OnServer {
    /// The server's service name, such as `ns3001.ip-203-0-113.eu`.
    #[tf(required, replace, local, non_empty)]
    service_name: Field<String>,
}
