//! Octavia: its collections, and taking turns on a load balancer.
//!
//! Any change to a load balancer or one of its parts makes the whole of it refuse changes until it is done.

use serde_json::Value;

use super::ServiceType::LoadBalancer;
use super::{Kind, Service};
use crate::transport::lock::{self, Turn};
use crate::transport::wait::{self, Progress};
use crate::transport::{Error, ErrorKind, Result};

pub const LOAD_BALANCERS: Kind =
    Kind::new(LoadBalancer, "lbaas/loadbalancers", "loadbalancer", "loadbalancers").listed_in_full();
pub const LISTENERS: Kind = Kind::new(LoadBalancer, "lbaas/listeners", "listener", "listeners").listed_in_full();
pub const POOLS: Kind = Kind::new(LoadBalancer, "lbaas/pools", "pool", "pools").listed_in_full();
pub const MEMBERS: Kind =
    Kind::new(LoadBalancer, "lbaas/pools/{pool_id}/members", "member", "members").listed_in_full();
pub const MONITORS: Kind =
    Kind::new(LoadBalancer, "lbaas/healthmonitors", "healthmonitor", "healthmonitors").listed_in_full();
pub const L7_POLICIES: Kind = Kind::new(LoadBalancer, "lbaas/l7policies", "l7policy", "l7policies").listed_in_full();
pub const L7_RULES: Kind =
    Kind::new(LoadBalancer, "lbaas/l7policies/{l7policy_id}/rules", "rule", "rules").listed_in_full();
pub const FLAVORS: Kind = Kind::new(LoadBalancer, "lbaas/flavors", "flavor", "flavors");
pub const FLAVOR_PROFILES: Kind = Kind::new(LoadBalancer, "lbaas/flavorprofiles", "flavorprofile", "flavorprofiles");
pub const QUOTAS: Kind = Kind::new(LoadBalancer, "lbaas/quotas", "quota", "quotas");

/// Whether the last change to an object is done.
pub fn progress(object: &Value) -> Result<Progress<()>> {
    match object["provisioning_status"].as_str().unwrap_or_default() {
        "ERROR" => {
            let id = object["id"].as_str().unwrap_or_default();
            Err(Error::new(ErrorKind::Other, format!("Octavia reports the provisioning status ERROR for {id}"))
                .with_hint("Octavia gives no reason. Replace the object, or ask the operator for a failover."))
        }
        status if status.starts_with("PENDING_") => Ok(Progress::Pending(status.to_owned())),
        _ => Ok(Progress::Done(())),
    }
}

/// Whether a refusal is due to another change under way. Other conflicts, such as a port that is taken, last.
pub fn is_busy(refusal: &Error) -> bool {
    refusal.is(ErrorKind::Conflict) && ["immutable", "PENDING_"].iter().any(|sign| refusal.message.contains(sign))
}

/// Whether a load balancer was not deleted because of its listeners or pools. That is a 400.
pub fn has_children(refusal: &Error) -> bool {
    refusal.message.contains("it has children")
}

/// The load balancers that a listener or pool belongs to. There is always one.
pub fn load_balancer_of(part: &Value) -> &str {
    part["loadbalancers"][0]["id"].as_str().unwrap_or_default()
}

/// The right to change a load balancer and its parts, among the operations of this process.
pub struct Shift {
    service: Service,
    load_balancer_id: String,
    _turn: Turn,
}

impl Shift {
    /// Queues for the load balancer that is, or owns, this object, and waits until it accepts changes.
    pub async fn begin(service: Service, kind: Kind, id: &str) -> Result<Self> {
        let load_balancer_id = if kind.path == LOAD_BALANCERS.path {
            id.to_owned()
        } else {
            let mut part = service.collection(kind).get(id).await?;
            // A policy names only its listener.
            if let Some(listener) = part["listener_id"].as_str() {
                part = service.collection(LISTENERS).get(listener).await?;
            }
            load_balancer_of(&part).to_owned()
        };
        let turn = lock::exclusive("parts of", &load_balancer_id).await?;
        let shift = Self { service, load_balancer_id, _turn: turn };
        shift.wait_until_idle().await?;
        Ok(shift)
    }

    pub async fn wait_until_idle(&self) -> Result<()> {
        let load_balancers = self.service.collection(LOAD_BALANCERS);
        let poll = || async { progress(&load_balancers.get(&self.load_balancer_id).await?) };
        wait::until("the load balancer to finish a change", poll).await
    }
}
