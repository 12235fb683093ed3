//! Nested blocks of a provisioning cluster, for which Rancher does not tell an empty one from none.

use crate::model::compare::equivalent;
use crate::model::{Object, Value};

/// Whether a list of blocks holds nothing but zero values. A map with a key is not blank, even if its value is.
pub fn is_blank(blocks: &Value) -> bool {
    let says_nothing = |value: &Value| value.is_empty() || matches!(value, Value::List(_)) && is_blank(value);
    !blocks.is_unknown()
        && blocks.items().iter().all(|block| matches!(block, Value::Map(_)) && block.children().all(says_nothing))
}

pub fn without_blanks(object: &Object, value: Value) -> Value {
    let mut value = object.shape(value);
    object.walk(&mut value, &mut |object, value| {
        for attribute in object.attributes.iter().filter(|it| it.is_block) {
            if is_blank(value.get(&attribute.name)) {
                value.set(&attribute.name, attribute.ty.zero());
            }
        }
    });
    value
}

/// Keeps each `prior` block that means what the `planned` one does. Rancher has no defaults for what a block leaves
/// out, so none of that stays unknown.
pub fn settle(object: &Object, config: &Value, prior: &Value, planned: &mut Value) {
    for attribute in &object.attributes {
        let (config, prior) = (config.get(&attribute.name), prior.get(&attribute.name));
        let Some(planned) = planned.get_mut(&attribute.name) else { continue };
        if planned.is_unknown() && attribute.is_argument() && attribute.is_unset(config) {
            *planned = attribute.ty.zero();
        }
        if let (Some(nested), Value::List(items)) = (attribute.ty.object(), &mut *planned) {
            for (index, item) in items.iter_mut().enumerate() {
                settle(nested, config.at(index), prior.at(index), item);
            }
            if !prior.is_null() && equivalent(attribute, planned, prior) {
                *planned = prior.clone();
            }
        }
    }
}
