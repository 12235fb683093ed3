//! The deadline and the stop signal of the operation that the current task serves.
//!
//! Stopping is cooperative: a write in flight finishes, so that the id in its reply reaches
//! state, and the next pause fails. Both limits are task-local, so no wait or request can forget them.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard};
use std::time::Duration;

use tokio::time::Instant;
use tokio_util::sync::CancellationToken;

use super::pace::Signs;
use super::{Error, ErrorKind, Result};
use crate::Locked;

/// The limit of work that names none of its own.
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(20 * 60);
const CLEANUP_TIMEOUT: Duration = Duration::from_secs(2 * 60);
const GRACE: Duration = Duration::from_secs(3);
/// A wait's last poll starts at the deadline, and has this long to be answered.
const LAST_ANSWER: Duration = Duration::from_millis(500);
const LONGEST_GLANCE: Duration = Duration::from_secs(10);
/// Longer limits would overflow the clock, and mean "never" anyway.
const LONGEST_TIMEOUT: Duration = Duration::from_secs(365 * 24 * 60 * 60);

/// How many times as fast the pauses after faults pass. Only debug builds heed the variable.
static HASTE: LazyLock<u32> = LazyLock::new(|| {
    let factor = std::env::var("TETRA_TEST_CLOCK").ok().filter(|_| cfg!(debug_assertions));
    factor.and_then(|text| text.parse().ok()).unwrap_or(1).max(1)
});

struct Limits {
    stop: CancellationToken,
    deadline: Mutex<Instant>,
    /// `None` if nobody chose one.
    timeout: Option<Duration>,
    was_throttled: AtomicBool,
    signs: Mutex<Signs>,
}

tokio::task_local! {
    static LIMITS: Arc<Limits>;
}

impl Limits {
    fn new(stop: CancellationToken, timeout: Option<Duration>) -> Arc<Self> {
        let left = timeout.unwrap_or(DEFAULT_TIMEOUT).min(LONGEST_TIMEOUT);
        let (was_throttled, signs) = Default::default();
        Arc::new(Self { stop, deadline: Mutex::new(Instant::now() + left), timeout, was_throttled, signs })
    }

    fn current() -> Arc<Self> {
        LIMITS.try_with(Arc::clone).unwrap_or_else(|_| Self::new(CancellationToken::new(), None))
    }

    fn deadline(&self) -> MutexGuard<'_, Instant> {
        self.deadline.locked()
    }

    fn left(&self) -> Duration {
        self.deadline().saturating_duration_since(Instant::now())
    }

    fn timed_out(&self) -> Error {
        Error::new(ErrorKind::Timeout, format!("timed out after {:.0?}", self.timeout.unwrap_or(DEFAULT_TIMEOUT)))
    }
}

/// Runs `work` as one operation that `stop` interrupts.
pub async fn run<F: Future>(stop: CancellationToken, work: F) -> F::Output {
    LIMITS.scope(Limits::new(stop, None), work).await
}

/// Runs `work` with a deadline of its own, in place of the current one. `None` gives it the default.
pub async fn within<F: Future>(timeout: impl Into<Option<Duration>>, work: F) -> F::Output {
    LIMITS.scope(Limits::new(Limits::current().stop.clone(), timeout.into()), work).await
}

/// Runs `work` until `limit` or the current deadline, whichever comes first.
pub async fn at_most<F: Future>(limit: Duration, work: F) -> F::Output {
    within(limit.min(Limits::current().left()), work).await
}

/// For a lookup that only adds to a warning or an error, and so may not hold a run up.
pub async fn glance<F: Future>(work: F) -> F::Output {
    // Tests assert what it finds, on servers that share their cores with many other tests.
    at_most(LONGEST_GLANCE * (*HASTE).min(5), work).await
}

/// Runs `work` even though the operation was stopped or ran out of time: for undoing steps.
pub async fn cleanup<F: Future>(work: F) -> F::Output {
    LIMITS.scope(Limits::new(CancellationToken::new(), Some(CLEANUP_TIMEOUT)), work).await
}

/// Gives `work` a few seconds past the deadline or Ctrl-C, and then drops it: for a last look at what a write did.
pub async fn with_grace<T, E: From<Error>>(work: impl Future<Output = Result<T, E>>) -> Result<T, E> {
    let outer = Limits::current();
    let limits = Limits::new(CancellationToken::new(), outer.timeout);
    *limits.deadline() = Instant::now() + outer.left().max(GRACE);
    let given_up = async {
        outer.stop.cancelled().await;
        tokio::time::sleep(GRACE).await;
    };
    tokio::select! {
        outcome = LIMITS.scope(limits, work) => outcome,
        () = given_up => Err(interrupted().into()),
    }
}

/// Whether the deadline is one that the user, or the type's default, chose.
pub fn has_chosen_timeout() -> bool {
    Limits::current().timeout.is_some()
}

/// Fails if the user has asked to stop. Loops that never pause call it between steps.
pub fn check_stop() -> Result<()> {
    if Limits::current().stop.is_cancelled() { Err(interrupted()) } else { Ok(()) }
}

/// Fails once the deadline has passed.
pub fn check_time() -> Result<()> {
    let limits = Limits::current();
    if limits.left().is_zero() { Err(limits.timed_out()) } else { Ok(()) }
}

/// Runs `work`, and abandons it at the deadline.
pub async fn in_time<F: Future>(work: F) -> Result<F::Output> {
    let limits = Limits::current();
    let end = *limits.deadline() + LAST_ANSWER;
    tokio::time::timeout_at(end, work).await.map_err(|_| limits.timed_out())
}

/// Runs `work`, and abandons it at the deadline or if the user asks to stop. Only for work that is safe to drop
/// half-way, such as a read or queueing for a lock.
pub async fn unless_stopped<F: Future>(work: F) -> Result<F::Output> {
    Limits::current().stop.run_until_cancelled(in_time(work)).await.ok_or_else(interrupted)?
}

/// Sleeps, but not past the deadline: the attempt that follows is then the last one.
pub async fn pause(duration: Duration) -> Result<()> {
    check_time()?;
    unless_stopped(tokio::time::sleep(duration.min(Limits::current().left()))).await
}

/// As [`pause`], for one that tests may hasten. The time skipped counts against the deadline as if it had passed.
pub async fn pause_after_fault(duration: Duration) -> Result<()> {
    let limits = Limits::current();
    let duration = duration.min(limits.left());
    pause(hastened(duration)).await?;
    let mut deadline = limits.deadline();
    *deadline = deadline.checked_sub(duration - hastened(duration)).unwrap_or(*deadline);
    Ok(())
}

/// For a wait that only guards against the real server being slow, and that tests may shorten.
pub fn hastened(duration: Duration) -> Duration {
    duration / *HASTE
}

/// For the time of a poll. More haste than this would have the polls keep a test's server from its work.
pub(super) fn hastened_poll(duration: Duration) -> Duration {
    duration / (*HASTE).min(10)
}

/// The server has asked this operation to slow down.
pub(super) fn note_throttling() {
    Limits::current().was_throttled.store(true, Ordering::Relaxed);
}

pub(super) fn was_throttled() -> bool {
    Limits::current().was_throttled.load(Ordering::Relaxed)
}

pub(super) fn with_signs<T>(work: impl FnOnce(&mut Signs) -> T) -> T {
    work(&mut Limits::current().signs.locked())
}

fn interrupted() -> Error {
    Error::new(ErrorKind::Interrupted, "interrupted by the user")
}
