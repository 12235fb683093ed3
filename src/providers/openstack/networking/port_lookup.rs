//! The data sources `openstack_networking_port_v2` and `openstack_networking_port_ids_v2`

use super::dialect::Neutron;
use super::port::Port;
use super::port_parts::{DhcpOption, with_blocks};
use super::search::Ids;
use crate::clients::openstack::neutron;
use crate::providers::openstack::shared::prelude::*;
use crate::transport::json::{items, text};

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
    fn narrow(&self, query: &mut Query) {
        let address = address::parse(self.fixed_ip.text());
        query.extend(address.map(|host| ("fixed_ips".to_owned(), format!("ip_address={}", host.addr()))));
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
    type Client = Session;

    const ABOUT: About = About::data_source("openstack_networking_port_v2", Upstream::Sdk, "networking/getPort")
        .optional_upstream(&[
            "admin_state_up",
            "description",
            "device_id",
            "device_owner",
            "dns_name",
            "mac_address",
            "name",
            "network_id",
            "port_id",
            "project_id",
            "region",
            "status",
            "tags",
            "tenant_id",
        ])
        .unfilled_upstream(&["status", "tags"]);
    const DIALECT: &'static dyn Dialect = &Neutron::objects(neutron::PORTS);

    fn matches(&self, port: &Json) -> bool {
        self.filter.matches(port)
    }

    fn amend_query(&self, query: &mut Query) {
        self.filter.narrow(query);
    }

    fn take(&mut self, found: Found) -> Result<()> {
        Ok(self.absorb(&with_blocks(&found.only()?, &[]))?)
    }
}

/// Lists the ids of the ports that match all arguments.
#[derive(Model)]
pub struct PortIds {
    #[tf(flatten)]
    result: Ids,
    #[tf(flatten)]
    filter: PortFilter,
}

impl Lookup for PortIds {
    type Client = Session;

    const ABOUT: About = About::data_source("openstack_networking_port_ids_v2", Upstream::Sdk, "networking/getPortIds")
        .optional_upstream(&[
            "admin_state_up",
            "description",
            "device_id",
            "device_owner",
            "dns_name",
            "mac_address",
            "name",
            "network_id",
            "project_id",
            "region",
            "status",
            "tags",
            "tenant_id",
        ])
        .unfilled_upstream(&[
            "admin_state_up",
            "description",
            "device_id",
            "device_owner",
            "dns_name",
            "mac_address",
            "name",
            "network_id",
            "project_id",
            "status",
            "tags",
            "tenant_id",
        ]);
    const DIALECT: &'static dyn Dialect = &Neutron::objects(neutron::PORTS);

    fn amend_query(&self, query: &mut Query) {
        self.result.amend_query(query);
        self.filter.narrow(query);
    }

    fn matches(&self, port: &Json) -> bool {
        self.filter.matches(port)
    }

    fn take(&mut self, found: Found) -> Result<()> {
        self.result.take(&found, "");
        Ok(())
    }
}
