//! `openstack_networking_floatingip_v2`

use super::common::{Common, MARKED};
use super::dialect::Neutron;
use super::floating_ip_association::point_at;
use crate::clients::openstack::neutron;
use crate::providers::openstack::shared::prelude::*;
use crate::transport::json::text;

const POOL_VARIABLE: &str = "OS_POOL_NAME";

/// An address on an external network that can be pointed at a port.
#[derive(Model)]
pub struct FloatingIp {
    #[tf(flatten)]
    common: Common,
    /// The name or id of the external network to take the address from. Required unless `OS_POOL_NAME` is set.
    #[tf(optional, computed, local)]
    pool: Field<String>,
    /// The address. Usually only an administrator can choose it.
    #[tf(optional, computed, replace, wire = "floating_ip_address", check = address::ip())]
    address: Field<String>,
    /// The port that the address leads to. Leaving it out keeps any association that there is.
    #[tf(optional, computed)]
    port_id: Field<String>,
    /// Which of the port's addresses it leads to. Needed if the port has several.
    #[tf(optional, computed, wire = "fixed_ip_address", follows = ["port_id"], check = address::ip())]
    fixed_ip: Field<String>,
    /// The subnet of the pool to take the address from. It has no effect on an existing address.
    #[tf(optional, computed, unsent, unreadable, recorded, nullable)]
    subnet_id: Field<String>,
    /// Subnets of the pool to try in turn. They have no effect on an existing address.
    #[tf(optional, unsent, unreadable, conflicts_with = ["subnet_id"], recorded)]
    subnet_ids: Field<Vec<String>>,
    /// The host name to publish in the external DNS service.
    #[tf(optional, computed, replace, same_as = str::eq_ignore_ascii_case)]
    dns_name: Field<String>,
    /// The zone to publish it in, with a dot at the end.
    #[tf(optional, computed, replace, check = address::dns_domain(), same_as = str::eq_ignore_ascii_case)]
    dns_domain: Field<String>,
}

/// The external networks with this name or id.
async fn pools_called(service: &Service, pool: &str) -> transport::Result<Vec<Json>> {
    let mut pools = service.collection(neutron::NETWORKS).list(&[("router:external", "true")]).await?;
    pools.retain(|network| network["name"] == pool || network["id"] == pool);
    Ok(pools)
}

impl FloatingIp {
    /// Whether the existing address is in the planned pool, as it is when the network was only renamed.
    async fn is_in_pool(&self, session: Option<&Session>) -> Result<bool> {
        let (Some(session), Some(pool)) = (session, self.pool.get()) else { return Ok(false) };
        let base = &self.common.base;
        let service = session.service(ServiceType::Network, base.region.non_empty()).await?;
        let Some(ip) = service.collection(neutron::FLOATING_IPS).get(base.id.text()).await.or_absent()? else {
            return Ok(false);
        };
        Ok(pools_called(&service, pool).await?.iter().any(|network| network["id"] == ip["floating_network_id"]))
    }
}

impl Managed for FloatingIp {
    type Client = Session;

    const ABOUT: About = About::resource(
        "openstack_networking_floatingip_v2",
        Upstream::Sdk,
        Loses::Data("its public address"),
        "networking/FloatingIp",
    )
    .timeouts(Timeouts::minutes(10))
    .adds(&["timeouts.update"]);
    const REST: Rest = Rest::object(&Neutron::objects(neutron::FLOATING_IPS), MARKED)
        .found_by(&["description"])
        .hooks_apply(&["pool"]);

    fn validate(&self, diagnostics: &mut Diagnostics) {
        if self.pool.is_null() && variable(POOL_VARIABLE).is_none() {
            diagnostics.error("pool", "Missing argument", format!("Set `pool`, or the variable {POOL_VARIABLE}."));
        }
    }

    async fn plan(&mut self, plan: &Plan<Self>) -> Result<()> {
        if let Some(pool) = variable(POOL_VARIABLE).filter(|_| plan.config.pool.is_null()) {
            self.pool.set(pool);
        }
        let Some(prior) = &plan.prior else { return Ok(()) };
        if self.pool != prior.pool && !self.is_in_pool(plan.client.as_deref()).await? {
            plan.replace("pool");
        } else if self.subnet_id != prior.subnet_id && prior.subnet_id.non_empty().is_some() {
            let detail = "An address cannot move to another subnet. To get a new address there, use `-replace`.";
            plan.warn("subnet_id", "`subnet_id` is recorded, not applied", detail);
        }
        Ok(())
    }

    fn data_at_risk(&self) -> Option<String> {
        Some(format!("the public address {}", self.address.non_empty()?))
    }

    fn amend_update(&self, body: &mut Json, prior: &Self, ip: &Json, call: &Call) {
        if self.port_id != prior.port_id || self.fixed_ip != prior.fixed_ip {
            point_at(body, &self.port_id, call);
        } else if *body != json!({}) && ip["port_id"].is_string() {
            // Any update chooses the port's address anew, and fails if there are several.
            body["port_id"] = ip["port_id"].clone();
            body["fixed_ip_address"] = ip["fixed_ip_address"].clone();
        }
    }

    async fn create(&mut self, cx: &Cx) -> Result<()> {
        let pools = pools_called(&self.service(cx, ServiceType::Network).await?, self.pool.text()).await?;
        let wanted = vec![("name".to_owned(), self.pool.or_default()), ("external".to_owned(), "true".to_owned())];
        let mut job = Job::open(self, Purpose::Create, cx).await?;
        let mut body = job.creation_body(self);
        body["floating_network_id"] = exactly_one(neutron::NETWORKS, pools, &wanted).at("pool")?["id"].take();

        let subnets = self.subnet_id.non_empty().map_or_else(|| self.subnet_ids.or_default(), |id| vec![id.into()]);
        let mut subnets = subnets.into_iter().peekable();
        let ip = loop {
            if let Some(id) = subnets.next().filter(|id| !id.is_empty()) {
                body["subnet_id"] = id.as_str().into();
                self.subnet_id.set(id);
            }
            match job.send_create_with(self, body.clone()).await {
                Err(refusal) if neutron::is_subnet_unusable(&refusal.cause) && subnets.peek().is_some() => {}
                outcome => break outcome?,
            }
        };
        job.finish(self, ip).await
    }

    async fn read(&mut self, cx: &Cx) -> Result<Presence> {
        let presence = engine::read(self, cx).await?;
        // An address never changes its pool, so only an import has to ask.
        if presence == Presence::Present && self.pool.non_empty().is_none() {
            let ip = self.collection_of(cx, neutron::FLOATING_IPS).await?.get(self.common.base.id.text()).await?;
            let networks = self.collection_of(cx, neutron::NETWORKS).await?;
            let pool = networks.get(text(&ip["floating_network_id"])).await?;
            self.pool.set(text(&pool[if pool["name"] == "" { "id" } else { "name" }]));
        }
        Ok(presence)
    }
}

/// Finds the one floating IP that matches all arguments.
#[derive(Model)]
pub struct FloatingIpLookup {
    #[tf(flatten, computed, except = ["value_specs", "subnet_id", "subnet_ids"])]
    #[tf(filters = ["region", "description", "tenant_id", "tags", "address", "port_id", "fixed_ip"])]
    ip: FloatingIp,
    /// The id of the external network that the address is from.
    #[tf(optional, computed, wire = "floating_network_id")]
    pool: Field<String>,
    /// `ACTIVE` if the address leads somewhere, otherwise `DOWN`.
    #[tf(optional, computed)]
    status: Field<String>,
}

impl Lookup for FloatingIpLookup {
    type Client = Session;

    const ABOUT: About =
        About::data_source("openstack_networking_floatingip_v2", Upstream::Sdk, "networking/getFloatingIp")
            .optional_upstream(&[
                "address",
                "description",
                "fixed_ip",
                "pool",
                "port_id",
                "region",
                "status",
                "tags",
                "tenant_id",
            ])
            .unfilled_upstream(&["tags"]);
    const DIALECT: &'static dyn Dialect = &Neutron::objects(neutron::FLOATING_IPS);
}
