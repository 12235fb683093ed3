//! Waiting for a server to finish, within the current operation's deadline.

use std::sync::LazyLock;
use std::time::Duration;

use tokio::time::Instant;

use super::{Error, ErrorKind, Result, operation, shared_reads};

const SHORTEST_INTERVAL: Duration = Duration::from_millis(75);
/// The longest interval is 4.8 s.
const MOST_DOUBLINGS: u32 = 6;
const PAUSE_AFTER_FAULT: Duration = Duration::from_secs(2);
/// For a request that is repeated until the server takes it. A 500 that lasts is its answer.
const MOST_SERVER_ERRORS_IN_A_ROW: u32 = 3;

static EPOCH: LazyLock<Instant> = LazyLock::new(Instant::now);

pub enum Progress<T> {
    Done(T),
    /// Not yet. The text says what was seen, for the error if time runs out.
    Pending(String),
}

/// Polls at once, then ever less often. `goal` completes "waiting for …".
///
/// A poll that meets a passing fault says nothing about the object, which may be doing well. So the wait goes on.
pub async fn until<T, F>(goal: &str, poll: impl FnMut() -> F) -> Result<T>
where
    F: Future<Output = Result<Progress<T>>>,
{
    repeat(goal, |error, _| error.is(ErrorKind::Unavailable) || is_server_error(error), poll).await
}

/// `is_fault` is given an error and how many there have been in a row, and says whether to go on.
async fn repeat<T, F>(goal: &str, is_fault: fn(&Error, u32) -> bool, mut poll: impl FnMut() -> F) -> Result<T>
where
    F: Future<Output = Result<Progress<T>>>,
{
    let (started, mut faults, mut seen) = (Instant::now(), 0, None);
    let ended = loop {
        let polled = shared_reads::polling(poll()).await;
        faults = if polled.is_ok() { 0 } else { faults + 1 };
        seen = Some(match polled {
            Ok(Progress::Done(value)) => return Ok(value),
            Ok(Progress::Pending(seen)) => seen,
            Err(error) if is_fault(&error, faults) => error.message,
            Err(error) if error.is(ErrorKind::Timeout) && error.hint.is_none() => break error,
            Err(error) => return Err(error),
        });
        let paused = if faults > 0 {
            operation::pause_after_fault(PAUSE_AFTER_FAULT).await
        } else if operation::was_throttled() {
            operation::pause(operation::hastened(until_next_poll(Duration::MAX, EPOCH.elapsed()))).await
        } else {
            operation::pause(until_next_poll(started.elapsed(), EPOCH.elapsed())).await
        };
        if let Err(error) = paused {
            break error;
        }
    };
    let seen = seen.map(|seen| format!(" (last seen: {seen})")).unwrap_or_default();
    let error = ended.context(format!("waiting for {goal}{seen}"));
    Err(match error.kind {
        ErrorKind::Timeout => error.with_hint("If it only needs longer, raise the limit in the `timeouts` block."),
        _ => error,
    })
}

/// A 500 to a request that is not safe to repeat is a lost reply instead.
fn is_server_error(error: &Error) -> bool {
    error.is(ErrorKind::Other) && error.status == Some(500)
}

/// Repeats `attempt` for as long as the server refuses it in a way that `is_busy` recognises.
pub async fn while_busy<T, F>(goal: &str, is_busy: impl Fn(&Error) -> bool, mut attempt: impl FnMut() -> F) -> Result<T>
where
    F: Future<Output = Result<T>>,
{
    let is_busy = &is_busy;
    let is_fault = |error: &Error, in_a_row| is_server_error(error) && in_a_row <= MOST_SERVER_ERRORS_IN_A_ROW;
    repeat(goal, is_fault, || {
        let attempt = attempt();
        async move {
            match attempt.await {
                Err(error) if is_busy(&error) => Ok(Progress::Pending(error.message)),
                other => other.map(Progress::Done),
            }
        }
    })
    .await
}

/// At most a quarter of the time `waited`, so the delay added stays in proportion to the server's own.
///
/// Intervals double, and polls fall on multiples of them by a `clock` that all waits share. So a wait
/// that polls rarely does it in the same instant as the others, and one list can answer them all.
fn until_next_poll(waited: Duration, clock: Duration) -> Duration {
    let doublings = (waited.as_nanos() / 4 / SHORTEST_INTERVAL.as_nanos()).max(1).ilog2().min(MOST_DOUBLINGS);
    let interval = SHORTEST_INTERVAL.as_nanos() << doublings;
    Duration::from_nanos_u128(interval - clock.as_nanos() % interval)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn completion_is_noticed_in_proportion_and_on_a_common_tick(waited in 0..60_000u64, clock in 0..u64::from(u32::MAX)) {
            let (waited, clock) = (Duration::from_millis(waited), Duration::from_millis(clock));
            let pause = until_next_poll(waited, clock);
            prop_assert!(!pause.is_zero());
            prop_assert!(pause <= (waited / 4).clamp(Duration::from_millis(100), Duration::from_secs(5)));
            prop_assert_eq!((clock + pause).as_nanos() % SHORTEST_INTERVAL.as_nanos(), 0);
        }
    }
}
