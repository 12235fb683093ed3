//! Load balancers, on Octavia.

mod common;
mod dialect;
mod listener;
mod load_balancer;
mod member;
mod members;
mod monitor;
mod pool;

use super::shared::prelude::*;

pub fn register(registry: &mut Registry<Session>) {
    registry
        .resource::<load_balancer::LoadBalancer>()
        .resource::<listener::Listener>()
        .resource::<pool::Pool>()
        .resource::<member::Member>()
        .resource::<members::Members>()
        .resource::<monitor::Monitor>()
        .data_source::<load_balancer::LoadBalancerLookup>()
        .data_source::<listener::ListenerLookup>()
        .data_source::<pool::PoolLookup>();
}
