//! Whether an update, which sends only what changes, would overwrite someone else's change.

use crate::model::compare::equivalent;
use crate::model::{Attribute, Object, Value};

/// An argument that the plan changes, and that has meanwhile been given a third value.
pub fn contested<'a>(object: &'a Object, base: &Value, planned: &Value, live: &Value) -> Option<&'a str> {
    let is_contested = |it: &&Attribute| {
        let [base, planned, live] = [base, planned, live].map(|object| object.get(&it.name));
        // An emptied value loses nothing, and may be this apply's own doing: deleting a port frees its floating IP.
        let may_be_lost = it.is_argument() && !planned.contains_unknown() && !live.is_empty();
        may_be_lost && [(base, planned), (base, live), (planned, live)].iter().all(|(a, b)| !equivalent(it, a, b))
    };
    object.attributes.iter().find(is_contested).map(|it| it.name.as_str())
}
