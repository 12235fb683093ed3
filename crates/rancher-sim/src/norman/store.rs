//! Creating, merging and deleting Norman objects, around each type's hooks.

use jiff::Timestamp;
use serde_json::{Map, Value};

use super::place::Place;
use super::{Removal, Type, body};
use crate::catalogue::{Shape, fields};
use crate::exchange::{Outcome, Reply, text};
use crate::world::{CREATOR, Kind, World};

const CREATOR_KEY: &str = "field.cattle.io/creatorId";

/// What a POST of a global type does. Returns the object as stored.
pub(crate) fn create(world: &mut World, of: &Type, sent: &Value) -> Outcome<Value> {
    create_at(world, of, Place::GLOBAL, sent)
}

pub(super) fn create_at(world: &mut World, of: &Type, place: Place, sent: &Value) -> Outcome<Value> {
    let mut object = body::accept(world, of, sent, true)?;
    place.stamp(&mut object);
    (of.admit)(world, &mut object, None)?;
    let id = (of.name)(of, &object);
    if world.get(of.kind, &place.key(&id)).is_some() {
        let name = id.rsplit(':').next().unwrap_or(&id);
        return Err(Reply::error(409, "AlreadyExists", format!("{} \"{name}\" already exists", of.resource())));
    }
    object["id"] = place.key(&id).into();
    object["created"] = format!("{:.0}", Timestamp::now()).into();
    object["labels"]["cattle.io/creator"] = "norman".into();
    object["annotations"][CREATOR_KEY] = CREATOR.into();
    (of.created)(world, &mut object);
    Ok(world.put(of.kind, object))
}

/// What a PUT does. One that `replaces` first drops the fields that it could have sent.
pub(crate) fn update(world: &mut World, of: &Type, before: Value, sent: &Value, replaces: bool) -> Outcome<Value> {
    let mut changes = body::accept(world, of, sent, false)?;
    (of.admit)(world, &mut changes, Some(&before))?;
    let mut stored = before.clone();
    if let Some(stored) = stored.as_object_mut().filter(|_| replaces) {
        let is_kept = |name: &str| of.fixed.contains(&name) || matches!(name, "name" | "labels" | "annotations");
        stored.retain(|name, _| is_kept(name) || fields(of.fields).all(|field| field.name != name));
    }
    for (name, value) in changes.as_object().into_iter().flatten() {
        // What the type does not list is a driver's config.
        let is_nested = fields(of.fields).find(|field| field.name == name).is_none_or(|it| it.shape == Shape::Object);
        match (name.as_str(), &mut stored[name], value) {
            ("labels" | "annotations", Value::Object(old), Value::Object(new)) => merge_metadata(old, new),
            ("labels" | "annotations", _, Value::Null) => {}
            (_, old, new) if is_nested => merge(of, old, new),
            (_, old, new) => *old = new.clone(),
        }
    }
    (of.updated)(world, &before, &mut stored);
    Ok(world.put(of.kind, stored))
}

/// What a DELETE does. Returns the object if it lingers in `removing`.
pub(crate) fn delete(world: &mut World, of: &Type, mut stored: Value) -> Outcome<Option<Value>> {
    let (kind, id) = (of.kind, text(&stored["id"]).to_owned());
    if let Removal::AtOnce = (of.deleted)(world, &stored)? {
        world.remove(kind, &id);
        return Ok(None);
    }
    stored["state"] = "removing".into();
    world.later(1, move |world| {
        world.remove(kind, &id);
    });
    Ok(Some(world.put(kind, stored)))
}

/// Makes a new object `initializing` for one step.
pub(crate) fn activate_later(world: &mut World, kind: Kind, object: &mut Value) {
    object["state"] = "initializing".into();
    world.change_later(1, kind, text(&object["id"]), |object| {
        if object["state"] == "initializing" {
            object["state"] = "active".into();
        }
    });
}

/// Refuses a `field` that is set, and is not the id of an object of this kind.
pub(crate) fn require_reference(world: &World, sent: &Value, field: &str, kind: Kind) -> Outcome<()> {
    match text(&sent[field]) {
        id if id.is_empty() || world.get(kind, id).is_some() => Ok(()),
        _ => Err(Reply::invalid_field("InvalidReference", field)),
    }
}

fn merge(of: &Type, stored: &mut Value, sent: &Value) {
    let (true, Some(entries)) = (stored.is_object(), sent.as_object()) else { return *stored = sent.clone() };
    for (name, value) in entries {
        if of.maps.contains(&name.as_str()) {
            stored[name] = value.clone();
        } else {
            merge(of, &mut stored[name], value);
        }
    }
}

fn merge_metadata(stored: &mut Map<String, Value>, sent: &Map<String, Value>) {
    let reserved = |key: &str| key.contains("cattle.io/");
    let writable = |key: &str| !reserved(key) || (key.starts_with("field.cattle.io/") && key != CREATOR_KEY);
    stored.retain(|key, _| reserved(key));
    stored.extend(sent.clone().into_iter().filter(|(key, _)| writable(key)));
}
