//! Waiting for a server to finish, within the current operation's deadline.

use std::time::Duration;

use tokio::time::Instant;

use super::{Error, ErrorKind, Result, operation};

const SHORTEST_INTERVAL: Duration = Duration::from_millis(80);
const LONGEST_INTERVAL: Duration = Duration::from_secs(5);

pub enum Progress<T> {
    Done(T),
    /// Not yet. The text says what was seen, for the error if time runs out.
    Pending(String),
}

/// Polls at once, then ever less often. `goal` completes "waiting for …".
pub async fn until<T, F>(goal: &str, mut poll: impl FnMut() -> F) -> Result<T>
where
    F: Future<Output = Result<Progress<T>>>,
{
    let started = Instant::now();
    loop {
        let seen = match poll().await? {
            Progress::Done(value) => return Ok(value),
            Progress::Pending(seen) => seen,
        };
        operation::pause(interval(started.elapsed())).await.map_err(|error| {
            let error = error.context(format!("waiting for {goal} (last seen: {seen})"));
            match error.kind {
                ErrorKind::Timeout => {
                    error.with_hint("If it only needs longer, raise the limit in the `timeouts` block.")
                }
                _ => error,
            }
        })?;
    }
}

/// Repeats `attempt` for as long as the server refuses it in a way that `is_busy` recognises.
pub async fn while_busy<T, F>(goal: &str, is_busy: impl Fn(&Error) -> bool, mut attempt: impl FnMut() -> F) -> Result<T>
where
    F: Future<Output = Result<T>>,
{
    let is_busy = &is_busy;
    until(goal, || {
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

/// A fifth of the time waited so far, so the delay added stays in proportion to the server's own.
fn interval(waited: Duration) -> Duration {
    (waited / 5).clamp(SHORTEST_INTERVAL, LONGEST_INTERVAL)
}
