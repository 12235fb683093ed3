//! A client's writes. A PUT replaces the whole object, under a resource version.

use serde_json::{Map, Value, json};

use super::{Place, Type, metadata, store, view};
use crate::exchange::{Outcome, Reply, Request, text};
use crate::world::World;

pub(super) fn create(world: &mut World, cluster: &str, of: &'static Type, request: &Request) -> Outcome {
    let mut object = Value::Object(request.body.as_object().cloned().unwrap_or_default());
    object["metadata"] = metadata::admit(object.get("metadata").unwrap_or(&json!({})), &Value::Null)?;
    let (name, namespace) = (metadata::name(&object["metadata"])?, text(&object["metadata"]["namespace"]));
    let id = match namespace {
        _ if !of.is_namespaced => name.clone(),
        "" => return Err(Reply::error(422, "InvalidBodyContent", "metadata.namespace is required")),
        _ if store::has_namespace(world, cluster, namespace) => format!("{namespace}/{name}"),
        _ => return Err(world.absent("namespaces", namespace)),
    };
    let place = of.at(cluster, &id);
    place.real(world).map_or(Ok(()), |real| real.judge(&place, &request.body, false))?;
    // The rest of Steve's own words mean nothing to Kubernetes.
    fields(&mut object, |it| it.retain(|key, _| !matches!(key.as_str(), "id" | "links" | "actions" | "_type")));
    admit(world, &place, &mut object, None)?;
    let is_built_in = of.kind == super::NAMESPACES.kind && store::has_namespace(world, cluster, &name);
    if (of.read)(world, &place).is_some() || is_built_in {
        return Err(Reply::error(409, "AlreadyExists", format!("{} \"{name}\" already exists", of.resource())));
    }
    if request.query.get("dryRun").is_none_or(|stages| stages != "All") {
        object = place.put(world, object);
        (of.written)(world, &place, None);
    }
    Ok(Reply::created(view::object(world, &place, object)))
}

pub(super) fn replace(world: &mut World, place: &Place, old: &Value, body: &Value) -> Outcome {
    let sent = &body["metadata"];
    if text(&sent["resourceVersion"]).is_empty() {
        return Err(Reply::error(500, "ServerError", "metadata.resourceVersion is required for update"));
    }
    if sent["name"] != place.name() || place.of.is_namespaced && sent["namespace"] != place.namespace() {
        return Err(Reply::error(400, "BadRequest", "the name of the object does not match the URL"));
    }
    if sent["resourceVersion"] != old["metadata"]["resourceVersion"] {
        return Err(Reply::error(409, "Conflict", "the object has been modified; read it again and retry"));
    }
    let mut object = body.clone();
    fields(&mut object, |fields| {
        for word in view::RESERVED {
            fields.remove(word);
            fields.remove(&format!("_{word}")).map(|value| fields.insert(word.to_owned(), value));
        }
    });
    place.real(world).map_or(Ok(()), |real| real.judge(place, &object, true))?;
    object["metadata"] = metadata::admit(sent, &old["metadata"])?;
    admit(world, place, &mut object, Some(old))?;
    // A write that changes nothing gets no new version, and wakes no controller.
    if object != *old {
        if object["spec"] != old["spec"] {
            object["metadata"]["generation"] = (old["metadata"]["generation"].as_i64().unwrap_or(0) + 1).into();
        }
        object = place.put(world, object);
        (place.of.written)(world, place, Some(old));
    }
    Ok(Reply::ok(view::object(world, place, object)))
}

/// Steve answers with the object for as long as a finalizer holds it.
pub(super) fn delete(world: &mut World, place: &Place, mut object: Value) -> Reply {
    if object["metadata"]["finalizers"].as_array().is_none_or(Vec::is_empty) {
        place.remove(world);
        (place.of.deleted)(world, place, &object);
        return Reply::no_content();
    }
    if object["metadata"]["deletionTimestamp"].is_null() {
        object["metadata"]["deletionTimestamp"] = metadata::now().into();
        object = place.put(world, object);
        (place.of.deleted)(world, place, &object);
    }
    Reply::ok(view::object(world, place, object))
}

fn admit(world: &World, place: &Place, object: &mut Value, old: Option<&Value>) -> Outcome<()> {
    metadata::identify(place, object);
    if place.of.has_status {
        fields(object, |fields| {
            fields.remove("status");
            fields.extend(old.and_then(|old| Some(("status".to_owned(), old.get("status")?.clone()))));
        });
    }
    (place.of.admit)(world, place, object, old)
}

fn fields(object: &mut Value, change: impl FnOnce(&mut Map<String, Value>)) {
    object.as_object_mut().map(change);
}
