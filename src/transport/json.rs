//! Reading replies in which a value of another type counts as none, and adding to bodies.

use serde_json::{Map, Value};

pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

pub fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

pub fn fields(object: Value) -> Map<String, Value> {
    if let Value::Object(fields) = object { fields } else { Map::new() }
}

/// Adds the fields of `more`, which win.
pub fn merge(body: &mut Value, more: Value) {
    if let Value::Object(body) = body {
        body.extend(fields(more));
    }
}

pub fn merged(mut body: Value, more: Value) -> Value {
    merge(&mut body, more);
    body
}
