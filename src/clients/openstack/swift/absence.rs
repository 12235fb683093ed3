//! Proving that something is absent. The 404 to a HEAD has no body, so anything on the way could have sent it.

use super::{Item, TRANSACTION_ID, is_missing};
use crate::transport::http::{Reply, StatusCode};
use crate::transport::{ErrorKind, Result};

/// The page of Swift's `swob` module, and the codes of Ceph's gateway.
const OWN_WORDS: [&str; 3] =
    ["<html><h1>Not Found</h1><p>The resource could not be found.</p></html>", "NoSuchKey", "NoSuchBucket"];

impl Item {
    /// As [`Self::head`], with `None` for what is certainly absent.
    pub async fn find(&self) -> Result<Option<Reply>> {
        match self.head().await {
            Err(error) if is_missing(&error) && self.is_absent().await? => Ok(None),
            Err(error) if is_missing(&error) => {
                Err(error.with_hint("Swift does not confirm that it is gone. Check the endpoint URL, and any gateway."))
            }
            other => other.map(Some),
        }
    }

    /// An account is never absent: Swift describes even one that nothing was stored in yet.
    async fn is_absent(&self) -> Result<bool> {
        let Some((parent, name)) = &self.listed_in else { return Ok(false) };
        // A name sorts before all others that start with it.
        match parent.list(&[("prefix", name), ("limit", "1")]).await {
            Ok(page) if page.first().is_none_or(|it| it.name != *name && it.name.starts_with(name)) => Ok(true),
            // Listings lag, and keep an expired object until it is swept away.
            Ok(_) => self.is_denied_in_full().await,
            // An ACL can open a container to someone who may list nothing.
            Err(error) if error.is(ErrorKind::Forbidden) => self.is_denied_in_full().await,
            Err(error) if is_missing(&error) => Box::pin(parent.is_absent()).await,
            Err(error) => Err(error),
        }
    }

    /// Whether Swift itself answers a GET with its "not found".
    async fn is_denied_in_full(&self) -> Result<bool> {
        let get = self.glimpse().accept_status(StatusCode::NOT_FOUND).accept_status(StatusCode::RANGE_NOT_SATISFIABLE);
        let reply = self.swift.send(get).await?;
        let has_own_words = OWN_WORDS.iter().any(|words| reply.text().contains(words));
        Ok(reply.status == 404 && reply.header(TRANSACTION_ID).is_some() && has_own_words)
    }
}
