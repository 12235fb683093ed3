//! `openstack_networking_router_v2`

use super::common::{Common, MARKED};
use super::dialect::Neutron;
use super::holders::{Ports, is_router_interface};
use super::route::Hop;
use crate::clients::openstack::neutron;
use crate::providers::openstack::shared::holders::Users;
use crate::providers::openstack::shared::prelude::*;
use crate::transport::json::merged;

/// Private entry: the configuration has named the external network, so that `""` there is a change.
const NAMES_GATEWAY: &str = "names_gateway";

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
    #[tf(optional, unsent, unreadable, conflicts_with = ["external_fixed_ip"], requires = ["external_network_id"], recorded)]
    external_subnet_ids: Field<Vec<String>>,
    /// Ways around the quirks of some clouds.
    #[tf(block, set, unsent, unreadable, recorded)]
    vendor_options: Field<VendorOptions>,
}

#[derive(PartialEq, Model)]
struct Gateway {
    /// The external network that the router's gateway is on. Changing it to `""` removes the gateway, and
    /// leaving it out keeps any that there is.
    #[tf(optional, computed, wire = "network_id")]
    external_network_id: Field<String>,
    /// The QoS policy of the gateway.
    #[tf(optional, computed, keep_if_absent, wire = "qos_policy_id", requires = ["external_network_id"], nullable)]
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
        if self.external_network_id.get().is_some_and(String::is_empty) {
            return prior.external_network_id.non_empty().map(|_| json!({}));
        }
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

    fn tries_subnets(&self, prior: &Gateway) -> bool {
        let is_new = self.gateway.external_network_id != prior.external_network_id;
        is_new && self.gateway.external_network_id.non_empty().is_some() && !self.external_subnet_ids.items().is_empty()
    }

    /// Sets a new gateway in a request of its own, and gives the router as it then is.
    async fn set_gateway(&self, job: &Job<'_>, prior: &Gateway, router: Json) -> Result<Json> {
        let Some(info) = self.gateway.info(prior) else { return Ok(router) };
        let mut subnets = self.external_subnet_ids.items().iter().peekable();
        loop {
            let address = subnets.next().map(|id| json!({"external_fixed_ips": [{"subnet_id": id}]}));
            let body = json!({"external_gateway_info": merged(info.clone(), address.unwrap_or_default())});
            match job.remote.edit(&job.id(self), &|_| Ok(Some(body.clone()))).await {
                Err(refusal) if neutron::is_subnet_unusable(&refusal) && subnets.peek().is_some() => {}
                outcome => return outcome.at("external_network_id"),
            }
        }
    }
}

impl Managed for Router {
    type Client = Session;

    const ABOUT: About =
        About::resource("openstack_networking_router_v2", Upstream::Sdk, Loses::Nothing, "networking/Router")
            .timeouts(Timeouts::minutes(10))
            .adds(&["timeouts.update"])
            .uses(&[("external_qos_policy_id", "openstack_networking_qos_policy_v2")]);
    const REST: Rest = Rest::object(&Neutron::objects(neutron::ROUTERS), MARKED)
        .hooks_apply(&["external_network_id", "external_qos_policy_id", "enable_snat", "external_fixed_ip"])
        .held(Held::by(&[&Ports(Users::by(neutron::PORTS, "device_id").only(is_router_interface))]));

    fn take(&mut self, router: &Json) -> Result<()> {
        let wanted_snat = self.gateway.enable_snat.is_true();
        self.absorb(router)?;
        // Without a gateway the setting is stored nowhere, and means nothing.
        if self.gateway.external_network_id.non_empty().is_none() {
            self.gateway.enable_snat.set(wanted_snat);
        }
        Ok(())
    }

    async fn plan(&mut self, plan: &Plan<Self>) -> Result<()> {
        let has_gateway = plan.prior.as_ref().is_some_and(|it| it.gateway.external_network_id.non_empty().is_some());
        match plan.config.gateway.external_network_id.get().map(String::as_str) {
            Some("") if has_gateway && plan.recall(NAMES_GATEWAY) == Some(true) => {
                self.gateway.external_network_id.set("");
            }
            // Modules pass `""` for "not set", and then the gateway may be someone else's doing.
            Some("") if has_gateway => {
                let detail = "tetra did not set this gateway, so it keeps it. To remove it, run `openstack router unset \
                              --external-gateway`. To keep it without this warning, name its network or pass `null`.";
                plan.warn("external_network_id", "The router keeps its gateway", detail);
            }
            Some("") | None => {}
            Some(_) => plan.remember(NAMES_GATEWAY, true),
        }
        Ok(())
    }

    fn amend_creation(&self, body: &mut Json) {
        if let Some(info) = self.gateway.info(&Gateway::blank()).filter(|_| !self.sets_gateway_later()) {
            body["external_gateway_info"] = info;
        }
    }

    fn amend_update(&self, body: &mut Json, prior: &Self, _live: &Json, _call: &Call) {
        if let Some(info) = self.gateway.info(&prior.gateway).filter(|_| !self.tries_subnets(&prior.gateway)) {
            body["external_gateway_info"] = info;
        }
    }

    async fn create(&mut self, cx: &Cx) -> Result<()> {
        let mut job = Job::open(self, Purpose::Create, cx).await?;
        let mut router = job.send_create(self).await?;
        if self.sets_gateway_later() {
            router = self.set_gateway(&job, &Gateway::blank(), router).await?;
        }
        job.finish(self, router).await
    }

    async fn update(&mut self, prior: &Self, cx: &Cx) -> Result<()> {
        let mut job = Job::open_update(self, prior, cx).await?;
        let mut router = job.send_update(self, prior).await?;
        if self.tries_subnets(&prior.gateway) {
            router = self.set_gateway(&job, &prior.gateway, router).await?;
        }
        if self.gateway.external_network_id.non_empty().is_none() {
            cx.forget(NAMES_GATEWAY);
        }
        job.finish(self, router).await
    }
}

/// Finds the one router that matches all arguments.
#[derive(Model)]
pub struct RouterLookup {
    #[tf(flatten, computed, except = ["value_specs", "external_subnet_ids", "vendor_options"])]
    #[tf(filters = ["region", "name", "description", "tenant_id", "tags", "admin_state_up", "enable_snat"])]
    #[tf(with = (["external_qos_policy_id"], Attribute::zeroed))]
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
    type Client = Session;

    const ABOUT: About = About::data_source("openstack_networking_router_v2", Upstream::Sdk, "networking/getRouter")
        .optional_upstream(&[
            "admin_state_up",
            "description",
            "distributed",
            "name",
            "region",
            "router_id",
            "status",
            "tags",
            "tenant_id",
        ])
        .unfilled_upstream(&["router_id", "tags"]);
    const DIALECT: &'static dyn Dialect = &Neutron::objects(neutron::ROUTERS);
}
