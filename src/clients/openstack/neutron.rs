//! Neutron: its collections, tags, guarded writes and router interfaces.

use std::time::Duration;

use serde_json::{Value, json};
use tokio::time::Instant;

use super::ServiceType::Network;
use super::{Collection, Kind};
use crate::transport::http::Method;
use crate::transport::wait::{self, Progress};
use crate::transport::{Error, ErrorKind, Result, lock};

pub const NETWORKS: Kind = Kind::new(Network, "networks", "network", "networks").listed_in_full();
pub const SUBNETS: Kind = Kind::new(Network, "subnets", "subnet", "subnets").listed_in_full();
pub const PORTS: Kind = Kind::new(Network, "ports", "port", "ports").listed_in_full();
pub const ROUTERS: Kind = Kind::new(Network, "routers", "router", "routers").listed_in_full();
pub const FLOATING_IPS: Kind = Kind::new(Network, "floatingips", "floatingip", "floatingips").listed_in_full();
pub const SECURITY_GROUPS: Kind =
    Kind::new(Network, "security-groups", "security_group", "security_groups").listed_in_full();
pub const SECURITY_GROUP_RULES: Kind =
    Kind::new(Network, "security-group-rules", "security_group_rule", "security_group_rules").listed_in_full();

/// How long a router interface that the same apply is adding may take to appear.
const WIRING_TIME: Duration = Duration::from_mins(1);

/// The items of a JSON list; none if it is anything else.
pub fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

/// A JSON text; `""` if it is anything else.
pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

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

/// Recognises, for a short while from now, the refusals that end once a subnet is attached to its
/// router. Nothing in a floating IP or a route refers to the interface, so Terraform makes them at once.
pub fn lacks_interface_for_now() -> impl Fn(&Error) -> bool {
    let started = Instant::now();
    move |refusal| {
        let lacks_interface = is_fault(refusal, &["ExternalGatewayForFloatingIPNotFound"])
            || is_fault(refusal, &["InvalidRoutes"]) && refusal.message.contains("not connected");
        lacks_interface && started.elapsed() < WIRING_TIME
    }
}

/// Makes the `attempt` with each subnet until one has a free address. Without any, Neutron chooses.
pub async fn on_first_subnet_with_room<'a, T, F: Future<Output = Result<T>>>(
    subnet_ids: &'a [String],
    attempt: impl Fn(Option<&'a str>) -> F,
) -> Result<T> {
    let Some((last, others)) = subnet_ids.split_last() else { return attempt(None).await };
    for subnet_id in others {
        match attempt(Some(subnet_id)).await {
            Err(refusal) if is_fault(&refusal, &["IpAddressGenerationFailure", "ExternalIpAddressExhausted"]) => {}
            outcome => return outcome,
        }
    }
    attempt(Some(last)).await
}

/// Writes the fields that `change` derives from the object as it is now, and gives the result.
///
/// Neutron refuses the write if the object has changed since it was read, and then all is done again.
/// That also follows a lost reply, so `change` must cope with seeing its own work.
pub async fn edit(collection: &Collection, id: &str, change: impl Fn(&Value) -> Option<Value>) -> Result<Value> {
    try_edit(collection, id, |object| Ok(change(object))).await
}

/// As [`edit`], for a `change` that may refuse.
pub async fn try_edit(
    collection: &Collection,
    id: &str,
    change: impl Fn(&Value) -> Result<Option<Value>>,
) -> Result<Value> {
    let noun = collection.kind().singular;
    let _turn = lock::exclusive(noun, id).await?;
    let attempt = || async {
        let object = collection.get(id).await?;
        let Some(fields) = change(&object)? else { return Ok(object) };
        let mut request = collection.update_request(id, fields)?;
        if let Some(revision) = object["revision_number"].as_u64() {
            request = request.header("if-match", format!("revision_number={revision}"));
        }
        collection.call(request).await
    };
    wait::while_busy(&format!("others to stop changing the {noun}"), |error| error.status == Some(412), attempt).await
}

/// Replaces all of an object's tags.
pub async fn set_tags(collection: &Collection, id: &str, tags: &[String]) -> Result<()> {
    let request = collection.request(Method::PUT, &[id, "tags"])?.json(&json!({"tags": tags}));
    collection.service().send(request).await.map(drop)
}

/// Attaches the `subnet_id` or `port_id` in `target`, and gives the id of the interface's port.
pub async fn add_interface(routers: &Collection, router_id: &str, target: &Value) -> Result<String> {
    // A PUT, but one that fails when repeated.
    let request = routers.request(Method::PUT, &[router_id, "add_router_interface"])?.json(target).repeatable(false);
    let reply = routers.service().send(request).await?;
    let interface: Value = reply.json()?;
    interface["port_id"].as_str().map(str::to_owned).ok_or_else(|| reply.unusable("it names no port"))
}

pub async fn remove_interface(routers: &Collection, router_id: &str, target: &Value) -> Result<()> {
    let _turn = lock::exclusive(ROUTERS.singular, router_id).await?;
    let request = routers.request(Method::PUT, &[router_id, "remove_router_interface"])?.json(target);
    routers.service().send(request).await.map(drop)
}
