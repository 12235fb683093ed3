//! HTTP on a thread of its own, so that callers need no async runtime.

use std::io;
use std::net::{SocketAddr, TcpListener};

use axum::extract::{Query, State};
use axum::http::{HeaderMap, HeaderValue, Method, StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use axum::{Json, Router, routing};
use percent_encoding::percent_decode_str;
use tokio::sync::oneshot;

use crate::Shared;
use crate::message::Request;

pub struct Server {
    pub address: SocketAddr,
    /// Dropping it ends the thread.
    _running: oneshot::Sender<()>,
}

impl Server {
    pub fn start(address: SocketAddr, api: Shared) -> io::Result<Self> {
        let listener = TcpListener::bind(address)?;
        listener.set_nonblocking(true)?;
        let address = listener.local_addr()?;
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let listener = {
            let _context = runtime.enter();
            tokio::net::TcpListener::from_std(listener)?
        };
        let router = Router::new().route("/{*path}", routing::any(answer)).with_state(api);
        runtime.spawn(axum::serve(listener, router).into_future());
        let (_running, stopped) = oneshot::channel();
        std::thread::spawn(move || runtime.block_on(stopped));
        Ok(Self { address, _running })
    }
}

async fn answer(
    State(api): State<Shared>,
    Query(query): Query<Vec<(String, String)>>,
    (method, uri, headers): (Method, Uri, HeaderMap),
    body: String,
) -> Response {
    let request = Request {
        method: method.to_string(),
        target: uri.path_and_query().map(ToString::to_string).unwrap_or_default(),
        segments: uri.path().split('/').skip(1).map(|it| percent_decode_str(it).decode_utf8_lossy().into()).collect(),
        query,
        headers: headers
            .iter()
            .filter_map(|(name, value)| Some((name.to_string(), value.to_str().ok()?.into())))
            .collect(),
        body,
    };
    let reply = api.lock().serve(request);
    let Some(reply) = reply else {
        // A handler has no other way to close its connection unanswered. This ends the connection's
        // task, and unlike `panic!` prints nothing.
        std::panic::resume_unwind(Box::new(()));
    };
    let status = StatusCode::from_u16(reply.status).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR);
    let mut response = (status, Json(reply.body)).into_response();
    for (name, value) in reply.headers.into_iter().chain([("x-ovh-queryid", format!("SIM.{}", uuid::Uuid::new_v4()))]) {
        if let Ok(value) = HeaderValue::try_from(value) {
            response.headers_mut().insert(name, value);
        }
    }
    response
}
