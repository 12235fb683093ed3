//! `openstack_lb_loadbalancer_v2`

use super::common::{Common, Reference, Status};
use super::dialect::Octavia;
use crate::clients::openstack::{neutron, octavia};
use crate::providers::openstack::networking::claims;
use crate::providers::openstack::networking::dialect::Neutron;
use crate::providers::openstack::shared::dialect::tags_filter;
use crate::providers::openstack::shared::holders::Users;
use crate::providers::openstack::shared::prelude::*;
use crate::transport::json::{items, text};

/// A virtual IP address that spreads connections over the members of its pools.
#[derive(Model)]
#[tf(at_least_one_of = ["vip_subnet_id", "vip_network_id", "vip_port_id"])]
pub struct LoadBalancer {
    #[tf(flatten)]
    common: Common,
    /// The subnet that the virtual IP is in.
    #[tf(optional, computed, replace)]
    vip_subnet_id: Field<String>,
    /// The network that the virtual IP is on.
    #[tf(optional, computed, replace)]
    vip_network_id: Field<String>,
    /// The port that holds the virtual IP. Octavia makes one by default.
    #[tf(optional, computed, replace)]
    vip_port_id: Field<String>,
    /// The virtual IP. Octavia picks a free address by default.
    #[tf(optional, computed, replace, check = address::ip(), same_as = address::same)]
    vip_address: Field<String>,
    /// The QoS policy of the virtual IP's port.
    #[tf(optional, clear_with_null)]
    vip_qos_policy_id: Field<String>,
    /// The load balancer flavor, which the operator defines.
    #[tf(optional, computed, replace)]
    flavor_id: Field<String>,
    /// The driver, such as `amphora` or `ovn`. Defaults to the cloud's.
    #[tf(optional, computed, replace, wire = "provider", same_as = same_driver)]
    loadbalancer_provider: Field<String>,
    /// The Octavia availability zone to run in.
    #[tf(optional, computed, replace)]
    availability_zone: Field<String>,
    /// All security groups of the virtual IP's port. Without any, they are left to the driver.
    #[tf(optional, computed, set, local)]
    security_group_ids: Field<Vec<String>>,
}

/// `octavia` is the amphora driver's former name.
fn same_driver(a: &str, b: &str) -> bool {
    [a, b].iter().all(|name| ["amphora", "octavia"].contains(name))
}

impl LoadBalancer {
    /// The groups that the virtual IP's port has. A load balancer that failed may have lost its port.
    async fn live_security_groups(&self, cx: &Cx) -> Result<Json> {
        let Some(port_id) = self.vip_port_id.non_empty() else { return Ok(Json::Null) };
        let port = self.collection_of(cx, neutron::PORTS).await?.get(port_id).await.or_absent()?;
        Ok(port.unwrap_or_default()["security_groups"].take())
    }

    async fn write_security_groups(&self, groups: &[String], cx: &Cx) -> Result<()> {
        if groups.is_empty() {
            return Ok(());
        }
        let change = |port: &Json| {
            let live = items(&port["security_groups"]);
            let is_done = live.len() == groups.len() && groups.iter().all(|id| live.iter().any(|it| it == id));
            Ok((!is_done).then(|| json!({"security_groups": groups})))
        };
        let ports = self.remote_of(cx, &Neutron::parents(neutron::PORTS)).await?;
        ports.edit(self.vip_port_id.text(), &change).await.map(drop).at("security_group_ids")
    }
}

impl Managed for LoadBalancer {
    type Client = Session;

    const ABOUT: About =
        About::resource("openstack_lb_loadbalancer_v2", Upstream::Sdk, Loses::Nothing, "loadbalancer/LoadBalancer")
            .timeouts(Timeouts { delete: Some(5), ..Timeouts::minutes(10) })
            .optional_upstream(&["availability_zone"])
            .uses(&[
                ("security_group_ids", "openstack_networking_secgroup_v2"),
                ("vip_qos_policy_id", "openstack_networking_qos_policy_v2"),
            ]);
    const REST: Rest = Rest::object(
        &Octavia { kind: octavia::LOAD_BALANCERS, anchors: &[("id", octavia::LOAD_BALANCERS)] },
        Proof::Mark("description"),
    )
    .hooks_apply(&["security_group_ids"])
    .held(Held::by(&[
        &Users::at(octavia::LISTENERS, "loadbalancers.id"),
        &Users::at(octavia::POOLS, "loadbalancers.id"),
    ]));

    async fn plan(&mut self, plan: &Plan<Self>) -> Result<()> {
        if let Some(prior) = plan.prior.as_ref().filter(|_| self.security_group_ids == Field::Known(Vec::new())) {
            self.security_group_ids = prior.security_group_ids.clone();
        }
        Ok(())
    }

    async fn create(&mut self, cx: &Cx) -> Result<()> {
        engine::create(self, cx).await?;
        self.write_security_groups(self.security_group_ids.items(), cx).await
    }

    async fn read(&mut self, cx: &Cx) -> Result<Presence> {
        let presence = engine::read(self, cx).await?;
        if presence == Presence::Present && self.vip_port_id.non_empty().is_some() {
            let live = self.live_security_groups(cx).await?;
            let groups = items(&live).iter().map(|id| text(id).to_owned());
            self.security_group_ids.set(groups.collect::<Vec<_>>());
        }
        Ok(presence)
    }

    async fn update(&mut self, prior: &Self, cx: &Cx) -> Result<()> {
        if cx.config().get("security_group_ids").is_empty() {
            return engine::update(self, prior, cx).await;
        }
        // The amphora driver puts its own group back on the port at an update, so the port is read before and written
        // after. Groups that the plan has not seen stay.
        let (old, new) = (prior.security_group_ids.items(), self.security_group_ids.items());
        let groups = claims::rewritten(&self.live_security_groups(cx).await?, old, new);
        engine::update(self, prior, cx).await?;
        self.write_security_groups(&groups, cx).await
    }
}

/// Finds a load balancer by its id or name.
#[derive(Model)]
#[tf(exactly_one_of = ["loadbalancer_id", "name"])]
pub struct LoadBalancerLookup {
    #[tf(flatten)]
    status: Status,
    #[tf(flatten, computed, except = ["tenant_id", "security_group_ids"])]
    #[tf(filters = ["region", "name", "description", "vip_address"])]
    load_balancer: LoadBalancer,
    /// The load balancer's id.
    #[tf(optional, computed, wire = "id")]
    loadbalancer_id: Field<String>,
    /// It has at least one of these tags.
    #[tf(optional, local)]
    tags_any: Field<Vec<String>>,
    /// Tags that it must not have, as Octavia's `not-tags` filter understands that.
    #[tf(optional, local)]
    tags_not: Field<Vec<String>>,
    /// It has none of these tags.
    #[tf(optional, local)]
    tags_not_any: Field<Vec<String>>,
    /// The load balancer's listeners.
    #[tf(set)]
    listeners: Field<Vec<Reference>>,
    /// The load balancer's pools.
    #[tf(set)]
    pools: Field<Vec<Reference>>,
    /// The load balancer's further addresses.
    #[tf(set, reads = "additional_vips[].ip_address")]
    additional_vips: Field<Vec<String>>,
}

impl Lookup for LoadBalancerLookup {
    type Client = Session;

    const ABOUT: About =
        About::data_source("openstack_lb_loadbalancer_v2", Upstream::Sdk, "loadbalancer/getLoadbalancerV2")
            .unfilled_upstream(&["loadbalancer_id"]);
    const DIALECT: &'static dyn Dialect = &Octavia::unanchored(octavia::LOAD_BALANCERS);

    fn amend_query(&self, query: &mut Query) {
        let filters =
            [("tags-any", &self.tags_any), ("not-tags", &self.tags_not), ("not-tags-any", &self.tags_not_any)];
        query.extend(filters.into_iter().filter_map(|(name, tags)| tags_filter(name, tags.items())));
    }
}
