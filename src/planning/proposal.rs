//! Which value each attribute is planned to have.

use crate::model::compare::{equivalent, partners};
use crate::model::{Attribute, Mode, Object, Type, Value};

/// The planned object. `prior` is null for one that does not exist yet.
pub fn propose(object: &Object, config: &Value, prior: &Value) -> Value {
    let Value::Map(_) = config else { return config.clone() };
    let planned = |it: &Attribute| {
        let existing = (!prior.is_null()).then(|| prior.get(&it.name));
        (it.name.clone(), propose_attribute(it, config.get(&it.name), existing))
    };
    Value::Map(object.attributes.iter().map(planned).collect())
}

fn propose_attribute(attribute: &Attribute, config: &Value, existing: Option<&Value>) -> Value {
    let prior = existing.unwrap_or(&Value::Null);
    if attribute.mode == Mode::Computed || (attribute.mode == Mode::OptionalComputed && attribute.is_unset(config)) {
        // The CLI holds us to a configured "" unless there is a prior value to prefer.
        if config.as_str().is_some() && prior.is_null() && attribute.is_argument() {
            return config.clone();
        }
        return existing.cloned().unwrap_or(Value::Unknown);
    }

    let wanted = attribute.default.as_ref().filter(|_| config.is_null()).unwrap_or(config);
    // Keeping the prior spelling is allowed for a configured value, and for any attribute that the
    // CLI knows as computed. With SDK state all optional ones are, for this very purpose.
    let may_keep_prior = !prior.is_null() && (!wanted.is_null() || attribute.has_sdk_state) && !attribute.is_block;
    if may_keep_prior && equivalent(attribute, wanted, prior) {
        return prior.clone();
    }

    attribute.shape(match (&attribute.ty, attribute.ty.object(), wanted) {
        (Type::Object(object), ..) => propose(object, wanted, prior),
        (_, Some(object), Value::List(items)) => {
            // Lists pair by position here even if unordered, because the CLI checks them that way.
            let priors = match attribute.ty {
                Type::Set(_) => partners(attribute, items, prior.items()),
                _ => (0..items.len()).map(|index| prior.items().get(index)).collect(),
            };
            Value::List(
                items
                    .iter()
                    .zip(priors)
                    .map(|(it, prior)| propose(object, it, prior.unwrap_or(&Value::Null)))
                    .collect(),
            )
        }
        (_, Some(object), Value::Map(entries)) => {
            Value::Map(entries.iter().map(|(key, it)| (key.clone(), propose(object, it, prior.get(key)))).collect())
        }
        _ => wanted.clone(),
    })
}

/// Makes unknown the computed values that this update may change: those marked `volatile`, and
/// those that follow a changed sibling. All others keep their value, so dependents see no change.
pub fn forget_stale(object: &Object, config: &Value, prior: &Value, planned: &mut Value) {
    let changed: Vec<&str> = object
        .attributes
        .iter()
        .map(|it| it.name.as_str())
        .filter(|name| planned.get(name) != prior.get(name))
        .collect();
    for attribute in &object.attributes {
        let name = attribute.name.as_str();
        let Some(value) = planned.get_mut(name) else { continue };
        let is_stale = attribute.is_volatile || attribute.follows.iter().any(|sibling| changed.contains(sibling));
        let is_ours = !attribute.is_argument()
            || config.get(name).is_null()
            || (attribute.is_block && config.get(name).is_empty());
        if is_stale && attribute.is_computed() && is_ours && !changed.contains(&name) {
            *value = Value::Unknown;
        } else if let (Some(nested), Type::List(_), Value::List(items)) = (attribute.ty.object(), &attribute.ty, value)
        {
            for (index, item) in items.iter_mut().enumerate() {
                forget_stale(nested, config.get(name).at(index), prior.get(name).at(index), item);
            }
        }
    }
}
