//! A simulator of OVHcloud's API.
//!
//! It keeps state, works asynchronously and refuses what the API is known to refuse. It shares no
//! types with tetra's client, so that it cannot share the client's mistakes. Public Cloud's objects
//! with a target spec are `kinds`, and all other routes are rows of a `table`. The routes of the former
//! are written without the `/v2/publicCloud/project/{id}` prefix, as in `/compute/instance`.

mod api;
mod auth;
mod catalogue;
mod faults;
mod kinds;
mod message;
mod products;
mod server;
mod shape;
mod store;
mod table;
mod usage;

use std::io;
use std::net::{Ipv4Addr, SocketAddr};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use serde_json::Value;

pub use auth::{ACCESS_TOKEN, APPLICATION_KEY, APPLICATION_SECRET, CLIENT_ID, CLIENT_SECRET, CONSUMER_KEY};
pub use catalogue::{OTHER_PROJECT, OWNED_ADDRESSES, PROJECT, flavor_id, image_id};
pub use faults::{Effect, Fault};
pub use message::{Call, Request};

#[derive(Clone, Debug)]
pub struct Options {
    pub listen: SocketAddr,
    /// How long each creation, change and deletion takes.
    pub delay: Duration,
    /// Items in a page, when the request names no size.
    pub page_size: usize,
    /// Seconds by which the simulator's clock is ahead of this machine's.
    pub clock_skew: i64,
    /// A file that gets a line of JSON for each call and its reply.
    pub journal: Option<PathBuf>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            listen: (Ipv4Addr::LOCALHOST, 0).into(),
            delay: Duration::from_millis(30),
            page_size: 100,
            clock_skew: 0,
            journal: std::env::var_os("OVH_SIM_JOURNAL").map(Into::into),
        }
    }
}

/// The id that the simulator chose for what a POST to this path has made, if the reply shows it.
pub fn new_id(path: &str, reply: &Value) -> Option<String> {
    let segments: Vec<_> = path.trim_start_matches("/1.0").split('/').skip(1).collect();
    let id = &reply[table::TABLE.chosen_key(&segments)?];
    id.as_str().map(str::to_owned).or(id.as_u64().map(|number| number.to_string()))
}

#[derive(Clone)]
struct Shared(Arc<Mutex<api::Api>>);

impl Shared {
    fn lock(&self) -> MutexGuard<'_, api::Api> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A running simulator. It stops when the last clone is dropped.
///
/// Its methods act on [`PROJECT`] as another user of the account would, without credentials or faults.
#[derive(Clone)]
pub struct Simulator {
    api: Shared,
    server: Arc<server::Server>,
}

impl Simulator {
    pub fn start(options: Options) -> io::Result<Self> {
        let api = Shared(Arc::new(Mutex::new(api::Api::new(&options))));
        let server = Arc::new(server::Server::start(options.listen, api.clone())?);
        Ok(Self { api, server })
    }

    /// The value for the provider's `endpoint`.
    pub fn endpoint(&self) -> String {
        format!("http://{}/1.0", self.server.address)
    }

    /// Makes one call and completes the work that it starts. Gives the status and the body.
    pub fn call(&self, method: &str, route: &str, body: &Value) -> (u16, Value) {
        let reply = self.api.lock().call_as_colleague(method, route, body);
        (reply.status, reply.body)
    }

    /// The same for a route outside [`PROJECT`]'s part of v2, such as `/domain/zone` or `/v2/iam/policy`.
    pub fn ask(&self, method: &str, path: &str, body: &Value) -> (u16, Value) {
        let reply = self.api.lock().call_table(method, path, body);
        (reply.status, reply.body)
    }

    /// Sets fields of the object at such a route that no call can set, as the platform does.
    pub fn alter(&self, path: &str, fields: &Value) {
        self.api.lock().world.merge(path, fields);
    }

    /// The object of a collection whose spec has this name.
    pub fn find(&self, route: &str, name: &str) -> Option<Value> {
        self.list(route).into_iter().find(|object| object["targetSpec"]["name"] == name || object["name"] == name)
    }

    pub fn list(&self, route: &str) -> Vec<Value> {
        self.call("GET", route, &Value::Null).1.as_array().cloned().unwrap_or_default()
    }

    /// Changes some fields of the spec of the object at `route`, and keeps the others.
    pub fn edit(&self, route: &str, fields: &Value) -> (u16, Value) {
        let reply = self.api.lock().edit(route, fields);
        (reply.status, reply.body)
    }

    /// Sets `resourceStatus`, as the platform does when it finds an object out of sync.
    pub fn set_status(&self, id: &str, status: &'static str) {
        if let Some(object) = self.api.lock().store.get_mut(id) {
            object.status = status;
        }
    }

    /// Shows this in place of one field of an object's target spec, as the models allow for nullable fields.
    pub fn mask(&self, id: &str, field: &str, shown: Value) {
        if let Some(object) = self.api.lock().store.get_mut(id) {
            object.masks.push((field.into(), shown));
        }
    }

    /// A locked instance refuses changes and deletion.
    pub fn set_locked(&self, id: &str, locked: bool) {
        if let Some(object) = self.api.lock().store.get_mut(id) {
            object.locked = locked;
        }
    }

    /// What the API never shows of an instance: its user data, and how often its root disk was erased.
    pub fn root_disk(&self, id: &str) -> Option<(Option<String>, u32)> {
        self.api.lock().store.get(id).map(|object| (object.user_data.clone(), object.reinstalls))
    }

    /// The route and id of everything that users have created and not deleted, in any project.
    pub fn leftovers(&self) -> Vec<String> {
        let mut api = self.api.lock();
        api.store.advance();
        api.world.advance();
        let objects = api.store.user_objects().map(|object| format!("{}/{}", object.kind.route, object.id));
        objects.chain(api.world.leftovers()).collect()
    }

    pub fn inject(&self, fault: Fault) {
        self.api.lock().faults.add(fault);
    }

    /// Removes the remaining faults and lets stalled work finish.
    pub fn heal(&self) {
        self.api.lock().heal();
    }

    /// Revokes the tokens that OAuth2 has issued so far.
    pub fn expire_tokens(&self) {
        self.api.lock().auth.expire_tokens();
    }

    /// The calls received over HTTP since the last time this was asked.
    pub fn take_calls(&self) -> Vec<Call> {
        self.api.lock().calls.drain(..).collect()
    }
}
