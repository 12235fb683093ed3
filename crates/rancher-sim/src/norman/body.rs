//! What Norman does to a body on the way in (coerce, trim, drop the unknown) and on the way out (hide, default).

use serde_json::{Map, Value};

use super::types::Type;
use crate::catalogue::{S3_CREDENTIAL, Shape, fields};
use crate::exchange::{Outcome, Reply};
use crate::world::{Kind, World};

/// The nested configs that a type has at present, each with its fields. They come and go with the drivers.
pub(super) fn configs(world: &World, kind: Kind) -> Vec<(String, &'static str)> {
    match kind {
        Kind::NodeTemplate => {
            world.active_drivers().map(|driver| (format!("{}Config", driver.name), driver.config)).collect()
        }
        Kind::CloudCredential => {
            let known = world.installed_drivers().map(|driver| (driver.name, driver.credential));
            known.chain([("s3", S3_CREDENTIAL)]).map(|(name, list)| (format!("{name}credentialConfig"), list)).collect()
        }
        _ => Vec::new(),
    }
}

/// The part of a request's body that Norman takes. A create also gains the defaults.
pub(super) fn accept(world: &World, of: &Type, body: &Value, creating: bool) -> Outcome<Value> {
    if !body.is_object() {
        return Err(Reply::error(422, "InvalidBodyContent", "Failed to parse body"));
    }
    let mut accepted = accept_fields(of.fields, body, creating)?;
    for (name, list) in configs(world, of.kind) {
        if body[&name].is_object() {
            let config = accept_fields(list, &body[&name], creating)?;
            accepted.insert(name, config.into());
        }
    }
    if !creating {
        accepted.retain(|name, _| !of.fixed.contains(&name.as_str()));
    }
    let emptied = |name: &&&str| accepted.get(**name).is_some_and(|value| value == "");
    match of.required.iter().find(emptied) {
        Some(name) => Err(Reply::invalid_field("MissingRequired", name)),
        None => Ok(accepted.into()),
    }
}

fn accept_fields(list: &'static str, body: &Value, creating: bool) -> Outcome<Map<String, Value>> {
    let mut accepted = Map::new();
    for field in fields(list) {
        let value = match body.get(field.name) {
            None if !creating => None,
            None => field.default_value(),
            Some(value) if creating && (value.is_null() || value == "") => field.default_value(),
            Some(value) => {
                Some(coerce(field.shape, value).ok_or_else(|| Reply::invalid_field("InvalidFormat", field.name))?)
            }
        };
        accepted.extend(value.map(|value| (field.name.to_owned(), value)));
    }
    Ok(accepted)
}

fn coerce(shape: Shape, value: &Value) -> Option<Value> {
    Some(match (shape, value) {
        (Shape::Text, _) => as_text(value).into(),
        (Shape::Flag, _) => (as_text(value) == "true").into(),
        (Shape::Number, _) => as_text(value).parse::<i64>().ok()?.into(),
        (Shape::List, Value::Array(items)) => items.iter().map(as_text).collect(),
        (Shape::Map, Value::Object(entries)) => entries.iter().map(|(key, value)| (key, as_text(value))).collect(),
        (Shape::List | Shape::Map, _) => Value::Null,
        (Shape::Object, Value::Object(_) | Value::Null) | (Shape::Any, _) => value.clone(),
        (Shape::Object, _) => return None,
    })
}

pub(super) fn as_text(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.trim().to_owned(),
        Value::Array(items) => items.first().map(as_text).unwrap_or_default(),
        other => other.to_string(),
    }
}

/// A stored object without its passwords, and without the config of a driver that is not active.
pub(super) fn visible(world: &World, of: &Type, stored: &Value) -> Value {
    let mut shown = stored.as_object().cloned().unwrap_or_default();
    let has_drivers = matches!(of.kind, Kind::NodeTemplate | Kind::CloudCredential);
    shown.retain(|name, _| !(of.passwords.contains(&name.as_str()) || has_drivers && name.ends_with("Config")));
    for (name, list) in configs(world, of.kind) {
        let Some(config) = stored[&name].as_object() else { continue };
        let public = fields(list)
            .filter(|field| !field.is_password())
            .filter_map(|field| Some((field.name, config.get(field.name).cloned().or_else(|| field.default_value())?)));
        shown.insert(name, public.collect());
    }
    shown.into()
}

/// The name of the nested config that a body holds.
pub(super) fn config_name(sent: &Value) -> Outcome<String> {
    let mut names = sent.as_object().into_iter().flat_map(Map::keys);
    names.find(|name| name.ends_with("Config")).cloned().ok_or_else(no_config)
}

pub(super) fn no_config() -> Reply {
    Reply::error(422, "MissingRequired", "a Config field must be set")
}
