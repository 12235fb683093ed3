//! The values of a Helm release: the user's, and what Rancher's charts expect to be told about their surroundings.

use serde_json::json;

use crate::model::Json;
use crate::planning::yaml;

const REGISTRY: &str = "systemDefaultRegistry";

/// `values` is a mapping. What it says itself in these four places is overridden.
pub fn with_surroundings(mut values: Json, [cluster_id, cluster_name]: [&str; 2], registry: &str) -> Json {
    let global = section(&mut values, "global");
    global[REGISTRY] = registry.into();
    let cattle = section(global, "cattle");
    for (key, value) in [("clusterId", cluster_id), ("clusterName", cluster_name), (REGISTRY, registry)] {
        cattle[key] = value.into();
    }
    values
}

fn section<'a>(mapping: &'a mut Json, key: &str) -> &'a mut Json {
    if !mapping[key].is_object() {
        mapping[key] = json!({});
    }
    &mut mapping[key]
}

pub fn without_surroundings(mut values: Json) -> Json {
    let mut remove = |path: &str, keys: &[&str]| {
        if let Some(Json::Object(section)) = values.pointer_mut(path) {
            let is_hollow = |it: &Json| it.is_null() || *it == json!({});
            section.retain(|key, it| {
                !(keys.contains(&key.as_str()) || matches!(key.as_str(), "cattle" | "global") && is_hollow(it))
            });
        }
    };
    remove("/global/cattle", &["clusterId", "clusterName", REGISTRY]);
    remove("/global", &[REGISTRY]);
    remove("", &[]);
    values
}

pub fn registry(values: &Json) -> Option<&str> {
    values["global"]["cattle"][REGISTRY].as_str()
}

/// Whether two YAML texts give a release the same values.
pub fn same(a: &str, b: &str) -> bool {
    let [first, second] = [a, b].map(|text| yaml::parse(text).map(without_surroundings));
    a == b || first.is_ok() && first == second
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_surroundings_come_off_without_a_trace() {
        for values in [json!({}), json!({"replicas": 2}), json!({"global": {"a": 1, "cattle": {"psp": false}}})] {
            let sent = with_surroundings(values.clone(), ["c-1", "shop"], "registry.test");
            assert_eq!(registry(&sent), Some("registry.test"));
            assert_eq!(without_surroundings(sent), values);
        }
    }

    #[test]
    fn what_is_overridden_is_no_difference() {
        assert!(same("global: {systemDefaultRegistry: a}\nb: 1", "b: 1"));
        assert!(!same("global: {imageRegistry: a}", ""));
    }
}
