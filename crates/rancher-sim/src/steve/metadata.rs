//! What Kubernetes and Rancher's webhook do to the `metadata` of any object.

use serde_json::Value;

use super::{Place, invalid};
use crate::exchange::{Outcome, Reply, text};
use crate::world::random_suffix;

/// Only the server writes these.
const OWN: [&str; 4] = ["uid", "creationTimestamp", "deletionTimestamp", "generation"];
/// Kubernetes drops every other key, such as those that Steve adds.
const WRITABLE: [&str; 8] =
    ["name", "generateName", "namespace", "resourceVersion", "labels", "annotations", "finalizers", "ownerReferences"];

pub(super) fn now() -> String {
    format!("{:.0}", jiff::Timestamp::now())
}

/// Gives an object what follows from its place, and an identity if it is new.
pub(super) fn identify(place: &Place, object: &mut Value) {
    object["apiVersion"] = place.of.api_version.into();
    object["kind"] = place.of.kind.into();
    let metadata = &mut object["metadata"];
    metadata["name"] = place.name().into();
    if place.of.is_namespaced {
        metadata["namespace"] = place.namespace().into();
    }
    if metadata["uid"].is_null() {
        metadata["uid"] = format!("{:032x}", fastrand::u128(..)).into();
        metadata["creationTimestamp"] = now().into();
        metadata["generation"] = 1.into();
    }
}

/// The metadata of a client's write as it would be stored, given that of the `old` object or null.
pub(super) fn admit(sent: &Value, old: &Value) -> Outcome<Value> {
    let malformed = || Reply::error(400, "BadRequest", "metadata cannot be read as an ObjectMeta");
    let mut kept = sent.as_object().cloned().ok_or_else(malformed)?;
    for map in ["labels", "annotations"].map(|name| &sent[name]).into_iter().filter(|it| !it.is_null()) {
        map.as_object().filter(|entries| entries.values().all(Value::is_string)).ok_or_else(malformed)?;
    }
    let is_empty = |it: &Value| it.is_null() || *it == "" || it.as_object().is_some_and(|map| map.is_empty());
    kept.retain(|key, value| WRITABLE.contains(&key.as_str()) && !is_empty(value));
    kept.extend(OWN.into_iter().filter_map(|key| Some((key.to_owned(), old.get(key)?.clone()))));
    for value in sent["labels"].as_object().into_iter().flat_map(|it| it.values()).map(text) {
        if value.len() > 63 || !value.bytes().all(|it| it.is_ascii_alphanumeric() || b"-_.".contains(&it)) {
            return Err(invalid(format!("metadata.labels: Invalid value: \"{value}\": not a valid label")));
        }
    }
    Ok(kept.into())
}

pub(super) fn name(metadata: &Value) -> Outcome<String> {
    let name: String = match text(&metadata["name"]) {
        "" => text(&metadata["generateName"]).chars().take(58).chain(random_suffix().chars()).collect(),
        name => name.to_owned(),
    };
    if name.len() > 253 || !name.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-' | b'.')) {
        let rule = "must be a lowercase RFC 1123 subdomain";
        return Err(invalid(format!("metadata.name: Invalid value: \"{name}\": {rule}")));
    }
    Ok(name)
}
