//! Neutron: its collections, tags, guarded writes and router interfaces.

use std::time::Duration;

use serde_json::{Value, json};

use super::ServiceType::Network;
use super::{Collection, Kind};
use crate::transport::http::{Method, Request};
use crate::transport::json::{items, text};
use crate::transport::wait::Progress;
use crate::transport::{Error, ErrorKind, OrAbsent, Result};

pub const NETWORKS: Kind = Kind::new(Network, "networks", "network", "networks").listed_in_full();
pub const SUBNETS: Kind = Kind::new(Network, "subnets", "subnet", "subnets").listed_in_full();
pub const PORTS: Kind = Kind::new(Network, "ports", "port", "ports").listed_in_full();
pub const ROUTERS: Kind = Kind::new(Network, "routers", "router", "routers").listed_in_full();
pub const FLOATING_IPS: Kind = Kind::new(Network, "floatingips", "floatingip", "floatingips").listed_in_full();
pub const SECURITY_GROUPS: Kind =
    Kind::new(Network, "security-groups", "security_group", "security_groups").listed_in_full();
pub const SECURITY_GROUP_RULES: Kind =
    Kind::new(Network, "security-group-rules", "security_group_rule", "security_group_rules").listed_in_full();
pub const ADDRESS_GROUPS: Kind = Kind::new(Network, "address-groups", "address_group", "address_groups");
pub const ADDRESS_SCOPES: Kind = Kind::new(Network, "address-scopes", "address_scope", "address_scopes");
pub const SUBNET_POOLS: Kind = Kind::new(Network, "subnetpools", "subnetpool", "subnetpools");
pub const SEGMENTS: Kind = Kind::new(Network, "segments", "segment", "segments");
pub const TRUNKS: Kind = Kind::new(Network, "trunks", "trunk", "trunks");
pub const PORT_FORWARDINGS: Kind =
    Kind::new(Network, "floatingips/{floatingip_id}/port_forwardings", "port_forwarding", "port_forwardings");
pub const RBAC_POLICIES: Kind = Kind::new(Network, "rbac-policies", "rbac_policy", "rbac_policies");
pub const QUOTAS: Kind = Kind::new(Network, "quotas", "quota", "quotas");
pub const QOS_POLICIES: Kind = Kind::new(Network, "qos/policies", "policy", "policies");

/// How long a router interface that the same apply is adding may take to appear.
pub const WIRING_TIME: Duration = Duration::from_mins(1);

/// Whether a new object is ready. `DOWN` is: it only means that nothing uses the object yet.
pub fn progress(object: &Value) -> Result<Progress<()>> {
    match text(&object["status"]) {
        "ERROR" => Err(Error::new(ErrorKind::Other, "Neutron reports the status ERROR")
            .with_hint("Neutron gives no reason. The cloud's operator can find it in the server's log.")),
        status @ ("BUILD" | "ALLOCATING" | "PENDING_CREATE" | "PENDING_UPDATE") => Ok(Progress::Pending(status.into())),
        _ => Ok(Progress::Done(())),
    }
}

/// Whether Neutron gave the refusal one of these names.
pub fn is_fault(refusal: &Error, names: &[&str]) -> bool {
    refusal.code.as_deref().is_some_and(|code| names.contains(&code))
}

/// Whether the refusal ends once a subnet is attached to its router. Nothing in a floating IP, a forwarding or a route refers to
/// the interface, so Terraform makes them at once.
pub fn lacks_interface(refusal: &Error) -> bool {
    is_fault(refusal, &["ExternalGatewayForFloatingIPNotFound"])
        || is_fault(refusal, &["InvalidRoutes"]) && refusal.message.contains("not connected")
        || refusal.message.contains("is not reachable from subnet")
}

/// Whether another subnet may do where this one was refused: it is full, or gone.
pub fn is_subnet_unusable(refusal: &Error) -> bool {
    refusal.status == Some(404) || is_fault(refusal, &["IpAddressGenerationFailure", "ExternalIpAddressExhausted"])
}

/// Sets `fields`. Neutron refuses that with 412 if the object has moved on from `revision`.
pub async fn update(collection: &Collection, id: &str, revision: Option<u64>, fields: Value) -> Result<Value> {
    // A gateway changes in several transactions, the first of which raises the revision. A later one then fails the
    // condition, and leaves the router with a port that is no gateway and blocks a new one.
    let revision = revision.filter(|_| fields.get("external_gateway_info").is_none());
    let request = collection.update_request(id, fields)?;
    let Some(revision) = revision else { return collection.call(request).await };
    match collection.call(request.clone().header("if-match", format!("revision_number={revision}"))).await {
        // With OVN up to Victoria, the request's own work can raise the revision before it is checked
        // (Neutron bug 1909008). Then nobody has changed the object, and the condition can never be met.
        Err(refusal) if refusal.status == Some(412) && collection.get(id).await?["revision_number"] == revision => {
            collection.call(request).await
        }
        outcome => outcome,
    }
}

/// Takes an object from the tags it was `seen` with to those `wanted`, and leaves any that it has gained meanwhile.
pub async fn change_tags(collection: &Collection, id: &str, seen: &Value, wanted: &[String]) -> Result<()> {
    let seen: Vec<_> = items(seen).iter().map(text).collect();
    let added = wanted.iter().map(String::as_str).filter(|tag| !seen.contains(tag)).map(|tag| (Method::PUT, tag));
    let removed = seen.iter().filter(|tag| !wanted.iter().any(|it| it == *tag)).map(|tag| (Method::DELETE, *tag));
    let changes: Vec<_> = added.chain(removed).collect();
    // Neutron's router would read these as a path or a format, however they are escaped. The whole list has no guard.
    if changes.iter().any(|(_, tag)| tag.is_empty() || tag.contains(['/', '.'])) {
        return set_tags(collection, id, wanted).await;
    }
    for (method, tag) in changes {
        let is_removal = method == Method::DELETE;
        let outcome = collection.service().send(collection.request(method, &[id, "tags", tag])?).await;
        if is_removal { outcome.or_absent().map(drop)? } else { outcome.map(drop)? }
    }
    Ok(())
}

/// Replaces all of an object's tags.
pub async fn set_tags(collection: &Collection, id: &str, tags: &[String]) -> Result<()> {
    let request = collection.request(Method::PUT, &[id, "tags"])?.json(&json!({"tags": tags}));
    collection.service().send(request).await.map(drop)
}

/// A call such as `add_subports` on one object.
pub fn action(collection: &Collection, id: &str, name: &str, body: &Value) -> Result<Request> {
    Ok(collection.request(Method::PUT, &[id, name])?.json(body))
}

/// Attaches the `subnet_id` or `port_id` in `target`, and gives the id of the interface's port.
pub async fn add_interface(routers: &Collection, router_id: &str, target: &Value) -> Result<String> {
    // A PUT, but one that fails when repeated.
    let request = action(routers, router_id, "add_router_interface", target)?.repeatable(false);
    let reply = routers.service().send(request).await?;
    let interface: Value = reply.json()?;
    interface["port_id"].as_str().map(str::to_owned).ok_or_else(|| reply.unusable("it names no port"))
}

pub async fn remove_interface(routers: &Collection, router_id: &str, target: &Value) -> Result<()> {
    routers.service().send(action(routers, router_id, "remove_router_interface", target)?).await.map(drop)
}
