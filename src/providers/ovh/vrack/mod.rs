//! What is attached to a vRack, the private network between an account's services.

mod datacenter;
mod ip;
mod routing_priority;
mod services;

use super::prelude::*;

pub fn register(registry: &mut Registry<Api>) {
    registry.resource::<services::CloudProject>();
    registry.resource::<services::DedicatedCloud>();
    registry.resource::<services::Server>();
    registry.resource::<services::ServerInterface>();
    registry.resource::<services::LoadBalancer>();
    registry.resource::<services::Connect>();
    registry.resource::<services::VrackServices>();
    registry.resource::<datacenter::Datacenter>();
    registry.resource::<ip::Ipv4Block>();
    registry.resource::<ip::Ipv6Block>();
    registry.resource::<ip::RoutedSubrange>();
    registry.resource::<routing_priority::RoutingPriority>();
}

const PATIENCE: Timeouts = Timeouts::minutes(60);

#[derive(Model)]
struct InVrack {
    /// The vRack's name, such as `pn-10042`.
    #[tf(required, replace, local, non_empty)]
    service_name: Field<String>,
    /// An id made of the vRack's name and of what is in it.
    #[tf(local)]
    id: Field<String>,
}

/// Every write to a vRack answers with a task.
const fn collection(path: &'static str, key: &'static str) -> Flat {
    Flat::new(path, key).tasks("vrack/{service_name}/task")
}

/// A service can be in only one vRack, so it leaves the old before it joins the new.
const fn attachment(name: &'static str, upstream: Upstream, pulumi: &'static str) -> About {
    About::resource(name, upstream, Loses::Nothing, pulumi)
        .timeouts(Timeouts { update: None, ..PATIENCE })
        .adds(&["timeouts"])
        .deleted_first()
}
