//! Faults that tests and users inject.

use serde::Deserialize;
use serde_json::{Value, json};

use crate::message::{Reply, Request};

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Fault {
    method: String,
    /// Any part of the request's path and query.
    route: String,
    effect: Effect,
    #[serde(default = "once")]
    times: u32,
}

fn once() -> u32 {
    1
}

#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Effect {
    /// Answers with this status and does nothing.
    Status(u16),
    /// Answers with this status and body, and does nothing.
    Answer(u16, Value),
    /// Closes the connection and does nothing.
    Reset,
    /// Does the work, then closes the connection unanswered.
    LoseReply,
    /// Does the work, then answers with this status, as a gateway that gave up would.
    StatusAfterWork(u16),
    /// Accepts the work, which ends in ERROR with one failed task for each message.
    FailTasks(Vec<String>),
    /// Accepts the work, which goes on until the simulator is healed.
    Stall,
    /// Accepts the work, and for this many reads shows READY while its task still runs.
    ReadyEarly(u32),
    /// Someone else changes these fields of the object just before the request arrives.
    Meddle(Value),
}

impl Fault {
    /// A fault that strikes the next request with this method whose path contains `route`.
    pub fn on(method: &str, route: &str, effect: Effect) -> Self {
        Self { method: method.into(), route: route.into(), effect, times: once() }
    }

    pub fn times(self, times: u32) -> Self {
        Self { times, ..self }
    }

    pub fn always(self) -> Self {
        self.times(u32::MAX)
    }
}

#[derive(Default)]
pub struct Faults(Vec<Fault>);

impl Faults {
    pub fn add(&mut self, fault: Fault) {
        self.0.push(fault);
    }

    /// Uses up the first fault that matches.
    pub fn strike(&mut self, request: &Request) -> Option<Effect> {
        let matches = |fault: &&mut Fault| {
            fault.times > 0
                && fault.method.eq_ignore_ascii_case(&request.method)
                && request.target.contains(&fault.route)
        };
        let fault = self.0.iter_mut().find(matches)?;
        fault.times -= 1;
        Some(fault.effect.clone())
    }
}

/// What the API, or the gateway in front of it, sends with a status.
pub fn reply_with(status: u16) -> Reply {
    match status {
        403 => Reply::new(
            403,
            json!({
                "class": "Client::Forbidden",
                "message": "User not granted for this request",
                "details": { "unauthorizedActionsByIAM": "publicCloudProject:apiovh:simulated/action" },
            }),
        ),
        404 => Reply::no_route(),
        409 => Reply::conflict("ChecksumMismatch", "the checksum does not match the current target spec"),
        429 => Reply {
            headers: vec![("retry-after", "1".into())],
            ..Reply::error(429, "Client::TooManyRequests", "Too many requests")
        },
        _ => Reply::error(status, "Server::InternalServerError", "Injected fault"),
    }
}
