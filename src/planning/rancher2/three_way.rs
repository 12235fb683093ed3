//! Carrying a planned change over to an object in which others have fields too.

use serde_json::{Map, Value};

/// The `stored` object with the changes that lead from `base` to `wanted`, and no others.
///
/// A null in `wanted` removes a key, and so does leaving out one that `base` has.
pub fn merge(base: &Value, wanted: &Value, stored: Value) -> Value {
    let mut wanted = wanted.clone();
    // A section such as `spec` is shared, so it stays when the last of our fields leaves it.
    if let (Some(sections), Some(wanted)) = (base.as_object(), wanted.as_object_mut()) {
        for (key, _) in sections.iter().filter(|(key, it)| it.is_object() && stored.get(key).is_some()) {
            wanted.entry(key).or_insert_with(|| Map::new().into());
        }
    }
    merge_value(base, &wanted, stored)
}

fn merge_value(base: &Value, wanted: &Value, stored: Value) -> Value {
    match (wanted, stored) {
        (_, stored) if base == wanted && !stored.is_null() => stored,
        (Value::Object(entries), Value::Object(mut stored)) => {
            stored.retain(|key, _| entries.get(key).map_or(base.get(key).is_none(), |it| !it.is_null()));
            for (key, entry) in entries.iter().filter(|(_, entry)| !entry.is_null()) {
                let merged = merge_value(&base[key], entry, stored.remove(key).unwrap_or_default());
                stored.insert(key.clone(), merged);
            }
            stored.into()
        }
        (Value::Array(items), Value::Array(stored)) => {
            let base = base.as_array().map_or(&[][..], Vec::as_slice);
            let merged = |item: &Value| match partners(item, base, &stored) {
                Some((base, stored)) => merge_value(base, item, stored.clone()),
                None => item.clone(),
            };
            items.iter().map(merged).collect()
        }
        _ => wanted.clone(),
    }
}

/// What an item of a list was, and what the server has for it. Kubernetes tells items apart by `name`; one without a
/// name is only recognised while it is unchanged.
fn partners<'a>(item: &Value, base: &'a [Value], stored: &'a [Value]) -> Option<(&'a Value, &'a Value)> {
    let only_namesake = |list: &'a [Value]| {
        let mut namesakes = list.iter().filter(|other| item["name"].is_string() && other["name"] == item["name"]);
        namesakes.next().filter(|_| namesakes.next().is_none())
    };
    let unchanged = || base.iter().zip(stored).find(|(old, now)| *old == item && holds(now, item));
    only_namesake(base).zip(only_namesake(stored)).or_else(unchanged)
}

/// Whether `whole` contradicts nothing in `part`.
fn holds(whole: &Value, part: &Value) -> bool {
    match part {
        Value::Object(entries) => entries.iter().all(|(key, it)| whole.get(key).is_none_or(|found| holds(found, it))),
        _ => whole == part,
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn only_our_own_fields_change() {
        let base = json!({"spec": {"kept": 1, "changed": 1, "dropped": {"a": 1}}, "data": {"ours": "x"}});
        let wanted = json!({"spec": {"kept": 1, "changed": 2, "added": 3, "nulled": null}});
        let stored = json!({
            "spec": {"kept": 1, "changed": 1, "dropped": {"a": 1, "default": 2}, "nulled": 1, "theirs": 4},
            "data": {"ours": "x", "theirs": "y"},
        });
        let merged = json!({"spec": {"kept": 1, "changed": 2, "added": 3, "theirs": 4}, "data": {"theirs": "y"}});
        assert_eq!(merge(&base, &wanted, stored), merged);
    }

    #[test]
    fn items_keep_their_other_fields_when_they_move() {
        let base = json!({"pools": [{"name": "a", "size": 1}, {"name": "b", "size": 1}, {"key": "k"}]});
        let wanted = json!({"pools": [{"key": "k"}, {"name": "b", "size": 2}, {"name": "c"}]});
        let stored =
            json!({"pools": [{"name": "a", "size": 1}, {"name": "b", "size": 1, "x": 2}, {"key": "k", "x": 3}]});
        let merged = json!({"pools": [{"key": "k", "x": 3}, {"name": "b", "size": 2, "x": 2}, {"name": "c"}]});
        assert_eq!(merge(&base, &wanted, stored), merged);
    }
}
