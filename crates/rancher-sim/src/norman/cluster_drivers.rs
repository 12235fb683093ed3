//! Cluster drivers, which Norman calls kontainer drivers.

use serde_json::{Value, json};

use super::{Removal, Type, show};
use crate::exchange::{Outcome, Reply, text};
use crate::world::{Kind, World};

const FIELDS: &str =
    "name active:flag builtIn:flag checksum uiUrl url whitelistDomains:list labels:map annotations:map";
/// Those that came with Rancher up to 2.12.
const BUILT_IN: [&str; 3] = ["amazonelasticcontainerservice", "azurekubernetesservice", "googlekubernetesengine"];
const ON_OFFER: [(&str, &str); 2] = [("linodekubernetesengine", "lke"), ("oraclecontainerengine", "oke")];

pub(super) static KONTAINER_DRIVER: Type = Type {
    required: &["url"],
    // The name is kept in the status, which no PUT changes.
    fixed: &["builtIn", "name"],
    seed,
    admit,
    created: reconcile,
    updated: |world, before, driver| {
        if ["active", "url", "checksum"].iter().any(|name| before[name] != driver[name]) {
            reconcile(world, driver);
        }
    },
    deleted: |_, driver| match driver["builtIn"].as_bool() {
        Some(true) => Err(Reply::not_allowed("builtin cluster drivers may not be removed")),
        _ => Ok(Removal::Lingering),
    },
    actions: |driver| match text(&driver["state"]) {
        "inactive" => &["activate"],
        "active" => &["deactivate"],
        _ => &[],
    },
    act: |world, mut driver, action, _| {
        driver["active"] = (action == "activate").into();
        reconcile(world, &mut driver);
        let driver = world.put(Kind::KontainerDriver, driver);
        Ok(Reply::ok(show(world, &KONTAINER_DRIVER, &driver)))
    },
    ..Type::new(Kind::KontainerDriver, "kontainerDriver", FIELDS)
};

fn seed(world: &mut World) {
    let offered = ON_OFFER.map(|(id, binary)| (id, format!("https://drivers.test/kontainer-engine-driver-{binary}")));
    for (id, url) in BUILT_IN.map(|id| (id, String::new())).into_iter().chain(offered) {
        let (is_built_in, state) = if url.is_empty() { (true, "active") } else { (false, "inactive") };
        let driver =
            json!({"id": id, "name": id, "url": url, "builtIn": is_built_in, "active": is_built_in, "state": state});
        world.put(Kind::KontainerDriver, driver);
    }
}

fn admit(world: &World, sent: &mut Value, stored: Option<&Value>) -> Outcome<()> {
    let url = text(&sent["url"]);
    let mut others = world.all(Kind::KontainerDriver).filter(|it| stored.is_none_or(|own| own["id"] != it["id"]));
    if others.any(|driver| driver["url"] == url) {
        return Err(Reply::error(409, "Conflict", format!("Driver URL already in use: {url}")));
    }
    Ok(())
}

/// A download succeeds if the URL names a driver's binary, after which the driver is then called.
fn reconcile(world: &mut World, driver: &mut Value) {
    driver["state"] = if driver["active"] == true { "downloading" } else { "inactive" }.into();
    driver["transitioning"] = "no".into();
    world.change_later(1, Kind::KontainerDriver, text(&driver["id"]), |driver| {
        if driver["state"] != "downloading" {
            return;
        }
        let url = text(&driver["url"]).to_owned();
        if let Some((_, binary)) = url.rsplit_once("kontainer-engine-driver-") {
            driver["name"] = binary.split(['-', '_', '.']).next().into();
            driver["actualUrl"] = url.as_str().into();
        } else if driver["builtIn"] != true {
            driver["transitioning"] = "error".into();
            driver["transitioningMessage"] = "could not parse name of kontainer driver".into();
            return;
        }
        driver["state"] = "active".into();
    });
}
