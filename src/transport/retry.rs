//! Repeating what failed for a passing reason, with jittered backoff that Ctrl-C and deadlines end.

use std::time::Duration;

use super::{Error, ErrorKind, Result, operation};

/// How long an operation without a `timeouts` block goes on retrying.
pub const PATIENCE: Duration = Duration::from_mins(2);
/// For failures that are as likely to be a wrong setting as a passing fault.
const FEW_RETRIES: u32 = 6;

tokio::task_local! {
    static OPTIONAL: ();
}

/// Runs `work` that the user can do without. It does not wait for a server that has never answered.
pub async fn optional<F: Future>(work: F) -> F::Output {
    OPTIONAL.scope((), work).await
}

#[derive(Clone, Copy, Debug)]
pub struct Policy {
    /// Attempts after the first, if the user has limited them. Otherwise they last until the operation's timeout.
    pub retries: Option<u32>,
    /// Doubles with each retry.
    pub first_delay: Duration,
    pub longest_delay: Duration,
}

impl Default for Policy {
    fn default() -> Self {
        Self { retries: None, first_delay: Duration::from_millis(150), longest_delay: Duration::from_secs(15) }
    }
}

impl Policy {
    pub fn backoff(self) -> Backoff {
        Backoff { policy: self, retries: 0, waited: Duration::ZERO, reply_was_lost: false }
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
    waited: Duration,
    reply_was_lost: bool,
}

impl Backoff {
    /// Pauses before the next attempt, for `at_least` if the server named a time. When there is to be
    /// no next attempt, gives `failure` back.
    pub async fn wait(&mut self, failure: Error, at_least: Option<Duration>) -> Result<()> {
        self.wait_up_to(self.policy.retries, failure, at_least).await
    }

    /// As [`Self::wait`], for a failure that a wrong address would give too, and that must not take minutes to report.
    pub async fn wait_briefly(&mut self, failure: Error) -> Result<()> {
        self.wait_up_to(self.policy.retries.or(Some(FEW_RETRIES)), failure, None).await
    }

    /// For a server that has never answered.
    pub async fn wait_for_first_answer(&mut self, failure: Error) -> Result<()> {
        match OPTIONAL.try_get() {
            // As a timeout, it is not passed on to others who wait for the same login.
            Ok(()) => Err(failure.with_kind(ErrorKind::Timeout)),
            Err(_) => self.wait_briefly(failure).await,
        }
    }

    async fn wait_up_to(&mut self, most: Option<u32>, mut failure: Error, at_least: Option<Duration>) -> Result<()> {
        // That a write may have taken effect matters more than how later attempts ended.
        self.reply_was_lost |= failure.is(ErrorKind::ReplyLost);
        if self.reply_was_lost {
            failure.kind = ErrorKind::ReplyLost;
        }
        let is_out_of_patience = self.waited >= PATIENCE && !operation::has_chosen_timeout();
        if most.map_or(is_out_of_patience, |most| self.retries >= most) {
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
        self.waited = self.waited.saturating_add(delay);
        // Delays that the user or the server set are not for tests to hasten.
        let is_ours = self.policy.retries.is_none() && at_least.is_none();
        let paused = if is_ours { operation::pause_after_fault(delay).await } else { operation::pause(delay).await };
        paused.and_then(|()| operation::check_time()).map_err(|ended| {
            let kind = if self.reply_was_lost { failure.kind } else { ended.kind };
            failure.context(format!("{} while retrying", ended.message)).with_kind(kind)
        })
    }
}
