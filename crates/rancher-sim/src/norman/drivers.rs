//! The life of a driver: download, install, activate.

use serde_json::{Value, json};

use crate::catalogue::{DRIVERS, Supply};
use crate::exchange::{Outcome, Reply, text};
use crate::world::{Kind, World};

pub(super) fn seed(world: &mut World) {
    for driver in DRIVERS.iter().filter(|driver| driver.supply != Supply::Download) {
        world.put(Kind::NodeDriver, built_in(driver.name, driver.supply == Supply::Active));
    }
    world.put(Kind::KontainerDriver, built_in("googlekubernetesengine", true));
}

fn built_in(name: &str, active: bool) -> Value {
    json!({
        "id": name,
        "name": name,
        "url": "local://",
        "builtin": true,
        "active": active,
        "state": if active { "active" } else { "inactive" },
        "labels": {"cattle.io/creator": "norman"},
        "annotations": {},
    })
}

pub(super) fn available_actions(kind: Kind, driver: &Value) -> &'static [&'static str] {
    match (kind, text(&driver["state"])) {
        (Kind::NodeDriver, _) => &["activate", "deactivate"],
        (Kind::KontainerDriver, "inactive") => &["activate"],
        (Kind::KontainerDriver, "active") => &["deactivate"],
        _ => &[],
    }
}

pub(super) fn act(world: &mut World, kind: Kind, mut driver: Value, action: &str) -> Outcome<Value> {
    if !available_actions(kind, &driver).contains(&action) {
        return Err(Reply::error(422, "InvalidAction", format!("Invalid action: {action}")));
    }
    driver["active"] = (action == "activate").into();
    reconcile(world, kind, &mut driver);
    Ok(world.put(kind, driver))
}

/// Starts the work that brings a driver's state into line with its `active` field.
/// A download succeeds if the URL names the binary of a driver in the catalogue.
pub(super) fn reconcile(world: &mut World, kind: Kind, driver: &mut Value) {
    let id = text(&driver["id"]).to_owned();
    driver["transitioning"] = "yes".into();
    if driver["active"] != true {
        if driver["state"].is_null() {
            return settle(driver, "inactive");
        }
        driver["state"] = "deactivating".into();
        return world.change_later(1, kind, &id, |driver| settle(driver, "inactive"));
    }
    driver["state"] = "downloading".into();
    let url = text(&driver["url"]);
    let binary = DRIVERS.iter().find(|known| url.contains(&format!("docker-machine-driver-{}", known.name)));
    if binary.is_none() && driver["builtin"] != true {
        return world.change_later(1, kind, &id, |driver| {
            driver["transitioning"] = "error".into();
            driver["transitioningMessage"] = "failed to find driver in archive".into();
        });
    }
    world.change_later(1, kind, &id, move |driver| {
        driver["state"] = "activating".into();
        if let Some(binary) = binary {
            driver["name"] = binary.name.into();
        }
        driver["annotations"]["lifecycle.cattle.io/create.node-driver-controller"] = "true".into();
        driver["annotations"]["io.cattle.nodedriver/ui-field-hints"] = "{}".into();
    });
    world.change_later(2, kind, &id, |driver| settle(driver, "active"));
}

fn settle(driver: &mut Value, state: &str) {
    driver["state"] = state.into();
    driver["transitioning"] = "no".into();
    driver["transitioningMessage"] = "".into();
}
