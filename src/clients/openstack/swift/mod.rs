//! Swift, the object store. It describes things in headers, not in JSON.

mod absence;
mod container;
mod tempurl;
mod write;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use tempurl::{Digest, TempUrl, expiry_of};
pub use write::Holder;

use super::Service;
use crate::transport::http::{Method, Reply, Request};
use crate::transport::{Error, ErrorKind, Result, url};

pub const ACCOUNT_METADATA: &str = "x-account-meta-";
pub const CONTAINER_METADATA: &str = "x-container-meta-";
pub const OBJECT_METADATA: &str = "x-object-meta-";

/// Swift and Ceph's gateway put it on every reply.
const TRANSACTION_ID: &str = "x-trans-id";

/// Headers to send. To Swift, an empty value removes the setting.
pub type Headers = BTreeMap<String, String>;

/// An account, a container or an object.
#[derive(Clone)]
pub struct Item {
    swift: Service,
    url: url::Url,
    /// What lists it, and under which name. An account has neither.
    listed_in: Option<(Arc<Item>, String)>,
}

impl Item {
    pub fn account(swift: &Service) -> Self {
        Self { swift: swift.clone(), url: swift.endpoint().clone(), listed_in: None }
    }

    /// The catalog lists only the login's own account. Another project's is found by Keystone's naming convention.
    pub async fn account_of(swift: &Service, project: &str) -> Result<Self> {
        let mut account = Self::account(swift);
        if swift.session().token().await?.project_id() != Some(project) {
            let Some((root, _)) = swift.endpoint().path().rsplit_once("/AUTH_") else {
                let message = "Swift's endpoint has no `AUTH_` part, so another project's account cannot be found";
                return Err(Error::new(ErrorKind::Unsupported, message));
            };
            account.url.set_path(&format!("{root}/AUTH_{}", url::escape(project)));
        }
        Ok(account)
    }

    pub fn container(swift: &Service, name: &str) -> Result<Self> {
        Ok(Self::account(swift).child(name, url::join(swift.endpoint(), &[name])?))
    }

    /// An object in this container.
    pub fn object(&self, name: &str) -> Result<Self> {
        Ok(self.child(name, url::join_nested(&self.url, name)?))
    }

    fn child(&self, name: &str, url: url::Url) -> Self {
        Self { swift: self.swift.clone(), url, listed_in: Some((Arc::new(self.clone()), name.to_owned())) }
    }

    /// Asks every replica: a stale one could deny something that exists, or give its earlier settings.
    pub async fn head(&self) -> Result<Reply> {
        match self.send(self.request(Method::HEAD, &Headers::new()).header("x-newest", "true")).await {
            // Only the refusal of a GET has a body that says why.
            Err(bare) if matches!(bare.status, Some(400 | 403)) => {
                Err(self.send(self.glimpse()).await.err().filter(|it| it.status == bare.status).unwrap_or(bare))
            }
            outcome => outcome,
        }
    }

    /// A GET for as little as possible.
    fn glimpse(&self) -> Request {
        let get = self.request(Method::GET, &Headers::new()).header("x-newest", "true");
        get.query("limit", "1").header("range", "bytes=0-0")
    }

    /// Changes settings. A container keeps the metadata that is not named; an object does not.
    pub async fn post(&self, headers: &Headers) -> Result<Reply> {
        self.send(self.request(Method::POST, headers).repeatable(true)).await
    }

    pub fn request(&self, method: Method, headers: &Headers) -> Request {
        headers
            .iter()
            .fold(Request::new(method, self.url.clone()), |request, (name, value)| request.header(name, value))
    }

    /// Succeeds only on a reply of Swift's own. A 404 names nothing, so it is never [`ErrorKind::NotFound`]: only
    /// [`Self::find`] tells that something is absent.
    async fn send(&self, request: Request) -> Result<Reply> {
        let is_read = request.method.is_safe();
        let demote =
            |error: Error| if error.is(ErrorKind::NotFound) { error.with_kind(ErrorKind::Other) } else { error };
        let reply = self.swift.send(request).await.map_err(demote)?;
        // Swift answers a write with 201, 202 or 204.
        let fits = if is_read { self.is_described_by(&reply) } else { reply.status != 200 };
        if fits && reply.header(TRANSACTION_ID).is_some() {
            return Ok(reply);
        }
        Err(reply.unusable("it is not Swift's own").with_hint("Check the endpoint URL, and any gateway before it."))
    }

    fn is_described_by(&self, reply: &Reply) -> bool {
        let marks: &[&str] = match &self.listed_in {
            None => &["x-account-container-count"],
            Some((parent, _)) if parent.listed_in.is_none() => &["x-container-object-count"],
            Some(_) => &["x-timestamp", "etag"],
        };
        marks.iter().any(|mark| reply.header(mark).is_some())
    }

    /// One page of an account's containers or a container's objects.
    async fn list(&self, query: &[(&str, &str)]) -> Result<Vec<Entry>> {
        let get = self.request(Method::GET, &Headers::new()).query("format", "json").header("x-newest", "true");
        let given = query.iter().filter(|(_, value)| !value.is_empty());
        let reply = self.send(given.fold(get, |get, (name, value)| get.query(name, value))).await?;
        Ok(reply.json::<Option<_>>()?.unwrap_or_default())
    }
}

#[derive(serde::Deserialize)]
struct Entry {
    name: String,
    /// Absent where the server has no object versioning, and `"null"` for an object stored without it.
    version_id: Option<String>,
}

fn is_missing(error: &Error) -> bool {
    matches!(error.status, Some(404 | 410))
}

/// The headers that start with `prefix`, without it. Names are in lower case.
pub fn metadata(reply: &Reply, prefix: &str) -> BTreeMap<String, String> {
    let entry = |name: &str| Some((name.strip_prefix(prefix)?.to_owned(), reply.header(name)?.to_owned()));
    reply.headers.keys().filter_map(|name| entry(name.as_str())).collect()
}
