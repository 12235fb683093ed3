//! Creating an object exactly once over a network that can lose the reply.

use std::time::Duration;

use super::{Error, ErrorKind, Result, operation};

const MOST_SENDS: usize = 3;
/// The server may still be working on the lost request, so absence must last before it is believed.
const PAUSES_BETWEEN_SEARCHES: [Duration; 3] =
    [Duration::from_millis(250), Duration::from_secs(1), Duration::from_secs(2)];

/// What a search for the object of a lost reply found.
pub enum Search<T> {
    /// Certainly the one that our request made.
    Ours(T),
    /// Nothing that our request could have made.
    Nothing,
    /// Import ids of objects that may be ours or someone else's.
    Unsure(Vec<String>),
}

/// Calls `send`. If its reply is lost, `search` decides between adopting, sending again and giving up.
pub async fn create_once<T, Sent, Searched>(
    mut send: impl FnMut() -> Sent,
    mut search: impl FnMut() -> Searched,
) -> Result<T>
where
    Sent: Future<Output = Result<T>>,
    Searched: Future<Output = Result<Search<T>>>,
{
    let mut sends = 0;
    loop {
        let lost = match send().await {
            Err(error) if error.is(ErrorKind::ReplyLost) => error,
            other => return other,
        };
        sends += 1;
        let advice = match operation::cleanup(search_patiently(&mut search)).await {
            Ok(Search::Ours(object)) => return Ok(object),
            Ok(Search::Nothing) if sends < MOST_SENDS && operation::check_stop().is_ok() => continue,
            Ok(Search::Nothing) => "No object was created, so it is safe to apply again.".to_owned(),
            Ok(Search::Unsure(ids)) => format!(
                "The request may have created one of these, but nothing proves which: {}. \
                 Import the right one, or delete it, before you apply again.",
                ids.join(", ")
            ),
            Err(error) => format!(
                "The object may exist, but looking for it failed too ({}). If it does, import it before you apply again.",
                error.message
            ),
        };
        return Err(Error::with_hint(lost, advice));
    }
}

async fn search_patiently<T, F: Future<Output = Result<Search<T>>>>(
    search: &mut impl FnMut() -> F,
) -> Result<Search<T>> {
    for pause in PAUSES_BETWEEN_SEARCHES {
        match search().await? {
            Search::Nothing => {}
            found => return Ok(found),
        }
        operation::pause(pause).await?;
    }
    search().await
}
