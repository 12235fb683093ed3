//! An HTTP proxy that records requests and spoils chosen ones.

use std::sync::{Arc, Mutex};

use axum::Router;
use axum::body::Body;
use axum::extract::{ConnectInfo, Request, State};
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use bytes::Bytes;

use super::Schedule;
use super::breakable::{BreakableListener, Breaker, Damage};
use super::rule::{Fault, Rule, glob};
use crate::runtime::{Server, http_client};

/// A request as the proxy received it.
#[derive(Clone, Debug)]
pub struct Recorded {
    pub method: String,
    pub path: String,
    pub query: String,
    pub headers: HeaderMap,
    pub body: Bytes,
    /// Whether it was spoiled.
    pub faulted: bool,
}

impl Recorded {
    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.get(name)?.to_str().ok()
    }

    #[track_caller]
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_slice(&self.body).expect("the request's body is JSON")
    }
}

/// Stands in front of one HTTP server. Bodies are held in memory, and the `Host` header is passed on unchanged.
///
/// ```ignore
/// let proxy = FaultProxy::start(&server.url());
/// proxy.add(Rule::new("POST", "*/volumes", Fault::ResetAfter));
/// proxy.add(Rule::new("GET", "*/volumes/*", Fault::answer(429, &[("retry-after", "1")], "")).times(2));
/// // ... apply with proxy.url() as the endpoint ...
/// proxy.assert_all_fired();
/// assert_eq!(proxy.matching("POST", "*/volumes").len(), 1);
/// ```
pub struct FaultProxy {
    server: Server,
    shared: Arc<Shared>,
}

struct Shared {
    backend: String,
    client: reqwest::Client,
    rules: Mutex<Vec<Rule>>,
    schedule: Schedule,
    requests: Mutex<Vec<Recorded>>,
    rewrites: Mutex<Vec<(String, String)>>,
}

impl FaultProxy {
    /// Only the scheme, host and port of `backend` count: paths are passed on as they come.
    pub fn start(backend: &str) -> Self {
        Self::following(&Schedule::default(), backend)
    }

    /// As [`Self::start`], with `schedule` deciding on the requests that no rule matches.
    pub fn following(schedule: &Schedule, backend: &str) -> Self {
        let shared = Arc::new(Shared {
            backend: reqwest::Url::parse(backend).expect("the backend is a URL").origin().ascii_serialization(),
            client: http_client(),
            rules: Mutex::default(),
            schedule: schedule.clone(),
            requests: Mutex::default(),
            rewrites: Mutex::default(),
        });
        let service = Router::new().fallback(handle).with_state(shared.clone());
        let server = Server::start(|listener| async move {
            let service = service.into_make_service_with_connect_info::<Breaker>();
            axum::serve(BreakableListener(listener), service).await.unwrap();
        });
        Self { server, shared }
    }

    /// Replaces the backend's own URL with the proxy's in replies, so that links lead back through the proxy.
    pub fn rewriting_backend_url(self) -> Self {
        self.rewrite(&self.shared.backend, &self.url());
        self
    }

    /// Replaces text in the headers and body of every later reply.
    pub fn rewrite(&self, from: &str, to: &str) {
        self.shared.rewrites.lock().unwrap().push((from.into(), to.into()));
    }

    /// `http://127.0.0.1:PORT`
    pub fn url(&self) -> String {
        format!("http://{}", self.server.address)
    }

    pub fn port(&self) -> u16 {
        self.server.address.port()
    }

    /// The first rule that is not used up and matches a request applies to it.
    pub fn add(&self, rule: Rule) {
        self.shared.rules.lock().unwrap().push(rule);
    }

    /// Forgets all rules and recorded requests.
    pub fn clear(&self) {
        self.shared.rules.lock().unwrap().clear();
        self.shared.requests.lock().unwrap().clear();
    }

    pub fn requests(&self) -> Vec<Recorded> {
        self.matching("*", "*")
    }

    /// The recorded requests that match, with patterns as in [`Rule::new`].
    pub fn matching(&self, method: &str, path: &str) -> Vec<Recorded> {
        let requests = self.shared.requests.lock().unwrap();
        requests.iter().filter(|request| glob(method, &request.method) && glob(path, &request.path)).cloned().collect()
    }

    /// Guards against a test that passes because its fault never happened. An `always` rule must have fired once.
    #[track_caller]
    pub fn assert_all_fired(&self) {
        let rules = self.shared.rules.lock().unwrap().clone();
        for Rule { method, path, times, .. } in rules {
            let endless_and_used = (usize::MAX / 2..usize::MAX).contains(&times);
            assert!(times == 0 || endless_and_used, "the rule for {method} {path} was not used up");
        }
    }
}

async fn handle(
    State(shared): State<Arc<Shared>>,
    ConnectInfo(connection): ConnectInfo<Breaker>,
    request: Request,
) -> Response {
    let (head, body) = request.into_parts();
    let Ok(body) = axum::body::to_bytes(body, usize::MAX).await else {
        return StatusCode::BAD_REQUEST.into_response();
    };
    let (method, path) = (head.method.to_string(), head.uri.path().to_owned());
    let fault = shared.rules.lock().unwrap().iter_mut().find_map(|rule| rule.fire(&method, &path));
    let fault = fault.or_else(|| shared.schedule.for_http(&method, &path, &head.headers));
    let query = head.uri.query().unwrap_or_default().to_owned();
    let request = Recorded { method, path, query, headers: head.headers, body, faulted: fault.is_some() };
    shared.requests.lock().unwrap().push(request.clone());

    match &fault {
        Some(Fault::Answer { status, headers, body }) => {
            let reply = headers.iter().fold(Response::builder(), |reply, (name, value)| reply.header(name, value));
            return reply.status(*status).body(Body::from(body.clone())).unwrap();
        }
        Some(Fault::ResetBefore) => {
            connection.inflict(Damage::Reset);
            return ().into_response();
        }
        Some(Fault::Delay(delay)) => tokio::time::sleep(*delay).await,
        Some(Fault::HoldBefore(gate)) => gate.pass().await,
        _ => {}
    }
    let reply = match shared.forward(request).await {
        Ok(reply) => reply,
        Err(error) => return (StatusCode::BAD_GATEWAY, error.to_string()).into_response(),
    };
    match fault {
        Some(Fault::StatusAfter(status)) => return StatusCode::from_u16(status).unwrap().into_response(),
        Some(Fault::ResetAfter) => connection.inflict(Damage::Reset),
        Some(Fault::Truncate) => connection.inflict(Damage::CutBodyAt(reply.body().len() / 2)),
        Some(Fault::HoldAfter(gate)) => gate.pass().await,
        _ => {}
    }
    reply.map(Body::from)
}

impl Shared {
    async fn forward(&self, request: Recorded) -> reqwest::Result<Response<Bytes>> {
        let Recorded { method, path, query, mut headers, body, .. } = request;
        // The body has been read whole, and a compressed reply could not be rewritten.
        for name in [header::TRANSFER_ENCODING, header::EXPECT, header::ACCEPT_ENCODING] {
            headers.remove(name);
        }
        let url = format!("{}{path}{}{query}", self.backend, if query.is_empty() { "" } else { "?" });
        let answer = self.client.request(method.parse().unwrap(), url).headers(headers).body(body).send().await?;

        let (status, mut headers) = (answer.status(), answer.headers().clone());
        let body = answer.bytes().await?;
        headers.remove(header::TRANSFER_ENCODING);
        if method != "HEAD" {
            headers.remove(header::CONTENT_LENGTH);
        }
        for value in headers.values_mut() {
            *value = HeaderValue::from_bytes(&self.rewritten(Bytes::copy_from_slice(value.as_bytes()))).unwrap();
        }
        let mut reply = Response::new(self.schedule.edited(self.rewritten(body)));
        (*reply.status_mut(), *reply.headers_mut()) = (status, headers);
        Ok(reply)
    }

    fn rewritten(&self, bytes: Bytes) -> Bytes {
        let Ok(text) = str::from_utf8(&bytes) else { return bytes };
        self.rewrites.lock().unwrap().iter().fold(text.to_owned(), |text, (from, to)| text.replace(from, to)).into()
    }
}
