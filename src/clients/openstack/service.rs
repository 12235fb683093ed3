//! Calls to one service in one region.

use async_trait::async_trait;
use secrecy::ExposeSecret;
use serde_json::Value;

use super::{Microversion, ServiceType, Session, fault, paces};
use crate::transport::http::{Api, Fault, HeaderMap, Method, Reply, Request, StatusCode, set_header};
use crate::transport::url::{self, Url};
use crate::transport::{Error, ErrorKind, Result, pace};

const TOKEN_HEADER: &str = "x-auth-token";

/// Cheap to clone. A `path` is a list of segments below the versioned endpoint, each of which is escaped.
#[derive(Clone)]
pub struct Service {
    session: Session,
    service_type: ServiceType,
    endpoint: Url,
    microversion: Option<Microversion>,
    pub(super) headers: Vec<(&'static str, String)>,
}

impl Service {
    pub(super) fn new(session: Session, service_type: ServiceType, endpoint: Url) -> Self {
        Self { session, service_type, endpoint, microversion: None, headers: Vec::new() }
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
        request = self.headers.iter().fold(request, |request, (name, value)| request.header(name, value));
        request = match (self.microversion, self.service_type) {
            (None, _) => request,
            (Some(version), ServiceType::BlockStorage) => {
                request.header("openstack-api-version", format!("volume {version}"))
            }
            (Some(version), ServiceType::SharedFileSystem) => {
                request.header("x-openstack-manila-api-version", version.to_string())
            }
            (Some(version), ServiceType::ContainerInfra) => {
                request.header("openstack-api-version", format!("container-infra {version}"))
            }
            (Some(version), service) => request
                .header("openstack-api-version", format!("{} {version}", service.name()))
                // The only header that Nova reads before 2.27.
                .header("x-openstack-nova-api-version", version.to_string()),
        };
        pace::set(paces::of(self.service_type));
        let reply = self.session.shared_reads().send(self.session.http(), self, request).await?;
        if reply.status == StatusCode::ACCEPTED {
            pace::note_under_way();
        }
        Ok(reply)
    }

    /// For a call whose reply has no body to know the service by. Any other success is something else's.
    pub async fn send_expecting(&self, status: StatusCode, request: Request) -> Result<Reply> {
        let reply = self.send(request).await?;
        if reply.status == status { Ok(reply) } else { Err(reply.unusable(format!("the service answers {status}"))) }
    }

    /// The whole body of the reply; `null` if it has none.
    pub async fn get(&self, path: &[&str]) -> Result<Value> {
        self.send(self.request(Method::GET, path)?).await?.json()
    }

    /// Repeated after a lost reply. A `null` body is left out.
    pub async fn put(&self, path: &[&str], body: &Value) -> Result<Value> {
        let request = self.request(Method::PUT, path)?;
        self.send(if body.is_null() { request } else { request.json(body) }).await?.json()
    }

    pub async fn delete(&self, path: &[&str]) -> Result<()> {
        self.send(self.request(Method::DELETE, path)?).await.map(drop)
    }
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
