//! Creating an object exactly once over a network that can lose the reply.

use std::time::Duration;

use super::{Error, ErrorKind, Result, operation};

/// How long a request that a gateway has given up on may still take to land.
const SEARCH_TIME: Duration = Duration::from_mins(2);
const SEARCH_TIME_BEFORE_RESENDING: Duration = Duration::from_secs(30);
const FIRST_PAUSE: Duration = Duration::from_millis(250);
const LONGEST_PAUSE: Duration = Duration::from_secs(10);

/// How much longer a request of unknown fate, sent `age` ago, may take to land.
pub fn time_to_land(age: Duration) -> Duration {
    operation::hastened(SEARCH_TIME).saturating_sub(age)
}

/// What the server does with the same request a second time.
#[derive(Clone, Copy, PartialEq)]
pub enum Twins {
    /// It refuses it, or does nothing. Only then is a request of unknown fate sent again.
    Refused,
    Possible,
}

/// What a search for the object of a lost reply found.
pub enum Search<T> {
    /// Proved to be the one that our request made. Looking alike is no proof.
    Ours(T),
    /// Nothing that our request could have made.
    Nothing,
    /// Import ids of objects that may be ours or someone else's.
    Unsure(Vec<String>),
}

/// Calls `send`. If its reply is lost, `search` is repeated until it has proof, or the request can no longer land.
pub async fn create_once<T, Sent, Searched>(
    twins: Twins,
    mut send: impl FnMut() -> Sent,
    search: impl FnMut() -> Searched,
) -> Result<T>
where
    Sent: Future<Output = Result<T>>,
    Searched: Future<Output = Result<Search<T>>>,
{
    let lost = match send().await {
        Err(error) if error.is(ErrorKind::ReplyLost) => error,
        other => return other,
    };
    let mut hunt = Hunt { search, last_look: None };
    let mut time_left = SEARCH_TIME;
    if twins == Twins::Refused {
        if let Some(ours) = hunt.keep_looking(SEARCH_TIME_BEFORE_RESENDING).await {
            return Ok(ours);
        }
        time_left -= SEARCH_TIME_BEFORE_RESENDING;
        // A refusal may be the first request's doing, so whatever goes wrong here, the search goes on.
        if matches!(&hunt.last_look, Some(Ok(ids)) if ids.is_empty())
            && let Ok(created) = send().await
        {
            return Ok(created);
        }
    }
    match hunt.keep_looking(time_left).await {
        Some(ours) => Ok(ours),
        None => Err(hunt.explain(lost)),
    }
}

struct Hunt<S> {
    search: S,
    /// The candidates, or why there is no telling.
    last_look: Option<Result<Vec<String>>>,
}

impl<T, F: Future<Output = Result<Search<T>>>, S: FnMut() -> F> Hunt<S> {
    async fn keep_looking(&mut self, period: Duration) -> Option<T> {
        let look = async {
            let mut pause = FIRST_PAUSE;
            loop {
                match (self.search)().await {
                    Ok(Search::Ours(object)) => return Ok(object),
                    Ok(Search::Nothing) => self.last_look = Some(Ok(Vec::new())),
                    Ok(Search::Unsure(ids)) => self.last_look = Some(Ok(ids)),
                    Err(error) if error.is(ErrorKind::Timeout) && self.last_look.is_some() => return Err(error),
                    Err(error) => self.last_look = Some(Err(error)),
                }
                operation::pause_after_fault(pause).await?;
                pause = (pause * 2).min(LONGEST_PAUSE);
            }
        };
        operation::with_grace(operation::at_most(period, look)).await.ok()
    }

    fn explain(self, mut lost: Error) -> Error {
        let advice = match self.last_look {
            Some(Ok(ids)) if !ids.is_empty() => {
                let advice = format!(
                    "The request may have created {}, but nothing proves it. If so, and no other resource manages it, \
                     import or delete it before you apply again.",
                    ids.join(" or ")
                );
                lost.candidates = ids.into();
                advice
            }
            Some(Ok(_)) => "No such object has turned up, but the request may yet take effect. If one appears, \
                            import or delete it before you apply again."
                .to_owned(),
            failed => format!(
                "The object may exist, but looking for it failed too ({}). If it does, import it before you apply again.",
                failed.and_then(Result::err).map_or_else(|| "there was no time".to_owned(), |error| error.message)
            ),
        };
        lost.with_hint(advice)
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use tokio::time::Instant;

    use super::*;

    /// The first reply is lost. Gives the outcome, the number of sends, and the seconds taken.
    async fn run(twins: Twins, search: impl Fn(u64) -> Search<&'static str>) -> (Result<&'static str>, usize, u64) {
        let (sends, started) = (Cell::new(0), Instant::now());
        let send = || async {
            if sends.replace(sends.get() + 1) > 0 { Ok("resent") } else { Err(Error::new(ErrorKind::ReplyLost, "504")) }
        };
        let outcome = create_once(twins, send, || async { Ok(search(started.elapsed().as_secs())) }).await;
        (outcome, sends.get(), started.elapsed().as_secs())
    }

    #[tokio::test(start_paused = true)]
    async fn a_late_create_is_sent_once_and_adopted() {
        for (twins, delay) in [(Twins::Possible, 6), (Twins::Possible, 119), (Twins::Refused, 25)] {
            let (outcome, sends, _) =
                run(twins, |now| if now < delay { Search::Nothing } else { Search::Ours("found") }).await;
            assert_eq!((outcome.unwrap(), sends), ("found", 1));
        }
    }

    #[tokio::test(start_paused = true)]
    async fn only_what_cannot_be_doubled_is_sent_again() {
        let (outcome, sends, _) = run(Twins::Refused, |_| Search::Nothing).await;
        assert_eq!((outcome.unwrap(), sends), ("resent", 2));
        let (outcome, sends, seconds) = run(Twins::Possible, |_| Search::Nothing).await;
        assert_eq!((outcome.unwrap_err().kind, sends, seconds), (ErrorKind::ReplyLost, 1, 120));
    }

    #[tokio::test(start_paused = true)]
    async fn a_look_alike_is_named_and_the_timeout_ends_the_search() {
        let search = run(Twins::Possible, |_| Search::Unsure(vec!["d7".into()]));
        let (outcome, sends, seconds) = operation::within(Duration::from_secs(15), search).await;
        assert_eq!((&*outcome.unwrap_err().candidates, sends, seconds), (&["d7".to_owned()][..], 1, 15));
    }
}
