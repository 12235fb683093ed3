//! `openstack_bgpvpn_v2`

use crate::providers::openstack::networking::dialect::Neutron;
use crate::providers::openstack::shared::prelude::*;

const VPNS: Kind = Kind::new(ServiceType::Network, "bgpvpn/bgpvpns", "bgpvpn", "bgpvpns");

/// Joins networks and routers to an MPLS or EVPN network outside the cloud. Needs an administrator.
#[derive(Model)]
pub struct BgpVpn {
    #[tf(flatten)]
    base: Base,
    #[tf(flatten)]
    owner: Owner,
    /// The VPN's name. It need not be unique.
    #[tf(optional)]
    name: Field<String>,
    /// Whether it routes (`l3`, the default) or bridges (`l2`).
    #[tf(optional, computed, replace, one_of = ["l2", "l3"])]
    r#type: Field<String>,
    /// The VXLAN network identifier.
    #[tf(optional, replace)]
    vni: Field<i64>,
    /// The BGP local preference of the routes that it announces.
    #[tf(optional, clear_with_null)]
    local_pref: Field<i64>,
    /// The route distinguishers that its routes may have, such as `64512:1`.
    #[tf(optional, computed, set)]
    route_distinguishers: Field<Vec<String>>,
    /// The route targets that it both imports and exports.
    #[tf(optional, computed, set)]
    route_targets: Field<Vec<String>>,
    /// Further route targets that it imports.
    #[tf(optional, computed, set)]
    import_targets: Field<Vec<String>>,
    /// Further route targets that it exports.
    #[tf(optional, computed, set)]
    export_targets: Field<Vec<String>>,
    /// The networks that are associated with it.
    #[tf(set)]
    networks: Field<Vec<String>>,
    /// The routers that are associated with it.
    #[tf(set)]
    routers: Field<Vec<String>>,
    /// The ports that are associated with it.
    #[tf(set)]
    ports: Field<Vec<String>>,
    /// Whether another project has shared it with this one.
    shared: Field<bool>,
}

impl Managed for BgpVpn {
    type Client = Session;

    const ABOUT: About = About::resource("openstack_bgpvpn_v2", Upstream::Sdk, Loses::Nothing, "bgpvpn/V2")
        .timeouts(Timeouts::minutes(10));
    const REST: Rest = Rest::object(&Neutron::objects(VPNS), Proof::Mark("name")).found_by(&[]);
}
