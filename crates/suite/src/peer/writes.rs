//! Comparing what two implementations wrote to a simulator.

use std::collections::BTreeSet;

use serde_json::Value;
use tetra_harness::Exchange;

use super::Findings;
use crate::gateway::{is_preamble, may_write, path};
use crate::value::{entries, essence, leaves, text};

/// The ids that the simulators count up are greater.
const LEAST_SERIAL: u64 = 100_000;

/// The steps are a create, any updates, and a delete. `configured` is the text of all their configurations.
pub fn differences(theirs: &[Vec<Exchange>], ours: &[Vec<Exchange>], configured: &str) -> Findings {
    let chosen = [theirs, ours].map(|steps| chosen_by_server(steps, configured));
    let mut findings = Findings::new();
    for (number, steps) in theirs.iter().zip(ours).enumerate() {
        let step = match number {
            0 => "create",
            _ if number + 1 == ours.len() => "delete",
            _ => "update",
        };
        let (theirs, ours) = (writes(steps.0, &chosen[0]), writes(steps.1, &chosen[1]));
        let [their_routes, our_routes] = [&theirs, &ours].map(|it| it.iter().map(|it| &it.0).collect::<Vec<_>>());
        if their_routes != our_routes {
            findings
                .push((format!("{step}.requests"), format!("upstream sends {their_routes:?}, tetra {our_routes:?}")));
        }
        let mut unpaired: Vec<_> = ours.iter().collect();
        for (route, theirs) in &theirs {
            let Some(position) = unpaired.iter().position(|it| it.0 == *route) else { continue };
            let (_, ours) = unpaired.remove(position);
            for (name, theirs, ours) in differing(step, theirs, ours) {
                let is_chosen = |value: &Value, side: usize| chosen[side].contains(&text(value));
                if !(is_chosen(theirs, 0) && is_chosen(ours, 1)) {
                    findings.push((name, format!("in {route}, upstream sends {theirs}, tetra {ours}")));
                }
            }
        }
    }
    findings
}

/// Ids, revisions and times, which differ from one object to the next.
fn chosen_by_server(steps: &[Vec<Exchange>], configured: &str) -> BTreeSet<String> {
    let mut chosen = BTreeSet::new();
    for exchange in steps.iter().flatten() {
        let reply: Value = serde_json::from_slice(&exchange.reply).unwrap_or_default();
        let texts = leaves(&reply).into_iter().filter_map(Value::as_str);
        let is_arbitrary = |text: &&str| text.contains(|letter: char| letter.is_ascii_digit() || letter == '-');
        chosen.extend(
            texts.filter(is_arbitrary).filter(|text| !configured.contains(&format!("{text:?}"))).map(str::to_owned),
        );
        let serials = leaves(&reply).into_iter().filter_map(Value::as_u64).filter(|number| *number > LEAST_SERIAL);
        chosen.extend(serials.map(|number| number.to_string()).filter(|number| !configured.contains(number)));
    }
    // A Kubernetes object names this version, and so does the path of Steve's API.
    chosen.remove("v1");
    chosen
}

/// Each write that the server accepted: its method and path, and its body.
fn writes(step: &[Exchange], chosen: &BTreeSet<String>) -> Vec<(String, Value)> {
    let accepted = step.iter().filter(|it| may_write(&it.request) && !is_preamble(&it.request) && it.status < 300);
    let write = |Exchange { request, .. }: &Exchange| {
        let path = path(request).to_lowercase();
        let is_id = |part: &str| chosen.contains(part) || part.contains(['-', ':']) && !part.contains('.');
        let route: Vec<_> = path.split('/').map(|part| if is_id(part) { "ID" } else { part }).collect();
        let route = format!("{} {} {}", request.method, route.join("/"), request.query);
        (route.trim_end().to_owned(), serde_json::from_slice(&request.body).unwrap_or_default())
    };
    accepted.map(write).collect()
}

/// The places at which two values differ in more than order, or in how they say "nothing".
pub fn differing<'a>(path: &str, one: &'a Value, other: &'a Value) -> Vec<(String, &'a Value, &'a Value)> {
    match (one, other) {
        _ if essence(one) == essence(other) => Vec::new(),
        (Value::Object(_) | Value::Null, Value::Object(_) | Value::Null) => {
            let names: BTreeSet<_> = entries(one).chain(entries(other)).map(|(name, _)| name).collect();
            names.into_iter().flat_map(|name| differing(&format!("{path}.{name}"), &one[name], &other[name])).collect()
        }
        (Value::Array(ones), Value::Array(others)) if ones.len() == others.len() => {
            ones.iter().zip(others).flat_map(|(one, other)| differing(path, one, other)).collect()
        }
        _ => vec![(path.to_owned(), one, other)],
    }
}
