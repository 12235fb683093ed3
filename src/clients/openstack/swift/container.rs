//! Deleting a container, whose listing lags behind its objects.

use futures_util::{StreamExt, TryStreamExt, stream};

use super::{Entry, Headers, Item, is_missing};
use crate::transport::http::Method;
use crate::transport::wait::{self, Progress};
use crate::transport::{ErrorKind, Result, operation, url};

const CONCURRENT_DELETES: usize = 8;
const PAGE: usize = 1000;

#[derive(serde::Deserialize)]
struct BulkReport {
    #[serde(rename = "Number Deleted")]
    deleted: usize,
    #[serde(rename = "Number Not Found")]
    absent: usize,
}

impl Entry {
    fn is_version(&self) -> bool {
        self.version_id.as_ref().is_some_and(|version| version != "null")
    }
}

impl Item {
    /// Fails with a conflict if the container holds anything, unless `with_objects`.
    pub async fn delete_container(&self, with_objects: bool) -> Result<()> {
        wait::until("the container to be empty", || async {
            let refusal = match self.delete().await {
                Err(error) if error.is(ErrorKind::Conflict) => error,
                other => return other.map(Progress::Done),
            };
            if with_objects {
                self.delete_listed_objects().await?;
            } else if self.holds_something().await? {
                let hint = "The container still holds objects, or earlier versions of them. \
                            Delete them, or apply `force_destroy = true` first.";
                return Err(refusal.with_hint(hint));
            }
            Ok(Progress::Pending("it still lists objects".into()))
        })
        .await
    }

    /// One page at a time, so that memory does not grow with the container.
    async fn delete_listed_objects(&self) -> Result<()> {
        let mut after = String::new();
        loop {
            operation::check_stop()?;
            let page = self.versions(&after, PAGE).await?;
            // Further versions of the page's last object are skipped here, and met by the next round.
            let Some(last) = page.last().map(|entry| entry.name.clone()).filter(|last| *last != after) else {
                return Ok(());
            };
            // A bulk delete cannot name a version.
            let (mut singly, plain): (Vec<_>, Vec<_>) = page.into_iter().partition(Entry::is_version);
            if !self.delete_in_bulk(&plain).await {
                singly.extend(plain);
            }
            let deletes = stream::iter(singly).map(|entry| self.delete_entry(entry));
            deletes.buffer_unordered(CONCURRENT_DELETES).try_collect::<()>().await?;
            after = last;
        }
    }

    /// Whether one request deleted them all. If not, single deletes do it or tell why they cannot.
    async fn delete_in_bulk(&self, entries: &[Entry]) -> bool {
        let Some((account, container)) = self.listed_in.as_ref().filter(|_| entries.len() > 1) else { return false };
        let paths = entries.iter().map(|entry| format!("{}/{}\n", url::escape(container), url::escape(&entry.name)));
        // A cluster without the middleware takes a POST for an empty update. A DELETE would mean the account.
        let request = account.request(Method::POST, &Headers::new()).query("bulk-delete", "true");
        let request = request.header("content-type", "text/plain").header("accept", "application/json");
        let reply = self.swift.send(request.bytes(paths.collect::<String>())).await;
        // The status is 200 before the work begins. The outcome is in the body.
        let report = reply.and_then(|reply| reply.json::<BulkReport>());
        report.is_ok_and(|report| report.deleted.saturating_add(report.absent) == entries.len())
    }

    async fn delete_entry(&self, entry: Entry) -> Result<()> {
        let object = self.object(&entry.name)?;
        let request = object.request(Method::DELETE, &Headers::new());
        let request = entry.version_id.iter().fold(request, |request, version| request.query("version-id", version));
        match object.send(request).await {
            // Swift deletes only an empty container, which confirms these.
            Err(error) if is_missing(&error) => Ok(()),
            other => other.map(drop),
        }
    }

    /// Tells a container with objects from one that only lists some that were just deleted.
    async fn holds_something(&self) -> Result<bool> {
        for entry in self.versions("", 20).await? {
            if entry.is_version() || self.object(&entry.name)?.find().await?.is_some() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    async fn versions(&self, after: &str, limit: usize) -> Result<Vec<Entry>> {
        match self.list(&[("versions", "true"), ("limit", &limit.to_string()), ("marker", after)]).await {
            Err(error) if is_missing(&error) && self.find().await?.is_none() => Ok(Vec::new()),
            other => other,
        }
    }
}
