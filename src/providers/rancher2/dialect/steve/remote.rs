//! A Steve collection, opened for one operation on one object.

use std::sync::Arc;

use async_trait::async_trait;

use super::Steve;
use crate::clients::rancher2::steve::{self, Kind, Objects};
use crate::clients::rancher2::{Api, Client, is_denial};
use crate::engine::{Errand, Purpose, Query, Reach, Refusal, Remote};
use crate::framework;
use crate::model::{Json, Model, Value};
use crate::providers::rancher2::dialect::driver_config::DriverConfig;
use crate::providers::rancher2::metadata::Metadata;
use crate::transport::json::text;
use crate::transport::wait::{self, Progress};
use crate::transport::{Error, ErrorKind, OrAbsent, Result};

/// During an update, what the engine is shown carries the object as Rancher gave it under this key.
const AS_STORED: &str = "(as stored)";

pub struct Opened {
    client: Arc<Client>,
    dialect: Steve,
    of: Kind,
    cluster: String,
    /// Steve's id for the object that the arguments name, if they name one.
    named: Option<String>,
    purpose: Purpose,
    /// What the prior state stands for on the server.
    base: Json,
    metadata: Metadata,
    prior_metadata: Metadata,
    driver: Option<DriverConfig>,
}

impl Opened {
    pub async fn new(dialect: Steve, errand: Errand<'_>) -> framework::Result<Self> {
        let Errand { purpose, object, prior, call } = errand;
        let (client, of) = (call.connected::<Client>()?, (dialect.of)(object));
        let driver = match dialect.blocks.filter(|_| purpose != Purpose::Delete) {
            Some(blocks) => Some(DriverConfig::load(blocks(), Api::Steve, errand, &client).await?),
            None => None,
        };
        let cluster = if dialect.is_in_cluster { object.get("cluster_id").as_id_part() } else { steve::LOCAL.into() };
        let base = if prior.is_null() { Json::Null } else { (dialect.written)(prior) };
        let [metadata, prior_metadata] = [object, prior].map(Metadata::from_value);
        let named = named_by(object, &of);
        Ok(Self { client, dialect, of, cluster, named, purpose, base, metadata, prior_metadata, driver })
    }

    fn objects(&self) -> Objects<'_> {
        self.client.steve(&self.cluster, &self.of)
    }

    /// Steve's own id, given the resource's.
    fn address<'a>(&self, id: &'a str) -> &'a str {
        id.split_once('.').filter(|_| self.dialect.is_in_cluster).map_or(id, |(_, address)| address)
    }

    /// `object` under the resource's id, and without what Rancher adds to it, so that only real differences are left.
    fn view(&self, mut object: Json) -> Json {
        if !object["metadata"].is_object() {
            return object;
        }
        if self.purpose == Purpose::Update {
            object[AS_STORED] = object.clone();
            self.metadata.narrow_to_edits(&self.prior_metadata, &mut object["metadata"]);
        } else {
            self.metadata.hide_additions(&mut object["metadata"]);
        }
        if self.dialect.is_in_cluster {
            object["id"] = format!("{}.{}", self.cluster, text(&object["id"])).into();
        }
        self.driver.iter().for_each(|driver| driver.sift(&mut object));
        object
    }
}

fn named_by(object: &Value, of: &Kind) -> Option<String> {
    let given = |name: &str| object.get(name).as_str().filter(|it| !it.is_empty());
    let name = given("name")?;
    if !of.is_namespaced {
        return Some(name.to_owned());
    }
    Some(format!("{}/{name}", given("namespace").or(given("fleet_namespace"))?))
}

/// Takes out what Steve has added to the Kubernetes object.
fn undecorate(object: &mut Json) {
    if let Some(fields) = object.as_object_mut() {
        fields.retain(|key, _| !matches!(key.as_str(), "id" | "type" | "links" | "actions"));
    }
    if let Some(metadata) = object["metadata"].as_object_mut() {
        metadata.retain(|key, _| !matches!(key.as_str(), "state" | "relationships" | "fields"));
    }
}

#[async_trait]
impl Remote for Opened {
    fn noun(&self) -> String {
        self.of.noun.to_owned()
    }

    async fn get(&self, id: &str) -> Result<Json> {
        Ok(self.view(self.objects().get(self.address(id)).await?))
    }

    /// Steve's lists lag behind, so an object that the arguments name is asked for by itself.
    async fn list(&self, _: &Query) -> Result<Vec<Json>> {
        let found = match &self.named {
            Some(id) => self.objects().get(id).await.or_absent()?.into_iter().collect(),
            None => self.objects().list().await?,
        };
        Ok(found.into_iter().map(|object| self.view(object)).collect())
    }

    async fn create(&self, body: &Json) -> Result<Json> {
        let mut body = body.clone();
        self.driver.iter().for_each(|driver| driver.write(&mut body));
        body["apiVersion"] = self.of.api_version.into();
        body["kind"] = self.of.name.as_ref().into();
        Ok(self.view(self.objects().create(&body).await?))
    }

    async fn update(&self, id: &str, live: &Json, body: Json) -> Result<Json> {
        let stored = match live.get(AS_STORED) {
            Some(stored) => stored.clone(),
            None => self.objects().get(self.address(id)).await?,
        };
        let maps = self.metadata.merged(&self.prior_metadata, &stored["metadata"]);
        let mut object = (self.dialect.merge)(&self.base, &body, stored);
        self.driver.iter().for_each(|driver| driver.write(&mut object));
        if let Some(metadata) = object["metadata"].as_object_mut() {
            metadata.extend(maps);
        }
        undecorate(&mut object);
        Ok(self.view(self.objects().put(self.address(id), &object).await?))
    }

    async fn delete(&self, id: &str) -> Result<()> {
        self.objects().delete(self.address(id)).await
    }

    fn reach(&self) -> Reach {
        Reach::Whole
    }

    fn refusal(&self, error: &Error) -> Refusal {
        match (error.status, error.code.as_deref()) {
            (Some(409), Some("AlreadyExists")) => Refusal::Final,
            (Some(409), _) => Refusal::Stale,
            (Some(502..=504), _) if self.purpose == Purpose::Update => Refusal::Busy,
            // Rancher's webhook starts after its API does, and Kubernetes stores nothing that it has not seen.
            (Some(500), Some(_)) if error.message.contains("failed calling webhook") => Refusal::Busy,
            _ => Refusal::Final,
        }
    }

    fn created_at<'a>(&self, object: &'a Json) -> Option<&'a str> {
        object["metadata"]["creationTimestamp"].as_str()
    }

    fn progress(&self, object: &Json) -> Result<Progress<()>> {
        (self.dialect.progress)(object)
    }

    async fn finish(&self, id: &str, latest: Json) -> Result<Json> {
        if self.purpose != Purpose::Create {
            return self.ready(id, latest).await;
        }
        // A controller grants the owner's right to a new object, a moment after its creation.
        let is_early = |error: &Error| error.is(ErrorKind::NotFound) || is_denial(error);
        let goal = format!("the {} to be readable", self.of.noun);
        let readable = wait::while_busy(&goal, is_early, || self.get(id)).await?;
        self.ready(id, readable).await
    }

    async fn gone(&self, id: &str) -> Result<()> {
        let poll = || async {
            match self.objects().get(self.address(id)).await {
                Ok(object) => Ok(Progress::Pending(steve::describe(&object))),
                // Rancher has accepted the delete, and the owner's right to an object goes along with it.
                Err(error) if error.is(ErrorKind::NotFound) || is_denial(&error) => Ok(Progress::Done(())),
                Err(error) => Err(error),
            }
        };
        wait::until(&format!("the {} to be deleted", self.of.noun), poll).await
    }
}
