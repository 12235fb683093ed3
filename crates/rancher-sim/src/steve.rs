//! The Steve API, for machine configs. They are Kubernetes objects: a PUT replaces the whole, under a resource version.

use serde_json::{Value, json};

use crate::catalogue::{Driver, Shape, fields};
use crate::exchange::{Outcome, Reply, Request, text};
use crate::world::{CREATOR, Kind, World, random_suffix};

pub(crate) const ROOT: &str = "/k8s/clusters/local/v1";
const GROUP: &str = "rke-machine-config.cattle.io";
const CREATOR_KEY: &str = "field.cattle.io/creatorId";
const NAMESPACES: [&str; 2] = ["fleet-default", "fleet-local"];

pub(crate) fn route(world: &mut World, request: &Request, path: &[&str]) -> Outcome {
    let (collection, rest) = match path {
        [] => return Ok(Reply::ok(json!({"type": "apiRoot"}))),
        ["schemas"] => return Ok(schemas(world)),
        ["schemas", id] => {
            let driver = world.active_drivers().find(|driver| *id == type_id(driver));
            return driver.map(|it| Reply::ok(schema(world, it))).ok_or_else(|| Reply::not_found("no such schema"));
        }
        [collection, rest @ ..] => (collection, rest),
    };
    let driver = world.active_drivers().find(|driver| collection.trim_end_matches('s') == type_id(driver));
    // Steve has no words for an unknown type.
    let driver = driver.ok_or(Reply { status: 404, body: Value::Null })?;
    match (request.method.as_str(), rest) {
        ("GET", []) => Ok(list(world, driver, request)),
        ("POST", []) => create(world, driver, request),
        (method, [namespace, name]) => {
            let id = format!("{namespace}/{name}");
            let stored = world.get(Kind::MachineConfig, &id).filter(|object| object["type"] == type_id(driver));
            let stored =
                stored.cloned().ok_or_else(|| world.absent(&format!("{}configs.{GROUP}", driver.name), name))?;
            match method {
                "GET" => Ok(Reply::ok(stored)),
                "PUT" => replace(world, driver, stored, &request.body),
                "DELETE" => {
                    world.remove(Kind::MachineConfig, &id);
                    Ok(Reply::no_content())
                }
                _ => Err(Reply::not_allowed("method not supported")),
            }
        }
        _ => Err(Reply::not_allowed("method not supported")),
    }
}

fn type_id(driver: &Driver) -> String {
    format!("{GROUP}.{}config", driver.name)
}

fn kind(driver: &Driver) -> String {
    let (initial, rest) = driver.name.split_at(1);
    format!("{}{rest}Config", initial.to_uppercase())
}

fn collection_url(world: &World, driver: &Driver) -> String {
    format!("{}{ROOT}/{}s", world.url, type_id(driver))
}

fn schema(world: &World, driver: &Driver) -> Value {
    json!({
        "id": type_id(driver),
        "type": "schema",
        "links": {"collection": collection_url(world, driver)},
        "collectionMethods": ["GET", "POST"],
        "resourceMethods": ["GET", "PUT", "DELETE"],
    })
}

fn schemas(world: &World) -> Reply {
    let all: Vec<_> = world.active_drivers().map(|driver| schema(world, driver)).collect();
    Reply::ok(json!({"type": "collection", "data": all}))
}

fn list(world: &World, driver: &Driver, request: &Request) -> Reply {
    let all = world.all(Kind::MachineConfig).filter(|object| object["type"] == type_id(driver)).cloned().collect();
    let (data, next) = world.page(all, request, "continue");
    Reply::ok(json!({"type": "collection", "data": data, "continue": next}))
}

fn create(world: &mut World, driver: &Driver, request: &Request) -> Outcome {
    let mut body = request.body.clone();
    if let Some(fields) = body.as_object_mut() {
        // Steve knows both from the collection.
        fields.insert("kind".into(), kind(driver).into());
        fields.insert("apiVersion".into(), format!("{GROUP}/v1").into());
    }
    let mut object = admit(driver, &body)?;
    let metadata = &mut object["metadata"];
    let name = match text(&metadata["name"]) {
        "" => text(&metadata["generateName"]).chars().take(58).chain(random_suffix().chars()).collect(),
        name => name.to_owned(),
    };
    if !name.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-' | b'.')) {
        return Err(invalid(format!(
            "metadata.name: Invalid value: \"{name}\": must be a lowercase RFC 1123 subdomain"
        )));
    }
    let namespace = text(&metadata["namespace"]);
    if !NAMESPACES.contains(&namespace) {
        return Err(Reply::not_found(format!("namespaces \"{namespace}\" not found")));
    }
    let id = format!("{namespace}/{name}");
    if world.get(Kind::MachineConfig, &id).is_some() {
        return Err(Reply::error(409, "AlreadyExists", format!("\"{name}\" already exists")));
    }
    metadata["name"] = name.into();
    metadata["annotations"][CREATOR_KEY] = CREATOR.into();
    object["links"] = json!({"self": format!("{}/{id}", collection_url(world, driver))});
    object["id"] = id.as_str().into();
    if request.query.get("dryRun").is_some_and(|stages| stages == "All") {
        return Ok(Reply::created(object));
    }
    world.change_later(1, Kind::MachineConfig, &id, |object| {
        object["metadata"]["annotations"]["ownerBindingsCreated"] = "true".into();
    });
    Ok(Reply::created(world.put(Kind::MachineConfig, object)))
}

fn replace(world: &mut World, driver: &Driver, stored: Value, body: &Value) -> Outcome {
    let mut object = admit(driver, body)?;
    let (old, new) = (&stored["metadata"], &object["metadata"]);
    if text(&new["resourceVersion"]).is_empty() {
        return Err(Reply::error(500, "ServerError", "metadata.resourceVersion is required for update"));
    }
    if new["resourceVersion"] != old["resourceVersion"] {
        return Err(Reply::error(409, "Conflict", "the object has been modified; read it again and retry"));
    }
    if new["name"] != old["name"] || new["namespace"] != old["namespace"] {
        return Err(Reply::error(400, "BadRequest", "the name of the object does not match the URL"));
    }
    let creator = &new["annotations"][CREATOR_KEY];
    if !creator.is_null() && *creator != old["annotations"][CREATOR_KEY] {
        return Err(invalid("creatorID annotation cannot be changed".into()));
    }
    for kept in ["id", "links"] {
        object[kept] = stored[kept].clone();
    }
    Ok(Reply::ok(world.put(Kind::MachineConfig, object)))
}

/// What Kubernetes does to a custom resource: checks types, prunes unknown fields and fills in defaults.
fn admit(driver: &Driver, body: &Value) -> Outcome<Value> {
    let (kind, metadata) = (kind(driver), &body["metadata"]);
    let annotations_fit = metadata["annotations"].is_object() || metadata["annotations"].is_null();
    if body["kind"] != kind || body["apiVersion"] != format!("{GROUP}/v1") || !metadata.is_object() || !annotations_fit
    {
        return Err(Reply::error(400, "BadRequest", format!("the body is not a {kind}")));
    }
    let mut object = json!({"type": type_id(driver), "apiVersion": body["apiVersion"], "kind": kind});
    for kept in ["metadata", "common"].into_iter().filter(|name| !body[name].is_null()) {
        object[kept] = body[kept].clone();
    }
    for field in fields(driver.config) {
        let value = match (&body[field.name], field.shape) {
            (Value::Null, _) => field.default_value(),
            (value @ Value::String(_), Shape::Text)
            | (value @ Value::Bool(_), Shape::Flag)
            | (value @ Value::Array(_), Shape::List)
            | (value @ Value::Object(_), Shape::Map) => Some(value.clone()),
            _ => return Err(invalid(format!("{} in body must be of type {}", field.name, field.type_name()))),
        };
        if let Some(value) = value {
            object[field.name] = value;
        }
    }
    Ok(object)
}

fn invalid(message: String) -> Reply {
    Reply::error(422, "Invalid", message)
}
