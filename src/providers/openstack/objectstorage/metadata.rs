//! Metadata, which travels as headers. Only the keys that a configuration names are managed: other tools keep theirs
//! in the same place.

use crate::clients::openstack::swift::Headers;
use crate::planning::openstack::swift::{canonical_key, split_metadata};
use crate::providers::openstack::shared::prelude::*;

pub fn validate(metadata: &Field<Map>, diagnostics: &mut Diagnostics) {
    let mut seen = Map::new();
    for (key, value) in metadata.get().into_iter().flatten() {
        if http::HeaderName::try_from(key).is_err() {
            diagnostics.invalid("metadata", format!("The key {key:?} cannot be part of the name of an HTTP header."));
        } else if let Some(other) = seen.insert(canonical_key(key), key) {
            diagnostics.invalid("metadata", format!("To Swift, {other:?} and {key:?} are the same key."));
        }
        if http::HeaderValue::from_bytes(value.as_bytes()).is_err() {
            diagnostics.invalid("metadata", format!("The value of {key:?} has a line break or control character."));
        }
    }
}

/// Brings the managed keys up to date. An import takes all keys but those that sign temporary URLs: its plan would
/// print them, and then delete them.
pub fn refresh(metadata: &mut Field<Map>, mut found: Map, is_importing: bool) {
    found.retain(|key, _| !(is_importing && is_secret(key)));
    metadata.set(if is_importing { found } else { split_metadata(&metadata.or_default(), found).0 });
}

pub fn is_secret(key: &str) -> bool {
    canonical_key(key).starts_with("temp-url-key")
}

pub fn headers(metadata: Map, prefix: &str) -> Headers {
    metadata.into_iter().map(|(key, value)| (format!("{prefix}{}", canonical_key(&key)), value)).collect()
}

/// The headers that turn an account's or a container's `old` metadata into the `new`.
pub fn changes(old: &Field<Map>, new: &Field<Map>, prefix: &str) -> Headers {
    let wanted = new.or_default();
    let (kept, removed) = split_metadata(&wanted, old.or_default());
    let set = wanted.into_iter().filter(|(key, value)| kept.get(key) != Some(value));
    headers(removed.into_keys().map(|key| (key, String::new())).chain(set).collect(), prefix)
}

/// No plan shows what a key held before the configuration named it.
pub fn warn_of_taken_keys(old: &Field<Map>, new: &Field<Map>, found: Map, call: &Call) {
    let (_, theirs) = split_metadata(&old.or_default(), found);
    let wanted = new.or_default();
    for (key, value) in split_metadata(&wanted, theirs).0 {
        if wanted.get(&key).is_some_and(|ours| ours.trim() != value) {
            let detail = format!("{key:?} was set outside this configuration, and gets the configured value.");
            call.warn("metadata", "A metadata key is overwritten", detail);
        }
    }
}
