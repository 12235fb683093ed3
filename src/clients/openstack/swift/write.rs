//! Storing and deleting. Neither is repeated blindly: with versioning, each PUT adds a version, and each DELETE can
//! take one away.

use super::{Headers, Item, is_missing};
use crate::transport::create::{Search, Twins, create_once};
use crate::transport::http::{Method, Reply, Request};
use crate::transport::wait::{self, Progress};
use crate::transport::{Error, ErrorKind, Result};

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
        // Nothing makes Swift refuse a second copy, and the first may still be running.
        let twins = if request.headers.contains_key("x-copy-from") { Twins::Possible } else { Twins::Refused };
        let send = || async {
            match self.send(request.clone().repeatable(false)).await? {
                // The container existed, or a newer object does.
                reply if reply.status == 202 => Err(reply.unusable("the name is taken").with_kind(ErrorKind::Conflict)),
                _ => Ok(Holder::Us),
            }
        };
        let search = || async {
            Ok(match self.find().await?.as_ref().map(&judge) {
                None | Some(Holder::Unchanged) => Search::Nothing,
                // Either verdict ends the search.
                Some(holder) => Search::Ours(holder),
            })
        };
        let is_taken = |error: &Error| match error.status {
            Some(202) => error.is(ErrorKind::Conflict),
            status => status == Some(412) && request.headers.contains_key("if-none-match"),
        };
        match create_once(twins, send, search).await {
            Err(error) if is_taken(&error) => Ok(Holder::SomeoneElse),
            outcome => outcome,
        }
    }

    /// Succeeds once a read shows that it is gone.
    pub async fn delete(&self) -> Result<()> {
        let Some(before) = self.find().await? else { return Ok(()) };
        // What has the name afterwards may be an earlier version that came back, or somebody's new one.
        let is_another = |found: Reply| found.header("x-timestamp") != before.header("x-timestamp");
        let is_gone = || async { self.find().await.map(|found| found.is_none_or(is_another)) };
        let mut backoff = self.swift.session().settings().http.retry.backoff();
        while let Err(error) = self.send(self.request(Method::DELETE, &Headers::new()).repeatable(false)).await {
            match (error.kind, error.status) {
                _ if is_missing(&error) => return if is_gone().await? { Ok(()) } else { Err(error) },
                (ErrorKind::ReplyLost, None | Some(502..=504)) => backoff.wait(error, None).await?,
                (ErrorKind::ReplyLost, _) => backoff.wait_briefly(error).await?,
                _ => return Err(error),
            }
            if is_gone().await? {
                return Ok(());
            }
        }
        wait::until("the deletion to show", || async {
            Ok(if is_gone().await? { Progress::Done(()) } else { Progress::Pending("it still exists".into()) })
        })
        .await
    }
}
