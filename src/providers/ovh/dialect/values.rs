//! From the API's objects to the values that upstream stores.

use crate::model::{Json, Mode, Object, Type, Value};

/// An object with its target spec lifted to the top, where attributes look for their values.
pub fn document(mut object: Json, observed_if_unsaid: &[&str]) -> Json {
    if let Some(fields) = object.as_object_mut()
        && let Some(Json::Object(mut spec)) = fields.remove("targetSpec")
    {
        spec.retain(|_, value| says_something(value));
        for (name, value) in spec {
            fields.entry(name).or_insert(value);
        }
    }
    for pointer in observed_if_unsaid {
        let observed = object["currentState"].pointer(pointer).filter(|_| object.pointer(pointer).is_none());
        if let Some(mut observed) = observed.cloned()
            && says_something(&mut observed)
            && let Some((parent, name)) = pointer.rsplit_once('/')
            && let Some(Json::Object(parent)) = object.pointer_mut(parent)
        {
            parent.insert(name.into(), observed);
        }
    }
    object
}

/// Drops null, `""` and `{}`. The API may answer so for what an object was made from, and only a missing key
/// leaves the stored value alone. Anything else would plan to replace the object.
fn says_something(value: &mut Json) -> bool {
    if let Json::Object(fields) = value {
        fields.retain(|_, value| says_something(value));
        return !fields.is_empty();
    }
    !value.is_null() && *value != ""
}

/// Upstream shows `""`, 0 or false for a scalar that the server may set and did not, and outputs rely on that.
pub fn fill_zeros(object: &Object, value: &mut Value, is_output: bool) {
    for attribute in &object.attributes {
        let Some(slot) = value.get_mut(&attribute.name) else { continue };
        let is_output = is_output || attribute.mode == Mode::Computed;
        match (&attribute.ty, attribute.ty.object()) {
            (Type::Object(nested), _) => fill_zeros(nested, slot, is_output),
            (_, Some(nested)) => slot.for_each_child(|item| fill_zeros(nested, item, is_output)),
            (ty, None) => {
                let is_servers = (is_output || attribute.is_computed()) && !attribute.is_nullable;
                if is_servers && slot.is_null() && ty.element().is_none() {
                    *slot = ty.zero();
                }
            }
        }
    }
}
