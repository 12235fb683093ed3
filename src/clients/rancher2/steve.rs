//! The Steve API, for machine configs. They are Kubernetes objects: a PUT replaces the whole, under a resource version.

use serde_json::{Value, json};

use super::collection::Collection;
use super::{Client, text};
use crate::transport::http::{Method, Request};
use crate::transport::{Error, ErrorKind, OrAbsent, Result, operation, retry, wait};

const GROUP: &str = "rke-machine-config.cattle.io";
/// Kubernetes' own rule for `generateName`: at most 58 characters, then five of these.
const LONGEST_PREFIX: usize = 58;
const SUFFIX_ALPHABET: &[u8] = b"bcdfghjklmnpqrstvwxz2456789";

/// The machine configs of one driver. Their ids are `namespace/name`.
pub struct MachineConfigs<'a> {
    collection: Collection<'a>,
    driver: &'a str,
}

impl Client {
    pub fn machine_configs<'a>(&'a self, driver: &'a str) -> MachineConfigs<'a> {
        let path = ["k8s", "clusters", "local", "v1", &format!("{GROUP}.{driver}configs")].map(String::from).into();
        let if_missing = "Rancher offers them for this driver only while its node driver is active. \
            Activate it, or drop this resource with `state rm`.";
        MachineConfigs { collection: Collection { client: self, path, noun: "machine config", if_missing }, driver }
    }
}

/// The Kubernetes kind of a driver's machine configs, such as `Amazonec2Config`.
pub fn kind(driver: &str) -> String {
    let mut letters = driver.chars();
    letters.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(letters).chain("Config".chars()).collect()
}

impl MachineConfigs<'_> {
    pub async fn get(&self, id: &str) -> Result<Value> {
        self.collection.get(&split(id)?).await
    }

    /// Creates an object once, even if a reply is lost, activating its driver if need be. `object` holds the
    /// driver's fields, and `metadata` with a `generateName` and a `namespace`.
    pub async fn create(&self, mut object: Value) -> Result<Value> {
        // Choosing the name here makes the request safe to repeat, and the object easy to find.
        let metadata = &mut object["metadata"];
        let suffix = std::iter::repeat_with(|| fastrand::choice(SUFFIX_ALPHABET)).flatten().map(|c| char::from(*c));
        let name: String = text(&metadata["generateName"]).chars().take(LONGEST_PREFIX).chain(suffix.take(5)).collect();
        let id = format!("{}/{name}", text(&metadata["namespace"]));
        metadata["name"] = json!(name);
        object["apiVersion"] = json!(format!("{GROUP}/v1"));
        object["kind"] = json!(kind(self.driver));

        let request = Request::post(self.collection.url(&[])?).json(&object);
        let no_type = |error: &Error| error.is(ErrorKind::Unsupported) && error.status.is_none();
        match self.post(&request, &id).await {
            Err(error) if no_type(&error) => {
                self.collection.client.activate_node_driver(self.driver).await?;
                wait::while_busy("Rancher to load the driver", no_type, || self.post(&request, &id)).await
            }
            outcome => outcome,
        }
    }

    async fn post(&self, request: &Request, id: &str) -> Result<Value> {
        let (mut backoff, mut unanswered) = (retry::Policy::default().backoff(), false);
        loop {
            let error = match self.collection.fetch(request.clone()).await {
                // Only after a lost reply is an object of that name our own.
                Err(error) if error.is(ErrorKind::ReplyLost) || unanswered && error.is(ErrorKind::Conflict) => error,
                outcome => return outcome,
            };
            unanswered = true;
            match operation::cleanup(self.get(id)).await {
                Ok(object) => return Ok(object),
                Err(_) => {
                    let hint = format!("It may exist all the same; if so, import {id}.");
                    backoff.wait(error.with_hint(hint), None).await?;
                }
            }
        }
    }

    /// Waits until a new object can be read.
    pub async fn until_readable(&self, id: &str) -> Result<Value> {
        self.collection.settle(&split(id)?, |_| Ok(true)).await
    }

    /// Reads the object, has `change` edit it, and writes it back; afresh if somebody else wrote in between.
    pub async fn update(&self, id: &str, change: impl Fn(&mut Value) -> Result<()>) -> Result<Value> {
        let attempt = || async {
            let mut object = self.get(id).await?;
            change(&mut object)?;
            self.collection.fetch(Request::new(Method::PUT, self.collection.url(&split(id)?)?).json(&object)).await
        };
        retry::Policy::default().run(|error| error.status == Some(409), attempt).await
    }

    pub async fn delete(&self, id: &str) -> Result<()> {
        self.collection.delete(&split(id)?).await
    }

    /// As [`Self::get`], for a search in which the driver may be inactive or off limits.
    pub async fn look_for(&self, id: &str) -> Result<Option<Value>> {
        match self.get(id).await {
            Err(error) if matches!(error.kind, ErrorKind::Unsupported | ErrorKind::Forbidden) => Ok(None),
            outcome => outcome.or_absent(),
        }
    }
}

fn split(id: &str) -> Result<[&str; 2]> {
    let refuse = || Error::new(ErrorKind::Invalid, format!("{id:?} is not of the form namespace/name"));
    id.split_once('/').map(Into::into).ok_or_else(refuse)
}
