//! A Norman collection, opened for one operation on one object.

use std::sync::Arc;

use async_trait::async_trait;

use super::driver_config::DriverConfig;
use crate::clients::rancher2::{Api, Client, Collection, Type, describe_state, is_denial};
use crate::engine::{Errand, Purpose, Query, Reach, Refusal, Remote};
use crate::framework;
use crate::model::{Json, Model, Object};
use crate::providers::rancher2::metadata::Metadata;
use crate::transport::json::fields;
use crate::transport::wait::{self, Progress};
use crate::transport::{Error, ErrorKind, Result};

/// During an update, what the engine is shown carries the object as Rancher gave it under this key.
const AS_STORED: &str = "(as stored)";

pub struct Objects {
    client: Arc<Client>,
    of: Type,
    purpose: Purpose,
    metadata: Metadata,
    prior_metadata: Metadata,
    driver: Option<DriverConfig>,
    progress: fn(&Json) -> Result<Progress<()>>,
}

impl Objects {
    pub async fn open(
        of: Type,
        blocks: Option<fn() -> &'static Object>,
        errand: Errand<'_>,
    ) -> framework::Result<Self> {
        let client = errand.call.connected::<Client>()?;
        let driver = match blocks.filter(|_| errand.purpose != Purpose::Delete) {
            Some(blocks) => Some(DriverConfig::load(blocks(), Api::Norman, errand, &client).await?),
            None => None,
        };
        let [metadata, prior_metadata] = [errand.object, errand.prior].map(Metadata::from_value);
        let progress = |_: &Json| Ok(Progress::Done(()));
        Ok(Self { client, of, purpose: errand.purpose, metadata, prior_metadata, driver, progress })
    }

    pub fn ready_by(self, progress: fn(&Json) -> Result<Progress<()>>) -> Self {
        Self { progress, ..self }
    }

    fn collection(&self) -> Collection<'_> {
        self.client.objects(&self.of)
    }

    /// `object` without what Rancher adds to it, so that only real differences are left.
    fn view(&self, mut object: Json) -> Json {
        if self.purpose == Purpose::Update {
            object[AS_STORED] = object.clone();
            self.metadata.narrow_to_edits(&self.prior_metadata, &mut object);
        } else {
            self.metadata.hide_additions(&mut object);
        }
        self.driver.iter().for_each(|driver| driver.sift(&mut object));
        object
    }
}

#[async_trait]
impl Remote for Objects {
    fn noun(&self) -> String {
        self.of.noun.to_owned()
    }

    async fn get(&self, id: &str) -> Result<Json> {
        Ok(self.view(self.collection().get(id).await?))
    }

    async fn list(&self, query: &Query) -> Result<Vec<Json>> {
        Ok(self.collection().list(query).await?.into_iter().map(|object| self.view(object)).collect())
    }

    async fn create(&self, body: &Json) -> Result<Json> {
        let mut body = body.clone();
        self.driver.iter().for_each(|driver| driver.write(&mut body));
        Ok(self.view(self.collection().create(&body).await?))
    }

    async fn update(&self, id: &str, live: &Json, mut body: Json) -> Result<Json> {
        let stored = match live.get(AS_STORED) {
            Some(stored) => stored.clone(),
            None => self.collection().get(id).await?,
        };
        self.driver.iter().for_each(|driver| driver.write(&mut body));
        // Norman removes the keys that a write leaves out. A credential's name and description are annotations,
        // so this holds even for a write of nothing else.
        let body = overlaid(body, self.metadata.merged(&self.prior_metadata, &stored).into());
        // Without a revision, a repeat could overwrite what someone has written since. So the engine compares again.
        match self.collection().put(id, &body, live.is_null()).await {
            Err(error) if is_gateway_fault(&error) => Err(error.with_kind(ErrorKind::Unavailable)),
            written => Ok(self.view(written?)),
        }
    }

    async fn delete(&self, id: &str) -> Result<()> {
        self.collection().delete(id).await
    }

    fn reach(&self) -> Reach {
        Reach::Whole
    }

    fn refusal(&self, error: &Error) -> Refusal {
        match (error.status, error.code.as_deref()) {
            (Some(409), Some("AlreadyExists")) => Refusal::Final,
            // Another driver has the URL.
            (Some(409), _) if error.message.contains("already in use") => Refusal::Final,
            _ if self.purpose == Purpose::Update && is_gateway_fault(error) => Refusal::Busy,
            (Some(409), _) => Refusal::Stale,
            // A pool, node or template holds the object. A 405 also comes for want of the right to delete.
            (Some(405), Some(_)) if !error.message.contains("not supported") => Refusal::InUse,
            // A cluster does.
            (Some(422), Some("InvalidAction")) => Refusal::InUse,
            _ => Refusal::Final,
        }
    }

    fn created_at<'a>(&self, object: &'a Json) -> Option<&'a str> {
        object["created"].as_str()
    }

    fn progress(&self, object: &Json) -> Result<Progress<()>> {
        (self.progress)(object)
    }

    async fn finish(&self, id: &str, latest: Json) -> Result<Json> {
        if self.purpose != Purpose::Create {
            return self.ready(id, latest).await;
        }
        // A controller grants the owner's right to a new object, a moment after its creation.
        let is_early = |error: &Error| error.is(ErrorKind::NotFound) || is_denial(error);
        let goal = format!("the {} to be readable", self.of.noun);
        let readable = wait::until(&goal, || async {
            match self.get(id).await {
                Err(error) if is_early(&error) => Ok(Progress::Pending(error.message)),
                outcome => outcome.map(Progress::Done),
            }
        });
        self.ready(id, readable.await?).await
    }

    async fn gone(&self, id: &str) -> Result<()> {
        let poll = || async {
            match self.collection().get(id).await {
                Ok(object) => Ok(Progress::Pending(describe_state(&object))),
                // Rancher has accepted the delete, and the owner's right to an object goes along with it.
                Err(error) if error.is(ErrorKind::NotFound) || is_denial(&error) => Ok(Progress::Done(())),
                Err(error) => Err(error),
            }
        };
        wait::until(&format!("the {} to be deleted", self.of.noun), poll).await
    }
}

fn is_gateway_fault(error: &Error) -> bool {
    matches!(error.status, Some(502..=504))
}

fn overlaid(base: Json, over: Json) -> Json {
    fields(base).into_iter().chain(fields(over)).collect()
}
