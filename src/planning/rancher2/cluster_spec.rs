//! Making a plan's changes, and no others, to the `spec` of a provisioning cluster as it is now.

use std::collections::BTreeSet;

use super::quantity;
use crate::model::Json;

/// One place in three specs, each with only what a configuration can say.
#[derive(Clone, Copy)]
pub struct Views<'a> {
    /// What the plan was made from.
    pub base: Option<&'a Json>,
    pub planned: Option<&'a Json>,
    pub live: Option<&'a Json>,
}

/// `stored` with the planned changes, or else the paths at which someone has since put a third value.
pub fn merge(stored: &Json, views: Views) -> Result<Json, Vec<String>> {
    let mut contested = Vec::new();
    let merged = merge_at("spec", Some(stored.clone()), views, &mut contested);
    if contested.is_empty() { Ok(merged.unwrap_or_default()) } else { Err(contested) }
}

impl<'a> Views<'a> {
    fn map(self, part: impl Fn(&'a Json) -> Option<&'a Json>) -> Self {
        Self { base: self.base.and_then(&part), planned: self.planned.and_then(&part), live: self.live.and_then(&part) }
    }

    fn all(self) -> impl Iterator<Item = &'a Json> {
        [self.planned, self.live, self.base].into_iter().flatten()
    }
}

fn merge_at(path: &str, stored: Option<Json>, views: Views, contested: &mut Vec<String>) -> Option<Json> {
    let is_quantity = path.contains(".overrideResourceRequirements.");
    let same = |a: Option<&Json>, b: Option<&Json>| match (a.and_then(Json::as_str), b.and_then(Json::as_str)) {
        (Some(a), Some(b)) if is_quantity => quantity::same(a, b),
        _ => a == b,
    };
    if same(views.base, views.planned) || same(views.live, views.planned) {
        return stored;
    }
    if path == "spec.rkeConfig.machinePools" {
        return merge_pools(path, stored, views, contested);
    }
    // A part of a pool that has gone would be no pool, and neither would what is left of one that goes.
    let is_whole = path.ends_with(']') && views.all().count() < 3;
    if views.all().all(Json::is_object) && !is_whole {
        return merge_entries(path, stored, views, contested);
    }
    if !same(views.base, views.live) {
        contested.push(path.to_owned());
    }
    views.planned.cloned()
}

fn merge_entries(path: &str, stored: Option<Json>, views: Views, contested: &mut Vec<String>) -> Option<Json> {
    let mut entries = if let Some(Json::Object(entries)) = stored { entries } else { serde_json::Map::new() };
    let keys: BTreeSet<_> = views.all().filter_map(Json::as_object).flat_map(serde_json::Map::keys).collect();
    for key in keys {
        let merged = merge_at(&format!("{path}.{key}"), entries.remove(key), views.map(|it| it.get(key)), contested);
        entries.extend(merged.map(|entry| (key.clone(), entry)));
    }
    let is_removed = views.planned.is_none() && entries.values().all(is_zero);
    (!is_removed).then_some(Json::Object(entries))
}

/// Pools are told apart by name. Those that someone else has added follow the planned ones.
fn merge_pools(path: &str, stored: Option<Json>, views: Views, contested: &mut Vec<String>) -> Option<Json> {
    fn named<'a>(pools: &'a Json, name: &str) -> Option<&'a Json> {
        pools.as_array()?.iter().find(|pool| pool["name"] == name)
    }
    let (stored, mut done) = (stored.unwrap_or_default(), BTreeSet::new());
    let names = views.all().filter_map(Json::as_array).flatten().filter_map(|pool| pool["name"].as_str());
    let merge_pool = |name: &str| {
        let views = views.map(|pools| named(pools, name));
        merge_at(&format!("{path}[{name}]"), named(&stored, name).cloned(), views, contested)
    };
    Some(names.filter(|name| done.insert(*name)).filter_map(merge_pool).collect())
}

/// What Go writes for a field that nobody has set.
fn is_zero(json: &Json) -> bool {
    match json {
        Json::Array(items) => items.is_empty(),
        Json::Object(entries) => entries.values().all(is_zero),
        _ => json.is_null() || *json == false || *json == 0 || json == "",
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn merged([base, planned, live, stored]: [Json; 4]) -> Result<Json, Vec<String>> {
        let [base, planned, live, stored] = [base, planned, live, stored].map(|it| json!({"rkeConfig": it}));
        let views = Views { base: Some(&base), planned: Some(&planned), live: Some(&live) };
        merge(&stored, views).map(|mut spec| spec["rkeConfig"].take())
    }

    #[test]
    fn a_removed_block_goes_unless_it_holds_what_someone_else_set() {
        let base = json!({"s3": {"bucket": "a"}, "drain": {"enabled": true}});
        let stored = json!({"s3": {"bucket": "a", "skip": false}, "drain": {"enabled": true, "hooks": [1]}});
        assert_eq!(merged([base.clone(), json!({}), base, stored]), Ok(json!({"drain": {"hooks": [1]}})));
    }

    #[test]
    fn a_pool_that_someone_has_deleted_is_not_brought_back_in_part() {
        let pools = |quantity: i64| json!({"machinePools": [{"name": "a", "quantity": quantity}]});
        let outcome = merged([pools(1), pools(2), json!({}), json!({})]);
        assert_eq!(outcome, Err(vec!["spec.rkeConfig.machinePools[a]".to_owned()]));
    }
}
