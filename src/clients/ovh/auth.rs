//! Signed requests, OAuth2 and fixed access tokens.

use std::time::Duration;

use secrecy::{ExposeSecret, SecretString};
use serde::Deserialize;
use serde_json::Value;
use sha1::{Digest, Sha1};

use super::settings::{Credentials, Endpoint};
use crate::transport::http::{self, Anonymous, Api, Fault, HeaderMap, Reply, Request, set_header};
use crate::transport::token::{Issued, TokenCache};
use crate::transport::url::{self, Url};
use crate::transport::{Error, ErrorKind, Result};

/// The machine's clock can be set, or stop while it sleeps.
const CLOCK_OFFSET_LIFETIME: Duration = Duration::from_secs(60 * 60);

pub(super) struct Authenticator {
    credentials: Credentials,
    http: http::Client,
    /// Where the clock is read, or tokens are issued.
    url: Url,
    /// Seconds by which the server's clock is ahead.
    clock_offset: TokenCache<i64>,
    /// The whole `Authorization` header.
    bearer: TokenCache<SecretString>,
}

impl Authenticator {
    pub fn new(credentials: Credentials, endpoint: &Endpoint, http: http::Client) -> Result<Self> {
        let url = match credentials {
            Credentials::OAuth2 { .. } => endpoint.token_url()?,
            _ => url::join(&endpoint.base, &["auth", "time"])?,
        };
        Ok(Self { credentials, http, url, clock_offset: TokenCache::default(), bearer: TokenCache::default() })
    }

    pub async fn authenticate(&self, request: &Request, headers: &mut HeaderMap) -> Result<()> {
        match &self.credentials {
            Credentials::AccessToken(token) => {
                set_header(headers, "authorization", &format!("Bearer {}", token.expose_secret()))
            }
            Credentials::OAuth2 { client_id, client_secret } => {
                let bearer = self.bearer.get(|| self.log_in(client_id, client_secret)).await?;
                set_header(headers, "authorization", bearer.expose_secret())
            }
            Credentials::ApplicationKey { key, secret, consumer_key } => {
                let offset = self.clock_offset.get(|| self.read_clock()).await?;
                let timestamp = now().saturating_add(*offset).to_string();
                let (secret, consumer_key) = (secret.expose_secret(), consumer_key.expose_secret());
                set_header(headers, "x-ovh-application", key)?;
                set_header(headers, "x-ovh-consumer", consumer_key)?;
                set_header(headers, "x-ovh-timestamp", &timestamp)?;
                set_header(headers, "x-ovh-signature", &signature(secret, consumer_key, request, &timestamp))
            }
        }
    }

    pub async fn renew(&self, refusal: &Error, sent: &HeaderMap) -> bool {
        let can_renew = refusal.is(ErrorKind::Unauthorized) && matches!(self.credentials, Credentials::OAuth2 { .. });
        if can_renew {
            self.bearer
                .discard(|bearer| sent.get("authorization").is_some_and(|sent| sent == bearer.expose_secret()))
                .await;
        }
        can_renew
    }

    async fn read_clock(&self) -> Result<Issued<i64>> {
        let server: i64 = self.http.send(&Anonymous, Request::get(self.url.clone())).await?.json()?;
        Ok(Issued { token: server.saturating_sub(now()), lifetime: Some(CLOCK_OFFSET_LIFETIME) })
    }

    async fn log_in(&self, client_id: &str, client_secret: &SecretString) -> Result<Issued<SecretString>> {
        #[derive(Deserialize)]
        struct Grant {
            access_token: String,
            expires_in: Option<u64>,
        }
        let request = Request::post(self.url.clone()).read_only().form(&[
            ("grant_type", "client_credentials"),
            ("scope", "all"),
            ("client_id", client_id),
            ("client_secret", client_secret.expose_secret()),
        ]);
        let grant: Grant = self.http.send(&TokenServer, request).await?.json()?;
        let token = format!("Bearer {}", grant.access_token).into();
        Ok(Issued { token, lifetime: grant.expires_in.map(Duration::from_secs) })
    }
}

/// Speaks OAuth2's error format (RFC 6749, section 5.2).
struct TokenServer;

impl Api for TokenServer {
    fn fault(&self, reply: &Reply) -> Option<Fault> {
        let body: Value = reply.json().ok()?;
        let code = body["error"].as_str().filter(|_| matches!(reply.status.as_u16(), 400 | 401))?;
        Some(Fault {
            message: body["error_description"].as_str().unwrap_or(code).into(),
            code: Some(code.into()),
            kind: Some(ErrorKind::Unauthorized),
            hint: Some("Check `client_id` and `client_secret`; `tetra doctor` shows where they come from.".into()),
        })
    }
}

fn now() -> i64 {
    jiff::Timestamp::now().as_second()
}

fn signature(secret: &str, consumer_key: &str, request: &Request, timestamp: &str) -> String {
    let hash = Sha1::new()
        .chain_update(format!("{secret}+{consumer_key}+{}+{}+", request.method, request.url))
        .chain_update(request.body_bytes())
        .chain_update(format!("+{timestamp}"));
    format!("$1${}", hex::encode(hash.finalize()))
}
