//! The deadline and the stop signal of the operation that the current task serves.
//!
//! Stopping is cooperative: a request in flight finishes, so that the id in its reply reaches
//! state, and the next pause fails. Both limits are task-local, so no wait can forget them.

use std::time::Duration;

use tokio::time::Instant;
use tokio_util::sync::CancellationToken;

use super::{Error, ErrorKind, Result};

/// The limit of work that names none of its own.
pub const DEFAULT_TIMEOUT: Duration = Duration::from_secs(20 * 60);
const CLEANUP_TIMEOUT: Duration = Duration::from_secs(2 * 60);
/// Longer limits would overflow the clock, and mean "never" anyway.
const LONGEST_TIMEOUT: Duration = Duration::from_secs(365 * 24 * 60 * 60);

#[derive(Clone)]
struct Limits {
    stop: CancellationToken,
    deadline: Instant,
    timeout: Duration,
}

tokio::task_local! {
    static LIMITS: Limits;
}

impl Limits {
    fn new(stop: CancellationToken, timeout: Duration) -> Self {
        Self { stop, deadline: Instant::now() + timeout.min(LONGEST_TIMEOUT), timeout }
    }

    fn current() -> Self {
        LIMITS.try_with(Self::clone).unwrap_or_else(|_| Self::new(CancellationToken::new(), DEFAULT_TIMEOUT))
    }
}

/// Runs `work` as one operation that `stop` interrupts.
pub async fn run<F: Future>(stop: CancellationToken, work: F) -> F::Output {
    LIMITS.scope(Limits::new(stop, DEFAULT_TIMEOUT), work).await
}

/// Runs `work` with a deadline of its own, in place of the current one.
pub async fn within<F: Future>(timeout: Duration, work: F) -> F::Output {
    LIMITS.scope(Limits::new(Limits::current().stop, timeout), work).await
}

/// Runs `work` even though the operation was stopped or ran out of time: for undoing steps, and
/// for finding an object whose creation may have gone through.
pub async fn cleanup<F: Future>(work: F) -> F::Output {
    LIMITS.scope(Limits::new(CancellationToken::new(), CLEANUP_TIMEOUT), work).await
}

/// Fails if the user has asked to stop. Loops that never pause call it between steps.
pub fn check_stop() -> Result<()> {
    if Limits::current().stop.is_cancelled() { Err(interrupted()) } else { Ok(()) }
}

/// Runs `work`, and abandons it if the user asks to stop. Only for work that is safe to drop
/// half-way, such as a read or queueing for a lock.
pub async fn unless_stopped<F: Future>(work: F) -> Result<F::Output> {
    Limits::current().stop.run_until_cancelled(work).await.ok_or_else(interrupted)
}

/// Sleeps, but not past the deadline: the attempt that follows is then the last one.
pub async fn pause(duration: Duration) -> Result<()> {
    let Limits { deadline, timeout, .. } = Limits::current();
    let left = deadline.saturating_duration_since(Instant::now());
    if left.is_zero() {
        return Err(Error::new(ErrorKind::Timeout, format!("timed out after {timeout:?}")));
    }
    unless_stopped(tokio::time::sleep(duration.min(left))).await
}

fn interrupted() -> Error {
    Error::new(ErrorKind::Interrupted, "interrupted by the user")
}
