//! `openstack_networking_network_v2`

use super::object::{self, Common};
use super::search;
use crate::clients::openstack::neutron::{self, items, text};
use crate::providers::openstack::shared::prelude::*;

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
    object::merged(network.clone(), if has_one { json!({"segments": [network]}) } else { json!({}) })
}

impl Rest for Network {
    const KIND: Kind = neutron::NETWORKS;

    fn creation_body(&self) -> Result<Json> {
        Ok(object::creation_body(self, self.segment_fields()))
    }

    fn update_body(&self, prior: &Self) -> Result<Option<Json>> {
        let segments = if self.segments == prior.segments { json!({}) } else { self.segment_fields() };
        Ok(object::update_body(self, prior, segments))
    }

    fn take(&mut self, network: &Json) -> Result<()> {
        self.absorb(&with_segment_list(network))?;
        if self.segments.is_unknown() {
            self.segments.set([]);
        }
        Ok(())
    }

    fn progress(network: &Json) -> transport::Result<Progress<()>> {
        neutron::progress(network)
    }
}

impl Resource for Network {
    const ABOUT: About =
        About::resource("openstack_networking_network_v2", Upstream::Sdk, Loses::Nothing, "networking/Network")
            .timeouts(Timeouts::minutes(10));
    rest_resource!(delete);

    async fn plan(&mut self, plan: &Plan<Self>) -> Result<()> {
        object::plan(self, plan);
        // Modules pass a zero and an empty block to leave the choice to the server.
        if plan.config.mtu == Field::Known(0) {
            self.mtu = plan.prior.as_ref().map_or(Field::Unknown, |prior| prior.mtu.clone());
        }
        if matches!(plan.config().get("segments").items(), [only] if only.children().all(Value::is_empty)) {
            self.segments = plan.prior.as_ref().map_or(Field::Unknown, |prior| prior.segments.clone());
        }
        Ok(())
    }

    async fn create(&mut self, cx: &Cx) -> Result<()> {
        object::create(self, cx).await
    }

    async fn read(&mut self, cx: &Cx) -> Result<Presence> {
        object::read(self, cx).await
    }

    async fn update(&mut self, prior: &Self, cx: &Cx) -> Result<()> {
        object::update(self, prior, cx).await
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
    const KIND: Kind = neutron::NETWORKS;

    fn query(&self) -> Query {
        search::query(self)
    }

    async fn search(&self, cx: &Cx) -> Result<Vec<Json>> {
        let service = self.service(cx, ServiceType::Network).await?;
        let mut found = service.collection(Self::KIND).list(&self.query()).await?;
        found.retain(|network| search::flag_matches(&self.transparent_vlan, &network["vlan_transparent"]));
        if let Some(cidr) = self.matching_subnet_cidr.non_empty() {
            let subnets = service.collection(neutron::SUBNETS).list(&[("cidr", cidr)]).await?;
            let ids: Vec<_> = subnets.iter().map(|subnet| text(&subnet["id"])).collect();
            found.retain(|network| items(&network["subnets"]).iter().any(|id| ids.contains(&text(id))));
        }
        Ok(found.iter().map(with_segment_list).collect())
    }
}

lookup_data_source!(
    NetworkLookup,
    About::data_source("openstack_networking_network_v2", Upstream::Sdk, "networking/getNetwork")
);
