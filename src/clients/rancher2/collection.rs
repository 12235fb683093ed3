//! The calls of the Norman API, for any of its types.

use std::sync::Arc;

use async_trait::async_trait;
use serde::Deserialize;
use serde_json::Value;

use super::Client;
use super::norman::CLUSTERS;
use crate::transport::http::{Method, Reply, Request};
use crate::transport::json::text;
use crate::transport::paging::{self, Page};
use crate::transport::shared_reads::{List, Source, Unparsed};
use crate::transport::url::{self, Url};
use crate::transport::{Error, ErrorKind, OrAbsent, Result};

#[derive(Clone, Copy, PartialEq)]
pub enum Api {
    /// A PUT merges into the stored object, and password fields never come back.
    Norman,
    /// Kubernetes objects, with ids of the form `namespace/name`. A PUT replaces the whole, under a resource version.
    Steve,
}

/// A type of Norman object, and where a server keeps it.
#[derive(Clone)]
pub struct Type {
    pub(super) schema: &'static str,
    pub(super) collection: &'static str,
    pub noun: &'static str,
    /// What to do about a server that lacks the type.
    pub(super) if_missing: &'static str,
    pub(super) scope: Scope,
}

/// Whose API has the objects.
#[derive(Clone)]
pub(super) enum Scope {
    Server,
    Cluster(String),
    /// The id is `CLUSTER:PROJECT`.
    Project(String),
}

impl Type {
    /// The objects of this type in one cluster.
    pub fn in_cluster(&self, cluster_id: &str) -> Self {
        Self { scope: Scope::Cluster(cluster_id.to_owned()), ..self.clone() }
    }

    /// The objects of this type in one project.
    pub fn in_project(&self, project_id: &str) -> Self {
        Self { scope: Scope::Project(project_id.to_owned()), ..self.clone() }
    }

    fn cluster(&self) -> Option<&str> {
        match &self.scope {
            Scope::Server => None,
            Scope::Cluster(id) | Scope::Project(id) => id.split(':').next(),
        }
    }
}

/// The objects of one [`Type`].
#[derive(Clone, Copy)]
pub struct Collection<'a> {
    pub(super) client: &'a Client,
    of: &'a Type,
}

impl Client {
    pub fn objects<'a>(&'a self, of: &'a Type) -> Collection<'a> {
        Collection { client: self, of }
    }
}

#[derive(Deserialize)]
struct Listed {
    data: Vec<Value>,
    pagination: Option<Pagination>,
}

#[derive(Deserialize)]
struct Pagination {
    next: Option<String>,
}

impl Collection<'_> {
    pub async fn get(&self, id: &str) -> Result<Value> {
        self.check_cluster().await?;
        self.client.reads.get(self, id).await
    }

    /// Every object whose fields equal the `filters`.
    pub async fn list(&self, filters: &[(String, String)]) -> Result<Vec<Value>> {
        let request = filters.iter().fold(Request::get(self.url()?), |it, (name, value)| it.query(name, value));
        let mut objects = paging::read_all(&request.to_string(), |link| self.read_page(&request.url, link)).await?;
        // A filter that the server does not know is ignored.
        objects.retain(|object| filters.iter().all(|(name, value)| object[name] == *value));
        Ok(objects)
    }

    pub async fn create(&self, body: &Value) -> Result<Value> {
        self.write(Request::post(self.url()?), body).await
    }

    pub async fn put(&self, id: &str, body: &Value, repeatable: bool) -> Result<Value> {
        self.write(Request::new(Method::PUT, self.url_of(id)?).repeatable(repeatable), body).await
    }

    pub async fn delete(&self, id: &str) -> Result<()> {
        self.check_cluster().await?;
        match self.send(Request::new(Method::DELETE, self.url_of(id)?)).await {
            Err(refusal) if is_denial(&refusal) => Err(self.explain_denial(id, refusal).await),
            outcome => outcome.map(drop),
        }
    }

    /// Takes a Norman action on the object `id`, or else on the collection. Gives the reply, which may be null.
    pub async fn act(&self, id: Option<&str>, action: &str, input: &Value, repeatable: bool) -> Result<Value> {
        let url = id.map_or_else(|| self.url(), |id| self.url_of(id))?;
        let request = Request::post(url).query("action", action).repeatable(repeatable);
        let reply = self.send(if input.is_null() { request } else { request.json(input) }).await?;
        if reply.body.is_empty() { Ok(Value::Null) } else { reply.json() }
    }

    /// Fails if the server lacks the type.
    pub async fn check_served(&self) -> Result<()> {
        let schema = url::join(&self.root()?, &["schemas", self.of.schema])?;
        if self.client.send(Request::get(schema)).await.or_absent()?.is_some() {
            return Ok(());
        }
        let message = format!("this Rancher server has no {}s", self.of.noun);
        Err(Error::new(ErrorKind::Unsupported, message).with_hint(self.of.if_missing))
    }

    fn root(&self) -> Result<Url> {
        match &self.of.scope {
            Scope::Server => self.client.url(&["v3"]),
            Scope::Cluster(id) => self.client.url(&["v3", "cluster", id]),
            Scope::Project(id) => self.client.url(&["v3", "project", id]),
        }
    }

    pub(super) fn url(&self) -> Result<Url> {
        url::join(&self.root()?, &[self.of.collection])
    }

    pub(super) fn url_of(&self, id: &str) -> Result<Url> {
        url::join(&self.url()?, &[id])
    }

    /// Rancher answers 404 for an unknown type as for an unknown object. Only the second is `NotFound`.
    async fn send(&self, request: Request) -> Result<Reply> {
        let outcome = self.client.send(request).await;
        if outcome.as_ref().is_err_and(|error| error.status == Some(404)) {
            self.check_served().await?;
        }
        outcome
    }

    /// Sends a request that is answered with one object.
    pub(super) async fn fetch(&self, request: Request) -> Result<Value> {
        let reply = self.send(request).await?;
        let object: Value = reply.json()?;
        if text(&object["id"]).is_empty() { Err(reply.unusable("it has no id")) } else { Ok(object) }
    }

    async fn write(&self, request: Request, body: &Value) -> Result<Value> {
        let request = request.json(body);
        self.client.once_driver_is_known(body, || self.fetch(request.clone())).await
    }

    async fn read_page(&self, first: &Url, link: Option<String>) -> Result<Page> {
        let Listed { data, pagination } = self.send(Request::get(url::page(first, link.as_deref())?)).await?.json()?;
        Ok(Page { objects: data, next: pagination.and_then(|it| it.next).filter(|link| !link.is_empty()) })
    }

    /// Fails with `NotFound` if the objects' cluster is gone. Its own API would answer 503, as if it were only down.
    async fn check_cluster(&self) -> Result<()> {
        let Some(id) = self.of.cluster() else { return Ok(()) };
        match self.client.reads.get(&self.client.objects(&CLUSTERS), id).await {
            Err(error) if !is_denial(&error) => Err(error.context(format!("reading the cluster {id:?}"))),
            _ => Ok(()),
        }
    }

    /// A standard user's right to an object is deleted along with it, so that Rancher then answers 403. The object
    /// is gone only if a whole list, which the same user is allowed to read, lacks it.
    async fn explain_denial(&self, id: &str, denial: Error) -> Error {
        let noun = self.of.noun;
        match self.list(&[]).await {
            Ok(all) if all.iter().all(|object| object["id"].as_str().is_some_and(|other| other != id)) => {
                denial.with_kind(ErrorKind::NotFound).with_hint(format!(
                    "Rancher refuses to show the {noun} {id:?} and does not list it, as it does to a user who is not \
                     an administrator when there is none. If this user has only lost the right to it, restore that."
                ))
            }
            Ok(_) => denial.with_hint(format!("The {noun} exists, since Rancher lists it. Restore the user's rights.")),
            Err(_) => denial.with_hint(format!(
                "Rancher also refuses a user who is not an administrator once the {noun} has been deleted, and it \
                 gave no list that would tell. Restore the user's rights, or if it is gone drop it with `state rm`."
            )),
        }
    }
}

/// Whether Rancher itself, and not something in front of it, has answered 403.
pub fn is_denial(error: &Error) -> bool {
    error.is(ErrorKind::Forbidden) && error.code.is_some()
}

#[async_trait]
impl Source for Collection<'_> {
    fn key(&self) -> String {
        self.url().map(String::from).unwrap_or_default()
    }

    async fn one(&self, id: &str) -> Result<Value> {
        match self.fetch(Request::get(self.url_of(id)?)).await {
            Err(refusal) if is_denial(&refusal) => Err(self.explain_denial(id, refusal).await),
            outcome => outcome,
        }
    }

    fn as_list(&self) -> Arc<dyn List> {
        let client = self.client.token.clone().map(|token| self.client.with_token(token));
        Arc::new(Detached { client, of: self.of.clone() })
    }
}

/// A [`Collection`] that borrows nothing.
struct Detached {
    client: Result<Client>,
    of: Type,
}

#[async_trait]
impl List for Detached {
    async fn page(&self, cursor: Option<&str>, size: usize) -> Result<Page<Unparsed>> {
        let objects = self.client.as_ref().map_err(Error::clone)?.objects(&self.of);
        let first = Request::get(objects.url()?).query("limit", size.to_string()).url;
        Ok(objects.read_page(&first, cursor.map(str::to_owned)).await?.unparsed())
    }
}
