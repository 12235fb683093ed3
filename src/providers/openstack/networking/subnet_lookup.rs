//! The data sources `openstack_networking_subnet_v2` and `openstack_networking_subnet_ids_v2`

use regex_lite::Regex;

use super::dialect::Neutron;
use super::route::Hop;
use super::search::{self, Ids};
use super::subnet::{AllocationPool, Subnet};
use crate::clients::openstack::neutron;
use crate::providers::openstack::shared::prelude::*;
use crate::transport::json::text;

const FILTERS: [&str; 13] = [
    "region",
    "name",
    "description",
    "tenant_id",
    "tags",
    "network_id",
    "cidr",
    "ip_version",
    "gateway_ip",
    "ipv6_address_mode",
    "ipv6_ra_mode",
    "segment_id",
    "subnetpool_id",
];

#[derive(Model)]
struct SubnetFilter {
    #[tf(flatten, computed, only = FILTERS, filters = FILTERS)]
    subnet: Subnet,
    /// Whether instances are told their addresses by DHCP.
    #[tf(optional, computed, wire = "enable_dhcp")]
    dhcp_enabled: Field<bool>,
    /// Whether the ports' addresses are published in the external DNS service.
    #[tf(optional, computed, unsent)]
    dns_publish_fixed_ip: Field<bool>,
}

impl SubnetFilter {
    fn matches(&self, subnet: &Json) -> bool {
        search::flag_matches(&self.dns_publish_fixed_ip, &subnet["dns_publish_fixed_ip"])
    }
}

/// Finds the one subnet that matches all arguments.
#[derive(Model)]
pub struct SubnetLookup {
    #[tf(flatten)]
    filter: SubnetFilter,
    #[tf(flatten, computed, only = ["id", "all_tags", "enable_dhcp"])]
    subnet: Subnet,
    /// The subnet's id.
    #[tf(optional, computed, wire = "id")]
    subnet_id: Field<String>,
    /// The ranges from which ports get their addresses.
    allocation_pools: Field<Vec<AllocationPool>>,
    /// The DNS servers that instances are told of.
    #[tf(set)]
    dns_nameservers: Field<Vec<String>>,
    /// The device owners that the subnet is kept for.
    #[tf(set)]
    service_types: Field<Vec<String>>,
    /// The routes that instances are told of.
    host_routes: Field<Vec<Hop>>,
}

impl Lookup for SubnetLookup {
    type Client = Session;

    const ABOUT: About = About::data_source("openstack_networking_subnet_v2", Upstream::Sdk, "networking/getSubnet")
        .optional_upstream(&["dhcp_enabled", "dns_publish_fixed_ip", "tags"])
        .unfilled_upstream(&["dhcp_enabled", "subnet_id", "tags"]);
    const DIALECT: &'static dyn Dialect = &Neutron::objects(neutron::SUBNETS);

    fn matches(&self, subnet: &Json) -> bool {
        self.filter.matches(subnet)
    }
}

/// Lists the ids of the subnets that match all arguments.
#[derive(Model)]
pub struct SubnetIds {
    #[tf(flatten)]
    result: Ids,
    #[tf(flatten)]
    filter: SubnetFilter,
    /// A regular expression that some part of the name must match.
    #[tf(optional, local, check = check::regex(), conflicts_with = ["name"])]
    name_regex: Field<String>,
}

impl Lookup for SubnetIds {
    type Client = Session;

    const ABOUT: About =
        About::data_source("openstack_networking_subnet_ids_v2", Upstream::Sdk, "networking/getSubnetIdsV2")
            .optional_upstream(&[
                "cidr",
                "description",
                "dhcp_enabled",
                "dns_publish_fixed_ip",
                "gateway_ip",
                "ip_version",
                "ipv6_address_mode",
                "name",
                "network_id",
                "segment_id",
                "subnetpool_id",
                "tags",
                "tenant_id",
            ])
            .unfilled_upstream(&[
                "cidr",
                "description",
                "dhcp_enabled",
                "dns_publish_fixed_ip",
                "gateway_ip",
                "ip_version",
                "ipv6_address_mode",
                "ipv6_ra_mode",
                "name",
                "network_id",
                "segment_id",
                "subnetpool_id",
                "tags",
                "tenant_id",
            ]);
    const DIALECT: &'static dyn Dialect = &Neutron::objects(neutron::SUBNETS);

    fn amend_query(&self, query: &mut Query) {
        self.result.amend_query(query);
    }

    fn matches(&self, subnet: &Json) -> bool {
        self.filter.matches(subnet)
    }

    fn take(&mut self, mut found: Found) -> Result<()> {
        if let Some(pattern) = self.name_regex.non_empty() {
            let pattern = Regex::new(pattern).map_err(|error| Error::new(error.to_string())).at("name_regex")?;
            found.objects.retain(|subnet| subnet["name"] != "" && pattern.is_match(text(&subnet["name"])));
        }
        self.result.take(&found, ",");
        Ok(())
    }
}
