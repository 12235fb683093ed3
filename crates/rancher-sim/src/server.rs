//! The HTTP listener, and the handle through which a test looks behind the API.

use std::collections::BTreeMap;
use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use axum::body::Bytes;
use axum::extract::{Query, State};
use axum::http::{HeaderMap, Method, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use serde_json::Value;
use tokio::runtime::Runtime;

use crate::exchange::{Reply, Request};
use crate::world::{Kind, Release, World};
use crate::{Fault, access, norman, steve};

pub struct Options {
    /// 0 picks a free port.
    pub port: u16,
    pub release: Release,
    /// How long each step of background work takes.
    pub delay: Duration,
    /// The most objects in one page of a list.
    pub page_size: usize,
}

impl Default for Options {
    fn default() -> Self {
        Self { port: 0, release: Release::V2_11, delay: Duration::from_millis(40), page_size: 1000 }
    }
}

/// A running server. It has a thread of its own, and stops when dropped.
pub struct Simulator {
    world: Arc<Mutex<World>>,
    runtime: Option<Runtime>,
}

impl Simulator {
    pub fn start(options: Options) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, options.port))?;
        listener.set_nonblocking(true)?;
        let url = format!("http://{}", listener.local_addr()?);
        let world = Arc::new(Mutex::new(World::new(url, options.release, options.delay, options.page_size)));
        let router = axum::Router::new().fallback(answer).with_state(world.clone());
        let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build()?;
        runtime.spawn(async move { axum::serve(tokio::net::TcpListener::from_std(listener)?, router).await });
        Ok(Self { world, runtime: Some(runtime) })
    }

    pub fn url(&self) -> String {
        self.world().url.clone()
    }

    /// The objects of one kind as stored, password fields included.
    pub fn objects(&self, kind: Kind) -> Vec<Value> {
        self.world().all(kind).cloned().collect()
    }

    /// Changes an object behind the API's back. Returns whether it exists.
    #[must_use]
    pub fn edit(&self, kind: Kind, id: &str, change: impl FnOnce(&mut Value)) -> bool {
        self.world().change(kind, id, change)
    }

    /// Removes an object behind the API's back. Returns whether it existed.
    #[must_use]
    pub fn remove(&self, kind: Kind, id: &str) -> bool {
        self.world().remove(kind, id)
    }

    /// Makes a node use this template, or a cluster this credential, so that deleting it is refused.
    pub fn hold(&self, id: &str) {
        self.world().held.insert(id.to_owned());
    }

    pub fn release(&self, id: &str) {
        self.world().held.remove(id);
    }

    /// Forgets every token and the administrator's password, as on a server that has just been installed.
    pub fn reinstall(&self) {
        access::reinstall(&mut self.world());
    }

    pub fn upgrade(&self, release: Release) {
        self.world().upgrade(release);
    }

    /// Makes the token's owner a standard user, who gets 403 for an object that has been deleted.
    pub fn demote(&self) {
        self.world().is_administrator = false;
    }

    pub fn inject(&self, fault: Fault) {
        self.world().faults.push(fault);
    }

    pub fn clear_faults(&self) {
        self.world().faults.clear();
    }

    /// The requests received since the last call, oldest first.
    pub fn take_requests(&self) -> Vec<Request> {
        std::mem::take(&mut self.world().requests)
    }

    pub(crate) fn world(&self) -> MutexGuard<'_, World> {
        let mut world = self.world.lock().unwrap_or_else(PoisonError::into_inner);
        world.catch_up();
        world
    }
}

impl Drop for Simulator {
    fn drop(&mut self) {
        // A plain drop would block, which is forbidden when the owner is itself asynchronous.
        if let Some(runtime) = self.runtime.take() {
            runtime.shutdown_background();
        }
    }
}

async fn answer(
    State(world): State<Arc<Mutex<World>>>,
    method: Method,
    uri: Uri,
    Query(query): Query<BTreeMap<String, String>>,
    headers: HeaderMap,
    body: Bytes,
) -> Response {
    let bearer = headers.get(header::AUTHORIZATION).and_then(|value| value.to_str().ok()?.strip_prefix("Bearer "));
    let body = serde_json::from_slice(&body).unwrap_or_default();
    let request = Request { method: method.to_string(), path: uri.path().to_owned(), query, body };

    let mut world = world.lock().unwrap_or_else(PoisonError::into_inner);
    let root =
        if request.path.starts_with("/v3") { norman::schemas_root(&request.path) } else { steve::root(&request.path) };
    let discovery = [("X-API-Schemas", format!("{}{root}/schemas", world.url))];
    let authorized = world.authenticate(bearer.unwrap_or_default(), &request.path);
    let is_public = request.path.starts_with("/v3-public");
    let Reply { status, body } = world.handle(request, authorized);
    let status = StatusCode::from_u16(status).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR);
    match body {
        Value::Null => status.into_response(),
        Value::String(text) => (status, text).into_response(),
        json if is_public => (status, axum::Json(json)).into_response(),
        json => (status, discovery, axum::Json(json)).into_response(),
    }
}
