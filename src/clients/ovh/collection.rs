//! The calls on one collection of a project, such as its instances.

use std::collections::HashSet;
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::{Client, Envelope, fault};
use crate::transport::http::{Method, Request};
use crate::transport::url::{self, Url};
use crate::transport::wait::{self, Progress};
use crate::transport::{Error, ErrorKind, OrAbsent, Result, lock, operation};

const CREATE_ATTEMPTS: u32 = 3;
/// The pause before each look for an object whose creation went unanswered: the request may still be on its way.
const LOOKS: [Duration; 3] = [Duration::ZERO, Duration::from_millis(500), Duration::from_secs(2)];

pub struct Collection {
    client: Client,
    url: Url,
}

/// A listed object's id and spec. An SSH key has no envelope: it is its own spec, and its name is its id.
fn identify(object: &Value) -> (&str, &Value) {
    let id = object["id"].as_str().or(object["name"].as_str()).unwrap_or_default();
    (id, object.get("targetSpec").unwrap_or(object))
}

impl Collection {
    pub(super) fn new(client: Client, url: Url) -> Self {
        Self { client, url }
    }

    fn request(&self, method: Method, item: &[&str]) -> Result<Request> {
        Ok(Request::new(method, url::join(&self.url, item)?).header("x-schemas-version", "0.0"))
    }

    pub async fn get<T: DeserializeOwned>(&self, id: &str) -> Result<T> {
        self.client.send(self.request(Method::GET, &[id])?).await?.json()
    }

    /// Reads every page.
    pub async fn list(&self, query: &[(&str, &str)]) -> Result<Vec<Value>> {
        let first =
            query.iter().fold(self.request(Method::GET, &[])?, |request, (name, value)| request.query(name, value));
        let (mut request, mut objects, mut cursors) = (first.clone(), Vec::new(), HashSet::new());
        loop {
            let reply = self.client.send(request).await?;
            objects.extend(reply.json::<Option<Vec<Value>>>()?.unwrap_or_default());
            match reply.header("x-pagination-cursor-next").filter(|cursor| !cursor.is_empty()) {
                None => return Ok(objects),
                Some(cursor) if !cursors.insert(cursor.to_owned()) => return Err(reply.unusable("its pages repeat")),
                Some(cursor) => request = first.clone().header("x-pagination-cursor", cursor),
            }
        }
    }

    /// POSTs `body` so that at most one object results, even if a reply is lost.
    ///
    /// The API has no idempotency key, and most names need not be unique. So an object is adopted only
    /// if it was not there before the POST, and `is_ours` recognises its spec. `filter` narrows the lists.
    pub async fn create<T: DeserializeOwned>(
        &self,
        body: &Value,
        filter: &[(&str, &str)],
        is_ours: impl Fn(&Value) -> bool,
    ) -> Result<T> {
        let name = identify(body).1["name"].as_str().unwrap_or_default();
        let namesakes = async || {
            let mut objects = self.list(filter).await?;
            objects.retain(|object| name.is_empty() || identify(object).1["name"] == name);
            Ok::<_, Error>(objects)
        };
        // Namesakes take turns, so that one cannot be mistaken for another.
        let _turn = lock::exclusive(self.url.as_str(), name).await?;
        let existing: Option<HashSet<String>> = match namesakes().await {
            Ok(objects) => Some(objects.iter().map(|object| identify(object).0.into()).collect()),
            Err(error) if error.is(ErrorKind::Forbidden) => None,
            Err(error) => return Err(error),
        };
        let mut attempt = 0;
        loop {
            attempt += 1;
            let sent = self.client.send(self.request(Method::POST, &[])?.json(body)).await;
            let doubt = match sent.and_then(|reply| reply.json()) {
                // A conflict on a later attempt may be with the late result of an earlier one.
                Err(error) if error.is(ErrorKind::ReplyLost) || attempt > 1 && error.is(ErrorKind::Conflict) => error,
                outcome => return outcome,
            };
            let unsure = |why: &str| {
                let advice = "Look in the project, and import or delete the object before applying again.";
                doubt.clone().with_hint(format!("The object may have been created, but {why}. {advice}"))
            };
            let existing = existing.as_ref().ok_or_else(|| unsure("these credentials may not list such objects"))?;
            let mut arrivals = Vec::new();
            for delay in LOOKS {
                tokio::time::sleep(delay).await;
                let listed = operation::cleanup(namesakes()).await;
                arrivals = listed.map_err(|error| unsure(&format!("looking for it failed ({})", error.message)))?;
                arrivals.retain(|object| !existing.contains(identify(object).0));
                if !arrivals.is_empty() {
                    break;
                }
            }
            match arrivals.as_slice() {
                [] if attempt < CREATE_ATTEMPTS && doubt.is(ErrorKind::ReplyLost) => {}
                [] => return Err(doubt),
                [only] if is_ours(identify(only).1) => {
                    return T::deserialize(only).map_err(|_| unsure(&format!("{} is unreadable", identify(only).0)));
                }
                others => {
                    let ids: Vec<_> = others.iter().map(|object| identify(object).0).collect();
                    return Err(unsure(&format!("what appeared ({}) may be someone else's", ids.join(", "))));
                }
            }
        }
    }

    /// Replaces the mutable fields of `live`, provided that it has not changed since it was read.
    pub async fn replace(&self, live: &Envelope, spec: &Value) -> Result<()> {
        let Some(checksum) = live.checksum.as_deref().filter(|checksum| !checksum.is_empty()) else {
            let message = format!("the API gave no checksum for {}, and a write without one is unconditional", live.id);
            return Err(Error::new(ErrorKind::Other, message).with_hint("Nothing was written. Try again later."));
        };
        let body = json!({ "checksum": checksum, "targetSpec": spec });
        self.client.send(self.request(Method::PUT, &[&live.id])?.json(&body)).await.map(drop)
    }

    /// Starts a deletion. An object that is gone, or on its way, is no error.
    pub async fn delete(&self, id: &str) -> Result<()> {
        let request = self.request(Method::DELETE, &[id])?;
        let goal = format!("{id} to accept its deletion");
        match wait::while_busy(&goal, fault::is_busy, || self.client.send(request.clone())).await.or_absent() {
            Err(error) if fault::is_already_deleting(&error) => Ok(()),
            outcome => outcome.map(drop),
        }
    }

    /// Waits until the object is READY with no task left.
    pub async fn finished(&self, id: &str) -> Result<Envelope> {
        wait::until(&format!("{id} to be ready"), || async { self.get::<Envelope>(id).await?.progress() }).await
    }

    pub async fn gone(&self, id: &str) -> Result<()> {
        wait::until(&format!("{id} to be deleted"), || async {
            match self.get::<Envelope>(id).await.or_absent()? {
                None => Ok(Progress::Done(())),
                Some(envelope) if envelope.has_failed() => Err(envelope.failure()),
                Some(envelope) => Ok(Progress::Pending(envelope.describe())),
            }
        })
        .await
    }
}
