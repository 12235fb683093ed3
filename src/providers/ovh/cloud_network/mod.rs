//! Public Cloud's networking in API v1: private networks, gateways, load balancers and public addresses.

mod addresses;
mod gateway;
mod listener;
pub(super) mod load_balancer;
mod log_subscription;
pub(super) mod parts;
mod private_network;
mod region_network;
mod regional_subnet;
mod subnet;

use super::prelude::*;

pub fn register(registry: &mut Registry<Api>) {
    registry.resource::<private_network::PrivateNetwork>().resource::<region_network::RegionNetwork>();
    registry.data_source::<private_network::NetworkLookup>().data_source::<private_network::NetworkList>();
    registry.data_source::<private_network::VrackLookup>();
    registry.resource::<subnet::Subnet>().resource::<regional_subnet::RegionalSubnet>();
    registry.data_source::<subnet::SubnetList>();
    registry.resource::<gateway::Gateway>().resource::<gateway::GatewayInterface>();
    registry.data_source::<gateway::GatewayLookup>().data_source::<gateway::InterfaceLookup>();
    registry.resource::<load_balancer::LoadBalancer>().data_source::<load_balancer::FlavorList>();
    registry.data_source::<load_balancer::LoadBalancerLookup>().data_source::<load_balancer::LoadBalancerList>();
    registry.resource::<log_subscription::Subscription>();
    registry.data_source::<log_subscription::SubscriptionLookup>().data_source::<log_subscription::SubscriptionList>();
    registry.resource::<addresses::FailoverIp>();
    registry.data_source::<addresses::FailoverIpLookup>().data_source::<addresses::FloatingIpList>();
}
