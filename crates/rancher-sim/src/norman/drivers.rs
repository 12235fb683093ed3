//! The life of a node driver: download, install, activate.

use serde_json::{Value, json};

use super::{Removal, Type, show};
use crate::catalogue::{DRIVERS, Supply};
use crate::exchange::{Outcome, Reply, text};
use crate::world::{Kind, World};

pub(super) static NODE_DRIVER: Type = Type {
    required: &["url"],
    seed: |world| {
        for driver in DRIVERS.iter().filter(|driver| driver.supply != Supply::Download) {
            world.put(Kind::NodeDriver, built_in(driver.name, driver.supply == Supply::Active));
        }
    },
    created: reconcile,
    updated: |world, before, driver| {
        if ["active", "url", "checksum"].iter().any(|name| before[name] != driver[name]) {
            reconcile(world, driver);
        }
    },
    deleted: |_, _| Ok(Removal::Lingering),
    actions: |_| &["activate", "deactivate"],
    act: |world, driver, action, _| act(world, driver, action),
    ..Type::new(
        Kind::NodeDriver,
        "nodeDriver",
        "name description active:flag builtin:flag checksum externalId uiUrl url whitelistDomains:list labels:map \
         annotations:map",
    )
};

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

fn act(world: &mut World, mut driver: Value, action: &str) -> Outcome {
    driver["active"] = (action == "activate").into();
    reconcile(world, &mut driver);
    let driver = world.put(Kind::NodeDriver, driver);
    Ok(Reply::ok(show(world, &NODE_DRIVER, &driver)))
}

/// Starts the work that brings a driver's state into line with its `active` field.
/// A download succeeds if the URL names the binary of a driver in the catalogue.
fn reconcile(world: &mut World, driver: &mut Value) {
    let (kind, id) = (Kind::NodeDriver, text(&driver["id"]).to_owned());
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
