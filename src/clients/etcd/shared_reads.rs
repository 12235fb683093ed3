//! Reads of single keys that are asked for together travel in one transaction.
//!
//! Nothing is held back to fill a batch, and nothing is cached: a batch is whatever has queued by
//! the time its task runs, and each answer is read after its question was asked.

use std::sync::{Mutex, MutexGuard};

use tokio::sync::oneshot;

use super::wire::request_op::Request;
use super::wire::{KeyValue, RangeResponse, TxnRequest};
use super::{Client, KeyRange};
use crate::Locked;
use crate::transport::{ErrorKind, Result, operation};

/// etcd's default limit of operations in a transaction.
const LARGEST_BATCH: usize = 128;

#[derive(Default)]
pub struct Queue(Mutex<Vec<Read>>);

struct Read {
    key: KeyRange,
    /// Dropped unanswered to have the caller read by itself.
    answer: oneshot::Sender<Result<RangeResponse>>,
}

impl Queue {
    fn lock(&self) -> MutexGuard<'_, Vec<Read>> {
        self.0.locked()
    }
}

impl Client {
    pub async fn get(&self, key: &str) -> Result<Option<KeyValue>> {
        let key = KeyRange::single(key);
        let (answer, answered) = oneshot::channel();
        let opens_batch = {
            let mut queue = self.shared.reads.lock();
            queue.push(Read { key: key.clone(), answer });
            queue.len() % LARGEST_BATCH == 1
        };
        if opens_batch {
            tokio::spawn(self.clone().send_queued_reads());
        }
        let reply = match operation::unless_stopped(answered).await? {
            Ok(reply) => reply?,
            Err(_unanswered) => self.call(key.read()).await?,
        };
        Ok(reply.kvs.into_iter().next())
    }

    async fn send_queued_reads(self) {
        // Requests that have already arrived get their turn to queue.
        tokio::task::yield_now().await;
        let reads: Vec<_> = {
            let mut queue = self.shared.reads.lock();
            let count = queue.len().min(LARGEST_BATCH);
            queue.drain(..count).collect()
        };
        if reads.len() < 2 {
            return;
        }
        let success = reads.iter().map(|read| Request::Range(read.key.read()).into()).collect();
        // A caller that has gone away needs no answer, so failures to send one are ignored.
        match self.call(TxnRequest { success, ..TxnRequest::default() }).await {
            Ok(reply) => {
                for (read, response) in reads.into_iter().zip(reply.responses) {
                    if let Some(range) = response.range {
                        read.answer.send(Ok(range)).ok();
                    }
                }
            }
            Err(error) if matches!(error.kind, ErrorKind::Unavailable | ErrorKind::ReplyLost) => {
                for read in reads {
                    read.answer.send(Err(error.clone().with_kind(ErrorKind::Unavailable))).ok();
                }
            }
            // One forbidden key, or a server with a lower limit, must not fail the others.
            Err(_) => {}
        }
    }
}
