//! IPsec tunnels between a router and another site, on Neutron's VPNaaS extension.

mod connection;
mod endpoint_group;
mod policies;
mod service;

use super::networking::common::Common;
use super::networking::dialect::Neutron;
use super::shared::prelude::*;

pub fn register(registry: &mut Registry<Session>) {
    registry
        .resource::<connection::SiteConnection>()
        .resource::<endpoint_group::EndpointGroup>()
        .resource::<policies::IkePolicy>()
        .resource::<policies::IpsecPolicy>()
        .resource::<service::VpnService>();
}

/// What all parts of a VPN have in common.
#[derive(Model)]
struct Part {
    #[tf(flatten, except = ["tags", "all_tags"])]
    common: Common,
    /// A name for people. It need not be unique.
    #[tf(optional)]
    name: Field<String>,
}

const CONNECTIONS: Kind =
    Kind::new(ServiceType::Network, "vpn/ipsec-site-connections", "ipsec_site_connection", "ipsec_site_connections");

const fn about(name: &'static str, pulumi: &'static str) -> About {
    About::resource(name, Upstream::Sdk, Loses::Nothing, pulumi).timeouts(Timeouts::minutes(10))
}

/// Nothing is awaited: a service stays pending until it has a connection, and that until the agent has tried the peer.
const fn parts(path: &'static str, singular: &'static str, plural: &'static str) -> Neutron {
    Neutron::objects(Kind::new(ServiceType::Network, path, singular, plural)).awaited_after(&[])
}

/// Upstream's schema lets these blocks repeat, and it then takes one of them.
fn refuse_several<T>(name: &str, blocks: &Field<Vec<T>>, diagnostics: &mut Diagnostics) {
    if blocks.items().len() > 1 {
        diagnostics.invalid(name, format!("Neutron has room for one `{name}` block."));
    }
}
