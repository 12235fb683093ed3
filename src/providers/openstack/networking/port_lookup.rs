//! The data sources `openstack_networking_port_v2` and `openstack_networking_port_ids_v2`

use super::port::Port;
use super::port_parts::{DhcpOption, with_blocks};
use super::search::{self, Ids};
use crate::clients::openstack::neutron::{self, items, text};
use crate::providers::openstack::shared::prelude::*;

const FILTERS: [&str; 11] = [
    "region",
    "name",
    "description",
    "tenant_id",
    "tags",
    "network_id",
    "admin_state_up",
    "mac_address",
    "device_owner",
    "device_id",
    "dns_name",
];

#[derive(Model)]
struct PortFilter {
    #[tf(flatten, computed, only = FILTERS, filters = FILTERS)]
    port: Port,
    /// The project that owns the port; the same as `tenant_id`.
    #[tf(optional, computed)]
    project_id: Field<String>,
    /// The port's status, such as `ACTIVE` or `DOWN`.
    #[tf(optional, computed)]
    status: Field<String>,
    /// The port has this address.
    #[tf(optional, local, check = address::ip())]
    fixed_ip: Field<String>,
    /// The port has at least one of these security groups.
    #[tf(optional, set, local)]
    security_group_ids: Field<Vec<String>>,
}

impl PortFilter {
    fn narrow(&self, mut query: Query) -> Query {
        let address = address::parse(self.fixed_ip.text());
        query.extend(address.map(|host| ("fixed_ips".to_owned(), format!("ip_address={}", host.addr()))));
        query
    }

    fn matches(&self, port: &Json) -> bool {
        let wanted = self.security_group_ids.items();
        wanted.is_empty() || items(&port["security_groups"]).iter().any(|id| wanted.iter().any(|it| it == text(id)))
    }
}

/// Finds the one port that matches all arguments.
#[derive(Model)]
pub struct PortLookup {
    #[tf(flatten)]
    filter: PortFilter,
    #[tf(flatten, computed)]
    #[tf(only = [
        "id", "all_tags", "all_fixed_ips", "all_security_group_ids", "allowed_address_pairs", "binding", "dns_assignment"
    ])]
    port: Port,
    /// The port's id.
    #[tf(optional, computed, wire = "id")]
    port_id: Field<String>,
    /// The DHCP options for this port alone.
    #[tf(reads = "extra_dhcp_opts")]
    extra_dhcp_option: Field<Vec<DhcpOption>>,
}

impl Lookup for PortLookup {
    const KIND: Kind = neutron::PORTS;

    fn query(&self) -> Query {
        self.filter.narrow(search::query(self))
    }

    fn matches(&self, port: &Json) -> bool {
        self.filter.matches(port)
    }

    fn take(&mut self, port: &Json) -> Result<()> {
        Ok(self.absorb(&with_blocks(port, &[]))?)
    }
}

lookup_data_source!(
    PortLookup,
    About::data_source("openstack_networking_port_v2", Upstream::Sdk, "networking/getPort")
);

/// Lists the ids of the ports that match all arguments.
#[derive(Model)]
pub struct PortIds {
    #[tf(flatten)]
    result: Ids,
    #[tf(flatten)]
    filter: PortFilter,
}

impl DataSource for PortIds {
    type Client = Session;

    const ABOUT: About = About::data_source("openstack_networking_port_ids_v2", Upstream::Sdk, "networking/getPortIds");

    async fn read(&mut self, cx: &Cx) -> Result<()> {
        let ports = self.locate(cx, ServiceType::Network).await?.collection(neutron::PORTS);
        let mut found = ports.list(&self.filter.narrow(self.result.sorted_query(self))).await?;
        found.retain(|port| self.filter.matches(port));
        self.result.take(&found, "");
        Ok(())
    }
}
