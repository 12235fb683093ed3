//! The envelope around each call: target specs, checksums and statuses.

use async_trait::async_trait;
use serde_json::json;

use super::Route;
use super::values::document;
use crate::clients::ovh::{Collection, ERROR, Envelope, OUT_OF_SYNC, is_busy, is_stale_checksum};
use crate::engine::{Query, Reach, Refusal, Remote};
use crate::model::Json;
use crate::transport::wait::{self, Progress};
use crate::transport::{Error, ErrorKind, OrAbsent, Result};

pub struct Opened {
    pub collection: Collection,
    pub route: Route,
}

impl Opened {
    fn unwrap(&self, object: Json) -> Json {
        document(object, self.route.observed_if_unsaid)
    }

    fn address<'a>(&self, id: &'a str) -> &'a str {
        if self.route.is_alone { self.route.path } else { id }
    }
}

#[async_trait]
impl Remote for Opened {
    fn noun(&self) -> String {
        self.address(self.collection.noun()).to_owned()
    }

    async fn get(&self, id: &str) -> Result<Json> {
        let shares_lists = self.route.is_enveloped && !self.route.is_alone;
        Ok(self.unwrap(if shares_lists {
            self.collection.get_shared(id).await
        } else {
            self.collection.get(self.address(id)).await
        }?))
    }

    async fn list(&self, query: &Query) -> Result<Vec<Json>> {
        let known: Vec<_> = query.iter().filter(|(name, _)| self.route.parameters.contains(&name.as_str())).collect();
        Ok(self.collection.list(&known).await?.into_iter().map(|object| self.unwrap(object)).collect())
    }

    async fn create(&self, body: &Json) -> Result<Json> {
        let body = if self.route.is_enveloped { &json!({ "targetSpec": body }) } else { body };
        Ok(self.unwrap(self.collection.object(&self.collection.post(body).await?)?))
    }

    async fn update(&self, id: &str, live: &Json, mut spec: Json) -> Result<Json> {
        let Some(checksum) = live["checksum"].as_str().filter(|checksum| !checksum.is_empty()) else {
            let message = format!("the API gave no checksum for {id}, and a write without one is unconditional");
            return Err(Error::new(ErrorKind::Other, message).with_hint("Nothing was written. Try again later."));
        };
        for field in self.route.always_put {
            if spec[field].is_null() {
                spec[field] = "".into();
            }
        }
        let body = json!({ "checksum": checksum, "targetSpec": spec });
        Ok(self.unwrap(self.collection.put(self.address(id), &body).await?))
    }

    async fn delete(&self, id: &str) -> Result<()> {
        self.collection.delete(id).await.map(drop)
    }

    fn reach(&self) -> Reach {
        Reach::Whole
    }

    fn is_amiss(&self, live: &Json) -> bool {
        live["resourceStatus"] == ERROR || live["resourceStatus"] == OUT_OF_SYNC
    }

    /// The API documents no class for an object in use, so only one that says so is taken for it.
    fn refusal(&self, error: &Error) -> Refusal {
        match (is_busy(error), is_stale_checksum(error)) {
            (true, _) => Refusal::Busy,
            (_, true) => Refusal::Stale,
            _ if error.code.as_deref().is_some_and(|class| class.ends_with("InUse")) => Refusal::InUse,
            _ => Refusal::Final,
        }
    }

    fn id_of(&self, object: &Json) -> String {
        self.collection.id_of(object)
    }

    fn created_at<'a>(&self, object: &'a Json) -> Option<&'a str> {
        object["createdAt"].as_str()
    }

    /// Modules pass objects whose members are all unset, and the API takes `{}` for a mistake.
    fn trim_creation(&self, body: &mut Json) {
        if let Json::Object(fields) = body {
            fields.retain(|_, value| *value != json!({}));
        }
    }

    fn progress(&self, object: &Json) -> Result<Progress<()>> {
        match object {
            _ if !self.route.is_enveloped => Ok(Progress::Done(())),
            Json::Null => Ok(Progress::Pending(String::new())),
            _ => Envelope::of(object)?.progress(),
        }
    }

    /// The reply to a write need not show the work that the write starts, so only a read counts.
    async fn finish(&self, id: &str, latest: Json) -> Result<Json> {
        self.ready(id, if self.route.is_enveloped { Json::Null } else { latest }).await
    }

    async fn gone(&self, id: &str) -> Result<()> {
        let poll = || async {
            match self.get(id).await.or_absent()? {
                None => Ok(Progress::Done(())),
                Some(object) if self.route.is_enveloped => Envelope::of(&object)?.lingering(),
                Some(_) => Ok(Progress::Pending("it still exists".into())),
            }
        };
        wait::until(&format!("{id} to be deleted"), poll).await
    }
}
