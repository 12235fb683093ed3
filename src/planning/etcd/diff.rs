//! The writes that make one set of keys equal to another.

use std::collections::BTreeMap;

/// Values by key, with keys relative to their prefix.
pub type Contents = BTreeMap<Vec<u8>, Vec<u8>>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Change<'a> {
    pub key: &'a [u8],
    /// `None` deletes the key.
    pub value: Option<&'a [u8]>,
}

impl Change<'_> {
    pub fn size(&self) -> usize {
        self.key.len() + self.value.map_or(0, <[u8]>::len)
    }
}

/// The fewest changes that turn `live` into `wanted`.
///
/// The order matters only when they go in several batches. The largest write leads, so a value
/// that the server refuses stops the work before anything is written. Deletions trail, so a reader
/// never misses a key that was only renamed.
pub fn changes<'a>(live: &'a Contents, wanted: &'a Contents) -> Vec<Change<'a>> {
    let mut changes: Vec<_> = wanted
        .iter()
        .filter(|(key, value)| live.get(*key) != Some(value))
        .map(|(key, value)| Change { key, value: Some(value) })
        .collect();
    if let Some((largest, _)) = changes.iter().enumerate().max_by_key(|(_, change)| change.size()) {
        changes.swap(0, largest);
    }
    changes.extend(live.keys().filter(|key| !wanted.contains_key(*key)).map(|key| Change { key, value: None }));
    changes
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

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn every_change_is_needed_and_together_they_reach_the_goal(live in contents(), wanted in contents()) {
            let mut store = live.clone();
            for change in changes(&live, &wanted) {
                let before = match change.value {
                    Some(value) => store.insert(change.key.to_vec(), value.to_vec()),
                    None => store.remove(change.key),
                };
                prop_assert_eq!(before.as_ref(), live.get(change.key), "etcd refuses a key written twice");
                prop_assert_ne!(before.as_deref(), change.value);
            }
            prop_assert_eq!(store, wanted);
        }

        #[test]
        fn the_largest_write_leads_and_deletions_trail(live in contents(), wanted in contents()) {
            let changes = changes(&live, &wanted);
            prop_assert!(changes.is_sorted_by_key(|change| change.value.is_none()));
            let sizes: Vec<_> = changes.iter().filter(|change| change.value.is_some()).map(Change::size).collect();
            prop_assert_eq!(sizes.first(), sizes.iter().max());
        }
    }
}
