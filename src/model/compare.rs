//! When two values mean the same, and which elements of two collections belong together.

use std::collections::{BTreeMap, VecDeque};

use super::{Attribute, Mode, Object, Type, Value};

/// Whether the two differ only in spelling: null against a zero value, null elements, the order of
/// an unordered list, or what the attribute's `same_as` allows.
pub fn equivalent(attribute: &Attribute, a: &Value, b: &Value) -> bool {
    if a.is_null() != b.is_null() && attribute.is_exact {
        return false;
    }
    let by_own_rule = |same: fn(&Value, &Value) -> bool| !a.contains_unknown() && !b.contains_unknown() && same(a, b);
    equivalent_as(attribute, &attribute.ty, a, b) || attribute.same_if.is_some_and(by_own_rule)
}

fn equivalent_as(attribute: &Attribute, ty: &Type, a: &Value, b: &Value) -> bool {
    if a.is_unknown() || b.is_unknown() {
        return false;
    }
    if (a == b && !a.contains_unknown()) || (a.is_empty() && b.is_empty()) {
        return true;
    }
    match ty {
        Type::String => attribute.same_as.is_some_and(|same| same(a.as_str().unwrap_or(""), b.as_str().unwrap_or(""))),
        Type::Object(object) => {
            a.is_null() == b.is_null()
                && object.attributes.iter().all(|it| equivalent(it, a.get(&it.name), b.get(&it.name)))
        }
        Type::List(element) | Type::Set(element) => {
            let present = |list: &Value| list.items().iter().filter(|it| !it.is_null()).cloned().collect::<Vec<_>>();
            let (a, b) = (present(a), present(b));
            let same = |(a, b): (&Value, Option<&Value>)| b.is_some_and(|b| equivalent_as(attribute, element, a, b));
            a.len() == b.len() && a.iter().zip(partners(attribute, &a, &b)).all(same)
        }
        Type::Map(element) => {
            let covers = |a: &Value, b: &Value| match a {
                Value::Map(entries) => entries.iter().all(|(key, entry)| {
                    entry.is_null() == b.get(key).is_null() && equivalent_as(attribute, element, entry, b.get(key))
                }),
                _ => true,
            };
            covers(a, b) && covers(b, a)
        }
        Type::Bool | Type::Integer | Type::Number => false,
    }
}

/// For each wanted element, the existing one that it stands for.
pub fn partners<'a>(attribute: &Attribute, wanted: &[Value], existing: &'a [Value]) -> Vec<Option<&'a Value>> {
    partner_indices(attribute, wanted, existing).into_iter().map(|index| existing.get(index?)).collect()
}

/// Lists pair by position; sets and unordered lists by content, each existing element at most once.
pub fn partner_indices(attribute: &Attribute, wanted: &[Value], existing: &[Value]) -> Vec<Option<usize>> {
    let by_content = (attribute.is_unordered || matches!(attribute.ty, Type::Set(_))) && !attribute.is_single;
    if !by_content {
        return (0..wanted.len()).map(|index| (index < existing.len()).then_some(index)).collect();
    }

    // Candidates are looked up by a key, so that a set of thousands does not take quadratic time. Elements in which
    // a part of the key is still unknown have an index of their own, by the other parts.
    let key_parts = key_parts(attribute, wanted);
    let key = |parts: &[&str], element: &Value| -> Vec<Value> {
        match attribute.ty.object() {
            Some(_) => parts.iter().map(|name| element.get(name).clone()).collect(),
            None if attribute.same_as.is_none() => vec![element.clone()],
            None => Vec::new(),
        }
    };
    let index_by = |parts: &Vec<&str>| {
        let mut index: BTreeMap<Vec<Value>, VecDeque<usize>> = BTreeMap::new();
        for (position, element) in existing.iter().enumerate() {
            index.entry(key(parts, element)).or_default().push_back(position);
        }
        index
    };

    // The most specific choose first, or a vague element could take the only fit of a precise one.
    let mut order: Vec<_> = wanted.iter().enumerate().collect();
    order.sort_by_key(|(_, element)| element.children().filter(|it| it.is_null() || it.is_unknown()).count());
    let (mut indexes, mut is_taken) = (BTreeMap::new(), vec![false; existing.len()]);
    let mut partners = vec![None; wanted.len()];
    for (position, element) in order {
        let parts: Vec<_> = key_parts.iter().copied().filter(|name| !element.get(name).is_unknown()).collect();
        let own_key = key(&parts, element);
        let Some(candidates) = indexes.entry(parts).or_insert_with_key(index_by).get_mut(&own_key) else { continue };
        let fits = |candidate: &usize| match attribute.ty.object() {
            _ if is_taken[*candidate] => false,
            Some(object) => describes(object, element, &existing[*candidate]),
            None => equivalent_as(attribute, &Type::String, element, &existing[*candidate]),
        };
        partners[position] = candidates.iter().position(fits).and_then(|found| candidates.remove(found));
        if let Some(taken) = partners[position] {
            is_taken[taken] = true;
        }
    }
    partners
}

/// The attributes of an element that must be literally equal in its partner.
fn key_parts<'a>(attribute: &'a Attribute, wanted: &[Value]) -> Vec<&'a str> {
    let is_key = |it: &&Attribute| {
        let always_given = || wanted.iter().all(|element| !element.get(&it.name).is_empty());
        let is_literal = it.same_as.is_none() && it.same_if.is_none();
        let is_scalar = it.ty.element().is_none() && it.ty.object().is_none();
        it.is_argument() && is_literal && is_scalar && always_given()
    };
    attribute
        .ty
        .object()
        .into_iter()
        .flat_map(|object| &object.attributes)
        .filter(is_key)
        .map(|it| it.name.as_str())
        .collect()
}

/// Whether `existing` is what `wanted` asks for, leaving aside what `wanted` leaves open.
pub fn describes(object: &Object, wanted: &Value, existing: &Value) -> bool {
    object.attributes.iter().filter(|it| it.is_argument()).all(|attribute| {
        let (wanted, existing) = (wanted.get(&attribute.name), existing.get(&attribute.name));
        let wanted = attribute.default.as_ref().filter(|_| wanted.is_null()).unwrap_or(wanted);
        let left_open =
            |value: &Value| value.is_unknown() || attribute.mode == Mode::OptionalComputed && attribute.is_unset(value);
        left_open(wanted)
            || left_open(existing)
            || match (&attribute.ty, attribute.ty.object()) {
                (Type::List(_) | Type::Set(_), Some(nested)) => {
                    let (wanted, existing) = (wanted.items(), existing.items());
                    let fits = |(a, b): (&Value, Option<&Value>)| b.is_some_and(|b| describes(nested, a, b));
                    wanted.len() == existing.len() && wanted.iter().zip(partners(attribute, wanted, existing)).all(fits)
                }
                _ => equivalent(attribute, wanted, existing),
            }
    })
}

impl Attribute {
    /// Whether a configuration with this value leaves the choice to the server. To Terraform's old
    /// SDK an empty text does, and modules rely on it.
    pub fn is_unset(&self, value: &Value) -> bool {
        value.is_null() || (self.is_block && value.is_empty()) || (self.has_sdk_state && value.as_str() == Some(""))
    }
}
