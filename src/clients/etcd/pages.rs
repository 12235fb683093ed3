//! Reading a range in pages of bounded size, which all show the same revision.

use super::wire::{KeyValue, LARGEST_PAGE_BYTES, RangeRequest, Refusal};
use super::{Client, KeyRange};
use crate::transport::{Result, operation};

/// etcd limits a page only by its number of keys, and gathers all of it before we can refuse it. So pages start small.
const FIRST_PAGE_KEYS: usize = 64;
const GROWTH: usize = 16;
/// etcd counts the rest of the range for every page, so small pages make a large range quadratic.
const LARGEST_PAGE_KEYS: usize = 50_000;
const RESTARTS_AFTER_COMPACTION: usize = 3;

/// A range as it was at one revision, in key order.
pub struct Snapshot {
    pub revision: i64,
    pub entries: Vec<KeyValue>,
}

/// A read under way. It fails if its revision is compacted meanwhile: see [`despite_compaction`].
pub struct Pages<'a> {
    client: &'a Client,
    next: RangeRequest,
    page_keys: usize,
    is_done: bool,
}

impl Pages<'_> {
    pub fn without_values(mut self) -> Self {
        self.next.keys_only = true;
        self
    }

    /// Reads an earlier revision than the latest.
    pub fn at(mut self, revision: i64) -> Self {
        self.next.revision = revision;
        self
    }

    /// Known once a page has been read.
    pub fn revision(&self) -> i64 {
        self.next.revision
    }

    pub async fn next(&mut self) -> Result<Option<Vec<KeyValue>>> {
        while !self.is_done {
            operation::check_stop()?;
            let page = match self.client.call(RangeRequest { limit: self.page_keys as i64, ..self.next.clone() }).await
            {
                Err(error) if Refusal::of(&error) == Some(Refusal::ReplyTooLarge) && self.page_keys > 1 => {
                    self.page_keys = self.page_keys.div_ceil(8);
                    continue;
                }
                page => page?,
            };
            if self.next.revision == 0 {
                self.next.revision = page.header.as_ref().map_or(0, |header| header.revision);
            }
            let average_bytes = prost::Message::encoded_len(&page) / page.kvs.len().max(1);
            let fitting = LARGEST_PAGE_BYTES / 2 / average_bytes.max(1);
            self.page_keys = fitting.min(self.page_keys * GROWTH).clamp(1, LARGEST_PAGE_KEYS);
            match page.kvs.last().filter(|_| page.more) {
                Some(last) => self.next.key = [last.key.as_slice(), &[0]].concat(),
                None => self.is_done = true,
            }
            return Ok(Some(page.kvs));
        }
        Ok(None)
    }

    async fn collect(mut self) -> Result<Snapshot> {
        let mut entries = Vec::new();
        while let Some(page) = self.next().await? {
            entries.extend(page);
        }
        Ok(Snapshot { revision: self.revision(), entries })
    }
}

/// Starts `work` again if the server drops the revision that it is reading.
pub async fn despite_compaction<T, F: Future<Output = Result<T>>>(work: impl Fn() -> F) -> Result<T> {
    for _ in 0..RESTARTS_AFTER_COMPACTION {
        match work().await {
            Err(error) if Refusal::of(&error) == Some(Refusal::Compacted) => {}
            outcome => return outcome,
        }
    }
    work().await
}

impl Client {
    pub fn pages(&self, range: &KeyRange) -> Pages<'_> {
        Pages { client: self, next: range.read(), page_keys: FIRST_PAGE_KEYS, is_done: false }
    }

    /// A whole range, in memory.
    pub async fn snapshot(&self, range: &KeyRange) -> Result<Snapshot> {
        despite_compaction(|| self.pages(range).collect()).await
    }

    /// The keys of a range, without fetching their values.
    pub async fn names(&self, range: &KeyRange) -> Result<Vec<Vec<u8>>> {
        Ok(self.outline(range).await?.entries.into_iter().map(|entry| entry.key).collect())
    }

    /// As [`Self::snapshot`], with every value left empty.
    pub(super) async fn outline(&self, range: &KeyRange) -> Result<Snapshot> {
        despite_compaction(|| self.pages(range).without_values().collect()).await
    }
}
