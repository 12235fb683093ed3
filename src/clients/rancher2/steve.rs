//! The types of the Steve API, and Kubernetes' rules for names.

use serde_json::json;

use super::collection::Scope;
use super::{Api, Collection, Type};
use crate::transport::http::Request;

pub const MACHINE_CONFIG_GROUP: &str = "rke-machine-config.cattle.io";
/// Kubernetes' own rule for `generateName`: at most 58 characters, then five of these.
const LONGEST_PREFIX: usize = 58;
const SUFFIX_ALPHABET: &[u8] = b"bcdfghjklmnpqrstvwxz2456789";

/// The machine configs of one `kind`, such as `Amazonec2Config`.
pub fn machine_configs(kind: &str) -> Type {
    let schema = format!("{MACHINE_CONFIG_GROUP}.{}", kind.to_lowercase());
    Type {
        api: Api::Steve,
        collection: format!("{schema}s").into(),
        schema: schema.into(),
        noun: "machine config",
        if_missing: "Rancher offers them for this driver only while its node driver is active. \
            Activate it, or drop this resource with `state rm`.",
        scope: Scope::Server,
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

impl Collection<'_> {
    /// Whether Kubernetes would create an object of this id, which proves that there is none. A dry run stores
    /// nothing, and Steve fills in the kind.
    pub(super) async fn is_name_free(&self, id: &str) -> bool {
        let (namespace, name) = id.split_once('/').unwrap_or(("", id));
        let Ok(url) = self.url() else { return false };
        let body = json!({"metadata": {"namespace": namespace, "name": name}});
        let trial = self.fetch(Request::post(url).query("dryRun", "All").json(&body).repeatable(true)).await;
        trial.is_ok_and(|object| object["id"] == id)
    }
}
