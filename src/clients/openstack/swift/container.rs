//! Deleting a container, whose listing lags behind its objects.

use futures_util::{StreamExt, TryStreamExt, stream};
use serde::Deserialize;

use super::{Headers, Item};
use crate::transport::http::Method;
use crate::transport::wait::{self, Progress};
use crate::transport::{ErrorKind, OrAbsent, Result, operation};

const CONCURRENT_DELETES: usize = 8;
const PAGE: usize = 1000;

#[derive(Deserialize)]
struct Entry {
    name: String,
    /// Absent where the server has no object versioning, and `"null"` for an object stored without it.
    version_id: Option<String>,
}

impl Item {
    /// Fails with a conflict if the container holds anything, unless `with_objects`.
    pub async fn delete_container(&self, with_objects: bool) -> Result<()> {
        wait::until("the container to be empty", || async {
            let refusal = match self.delete().await.or_absent() {
                Err(error) if error.is(ErrorKind::Conflict) => error,
                other => return other.map(|_| Progress::Done(())),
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
            let page = self.list(&after, PAGE).await?;
            // Further versions of the page's last object are skipped here, and met by the next round.
            let Some(last) = page.last().map(|entry| entry.name.clone()).filter(|last| *last != after) else {
                return Ok(());
            };
            let deletes = stream::iter(page).map(|entry| self.delete_entry(entry));
            deletes.buffer_unordered(CONCURRENT_DELETES).try_collect::<()>().await?;
            after = last;
        }
    }

    async fn delete_entry(&self, entry: Entry) -> Result<()> {
        let request = self.object(&entry.name)?.request(Method::DELETE, &Headers::new());
        let request = entry.version_id.iter().fold(request, |request, version| request.query("version-id", version));
        self.send(request).await.or_absent().map(drop)
    }

    /// Tells a container with objects from one that only lists some that were just deleted.
    async fn holds_something(&self) -> Result<bool> {
        for entry in self.list("", 20).await? {
            let is_version = entry.version_id.is_some_and(|version| version != "null");
            if is_version || self.object(&entry.name)?.head().await.or_absent()?.is_some() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    async fn list(&self, after: &str, limit: usize) -> Result<Vec<Entry>> {
        let query = [("format", "json"), ("versions", "true"), ("limit", &limit.to_string()), ("marker", after)];
        let given = query.into_iter().filter(|(_, value)| !value.is_empty());
        let request =
            given.fold(self.request(Method::GET, &Headers::new()), |get, (name, value)| get.query(name, value));
        let Some(reply) = self.send(request).await.or_absent()? else { return Ok(Vec::new()) };
        Ok(reply.json::<Option<_>>()?.unwrap_or_default())
    }
}
