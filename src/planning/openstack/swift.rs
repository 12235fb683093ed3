//! Swift respells what it is given. These rules say when two spellings mean the same.

use percent_encoding::percent_decode_str;

use crate::model::{Map, Value};

/// Keys travel as header names, which have no case. Some servers turn an underscore into a dash, and others drop
/// the whole header, so a dash is what is sent.
pub fn canonical_key(key: &str) -> String {
    key.to_ascii_lowercase().replace('_', "-")
}

pub fn same_metadata(a: &Value, b: &Value) -> bool {
    let canonical = |metadata: &Value| -> Map {
        let Value::Map(entries) = metadata else { return Map::new() };
        let entries =
            entries.iter().map(|(key, value)| (canonical_key(key), value.as_str().unwrap_or_default().trim()));
        entries.filter(|(_, value)| !value.is_empty()).map(|(key, value)| (key, value.to_owned())).collect()
    };
    canonical(a) == canonical(b)
}

/// Splits the server's metadata into the keys that are `managed`, in their spelling there, and everyone else's.
pub fn split_metadata(managed: &Map, found: Map) -> (Map, Map) {
    let spellings: Map<&String> = managed.keys().map(|key| (canonical_key(key), key)).collect();
    let (mut ours, mut theirs) = (Map::new(), Map::new());
    for (key, value) in found {
        match spellings.get(&canonical_key(&key)) {
            Some(spelling) => ours.insert((*spelling).clone(), value),
            None => theirs.insert(key, value),
        };
    }
    (ours, theirs)
}

pub fn same_acl(a: &str, b: &str) -> bool {
    let canonical = |acl: &str| -> Vec<String> {
        acl.split(',').map(str::trim).filter(|grant| !grant.is_empty()).map(canonical_grant).collect()
    };
    canonical(a) == canonical(b)
}

fn canonical_grant(grant: &str) -> String {
    match grant.split_once(':').map(|(kind, host)| (kind.trim(), host.trim())) {
        Some((".r" | ".ref" | ".referer" | ".referrer", host)) => {
            let (sign, host) = host.strip_prefix('-').map_or(("", host), |host| ("-", host.trim()));
            let domain = host.strip_prefix('*').filter(|domain| !domain.is_empty());
            format!(".r:{sign}{}", domain.map_or(host, str::trim))
        }
        _ => grant.to_owned(),
    }
}

/// For headers that name a container or an object, which may or may not come back percent-encoded.
pub fn same_path(a: &str, b: &str) -> bool {
    percent_decode_str(a).eq(percent_decode_str(b))
}

pub fn same_etag(a: &str, b: &str) -> bool {
    a.trim_matches('"').eq_ignore_ascii_case(b.trim_matches('"'))
}

/// Swift keeps whole seconds, and no time zone.
pub fn same_second(a: &str, b: &str) -> bool {
    let second = |time: &str| time.trim().parse().ok().map(jiff::Timestamp::as_second);
    second(a).is_some() && second(a) == second(b)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn acls_are_compared_as_swift_cleans_them() {
        assert!(same_acl(" .referrer : * ,, .rlistings", ".r:*,.rlistings"));
        assert!(same_acl(".ref:- *.example.com", ".r:-.example.com"));
        assert!(!same_acl(".r:*", ".r:-*"));
        assert!(!same_acl("project:User", "project:user"));
        // The last referrer that matches wins, so order counts.
        assert!(!same_acl(".r:*,.r:-a.test", ".r:-a.test,.r:*"));
    }

    #[test]
    fn managed_keys_keep_their_spelling() {
        let map =
            |pairs: &[(&str, &str)]| pairs.iter().map(|(key, value)| (key.to_string(), value.to_string())).collect();
        let split =
            split_metadata(&map(&[("Cost_Centre", "1"), ("gone", "2")]), map(&[("cost-centre", "3"), ("other", "4")]));
        assert_eq!(split, (map(&[("Cost_Centre", "3")]), map(&[("other", "4")])));
    }

    #[test]
    fn times_are_compared_as_instants() {
        assert!(same_second("2099-01-01T02:00:00.5+02:00", "2099-01-01T00:00:00Z"));
        assert!(!same_second("2099-01-01T00:00:01Z", "2099-01-01T00:00:00Z"));
        assert!(!same_second("soon", "later"));
    }
}
