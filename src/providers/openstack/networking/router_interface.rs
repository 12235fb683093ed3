//! `openstack_networking_router_interface_v2`

use crate::clients::openstack::neutron::{self, items, text};
use crate::providers::openstack::shared::prelude::*;
use crate::transport::lock;

/// Attaches a subnet to a router. Its id is that of the router's port on the subnet.
#[derive(Model)]
#[tf(exactly_one_of = ["subnet_id", "port_id"])]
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
    #[tf(default = false, local)]
    force_destroy: Field<bool>,
}

fn subnet_ids(port: &Json) -> Vec<&str> {
    items(&port["fixed_ips"]).iter().map(|ip| text(&ip["subnet_id"])).collect()
}

impl RouterInterface {
    /// By subnet where possible, since a router's IPv6 subnets on one network share a port.
    fn target(&self) -> Json {
        match self.subnet_id.non_empty() {
            Some(subnet_id) => json!({"subnet_id": subnet_id}),
            None => json!({"port_id": self.port_id.text()}),
        }
    }

    /// The id of the router's port that is, or is on, the target.
    async fn find_port(&self, ports: &Collection) -> transport::Result<Option<String>> {
        let is_target = |port: &&Json| {
            port["device_owner"] != "network:router_gateway"
                && (port["id"] == self.port_id.text() || subnet_ids(port).contains(&self.subnet_id.text()))
        };
        let attached = ports.list(&[("device_id", self.router_id.text())]).await?;
        Ok(attached.iter().find(is_target).map(|port| text(&port["id"]).to_owned()))
    }

    async fn attach(&self, service: &Service) -> transport::Result<String> {
        let (routers, ports) = (service.collection(neutron::ROUTERS), service.collection(neutron::PORTS));
        let (router_id, target) = (self.router_id.text(), self.target());
        let _turn = lock::exclusive(neutron::ROUTERS.singular, router_id).await?;
        let was_attached = self.find_port(&ports).await?.is_some();
        let search = || async {
            Ok(match self.find_port(&ports).await? {
                Some(id) if was_attached => Search::Unsure(vec![id]),
                Some(id) => Search::Ours(id),
                None => Search::Nothing,
            })
        };
        create_once(|| neutron::add_interface(&routers, router_id, &target), search).await
    }

    async fn remove_routes(&self, service: &Service) -> transport::Result<()> {
        let port = service.collection(neutron::PORTS).get(self.base.id.text()).await?;
        let mut networks = Vec::new();
        for id in self.subnet_id.non_empty().map_or_else(|| subnet_ids(&port), |id| vec![id]) {
            networks.extend(address::parse(text(&service.collection(neutron::SUBNETS).get(id).await?["cidr"])));
        }
        let leads_here = |route: &Json| {
            address::parse(text(&route["nexthop"])).is_some_and(|hop| networks.iter().any(|it| it.contains(&hop)))
        };
        let change = |router: &Json| {
            let (dropped, kept): (Vec<_>, Vec<_>) = items(&router["routes"]).iter().partition(|it| leads_here(it));
            (!dropped.is_empty()).then(|| json!({"routes": kept}))
        };
        neutron::edit(&service.collection(neutron::ROUTERS), self.router_id.text(), change).await.map(drop)
    }
}

impl Rest for RouterInterface {
    const KIND: Kind = neutron::PORTS;

    fn take(&mut self, port: &Json) -> Result<()> {
        if self.subnet_id.non_empty().is_none() {
            self.subnet_id.set(if let [only] = subnet_ids(port)[..] { only } else { "" });
        }
        Ok(self.absorb(port)?)
    }

    fn progress(port: &Json) -> transport::Result<Progress<()>> {
        neutron::progress(port)
    }
}

impl Resource for RouterInterface {
    type Client = Session;

    const ABOUT: About = About::resource(
        "openstack_networking_router_interface_v2",
        Upstream::Sdk,
        Loses::Nothing,
        "networking/RouterInterface",
    )
    .deleted_first()
    .import_id("PORT_ID")
    .timeouts(super::object::FIXED_TIMEOUTS)
    .immutable();

    async fn create(&mut self, cx: &Cx) -> Result<()> {
        let service = self.locate(cx, ServiceType::Network).await?;
        let id = self.attach(&service).await?;
        self.base.id.set(&id);
        self.settle(service.collection(Self::KIND).get(&id).await?, cx).await
    }

    async fn read(&mut self, cx: &Cx) -> Result<Presence> {
        let ports = self.locate(cx, ServiceType::Network).await?.collection(Self::KIND);
        let is_attached = |port: &Json| {
            port["device_id"] != "" && self.subnet_id.non_empty().is_none_or(|id| subnet_ids(port).contains(&id))
        };
        match ports.get(self.base.id.text()).await.or_absent()?.filter(is_attached) {
            Some(port) => self.take(&port).map(|()| Presence::Present),
            None => Ok(Presence::Gone),
        }
    }

    async fn delete(&self, cx: &Cx) -> Result<()> {
        let service = self.service(cx, ServiceType::Network).await?;
        if self.force_destroy.is_true() {
            self.remove_routes(&service).await?;
        }
        let (routers, target) = (service.collection(neutron::ROUTERS), self.target());
        let detach = || neutron::remove_interface(&routers, self.router_id.text(), &target);
        Ok(wait::while_busy("the router interface to be free to delete", Self::is_in_use, detach).await?)
    }
}
