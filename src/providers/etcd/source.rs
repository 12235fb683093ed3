//! What a prefix is to hold, and how the prefix compares with that. Values pass through a page at a time.

use std::borrow::Cow;

use super::prefix::reading;
use crate::clients::etcd::{Client, KeyRange, despite_compaction};
use crate::planning::etcd::diff::{self, Contents, Held, Sizes};
use crate::transport::Result;

/// Keys are named without the prefix.
pub trait Source: Sync {
    fn sizes(&self) -> Cow<'_, Sizes>;

    fn size(&self, key: &[u8]) -> Option<usize>;

    /// The values of some of its keys, in the same order.
    fn values(&self, keys: Vec<&[u8]>) -> impl Future<Output = Result<Vec<Vec<u8>>>> + Send;
}

impl Source for Contents {
    fn sizes(&self) -> Cow<'_, Sizes> {
        Cow::Owned(diff::sizes(self))
    }

    fn size(&self, key: &[u8]) -> Option<usize> {
        self.get(key).map(Vec::len)
    }

    async fn values(&self, keys: Vec<&[u8]>) -> Result<Vec<Vec<u8>>> {
        Ok(keys.into_iter().map(|key| self.get(key).cloned().unwrap_or_default()).collect())
    }
}

/// A prefix at one revision, held against a source.
pub struct Comparison {
    pub held: Held,
    pub revision: i64,
}

impl Comparison {
    pub async fn make(client: &Client, prefix: &str, source: &impl Source) -> Result<Self> {
        despite_compaction(|| Self::make_once(client, prefix, source)).await
    }

    async fn make_once(client: &Client, prefix: &str, source: &impl Source) -> Result<Self> {
        let (mut pages, mut held) = (client.pages(&KeyRange::prefix(prefix)), Held::new());
        while let Some(page) = pages.next().await.map_err(reading(prefix))? {
            let (mut keys, mut values) = (Vec::new(), Vec::new());
            for entry in &page {
                let Some(key) = entry.key.strip_prefix(prefix.as_bytes()) else { continue };
                held.insert(key.to_vec(), Some(entry.mod_revision));
                if source.size(key) == Some(entry.value.len()) {
                    keys.push(key);
                    values.push(&entry.value);
                }
            }
            let wanted = source.values(keys.clone()).await?;
            for ((key, value), wanted) in keys.into_iter().zip(values).zip(&wanted) {
                if value == wanted {
                    held.insert(key.to_vec(), None);
                }
            }
        }
        Ok(Self { held, revision: pages.revision() })
    }
}
