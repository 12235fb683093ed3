//! OVHcloud's API: settings, authentication, and the envelope that Public Cloud objects share.

mod auth;
mod collection;
mod envelope;
mod fault;
mod files;
pub mod settings;

use std::sync::Arc;

use async_trait::async_trait;
use serde_json::Value;

use self::auth::Authenticator;
pub use self::collection::{Collection, id_text, placeholder};
pub use self::envelope::{ERROR, Envelope, OUT_OF_SYNC, READY};
pub use self::fault::{is_busy, is_stale_checksum};
use self::settings::{Endpoint, Settings};
use crate::transport::http::{self, Api, Fault, HeaderMap, Reply, Request};
use crate::transport::shared_reads::SharedReads;
use crate::transport::{Error, Result, url};

/// Clones share their connections, token and rate limit.
#[derive(Clone)]
pub struct Client(Arc<Session>);

struct Session {
    http: http::Client,
    endpoint: Endpoint,
    authenticator: Authenticator,
    reads: SharedReads,
}

impl Client {
    /// Makes no call.
    pub fn new(settings: &Settings) -> Result<Self> {
        let endpoint = settings.endpoint()?;
        let options = http::Options {
            headers: settings.headers()?,
            requests_per_second: settings.requests_per_second,
            ..http::Options::default()
        };
        let http = http::Client::new(options)?;
        let authenticator = Authenticator::new(settings.credentials()?, &endpoint, http.clone())?;
        Ok(Self(Arc::new(Session { http, endpoint, authenticator, reads: SharedReads::default() })))
    }

    /// The account that the credentials belong to. Resources never need this call.
    pub async fn account(&self) -> Result<String> {
        let details: Value =
            self.send(Request::get(url::join(&self.0.endpoint.base, &["auth", "details"])?)).await?.json()?;
        Ok(details["account"].as_str().unwrap_or("(not named)").into())
    }

    /// The part of OVHcloud that the account is in, as URNs name it.
    pub fn plate(&self) -> &'static str {
        let labels = self.0.endpoint.base.host_str().unwrap_or_default().split('.').take(2);
        ["ca", "us"].into_iter().find(|plate| labels.clone().any(|label| label == *plate)).unwrap_or("eu")
    }

    async fn send(&self, request: Request) -> Result<Reply> {
        self.0.reads.send(&self.0.http, self, request).await
    }
}

#[async_trait]
impl Api for Client {
    async fn authenticate(&self, request: &Request, headers: &mut HeaderMap) -> Result<()> {
        self.0.authenticator.authenticate(request, headers).await
    }

    async fn renew(&self, refusal: &Error, sent: &HeaderMap) -> bool {
        self.0.authenticator.renew(refusal, sent).await
    }

    fn fault(&self, reply: &Reply) -> Option<Fault> {
        fault::read(reply)
    }

    fn request_id_headers(&self) -> &'static [&'static str] {
        &["x-ovh-queryid"]
    }
}
