//! `openstack_networking_network_v2`

use super::common::{Common, MARKED};
use super::dialect::Neutron;
use super::holders::{Ports, is_not_an_agents};
use super::search;
use crate::clients::openstack::neutron;
use crate::providers::openstack::shared::holders::Users;
use crate::providers::openstack::shared::prelude::*;
use crate::transport::json::{items, merge, merged, text};

/// A layer 2 network, which holds subnets and ports.
#[derive(Model)]
pub struct Network {
    #[tf(flatten)]
    common: Common,
    /// The network's name. It need not be unique.
    #[tf(optional)]
    name: Field<String>,
    /// Whether the network carries traffic. True by default.
    #[tf(optional, computed)]
    admin_state_up: Field<bool>,
    /// Whether every project may use the network.
    #[tf(optional, computed)]
    shared: Field<bool>,
    /// Whether routers and floating IPs can reach the outside through this network.
    #[tf(optional, computed, omit_empty, wire = "router:external")]
    external: Field<bool>,
    /// The physical segments that carry the network. Usually only an administrator can set or see them.
    #[tf(block, set, computed, unsent, keep_if_absent)]
    segments: Field<Vec<Segment>>,
    /// The availability zones in which to run the network's DHCP servers.
    #[tf(optional, computed, set, replace)]
    availability_zone_hints: Field<Vec<String>>,
    /// Whether frames keep the VLAN tags that instances give them.
    #[tf(optional, computed, replace, omit_empty, wire = "vlan_transparent")]
    transparent_vlan: Field<bool>,
    /// Whether new ports get security groups and protection from spoofing.
    #[tf(optional, computed)]
    port_security_enabled: Field<bool>,
    /// The largest packet in bytes. Defaults to the most that the segments allow.
    #[tf(optional, computed, omit_empty, range = 0..)]
    mtu: Field<i64>,
    /// The zone in which the ports' names are published, with a dot at the end.
    #[tf(optional, computed, check = address::dns_domain(), same_as = str::eq_ignore_ascii_case)]
    dns_domain: Field<String>,
    /// The QoS policy of ports that have none of their own.
    #[tf(optional, computed)]
    qos_policy_id: Field<String>,
}

#[derive(Clone, PartialEq, Model)]
#[tf(each = Attribute::omit_empty)]
struct Segment {
    /// The name that the operator gave the physical network.
    #[tf(optional, wire = "provider:physical_network")]
    physical_network: Field<String>,
    /// The kind of segment, such as `flat`, `vlan`, `vxlan` or `geneve`.
    #[tf(optional, wire = "provider:network_type")]
    network_type: Field<String>,
    /// The VLAN id or tunnel id. Neutron picks a free one by default.
    #[tf(optional, computed, wire = "provider:segmentation_id")]
    segmentation_id: Field<i64>,
}

impl Network {
    /// Neutron has a list for several segments, and fields of the network itself for one.
    fn segment_fields(&self) -> Json {
        match self.segments.items() {
            [] => json!({}),
            [only] => only.to_json(),
            several => json!({"segments": several.iter().map(Segment::to_json).collect::<Json>()}),
        }
    }
}

fn with_segment_list(network: &Json) -> Json {
    let has_one = network["provider:network_type"].is_string();
    merged(network.clone(), if has_one { json!({"segments": [network]}) } else { json!({}) })
}

impl Managed for Network {
    type Client = Session;

    const ABOUT: About =
        About::resource("openstack_networking_network_v2", Upstream::Sdk, Loses::Nothing, "networking/Network")
            .timeouts(Timeouts::minutes(10))
            .adds(&["timeouts.update"])
            .uses(&[("qos_policy_id", "openstack_networking_qos_policy_v2")]);
    const REST: Rest = Rest::object(&Neutron::objects(neutron::NETWORKS), MARKED)
        .hooks_apply(&["segments"])
        .held(Held::by(&[&Ports(Users::by(neutron::PORTS, "network_id").only(is_not_an_agents))]));

    fn take(&mut self, network: &Json) -> Result<()> {
        self.absorb(&with_segment_list(network))?;
        if self.segments.is_unknown() {
            self.segments.set([]);
        }
        Ok(())
    }

    async fn plan(&mut self, plan: &Plan<Self>) -> Result<()> {
        // Modules pass a zero and an empty block to leave the choice to the server.
        if plan.config.mtu == Field::Known(0) {
            self.mtu = plan.prior.as_ref().map_or(Field::Unknown, |prior| prior.mtu.clone());
        }
        if matches!(plan.config().get("segments").items(), [only] if only.children().all(Value::is_empty)) {
            self.segments = plan.prior.as_ref().map_or(Field::Unknown, |prior| prior.segments.clone());
        }
        Ok(())
    }

    fn amend_creation(&self, body: &mut Json) {
        merge(body, self.segment_fields());
    }

    fn amend_update(&self, body: &mut Json, prior: &Self, _live: &Json, _call: &Call) {
        if self.segments != prior.segments {
            merge(body, self.segment_fields());
        }
    }
}

impl Listable for Network {
    type Filter = search::Filter;

    async fn list(filter: Self::Filter, cx: &Cx) -> Result<Vec<Self>> {
        search::list(&filter, cx).await
    }
}

/// Finds the one network that matches all arguments.
#[derive(Model)]
pub struct NetworkLookup {
    #[tf(flatten, computed, except = ["value_specs", "port_security_enabled", "qos_policy_id"])]
    #[tf(filters = ["region", "name", "description", "tenant_id", "tags", "mtu"])]
    network: Network,
    /// The network's id.
    #[tf(optional, computed, wire = "id")]
    network_id: Field<String>,
    /// The network's status, such as `ACTIVE`.
    #[tf(optional, computed)]
    status: Field<String>,
    /// The network has a subnet with this CIDR.
    #[tf(optional, local)]
    matching_subnet_cidr: Field<String>,
    /// Whether routers and floating IPs can reach the outside through this network.
    #[tf(optional, computed, wire = "router:external")]
    external: Field<bool>,
    /// Whether frames keep the VLAN tags that instances give them.
    #[tf(optional, computed, unsent, reads = "vlan_transparent")]
    transparent_vlan: Field<bool>,
    /// `"true"` if the network carries traffic, otherwise `"false"`.
    admin_state_up: Field<String>,
    /// `"true"` if every project may use the network, otherwise `"false"`.
    shared: Field<String>,
    /// The availability zones asked for the network's DHCP servers.
    availability_zone_hints: Field<Vec<String>>,
    /// The ids of the network's subnets.
    subnets: Field<Vec<String>>,
}

impl Lookup for NetworkLookup {
    type Client = Session;

    const ABOUT: About = About::data_source("openstack_networking_network_v2", Upstream::Sdk, "networking/getNetwork")
        .optional_upstream(&[
            "description",
            "external",
            "mtu",
            "name",
            "network_id",
            "status",
            "tags",
            "tenant_id",
            "transparent_vlan",
        ])
        .unfilled_upstream(&["network_id", "status", "tags"]);
    const DIALECT: &'static dyn Dialect = &Neutron::objects(neutron::NETWORKS);

    fn matches(&self, network: &Json) -> bool {
        search::flag_matches(&self.transparent_vlan, &network["vlan_transparent"])
    }

    async fn search(&self, cx: &Cx) -> Result<Found> {
        let mut found = engine::search(self, cx).await?;
        if let Some(cidr) = self.matching_subnet_cidr.non_empty() {
            let subnets = self.collection_of(cx, neutron::SUBNETS).await?.list(&[("cidr", cidr)]).await?;
            let ids: Vec<_> = subnets.iter().map(|subnet| text(&subnet["id"])).collect();
            found.objects.retain(|network| items(&network["subnets"]).iter().any(|id| ids.contains(&text(id))));
        }
        Ok(found)
    }

    fn take(&mut self, found: Found) -> Result<()> {
        Ok(self.absorb(&with_segment_list(&found.only()?))?)
    }
}
