//! What Norman and Steve collections have in common.

use serde_json::Value;

use super::{Client, text};
use crate::transport::http::{Method, Reply, Request};
use crate::transport::url::{self, Url};
use crate::transport::wait::{self, Progress};
use crate::transport::{Error, ErrorKind, OrAbsent, Result};

/// A type of object, and where a server keeps it.
pub(super) struct Collection<'a> {
    pub client: &'a Client,
    pub path: Vec<String>,
    pub noun: &'a str,
    /// What to do about a server that lacks the type.
    pub if_missing: &'static str,
}

impl Collection<'_> {
    /// The URL of the collection, or of something in it.
    pub fn url(&self, id: &[&str]) -> Result<Url> {
        url::join(&self.client.url(&self.path)?, id)
    }

    pub async fn get(&self, id: &[&str]) -> Result<Value> {
        self.fetch(Request::get(self.url(id)?)).await.map_err(|error| match error.kind {
            ErrorKind::Forbidden => error.with_hint(
                "Rancher also refuses a user who is not an administrator once the object has been deleted. \
                 If it has been, drop it with `state rm`; otherwise restore the user's rights.",
            ),
            _ => error,
        })
    }

    /// Sends a request that is answered with one object.
    pub async fn fetch(&self, request: Request) -> Result<Value> {
        let reply = self.send(request).await?;
        let object: Value = reply.json()?;
        if text(&object["id"]).is_empty() { Err(reply.unusable("it has no id")) } else { Ok(object) }
    }

    /// Rancher answers 404 for an unknown type as for an unknown object. Only the second is `NotFound`.
    pub async fn send(&self, request: Request) -> Result<Reply> {
        let outcome = self.client.send(request).await;
        if outcome.as_ref().is_err_and(|error| error.status == Some(404)) {
            self.check_served().await?;
        }
        outcome
    }

    /// Fails if the server lacks the type. Steve's 404 for that is empty, like a proxy's, so the schema is asked for.
    pub async fn check_served(&self) -> Result<()> {
        let Some((name, root)) = self.path.split_last() else { return Ok(()) };
        let schema = url::join(&self.client.url(root)?, &["schemas", name.trim_end_matches('s')])?;
        if self.client.send(Request::get(schema)).await.or_absent()?.is_some() {
            return Ok(());
        }
        let message = format!("this Rancher server has no {}s", self.noun);
        Err(Error::new(ErrorKind::Unsupported, message).with_hint(self.if_missing))
    }

    /// Deletes an object, for as long as it is in use, and waits until it has gone.
    pub async fn delete(&self, id: &[&str]) -> Result<()> {
        let what = format!("{} {}", self.noun, id.join("/"));
        let request = Request::new(Method::DELETE, self.url(id)?);
        let goal = format!("{what} to be no longer in use");
        let deleted = wait::while_busy(&goal, is_in_use, || self.send(request.clone())).await;
        let deleted = deleted.or_absent().map_err(|error| match error.kind {
            ErrorKind::Timeout => error.with_hint(
                "It is still in use, and stays in state. Remove what uses it, or point that at something else, \
                 and try again. If that is under way, raise `delete` in the `timeouts` block.",
            ),
            _ => error,
        })?;
        if deleted.is_none() {
            return Ok(());
        }
        wait::until(&format!("{what} to be removed"), || async {
            match self.client.send(Request::get(self.url(id)?)).await {
                Ok(reply) => Ok(Progress::Pending(describe_state(&reply.json()?))),
                // The owner's right to an object is deleted along with it.
                Err(error) if matches!(error.kind, ErrorKind::NotFound | ErrorKind::Forbidden) => {
                    Ok(Progress::Done(()))
                }
                Err(error) => Err(error),
            }
        })
        .await
    }

    /// Waits until an object that was just written can be read, and `is_ready`.
    pub async fn settle(&self, id: &[&str], is_ready: impl Fn(&Value) -> Result<bool>) -> Result<Value> {
        wait::until(&format!("{} {} to be ready", self.noun, id.join("/")), || async {
            match self.get(id).await {
                Ok(object) if is_ready(&object)? => Ok(Progress::Done(object)),
                Ok(object) => Ok(Progress::Pending(describe_state(&object))),
                // A controller grants the owner's right to a new object, a moment after its creation.
                Err(error) if matches!(error.kind, ErrorKind::NotFound | ErrorKind::Forbidden) => {
                    Ok(Progress::Pending(error.message))
                }
                Err(error) => Err(error),
            }
        })
        .await
    }
}

/// 405 when a pool, node or template holds the object; `InvalidAction` when a cluster does. A 405 also comes for
/// want of the right to delete, which waiting does not cure.
fn is_in_use(refusal: &Error) -> bool {
    match refusal.status {
        Some(405) => !refusal.message.contains("not supported"),
        Some(422) => refusal.code.as_deref() == Some("InvalidAction"),
        _ => false,
    }
}

pub(super) fn describe_state(object: &Value) -> String {
    match (object["state"].as_str().unwrap_or("present"), text(&object["transitioningMessage"])) {
        (state, "") => state.to_owned(),
        (state, message) => format!("{state}: {message}"),
    }
}
