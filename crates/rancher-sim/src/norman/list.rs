//! Lists, with their filters and pages.

use serde_json::{Value, json};

use super::place::Place;
use super::{Type, action_links, body, show};
use crate::catalogue::fields;
use crate::exchange::{Reply, Request};
use crate::world::World;

pub(super) fn answer(world: &World, of: &Type, place: Place, request: &Request) -> Reply {
    let matches = |object: &Value| request.query.keys().all(|filter| passes(of, object, request, filter));
    let all: Vec<Value> =
        world.all(of.kind).filter(|it| place.holds(it)).map(|object| show(world, of, object)).filter(matches).collect();
    let total = all.len();
    let (data, marker) = world.page(all, request, "marker");
    let mut pagination = json!({"total": total, "partial": marker.is_some()});
    if let Some(marker) = marker {
        let kept = request.query.iter().filter(|(name, _)| *name != "marker");
        let query: String = kept.map(|(name, value)| format!("{}={}&", escape(name), escape(value))).collect();
        pagination["next"] = format!("{}{}?{query}marker={}", world.url, request.path, escape(&marker)).into();
    }
    let actions = action_links(&format!("{}{}", world.url, request.path), of.collection_actions);
    Reply::ok(json!({"type": "collection", "data": data, "pagination": pagination, "actions": actions}))
}

/// A filter on a field that the type lacks passes everything.
fn passes(of: &Type, object: &Value, request: &Request, filter: &str) -> bool {
    let (name, modifier) = filter.split_once('_').unwrap_or((filter, "eq"));
    if object.get(name).is_none() && !fields(of.fields).any(|field| field.name == name) {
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
