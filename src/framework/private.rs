//! Private state: bytes that the CLI stores with an object and never shows.
//!
//! Upstream must still be able to open it. Both of its SDKs expect a JSON object, and the newer one
//! expects every value to be base64 of JSON. So ours is one such entry, and theirs stay as they are.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde_json::Map;

use crate::model::Json;

const OUR_ENTRY: &str = "tetra";
/// Put in by tetra's Pulumi plugin, for one call.
const URN_ENTRY: &str = "pulumi_urn";
const SDK_TIMEOUTS: &str = "e2bfb730-ecaa-11e6-8f88-34363bc7c4c0";

#[derive(Clone, Default)]
pub struct Private {
    theirs: Map<String, Json>,
    pub(super) ours: Map<String, Json>,
}

impl Private {
    pub fn decode(bytes: &[u8]) -> Self {
        let mut theirs: Map<String, Json> = serde_json::from_slice(bytes).unwrap_or_default();
        let ours = theirs.remove(OUR_ENTRY).and_then(|entry| BASE64_STANDARD.decode(entry.as_str()?).ok());
        Self { theirs, ours: ours.and_then(|json| serde_json::from_slice(&json).ok()).unwrap_or_default() }
    }

    pub(super) fn take_urn(&mut self) -> Option<String> {
        self.theirs.remove(URN_ENTRY)?.as_str().map(str::to_owned)
    }

    /// An entry of ours.
    pub fn get(&self, key: &str) -> &Json {
        self.ours.get(key).unwrap_or(&Json::Null)
    }

    /// Sets an entry of ours, or removes it.
    pub fn put(&mut self, key: &str, entry: Option<Json>) {
        match entry {
            Some(entry) => self.ours.insert(key.to_owned(), entry),
            None => self.ours.remove(key),
        };
    }

    /// The old SDK takes an existing object's limits from here, in nanoseconds, and not from its `timeouts` block.
    pub(super) fn put_sdk_timeouts(&mut self, limits: Map<String, Json>) {
        if !limits.is_empty() {
            self.theirs.insert(SDK_TIMEOUTS.to_owned(), limits.into());
        }
    }

    pub fn encode(self) -> Vec<u8> {
        let mut all = self.theirs;
        if !self.ours.is_empty() {
            all.insert(OUR_ENTRY.to_owned(), BASE64_STANDARD.encode(Json::Object(self.ours).to_string()).into());
        }
        if all.is_empty() { Vec::new() } else { Json::Object(all).to_string().into_bytes() }
    }
}
