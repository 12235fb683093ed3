//! Which requests the fault proxy spoils, and how.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use tokio::sync::watch;

/// What happens to a matching request.
#[derive(Clone)]
pub enum Fault {
    /// Answers in the server's place. The server never sees the request.
    Answer { status: u16, headers: Vec<(String, String)>, body: String },
    /// The server acts, and its reply is replaced with this status, as by a gateway that gave up.
    StatusAfter(u16),
    /// Resets the connection. The server never sees the request.
    ResetBefore,
    /// The server acts, and the connection is reset in place of its reply.
    ResetAfter,
    /// The server acts, and the connection closes half way through the reply's body.
    Truncate,
    /// Passes the request on late.
    Delay(Duration),
    /// Keeps the request from the server until the gate opens.
    HoldBefore(Gate),
    /// The server acts, and its reply is kept back until the gate opens.
    HoldAfter(Gate),
    /// Answers with this status at once, and passes the request on when the gate opens.
    Late(u16, Gate),
    /// Answers with this status when the gate opens. The server never sees the request.
    Lost(u16, Gate),
}

impl Fault {
    pub fn status(status: u16) -> Self {
        Self::answer(status, &[], "")
    }

    pub fn answer(status: u16, headers: &[(&str, &str)], body: impl Into<String>) -> Self {
        let headers = headers.iter().map(|(name, value)| (name.to_string(), value.to_string())).collect();
        Self::Answer { status, headers, body: body.into() }
    }
}

/// Holds requests until a test lets them go. Clones are the same gate.
#[derive(Clone, Default)]
pub struct Gate {
    open: watch::Sender<bool>,
    arrived: Arc<AtomicUsize>,
}

impl Gate {
    /// How many requests have reached the gate.
    pub fn arrived(&self) -> usize {
        self.arrived.load(Ordering::SeqCst)
    }

    pub fn open(&self) {
        self.open.send_replace(true);
    }

    pub(super) async fn pass(&self) {
        self.arrived.fetch_add(1, Ordering::SeqCst);
        let _ = self.open.subscribe().wait_for(|open| *open).await;
    }
}

/// A fault for the next request that matches, or for more with [`Rule::times`].
#[derive(Clone)]
pub struct Rule {
    pub(super) method: String,
    pub(super) path: String,
    pub(super) fault: Fault,
    pub(super) skip: usize,
    pub(super) times: usize,
}

impl Rule {
    /// In both `method` and `path`, `*` stands for any text. The path is matched whole and without its query.
    pub fn new(method: &str, path: &str, fault: Fault) -> Self {
        Self { method: method.into(), path: path.into(), fault, skip: 0, times: 1 }
    }

    pub fn times(self, times: usize) -> Self {
        Self { times, ..self }
    }

    pub fn always(self) -> Self {
        self.times(usize::MAX)
    }

    /// Lets this many matching requests through first.
    pub fn skip(self, skip: usize) -> Self {
        Self { skip, ..self }
    }

    pub(super) fn fire(&mut self, method: &str, path: &str) -> Option<Fault> {
        if self.times == 0 || !glob(&self.method, method) || !glob(&self.path, path) {
            return None;
        }
        if self.skip > 0 {
            self.skip -= 1;
            return None;
        }
        self.times -= 1;
        Some(self.fault.clone())
    }
}

/// Whether the whole text matches a pattern in which `*` stands for any text.
pub fn glob(pattern: &str, text: &str) -> bool {
    let Some((literal, rest)) = pattern.split_once('*') else { return pattern == text };
    text.strip_prefix(literal)
        .is_some_and(|text| (0..=text.len()).filter_map(|start| text.get(start..)).any(|tail| glob(rest, tail)))
}
