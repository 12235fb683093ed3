//! Drivers: activating them, and asking what their fields default to.

use serde_json::Value;

use super::norman::{KONTAINER_DRIVERS, NODE_DRIVERS};
use super::{Client, Collection, Fields, describe_state};
use crate::Locked;
use crate::transport::http::Request;
use crate::transport::json::text;
use crate::transport::wait::{self, Progress};
use crate::transport::{Error, ErrorKind, OrAbsent, Result, lock, operation};

impl Client {
    /// A driver that was added has a generated id, so its name serves too.
    pub async fn find_node_driver(&self, id_or_name: &str) -> Result<Value> {
        let drivers = self.objects(&NODE_DRIVERS);
        if let Some(driver) = drivers.get(id_or_name).await.or_absent()? {
            return Ok(driver);
        }
        let named = drivers.list(&[("name".into(), id_or_name.into())]).await?;
        named.into_iter().max_by_key(|driver| driver["active"] == true).ok_or_else(|| {
            Error::new(ErrorKind::Invalid, format!("Rancher has no node driver {id_or_name:?}"))
                .with_hint("Add it with a rancher2_node_driver resource, and make this one depend on it.")
        })
    }

    /// Makes sure that a node driver is active, and returns its id.
    pub async fn activate_node_driver(&self, id_or_name: &str) -> Result<String> {
        let driver = self.find_node_driver(id_or_name).await?;
        activate(self.objects(&NODE_DRIVERS), &driver).await?;
        Ok(text(&driver["id"]).to_owned())
    }

    /// Rancher 2.13 has dropped the built-in cluster drivers, and needs none for their credentials.
    pub async fn activate_cluster_driver(&self, id: &str) -> Result<()> {
        let drivers = self.objects(&KONTAINER_DRIVERS);
        match drivers.list(&[]).await?.iter().find(|driver| driver["id"] == id) {
            Some(driver) => activate(drivers, driver).await,
            None => Ok(()),
        }
    }

    /// Norman learns a driver's fields a moment after the driver turns active, and drops its config from `body` until
    /// then. A driver that is turned off stays so, since somebody has chosen that.
    pub(super) async fn once_driver_is_known<F>(&self, body: &Value, write: impl Fn() -> F + Send) -> Result<Value>
    where
        F: Future<Output = Result<Value>> + Send,
    {
        let unheard_of = |it: &Error| it.status == Some(422) && it.message.contains("a Config field must be set");
        let key = body.as_object().into_iter().flat_map(Fields::keys).find_map(|key| key.strip_suffix("Config"));
        let name = match (write().await, key) {
            (Err(refusal), Some(key)) if unheard_of(&refusal) => key.trim_end_matches("credential"),
            (outcome, _) => return outcome,
        };
        if self.find_node_driver(name).await?["active"] != true {
            let message = format!("the node driver {name} is turned off, and Rancher takes no change to its objects");
            return Err(Error::new(ErrorKind::Invalid, message).with_hint("Activate the driver, and apply again."));
        }
        operation::at_most(self.timeout, wait::while_busy("Rancher to load the driver's fields", unheard_of, write))
            .await
    }

    /// The fields of a driver's config, such as `linodeConfig` or `linodecredentialConfig`, each with the value that
    /// the server gives it when a request leaves it out.
    pub async fn driver_defaults(&self, config: &str) -> Result<Fields> {
        let cell = {
            let mut cache = self.driver_defaults.locked();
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

async fn activate(drivers: Collection<'_>, driver: &Value) -> Result<()> {
    if driver["state"] == "active" {
        return Ok(());
    }
    let id = text(&driver["id"]);
    let _turn = lock::exclusive("rancher driver", id).await?;
    let poll = || async {
        let driver = drivers.get(id).await?;
        Ok(match driver_progress(&driver)? {
            Progress::Done(()) if driver["state"] == "active" => Progress::Done(()),
            Progress::Done(()) => {
                match drivers.act(Some(id), "activate", &Value::Null, true).await {
                    // A cluster driver withdraws the action once someone else has taken it.
                    Err(refusal) if refusal.status == Some(422) && drivers.get(id).await?["active"] == true => {}
                    asked => drop(asked.map_err(|error| error.context(format!("activating driver {id}")))?),
                }
                Progress::Pending(describe_state(&driver))
            }
            pending => pending,
        })
    };
    wait::until(&format!("driver {id} to be active"), poll).await
}

/// Done once a driver's state agrees with its `active` field.
pub fn driver_progress(driver: &Value) -> Result<Progress<()>> {
    let wanted = if driver["active"] == false { "inactive" } else { "active" };
    if driver["transitioning"] == "error" && wanted == "active" {
        let message = format!("driver {} failed to install ({})", text(&driver["id"]), describe_state(driver));
        let hint = "Check its `url` and `checksum`, and that the Rancher server can reach that URL.";
        return Err(Error::new(ErrorKind::Other, message).with_hint(hint));
    }
    let has_settled = driver["state"] == wanted || driver["state"] == "inactive" && driver["active"] != true;
    Ok(if has_settled { Progress::Done(()) } else { Progress::Pending(describe_state(driver)) })
}
