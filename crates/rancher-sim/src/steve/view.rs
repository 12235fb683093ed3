//! What Steve makes of a Kubernetes object before it shows it.

use serde_json::{Value, json};

use super::{Place, Type, store};
use crate::exchange::{Reply, Request};
use crate::world::World;

/// Steve's own keys. An object's field of such a name is shown, and taken in a PUT, with `_` before it.
pub(super) const RESERVED: [&str; 4] = ["id", "type", "links", "actions"];

fn collection_url(world: &World, cluster: &str, of: &Type) -> String {
    format!("{}/k8s/clusters/{cluster}/v1/{}", world.url, of.in_group(of.plural))
}

pub(super) fn schema(world: &World, cluster: &str, of: &Type) -> Value {
    json!({
        "id": of.id(),
        "type": "schema",
        "links": {"collection": collection_url(world, cluster, of)},
        "collectionMethods": ["GET", "POST"],
        "resourceMethods": ["GET", "PUT", "DELETE"],
    })
}

pub(super) fn object(world: &World, place: &Place, mut object: Value) -> Value {
    if let Some(own) = object.as_object_mut().and_then(|fields| fields.remove("type")) {
        object["_type"] = own;
    }
    let url = format!("{}/{}", collection_url(world, &place.cluster, place.of), place.id);
    object["id"] = place.id.as_str().into();
    object["type"] = place.of.id().into();
    object["links"] = json!({"self": url});
    for (name, _) in place.of.links {
        object["links"][name] = format!("{url}?link={name}").into();
    }
    for (name, _) in place.of.actions {
        object["actions"][name] = format!("{url}?action={name}").into();
    }
    // A controller may have written a summary of its own.
    if object["metadata"]["state"].is_null() {
        let is_leaving = !object["metadata"]["deletionTimestamp"].is_null();
        let name = if is_leaving { "removing" } else { "active" };
        object["metadata"]["state"] = json!({"name": name, "error": false, "transitioning": is_leaving, "message": ""});
    }
    object
}

pub(super) fn list(world: &World, cluster: &str, of: &'static Type, within: Option<&str>, request: &Request) -> Reply {
    let found =
        store::all(world, cluster, of).filter(|it| within.is_none_or(|name| it["metadata"]["namespace"] == name));
    let shown = found.map(|it| object(world, &of.at(cluster, &store::id_of(it)), it.clone())).collect();
    let (data, next) = world.page(shown, request, "continue");
    Reply::ok(json!({"type": "collection", "data": data, "continue": next}))
}
