//! What a target spec means, apart from how it is spelled.
//!
//! The API sorts lists, respells addresses, fills in defaults and drops empty values. None of that is a
//! change. A field has the same name and nature in every kind of object, so one set of tables serves all.

use std::collections::{HashMap, VecDeque};
use std::net::IpAddr;

use ipnet::IpNet;
use serde_json::{Map, Value};

const UNORDERED: [&str; 7] = ["allocationPools", "networks", "rules", "securityGroups", "shares", "subnets", "volumes"];
const ADDRESSES: [&str; 8] =
    ["accessTo", "cidr", "dnsNameservers", "end", "gatewayIp", "ip", "remoteIpPrefix", "start"];
const DEFAULTS: [(&str, &str); 2] = [("accessLevel", "READ_WRITE"), ("role", "DATA")];

pub(super) fn is_unordered(field: &str) -> bool {
    UNORDERED.contains(&field)
}

/// The one spelling of `value`, found under the name `field`. Everything that says nothing is null.
pub fn meaning(field: &str, value: &Value) -> Value {
    match value {
        Value::Bool(false) => Value::Null,
        Value::String(text) if text.is_empty() || DEFAULTS.contains(&(field, text)) => Value::Null,
        Value::String(text) if ADDRESSES.contains(&field) => canonical_address(text).into(),
        Value::Array(items) if items.is_empty() => Value::Null,
        Value::Array(items) => {
            let mut items: Vec<_> = items.iter().map(|item| meaning(field, item)).collect();
            if is_unordered(field) {
                items.sort_by_cached_key(Value::to_string);
            }
            items.into()
        }
        Value::Object(fields) => {
            let meanings = fields.iter().map(|(name, value)| (name.clone(), meaning(name, value)));
            let mut fields: Map<_, _> = meanings.filter(|(_, value)| !value.is_null()).collect();
            fields.sort_keys();
            if fields.is_empty() { Value::Null } else { fields.into() }
        }
        other => other.clone(),
    }
}

fn canonical_address(text: &str) -> String {
    let address = text.parse::<IpAddr>().map(|address| address.to_string());
    address.or_else(|_| text.parse::<IpNet>().map(|prefix| prefix.to_string())).unwrap_or_else(|_| text.into())
}

pub fn same(field: &str, a: &Value, b: &Value) -> bool {
    meaning(field, a) == meaning(field, b)
}

/// `live`, in the order and spelling of `written` wherever the two mean the same.
pub fn as_written(field: &str, written: &Value, live: &Value) -> Value {
    match (written, live) {
        // With nothing to follow, as after an import, the API's spelling stands.
        (Value::Null, Value::Object(_)) => live.clone(),
        _ if same(field, written, live) => written.clone(),
        (Value::Object(old), Value::Object(new)) => {
            let names = old.keys().chain(new.keys());
            names.map(|name| (name.clone(), as_written(name, &written[name], &live[name]))).collect()
        }
        (Value::Array(written), Value::Array(live)) if is_unordered(field) => in_written_order(field, written, live),
        _ => live.clone(),
    }
}

/// The written entries that are still there, each matched once, then the others in the API's order.
fn in_written_order(field: &str, written: &[Value], live: &[Value]) -> Value {
    let mut unmatched: HashMap<Value, VecDeque<usize>> = HashMap::new();
    for (position, entry) in live.iter().enumerate() {
        unmatched.entry(meaning(field, entry)).or_default().push_back(position);
    }
    let mut take = |entry: &&Value| unmatched.get_mut(&meaning(field, entry)).and_then(VecDeque::pop_front).is_some();
    let kept: Vec<_> = written.iter().filter(&mut take).collect();
    let mut added: Vec<_> = unmatched.into_values().flatten().collect();
    added.sort_unstable();
    kept.into_iter().chain(added.into_iter().filter_map(|position| live.get(position))).cloned().collect()
}

/// Whether `live` can be what a POST of `sent` made: it may add defaults, but nothing that users choose.
pub fn results_from(sent: &Value, live: &Value) -> bool {
    const FILLED_IN: [&str; 9] = [
        "allocationPools",
        "dhcpEnabled",
        "encryption",
        "gatewayIp",
        "location",
        "powerState",
        "securityGroups",
        "vlanId",
        "volumeType",
    ];
    let names = [sent, live].into_iter().filter_map(Value::as_object).flat_map(Map::keys);
    names.filter(|name| *name != "userData").all(|name| match (name.as_str(), &sent[name], &live[name]) {
        ("location", Value::Object(sent), live) => {
            sent.iter().all(|(part, value)| value.is_null() || live[part] == *value)
        }
        (name, Value::Null, _) if FILLED_IN.contains(&name) => true,
        (name, sent, live) => same(name, sent, live),
    })
}
