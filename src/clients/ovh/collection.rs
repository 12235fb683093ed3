//! The calls on one collection of a project, such as its instances.

use async_trait::async_trait;
use serde_json::{Value, json};

use super::{Client, Envelope, fault};
use crate::transport::http::{Method, Request};
use crate::transport::paging::{self, Page};
use crate::transport::shared_reads::Source;
use crate::transport::url::{self, Url};
use crate::transport::wait::{self, Progress};
use crate::transport::{Error, ErrorKind, OrAbsent, Result, lock};

pub struct Collection {
    client: Client,
    url: Url,
    /// What the route calls the objects, and their parent if they have one.
    lineage: Vec<String>,
}

impl Collection {
    pub(super) fn new(client: Client, url: Url, lineage: Vec<String>) -> Self {
        Self { client, url, lineage }
    }

    fn request(&self, method: Method, item: &[&str]) -> Result<Request> {
        Ok(Request::new(method, url::join(&self.url, item)?).header("x-schemas-version", "0.0"))
    }

    /// Fails with "not found" only if the API says so of this object or its parent, or if a list confirms it.
    pub async fn get(&self, id: &str) -> Result<Value> {
        match self.client.send(self.request(Method::GET, &[id])?).await {
            Err(error) if error.is(ErrorKind::NotFound) && !self.confirms(&error, id).await => {
                let hint = "The reply is not about this object, and no list confirms that it is gone. If it was \
                            deleted, remove it with `state rm`.";
                Err(Error { kind: ErrorKind::Other, ..error }.with_hint(hint))
            }
            reply => reply?.json(),
        }
    }

    async fn confirms(&self, absence: &Error, id: &str) -> bool {
        if self.lineage.iter().any(|noun| fault::is_about(absence, noun)) {
            return true;
        }
        let is_it = |object: &Value| object.get("id").unwrap_or(&object["name"]) == id;
        self.list(&[]).await.is_ok_and(|all| !all.iter().any(is_it))
    }

    /// An enveloped object, from a list that several readers share where that saves requests.
    pub async fn envelope(&self, id: &str) -> Result<Envelope> {
        let unreadable =
            |error| Error::new(ErrorKind::Other, format!("cannot understand the API's reply for {id}: {error}"));
        serde_json::from_value(self.client.0.reads.get(self, id).await?).map_err(unreadable)
    }

    async fn read_page(&self, request: Request, cursor: Option<String>) -> Result<Page> {
        let request = cursor.into_iter().fold(request, |request, cursor| request.header("x-pagination-cursor", cursor));
        let reply = self.client.send(request).await?;
        let next = reply.header("x-pagination-cursor-next").filter(|cursor| !cursor.is_empty()).map(Into::into);
        Ok(Page { objects: reply.json::<Option<_>>()?.unwrap_or_default(), next })
    }

    /// Reads every page.
    pub async fn list(&self, query: &[(&str, &str)]) -> Result<Vec<Value>> {
        let request =
            query.iter().fold(self.request(Method::GET, &[])?, |request, (name, value)| request.query(name, value));
        paging::read_all(&request.to_string(), |cursor| self.read_page(request.clone(), cursor)).await
    }

    pub async fn create(&self, body: &Value) -> Result<Value> {
        let reply = self.client.send(self.request(Method::POST, &[])?.json(body)).await?;
        let created: Value = reply.json()?;
        if created["id"].is_string() || created["name"].is_string() {
            Ok(created)
        } else {
            Err(reply.unusable("it names no object"))
        }
    }

    /// Queues behind this process's other creations of a name in this collection.
    pub async fn reserve(&self, name: &str) -> Result<lock::Turn> {
        lock::exclusive(self.url.as_str(), name).await
    }

    /// Replaces the mutable fields of `live`, provided that it has not changed since it was read.
    /// A lost reply is left to the caller, who can tell its own write from someone else's.
    pub async fn replace(&self, live: &Envelope, spec: &Value) -> Result<()> {
        let Some(checksum) = live.checksum.as_deref().filter(|checksum| !checksum.is_empty()) else {
            let message = format!("the API gave no checksum for {}, and a write without one is unconditional", live.id);
            return Err(Error::new(ErrorKind::Other, message).with_hint("Nothing was written. Try again later."));
        };
        let body = json!({ "checksum": checksum, "targetSpec": spec });
        self.change(&live.id, self.request(Method::PUT, &[&live.id])?.json(&body).repeatable(false)).await
    }

    /// Starts a deletion. An object that is gone, or on its way, is no error.
    pub async fn delete(&self, id: &str) -> Result<()> {
        let request = self.request(Method::DELETE, &[id])?;
        let goal = format!("{id} to accept its deletion");
        match wait::while_busy(&goal, fault::is_busy, || self.change(id, request.clone())).await.or_absent() {
            Err(error) if fault::is_already_deleting(&error) => Ok(()),
            outcome => outcome.map(drop),
        }
    }

    /// A lock is refused like passing work, but waiting would not lift it.
    async fn change(&self, id: &str, request: Request) -> Result<()> {
        match self.client.send(request).await {
            Err(error) if fault::is_busy(&error) && self.get(id).await?["currentState"]["locked"] == true => {
                Err(Error { code: None, ..error }.with_hint("The instance is locked. Unlock it, and apply again."))
            }
            outcome => outcome.map(drop),
        }
    }

    /// Waits until the object is READY with no task left.
    pub async fn finished(&self, id: &str) -> Result<Envelope> {
        wait::until(&format!("{id} to be ready"), || async { self.envelope(id).await?.progress() }).await
    }

    pub async fn gone(&self, id: &str) -> Result<()> {
        wait::until(&format!("{id} to be deleted"), || async {
            match self.envelope(id).await.or_absent()? {
                None => Ok(Progress::Done(())),
                Some(envelope) if envelope.has_failed() => Err(envelope.failure()),
                Some(envelope) => Ok(Progress::Pending(envelope.describe())),
            }
        })
        .await
    }
}

#[async_trait]
impl Source for Collection {
    fn key(&self) -> String {
        self.url.to_string()
    }

    async fn one(&self, id: &str) -> Result<Value> {
        self.get(id).await
    }

    async fn page(&self, cursor: Option<&str>, size: usize) -> Result<Page> {
        let request = self.request(Method::GET, &[])?.header("x-pagination-size", size.to_string());
        let mut page = self.read_page(request, cursor.map(str::to_owned)).await?;
        if self.url.path().ends_with("/compute/instance") {
            // Lists leave out `currentState.shares`, so they can speak only for instances that have none.
            page.objects.retain(|instance| instance["targetSpec"]["shares"].as_array().is_none_or(Vec::is_empty));
            for state in page.objects.iter_mut().filter_map(|it| it.get_mut("currentState")?.as_object_mut()) {
                state.entry("shares").or_insert(json!([]));
            }
        }
        Ok(page)
    }
}
