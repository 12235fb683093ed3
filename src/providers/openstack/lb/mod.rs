//! Load balancers, on Octavia.

mod common;
mod dialect;
mod flavor;
mod l7;
mod listener;
mod load_balancer;
mod member;
mod members;
mod monitor;
mod pool;
mod quota;

use super::shared::prelude::*;

pub fn register(registry: &mut Registry<Session>) {
    registry
        .resource::<load_balancer::LoadBalancer>()
        .resource::<listener::Listener>()
        .resource::<pool::Pool>()
        .resource::<member::Member>()
        .resource::<members::Members>()
        .resource::<monitor::Monitor>()
        .resource::<l7::Policy>()
        .resource::<l7::Rule>()
        .resource::<flavor::Flavor>()
        .resource::<flavor::Profile>()
        .resource::<quota::Quota>()
        .data_source::<flavor::FlavorLookup>()
        .data_source::<flavor::DeprecatedFlavorLookup>()
        .data_source::<flavor::ProfileLookup>()
        .data_source::<load_balancer::LoadBalancerLookup>()
        .data_source::<listener::ListenerLookup>()
        .data_source::<pool::PoolLookup>();
}
