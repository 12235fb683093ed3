//! Making the keys under a prefix equal to given contents, without overwriting a concurrent writer.

use std::collections::BTreeMap;

use super::Cx;
use super::source::{Comparison, Source};
use super::wording::{changed_by_others, sample};
use crate::clients::etcd::{Client, KeyRange, Operation, Refusal};
use crate::planning::etcd::diff::{self, Change, Contents};
use crate::planning::etcd::packing::Limits;
use crate::transport::{Error, ErrorKind, Result, operation};

/// Guards may trip this often without a real conflict: after a lost reply, or when a key was
/// rewritten with the value that it should have.
pub const MOST_REREADS: usize = 20;
/// Private: the revision up to which the user has been shown what is stored.
pub const SEEN: &str = "seen_revision";
/// Private: a refresh has found that others have written since this resource did.
const SHARED: &str = "shared";

pub fn note_read(cx: &Cx, last_written: i64) {
    if cx.recall(SEEN).is_none_or(|seen: i64| last_written > seen) {
        cx.remember(SHARED, true);
    }
    cx.remember(SEEN, last_written);
}

pub fn note_write(cx: &Cx, revision: i64) {
    cx.remember(SEEN, revision);
    cx.forget(SHARED);
}

pub fn reading(prefix: &str) -> impl FnOnce(Error) -> Error {
    move |error| error.context(format!("reading the keys under {prefix:?}"))
}

/// The keys under a prefix at one revision, named without the prefix.
pub struct Live {
    pub contents: Contents,
    pub written_at: BTreeMap<Vec<u8>, i64>,
    pub revision: i64,
}

impl Live {
    pub async fn read(client: &Client, prefix: &str) -> Result<Self> {
        let snapshot = client.snapshot(&KeyRange::prefix(prefix)).await;
        let snapshot = snapshot.map_err(reading(prefix))?;
        let mut live = Self { contents: Contents::new(), written_at: BTreeMap::new(), revision: snapshot.revision };
        for entry in snapshot.entries {
            if let Some(key) = entry.key.strip_prefix(prefix.as_bytes()) {
                live.written_at.insert(key.to_vec(), entry.mod_revision);
                live.contents.insert(key.to_vec(), entry.value);
            }
        }
        Ok(live)
    }

    /// The revision of the latest write. Unlike the store's revision, it stays put while the prefix does.
    pub fn last_written(&self) -> i64 {
        self.written_at.values().copied().max().unwrap_or(0)
    }
}

/// Writes one prefix, and keeps count of what was committed even when it then fails.
pub struct Writer<'a> {
    cx: &'a Cx,
    prefix: &'a str,
    limits: Limits,
    commits: usize,
    reply_lost: bool,
}

impl<'a> Writer<'a> {
    pub fn new(cx: &'a Cx, prefix: &'a str) -> Self {
        Self { cx, prefix, limits: Limits::default(), commits: 0, reply_lost: false }
    }

    pub fn may_have_written(&self) -> bool {
        self.commits > 0 || self.reply_lost
    }

    /// Refuses to overwrite or delete a key written after `seen`, which defaults to the start of
    /// this call. Returns a revision at which the prefix held exactly `wanted`.
    pub async fn write(&mut self, wanted: &impl Source, mut seen: Option<i64>) -> Result<i64> {
        let (prefix, sizes) = (self.prefix, wanted.sizes());
        for round in 0..MOST_REREADS {
            // What tripped the last guard may have been our own commit, and only this read can tell.
            let live = Comparison::make(&self.cx.client, prefix, wanted).await;
            let live = live.inspect_err(|_| self.reply_lost |= round > 0)?;
            let seen = *seen.get_or_insert(live.revision);
            let changes = diff::changes(&live.held, &sizes);
            let unseen = changes.iter().map(|change| change.key);
            let unseen: Vec<_> = unseen.filter(|key| live.held.get(*key).is_some_and(|at| *at > Some(seen))).collect();
            if !unseen.is_empty() {
                return Err(changed_by_others(&sample(prefix, unseen.len(), unseen)));
            }
            let committed = self.commit(wanted, &changes, live.revision).await;
            if let Some(revision) = committed.map_err(|error| error.context(format!("writing under {prefix:?}")))? {
                return Ok(revision);
            }
        }
        Err(changed_by_others(&format!("keys under {prefix:?}")))
    }

    /// Each batch is guarded by the revision of the one before. `None` when a guard trips.
    async fn commit(
        &mut self,
        source: &impl Source,
        mut changes: &[Change<'_>],
        mut revision: i64,
    ) -> Result<Option<i64>> {
        let range = KeyRange::prefix(self.prefix);
        while let Some(first) = changes.first() {
            operation::check_stop()?;
            let batch = self.limits.batch(changes.iter().map(|change| self.prefix.len() + change.size()));
            let operations = self.operations(source, changes.get(..batch.count).unwrap_or(changes)).await?;
            match self.cx.client.commit(&range, revision, self.limits.nest(operations, Operation::group)).await {
                Ok(None) => return Ok(None),
                Ok(Some(committed)) => {
                    (revision, changes) = (committed, changes.get(batch.count..).unwrap_or_default());
                    self.commits += 1;
                    if !changes.is_empty() {
                        self.warn_of_batches();
                    }
                }
                Err(error) => {
                    self.reply_lost |= error.is(ErrorKind::ReplyLost);
                    let lowered = match Refusal::of(&error) {
                        Some(Refusal::TooManyOperations) => self.limits.with_fewer_operations(batch),
                        Some(Refusal::RequestTooLarge) => self.limits.with_fewer_bytes(batch),
                        _ => return Err(error),
                    };
                    self.limits = lowered.ok_or_else(|| error.context(sample(self.prefix, 1, [first.key])))?;
                }
            }
        }
        Ok(Some(revision))
    }

    fn warn_of_batches(&self) {
        let detail = format!(
            "The changes under {:?} exceed what the server takes in one request, so they go in several transactions. \
             Readers can see old and new keys side by side until the last one commits.",
            self.prefix
        );
        self.cx.warn("", "A change to an etcd prefix was not atomic", detail);
    }

    async fn operations(&self, source: &impl Source, changes: &[Change<'_>]) -> Result<Vec<Operation>> {
        let (puts, deletions): (Vec<&Change>, Vec<_>) = changes.iter().partition(|change| change.written.is_some());
        let values = source.values(puts.iter().map(|change| change.key).collect()).await?;
        let key = |change: &Change| [self.prefix.as_bytes(), change.key].concat();
        let puts = puts.into_iter().zip(values).map(|(change, value)| Operation::put(key(change), value));
        Ok(puts.chain(deletions.into_iter().map(|change| Operation::delete(key(change)))).collect())
    }
}

/// Deletes the range, unless a write that the user has not seen is the first sign of another writer. One that is
/// known may write all the time, and must not keep the range from ever being deleted.
pub async fn delete_seen(cx: &Cx, range: &KeyRange, keys: &str) -> Result<()> {
    let Some(seen) = cx.recall(SEEN).filter(|_| cx.recall(SHARED) != Some(true)) else {
        return cx.client.delete(range).await;
    };
    if cx.client.delete_unless_written(range, seen).await? { Ok(()) } else { Err(changed_by_others(keys)) }
}
