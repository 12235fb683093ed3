//! A driver's fields, by wire name. To a driver, an empty field and one with the server's default are both "not set".

use crate::model::Json;

type Fields = serde_json::Map<String, Json>;

pub fn is_blank(value: &Json) -> bool {
    *value == zero_like(value) || value.is_null()
}

/// Whether `value` is what the server gives the field `name` when nobody sets it.
pub fn is_default(defaults: &Fields, name: &str, value: &Json) -> bool {
    defaults.get(name).is_some_and(|default| same(default, value))
}

/// The fields to write to get from `prior` to `wanted`, which hold no blanks. A PUT keeps what it is not sent, so
/// a removed field is sent as its default.
pub fn changes(prior: &Fields, wanted: &Fields, defaults: &Fields) -> Fields {
    let set = wanted.iter().filter(|(name, value)| prior.get(*name) != Some(value));
    let cleared = prior.iter().filter(|(name, _)| !wanted.contains_key(*name)).map(|(name, old)| {
        let default = defaults.get(name).filter(|default| !is_blank(default));
        (name.clone(), default.cloned().unwrap_or_else(|| zero_like(old)))
    });
    set.map(|(name, value)| (name.clone(), value.clone())).chain(cleared).collect()
}

/// Rancher keeps numbers as text.
fn same(a: &Json, b: &Json) -> bool {
    match (a, b) {
        (Json::Number(number), Json::String(text)) | (Json::String(text), Json::Number(number)) => {
            number.to_string() == *text
        }
        _ => a == b,
    }
}

fn zero_like(value: &Json) -> Json {
    match value {
        Json::Null | Json::String(_) => "".into(),
        Json::Bool(_) => false.into(),
        Json::Number(_) => 0.into(),
        Json::Array(_) => Json::Array(Vec::new()),
        Json::Object(_) => Fields::new().into(),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn fields(json: Json) -> Fields {
        serde_json::from_value(json).unwrap()
    }

    #[test]
    fn a_removed_field_goes_back_to_its_default() {
        let prior = fields(json!({"same": "a", "size": 20, "iops": 9, "flag": true, "ports": ["1"], "zone": "a"}));
        let wanted = fields(json!({"same": "a", "zone": "b", "new": "c"}));
        let defaults = fields(json!({"size": "15", "iops": "", "ports": null}));
        let expected = json!({"size": "15", "iops": 0, "flag": false, "ports": [], "zone": "b", "new": "c"});
        assert_eq!(changes(&prior, &wanted, &defaults), fields(expected));
    }
}
