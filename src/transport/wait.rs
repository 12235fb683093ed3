//! Waiting for a server to finish, within the current operation's deadline.

use std::time::Duration;

use futures_util::FutureExt;
use futures_util::future::BoxFuture;

use super::pace::Pauses;
use super::{Error, ErrorKind, Result, operation, shared_reads};

const PAUSE_AFTER_FAULT: Duration = Duration::from_secs(2);
/// For a request that is repeated until the server takes it. A 500 that lasts is its answer.
const MOST_SERVER_ERRORS_IN_A_ROW: u32 = 3;

pub enum Progress<T> {
    Done(T),
    /// Not yet. The text says what was seen, for the error if time runs out.
    Pending(String),
}

/// Polls ever less often, at the API's [pace](super::pace). `goal` completes "waiting for …".
///
/// A poll that meets a passing fault says nothing about the object, which may be doing well. So the wait goes on.
pub fn until<'a, T: Send + 'a, F>(
    goal: &'a str,
    mut poll: impl FnMut() -> F + Send + 'a,
) -> impl Future<Output = Result<T>> + Send + 'a
where
    F: Future<Output = Result<Progress<T>>> + Send + 'a,
{
    let is_fault = |error: &Error, _| error.is(ErrorKind::Unavailable) || is_server_error(error);
    repeat(goal, Pauses::paced, is_fault, Box::new(move || poll().boxed())).boxed()
}

/// Boxed, so that the loop is not compiled again for each of hundreds of waits.
type Poll<'a, T> = Box<dyn FnMut() -> BoxFuture<'a, Result<Progress<T>>> + Send + 'a>;

/// `is_fault` is given an error and how many there have been in a row, and says whether to go on.
async fn repeat<T>(
    goal: &str,
    pauses: fn() -> Pauses,
    is_fault: fn(&Error, u32) -> bool,
    mut poll: Poll<'_, T>,
) -> Result<T> {
    let (mut pauses, mut faults, mut seen) = (pauses(), 0, None);
    if let Some(pause) = pauses.before_first_poll() {
        // If this is cut short, the poll says why.
        let _ = operation::pause(pause).await;
    }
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
        } else {
            operation::pause(pauses.after_poll()).await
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
pub async fn while_busy<T: Send, F>(
    goal: &str,
    is_busy: impl Fn(&Error) -> bool + Send + Sync,
    mut attempt: impl FnMut() -> F + Send,
) -> Result<T>
where
    F: Future<Output = Result<T>> + Send,
{
    let is_busy = &is_busy;
    let is_fault = |error: &Error, in_a_row| is_server_error(error) && in_a_row <= MOST_SERVER_ERRORS_IN_A_ROW;
    let poll = || {
        let attempt = attempt();
        async move {
            match attempt.await {
                Err(error) if is_busy(&error) => Ok(Progress::Pending(error.message)),
                other => other.map(Progress::Done),
            }
        }
        .boxed()
    };
    repeat(goal, Pauses::unpaced, is_fault, Box::new(poll)).await
}
