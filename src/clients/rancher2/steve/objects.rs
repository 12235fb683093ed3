//! The calls on the objects of one type in one cluster.

use serde::Deserialize;
use serde_json::Value;

use super::{Kind, LOCAL};
use crate::clients::rancher2::Client;
use crate::transport::http::{Method, Reply, Request};
use crate::transport::json::text;
use crate::transport::paging::{self, Page};
use crate::transport::url::{self, Url};
use crate::transport::{Error, ErrorKind, OrAbsent, Result, operation, wait};

#[derive(Clone, Copy)]
pub struct Objects<'a> {
    pub(super) client: &'a Client,
    pub(super) cluster: &'a str,
    pub(super) of: &'a Kind,
}

impl Client {
    /// `cluster` is the id of a management cluster, or [`LOCAL`].
    pub fn steve<'a>(&'a self, cluster: &'a str, of: &'a Kind) -> Objects<'a> {
        Objects { client: self, cluster, of }
    }
}

#[derive(Deserialize)]
struct Listed {
    data: Vec<Value>,
    #[serde(rename = "continue")]
    cursor: Option<String>,
}

impl Objects<'_> {
    /// Asks Kubernetes itself. `NotFound` is proof that there is no such object.
    pub async fn get(&self, id: &str) -> Result<Value> {
        match self.fetch(Request::get(self.url_of(id)?)).await {
            Err(refusal) => Err(Box::pin(self.prove_absence(id, refusal)).await),
            found => found,
        }
    }

    /// Those that the user may see, from a cache that can lag behind.
    pub async fn list(&self) -> Result<Vec<Value>> {
        let first = Request::get(self.url()?);
        let read_page = |cursor: Option<String>| {
            let request = cursor.into_iter().fold(first.clone(), |it, cursor| it.query("continue", cursor));
            async {
                let Listed { data, cursor } = self.send(request).await?.json()?;
                Ok(Page { objects: data, next: cursor.filter(|it| !it.is_empty()) })
            }
        };
        paging::read_all(&first.to_string(), read_page).await
    }

    pub async fn create(&self, body: &Value) -> Result<Value> {
        let request = Request::post(self.url()?).json(body);
        self.once_served(|| self.fetch(request.clone())).await
    }

    /// Replaces the whole object. Under the resource version in `body`, a repeat can overwrite nobody.
    pub async fn put(&self, id: &str, body: &Value) -> Result<Value> {
        self.fetch(Request::new(Method::PUT, self.url_of(id)?).json(body).repeatable(true)).await
    }

    pub async fn delete(&self, id: &str) -> Result<()> {
        match self.send(Request::new(Method::DELETE, self.url_of(id)?)).await {
            Err(refusal) => Err(Box::pin(self.prove_absence(id, refusal)).await),
            Ok(_) => Ok(()),
        }
    }

    /// Asks an object to do something, once. The reply may be null.
    pub async fn act(&self, id: &str, action: &str, input: &Value) -> Result<Value> {
        let reply = self.send(Request::post(self.url_of(id)?).query("action", action).json(input)).await?;
        if reply.body.is_empty() { Ok(Value::Null) } else { reply.json() }
    }

    /// Reads what one of an object's links offers.
    pub async fn follow(&self, id: &str, link: &str, query: &[(&str, &str)]) -> Result<Reply> {
        let request = Request::get(self.url_of(id)?).query("link", link);
        self.send(query.iter().fold(request, |it, (name, value)| it.query(name, value))).await
    }

    /// A new cluster learns Rancher's types a little after it has connected.
    async fn once_served<F: Future<Output = Result<Value>>>(&self, call: impl Fn() -> F) -> Result<Value> {
        let is_missing = |error: &Error| error.is(ErrorKind::Unsupported) && error.status.is_none();
        match call().await {
            Err(error) if is_missing(&error) => {
                let goal = format!("the cluster to offer {}s", self.of.noun);
                let served = wait::while_busy(&goal, is_missing, || self.check_served());
                operation::at_most(self.client.timeout, served).await?;
                call().await
            }
            outcome => outcome,
        }
    }

    /// Fails if the server lacks the type. Steve's 404 for that is empty, like a proxy's, so the schema is asked for.
    pub async fn check_served(&self) -> Result<()> {
        let schema = url::join(&self.root()?, &["schemas", &self.of.in_group(&self.of.name)])?;
        if self.client.send(Request::get(schema)).await.or_absent()?.is_some() {
            return Ok(());
        }
        let place = if self.cluster == LOCAL { "this Rancher server" } else { self.cluster };
        let message = format!("{place} has no {}s", self.of.noun);
        Err(Error::new(ErrorKind::Unsupported, message).with_hint(self.of.if_missing))
    }

    fn root(&self) -> Result<Url> {
        self.client.url(&["k8s", "clusters", self.cluster, "v1"])
    }

    pub(super) fn url(&self) -> Result<Url> {
        url::join(&self.root()?, &[self.of.in_group(&self.of.plural)])
    }

    pub(super) fn url_of(&self, id: &str) -> Result<Url> {
        match id.split_once('/') {
            _ if !self.of.is_namespaced => url::join(&self.url()?, &[id]),
            Some((namespace, name)) => url::join(&self.url()?, &[namespace, name]),
            // Steve would take it for a namespace, and answer with a list.
            None => Err(Error::new(ErrorKind::Invalid, format!("{id:?} does not have the form NAMESPACE/NAME"))),
        }
    }

    async fn send(&self, request: Request) -> Result<Reply> {
        let outcome = Box::pin(self.once_connected(request)).await;
        if outcome.as_ref().is_err_and(|error| error.status == Some(404) && error.code.is_none()) {
            self.check_served().await?;
        }
        outcome
    }

    /// Without a tunnel to the cluster's agent Rancher has passed nothing on, so any request can be sent again.
    async fn once_connected(&self, request: Request) -> Result<Reply> {
        let has_no_tunnel = |it: &Error| it.status == Some(500) && it.message.contains("lost connection to cluster");
        let send = || async {
            match self.client.send(request.clone()).await {
                // That is how Rancher turns away a user who has no part in the cluster.
                Err(error) if has_no_tunnel(&error) || error.status == Some(401) && error.code.is_none() => {
                    self.check_cluster().await?;
                    Err(if has_no_tunnel(&error) { error.with_kind(ErrorKind::Unavailable) } else { error })
                }
                outcome => outcome,
            }
        };
        match send().await {
            Err(error) if has_no_tunnel(&error) => {
                let goal = format!("cluster {} to connect to Rancher", self.cluster);
                let connected = wait::while_busy(&goal, has_no_tunnel, send);
                if request.method == Method::GET && !operation::has_chosen_timeout() {
                    operation::at_most(self.client.timeout, connected).await
                } else {
                    connected.await
                }
            }
            outcome => outcome,
        }
    }

    /// Sends a request that is answered with one object.
    pub(super) async fn fetch(&self, request: Request) -> Result<Value> {
        let reply = self.send(request).await?;
        let object: Value = reply.json()?;
        let is_object = !text(&object["id"]).is_empty() && object["metadata"].is_object();
        if is_object { Ok(object) } else { Err(reply.unusable("it has no id or no metadata")) }
    }
}
