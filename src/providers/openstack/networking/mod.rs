//! Networks, ports, routers, security groups and floating IPs, on Neutron.

pub(super) mod claims;
mod common;
pub(super) mod dialect;
mod floating_ip;
mod floating_ip_association;
mod network;
mod port;
mod port_lookup;
mod port_parts;
mod port_security_groups;
mod route;
mod router;
mod router_interface;
mod search;
mod security_group;
mod security_group_rule;
mod subnet;
mod subnet_lookup;

use super::shared::prelude::*;

pub fn register(registry: &mut Registry<Session>) {
    registry
        .listable::<network::Network>()
        .resource::<subnet::Subnet>()
        .resource::<route::SubnetRoute>()
        .listable::<port::Port>()
        .resource::<port_security_groups::PortSecurityGroups>()
        .resource::<router::Router>()
        .resource::<router_interface::RouterInterface>()
        .resource::<route::RouterRoute>()
        .listable::<security_group::SecurityGroup>()
        .resource::<security_group_rule::SecurityGroupRule>()
        .resource::<floating_ip::FloatingIp>()
        .resource::<floating_ip_association::FloatingIpAssociation>()
        .data_source::<network::NetworkLookup>()
        .data_source::<subnet_lookup::SubnetLookup>()
        .data_source::<subnet_lookup::SubnetIds>()
        .data_source::<port_lookup::PortLookup>()
        .data_source::<port_lookup::PortIds>()
        .data_source::<router::RouterLookup>()
        .data_source::<security_group::SecurityGroupLookup>()
        .data_source::<floating_ip::FloatingIpLookup>();
}
