//! Maps values to and from an API's JSON, along the paths that the attributes declare.

use serde_json::json;

use super::merge::fill_unknowns;
use super::{Attribute, Json, Mode, Number, Object, Type, Value};

/// A reply held something that the attribute's type cannot.
#[derive(Debug, thiserror::Error)]
#[error("the server's reply has a value of an unexpected type for `{attribute}`")]
pub struct Mismatch {
    pub attribute: String,
}

impl Object {
    pub fn creation_json(&self, value: Value) -> Json {
        self.body(&self.shape(value), &Value::Null, |_| true)
    }

    pub fn mutable_json(&self, value: Value) -> Json {
        self.body(&self.shape(value), &Value::Null, |attribute| !attribute.forces_replacement)
    }

    pub fn changes_json(&self, prior: Value, planned: Value) -> Option<Json> {
        let (prior, planned) = (self.shape(prior), self.shape(planned));
        let body =
            self.body(&planned, &prior, |it| !it.forces_replacement && prior.get(&it.name) != planned.get(&it.name));
        (body != json!({})).then_some(body)
    }

    /// What has a value in `prior` and none in `value` is sent as cleared.
    fn body(&self, value: &Value, prior: &Value, include: impl Fn(&Attribute) -> bool) -> Json {
        let mut body = json!({});
        for attribute in self.attributes.iter().filter(|it| it.is_argument() && include(it)) {
            let encoded = attribute.to_wire(value.get(&attribute.name), prior.get(&attribute.name));
            if let (Some(path), Some(encoded)) = (&attribute.sent_at, encoded) {
                put(&mut body, path, encoded);
            }
        }
        body
    }

    pub(super) fn absorb(&self, current: Value, reply: &Json) -> Result<Value, Mismatch> {
        Ok(fill_unknowns(self, &self.told_by(reply)?, &self.shape(current)))
    }

    /// The reply as a value, unknown where it tells nothing.
    fn told_by(&self, reply: &Json) -> Result<Value, Mismatch> {
        let mut told = Value::empty_object();
        for attribute in &self.attributes {
            // Losing an immutable value would plan a replacement, so silence never clears one.
            let silence_keeps = attribute.survives_absence || attribute.forces_replacement;
            let value = match attribute.read_at.as_ref().map(|path| pick(reply, path)) {
                None => Value::Unknown,
                Some(None) if silence_keeps => Value::Unknown,
                Some(found) => attribute.told_by(found.unwrap_or_default())?,
            };
            told.set(&attribute.name, value);
        }
        Ok(told)
    }
}

impl Attribute {
    /// What `reply` says of this attribute; `None` if nothing, or nothing of its type.
    pub fn found_in(&self, reply: &Json) -> Option<Value> {
        self.told_by(pick(reply, self.read_at.as_ref()?)?).ok()
    }

    fn to_wire(&self, value: &Value, prior: &Value) -> Option<Json> {
        let left_to_server = self.mode == Mode::OptionalComputed && value.as_str() == Some("");
        let says_nothing =
            value.is_null() || (value.is_empty() && (self.omits_empty || self.is_block || self.clears_with_null));
        let had_value = if self.is_exact { !prior.is_null() } else { !prior.is_empty() };
        if value.is_unknown() || left_to_server || (says_nothing && !had_value) {
            return None;
        }
        let encoded = match &self.ty {
            _ if says_nothing && (self.clears_with_null || self.is_single) => Json::Null,
            ty if says_nothing => encode(ty, &ty.zero(), &Value::Null),
            Type::List(element) | Type::Set(element) if self.is_single => encode(element, value.at(0), prior.at(0)),
            ty => encode(ty, value, prior),
        };
        Some(match self.conversion {
            Some(conversion) if !encoded.is_null() => (conversion.to_wire)(encoded),
            _ => encoded,
        })
    }

    fn told_by(&self, found: Json) -> Result<Value, Mismatch> {
        let found = match self.conversion {
            Some(conversion) if !found.is_null() => (conversion.from_wire)(found),
            _ => found,
        };
        let found = if self.is_single && found.is_object() { json!([found]) } else { found };
        let value = self.shape(decode(&self.ty, found)?);
        if self.ty.accepts(&value) { Ok(value) } else { Err(Mismatch { attribute: self.name.clone() }) }
    }
}

fn encode(ty: &Type, value: &Value, prior: &Value) -> Json {
    let element = |child: &Value| encode(ty.element().unwrap_or(ty), child, &Value::Null);
    match (ty, value) {
        (_, Value::Null | Value::Unknown) => Json::Null,
        (Type::Object(object), _) => object.body(value, prior, |_| true),
        (_, Value::Bool(flag)) => json!(flag),
        (_, Value::Number(Number::Integer(integer))) => json!(integer),
        (_, Value::Number(number)) => json!(number.nearest_float()),
        (_, Value::String(text)) => json!(text),
        (_, Value::List(items)) => items.iter().map(element).collect(),
        (_, Value::Map(entries)) => entries.iter().map(|(key, entry)| (key.clone(), element(entry))).collect(),
    }
}

fn decode(ty: &Type, json: Json) -> Result<Value, Mismatch> {
    let element = ty.element().unwrap_or(ty);
    Ok(match (ty, json) {
        (_, Json::Null) => Value::Null,
        (Type::Object(object), json @ Json::Object(_)) => object.told_by(&json)?,
        // Maps of text are how schemas hold free-form data; nothing in them is dropped.
        (Type::String, json @ (Json::Array(_) | Json::Object(_))) => json.to_string().into(),
        (Type::String, Json::String(text)) => text.into(),
        // Some APIs write "" for a number or collection that has no value.
        (_, Json::String(text)) if text.is_empty() => Value::Null,
        (_, Json::String(text)) => text.into(),
        (_, Json::Bool(flag)) => flag.into(),
        (_, Json::Number(number)) => Number::parse(&number.to_string()).map_or(Value::Null, Value::Number),
        (_, Json::Array(items)) => {
            Value::List(items.into_iter().map(|it| decode(element, it)).collect::<Result<_, _>>()?)
        }
        (_, Json::Object(entries)) => {
            Value::Map(entries.into_iter().map(|(key, it)| Ok((key, decode(element, it)?))).collect::<Result<_, _>>()?)
        }
    })
}

/// Follows a path such as `volumes[].id`. A null on the way is a null result; a missing key is none.
fn pick(json: &Json, path: &str) -> Option<Json> {
    let Some((head, rest)) = path.split_once('.') else { return json.get(path).cloned() };
    match json.get(head.trim_end_matches("[]"))? {
        Json::Null => Some(Json::Null),
        Json::Array(items) if head.ends_with("[]") => Some(items.iter().filter_map(|item| pick(item, rest)).collect()),
        inner => pick(inner, rest),
    }
}

fn put(target: &mut Json, path: &str, value: Json) {
    let Json::Object(entries) = target else { return };
    let Some((head, rest)) = path.split_once('.') else {
        entries.insert(path.to_owned(), value);
        return;
    };
    let Some(name) = head.strip_suffix("[]") else {
        return put(entries.entry(head).or_insert_with(|| json!({})), rest, value);
    };
    let wrap = |item: Json| {
        let mut wrapper = json!({});
        put(&mut wrapper, rest, item);
        wrapper
    };
    entries.insert(
        name.to_owned(),
        if let Json::Array(items) = value { items.into_iter().map(wrap).collect() } else { value },
    );
}
