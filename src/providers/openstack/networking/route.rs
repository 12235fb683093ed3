//! `openstack_networking_router_route_v2` and `openstack_networking_subnet_route_v2`
//!
//! A route is an item in a list of its owner's, which Neutron replaces whole.

use std::sync::atomic::{AtomicBool, Ordering};

use super::object;
use crate::clients::openstack::neutron::{self, items, text};
use crate::providers::openstack::shared::prelude::*;

const ID_SEPARATOR: &str = "-route-";

#[derive(Model)]
pub struct Hop {
    /// The network that the route leads to, in CIDR notation.
    #[tf(required, replace, wire = "destination", check = check::cidr(), same_as = address::same)]
    destination_cidr: Field<String>,
    /// The address to forward to.
    #[tf(required, replace, wire = "nexthop", check = check::ip_address(), same_as = address::same)]
    next_hop: Field<String>,
}

impl Hop {
    fn is(&self, route: &Json) -> bool {
        address::same(self.destination_cidr.text(), text(&route["destination"]))
            && address::same(self.next_hop.text(), text(&route["nexthop"]))
    }
}

/// Where routes of one type are kept.
struct Table {
    owner: Kind,
    /// The argument with the owner's id.
    owner_argument: &'static str,
    list: &'static str,
}

impl Table {
    fn holds(&self, owner: &Json, hop: &Hop) -> bool {
        items(&owner[self.list]).iter().any(|route| hop.is(route))
    }

    async fn locate(&self, route: &impl Model, cx: &Cx) -> Result<(Collection, String, Hop)> {
        let owners = route.collection_of(cx, self.owner).await?;
        Ok((owners, route.text_of(self.owner_argument), Hop::from_value(&route.to_value())))
    }

    async fn add(&self, route: &mut impl Model, cx: &Cx) -> Result<()> {
        route.pin_region(cx);
        let (owners, owner_id, hop) = self.locate(route, cx).await?;
        let is_ours = AtomicBool::new(false);
        let change = |owner: &Json| {
            (!self.holds(owner, &hop)).then(|| {
                is_ours.store(true, Ordering::Relaxed);
                json!({self.list: items(&owner[self.list]).iter().cloned().chain([hop.to_json()]).collect::<Json>()})
            })
        };
        let add = || neutron::edit(&owners, &owner_id, &change);
        wait::while_busy("the next hop to be reachable", neutron::lacks_interface_for_now(), add).await?;
        let id = format!("{owner_id}{ID_SEPARATOR}{}-{}", hop.destination_cidr.text(), hop.next_hop.text());
        if !is_ours.into_inner() {
            let noun = self.owner.singular;
            return Err(Error::new(format!("The {noun} has this route already.\n\nTo manage it, import {id:?}.")));
        }
        route.set_text("id", &id);
        Ok(())
    }

    async fn find(&self, route: &mut impl Model, cx: &Cx) -> Result<Presence> {
        route.pin_region(cx);
        let (owners, owner_id, hop) = self.locate(route, cx).await?;
        let owner = owners.get(&owner_id).await.or_absent()?;
        Ok(if owner.is_some_and(|owner| self.holds(&owner, &hop)) { Presence::Present } else { Presence::Gone })
    }

    async fn remove(&self, route: &impl Model, cx: &Cx) -> Result<()> {
        let (owners, owner_id, hop) = self.locate(route, cx).await?;
        let change = |owner: &Json| {
            let others: Vec<_> = items(&owner[self.list]).iter().filter(|route| !hop.is(route)).collect();
            self.holds(owner, &hop).then(|| json!({self.list: others}))
        };
        Ok(neutron::edit(&owners, &owner_id, change).await.map(drop)?)
    }

    fn split_id(&self, route: &mut impl Model) -> Result<()> {
        let id = route.text_of("id");
        let parts = id.split_once(ID_SEPARATOR).and_then(|(owner_id, hop)| Some((owner_id, hop.split_once('-')?)));
        let Some((owner_id, (destination, next_hop))) = parts else {
            let form = format!("{}{ID_SEPARATOR}DESTINATION_CIDR-NEXT_HOP", self.owner_argument.to_uppercase());
            return Err(Error::new(format!("The import id {id:?} does not have the form {form}.")));
        };
        route.set_text(self.owner_argument, owner_id);
        route.set_text("destination_cidr", destination);
        route.set_text("next_hop", next_hop);
        Ok(())
    }
}

macro_rules! route_resource {
    ($model:ty, $about:expr, $table:expr) => {
        impl Resource for $model {
            type Client = Session;

            const ABOUT: About = $about
                .import_id("OWNER_ID-route-DESTINATION_CIDR-NEXT_HOP")
                .timeouts(object::FIXED_TIMEOUTS)
                .immutable();

            async fn create(&mut self, cx: &Cx) -> Result<()> {
                $table.add(self, cx).await
            }

            async fn read(&mut self, cx: &Cx) -> Result<Presence> {
                $table.find(self, cx).await
            }

            async fn delete(&self, cx: &Cx) -> Result<()> {
                $table.remove(self, cx).await
            }

            fn import(&mut self) -> Result<()> {
                $table.split_id(self)
            }
        }
    };
}

/// A static route of a router. Its id is `ROUTER_ID-route-DESTINATION_CIDR-NEXT_HOP`.
#[derive(Model)]
pub struct RouterRoute {
    #[tf(flatten)]
    base: Base,
    /// The router. One of its subnets must hold the next hop.
    #[tf(required, replace, non_empty)]
    router_id: Field<String>,
    #[tf(flatten)]
    hop: Hop,
}

const OF_ROUTER: Table = Table { owner: neutron::ROUTERS, owner_argument: "router_id", list: "routes" };
route_resource!(
    RouterRoute,
    About::resource("openstack_networking_router_route_v2", Upstream::Sdk, Loses::Nothing, "networking/RouterRoute")
        .deleted_first(),
    OF_ROUTER
);

/// A route that a subnet's instances are told of by DHCP. Its id is `SUBNET_ID-route-DESTINATION_CIDR-NEXT_HOP`.
#[derive(Model)]
pub struct SubnetRoute {
    #[tf(flatten)]
    base: Base,
    /// The subnet.
    #[tf(required, replace, non_empty)]
    subnet_id: Field<String>,
    #[tf(flatten)]
    hop: Hop,
}

const OF_SUBNET: Table = Table { owner: neutron::SUBNETS, owner_argument: "subnet_id", list: "host_routes" };
route_resource!(
    SubnetRoute,
    About::resource("openstack_networking_subnet_route_v2", Upstream::Sdk, Loses::Nothing, "networking/SubnetRoute")
        .deleted_first(),
    OF_SUBNET
);
