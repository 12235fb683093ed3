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

    pub fn encode(self) -> Vec<u8> {
        let mut all = self.theirs;
        if !self.ours.is_empty() {
            all.insert(OUR_ENTRY.to_owned(), BASE64_STANDARD.encode(Json::Object(self.ours).to_string()).into());
        }
        if all.is_empty() { Vec::new() } else { Json::Object(all).to_string().into_bytes() }
    }
}
