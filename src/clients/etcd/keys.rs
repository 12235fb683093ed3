//! Ranges of keys, and writing them.

use super::Client;
use super::wire::compare::{CompareResult, CompareTarget};
use super::wire::request_op::Request;
use super::wire::{
    Compare, DeleteRangeRequest, PutRequest, RangeRequest, Refusal, RequestOp, ResponseHeader, TxnRequest,
};
use crate::transport::Result;

/// The keys from `start` up to, but not including, `end`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct KeyRange {
    pub start: Vec<u8>,
    /// Empty for `start` alone; a single zero byte for no upper bound.
    pub end: Vec<u8>,
}

impl KeyRange {
    pub fn new(start: impl Into<Vec<u8>>, end: impl Into<Vec<u8>>) -> Self {
        Self { start: start.into(), end: end.into() }
    }

    pub fn single(key: &str) -> Self {
        Self::new(key, "")
    }

    pub fn prefix(prefix: &str) -> Self {
        match prefix.as_bytes().split_last() {
            // Text never holds the byte 0xff, so there is nothing to carry.
            Some((last, rest)) => Self::new(prefix, [rest, &[last.saturating_add(1)]].concat()),
            None => Self::new("\0", "\0"),
        }
    }

    /// What is left of a bounded range around `holes`, which are bounded ranges or single keys within it.
    pub fn without(self, mut holes: Vec<Self>) -> Vec<Self> {
        holes.sort();
        let (mut pieces, mut start) = (Vec::new(), self.start);
        for hole in holes {
            let end = if hole.end.is_empty() { [hole.start.as_slice(), &[0]].concat() } else { hole.end };
            pieces.push(Self::new(start.clone(), hole.start));
            start = start.max(end);
        }
        pieces.push(Self::new(start, self.end));
        pieces.retain(|piece| piece.start < piece.end);
        pieces
    }

    pub(super) fn read(&self) -> RangeRequest {
        RangeRequest { key: self.start.clone(), range_end: self.end.clone(), ..RangeRequest::default() }
    }

    fn delete(&self) -> DeleteRangeRequest {
        DeleteRangeRequest { key: self.start.clone(), range_end: self.end.clone() }
    }
}

/// One step of a transaction.
pub struct Operation(Request);

impl Operation {
    pub fn put(key: Vec<u8>, value: Vec<u8>) -> Self {
        Self(Request::Put(PutRequest { key, value }))
    }

    pub fn delete_range(range: &KeyRange) -> Self {
        Self(Request::DeleteRange(range.delete()))
    }

    pub fn delete(key: Vec<u8>) -> Self {
        Self(Request::DeleteRange(DeleteRangeRequest { key, range_end: Vec::new() }))
    }

    /// A nested transaction, which commits with its parent.
    pub fn group(operations: Vec<Self>) -> Self {
        Self(Request::Txn(TxnRequest { success: steps(operations), ..TxnRequest::default() }))
    }
}

impl From<Request> for RequestOp {
    fn from(request: Request) -> Self {
        Self { request: Some(request) }
    }
}

fn steps(operations: Vec<Operation>) -> Vec<RequestOp> {
    operations.into_iter().map(|operation| operation.0.into()).collect()
}

fn stores(request: &Request) -> bool {
    match request {
        Request::Put(_) => true,
        Request::Txn(nested) => nested.success.iter().filter_map(|step| step.request.as_ref()).any(stores),
        Request::Range(_) | Request::DeleteRange(_) => false,
    }
}

fn revision_of(header: Option<ResponseHeader>) -> i64 {
    header.map_or(0, |header| header.revision)
}

impl Client {
    /// How many keys a range holds, with the names of the first `names`.
    pub async fn census(&self, range: &KeyRange, names: u8) -> Result<(usize, Vec<Vec<u8>>)> {
        let reply = self.call(RangeRequest { limit: names.into(), keys_only: true, ..range.read() }).await?;
        Ok((reply.count.try_into().unwrap_or(0), reply.kvs.into_iter().map(|entry| entry.key).collect()))
    }

    /// Commits `operations` at one revision, and returns it, provided that no key in `guarded` was
    /// written after `revision`.
    ///
    /// `None` means that one was, possibly by this very commit when its first reply was lost.
    /// A deletion trips no guard: it leaves nothing that could be overwritten.
    pub async fn commit(&self, guarded: &KeyRange, revision: i64, operations: Vec<Operation>) -> Result<Option<i64>> {
        if operations.iter().any(|operation| matches!(operation.0, Request::Txn(_))) {
            self.check_may_write(guarded, operations.iter().any(|operation| stores(&operation.0))).await?;
        }
        let guard = Compare {
            result: CompareResult::Less.into(),
            target: CompareTarget::Mod.into(),
            key: guarded.start.clone(),
            range_end: guarded.end.clone(),
            mod_revision: Some(revision.saturating_add(1)),
        };
        let reply = self.call(TxnRequest { compare: vec![guard], success: steps(operations), failure: vec![] }).await?;
        Ok(reply.succeeded.then(|| revision_of(reply.header)))
    }

    /// Older servers check neither permissions nor space inside a nested transaction, and nesting must get round
    /// neither. They do check a branch that, with nothing to compare, can never run.
    async fn check_may_write(&self, range: &KeyRange, needs_space: bool) -> Result<()> {
        // One branch may not both put and delete a key.
        let rest = KeyRange::new([range.start.as_slice(), &[0]].concat(), range.end.clone());
        let probes = match needs_space {
            true => vec![Operation::put(range.start.clone(), Vec::new()), Operation::delete_range(&rest)],
            false => vec![Operation::delete_range(range)],
        };
        self.call(TxnRequest { failure: steps(probes), ..TxnRequest::default() }).await.map(drop)
    }

    /// False if a key in the range was written after `revision`.
    pub async fn delete_unless_written(&self, range: &KeyRange, revision: i64) -> Result<bool> {
        match self.commit(range, revision, vec![Operation::delete_range(range)]).await {
            // A full cluster refuses every transaction, but not a plain deletion.
            Err(error) if Refusal::of(&error) == Some(Refusal::OutOfSpace) => {
                if self.outline(range).await?.entries.iter().any(|entry| entry.mod_revision > revision) {
                    return Ok(false);
                }
                self.delete(range).await.map(|()| true)
            }
            committed => Ok(committed?.is_some()),
        }
    }

    pub async fn delete(&self, range: &KeyRange) -> Result<()> {
        self.call(range.delete()).await.map(drop)
    }
}
