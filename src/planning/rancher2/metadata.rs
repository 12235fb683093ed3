//! Labels and annotations, which the user and Rancher write into the same maps.

use crate::model::Map;

/// Whether Rancher or Kubernetes writes this key itself. Such a key is never removed, and is no difference when only it has it.
pub fn is_ranchers(key: &str) -> bool {
    key.contains("cattle.io/")
        || key.contains("rancher.io/")
        || key.starts_with("io.cattle.")
        || matches!(key, "ownerBindingsCreated" | "provider.cattle.io" | "kubernetes.io/metadata.name")
        || matches!(key, "kubernetes.io/service-account.uid" | "kubernetes.io/legacy-token-last-used")
}

/// Whether the Norman API silently ignores an update to this key.
pub fn is_fixed_in_norman(key: &str) -> bool {
    key.contains("cattle.io/") && (!key.starts_with("field.cattle.io/") || key == "field.cattle.io/creatorId")
}

/// Whether a refresh shows `key`. What Rancher adds later stays out, or whatever refers to the map would change.
pub fn is_shown(key: &str, recorded: &Map) -> bool {
    !is_ranchers(key) || recorded.contains_key(key)
}

/// What must be done to get from `recorded` to `wanted`: each key with its new value, or none to remove it.
pub fn edits<'a>(recorded: &'a Map, wanted: &'a Map) -> impl Iterator<Item = (&'a str, Option<&'a str>)> {
    let is_new = |(key, value): &(&String, &String)| recorded.get(*key).is_none_or(|old| old.trim() != value.trim());
    let set = wanted.iter().filter(is_new).map(|(key, value)| (key.as_str(), Some(value.as_str())));
    let removed = recorded.keys().filter(|key| !is_ranchers(key) && !wanted.contains_key(*key));
    set.chain(removed.map(|key| (key.as_str(), None)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn map(entries: &[(&str, &str)]) -> Map {
        entries.iter().map(|(key, value)| ((*key).into(), (*value).into())).collect()
    }

    #[test]
    fn what_rancher_added_is_no_edit() {
        let added = ["cattle.io/creator", "rancher.io/expiration-timestamp", "ownerBindingsCreated", "io.cattle.x/y"];
        let mut recorded = map(&added.map(|key| (key, "1")));
        recorded.insert("team".into(), "a".into());
        assert_eq!(edits(&recorded, &map(&[("team", "a\n")])).count(), 0);
    }

    #[test]
    fn the_users_keys_are_added_changed_and_removed() {
        let recorded = map(&[("changed", "1"), ("removed", "1")]);
        let wanted = map(&[("changed", "2"), ("empty", ""), ("field.cattle.io/note", "x")]);
        let expected =
            [("changed", Some("2")), ("empty", Some("")), ("field.cattle.io/note", Some("x")), ("removed", None)];
        assert_eq!(edits(&recorded, &wanted).collect::<Vec<_>>(), expected);
    }

    #[test]
    fn norman_lets_only_field_keys_change() {
        let keys = ["cattle.io/creator", "field.cattle.io/creatorId", "field.cattle.io/note", "rancher.io/x"];
        assert_eq!(keys.map(is_fixed_in_norman), [true, true, false, false]);
    }
}
