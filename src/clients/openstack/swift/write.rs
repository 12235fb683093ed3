//! Storing and deleting. Neither is repeated blindly: with versioning, each PUT adds a version, and each DELETE can
//! take one away.

use std::sync::atomic::{AtomicBool, Ordering};

use super::{Headers, Item, is_missing};
use crate::transport::http::{Method, Reply, Request};
use crate::transport::wait::{self, Progress};
use crate::transport::{ErrorKind, Result};

/// Whose write a name holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub enum Holder {
    Us,
    /// It is as it was before our write.
    Unchanged,
    SomeoneElse,
}

impl Item {
    /// Sends a PUT, and tells whether it was ours that took effect. After a lost reply, `judge` is shown what is there.
    pub async fn put(&self, request: Request, judge: impl Fn(&Reply) -> Holder) -> Result<Holder> {
        let was_lost = AtomicBool::new(false);
        let look = || async { self.find().await.map(|found| found.as_ref().map_or(Holder::Unchanged, &judge)) };
        let attempt = || async {
            let is_in_doubt = was_lost.load(Ordering::Relaxed);
            if is_in_doubt && let holder @ (Holder::Us | Holder::SomeoneElse) = look().await? {
                return Ok(holder);
            }
            match self.send(request.clone().repeatable(false)).await {
                Ok(reply) if reply.status != 202 => return Ok(Holder::Us),
                // The container existed, or a newer object does.
                Ok(_) => {}
                Err(error) if error.status == Some(412) && request.headers.contains_key("if-none-match") => {}
                Err(error) => {
                    was_lost.fetch_or(error.is(ErrorKind::ReplyLost), Ordering::Relaxed);
                    return Err(error);
                }
            }
            Ok(if is_in_doubt && look().await? == Holder::Us { Holder::Us } else { Holder::SomeoneElse })
        };
        let outcome = self.until_answered(attempt).await;
        outcome.map_err(|error| if was_lost.into_inner() { error.with_kind(ErrorKind::ReplyLost) } else { error })
    }

    /// Succeeds once a read shows that it is gone.
    pub async fn delete(&self) -> Result<()> {
        let Some(before) = self.find().await? else { return Ok(()) };
        // What has the name afterwards may be an earlier version that came back, or somebody's new one.
        let is_another = |found: Reply| found.header("x-timestamp") != before.header("x-timestamp");
        let is_gone = || async { self.find().await.map(|found| found.is_none_or(is_another)) };
        let was_lost = AtomicBool::new(false);
        self.until_answered(|| async {
            if was_lost.swap(true, Ordering::Relaxed) && is_gone().await? {
                return Ok(());
            }
            match self.send(self.request(Method::DELETE, &Headers::new()).repeatable(false)).await {
                Err(error) if is_missing(&error) && is_gone().await? => Ok(()),
                other => other.map(drop),
            }
        })
        .await?;
        wait::until("the deletion to show", || async {
            Ok(if is_gone().await? { Progress::Done(()) } else { Progress::Pending("it still exists".into()) })
        })
        .await
    }

    async fn until_answered<T, F: Future<Output = Result<T>>>(&self, attempt: impl FnMut() -> F) -> Result<T> {
        self.swift.session().settings().http.retry.run(|error| error.is(ErrorKind::ReplyLost), attempt).await
    }
}
