//! `openstack_vpnaas_service_v2`

use super::CONNECTIONS;
use super::{Part, about, parts};
use crate::providers::openstack::shared::holders::Users;
use crate::providers::openstack::shared::prelude::*;

/// The local end of a router's VPN connections. Most clouds refuse changes to it until it has a connection.
#[derive(Model)]
pub struct VpnService {
    #[tf(flatten)]
    part: Part,
    /// The router. It needs a gateway.
    #[tf(required, replace, non_empty)]
    router_id: Field<String>,
    /// The one local subnet, for connections that have `peer_cidrs` in place of endpoint groups.
    #[tf(optional, replace)]
    subnet_id: Field<String>,
    /// Whether its connections are in service.
    #[tf(default = true)]
    admin_state_up: Field<bool>,
    /// The service's status, such as `ACTIVE`, or `PENDING_CREATE` before its first connection.
    #[tf(volatile)]
    status: Field<String>,
    /// The IPv4 address that peers connect to.
    external_v4_ip: Field<String>,
    /// The IPv6 address that peers connect to.
    external_v6_ip: Field<String>,
}

impl Managed for VpnService {
    type Client = Session;

    const ABOUT: About = about("openstack_vpnaas_service_v2", "vpnaas/Service");
    /// A pending service takes no update, so a mark could not be removed.
    const REST: Rest = Rest::object(&parts("vpn/vpnservices", "vpnservice", "vpnservices"), Proof::None)
        .held(Held::by(&[&Users::by(CONNECTIONS, "vpnservice_id")]));
}
