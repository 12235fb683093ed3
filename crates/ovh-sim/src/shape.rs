//! The shape of a target spec, and the checks that follow from the shape alone.

use std::net::IpAddr;

use ipnet::IpNet;
use serde_json::{Map, Value};

use crate::kinds::Kind;
use crate::message::{Outcome, Reply, items, require};

pub enum Shape {
    Text,
    Flag,
    Number(i64, i64),
    OneOf(&'static [&'static str]),
    /// Stored in its canonical spelling, as is a `Prefix`.
    Address,
    Prefix,
    /// The id of an object, which must exist and then cannot be deleted.
    Id(&'static Kind),
    Object(&'static [Field]),
    List(&'static Shape),
}

pub struct Field {
    pub name: &'static str,
    shape: Shape,
    required: bool,
    pub mutable: bool,
}

pub const fn optional(name: &'static str, shape: Shape) -> Field {
    Field { name, shape, required: false, mutable: false }
}

pub const fn required(name: &'static str, shape: Shape) -> Field {
    Field { name, shape, required: true, mutable: false }
}

impl Field {
    /// Lets a PUT carry the field.
    pub const fn mutable(mut self) -> Self {
        self.mutable = true;
        self
    }
}

/// Checks an object and gives it back as the API stores it: without nulls, and with addresses respelled.
pub fn check_object(fields: &[&Field], sent: &Value, path: &str) -> Outcome<Value> {
    let object = sent.as_object().ok_or_else(|| Reply::invalid(format!("{path} must be an object")))?;
    if let Some(name) = object.keys().find(|name| fields.iter().all(|field| field.name != *name)) {
        return Err(Reply::invalid(format!("{path}.{name} is not a property that this call accepts")));
    }
    let mut stored = Map::new();
    for field in fields {
        let (value, path) = (&sent[field.name], format!("{path}.{}", field.name));
        require(!field.required || !(value.is_null() || value == ""), format!("{path} is required"))?;
        if !value.is_null() {
            stored.insert(field.name.into(), field.shape.check(value, &path)?);
        }
    }
    Ok(stored.into())
}

/// Every object that `value` names.
pub fn references<'a>(fields: &[Field], value: &'a Value) -> Vec<(&'static Kind, &'a str)> {
    fields.iter().flat_map(|field| field.shape.references(&value[field.name])).collect()
}

impl Shape {
    fn check(&self, value: &Value, path: &str) -> Outcome<Value> {
        let kept = |valid: bool| valid.then(|| value.clone());
        let text = value.as_str();
        let (stored, expected) = match self {
            Self::Text | Self::Id(_) => (kept(value.is_string()), "a string".into()),
            Self::Flag => (kept(value.is_boolean()), "a boolean".into()),
            Self::Number(least, most) => {
                (kept(value.as_i64().is_some_and(|n| (*least..=*most).contains(&n))), format!("from {least} to {most}"))
            }
            Self::OneOf(choices) => {
                (kept(text.is_some_and(|text| choices.contains(&text))), format!("one of {}", choices.join(", ")))
            }
            Self::Address => (text.and_then(respell::<IpAddr>), "an IP address".into()),
            Self::Prefix => (text.and_then(respell::<IpNet>), "a CIDR prefix".into()),
            Self::Object(fields) => return check_object(&fields.iter().collect::<Vec<_>>(), value, path),
            Self::List(item) => {
                require(value.is_array(), format!("{path} must be an array"))?;
                return items(value).iter().enumerate().map(|(n, v)| item.check(v, &format!("{path}[{n}]"))).collect();
            }
        };
        stored.ok_or_else(|| Reply::invalid(format!("{path} must be {expected}")))
    }

    fn references<'a>(&self, value: &'a Value) -> Vec<(&'static Kind, &'a str)> {
        match self {
            Self::Id(kind) => value.as_str().map(|id| (*kind, id)).into_iter().collect(),
            Self::Object(fields) => references(fields, value),
            Self::List(item) => items(value).iter().flat_map(|value| item.references(value)).collect(),
            _ => Vec::new(),
        }
    }
}

fn respell<T: std::str::FromStr + ToString>(text: &str) -> Option<Value> {
    text.parse::<T>().ok().map(|parsed| parsed.to_string().into())
}
