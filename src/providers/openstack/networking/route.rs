//! `openstack_networking_router_route_v2`, `openstack_networking_router_routes_v2` and `openstack_networking_subnet_route_v2`
//!
//! A route is an item in a list of its owner's, which Neutron replaces whole.

use super::common::FIXED_TIMEOUTS;
use super::dialect::Neutron;
use crate::clients::openstack::neutron;
use crate::providers::openstack::shared::prelude::*;
use crate::transport::json::{items, text};

#[derive(Model)]
pub struct Hop {
    /// The network that the route leads to, in CIDR notation.
    #[tf(required, wire = "destination", check = check::cidr(), same_as = address::same)]
    destination_cidr: Field<String>,
    /// The address to forward to.
    #[tf(required, wire = "nexthop", check = check::ip_address(), same_as = address::same)]
    next_hop: Field<String>,
}

/// A static route of a router. Its id is `ROUTER_ID-route-DESTINATION_CIDR-NEXT_HOP`.
#[derive(Model)]
pub struct RouterRoute {
    #[tf(flatten)]
    base: Base,
    /// The router. One of its subnets must hold the next hop.
    #[tf(required, replace, non_empty, local)]
    router_id: Field<String>,
    #[tf(flatten, each = Attribute::replace)]
    hop: Hop,
}

impl Managed for RouterRoute {
    type Client = Session;

    const ABOUT: About = About::resource(
        "openstack_networking_router_route_v2",
        Upstream::Sdk,
        Loses::Nothing,
        "networking/RouterRoute",
    )
    .deleted_first()
    .import_id("ROUTER_ID-route-DESTINATION_CIDR-NEXT_HOP")
    .timeouts(FIXED_TIMEOUTS)
    .adds(&["timeouts"]);
    const REST: Rest = Rest::entry(&Neutron::parents(neutron::ROUTERS), "router_id", "routes")
        .id("{router_id}-route-{destination_cidr}-{next_hop}");
}

/// All static routes of a router. Do not combine it with `openstack_networking_router_route_v2`.
#[derive(Model)]
pub struct RouterRoutes {
    #[tf(flatten)]
    base: Base,
    /// The router. One of its subnets must hold each next hop.
    #[tf(required, replace, non_empty, reads = "id")]
    router_id: Field<String>,
    /// A route.
    #[tf(block, set, unsent)]
    routes: Field<Vec<Hop>>,
}

impl Hop {
    fn is(&self, route: &Json) -> bool {
        address::same(self.destination_cidr.text(), text(&route["destination"]))
            && address::same(self.next_hop.text(), text(&route["nexthop"]))
    }
}

/// The update that puts the `new` routes in place of the `old` ones. Routes that no plan has shown stay.
fn rerouting(router: &Json, old: &[Hop], new: &[Hop]) -> Json {
    let others = items(&router["routes"]).iter().filter(|route| !old.iter().chain(new).any(|hop| hop.is(route)));
    json!({"routes": others.cloned().chain(new.iter().map(Hop::to_json)).collect::<Json>()})
}

impl Managed for RouterRoutes {
    type Client = Session;

    const ABOUT: About = About::resource(
        "openstack_networking_router_routes_v2",
        Upstream::Sdk,
        Loses::Nothing,
        "networking/RouterRoutesV2",
    )
    .deleted_first()
    .import_id("ROUTER_ID")
    .timeouts(Timeouts::minutes(10))
    .adds(&["timeouts"]);
    const REST: Rest =
        Rest::singleton(&Neutron::parents(neutron::ROUTERS), "router_id").id("{router_id}").hooks_apply(&["routes"]);

    fn amend_update(&self, body: &mut Json, prior: &Self, router: &Json, _call: &Call) {
        *body = rerouting(router, prior.routes.items(), self.routes.items());
    }

    fn removal(&self, router: &Json) -> Option<Json> {
        Some(rerouting(router, self.routes.items(), &[]))
    }
}

/// A route that a subnet's instances are told of by DHCP. Its id is `SUBNET_ID-route-DESTINATION_CIDR-NEXT_HOP`.
#[derive(Model)]
pub struct SubnetRoute {
    #[tf(flatten)]
    base: Base,
    /// The subnet.
    #[tf(required, replace, non_empty, local)]
    subnet_id: Field<String>,
    #[tf(flatten, each = Attribute::replace)]
    hop: Hop,
}

impl Managed for SubnetRoute {
    type Client = Session;

    const ABOUT: About = About::resource(
        "openstack_networking_subnet_route_v2",
        Upstream::Sdk,
        Loses::Nothing,
        "networking/SubnetRoute",
    )
    .deleted_first()
    .import_id("SUBNET_ID-route-DESTINATION_CIDR-NEXT_HOP")
    .timeouts(FIXED_TIMEOUTS)
    .adds(&["timeouts"]);
    const REST: Rest = Rest::entry(&Neutron::parents(neutron::SUBNETS), "subnet_id", "host_routes")
        .id("{subnet_id}-route-{destination_cidr}-{next_hop}");
}
