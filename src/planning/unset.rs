//! Null against `""`, `0`, `false` and `[]`, for the types that upstream builds on the old SDK.
//!
//! There is one rule: a plan never tells them apart, and state holds the one that upstream would hold. The protocol's
//! strict rules do not allow that, so only an import follows it under them.

use crate::model::compare::equivalent;
use crate::model::{Attribute, Mode, Object, Type, Value};

/// Whether null and the zero value are the same to it.
fn is_lax(attribute: &Attribute) -> bool {
    attribute.has_sdk_state && attribute.is_argument() && !attribute.is_exact && attribute.default.is_none()
}

fn is_scalar(attribute: &Attribute) -> bool {
    attribute.ty.element().is_none() && attribute.ty.object().is_none()
}

/// The old SDK stores a zero value for each unset scalar that a read sets or an update removes, and for every one
/// in a block. Only what differs from `prior` is touched, since the CLI was told that the rest would stay.
/// `reported` has the server's words.
pub fn as_stored(object: &Object, prior: &Value, reported: &Value, mut value: Value) -> Value {
    let is_twinned = |it: &Attribute| !reported.get(&it.twin_version_name()).is_null();
    for attribute in object.attributes.iter().filter(|it| it.has_sdk_state) {
        let name = &attribute.name;
        let Some(slot) = value.get_mut(name).filter(|slot| prior.is_null() || *slot != prior.get(name)) else {
            continue;
        };
        let has_moved_to_twin = attribute.has_twin && is_twinned(attribute);
        let was_removed = !prior.get(name).is_null() && !has_moved_to_twin;
        if let Some(nested) = attribute.ty.object().filter(|_| attribute.is_block) {
            let is_set = matches!(attribute.ty, Type::Set(_));
            let fill = |object: &Object, item: &mut Value| {
                let is_filled =
                    |it: &&Attribute| !it.is_block && (is_scalar(it) || is_set && !matches!(it.ty, Type::Map(_)));
                for attribute in object.attributes.iter().filter(is_filled) {
                    if let Some(slot @ Value::Null) = item.get_mut(&attribute.name) {
                        *slot = zero(attribute);
                    }
                }
            };
            slot.for_each_child(|item| nested.walk(item, &mut { fill }));
            attribute.ty.sort_if_set(slot);
        } else if slot.is_null() && (is_scalar(attribute) || was_removed) {
            let reported = reported.get(name);
            let is_servers = attribute.is_computed() || equivalent(attribute, &Value::Null, reported);
            if is_lax(attribute) && is_scalar(attribute) && is_servers && !reported.is_empty() && !reported.is_unknown()
            {
                *slot = reported.clone();
            } else if attribute.read_at.is_some() || attribute.departures.is_zeroed || was_removed {
                *slot = zero(attribute);
            }
        }
    }
    value
}

/// What a resource's code reported, with null for each empty text that upstream would not have set.
pub fn as_reported(object: &Object, mut reported: Value) -> Value {
    for attribute in object.attributes.iter().filter(|it| it.has_sdk_state && it.is_nullable && !it.is_exact) {
        if reported.get(&attribute.name).as_str() == Some("") {
            reported.set(&attribute.name, Value::Null);
        }
    }
    reported
}

fn zero(attribute: &Attribute) -> Value {
    let zero = attribute.ty.zero();
    // Generated configuration leaves out "", but has to validate with any other value.
    let is_valid =
        zero.as_str().is_some() || !is_scalar(attribute) || attribute.checks.iter().all(|it| it.apply(&zero).is_ok());
    let applies = is_lax(attribute) && !attribute.is_nullable && !attribute.departures.is_addition;
    if applies && is_valid { zero } else { Value::Null }
}

/// `value`, with null again wherever `prior` has it and `value` only says the same in another way.
pub fn keeping_nulls(object: &Object, prior: &Value, mut value: Value) -> Value {
    pair(object, prior, &mut value, &|attribute, prior, slot| {
        if prior.is_null() && means_unset(attribute, slot) {
            *slot = Value::Null;
        }
    });
    value
}

/// `prior`, with the zero values that the configuration has in the place of its nulls.
pub fn spelled_as(object: &Object, config: &Value, mut prior: Value) -> Value {
    pair(object, config, &mut prior, &|attribute, configured, slot| {
        if slot.is_null() && means_unset(attribute, configured) {
            *slot = configured.clone();
        }
    });
    prior
}

/// `config`, in which `""` leaves the choice to the server as null does.
pub fn leaving_choices(object: &Object, mut config: Value) -> Value {
    object.walk(&mut config, &mut |object, value| {
        for attribute in object.attributes.iter().filter(|it| is_chosen_upstream(it) && it.has_sdk_state) {
            if value.get(&attribute.name).as_str() == Some("") {
                value.set(&attribute.name, Value::Null);
            }
        }
    });
    config
}

/// A planned object in which what upstream's schema does not call computed is not left for the server to fill.
pub fn as_planned(object: &Object, config: &Value, is_new: bool, mut planned: Value) -> Value {
    pair(object, config, &mut planned, &|attribute, configured, slot| {
        let is_open = slot.is_unknown() || is_new && slot.is_empty();
        if is_open && attribute.departures.mode == Some(Mode::Optional) {
            *slot = configured.clone();
        } else if let (true, Some(respell), Value::String(text)) = (is_new, attribute.departures.respelling, slot) {
            *text = respell(text);
        }
    });
    planned
}

/// Where the server chooses, `0` and `false` are choices.
fn means_unset(attribute: &Attribute, value: &Value) -> bool {
    value.is_empty() && !(attribute.is_computed() && matches!(value, Value::Bool(_) | Value::Number(_)))
}

fn is_chosen_upstream(attribute: &Attribute) -> bool {
    attribute.mode == Mode::OptionalComputed && attribute.departures.mode.is_none()
}

/// Visits each lax argument of `value`, with the same one of `other`. Blocks are followed where they pair by position.
fn pair(object: &Object, other: &Value, value: &mut Value, visit: &dyn Fn(&Attribute, &Value, &mut Value)) {
    if !matches!(other, Value::Map(_)) {
        return;
    }
    for attribute in &object.attributes {
        let (other, Some(slot)) = (other.get(&attribute.name), value.get_mut(&attribute.name)) else { continue };
        match (attribute.ty.object().filter(|_| attribute.is_block), slot) {
            (Some(nested), Value::List(items)) if attribute.is_single || matches!(attribute.ty, Type::List(_)) => {
                items.iter_mut().zip(other.items()).for_each(|(item, other)| pair(nested, other, item, visit));
            }
            (None, slot) if is_lax(attribute) => visit(attribute, other, slot),
            _ => {}
        }
    }
}
