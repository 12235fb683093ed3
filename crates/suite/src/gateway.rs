//! What stands between a provider and its servers: it spoils requests, and knows what the servers have made.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

use percent_encoding::percent_decode_str;
use serde_json::Value;
use tetra_harness::{Exchange, Fault, Recorded, Schedule, wait_until};

use crate::system::NewId;
use crate::value::entries;

/// An object whose id a server chose, as the reply to a POST showed it.
#[derive(Clone, Debug, PartialEq)]
pub struct Birth {
    pub path: String,
    pub id: String,
}

impl Birth {
    /// In Rancher, `OWNER:NAME` goes with its owner.
    fn ends_with_delete_of(&self, path: &str) -> bool {
        let owner = self.id.split_once(':').map(|(owner, _)| owner);
        [Some(self.id.as_str()), owner].into_iter().flatten().any(|id| path.ends_with(&format!("/{id}")))
    }
}

pub struct Gateway {
    pub schedule: Schedule,
    new_id: NewId,
}

impl Gateway {
    pub fn new(new_id: NewId) -> Self {
        Self { schedule: Schedule::recording(), new_id }
    }

    /// Runs `work` while `choose` decides each request's fate, logins and discovery apart. Also counts the faults.
    pub fn spoiling<T>(
        &self,
        mut choose: impl FnMut(&Recorded) -> Option<Fault> + Send + 'static,
        work: impl FnOnce() -> T,
    ) -> (T, usize) {
        let faults = Arc::new(AtomicUsize::new(0));
        let count = faults.clone();
        self.schedule.script(move |request| {
            let fault = if is_preamble(request) { None } else { choose(request) };
            count.fetch_add(usize::from(fault.is_some()), Ordering::SeqCst);
            fault
        });
        let result = work();
        self.schedule.calm();
        (result, faults.load(Ordering::SeqCst))
    }

    /// Runs `work`, and gives the requests that it made.
    pub fn watching<T>(&self, work: impl FnOnce() -> T) -> (T, Vec<Recorded>) {
        let seen = Arc::new(Mutex::new(Vec::new()));
        let requests = seen.clone();
        let watch = move |request: &Recorded| {
            seen.lock().unwrap().push(request.clone());
            None
        };
        let (result, _) = self.spoiling(watch, work);
        (result, std::mem::take(&mut requests.lock().unwrap()))
    }

    /// A moment, for [`Self::births`] and [`Self::has_seen_write`].
    pub fn now(&self) -> usize {
        self.schedule.count()
    }

    /// Whether a write has reached an HTTP server since that moment.
    pub fn has_seen_write(&self, since: usize) -> bool {
        self.schedule.exchanges(since).iter().any(|it| may_write(&it.request) && !is_preamble(&it.request))
    }

    /// Waits for the servers to answer whatever is on its way to them. No gate may be closed.
    pub fn drain(&self) {
        wait_until("the servers to answer", || self.schedule.is_idle());
    }

    /// What was made since that moment and has not been deleted.
    pub fn births(&self, since: usize) -> Vec<Birth> {
        let mut births: Vec<Birth> = Vec::new();
        for Exchange { request, status, reply } in self.schedule.exchanges(since) {
            let path = path(&request);
            match (request.method.as_str(), status) {
                ("POST", 200..300) if !is_preamble(&request) && !opens_session(&path) => {
                    // An action on an object may answer with that object.
                    let id = (self.new_id)(&path, &serde_json::from_slice(&reply).unwrap_or_default());
                    let id = id.filter(|id| !path.contains(id) && births.iter().all(|it| it.id != *id));
                    births.extend(id.map(|id| Birth { path, id }));
                }
                ("DELETE", 200..300 | 404) => births.retain(|birth| !birth.ends_with_delete_of(&path)),
                _ => {}
            }
        }
        births
    }
}

pub fn path(request: &Recorded) -> String {
    percent_decode_str(&request.path).decode_utf8_lossy().into_owned()
}

/// A Rancher session has an id, but expires by itself.
fn opens_session(path: &str) -> bool {
    path.starts_with("/v3-public/")
}

/// The `id` of a reply, or of the one object that it wraps.
pub fn plain_id(_path: &str, reply: &Value) -> Option<String> {
    let wrapped = entries(reply).map(|(_, object)| &object["id"]).filter(|_| entries(reply).count() == 1);
    [&reply["id"]].into_iter().chain(wrapped).find_map(Value::as_str).map(str::to_owned)
}

/// The method of a gRPC call is hidden from the proxy, so any of them may write.
pub fn may_write(request: &Recorded) -> bool {
    !matches!(request.method.as_str(), "GET" | "HEAD")
}

/// A login, or a question about versions. A fault there would keep the object's own requests from being tested.
pub fn is_preamble(request: &Recorded) -> bool {
    let is_version = |part: &str| part.chars().all(|letter| letter == 'v' || letter == '.' || letter.is_ascii_digit());
    let is_login = ["/auth/tokens", "/auth/time"].iter().any(|end| request.path.ends_with(end));
    is_login || request.method == "GET" && request.path.split('/').all(is_version)
}
