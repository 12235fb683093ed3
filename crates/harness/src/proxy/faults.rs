//! An HTTP proxy that records requests and spoils chosen ones.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use axum::Router;
use axum::body::Body;
use axum::extract::{ConnectInfo, Request, State};
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use bytes::Bytes;
use tokio::task::JoinHandle;

use super::Schedule;
use super::breakable::{BreakableListener, Breaker, Damage};
use super::rule::{Fault, Gate, Rule, glob};
use crate::runtime::{Server, http_client};

/// A request as the proxy received it.
#[derive(Clone, Debug, Default)]
pub struct Recorded {
    pub method: String,
    pub path: String,
    pub query: String,
    /// The path and query as they were sent. A signature covers even a `?` that nothing follows.
    target: String,
    pub headers: HeaderMap,
    pub body: Bytes,
    /// Whether it was spoiled.
    pub faulted: bool,
}

/// A request that reached the server, and the server's own reply.
#[derive(Clone, Debug)]
pub struct Exchange {
    pub request: Recorded,
    pub status: u16,
    pub reply: Bytes,
}

impl Recorded {
    /// All that is known of a gRPC call, whose name HTTP/2 compresses.
    pub(super) fn grpc() -> Self {
        Self { method: "gRPC".into(), ..Self::default() }
    }

    pub fn is_grpc(&self) -> bool {
        self.method == "gRPC"
    }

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
    /// The path of logins whose replies are kept, and those replies by the request's body.
    logins: Mutex<(String, BTreeMap<Bytes, Response<Bytes>>)>,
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
            logins: Mutex::default(),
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

    /// Answers a repeated POST to this path as the server did the first time, which spares it the cost of a login.
    pub fn remember_logins(&self, path: &str) {
        self.shared.logins.lock().unwrap().0 = path.into();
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
    let query = head.uri.query().unwrap_or_default().to_owned();
    let target = head.uri.path_and_query().map(ToString::to_string).unwrap_or_default();
    let mut request = Recorded { method, path, query, target, headers: head.headers, body, faulted: false };
    let fault = fault.or_else(|| shared.schedule.decide(&request));
    request.faulted = fault.is_some();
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
        Some(Fault::Late(status, gate)) => {
            shared.deliver(request, Some(gate.clone()));
            return StatusCode::from_u16(*status).unwrap().into_response();
        }
        Some(Fault::Lost(status, gate)) => {
            gate.pass().await;
            return StatusCode::from_u16(*status).unwrap().into_response();
        }
        _ => {}
    }
    let reply = match shared.deliver(request, None).await.unwrap() {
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
    /// In a task of its own, so that what the server did is recorded even if the client has hung up.
    fn deliver(
        self: &Arc<Self>,
        request: Recorded,
        gate: Option<Gate>,
    ) -> JoinHandle<reqwest::Result<Response<Bytes>>> {
        let (shared, on_its_way) = (self.clone(), self.schedule.on_its_way());
        tokio::spawn(async move {
            let _on_its_way = on_its_way;
            if let Some(gate) = gate {
                gate.pass().await;
            }
            let is_login = request.method == "POST" && shared.logins.lock().unwrap().0 == request.path;
            if is_login && let Some(reply) = shared.logins.lock().unwrap().1.get(&request.body) {
                return Ok(reply.clone());
            }
            let reply = shared.forward(request.clone()).await?;
            if is_login && reply.status().is_success() {
                shared.logins.lock().unwrap().1.insert(request.body.clone(), reply.clone());
            }
            shared.schedule.note(Exchange { request, status: reply.status().as_u16(), reply: reply.body().clone() });
            Ok(reply)
        })
    }

    async fn forward(&self, request: Recorded) -> reqwest::Result<Response<Bytes>> {
        let Recorded { method, target, mut headers, body, .. } = request;
        // The body has been read whole, and a compressed reply could not be rewritten.
        for name in [header::TRANSFER_ENCODING, header::EXPECT, header::ACCEPT_ENCODING] {
            headers.remove(name);
        }
        let url = format!("{}{target}", self.backend);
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
