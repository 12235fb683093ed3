//! Networks, ports, routers, security groups and what belongs to them, on Neutron.

mod address_group;
mod address_scope;
mod bgp;
pub(super) mod claims;
pub(super) mod common;
pub(super) mod dialect;
mod floating_ip;
mod floating_ip_association;
mod holders;
mod network;
mod port;
mod port_forwarding;
mod port_lookup;
mod port_parts;
mod port_security_groups;
mod qos_policy;
mod qos_rules;
mod quota;
mod rbac_policy;
mod route;
mod router;
mod router_interface;
mod search;
mod security_group;
mod security_group_rule;
mod segment;
mod subnet;
mod subnet_lookup;
mod subnet_pool;
mod tap_mirror;
mod trunk;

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
    registry.resource::<address_group::AddressGroup>();
    registry.resource::<address_scope::AddressScope>().data_source::<address_scope::AddressScopeLookup>();
    registry.resource::<bgp::Peer>().resource::<bgp::Speaker>();
    registry.resource::<port_forwarding::PortForwarding>();
    registry.resource::<qos_policy::QosPolicy>().data_source::<qos_policy::QosPolicyLookup>();
    registry.resource::<qos_rules::BandwidthLimit>().data_source::<qos_rules::BandwidthLimitLookup>();
    registry.resource::<qos_rules::DscpMarking>().data_source::<qos_rules::DscpMarkingLookup>();
    registry.resource::<qos_rules::MinimumBandwidth>().data_source::<qos_rules::MinimumBandwidthLookup>();
    registry.resource::<quota::Quota>().data_source::<quota::QuotaLookup>();
    registry.resource::<rbac_policy::RbacPolicy>();
    registry.resource::<route::RouterRoutes>();
    registry.resource::<segment::Segment>().data_source::<segment::SegmentLookup>();
    registry.resource::<subnet_pool::SubnetPool>().data_source::<subnet_pool::SubnetPoolLookup>();
    registry.resource::<tap_mirror::TapMirror>();
    registry.resource::<trunk::Trunk>().data_source::<trunk::TrunkLookup>();
}
