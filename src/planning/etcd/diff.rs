//! The writes that make one set of keys equal to another. It needs no value, so neither set must fit in memory.

use std::collections::BTreeMap;

/// Values by key, with keys relative to their prefix.
pub type Contents = BTreeMap<Vec<u8>, Vec<u8>>;
/// The length of each key's value.
pub type Sizes = BTreeMap<Vec<u8>, usize>;
/// The keys that exist, each with the revision that wrote it unless it has the wanted value.
pub type Held = BTreeMap<Vec<u8>, Option<i64>>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Change<'a> {
    pub key: &'a [u8],
    /// The length of the value to write. `None` deletes the key.
    pub written: Option<usize>,
}

impl Change<'_> {
    pub fn size(&self) -> usize {
        self.key.len() + self.written.unwrap_or(0)
    }
}

/// The fewest changes that turn `held` into `wanted`.
///
/// The order matters only when they go in several batches. The largest write leads, so a value
/// that the server refuses stops the work before anything is written. Deletions trail, so a reader
/// never misses a key that was only renamed.
pub fn changes<'a>(held: &'a Held, wanted: &'a Sizes) -> Vec<Change<'a>> {
    let mut changes: Vec<_> = wanted
        .iter()
        .filter(|(key, _)| held.get(*key).is_none_or(Option::is_some))
        .map(|(key, size)| Change { key, written: Some(*size) })
        .collect();
    if let Some((largest, _)) = changes.iter().enumerate().max_by_key(|(_, change)| change.size()) {
        changes.swap(0, largest);
    }
    changes.extend(held.keys().filter(|key| !wanted.contains_key(*key)).map(|key| Change { key, written: None }));
    changes
}

pub fn sizes(contents: &Contents) -> Sizes {
    contents.iter().map(|(key, value)| (key.clone(), value.len())).collect()
}

#[cfg(test)]
mod tests {
    use proptest::collection::{btree_map, vec};
    use proptest::prelude::*;

    use super::*;

    /// A small alphabet, so that the two sides often share keys and values.
    fn contents() -> impl Strategy<Value = Contents> {
        let bytes = || vec(prop_oneof![Just(0), Just(b'/'), Just(0xff)], 0..4);
        btree_map(bytes(), bytes(), 0..30)
    }

    fn compared(live: &Contents, wanted: &Contents) -> (Held, Sizes) {
        let held = live.iter().map(|(key, value)| (key.clone(), (wanted.get(key) != Some(value)).then_some(1)));
        (held.collect(), sizes(wanted))
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn every_change_is_needed_and_together_they_reach_the_goal(live in contents(), wanted in contents()) {
            let mut store = live.clone();
            let (held, sizes) = compared(&live, &wanted);
            for change in changes(&held, &sizes) {
                let before = match change.written {
                    Some(_) => store.insert(change.key.to_vec(), wanted[change.key].clone()),
                    None => store.remove(change.key),
                };
                prop_assert_eq!(before.as_ref(), live.get(change.key), "etcd refuses a key written twice");
                prop_assert_ne!(before.as_ref(), store.get(change.key));
            }
            prop_assert_eq!(store, wanted);
        }

        #[test]
        fn the_largest_write_leads_and_deletions_trail(live in contents(), wanted in contents()) {
            let (held, sizes) = compared(&live, &wanted);
            let changes = changes(&held, &sizes);
            prop_assert!(changes.is_sorted_by_key(|change| change.written.is_none()));
            let sizes: Vec<_> = changes.iter().filter(|change| change.written.is_some()).map(Change::size).collect();
            prop_assert_eq!(sizes.first(), sizes.iter().max());
        }
    }
}
