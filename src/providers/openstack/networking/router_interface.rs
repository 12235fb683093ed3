//! `openstack_networking_router_interface_v2`

use super::holders::{LedThrough, networks_of};
use async_trait::async_trait;

use super::common::FIXED_TIMEOUTS;
use super::dialect::Neutron;
use crate::clients::openstack::neutron;
use crate::engine::{Errand, Remote};
use crate::providers::openstack::shared::dialect::collection;
use crate::providers::openstack::shared::prelude::*;
use crate::transport::json::{items, text};
use crate::transport::lock;

const LED_THROUGH: &str = "Nothing in a floating IP or a route refers to the interface, so give those `depends_on` to have them \
    go first. `force_destroy = true`, once applied, removes the routes.";

/// Attaches a subnet to a router. Its id is that of the router's port on the subnet.
#[derive(Model)]
#[tf(at_least_one_of = ["subnet_id", "port_id"])]
pub struct RouterInterface {
    #[tf(flatten)]
    base: Base,
    /// The router.
    #[tf(required, replace, non_empty, unsent, reads = "device_id")]
    router_id: Field<String>,
    /// The subnet to attach. The router takes its gateway address.
    #[tf(optional, computed, replace)]
    subnet_id: Field<String>,
    /// A port to attach, whose address the router takes. Neutron deletes the port with the interface.
    #[tf(optional, computed, replace, reads = "id")]
    port_id: Field<String>,
    /// On destroy, first removes the router's routes that lead through this interface.
    #[tf(default = false, local, recorded, unreadable)]
    force_destroy: Field<bool>,
}

fn subnet_ids(port: &Json) -> Vec<&str> {
    items(&port["fixed_ips"]).iter().map(|ip| text(&ip["subnet_id"])).collect()
}

impl RouterInterface {
    async fn remove_routes(&self, cx: &Cx) -> Result<()> {
        let service = self.service(cx, ServiceType::Network).await?;
        let networks = networks_of(&service, self.base.id.text(), self.subnet_id.text()).await?;
        let leads_here = |route: &Json| {
            address::parse(text(&route["nexthop"])).is_some_and(|hop| networks.iter().any(|it| it.contains(&hop)))
        };
        let change = |router: &Json| {
            let (dropped, kept): (Vec<_>, Vec<_>) = items(&router["routes"]).iter().partition(|it| leads_here(it));
            Ok((!dropped.is_empty()).then(|| json!({"routes": kept})))
        };
        let routers = self.remote_of(cx, &Neutron::parents(neutron::ROUTERS)).await?;
        Ok(routers.edit(self.router_id.text(), &change).await.map(drop)?)
    }
}

impl Managed for RouterInterface {
    type Client = Session;

    const ABOUT: About = About::resource(
        "openstack_networking_router_interface_v2",
        Upstream::Sdk,
        Loses::Nothing,
        "networking/RouterInterface",
    )
    .deleted_first()
    .import_id("PORT_ID")
    // The IPv6 subnets of one network share a port.
    .named_within(&["region", "subnet_id"])
    .timeouts(FIXED_TIMEOUTS);
    const REST: Rest =
        Rest::object(&Interfaces, Proof::Unique(&["router_id"])).held(Held::by(&[&LedThrough]).advising(LED_THROUGH));

    fn take(&mut self, port: &Json) -> Result<()> {
        if self.subnet_id.non_empty().is_none() {
            self.subnet_id.set(if let [only] = subnet_ids(port)[..] { only } else { "" });
        }
        Ok(self.absorb(port)?)
    }

    fn amend_creation(&self, body: &mut Json) {
        *body = match self.port_id.non_empty() {
            Some(port_id) => json!({"port_id": port_id}),
            None => json!({"subnet_id": self.subnet_id.text()}),
        };
    }

    fn could_be(&self, port: &Json) -> bool {
        port["device_owner"] != "network:router_gateway"
            && (port["id"] == self.port_id.text() || subnet_ids(port).contains(&self.subnet_id.text()))
    }

    async fn delete(&self, cx: &Cx) -> Result<()> {
        if self.force_destroy.is_true() {
            self.remove_routes(cx).await?;
        }
        engine::delete(self, cx).await
    }
}

/// A router's interfaces are ports, which only the router's own calls make and delete.
struct Interfaces;

#[async_trait]
impl Dialect for Interfaces {
    async fn open(&self, errand: Errand<'_>) -> Result<Box<dyn Remote>> {
        let ports = collection(neutron::PORTS, errand).await?;
        let routers = ports.service().collection(neutron::ROUTERS);
        Ok(Box::new(RouterPorts { ports, routers, interface: RouterInterface::from_value(errand.object) }))
    }

    fn locate(&self, object: &mut Value, call: &Call) -> Result<()> {
        neutron::PORTS.locate(object, call)
    }
}

struct RouterPorts {
    ports: Collection,
    routers: Collection,
    interface: RouterInterface,
}

impl RouterPorts {
    async fn turn(&self) -> transport::Result<lock::Turn> {
        lock::exclusive(&neutron::ROUTERS.noun(), self.interface.router_id.text()).await
    }
}

#[async_trait]
impl Remote for RouterPorts {
    fn noun(&self) -> String {
        "router interface".into()
    }

    async fn get(&self, id: &str) -> transport::Result<Json> {
        let (port, subnet_id) = (self.ports.get(id).await?, self.interface.subnet_id.non_empty());
        if port["device_id"] == "" || subnet_id.is_some_and(|id| !subnet_ids(&port).contains(&id)) {
            return Err(transport::Error::new(
                ErrorKind::NotFound,
                format!("the port {id} does not attach the subnet"),
            ));
        }
        Ok(port)
    }

    async fn list(&self, _query: &Query) -> transport::Result<Vec<Json>> {
        self.ports.list(&[("device_id", self.interface.router_id.text())]).await
    }

    async fn create(&self, target: &Json) -> transport::Result<Json> {
        let _turn = self.turn().await?;
        Ok(json!({"id": neutron::add_interface(&self.routers, self.interface.router_id.text(), target).await?}))
    }

    /// By subnet where possible, since a router's IPv6 subnets on one network share a port.
    async fn delete(&self, id: &str) -> transport::Result<()> {
        let target = match self.interface.subnet_id.non_empty() {
            Some(subnet_id) => json!({"subnet_id": subnet_id}),
            None => json!({"port_id": id}),
        };
        let _turn = self.turn().await?;
        neutron::remove_interface(&self.routers, self.interface.router_id.text(), &target).await
    }

    fn progress(&self, port: &Json) -> transport::Result<Progress<()>> {
        neutron::progress(port)
    }

    async fn finish(&self, id: &str, _latest: Json) -> transport::Result<Json> {
        self.ready(id, self.get(id).await?).await
    }
}
