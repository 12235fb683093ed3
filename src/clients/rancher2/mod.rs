//! Rancher's two APIs: Norman (`/v3`) and Steve (`/v1`). Objects travel as JSON, because their fields depend on
//! the drivers that a server has installed.

pub mod auth;
pub mod clusters;
mod collection;
mod drivers;
pub mod kubeconfig;
pub mod norman;
pub mod roles;
pub mod settings;
pub mod steve;
mod tokens;

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use async_trait::async_trait;
use secrecy::{ExposeSecret, SecretString};
use serde_json::{Map, Value};
use tokio::sync::OnceCell;

pub use self::collection::{Api, Collection, Type, is_denial};
pub use self::drivers::driver_progress;
use self::settings::Settings;
pub use self::tokens::{Minted, TOKENS, is_rejection};
use crate::transport::http::{self, Anonymous, Fault, HeaderMap, Reply, Request};
use crate::transport::json::text;
use crate::transport::shared_reads::SharedReads;
use crate::transport::url::{self, Url};
use crate::transport::wait::{self, Progress};
use crate::transport::{Error, ErrorKind, Result, operation};

/// A JSON object, by wire name.
pub type Fields = Map<String, Value>;

pub struct Client {
    http: http::Client,
    /// A provider without these is sound until it is used: it may only be there to bootstrap, or wait for its server.
    root: Result<Url>,
    token: Result<SecretString>,
    /// Bounds the waits that belong to no resource.
    timeout: Duration,
    /// A failure is kept too, or every resource would sit out the whole timeout in its turn.
    ready: Arc<OnceCell<Result<()>>>,
    driver_defaults: Mutex<BTreeMap<String, Arc<OnceCell<Fields>>>>,
    reads: SharedReads,
}

impl Client {
    /// Makes no call.
    pub fn new(settings: &Settings) -> Result<Self> {
        let options = http::Options { tls: settings.tls(), ..http::Options::default() };
        settings.check()?;
        Ok(Self {
            root: settings.root(),
            token: settings.token(),
            http: http::Client::new(options)?,
            timeout: settings.timeout,
            ready: Arc::default(),
            driver_defaults: Mutex::default(),
            reads: SharedReads::default(),
        })
    }

    /// The same server and connections, under another login.
    pub fn with_token(&self, token: SecretString) -> Self {
        Self {
            http: self.http.clone(),
            root: self.root.clone(),
            token: Ok(token),
            timeout: self.timeout,
            ready: self.ready.clone(),
            driver_defaults: Mutex::default(),
            reads: SharedReads::default(),
        }
    }

    /// The provider's `timeout`.
    pub fn timeout(&self) -> Duration {
        self.timeout
    }

    /// Asks once whether Rancher is up.
    pub async fn ping(&self) -> Result<()> {
        let reply = self.http.send(&Anonymous, Request::get(self.url(&["ping"])?)).await?;
        if reply.text().trim() == "pong" { Ok(()) } else { Err(reply.unusable("Rancher would have said \"pong\"")) }
    }

    /// The release, such as `v2.11.3`. Needs a valid token.
    pub async fn server_version(&self) -> Result<String> {
        let setting = self.objects(&norman::SETTINGS).get("server-version").await?;
        Ok(text(&setting["value"]).to_owned())
    }

    /// POSTs `/v3/PATH?action=ACTION`, and gives the reply, which may be null. It is sent again after a lost reply
    /// only if it is `repeatable`.
    pub async fn post_action(&self, path: &[&str], action: &str, body: &Value, repeatable: bool) -> Result<Value> {
        let request = Request::post(self.url(&[&["v3"], path].concat())?).query("action", action);
        let reply = self.send(request.json(body).repeatable(repeatable)).await?;
        if reply.body.is_empty() { Ok(Value::Null) } else { reply.json() }
    }

    pub fn url(&self, path: &[impl AsRef<str>]) -> Result<Url> {
        url::join(&self.root.clone()?, path)
    }

    /// Sends a request under this login, once the server is up.
    pub async fn send(&self, request: Request) -> Result<Reply> {
        self.token.as_ref().map_err(Error::clone)?;
        self.send_as(self, request).await
    }

    /// For a route whose credentials or replies are not those of the two APIs.
    pub async fn send_as(&self, api: &dyn http::Api, request: Request) -> Result<Reply> {
        self.root.as_ref().map_err(Error::clone)?;
        // Each wait around a request doubles the size of its future, which unboxed would overflow the stack.
        Box::pin(self.ready.get_or_init(|| operation::within(self.timeout, self.wait_until_up()))).await.clone()?;
        Box::pin(self.reads.send(&self.http, api, request.header("accept", "application/json"))).await
    }

    /// Rancher is often installed by the same apply, so even a bad certificate can be a passing fault.
    async fn wait_until_up(&self) -> Result<()> {
        let advice = Mutex::new(None);
        let up = wait::until("Rancher to answer", || async {
            match self.ping().await {
                Ok(()) => Ok(Progress::Done(())),
                Err(error) if error.is(ErrorKind::Interrupted) => Err(error),
                Err(Error { message, hint, .. }) => {
                    advice.lock().map(|mut advice| *advice = hint).ok();
                    Ok(Progress::Pending(message))
                }
            }
        });
        up.await.map_err(|error| {
            let advice = advice.into_inner().ok().flatten();
            error.with_hint(advice.unwrap_or("Check `api_url`, or raise the provider's `timeout`.".into()))
        })
    }
}

#[async_trait]
impl http::Api for Client {
    async fn authenticate(&self, _request: &Request, headers: &mut HeaderMap) -> Result<()> {
        http::set_header(headers, "authorization", &format!("Bearer {}", self.token.clone()?.expose_secret()))
    }

    fn fault(&self, reply: &Reply) -> Option<Fault> {
        read_fault(reply)
    }

    /// Both APIs name their schemas in every reply that has a body. Only a delete or an action may have none.
    fn is_own(&self, reply: &Reply) -> bool {
        let may_be_empty = reply.status.as_u16() == 204 || reply.url.query_pairs().any(|(name, _)| name == "action");
        // What one of Steve's links offers is written by a handler of its own, without that header.
        let is_link = reply.url.query_pairs().any(|(name, _)| name == "link");
        (reply.header("x-api-schemas").is_some() || is_link) && !reply.is_page()
            || may_be_empty && reply.body.is_empty()
    }

    fn request_id_headers(&self) -> &'static [&'static str] {
        &["audit-id", "x-request-id"]
    }
}

fn read_fault(reply: &Reply) -> Option<Fault> {
    let body = reply.json::<Value>().ok().filter(|body| body["type"] == "error")?;
    let code = text(&body["code"]);
    let words = [code, text(&body["fieldName"]), text(&body["message"])];
    let hint = match reply.status.as_u16() {
        401 => Some("The API key is wrong, has expired, or is scoped to one cluster. Create one with no scope."),
        _ => None,
    };
    Some(Fault {
        message: words.into_iter().filter(|word| !word.is_empty()).collect::<Vec<_>>().join(": "),
        code: Some(code.to_owned()),
        kind: None,
        hint: hint.map(str::to_owned),
    })
}

pub fn describe_state(object: &Value) -> String {
    match (object["state"].as_str().unwrap_or("present"), text(&object["transitioningMessage"])) {
        (state, "") => state.to_owned(),
        (state, message) => format!("{state}: {message}"),
    }
}
