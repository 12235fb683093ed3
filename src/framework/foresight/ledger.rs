//! What the whole plan takes of each quota, and what it frees.

use std::collections::{BTreeMap, HashMap};

use super::outlook::Use;
use super::{Amount, Meter};

/// For one quota: how many objects take, and how many free, each amount, by the project that they name.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Tally(BTreeMap<(String, Amount), (i64, i64)>);

impl Tally {
    pub fn of(meter: &Meter, takes: &[Use], frees: &[Use]) -> Self {
        let mut ledger = Ledger::default();
        ledger.count(takes, frees, 1);
        ledger.tally(meter)
    }

    /// Each amount with its takers and its freers.
    pub fn charged_to<'a>(&'a self, project: &str) -> Vec<(&'a Amount, i64, i64)> {
        let own =
            self.0.iter().filter(|((owner, _), counts)| (owner.is_empty() || owner == project) && **counts != (0, 0));
        own.map(|((_, amount), (takers, freers))| (amount, *takers, *freers)).collect()
    }
}

#[derive(Default)]
pub(super) struct Ledger {
    totals: BTreeMap<Meter, Tally>,
    /// What was booked for each stored object, which may be planned more than once.
    entries: HashMap<String, Entry>,
}

#[derive(Default)]
struct Entry {
    takes: Vec<Use>,
    frees: Vec<Use>,
    frees_if_deleted: Vec<Use>,
}

impl Ledger {
    pub fn tally(&self, meter: &Meter) -> Tally {
        self.totals.get(meter).cloned().unwrap_or_default()
    }

    /// Any stored object may turn out to be replaced, and `-replace` shows only in a later call that lacks it.
    pub fn open(&mut self, object: &str, frees_if_deleted: Vec<Use>) {
        self.book(object, Vec::new(), Vec::new());
        self.entries.entry(object.to_owned()).or_default().frees_if_deleted = frees_if_deleted;
    }

    pub fn create(&mut self, takes: &[Use]) {
        self.count(takes, &[], 1);
    }

    /// Deletes the object for a successor that `takes` this, and gives what that frees.
    pub fn replace(&mut self, object: &str, takes: Vec<Use>) -> Vec<Use> {
        let frees = self.entries.get(object).map(|entry| entry.frees_if_deleted.clone()).unwrap_or_default();
        self.book(object, takes, frees.clone());
        frees
    }

    /// In place of whatever was booked for the object.
    pub fn book(&mut self, object: &str, takes: Vec<Use>, frees: Vec<Use>) {
        let before = self.entries.remove(object).unwrap_or_default();
        self.count(&before.takes, &before.frees, -1);
        self.count(&takes, &frees, 1);
        self.entries.insert(object.to_owned(), Entry { takes, frees, ..before });
    }

    fn count(&mut self, takes: &[Use], frees: &[Use], times: i64) {
        takes.iter().for_each(|it| self.counts(it).0 += times);
        frees.iter().for_each(|it| self.counts(it).1 += times);
    }

    fn counts(&mut self, it: &Use) -> &mut (i64, i64) {
        self.totals.entry(it.meter.clone()).or_default().0.entry((it.owner.clone(), it.amount.clone())).or_default()
    }
}
