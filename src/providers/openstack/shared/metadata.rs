//! Metadata that a configuration shares with others. A key that it names is kept right, and the rest are left alone.

use super::prelude::*;
use crate::providers::openstack::networking::claims::Guessed;

const METADATA: Guessed = Guessed(&["metadata"]);

#[derive(Model)]
pub struct Claimed {
    /// Metadata that the object must have. It may have other keys too.
    #[tf(optional, omit_empty, local, sends = "metadata")]
    metadata: Field<Map>,
    /// All of the object's metadata, whoever set it.
    #[tf(reads = "metadata", keep_if_absent, follows = ["metadata"])]
    all_metadata: Field<Map>,
}

impl Claimed {
    /// For `take`. Barbican stores keys in lower case.
    pub fn refresh(&mut self) {
        let (Some(claimed), Some(all)) = (self.metadata.get_mut(), self.all_metadata.get()) else { return };
        let live = |key: &String| Some((key.clone(), all.get(key).or_else(|| all.get(&key.to_lowercase()))?.clone()));
        *claimed = claimed.keys().filter_map(live).collect();
    }

    /// For `read`: an import claims every key.
    pub fn note_import(&mut self, call: &Call) {
        METADATA.note_import(call);
        if call.is_importing() {
            self.metadata = self.all_metadata.clone();
        }
    }

    /// For `plan`.
    pub fn plan<R: Resource>(planned: &mut R, plan: &Plan<R>) {
        METADATA.keep_until_configured(planned, plan);
    }

    /// For `amend_update`: a key that is no longer claimed is sent as null.
    pub fn amend_update(&self, body: &mut Json, prior: &Self) {
        let claimed = self.metadata.or_default();
        for key in prior.metadata.or_default().into_keys().filter(|key| !claimed.contains_key(key)) {
            body["metadata"][key] = Json::Null;
        }
    }
}
