//! What attaches a network, a router or a port to a BGP VPN.

use crate::providers::openstack::networking::dialect::Neutron;
use crate::providers::openstack::shared::prelude::*;

const OF_NETWORKS: Neutron =
    associations("bgpvpn/bgpvpns/{bgpvpn_id}/network_associations", "network_association", "network_associations");
const OF_ROUTERS: Neutron =
    associations("bgpvpn/bgpvpns/{bgpvpn_id}/router_associations", "router_association", "router_associations");
const OF_PORTS: Neutron =
    associations("bgpvpn/bgpvpns/{bgpvpn_id}/port_associations", "port_association", "port_associations");

const fn associations(path: &'static str, singular: &'static str, plural: &'static str) -> Neutron {
    Neutron::objects(Kind::new(ServiceType::Network, path, singular, plural))
}

const fn about(name: &'static str, pulumi: &'static str) -> About {
    About::resource(name, Upstream::Sdk, Loses::Nothing, pulumi).deleted_first().import_id("BGPVPN_ID/ASSOCIATION_ID")
}

const fn rest(dialect: &'static Neutron, member: &'static [&'static str]) -> Rest {
    Rest::object(dialect, Proof::Unique(member)).id("{bgpvpn_id}/{id}")
}

#[derive(Model)]
struct Association {
    #[tf(flatten)]
    base: Base,
    #[tf(flatten)]
    owner: Owner,
    /// The BGP VPN.
    #[tf(required, replace, non_empty, local)]
    bgpvpn_id: Field<String>,
}

/// Attaches all subnets of a network to a BGP VPN.
#[derive(Model)]
pub struct NetworkAssociation {
    #[tf(flatten)]
    association: Association,
    /// The network.
    #[tf(required, replace, non_empty)]
    network_id: Field<String>,
}

impl Managed for NetworkAssociation {
    type Client = Session;

    const ABOUT: About = about("openstack_bgpvpn_network_associate_v2", "bgpvpn/NetworkAssociateV2").immutable();
    const REST: Rest = rest(&OF_NETWORKS, &["network_id"]);
}

/// Attaches all subnets of a router to a BGP VPN of the type `l3`.
#[derive(Model)]
pub struct RouterAssociation {
    #[tf(flatten)]
    association: Association,
    /// The router.
    #[tf(required, replace, non_empty)]
    router_id: Field<String>,
    /// Whether the router's static routes are announced too. True by default.
    #[tf(optional, computed)]
    advertise_extra_routes: Field<bool>,
}

impl Managed for RouterAssociation {
    type Client = Session;

    const ABOUT: About = about("openstack_bgpvpn_router_associate_v2", "bgpvpn/RouterAssociateV2");
    const REST: Rest = rest(&OF_ROUTERS, &["router_id"]);
}

/// Announces routes through one port to a BGP VPN.
#[derive(Model)]
pub struct PortAssociation {
    #[tf(flatten)]
    association: Association,
    /// The port.
    #[tf(required, replace, non_empty)]
    port_id: Field<String>,
    /// Whether the port's own addresses are announced. True by default.
    #[tf(optional, computed)]
    advertise_fixed_ips: Field<bool>,
    /// What else is announced with the port as its next hop.
    #[tf(block, set)]
    routes: Field<Vec<Route>>,
}

#[derive(Model)]
#[tf(exactly_one_of = ["prefix", "bgpvpn_id"])]
struct Route {
    /// Which of the two arguments of these names says what is announced.
    #[tf(required, one_of = ["prefix", "bgpvpn_id"], convert = ROUTE_TYPE)]
    r#type: Field<String>,
    /// A network, in CIDR notation.
    #[tf(optional, omit_empty, check = check::cidr(), same_as = address::same)]
    prefix: Field<String>,
    /// Another BGP VPN, all of whose routes are announced.
    #[tf(optional, omit_empty)]
    bgpvpn_id: Field<String>,
    /// The BGP local preference of these routes.
    #[tf(optional, omit_empty)]
    local_pref: Field<i64>,
}

const ROUTE_TYPE: Conversion = Conversion {
    to_wire: |kind| if kind == "bgpvpn_id" { "bgpvpn".into() } else { kind },
    from_wire: |kind| if kind == "bgpvpn" { "bgpvpn_id".into() } else { kind },
};

impl Managed for PortAssociation {
    type Client = Session;

    const ABOUT: About = about("openstack_bgpvpn_port_associate_v2", "bgpvpn/PortAssociateV2");
    const REST: Rest = rest(&OF_PORTS, &["port_id"]);
}
