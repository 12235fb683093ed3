//! What goes into state after a read, so that the next plan shows real differences only.

use crate::model::compare::{equivalent, partner_indices};
use crate::model::{Attribute, Object, Type, Value};

/// `fresh`, in the spelling and order of `prior` wherever the two mean the same.
pub fn settle(object: &Object, prior: &Value, fresh: &Value) -> Value {
    if !matches!((prior, fresh), (Value::Map(_), Value::Map(_))) {
        return with_zero_values(object, fresh.clone());
    }
    let settled = |it: &Attribute| (it.name.clone(), settle_attribute(it, prior.get(&it.name), fresh.get(&it.name)));
    Value::Map(object.attributes.iter().map(settled).collect())
}

fn settle_attribute(attribute: &Attribute, prior: &Value, fresh: &Value) -> Value {
    let is_first_news = prior.is_null() && attribute.is_computed();
    // An output has no spelling of the user's to keep.
    let is_same =
        if attribute.is_argument() { equivalent(attribute, prior, fresh) } else { fresh.is_null() && prior.is_empty() };
    if prior == fresh || (is_same && !is_first_news) {
        return prior.clone();
    }
    attribute.shape(match (&attribute.ty, attribute.ty.object(), fresh) {
        (.., Value::Null) => absent_value(attribute),
        (Type::Object(object), ..) => settle(object, prior, fresh),
        (_, object, Value::List(items)) => {
            let mut paired: Vec<_> = partner_indices(attribute, items, prior.items()).into_iter().zip(items).collect();
            paired.sort_by_key(|(index, _)| index.unwrap_or(usize::MAX));
            let settled = |(index, item): (Option<usize>, &Value)| match object {
                Some(object) => settle(object, index.map_or(&Value::Null, |index| prior.at(index)), item),
                None => item.clone(),
            };
            Value::List(paired.into_iter().map(settled).collect())
        }
        _ => fresh.clone(),
    })
}

/// Modules written for the old SDK call `length()` on outputs and put them into strings, which
/// fails on null. So a computed attribute that has no value gets its zero value, as it does there.
pub fn with_zero_values(object: &Object, value: Value) -> Value {
    fill_nulls(object, value, |attribute| Some(absent_value(attribute)))
}

/// Gives defaults to the arguments that a configuration or an import has no value for.
pub fn with_defaults(object: &Object, value: Value) -> Value {
    fill_nulls(object, value, |attribute| attribute.default.clone())
}

/// Gives defaults to arguments that state has no value for, such as those added since it was written.
pub fn with_stored_defaults(object: &Object, value: Value) -> Value {
    fill_nulls(object, value, |attribute| attribute.default.clone().filter(|_| !attribute.keeps_stored_null))
}

/// The old SDK stores null for a configured `[]` or `{}`, and the CLI lets a plan keep any prior value but null.
/// An empty collection suits both that configuration and none.
pub fn with_empty_collections(object: &Object, value: Value) -> Value {
    fill_nulls(object, value, |attribute| {
        let applies = attribute.has_sdk_state && attribute.ty.element().is_some() && !attribute.is_exact;
        (applies && !attribute.is_nullable).then(|| attribute.ty.zero())
    })
}

fn absent_value(attribute: &Attribute) -> Value {
    let takes_zero =
        attribute.has_sdk_state && attribute.is_computed() && !attribute.is_nullable && !attribute.is_exact;
    if takes_zero { attribute.ty.zero() } else { Value::Null }
}

fn fill_nulls(object: &Object, mut value: Value, filler: fn(&Attribute) -> Option<Value>) -> Value {
    object.walk(&mut value, &mut |object, value| {
        for attribute in &object.attributes {
            if let Some(slot @ Value::Null) = value.get_mut(&attribute.name) {
                *slot = attribute.shape(filler(attribute).unwrap_or_default());
            }
        }
    });
    value
}
