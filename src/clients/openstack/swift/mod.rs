//! Swift, the object store. It describes things in headers, not in JSON.

mod container;
mod tempurl;

use std::collections::BTreeMap;

pub use tempurl::{Digest, TempUrl, expiry_of};

use super::Service;
use crate::transport::http::{Method, Reply, Request};
use crate::transport::{Error, ErrorKind, Result, url};

pub const ACCOUNT_METADATA: &str = "x-account-meta-";
pub const CONTAINER_METADATA: &str = "x-container-meta-";
pub const OBJECT_METADATA: &str = "x-object-meta-";

/// Headers to send. To Swift, an empty value removes the setting.
pub type Headers = BTreeMap<String, String>;

/// An account, a container or an object.
#[derive(Clone)]
pub struct Item {
    swift: Service,
    url: url::Url,
}

impl Item {
    pub fn account(swift: &Service) -> Self {
        Self { swift: swift.clone(), url: swift.endpoint().clone() }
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
        Ok(Self { swift: swift.clone(), url: url::join(swift.endpoint(), &[name])? })
    }

    /// An object in this container.
    pub fn object(&self, name: &str) -> Result<Self> {
        Ok(Self { swift: self.swift.clone(), url: url::join_nested(&self.url, name)? })
    }

    /// Asks every replica: a stale one could deny something that exists, or give its earlier settings.
    pub async fn head(&self) -> Result<Reply> {
        self.send(self.request(Method::HEAD, &Headers::new()).header("x-newest", "true")).await
    }

    /// Changes settings. A container keeps the metadata that is not named; an object does not.
    pub async fn post(&self, headers: &Headers) -> Result<Reply> {
        self.send(self.request(Method::POST, headers).repeatable(true)).await
    }

    pub async fn delete(&self) -> Result<()> {
        self.send(self.request(Method::DELETE, &Headers::new())).await.map(drop)
    }

    pub fn request(&self, method: Method, headers: &Headers) -> Request {
        headers
            .iter()
            .fold(Request::new(method, self.url.clone()), |request, (name, value)| request.header(name, value))
    }

    pub async fn send(&self, request: Request) -> Result<Reply> {
        self.swift.send(request).await
    }
}

/// The headers that start with `prefix`, without it. Names are in lower case.
pub fn metadata(reply: &Reply, prefix: &str) -> BTreeMap<String, String> {
    let entry = |name: &str| Some((name.strip_prefix(prefix)?.to_owned(), reply.header(name)?.to_owned()));
    reply.headers.keys().filter_map(|name| entry(name.as_str())).collect()
}
