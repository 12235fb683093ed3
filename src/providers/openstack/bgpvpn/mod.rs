//! BGP VPNs, on Neutron's networking-bgpvpn extension.

mod associations;
mod vpn;

use super::shared::prelude::*;

pub fn register(registry: &mut Registry<Session>) {
    registry
        .resource::<vpn::BgpVpn>()
        .resource::<associations::NetworkAssociation>()
        .resource::<associations::PortAssociation>()
        .resource::<associations::RouterAssociation>();
}
