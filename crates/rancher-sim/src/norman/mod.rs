//! The Norman API: routing, discovery and lists.

mod body;
mod drivers;
mod store;
mod types;

use serde_json::{Map, Value, json};

use self::types::{TYPES, Type};
use crate::CLUSTER_ID;
use crate::catalogue::fields;
use crate::exchange::{Outcome, Reply, Request, text};
use crate::world::{Kind, Release, World};

pub(crate) fn seed(world: &mut World) {
    world.put(Kind::Cluster, json!({"id": CLUSTER_ID, "name": "simulated", "state": "active"}));
    world.put(Kind::Setting, json!({"id": "k8s-version", "value": ""}));
    world.put(Kind::Setting, json!({"id": "server-version"}));
    drivers::seed(world);
}

pub(crate) fn route(world: &mut World, request: &Request, path: &[&str]) -> Outcome {
    let (collection, id) = match path {
        [] => return Ok(Reply::ok(json!({"type": "apiRoot"}))),
        ["schemas"] => return Ok(Reply::ok(json!({"type": "collection", "data": schemas(world)}))),
        ["schemas", id] => {
            let schema = schemas(world).into_iter().find(|schema| text(&schema["id"]).eq_ignore_ascii_case(id));
            return schema.map(Reply::ok).ok_or_else(|| Reply::not_found(format!("no schema {id}")));
        }
        [collection] => (collection, None),
        [collection, id] => (collection, Some(id.replace("%3A", ":"))),
        _ => return Err(Reply::not_found("no such link")),
    };
    let of = served_types(world).find(|of| of.collection().eq_ignore_ascii_case(collection));
    let of = of.ok_or_else(|| Reply::not_found(format!("failed to find schema {collection}")))?;
    let unsupported = || Reply::not_allowed(format!("Method {} not supported", request.method));
    let Some(id) = id else {
        return match request.method.as_str() {
            "GET" => Ok(list(world, of, request)),
            "POST" if of.is_writable() => {
                store::create(world, of, &request.body).map(|object| Reply::created(show(world, of, &object)))
            }
            _ => Err(unsupported()),
        };
    };
    let stored = world.get(of.kind, &id).cloned();
    let stored = stored.ok_or_else(|| world.absent(&of.resource(), id.rsplit(':').next().unwrap_or_default()))?;
    let object = match (request.method.as_str(), request.query.get("action")) {
        ("GET", _) => stored,
        ("POST", Some(action)) => drivers::act(world, of.kind, stored, action)?,
        ("PUT", _) if of.is_writable() => store::update(world, of, stored, &request.body)?,
        ("DELETE", _) if of.is_writable() => match store::delete(world, of, stored)? {
            Some(removing) => removing,
            None => return Ok(Reply::no_content()),
        },
        _ => return Err(unsupported()),
    };
    Ok(Reply::ok(show(world, of, &object)))
}

fn served_types(world: &World) -> impl Iterator<Item = &'static Type> {
    TYPES.iter().filter(|of| of.kind != Kind::NodeTemplate || world.release == Release::V2_11)
}

fn schemas(world: &World) -> Vec<Value> {
    let of_type = |of: &Type| {
        let methods = |writes: &[&'static str]| [&["GET"][..], if of.is_writable() { writes } else { &[] }].concat();
        json!({
            "id": of.id,
            "type": "schema",
            "links": {"collection": format!("{}/v3/{}", world.url, of.collection())},
            "collectionMethods": methods(&["POST"]),
            "resourceMethods": methods(&["PUT", "DELETE"]),
        })
    };
    let of_config = |id: String, list| {
        let described = fields(list)
            .map(|field| (field.name.to_owned(), json!({"type": field.type_name(), "default": field.default_value()})));
        json!({"id": id, "type": "schema", "resourceFields": Map::from_iter(described)})
    };
    let configs = world.installed_drivers().map(|driver| (format!("{}Config", driver.name), driver.config));
    let configs = configs.chain(body::configs(world, Kind::CloudCredential));
    served_types(world).map(of_type).chain(configs.map(|(name, list)| of_config(name.to_lowercase(), list))).collect()
}

/// An object as the API gives it out.
fn show(world: &World, of: &Type, stored: &Value) -> Value {
    let url = format!("{}/v3/{}/{}", world.url, of.collection(), text(&stored["id"]));
    let mut shown = body::visible(world, of, stored);
    shown["type"] = of.id.into();
    shown["links"] = json!({"self": url});
    shown["actions"] = json!({});
    for action in drivers::available_actions(of.kind, stored) {
        shown["actions"][action] = format!("{url}?action={action}").into();
    }
    if stored["id"] == "server-version" {
        shown["value"] = match world.release {
            Release::V2_11 => "v2.11.3",
            Release::V2_12 => "v2.12.0",
            Release::V2_13 => "v2.13.1",
        }
        .into();
    }
    shown
}

fn list(world: &World, of: &Type, request: &Request) -> Reply {
    let matches = |object: &Value| request.query.keys().all(|filter| passes(of, object, request, filter));
    let all: Vec<Value> = world.all(of.kind).map(|object| show(world, of, object)).filter(matches).collect();
    let total = all.len();
    let (data, marker) = world.page(all, request, "marker");
    let mut pagination = json!({"total": total, "partial": marker.is_some()});
    if let Some(marker) = marker {
        let kept = request.query.iter().filter(|(name, _)| *name != "marker");
        let query: String = kept.map(|(name, value)| format!("{}={}&", escape(name), escape(value))).collect();
        pagination["next"] = format!("{}{}?{query}marker={}", world.url, request.path, escape(&marker)).into();
    }
    Reply::ok(json!({"type": "collection", "data": data, "pagination": pagination}))
}

/// A filter on a field that the type lacks passes everything.
fn passes(of: &Type, object: &Value, request: &Request, filter: &str) -> bool {
    let (name, modifier) = filter.split_once('_').unwrap_or((filter, "eq"));
    if !fields(of.fields).any(|field| field.name == name) {
        return true;
    }
    let actual = body::as_text(&object[name]);
    let equal = request.query.get(filter) == Some(&actual);
    match modifier {
        "eq" | "in" => equal,
        "ne" | "notin" => !equal,
        "null" => actual.is_empty(),
        "notnull" => !actual.is_empty(),
        _ => true,
    }
}

fn escape(text: &str) -> String {
    let escaped = |byte: u8| {
        if byte.is_ascii_alphanumeric() || b"-:".contains(&byte) {
            char::from(byte).into()
        } else {
            format!("%{byte:02X}")
        }
    };
    text.bytes().map(escaped).collect()
}
