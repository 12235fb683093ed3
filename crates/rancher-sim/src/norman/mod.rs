//! The Norman API: routing, and what it shows of an object.

mod auth_configs;
mod bindings;
mod body;
mod cluster_drivers;
pub(crate) mod clusters;
mod credentials;
mod discovery;
mod drivers;
mod list;
mod namespaces;
mod place;
pub(crate) mod projects;
mod roles;
mod secrets;
mod settings;
mod store;
mod templates;
mod types;
mod users;

use serde_json::{Value, json};

use self::place::Place;
pub(crate) use self::place::schemas_root;
pub(crate) use self::store::{activate_later, create, delete, require_reference, update};
pub use self::types::Scope;
pub(crate) use self::types::{Removal, Type};
use self::types::{TYPES, invalid_action};
use crate::exchange::{Outcome, Reply, Request, text};
use crate::world::World;

pub(crate) fn seed(world: &mut World) {
    TYPES.iter().for_each(|of| (of.seed)(world));
}

pub(crate) fn route(world: &mut World, request: &Request, path: &[&str]) -> Outcome {
    let path: Vec<_> = path.iter().map(|segment| segment.replace("%3A", ":")).collect();
    let path: Vec<_> = path.iter().map(String::as_str).collect();
    let (place, path) = Place::split(&path);
    let (collection, rest) = match path {
        [] => return Ok(Reply::ok(json!({"type": "apiRoot"}))),
        ["schemas", rest @ ..] => return discovery::answer(world, place, rest),
        [collection, rest @ ..] => (collection, rest),
    };
    let is_named = |of: &&Type| [of.id, &of.collection()].iter().any(|name| name.eq_ignore_ascii_case(collection));
    let of = served_types(world, place).find(is_named);
    let of = of.ok_or_else(|| Reply::not_found(format!("failed to find schema {collection}")))?;
    if let Some(outcome) = (of.intercept)(world, request, rest) {
        return outcome;
    }
    place.check_reachable(world)?;
    let action = request.query.get("action").filter(|_| request.method == "POST");
    if action.is_none() && request.method != "GET" && !of.writes.contains(&request.method.as_str()) {
        return Err(unsupported(request));
    }
    match (rest, request.method.as_str(), action) {
        ([], _, Some(action)) if of.collection_actions.contains(&action.as_str()) => {
            (of.act)(world, Value::Null, action, request)
        }
        ([], _, Some(action)) => Err(invalid_action(action)),
        ([], "GET", _) => Ok(list::answer(world, of, place, request)),
        ([], "POST", _) => {
            let created = match place.scope {
                Scope::Global => create(world, of, &request.body)?,
                _ => store::create_at(world, of, place, &request.body)?,
            };
            Ok(Reply::created(show(world, of, &created)))
        }
        ([], ..) => Err(unsupported(request)),
        ([id], ..) => {
            let stored = world.get(of.kind, &place.key(id)).filter(|stored| place.holds(stored)).cloned();
            let stored = stored.ok_or_else(|| world.absent(&of.resource(), id.rsplit(':').next().unwrap_or(id)))?;
            answer_for_object(world, of, stored, request)
        }
        _ => Err(Reply::not_found("no such link")),
    }
}

fn answer_for_object(world: &mut World, of: &Type, stored: Value, request: &Request) -> Outcome {
    let object = match (request.method.as_str(), request.query.get("action")) {
        ("GET", _) => stored,
        ("POST", Some(action)) if (of.actions)(&stored).contains(&action.as_str()) => {
            return (of.act)(world, stored, action, request);
        }
        ("POST", Some(action)) => return Err(invalid_action(action)),
        ("PUT", _) => {
            let replaces = request.query.get("_replace").is_some_and(|flag| flag == "true");
            update(world, of, stored, &request.body, replaces)?
        }
        ("DELETE", _) => match delete(world, of, stored)? {
            Some(removing) => removing,
            None => return Ok(Reply::no_content()),
        },
        _ => return Err(unsupported(request)),
    };
    Ok(Reply::ok(show(world, of, &object)))
}

fn unsupported(request: &Request) -> Reply {
    Reply::not_allowed(format!("Method {} not supported", request.method))
}

fn served_types(world: &World, place: Place) -> impl Iterator<Item = &'static Type> + use<> {
    let (release, scope) = (world.release, place.scope);
    TYPES.iter().copied().filter(move |of| of.scope == scope && release <= of.until)
}

/// A stored object as the API gives it out.
pub(crate) fn show(world: &World, of: &Type, stored: &Value) -> Value {
    let (place, id) = Place::of(of.scope, stored);
    let url = format!("{}{}/{}/{id}", world.url, place.root(), of.collection());
    let mut shown = body::visible(world, of, stored);
    shown["id"] = id.into();
    // Several types may share a collection, as the auth configs do.
    if text(&shown["type"]).is_empty() {
        shown["type"] = of.id.into();
    }
    shown["links"] = json!({"self": url});
    shown["actions"] = action_links(&url, (of.actions)(stored));
    (of.shown)(world, &mut shown);
    shown
}

fn action_links(url: &str, actions: &[&str]) -> Value {
    actions.iter().map(|action| (*action, format!("{url}?action={action}"))).collect()
}
