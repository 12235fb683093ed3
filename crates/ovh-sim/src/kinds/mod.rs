//! Each kind of object: its route, the shape of its spec, its rules and what the platform observes of it.

mod compute;
mod interfaces;
mod network;
mod storage;

use serde_json::{Value, json};

pub use compute::{INSTANCE, SSH_KEY, forget_volume};
pub use network::SECURITY_GROUP;

use crate::message::{Outcome, items};
use crate::shape::{self, Field, Shape, optional, required};
use crate::store::{Object, Store};

pub struct Kind {
    /// Its name in error classes.
    pub noun: &'static str,
    /// Below the project, or below an item of `parent`.
    pub route: &'static str,
    pub parent: Option<&'static Kind>,
    pub fields: &'static [Field],
    /// Refuses a spec or fills in its defaults. On a PUT it also gets the object as it was.
    pub prepare: fn(&Store, &mut Object, Option<&Object>) -> Outcome,
    /// Gives `currentState`.
    pub observe: fn(&Store, &Object) -> Value,
}

/// A kind with no rules, which is observed to be just what was asked for.
const PLAIN: Kind = Kind {
    noun: "",
    route: "",
    parent: None,
    fields: &[],
    prepare: |_, _, _| Ok(()),
    observe: |_, object| object.applied.clone(),
};

static KINDS: [&Kind; 15] = [
    &INSTANCE,
    &compute::GROUP,
    &SSH_KEY,
    &SECURITY_GROUP,
    &network::NETWORK,
    &network::SUBNET,
    &network::GATEWAY,
    &network::FLOATING_IP,
    &storage::VOLUME,
    &storage::VOLUME_SNAPSHOT,
    &storage::VOLUME_BACKUP,
    &storage::SHARE,
    &storage::SHARE_ACL,
    &storage::SHARE_NETWORK,
    &storage::SHARE_SNAPSHOT,
];

const LOCATION: Field =
    required("location", Shape::Object(&[required("region", Shape::Text), optional("availabilityZone", Shape::Text)]));
const NAME: Field = required("name", Shape::Text);
const DESCRIPTION: Field = optional("description", Shape::Text);
const ACCESS_LEVEL: Shape = Shape::OneOf(&["READ_ONLY", "READ_WRITE"]);

/// The kind, the parent's id and the item's id that a route names.
pub fn locate<'a>(route: &[&'a str]) -> Option<(&'static Kind, Option<&'a str>, Option<&'a str>)> {
    fn below<'r, 'a>(kind: &Kind, route: &'r [&'a str]) -> Option<&'r [&'a str]> {
        route.strip_prefix(kind.route.split('/').skip(1).collect::<Vec<_>>().as_slice())
    }
    KINDS.into_iter().find_map(|kind| {
        let (parent, route) = match kind.parent {
            Some(parent) => below(parent, route)?.split_first().map(|(id, rest)| (Some(*id), rest))?,
            None => (None, route),
        };
        let rest = below(kind, route)?;
        (rest.len() <= 1).then(|| (kind, parent, rest.first().copied()))
    })
}

/// Whether `user` keeps `object` from being deleted.
pub fn holds(user: &Object, object: &Object) -> bool {
    if user.is(&INSTANCE) && object.is(&storage::VOLUME) {
        // Deleting a data volume detaches it.
        return compute::boot_volume(&user.spec) == Some(&object.id);
    }
    let names = |spec| shape::references(user.kind.fields, spec).iter().any(|(_, id)| *id == object.id);
    let uses_address = items(&user.spec["networks"]).iter().any(|entry| entry["ip"] == object.id);
    user.serial != object.serial
        && (user.parent.as_ref() == Some(&object.id) || names(&user.spec) || names(&user.applied) || uses_address)
}

/// What was asked for, with what the platform adds to it.
fn applied_with(object: &Object, additions: Value) -> Value {
    let mut current = object.applied.clone();
    for (name, value) in additions.as_object().into_iter().flatten() {
        current[name] = value.clone();
    }
    current
}

/// Gives a field that was left out its earlier value, or else a default.
fn keep_or(object: &mut Object, before: Option<&Object>, name: &str, default: Value) {
    let value = before.and_then(|before| before.spec.get(name)).cloned().unwrap_or(default);
    if object.spec[name].is_null() && !value.is_null() {
        object.spec[name] = value;
    }
}

/// Where the object landed: in a region with zones, the platform picks one if the user did not.
fn placement(object: &Object) -> Value {
    let first = crate::catalogue::zones(&object.region).and_then(|zones| zones.first().copied());
    json!({ "region": object.region, "availabilityZone": object.spec["location"]["availabilityZone"].as_str().or(first) })
}

/// References to the instances whose applied spec passes `test`.
fn instances_where(store: &Store, object: &Object, test: impl Fn(&Value) -> bool) -> Vec<Value> {
    store.near(&INSTANCE, object).filter(|instance| test(&instance.applied)).map(|i| json!({ "id": i.id })).collect()
}

fn lists_id(list: &Value, id: &str) -> bool {
    items(list).iter().any(|item| item["id"] == id)
}
