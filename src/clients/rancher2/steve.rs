//! The Steve API, for machine configs. They are Kubernetes objects: a PUT replaces the whole, under a resource version.

use serde_json::{Value, json};

use super::collection::Collection;
use super::{Client, Fields};
use crate::transport::http::{Method, Request};
use crate::transport::{Error, ErrorKind, OrAbsent, Result, retry, wait};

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

/// A name as the server would generate it. An object whose name was chosen beforehand is found after a lost reply.
pub fn generate_name(prefix: &str) -> String {
    let suffix = std::iter::repeat_with(|| fastrand::choice(SUFFIX_ALPHABET)).flatten().map(|byte| char::from(*byte));
    prefix.chars().take(LONGEST_PREFIX).chain(suffix.take(5)).collect()
}

impl MachineConfigs<'_> {
    pub async fn get(&self, id: &str) -> Result<Value> {
        self.collection.get(&split(id)?).await
    }

    /// `object` holds the driver's fields and `metadata`. An inactive driver is activated.
    pub async fn create(&self, object: &Value) -> Result<Value> {
        let mut object = object.clone();
        object["apiVersion"] = json!(format!("{GROUP}/v1"));
        object["kind"] = json!(kind(self.driver));
        let request = Request::post(self.collection.url(&[])?).json(&object);
        let post = || self.collection.fetch(request.clone());
        let no_type = |error: &Error| error.is(ErrorKind::Unsupported) && error.status.is_none();
        match post().await {
            Err(error) if no_type(&error) => {
                self.collection.client.activate_node_driver(self.driver).await?;
                wait::while_busy("Rancher to load the driver", no_type, post).await
            }
            outcome => outcome,
        }
    }

    /// Waits until a new object can be read.
    pub async fn until_readable(&self, id: &str) -> Result<Value> {
        self.collection.settle(&split(id)?, |_| Ok(true)).await
    }

    /// Reads the object, has `change` edit it, and writes it back; afresh if somebody else wrote in between.
    pub async fn update(&self, id: &str, change: impl Fn(&mut Fields) -> Result<()>) -> Result<Value> {
        let attempt = || async {
            let mut object = self.get(id).await?;
            object.as_object_mut().map_or(Ok(()), &change)?;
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
