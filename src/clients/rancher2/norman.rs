//! The types of the Norman API.

use std::borrow::Cow;

use super::{Api, Type};

const NOT_STARTED: &str = "Check that `api_url` is the Rancher server, and that it has started.";
const NO_RKE1: &str = "Rancher 2.12 removed RKE1 and its node templates. Their successor is \
    rancher2_machine_config_v2, and `tetra convert node-templates` writes it for you. \
    See docs/guides/node-templates-to-machine-configs.md.";

const fn norman(schema: &'static str, collection: &'static str, noun: &'static str, if_missing: &'static str) -> Type {
    Type { api: Api::Norman, schema: Cow::Borrowed(schema), collection: Cow::Borrowed(collection), noun, if_missing }
}

pub static CLOUD_CREDENTIALS: Type = norman("cloudCredential", "cloudcredentials", "cloud credential", NOT_STARTED);
pub static CLUSTERS: Type = norman("cluster", "clusters", "cluster", NOT_STARTED);
pub static KONTAINER_DRIVERS: Type = norman("kontainerDriver", "kontainerdrivers", "cluster driver", NOT_STARTED);
pub static NODE_DRIVERS: Type = norman("nodeDriver", "nodedrivers", "node driver", NOT_STARTED);
pub static NODE_POOLS: Type = norman("nodePool", "nodepools", "node pool", NO_RKE1);
pub static NODE_TEMPLATES: Type = norman("nodeTemplate", "nodetemplates", "node template", NO_RKE1);
pub(super) static SETTINGS: Type = norman("setting", "settings", "setting", NOT_STARTED);
