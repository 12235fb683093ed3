//! Whether this process is changing anything else, which an operation that is blocked may be waiting for.

use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use tokio::time::Instant;

use crate::Locked;

/// One for the process, because what one provider alias deletes can free the object of another.
pub static RUN: Activity = Activity::new();

tokio::task_local! {
    static WORKER: Arc<Worker>;
}

#[derive(Default)]
pub struct Activity {
    working: AtomicUsize,
    last_deletion: Mutex<Option<Instant>>,
}

impl Activity {
    pub const fn new() -> Self {
        Self { working: AtomicUsize::new(0), last_deletion: Mutex::new(None) }
    }

    /// Runs one create, update or delete. It counts as work except while it is [`blocked`].
    pub async fn work<F: Future>(&'static self, change: F) -> F::Output {
        self.working.fetch_add(1, SeqCst);
        WORKER.scope(Arc::new(Worker { activity: self, blocks: AtomicUsize::new(0) }), change).await
    }

    pub fn note_deletion(&self) {
        *self.last_deletion.locked() = Some(Instant::now());
    }

    pub fn has_deleted_within(&self, span: Duration) -> bool {
        self.last_deletion.locked().is_some_and(|at| at.elapsed() < span)
    }
}

struct Worker {
    activity: &'static Activity,
    blocks: AtomicUsize,
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.activity.working.fetch_sub(1, SeqCst);
    }
}

/// While this lasts, the current operation is no reason for another to wait.
#[must_use]
pub struct Blocked(Option<Arc<Worker>>);

pub fn blocked() -> Blocked {
    let worker = WORKER.try_with(Arc::clone).ok();
    if let Some(worker) = &worker
        && worker.blocks.fetch_add(1, SeqCst) == 0
    {
        worker.activity.working.fetch_sub(1, SeqCst);
    }
    Blocked(worker)
}

impl Blocked {
    pub fn are_others_working(&self) -> bool {
        self.0.as_ref().is_some_and(|worker| worker.activity.working.load(SeqCst) > 0)
    }
}

impl Drop for Blocked {
    fn drop(&mut self) {
        if let Some(worker) = &self.0
            && worker.blocks.fetch_sub(1, SeqCst) == 1
        {
            worker.activity.working.fetch_add(1, SeqCst);
        }
    }
}
