//! Which objects of one collection a refresh has asked for, and which it is expected to ask for.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{Hints, MOST_IDS};

/// The CLIs read this many objects at once, so no list can beat that many GETs.
pub const ONE_ROUND: usize = 10;
/// Servers answer several small lists side by side sooner than one large one.
pub const BATCHES_AT_ONCE: usize = 6;

#[derive(Default)]
pub struct Demand {
    /// They may overlap, and other collections share them.
    groups: Vec<Arc<BTreeSet<String>>>,
    expected: usize,
    /// What the server has been asked for, or has listed.
    closed: BTreeSet<String>,
    /// How many are expected and not closed.
    open: usize,
    /// What was read without having been expected.
    unexpected: BTreeSet<String>,
    reads: usize,
}

impl Demand {
    /// Returns whether this is the first read of an id that was not expected.
    pub fn note_read(&mut self, id: &str, hints: Option<&dyn Hints>) -> bool {
        self.reads += 1;
        if self.is_expected(id) {
            return false;
        }
        let Some(companions) = hints.and_then(|hints| hints.companions(id)) else {
            return self.unexpected.insert(id.to_owned());
        };
        let new: Vec<_> = companions.iter().filter(|id| !self.is_expected(id)).collect();
        self.expected += new.len();
        self.open += new.into_iter().filter(|id| !self.closed.contains(*id)).count();
        self.groups.push(companions);
        false
    }

    pub fn is_expected(&self, id: &str) -> bool {
        self.groups.iter().any(|ids| ids.contains(id))
    }

    pub fn was_unexpected(&self, id: &str) -> bool {
        self.unexpected.contains(id)
    }

    pub fn expected(&self) -> usize {
        self.expected
    }

    pub fn open(&self) -> usize {
        self.open
    }

    pub fn unexpected(&self) -> usize {
        self.unexpected.len()
    }

    pub fn reads(&self) -> usize {
        self.reads
    }

    pub fn is_open(&self, id: &str) -> bool {
        self.is_expected(id) && !self.closed.contains(id)
    }

    /// The object has been asked for, or has come.
    pub fn close(&mut self, id: &str) {
        self.open -= usize::from(self.is_open(id));
        self.closed.insert(id.to_owned());
    }

    /// The next ids to ask for in one request, in order. `first` is among them if it is open.
    pub fn take_batch(&mut self, first: &str) -> Vec<String> {
        let size = self.expected.div_ceil(BATCHES_AT_ONCE).clamp(ONE_ROUND, MOST_IDS);
        let expected = self.groups.iter().flat_map(|ids| ids.iter().map(String::as_str));
        let mut batch = BTreeSet::new();
        for id in std::iter::once(first).chain(expected).filter(|id| self.is_open(id)) {
            batch.insert(id.to_owned());
            if batch.len() == size {
                break;
            }
        }
        batch.iter().for_each(|id| self.close(id));
        batch.into_iter().collect()
    }
}
