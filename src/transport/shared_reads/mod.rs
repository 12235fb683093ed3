//! Answers many reads of one collection with few list calls: during a refresh, and while polling.
//!
//! A list only ever saves requests. An object that it lacks gets its own GET, and so does every
//! object if listing fails, so only the object's own "not found" can remove it from state.

mod demand;
mod listing;
mod pages;
mod polls;
mod refresh;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::sync::Arc;

use async_trait::async_trait;
use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

pub use self::demand::ONE_ROUND;
use super::http::{self, Reply, Request};
use super::operation::unless_stopped;
use super::paging::Page;
use super::{Error, ErrorKind, Result};

/// An object as text, which takes a tenth of the memory of a parsed one.
pub type Unparsed = Box<RawValue>;

/// A collection whose list shows each object, with an `id`, exactly as its own GET does.
#[async_trait]
pub trait Source: Sync {
    /// Equal for sources that give the same replies: the URL, and whatever headers change them.
    fn key(&self) -> String;

    async fn one(&self, id: &str) -> Result<Value>;

    /// It borrows nothing, because a list may outlast the read that asked for it.
    fn as_list(&self) -> Arc<dyn List>;
}

#[async_trait]
pub trait List: Send + Sync {
    fn access(&self) -> Access {
        Access::Pages
    }

    /// About `size` objects, from the start or from where an earlier page said to go on.
    async fn page(&self, cursor: Option<&str>, size: usize) -> Result<Page<Unparsed>>;

    /// One request that is likely to include these objects. By default the first page, which most
    /// APIs fill with the newest.
    async fn some(&self, ids: &[String]) -> Result<Vec<Unparsed>> {
        Ok(self.page(None, ids.len() * 3).await?.objects)
    }
}

/// How a list gets at the objects that are wanted.
#[derive(Clone, Copy, PartialEq)]
pub enum Access {
    /// [`List::some`] gives just those, for up to [`MOST_IDS`] at a time.
    ByIds,
    /// They are somewhere among everybody else's.
    Pages,
    /// The list has the few parts of one parent.
    Short,
}

/// Keeps a filter by ids well within the 8 KB that servers allow a URL.
pub const MOST_IDS: usize = 100;

/// Tells which ids a run is going to read. A wrong hint costs time, and never changes a result.
pub trait Hints: Send + Sync {
    /// The ids that are expected of the collection in which `id` is being read, `id` among them.
    fn companions(&self, id: &str) -> Option<Arc<BTreeSet<String>>>;

    /// `id` is being read from the source with this key.
    fn note(&self, key: &str, id: &str);

    /// Whether they may be meant for the source with this key.
    fn are_about(&self, _key: &str) -> bool {
        true
    }
}

#[derive(Clone, Copy)]
enum Purpose {
    Refresh,
    Poll,
}

tokio::task_local! {
    static PURPOSE: Purpose;
    /// No purpose, since it must outlast a poll within the read.
    static SCOUT: ();
    static HINTS: Arc<dyn Hints>;
}

/// Runs the refresh of one object. Its reads may be answered from a list that an earlier refresh in the same run made.
pub async fn refreshing<F: Future>(work: F) -> F::Output {
    PURPOSE.scope(Purpose::Refresh, work).await
}

/// Runs a read whose result nobody wants. It loads the list that its hints call for, and then fails. It sends no write.
pub async fn scouting<F: Future>(work: F) -> F::Output {
    SCOUT.scope((), work).await
}

/// Gives `hints` to the refreshes within `work`.
pub fn hinted<F: Future>(hints: Arc<dyn Hints>, work: F) -> impl Future<Output = F::Output> {
    HINTS.scope(hints, work)
}

/// Runs one poll. Its reads may be joined with others, but are never older than the poll.
pub(super) async fn polling<F: Future>(work: F) -> F::Output {
    PURPOSE.scope(Purpose::Poll, work).await
}

/// One per login, since what a list shows depends on who asks.
#[derive(Default)]
pub struct SharedReads {
    listings: refresh::Listings,
    batches: polls::Batches,
}

impl SharedReads {
    pub async fn get(&self, source: &dyn Source, id: &str) -> Result<Value> {
        if SCOUT.try_get().is_ok() {
            if let Some(hints) = HINTS.try_get().ok().filter(|it| it.are_about(&source.key())) {
                self.listings.load(source, id, &*hints).await?;
            }
            return Err(end_of_scouting());
        }
        match PURPOSE.try_get() {
            Ok(Purpose::Refresh) => self.listings.get(source, id, HINTS.try_get().ok()).await,
            Ok(Purpose::Poll) => match unless_stopped(self.batches.find(source, id)).await? {
                Some(object) => Ok(object),
                None => source.one(id).await,
            },
            Err(_) => source.one(id).await,
        }
    }

    /// Sends any request of this login. A write drops the lists, whatever its outcome and collection: writes have
    /// side effects on other objects.
    pub async fn send(&self, http: &http::Client, api: &dyn http::Api, request: Request) -> Result<Reply> {
        let is_write = !request.method.is_safe();
        // A read that finds no kubeconfig in its object has one made, and a scout's object is all but empty.
        if is_write && SCOUT.try_get().is_ok() {
            return Err(end_of_scouting());
        }
        let outcome = http.send(api, request).await;
        if is_write {
            self.listings.clear();
        }
        outcome
    }
}

fn end_of_scouting() -> Error {
    Error::new(ErrorKind::Interrupted, "only the list was wanted")
}

impl Page {
    pub fn unparsed(self) -> Page<Unparsed> {
        Page { objects: self.objects.iter().filter_map(unparse).collect(), next: self.next }
    }
}

fn unparse(object: &Value) -> Option<Unparsed> {
    serde_json::value::to_raw_value(object).ok()
}

fn parse(object: &RawValue) -> Option<Value> {
    serde_json::from_str(object.get()).ok().filter(Value::is_object)
}

fn by_id(objects: Vec<Unparsed>) -> impl Iterator<Item = (String, Unparsed)> {
    #[derive(Deserialize)]
    struct Identified {
        id: String,
    }
    objects.into_iter().filter_map(|object| Some((serde_json::from_str::<Identified>(object.get()).ok()?.id, object)))
}
