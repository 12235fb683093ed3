//! Drivers: activating them, and asking what their fields default to.

use std::sync::PoisonError;

use serde_json::Value;

use super::collection::describe_state;
use super::norman::{KONTAINER_DRIVERS, NODE_DRIVERS, Objects};
use super::{Client, Fields, text};
use crate::transport::http::Request;
use crate::transport::{Error, ErrorKind, OrAbsent, Result, lock};

impl Client {
    /// A driver that was added has a generated id, so its name serves too.
    pub async fn find_node_driver(&self, id_or_name: &str) -> Result<Value> {
        let drivers = self.norman(&NODE_DRIVERS);
        match drivers.get(id_or_name).await.or_absent()? {
            Some(driver) => Ok(driver),
            None => drivers.find(&[("name", id_or_name)]).await.or_absent()?.ok_or_else(|| {
                Error::new(ErrorKind::Invalid, format!("Rancher has no node driver {id_or_name:?}"))
                    .with_hint("Add it with a rancher2_node_driver resource, and make this one depend on it.")
            }),
        }
    }

    /// Makes sure that a node driver is active, and returns its id.
    pub async fn activate_node_driver(&self, id_or_name: &str) -> Result<String> {
        let driver = self.find_node_driver(id_or_name).await?;
        activate(&self.norman(&NODE_DRIVERS), &driver).await?;
        Ok(text(&driver["id"]).to_owned())
    }

    /// Rancher 2.13 has dropped the built-in cluster drivers, and needs none for their credentials.
    pub async fn activate_cluster_driver(&self, id: &str) -> Result<()> {
        let drivers = self.norman(&KONTAINER_DRIVERS);
        match drivers.list(&[]).await?.iter().find(|driver| driver["id"] == id) {
            Some(driver) => activate(&drivers, driver).await,
            None => Ok(()),
        }
    }

    /// Fails if the driver whose config a `body` holds is turned off. Somebody has chosen that, so it stays so.
    pub(super) async fn check_driver_is_on(&self, body: &Value) -> Result<()> {
        let key = body.as_object().into_iter().flat_map(Fields::keys).find_map(|key| key.strip_suffix("Config"));
        let Some(name) = key.map(|key| key.trim_end_matches("credential")) else { return Ok(()) };
        if self.find_node_driver(name).await?["active"] == true {
            return Ok(());
        }
        let message = format!("the node driver {name} is turned off, and Rancher takes no change to its objects");
        Err(Error::new(ErrorKind::Invalid, message).with_hint("Activate the driver, and apply again."))
    }

    /// Waits until a node driver's state agrees with its `active` field.
    pub async fn settle_node_driver(&self, id: &str) -> Result<Value> {
        self.norman(&NODE_DRIVERS).settle(id, has_settled).await
    }

    /// The fields of a driver's config, such as `linodeConfig` or `linodecredentialConfig`, each with the value that
    /// the server gives it when a request leaves it out.
    pub async fn driver_defaults(&self, config: &str) -> Result<Fields> {
        let cell = {
            let mut cache = self.driver_defaults.lock().unwrap_or_else(PoisonError::into_inner);
            cache.entry(config.to_owned()).or_default().clone()
        };
        let fetch = || async {
            let url = self.url(&["v3", "schemas", &config.to_lowercase()])?;
            let schema: Value = self.send(Request::get(url)).await?.json()?;
            let fields = schema["resourceFields"].as_object().into_iter().flatten();
            Ok(fields.map(|(name, field)| (name.clone(), field["default"].clone())).collect())
        };
        // An inactive driver has no schema. That is not remembered, since it may be activated yet.
        Ok(cell.get_or_try_init(fetch).await.or_absent()?.cloned().unwrap_or_default())
    }
}

async fn activate(drivers: &Objects<'_>, driver: &Value) -> Result<()> {
    if driver["state"] == "active" {
        return Ok(());
    }
    let id = text(&driver["id"]);
    let _turn = lock::exclusive("rancher driver", id).await?;
    if drivers.settle(id, has_settled).await?["state"] != "active" {
        match drivers.act(id, "activate").await {
            // A cluster driver withdraws the action once someone else has taken it.
            Err(error)
                if error.code.as_deref() == Some("InvalidAction") && drivers.get(id).await?["active"] == true => {}
            asked => asked.map_err(|error| error.context(format!("activating driver {id}")))?,
        }
        drivers.settle(id, |driver| Ok(has_settled(driver)? && driver["state"] == "active")).await?;
    }
    Ok(())
}

fn has_settled(driver: &Value) -> Result<bool> {
    let wanted = if driver["active"] == false { "inactive" } else { "active" };
    if driver["transitioning"] == "error" && wanted == "active" {
        let message = format!("driver {} failed to install ({})", text(&driver["id"]), describe_state(driver));
        let hint = "Check its `url` and `checksum`, and that the Rancher server can reach that URL.";
        return Err(Error::new(ErrorKind::Other, message).with_hint(hint));
    }
    Ok(driver["state"] == wanted || driver["state"] == "inactive" && driver["active"] != true)
}
