//! Taking turns on an object whose server handles one change at a time.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard};

use super::{Result, activity, operation};
use crate::Locked;

type Lock = Arc<tokio::sync::Mutex<()>>;

/// One table for the process, because two provider aliases can manage the same object.
static LOCKS: Mutex<BTreeMap<String, Lock>> = Mutex::new(BTreeMap::new());

/// The turn lasts until this is dropped.
#[must_use]
pub struct Turn {
    key: String,
    held: Option<tokio::sync::OwnedMutexGuard<()>>,
}

/// Queues, first come first served, for the object `id` of a `kind` such as `"router"`.
pub async fn exclusive(kind: &str, id: &str) -> Result<Turn> {
    let mut turn = Turn { key: format!("{kind}/{id}"), held: None };
    let lock = Arc::clone(table().entry(turn.key.clone()).or_default());
    let _blocked = activity::blocked();
    turn.held = Some(operation::unless_stopped(lock.lock_owned()).await?);
    Ok(turn)
}

impl Drop for Turn {
    fn drop(&mut self) {
        self.held = None;
        let mut table = table();
        if table.get(&self.key).is_some_and(|lock| Arc::strong_count(lock) == 1) {
            table.remove(&self.key);
        }
    }
}

fn table() -> MutexGuard<'static, BTreeMap<String, Lock>> {
    LOCKS.locked()
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;

    #[tokio::test]
    async fn one_turn_at_a_time_for_each_object() {
        let first = exclusive("test", "a").await.unwrap();
        assert!(exclusive("test", "a").now_or_never().is_none());
        assert!(exclusive("test", "b").now_or_never().is_some());
        drop(first);
        assert!(exclusive("test", "a").now_or_never().is_some());
        assert!(!table().keys().any(|key| key.starts_with("test/")));
    }
}
