//! Machine configs: a type for each node driver, in the local cluster.

use std::sync::LazyLock;

use serde_json::Value;

use super::{LOCAL, Place, Type, invalid};
use crate::catalogue::{DRIVERS, Driver, Shape, fields};
use crate::exchange::Outcome;
use crate::world::{CREATOR, World};

const API_VERSION: &str = "rke-machine-config.cattle.io/v1";
const CREATOR_KEY: &str = "field.cattle.io/creatorId";

pub(super) static TYPES: LazyLock<Vec<Type>> = LazyLock::new(|| DRIVERS.iter().map(declare).collect());

fn declare(driver: &Driver) -> Type {
    let (initial, rest) = driver.name.split_at(1);
    let (kind, plural) = (format!("{}{rest}Config", initial.to_uppercase()), format!("{}configs", driver.name));
    Type {
        is_served: |of, world, cluster| cluster == LOCAL && world.active_drivers().any(|driver| is_for(of, driver)),
        admit,
        written: |world, place, old| {
            if old.is_none() {
                place
                    .change_later(world, 1, |it| it["metadata"]["annotations"]["ownerBindingsCreated"] = "true".into());
            }
        },
        ..Type::new(API_VERSION, kind.leak(), plural.leak())
    }
}

pub(super) fn is_one(of: &Type) -> bool {
    of.api_version == API_VERSION
}

fn is_for(of: &Type, driver: &Driver) -> bool {
    of.plural.strip_suffix("configs") == Some(driver.name)
}

/// What Kubernetes does to a custom resource: checks types, prunes unknown fields and fills in defaults.
fn admit(_: &World, place: &Place, object: &mut Value, old: Option<&Value>) -> Outcome<()> {
    let body = object.take();
    for kept in ["apiVersion", "kind", "metadata", "common"].into_iter().filter(|name| !body[name].is_null()) {
        object[kept] = body[kept].clone();
    }
    for field in DRIVERS.iter().filter(|driver| is_for(place.of, driver)).flat_map(|driver| fields(driver.config)) {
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
    let creator = &body["metadata"]["annotations"][CREATOR_KEY];
    match old {
        None => object["metadata"]["annotations"][CREATOR_KEY] = CREATOR.into(),
        Some(old) if !creator.is_null() && *creator != old["metadata"]["annotations"][CREATOR_KEY] => {
            return Err(invalid("creatorID annotation cannot be changed"));
        }
        Some(_) => {}
    }
    Ok(())
}
