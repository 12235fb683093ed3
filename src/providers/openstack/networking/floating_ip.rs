//! `openstack_networking_floatingip_v2`

use super::floating_ip_association::point_at;
use super::object::{self, Common};
use super::search;
use crate::clients::openstack::neutron::{self, text};
use crate::providers::openstack::shared::prelude::*;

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
    #[tf(optional, computed, unsent, unreadable)]
    subnet_id: Field<String>,
    /// Subnets of the pool to try in turn. They have no effect on an existing address.
    #[tf(optional, unsent, unreadable, conflicts_with = ["subnet_id"])]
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
        let Some(ip) = service.collection(Self::KIND).get(base.id.text()).await.or_absent()? else { return Ok(false) };
        Ok(pools_called(&service, pool).await?.iter().any(|network| network["id"] == ip["floating_network_id"]))
    }

    /// Gives the new floating IP, and the subnet that it was asked from.
    async fn allocate(&self, service: &Service) -> Result<(Json, String)> {
        let wanted = vec![("name".to_owned(), self.pool.or_default()), ("external".to_owned(), "true".to_owned())];
        let pool =
            exactly_one(neutron::NETWORKS, pools_called(service, self.pool.text()).await?, &wanted).at("pool")?;
        let body = object::creation_body(self, json!({"floating_network_id": pool["id"]}));
        let namesakes: Query = scalars(&body).filter(|(name, _)| Self::FOUND_BY.contains(&name.as_str())).collect();
        let (ips, body, namesakes) = (&service.collection(Self::KIND), &body, &namesakes);
        let candidates = self.subnet_id.non_empty().map_or_else(|| self.subnet_ids.or_default(), |id| vec![id.into()]);
        let attempt = async |subnet_id: Option<String>| {
            let body = object::merged(body.clone(), subnet_id.iter().map(|id| ("subnet_id", id.as_str())).collect());
            let create = || create_in(ips, &body, namesakes, |_| true);
            let ip = wait::while_busy("the port to be reachable", neutron::lacks_interface_for_now(), create).await?;
            Ok((ip, subnet_id.unwrap_or_default()))
        };
        Ok(neutron::on_first_subnet_with_room(&candidates, |id| attempt(id.map(str::to_owned))).await?)
    }
}

impl Rest for FloatingIp {
    const KIND: Kind = neutron::FLOATING_IPS;
    const FOUND_BY: &'static [&'static str] = &["floating_network_id", "floating_ip_address", "description", "port_id"];

    fn update_body(&self, prior: &Self) -> Result<Option<Json>> {
        Ok(self.common.changes_json(&prior.common))
    }

    fn progress(ip: &Json) -> transport::Result<Progress<()>> {
        neutron::progress(ip)
    }
}

impl Resource for FloatingIp {
    const ABOUT: About = About::resource(
        "openstack_networking_floatingip_v2",
        Upstream::Sdk,
        Loses::Data("its public address"),
        "networking/FloatingIp",
    )
    .timeouts(Timeouts::minutes(10));
    rest_resource!(delete);

    fn validate(&self, diagnostics: &mut Diagnostics) {
        if self.pool.is_null() && variable(POOL_VARIABLE).is_none() {
            diagnostics.error("pool", "Missing argument", format!("Set `pool`, or the variable {POOL_VARIABLE}."));
        }
    }

    async fn plan(&mut self, plan: &Plan<Self>) -> Result<()> {
        object::plan(self, plan);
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

    async fn create(&mut self, cx: &Cx) -> Result<()> {
        let service = self.locate(cx, ServiceType::Network).await?;
        let (ip, subnet_id) = self.allocate(&service).await?;
        self.common.base.id.set(text(&ip["id"]));
        self.subnet_id.set(subnet_id);
        object::finish_create(self, ip, cx).await
    }

    async fn read(&mut self, cx: &Cx) -> Result<Presence> {
        let presence = object::read(self, cx).await?;
        // An address never changes its pool, so only an import has to ask.
        if presence == Presence::Present && self.pool.non_empty().is_none() {
            let ip = self.collection(cx).await?.get(self.common.base.id.text()).await?;
            let networks = self.collection_of(cx, neutron::NETWORKS).await?;
            let pool = networks.get(text(&ip["floating_network_id"])).await?;
            self.pool.set(text(&pool[if pool["name"] == "" { "id" } else { "name" }]));
        }
        Ok(presence)
    }

    async fn update(&mut self, prior: &Self, cx: &Cx) -> Result<()> {
        let mut updated = object::send_changes(self, prior, cx).await?;
        if self.port_id != prior.port_id || self.fixed_ip != prior.fixed_ip {
            let ips = self.collection(cx).await?;
            updated = point_at(&ips, self.common.base.id.text(), self.port_id.text(), cx).await?;
        }
        object::finish_update(self, prior, updated, cx).await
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
    const KIND: Kind = neutron::FLOATING_IPS;

    fn query(&self) -> Query {
        search::query(self)
    }
}

lookup_data_source!(
    FloatingIpLookup,
    About::data_source("openstack_networking_floatingip_v2", Upstream::Sdk, "networking/getFloatingIp")
);
