//! The schemas, from which a client learns what is served and where.

use serde_json::{Map, Value, json};

use super::place::Place;
use super::{Scope, Type, body, served_types};
use crate::catalogue::fields;
use crate::exchange::{Outcome, Reply, text};
use crate::world::{Kind, World};

pub(super) fn answer(world: &World, place: Place, path: &[&str]) -> Outcome {
    let mut schemas: Vec<_> = served_types(world, place).map(|of| of_type(world, place, of)).collect();
    if place.scope == Scope::Global {
        schemas.extend(of_configs(world));
    }
    let Some(id) = path.first() else { return Ok(Reply::ok(json!({"type": "collection", "data": schemas}))) };
    let schema = schemas.into_iter().find(|schema| text(&schema["id"]).eq_ignore_ascii_case(id));
    schema.map(Reply::ok).ok_or_else(|| Reply::not_found(format!("no schema {id}")))
}

fn of_type(world: &World, place: Place, of: &Type) -> Value {
    let (of_collection, of_object): (Vec<&str>, Vec<&str>) = of.writes.iter().partition(|method| **method == "POST");
    let [of_collection, of_object] = [of_collection, of_object].map(|writes| [vec!["GET"], writes].concat());
    json!({
        "id": of.id,
        "type": "schema",
        "links": {"collection": format!("{}{}/{}", world.url, place.root(), of.collection())},
        "collectionMethods": of_collection,
        "resourceMethods": of_object,
    })
}

fn of_configs(world: &World) -> impl Iterator<Item = Value> {
    let configs = world.installed_drivers().map(|driver| (format!("{}Config", driver.name), driver.config));
    configs.chain(body::configs(world, Kind::CloudCredential)).map(|(name, list)| {
        let described = fields(list)
            .map(|field| (field.name.to_owned(), json!({"type": field.type_name(), "default": field.default_value()})));
        json!({"id": name.to_lowercase(), "type": "schema", "resourceFields": Map::from_iter(described)})
    })
}
