//! `openstack_networking_router_v2`

use super::object::{self, Common};
use super::route::Hop;
use super::search;
use crate::clients::openstack::neutron;
use crate::providers::openstack::shared::prelude::*;
use crate::transport::lock;

/// A router between subnets, and from them to an external network.
#[derive(Model)]
pub struct Router {
    #[tf(flatten)]
    common: Common,
    /// The router's name. It need not be unique.
    #[tf(optional)]
    name: Field<String>,
    /// Whether the router forwards traffic. True by default.
    #[tf(optional, computed)]
    admin_state_up: Field<bool>,
    /// Whether the router runs on every compute host. Usually only an administrator can set or see this.
    #[tf(optional, computed, replace)]
    distributed: Field<bool>,
    /// The availability zones in which to run the router.
    #[tf(optional, computed, replace, unordered)]
    availability_zone_hints: Field<Vec<String>>,
    #[tf(flatten, under = "external_gateway_info", each = Attribute::unsent)]
    gateway: Gateway,
    /// Subnets of the external network to try in turn for the gateway's address, when the gateway is set.
    #[tf(optional, unsent, unreadable, conflicts_with = ["external_fixed_ip"], requires = ["external_network_id"])]
    external_subnet_ids: Field<Vec<String>>,
    /// Ways around the quirks of some clouds.
    #[tf(block, set, unsent, unreadable)]
    vendor_options: Field<VendorOptions>,
}

#[derive(PartialEq, Model)]
struct Gateway {
    /// The external network that the router's gateway is on. Leaving it out keeps any gateway that there is.
    #[tf(optional, computed, wire = "network_id")]
    external_network_id: Field<String>,
    /// The QoS policy of the gateway.
    #[tf(optional, computed, keep_if_absent, wire = "qos_policy_id", requires = ["external_network_id"])]
    external_qos_policy_id: Field<String>,
    /// Whether outgoing traffic takes the gateway's address. Usually only an administrator can set this.
    #[tf(optional, computed, follows = ["external_network_id"], requires = ["external_network_id"])]
    enable_snat: Field<bool>,
    /// An address of the gateway. Usually only an administrator can choose it.
    #[tf(block, computed, unordered, wire = "external_fixed_ips")]
    #[tf(follows = ["external_network_id"], requires = ["external_network_id"])]
    external_fixed_ip: Field<Vec<ExternalIp>>,
}

#[derive(PartialEq, Model)]
struct ExternalIp {
    /// The subnet that the address is in.
    #[tf(optional, computed, follows = ["ip_address"])]
    subnet_id: Field<String>,
    /// The address.
    #[tf(optional, computed, follows = ["subnet_id"], check = address::ip(), same_as = address::same)]
    ip_address: Field<String>,
}

#[derive(Model)]
struct VendorOptions {
    /// Sets the gateway in a second request, for clouds that refuse it in the first.
    #[tf(default = false)]
    set_router_gateway_after_create: Field<bool>,
}

impl Gateway {
    /// `external_gateway_info`, or `None` if there is nothing to set.
    fn info(&self, prior: &Self) -> Option<Json> {
        self.external_network_id.non_empty().filter(|_| self != prior)?;
        let mut info = self.to_json();
        // Policy keeps these two for administrators, so they go only where silence would change them.
        if let Some(fields) = info.as_object_mut().filter(|_| self.external_network_id == prior.external_network_id) {
            if self.enable_snat.is_true() && prior.enable_snat.is_true() {
                fields.remove("enable_snat");
            }
            if self.external_fixed_ip == prior.external_fixed_ip {
                fields.remove("external_fixed_ips");
            }
        }
        Some(info)
    }
}

impl Router {
    fn sets_gateway_later(&self) -> bool {
        let is_asked = self.vendor_options.get().is_some_and(|it| it.set_router_gateway_after_create.is_true());
        is_asked || !self.external_subnet_ids.items().is_empty()
    }

    /// Gives the router as it then is, if there was anything to set.
    async fn set_gateway(&self, prior: &Gateway, cx: &Cx) -> Result<Option<Json>> {
        let Some(info) = self.gateway.info(prior) else { return Ok(None) };
        let (routers, id) = (self.collection(cx).await?, self.common.base.id.text());
        let is_new = self.gateway.external_network_id != prior.external_network_id;
        let candidates = if is_new { self.external_subnet_ids.items() } else { &[] };
        let _turn = lock::exclusive(Self::KIND.singular, id).await?;
        let attempt = |subnet_id: Option<&str>| {
            let address = subnet_id.map(|id| json!({"external_fixed_ips": [{"subnet_id": id}]}));
            let info = object::merged(info.clone(), address.unwrap_or_default());
            routers.update(id, json!({"external_gateway_info": info}))
        };
        neutron::on_first_subnet_with_room(candidates, attempt).await.map(Some).at("external_network_id")
    }
}

impl Rest for Router {
    const KIND: Kind = neutron::ROUTERS;

    fn creation_body(&self) -> Result<Json> {
        let info = self.gateway.info(&Gateway::blank()).filter(|_| !self.sets_gateway_later());
        Ok(object::creation_body(self, info.map(|info| json!({"external_gateway_info": info})).unwrap_or_default()))
    }

    fn take(&mut self, router: &Json) -> Result<()> {
        let wanted_snat = self.gateway.enable_snat.is_true();
        self.absorb(router)?;
        // Without a gateway the setting is stored nowhere, and means nothing.
        if self.gateway.external_network_id.non_empty().is_none() {
            self.gateway.enable_snat.set(wanted_snat);
        }
        Ok(())
    }

    fn progress(router: &Json) -> transport::Result<Progress<()>> {
        neutron::progress(router)
    }
}

impl Resource for Router {
    const ABOUT: About =
        About::resource("openstack_networking_router_v2", Upstream::Sdk, Loses::Nothing, "networking/Router")
            .timeouts(Timeouts::minutes(10));
    rest_resource!(delete);

    async fn plan(&mut self, plan: &Plan<Self>) -> Result<()> {
        object::plan(self, plan);
        Ok(())
    }

    async fn create(&mut self, cx: &Cx) -> Result<()> {
        let mut router = self.send_create(cx).await?;
        if self.sets_gateway_later() {
            router = self.set_gateway(&Gateway::blank(), cx).await?.unwrap_or(router);
        }
        object::finish_create(self, router, cx).await
    }

    async fn read(&mut self, cx: &Cx) -> Result<Presence> {
        object::read(self, cx).await
    }

    async fn update(&mut self, prior: &Self, cx: &Cx) -> Result<()> {
        let updated = object::send_changes(self, prior, cx).await?;
        let updated = self.set_gateway(&prior.gateway, cx).await?.unwrap_or(updated);
        object::finish_update(self, prior, updated, cx).await
    }
}

/// Finds the one router that matches all arguments.
#[derive(Model)]
pub struct RouterLookup {
    #[tf(flatten, computed, except = ["value_specs", "external_subnet_ids", "vendor_options"])]
    #[tf(filters = ["region", "name", "description", "tenant_id", "tags", "admin_state_up", "enable_snat"])]
    router: Router,
    /// The router's id.
    #[tf(optional, computed, wire = "id")]
    router_id: Field<String>,
    /// The router's status, such as `ACTIVE`.
    #[tf(optional, computed)]
    status: Field<String>,
    /// Whether the router runs on every compute host. Usually only an administrator can see this.
    #[tf(optional, computed, keep_if_absent)]
    distributed: Field<bool>,
    /// The router's static routes.
    routes: Field<Vec<Hop>>,
}

impl Lookup for RouterLookup {
    const KIND: Kind = neutron::ROUTERS;

    fn query(&self) -> Query {
        search::query(self)
    }

    fn matches(&self, router: &Json) -> bool {
        search::flag_matches(&self.router.gateway.enable_snat, &router["external_gateway_info"]["enable_snat"])
    }
}

lookup_data_source!(
    RouterLookup,
    About::data_source("openstack_networking_router_v2", Upstream::Sdk, "networking/getRouter")
);
