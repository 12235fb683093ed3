//! Whether a PUT may go ahead when the object has changed since the plan was made.
//!
//! A PUT replaces every mutable field, so sending a fresh checksum without looking would undo other
//! people's changes, and sending the old one would fail on changes that this very apply made.

use crate::model::compare::equivalent;
use crate::model::{Attribute, Object, Value};

#[derive(Debug, PartialEq)]
pub enum Verdict<'a> {
    /// The live object is already as planned.
    Satisfied,
    /// Whatever changed, the plan wants too.
    Write,
    /// Writing would undo someone's change to these attributes.
    Conflict(Vec<&'a str>),
}

/// The attributes that make up a PUT.
pub fn written(object: &Object) -> impl Iterator<Item = &Attribute> {
    object.attributes.iter().filter(|it| it.is_argument() && it.sent_at.is_some() && !it.forces_replacement)
}

/// Compares the object that was planned from, the planned one and the live one.
pub fn compare<'a>(object: &'a Object, base: &Value, planned: &Value, live: &Value) -> Verdict<'a> {
    let pending = written(object).filter(|it| !equivalent(it, planned.get(&it.name), live.get(&it.name)));
    let (safe, undone): (Vec<_>, Vec<_>) =
        pending.partition(|it| is_on_the_way(it, [base, planned, live].map(|object| object.get(&it.name))));
    match (safe.as_slice(), undone.as_slice()) {
        ([], []) => Verdict::Satisfied,
        (_, []) => Verdict::Write,
        _ => Verdict::Conflict(undone.iter().map(|it| it.name.as_str()).collect()),
    }
}

/// Whether `live` is `base`, or a list with only some of the plan's own additions and removals.
fn is_on_the_way(attribute: &Attribute, values @ [base, _, live]: [&Value; 3]) -> bool {
    if equivalent(attribute, base, live) {
        return true;
    }
    let lists =
        values.map(|list| list.items().iter().map(|entry| Value::List(vec![entry.clone()])).collect::<Vec<_>>());
    let [base, _, live] = &lists;
    attribute.is_unordered
        && base.iter().chain(live).all(|entry| {
            let count = |list: &Vec<_>| list.iter().filter(|other| equivalent(attribute, entry, other)).count();
            let [from, to, now] = lists.each_ref().map(count);
            (from.min(to)..=from.max(to)).contains(&now)
        })
}
