//! Repeating what failed for a passing reason, with jittered backoff that Ctrl-C and deadlines end.

use std::time::Duration;

use super::{Error, ErrorKind, Result, operation};

#[derive(Clone, Copy, Debug)]
pub struct Policy {
    /// Attempts after the first.
    pub retries: u32,
    /// Doubles with each retry.
    pub first_delay: Duration,
    pub longest_delay: Duration,
}

impl Default for Policy {
    fn default() -> Self {
        Self { retries: 6, first_delay: Duration::from_millis(150), longest_delay: Duration::from_secs(15) }
    }
}

impl Policy {
    pub fn backoff(self) -> Backoff {
        Backoff { policy: self, retries: 0, reply_was_lost: false }
    }

    /// Repeats `attempt` while it fails in a way that `is_passing` recognises.
    pub async fn run<T, F>(self, is_passing: impl Fn(&Error) -> bool, mut attempt: impl FnMut() -> F) -> Result<T>
    where
        F: Future<Output = Result<T>>,
    {
        let mut backoff = self.backoff();
        loop {
            match attempt().await {
                Err(error) if is_passing(&error) => backoff.wait(error, None).await?,
                outcome => return outcome,
            }
        }
    }
}

/// The retries of one call, for callers that write their own loop.
pub struct Backoff {
    policy: Policy,
    retries: u32,
    reply_was_lost: bool,
}

impl Backoff {
    /// Pauses before the next attempt, for `at_least` if the server named a time. When there is to be
    /// no next attempt, gives `failure` back.
    pub async fn wait(&mut self, mut failure: Error, at_least: Option<Duration>) -> Result<()> {
        // That a write may have taken effect matters more than how later attempts ended.
        self.reply_was_lost |= failure.is(ErrorKind::ReplyLost);
        if self.reply_was_lost {
            failure.kind = ErrorKind::ReplyLost;
        }
        if self.retries >= self.policy.retries {
            if self.retries > 0 {
                failure.message += &format!(" (tried {} times)", u64::from(self.retries) + 1);
            }
            return Err(failure);
        }
        let Policy { first_delay, longest_delay, .. } = self.policy;
        let ceiling = first_delay.saturating_mul(2u32.saturating_pow(self.retries)).min(longest_delay.max(first_delay));
        let half = ceiling / 2;
        let delay = at_least.unwrap_or_default().max(half).saturating_add(half.mul_f64(fastrand::f64()));
        self.retries += 1;
        operation::pause(delay).await.map_err(|ended| {
            let kind = if self.reply_was_lost { failure.kind } else { ended.kind };
            failure.context(format!("{} while retrying", ended.message)).with_kind(kind)
        })
    }
}
