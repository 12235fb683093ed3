//! Failures that a test orders in advance.

use serde::Deserialize;

use crate::exchange::Request;

/// Answers matching requests with an error status.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Fault {
    method: String,
    /// Matches every path that contains it.
    path: String,
    pub(crate) status: u16,
    /// How many requests are still to fail; all of them when absent.
    times: Option<u32>,
    /// The request is carried out first, as when a proxy gives up on a slow server.
    #[serde(default)]
    pub(crate) after_effect: bool,
}

impl Fault {
    /// Refuses every such request until the faults are cleared.
    pub fn status(method: &str, path: &str, status: u16) -> Self {
        Self { method: method.into(), path: path.into(), status, times: None, after_effect: false }
    }

    /// Carries out the next such request, and answers 504 in place of its reply.
    pub fn lost_reply(method: &str, path: &str) -> Self {
        Self::failure_after_effect(method, path, 504).times(1)
    }

    /// Carries out every such request, and answers it with this status.
    pub fn failure_after_effect(method: &str, path: &str, status: u16) -> Self {
        Self { after_effect: true, ..Self::status(method, path, status) }
    }

    pub fn times(self, times: u32) -> Self {
        Self { times: Some(times), ..self }
    }

    /// Whether this request fails, which uses up one of the fault's turns.
    pub(crate) fn strikes(&mut self, request: &Request) -> bool {
        let strikes = self.times != Some(0) && self.method == request.method && request.path.contains(&self.path);
        if strikes {
            self.times = self.times.map(|times| times - 1);
        }
        strikes
    }
}
