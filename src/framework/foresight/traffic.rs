//! The changes that this provider instance has under way.

use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

use tokio::time::Instant;

use crate::Locked;

#[derive(Default)]
pub(super) struct Traffic(Mutex<State>);

#[derive(Default)]
struct State {
    under_way: usize,
    /// When a change last ended, or someone first asked.
    stirred: Option<Instant>,
}

/// Counts as a change under way while it lives.
pub(super) struct Passage<'a>(&'a Traffic);

impl Traffic {
    fn state(&self) -> MutexGuard<'_, State> {
        self.0.locked()
    }

    pub fn enter(&self) -> Passage<'_> {
        self.state().under_way += 1;
        Passage(self)
    }

    /// Enters only if nothing has happened since `looked`, so that what was seen then still holds.
    pub fn enter_alone(&self, looked: Instant) -> Option<Passage<'_>> {
        let mut state = self.state();
        if state.under_way > 0 || state.stirred.is_some_and(|stirred| stirred >= looked) {
            return None;
        }
        state.under_way += 1;
        Some(Passage(self))
    }

    pub fn calm_for(&self) -> Duration {
        let mut state = self.state();
        if state.under_way > 0 { Duration::ZERO } else { state.stirred.get_or_insert_with(Instant::now).elapsed() }
    }
}

impl Drop for Passage<'_> {
    fn drop(&mut self) {
        let mut state = self.0.state();
        state.under_way -= 1;
        state.stirred = Some(Instant::now());
    }
}
