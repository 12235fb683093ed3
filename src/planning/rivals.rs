//! Whether an update may go ahead when the object has changed since the plan was made.
//!
//! Writing without looking would undo other people's changes, and insisting on the revision that the plan saw would
//! fail on changes that this very apply made. So three objects are compared: the plan's base, its result, and the live one.

use crate::model::compare::equivalent;
use crate::model::{Attribute, Object, Type, Value};

/// What a write replaces.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reach {
    /// Only the arguments that the plan changes.
    Changes,
    /// Every argument that can change in place.
    Whole,
}

pub enum Verdict<'a> {
    /// As far as can be read, the live object is already as planned.
    Satisfied,
    /// Whatever changed, the plan wants too.
    Write,
    /// Writing would undo someone's change to these attributes.
    Conflict(Vec<&'a Attribute>),
}

/// The attributes that make up a write of the whole object.
pub fn written(object: &Object) -> impl Iterator<Item = &Attribute> {
    object.attributes.iter().filter(|it| it.is_argument() && it.sent_at.is_some() && !it.forces_replacement)
}

pub fn compare<'a>(object: &'a Object, reach: Reach, objects: [&Value; 3]) -> Verdict<'a> {
    let values = |attribute: &Attribute| objects.map(|object| object.get(&attribute.name));
    let is_pending = |it: &&Attribute| {
        let [base, planned, live] = values(it);
        let is_touched = match reach {
            Reach::Changes => it.is_argument() && !planned.contains_unknown() && !equivalent(it, base, planned),
            Reach::Whole => written(object).any(|written| written.name == it.name),
        };
        is_touched && !equivalent(it, planned, live)
    };
    // An emptied value loses nothing, and may be this apply's own doing: deleting a port frees its floating IP.
    let is_safe =
        |it: &&Attribute| is_on_the_way(it, values(it)) || reach == Reach::Changes && values(it)[2].is_empty();
    let (safe, undone): (Vec<_>, Vec<_>) = object.attributes.iter().filter(is_pending).partition(is_safe);
    match (safe.is_empty(), undone.is_empty()) {
        (true, true) => Verdict::Satisfied,
        (false, true) => Verdict::Write,
        _ => Verdict::Conflict(undone),
    }
}

/// Whether `live` is `base`, or a block or list with only some of the plan's own changes.
fn is_on_the_way(attribute: &Attribute, values @ [base, _, live]: [&Value; 3]) -> bool {
    if equivalent(attribute, base, live) {
        return true;
    }
    if attribute.is_single && values.iter().all(|block| !block.at(0).is_null()) {
        return contested_parts(attribute, values).next().is_none();
    }
    let lists =
        values.map(|list| list.items().iter().map(|entry| Value::List(vec![entry.clone()])).collect::<Vec<_>>());
    let [base, planned, live] = &lists;
    if matches!(attribute.ty, Type::List(_)) && !attribute.is_unordered && !attribute.is_single {
        // Deleting an object takes it out of the lists that name it, as with a firewall rule and its policies.
        return live.iter().eq(base.iter().filter(|entry| planned.contains(entry) || live.contains(entry)));
    }
    (attribute.is_unordered || matches!(attribute.ty, Type::Set(_)))
        && base.iter().chain(live).all(|entry| {
            let count = |list: &Vec<_>| list.iter().filter(|other| equivalent(attribute, entry, other)).count();
            let [from, to, now] = lists.each_ref().map(count);
            (from.min(to)..=from.max(to)).contains(&now)
        })
}

/// The attributes of a single block that have a third value.
fn contested_parts<'a>(block: &'a Attribute, values: [&'a Value; 3]) -> impl Iterator<Item = &'a Attribute> {
    let parts = block.ty.object().filter(|_| block.is_single).into_iter().flat_map(|it| &it.attributes);
    parts.filter(move |part| {
        let values @ [_, planned, live] = values.map(|block| block.at(0).get(&part.name));
        part.is_argument() && !equivalent(part, planned, live) && !is_on_the_way(part, values)
    })
}

/// One line for each contested attribute. Secrets are not shown.
pub fn describe(contested: &[&Attribute], objects: [&Value; 3]) -> String {
    let line = |it: &&Attribute| {
        let (name, [base, planned, live]) = (&it.name, objects.map(|object| object.get(&it.name)));
        let parts: Vec<_> = contested_parts(it, [base, planned, live]).collect();
        if !parts.is_empty() && !it.is_sensitive && !live.at(0).is_null() {
            return format!("in `{name}`, {}", describe(&parts, [base, planned, live].map(|block| block.at(0))));
        }
        if it.is_sensitive || it.ty.object().is_some_and(|nested| nested.any(&|it| it.is_sensitive)) {
            return format!("`{name}` has a value that is neither the old nor the planned one");
        }
        format!("`{name}` was {base} when planned, is {live} now, and this update would make it {planned}")
    };
    contested.iter().map(line).collect::<Vec<_>>().join(";\n")
}
