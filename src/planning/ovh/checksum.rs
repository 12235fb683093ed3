//! Whether a PUT may go ahead when the object has changed since the plan was made.
//!
//! A PUT replaces every mutable field, so sending a fresh checksum without looking would undo other
//! people's changes, and sending the old one would fail on changes that this very apply made.

use std::collections::{BTreeSet, HashMap};

use serde_json::{Map, Value};

use super::spec::{is_unordered, meaning};

#[derive(Debug, PartialEq)]
pub enum Verdict {
    /// The live spec is already the planned one.
    Satisfied,
    /// Whatever changed, the plan wants too.
    Write,
    /// Writing would undo someone's change to these fields.
    Conflict(Vec<String>),
}

/// Compares the mutable fields of the spec that was planned from, the planned one and the live one.
pub fn compare(base: &Value, planned: &Value, live: &Value) -> Verdict {
    let [base, planned, live] = [base, planned, live].map(|spec| meaning("", spec));
    if live == planned {
        return Verdict::Satisfied;
    }
    let fields: BTreeSet<_> =
        [&base, &planned, &live].into_iter().filter_map(Value::as_object).flat_map(Map::keys).collect();
    let undone = fields.into_iter().filter(|field| !is_on_the_way(field, &base[field], &planned[field], &live[field]));
    let undone: Vec<_> = undone.cloned().collect();
    if undone.is_empty() { Verdict::Write } else { Verdict::Conflict(undone) }
}

/// Whether `live` is `base`, `planned`, or a list with only some of the plan's additions and removals.
fn is_on_the_way(field: &str, base: &Value, planned: &Value, live: &Value) -> bool {
    if !is_unordered(field) {
        return live == base || live == planned;
    }
    let [base, planned, live] = [base, planned, live].map(tally);
    base.keys().chain(live.keys()).all(|entry| {
        let [from, to, now] = [&base, &planned, &live].map(|tally| tally.get(entry).copied().unwrap_or_default());
        (from.min(to)..=from.max(to)).contains(&now)
    })
}

fn tally(list: &Value) -> HashMap<&Value, usize> {
    let mut counts = HashMap::new();
    for entry in list.as_array().into_iter().flatten() {
        *counts.entry(entry).or_default() += 1;
    }
    counts
}
