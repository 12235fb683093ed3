//! Answers many reads of one collection with few list calls: during a refresh, and while polling.
//!
//! A list only ever saves requests. An object that it lacks gets its own GET, and so does every
//! object if listing fails, so only the object's own "not found" can remove it from state.

mod polls;
mod refresh;
#[cfg(test)]
mod tests;

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use async_trait::async_trait;
use serde_json::Value;

use super::Result;
use super::http::{self, Reply, Request};
use super::operation::unless_stopped;
use super::paging::Page;

/// A collection whose list shows each object, with an `id`, exactly as its own GET does.
#[async_trait]
pub trait Source: Sync {
    /// Equal for sources that give the same replies: the URL, and the API version if there are several.
    fn key(&self) -> String;

    async fn one(&self, id: &str) -> Result<Value>;

    /// About `size` objects, from the start or from where an earlier page said to go on.
    async fn page(&self, cursor: Option<&str>, size: usize) -> Result<Page>;

    /// One request that is likely to include these objects. By default the first page, which most
    /// APIs fill with the newest.
    async fn some(&self, ids: &[String]) -> Result<Vec<Value>> {
        Ok(self.page(None, ids.len() * 3).await?.objects)
    }
}

enum Purpose {
    Refresh { has_read: AtomicBool },
    Poll,
}

tokio::task_local! {
    static PURPOSE: Purpose;
}

/// Runs the refresh of one object. Its reads may be answered from a list that an earlier refresh in the same run made.
pub async fn refreshing<F: Future>(work: F) -> F::Output {
    PURPOSE.scope(Purpose::Refresh { has_read: AtomicBool::new(false) }, work).await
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
        let is_first_of_refresh = PURPOSE.try_with(|purpose| match purpose {
            Purpose::Refresh { has_read } => Some(!has_read.swap(true, Ordering::Relaxed)),
            Purpose::Poll => None,
        });
        let shared = match is_first_of_refresh {
            Ok(Some(is_first)) => unless_stopped(self.listings.find(source, id, is_first)).await?,
            Ok(None) => unless_stopped(self.batches.find(source, id)).await?,
            Err(_) => None,
        };
        match shared {
            Some(object) => Ok(object),
            None => source.one(id).await,
        }
    }

    /// Sends any request of this login. A write drops the lists, whatever its outcome and collection: writes have
    /// side effects on other objects.
    pub async fn send(&self, http: &http::Client, api: &dyn http::Api, request: Request) -> Result<Reply> {
        let is_write = !request.method.is_safe();
        let outcome = http.send(api, request).await;
        if is_write {
            self.listings.clear();
        }
        outcome
    }
}

fn id_of(object: &Value) -> Option<String> {
    object["id"].as_str().map(str::to_owned)
}

fn locked<T>(state: &Mutex<T>) -> MutexGuard<'_, T> {
    state.lock().unwrap_or_else(PoisonError::into_inner)
}
