//! The parts of an OVHcloud Load Balancer. A change to one is stored at once, and goes live with the next refresh.

mod certificate;
mod farm;
mod frontend;
mod network;
mod refresh;
mod route;
mod server;

use super::prelude::*;

pub fn register(registry: &mut Registry<Api>) {
    registry.resource::<farm::HttpFarm>().resource::<farm::TcpFarm>().resource::<farm::UdpFarm>();
    registry.resource::<server::HttpServer>().resource::<server::TcpServer>().resource::<server::UdpServer>();
    registry.resource::<frontend::HttpFrontend>().resource::<frontend::TcpFrontend>();
    registry.resource::<frontend::UdpFrontend>();
    registry.resource::<route::HttpRoute>().resource::<route::TcpRoute>();
    registry.resource::<route::HttpRule>().resource::<route::TcpRule>();
    registry.resource::<certificate::Certificate>().resource::<network::Network>().resource::<refresh::Refresh>();
    registry.data_source::<network::NetworkLookup>().data_source::<network::NetworkList>();
    registry.data_source::<network::NatAddresses>();
}

#[derive(Model)]
struct Service {
    /// The load balancer's service name, such as `loadbalancer-7f3a`.
    #[tf(required, replace, local, non_empty)]
    service_name: Field<String>,
}

/// What every part has.
#[derive(Model)]
#[tf(camel_case)]
struct Part {
    #[tf(flatten)]
    service: Service,
    /// A label for the control panel.
    #[tf(optional, clear_with_null)]
    display_name: Field<String>,
}

/// A part of HTTP or TCP, whose `id` is the number that the server gave it.
const fn numbered(name: &'static str, pulumi: &'static str) -> About {
    About::resource(name, Upstream::Sdk, Loses::Nothing, pulumi).identity(&["service_name", "id"])
}

/// A part of UDP, whose `id` is also its import id.
const fn qualified(name: &'static str, pulumi: &'static str, identity: &'static [&'static str]) -> About {
    About::resource(name, Upstream::Framework, Loses::Nothing, pulumi).identity(identity)
}

/// Adds a field that cannot change to an update, which is only known to work with it.
fn restate(field: &str, body: &mut Json, live: &Json) {
    if *body != json!({}) {
        body[field] = live[field].clone();
    }
}

/// Also `""`, which state has for none, and so does configuration that is generated from it.
fn among(choices: &[&'static str]) -> check::Check {
    check::one_of(choices, |choice, text| choice == text).or_empty()
}
