//! Ways to make one value out of two.

use super::compare::partners;
use super::{Attribute, Object, Type, Value};

/// `wanted`, with its unknown parts taken from the same place in `source`.
pub fn fill_unknowns(object: &Object, wanted: &Value, source: &Value) -> Value {
    let Value::Map(_) = wanted else { return if wanted.is_unknown() { source } else { wanted }.clone() };
    let filled = |it: &Attribute| (it.name.clone(), fill_attribute(it, wanted.get(&it.name), source.get(&it.name)));
    Value::Map(object.attributes.iter().map(filled).collect())
}

fn fill_attribute(attribute: &Attribute, wanted: &Value, source: &Value) -> Value {
    if !wanted.contains_unknown() {
        return wanted.clone();
    }
    attribute.shape(match (&attribute.ty, attribute.ty.object(), wanted) {
        (Type::Object(object), ..) => fill_unknowns(object, wanted, source),
        (_, Some(object), Value::List(items)) => {
            let pairs = items.iter().zip(partners(attribute, items, source.items()));
            // The outputs in a set have neither arguments nor a place to be told apart by.
            let is_output_set = matches!(attribute.ty, Type::Set(_)) && !attribute.is_argument();
            let fill = |(item, partner): (&Value, Option<&Value>)| {
                let agreeing = if is_output_set { only_agreeing(object, item, source.items()) } else { None };
                fill_unknowns(object, item, agreeing.or(partner).unwrap_or(&Value::Null))
            };
            Value::List(pairs.map(fill).collect())
        }
        (_, Some(object), Value::Map(entries)) => Value::Map(
            entries.iter().map(|(key, it)| (key.clone(), fill_unknowns(object, it, source.get(key)))).collect(),
        ),
        _ => source.clone(),
    })
}

/// The one candidate that has all that is known of `item`.
fn only_agreeing<'a>(object: &Object, item: &Value, candidates: &'a [Value]) -> Option<&'a Value> {
    let known = || object.attributes.iter().map(|it| &it.name).filter(|name| !item.get(name).contains_unknown());
    let mut agreeing = candidates.iter().filter(|other| known().all(|name| item.get(name) == other.get(name)));
    agreeing.next().filter(|_| agreeing.next().is_none())
}

/// Repeats on `original` the edits that turned `before` into `after`.
///
/// A struct sees less than a value holds (no `timeouts`, no partly unknown lists). This keeps all
/// of that wherever a resource's code did not touch it.
pub fn replay_edits(original: &Value, before: &Value, after: Value) -> Value {
    if *before == after {
        return original.clone();
    }
    match (original, before, after) {
        (Value::Map(all), Value::Map(seen), Value::Map(edited))
            if all.keys().eq(seen.keys()) && all.keys().eq(edited.keys()) =>
        {
            let replayed = |(name, value): (String, Value)| {
                let value = replay_edits(original.get(&name), before.get(&name), value);
                (name, value)
            };
            Value::Map(edited.into_iter().map(replayed).collect())
        }
        (Value::List(all), Value::List(seen), Value::List(edited))
            if all.len() == seen.len() && all.len() == edited.len() =>
        {
            Value::List(
                all.iter().zip(seen).zip(edited).map(|((all, seen), edited)| replay_edits(all, seen, edited)).collect(),
            )
        }
        (_, _, after) => after,
    }
}
