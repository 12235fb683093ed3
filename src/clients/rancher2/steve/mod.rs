//! The Steve API: any Kubernetes type, in Rancher's own cluster or in one that it manages.

mod absence;
pub mod charts;
mod objects;

use std::borrow::Cow;

use crate::transport::json::text;
use serde_json::Value;

pub use self::objects::Objects;

/// The id of the cluster in which Rancher runs.
pub const LOCAL: &str = "local";
/// Kubernetes' own rule for `generateName`: at most 58 characters, then five of these.
const LONGEST_PREFIX: usize = 58;
const SUFFIX_ALPHABET: &[u8] = b"bcdfghjklmnpqrstvwxz2456789";

/// A Kubernetes type.
#[derive(Clone)]
pub struct Kind {
    /// With its group, as in `catalog.cattle.io/v1`.
    pub api_version: &'static str,
    pub name: Cow<'static, str>,
    plural: Cow<'static, str>,
    pub noun: &'static str,
    pub is_namespaced: bool,
    /// What to do about a server that lacks the type.
    if_missing: &'static str,
}

pub static NAMESPACES: Kind = Kind::global("v1", "Namespace", "namespaces", "namespace");
pub static SECRETS: Kind = Kind::namespaced("v1", "Secret", "secrets", "secret");

impl Kind {
    /// Its objects have ids of the form `namespace/name`.
    pub const fn namespaced(
        version: &'static str,
        name: &'static str,
        plural: &'static str,
        noun: &'static str,
    ) -> Self {
        Self::new(version, name, plural, noun, true)
    }

    /// Its objects belong to the whole cluster, and their ids are their names.
    pub const fn global(version: &'static str, name: &'static str, plural: &'static str, noun: &'static str) -> Self {
        Self::new(version, name, plural, noun, false)
    }

    const fn new(
        api_version: &'static str,
        name: &'static str,
        plural: &'static str,
        noun: &'static str,
        is_namespaced: bool,
    ) -> Self {
        let if_missing = "Rancher also hides a type from a user who has no right to any object of it. \
            Check the rights of the API key's user in that cluster.";
        Self { api_version, name: Cow::Borrowed(name), plural: Cow::Borrowed(plural), noun, is_namespaced, if_missing }
    }

    fn group(&self) -> Option<&str> {
        self.api_version.split_once('/').map(|(group, _)| group)
    }

    fn in_group(&self, word: &str) -> String {
        self.group().map_or(word.to_owned(), |group| format!("{group}.{word}")).to_lowercase()
    }
}

/// The machine configs of one `kind`, such as `Amazonec2Config`.
pub fn machine_configs(kind: &str) -> Kind {
    Kind {
        api_version: "rke-machine-config.cattle.io/v1",
        name: kind.to_owned().into(),
        plural: format!("{}s", kind.to_lowercase()).into(),
        noun: "machine config",
        is_namespaced: true,
        if_missing: "Rancher offers them for this driver only while its node driver is active. \
            Activate it, or drop this resource with `state rm`.",
    }
}

/// The kind of a driver's machine configs.
pub fn kind(driver: &str) -> String {
    let mut letters = driver.chars();
    letters.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(letters).chain("Config".chars()).collect()
}

/// A name as the server would generate it. An object whose name was chosen beforehand is found after a lost reply.
pub fn generate_name(prefix: &str) -> String {
    let suffix = std::iter::repeat_with(|| fastrand::choice(SUFFIX_ALPHABET)).flatten().map(|byte| char::from(*byte));
    prefix.chars().take(LONGEST_PREFIX).chain(suffix.take(5)).collect()
}

/// Steve's summary of an object's conditions, such as `updating: waiting for a node`.
pub fn describe(object: &Value) -> String {
    let state = &object["metadata"]["state"];
    match (state["name"].as_str().unwrap_or("present"), text(&state["message"])) {
        (name, "") => name.to_owned(),
        (name, message) => format!("{name}: {message}"),
    }
}
