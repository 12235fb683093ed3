//! Calls to one service in one region.

use std::collections::HashSet;

use async_trait::async_trait;
use secrecy::ExposeSecret;
use serde_json::Value;

use super::{Microversion, ServiceType, Session, fault};
use crate::transport::http::{Api, Fault, HeaderMap, Method, Reply, Request, set_header};
use crate::transport::url::{self, Url};
use crate::transport::{Error, ErrorKind, Result};

/// The query of a list that is not filtered.
pub const NO_FILTER: &[(&str, &str)] = &[];
const MAX_PAGES: usize = 100_000;
const TOKEN_HEADER: &str = "x-auth-token";

/// Cheap to clone. A `path` is a list of segments below the versioned endpoint, each of which is escaped.
#[derive(Clone)]
pub struct Service {
    session: Session,
    service_type: ServiceType,
    endpoint: Url,
    microversion: Option<Microversion>,
}

impl Service {
    pub(super) fn new(session: Session, service_type: ServiceType, endpoint: Url) -> Self {
        Self { session, service_type, endpoint, microversion: None }
    }

    pub fn session(&self) -> &Session {
        &self.session
    }

    pub fn service_type(&self) -> ServiceType {
        self.service_type
    }

    pub fn endpoint(&self) -> &Url {
        &self.endpoint
    }

    pub fn microversion(&self) -> Option<Microversion> {
        self.microversion
    }

    /// Speaks exactly `version`, without asking whether the server does. See [`Self::requiring`].
    pub fn at(&self, version: Microversion) -> Self {
        Self { microversion: Some(version), ..self.clone() }
    }

    /// A request to adjust and then [`Self::send`].
    pub fn request(&self, method: Method, path: &[impl AsRef<str>]) -> Result<Request> {
        Ok(Request::new(method, url::join(&self.endpoint, path)?))
    }

    /// Every call passes through here.
    pub async fn send(&self, mut request: Request) -> Result<Reply> {
        if !request.headers.contains_key("accept") {
            request = request.header("accept", "application/json");
        }
        request = match (self.microversion, self.service_type) {
            (None, _) => request,
            (Some(version), ServiceType::BlockStorage) => {
                request.header("openstack-api-version", format!("volume {version}"))
            }
            (Some(version), service) => request
                .header("openstack-api-version", format!("{} {version}", service.name()))
                // The only header that Nova reads before 2.27.
                .header("x-openstack-nova-api-version", version.to_string()),
        };
        self.session.http().send(self, request).await
    }

    /// The whole body of the reply; `null` if it has none.
    pub async fn get(&self, path: &[&str]) -> Result<Value> {
        self.send(self.request(Method::GET, path)?).await?.json()
    }

    /// Never repeated once it may have arrived.
    pub async fn post(&self, path: &[&str], body: &Value) -> Result<Value> {
        self.send(self.request(Method::POST, path)?.json(body)).await?.json()
    }

    /// Repeated after a lost reply. A `null` body is left out.
    pub async fn put(&self, path: &[&str], body: &Value) -> Result<Value> {
        let request = self.request(Method::PUT, path)?;
        self.send(if body.is_null() { request } else { request.json(body) }).await?.json()
    }

    pub async fn delete(&self, path: &[&str]) -> Result<()> {
        self.send(self.request(Method::DELETE, path)?).await.map(drop)
    }

    /// The items under `key` on every page.
    pub async fn list(
        &self,
        path: &[impl AsRef<str>],
        key: &str,
        query: &[(impl AsRef<str>, impl AsRef<str>)],
    ) -> Result<Vec<Value>> {
        let first = self.request(Method::GET, path)?;
        let mut page = query.iter().fold(first, |request, (name, value)| request.query(name.as_ref(), value)).url;
        let mut items = Vec::new();
        let mut visited = HashSet::new();
        loop {
            let reply = self.send(Request::get(page.clone())).await?;
            let mut body: Value = reply.json()?;
            match body.get_mut(key).map(Value::take) {
                Some(Value::Array(found)) => items.extend(found),
                _ => return Err(reply.unusable(format!("it has no list {key:?}"))),
            }
            page = match next_link(&body) {
                Some(link) => url::next_page(&page, link)?,
                None if body["truncated"] == true => {
                    let error = reply.unusable("the server cut the list short and offers no next page");
                    return Err(error.with_hint("Narrow the search, for example by name."));
                }
                None => return Ok(items),
            };
            if !visited.insert(page.clone()) || visited.len() >= MAX_PAGES {
                return Err(reply.unusable("its pages never end"));
            }
        }
    }
}

/// Glance has `next`, Keystone `links.next`, and the others a list such as `ports_links`.
fn next_link(body: &Value) -> Option<&str> {
    let lists = body.as_object()?.iter().filter(|(key, _)| key.ends_with("_links"));
    let mut links = lists.filter_map(|(_, links)| links.as_array()).flatten();
    let link = body["next"].as_str().or(body["links"]["next"].as_str());
    link.or_else(|| links.find(|link| link["rel"] == "next")?["href"].as_str()).filter(|link| !link.is_empty())
}

#[async_trait]
impl Api for Service {
    async fn authenticate(&self, _request: &Request, headers: &mut HeaderMap) -> Result<()> {
        set_header(headers, TOKEN_HEADER, self.session.token().await?.id.expose_secret())
    }

    async fn renew(&self, refusal: &Error, sent: &HeaderMap) -> bool {
        let renewable = refusal.is(ErrorKind::Unauthorized) && self.session.settings().allow_reauth;
        if renewable && let Some(token) = sent.get(TOKEN_HEADER) {
            self.session.discard_token(token.as_bytes()).await;
        }
        renewable
    }

    fn fault(&self, reply: &Reply) -> Option<Fault> {
        let mut fault = fault::parse(self.service_type, reply)?;
        if reply.status == 401 && !self.session.settings().allow_reauth {
            fault.hint = Some("The token may have expired, and `allow_reauth = false` forbids a new login.".into());
        }
        Some(fault)
    }

    fn request_id_headers(&self) -> &'static [&'static str] {
        fault::REQUEST_ID_HEADERS
    }
}
