//! The types of the Norman API.

use super::Type;
use super::collection::Scope;

const NOT_STARTED: &str = "Check that `api_url` is the Rancher server, and that it has started.";
const NO_RKE1: &str = "Rancher 2.12 removed RKE1 and its node templates. Their successor is \
    rancher2_machine_config_v2, and `tetra convert node-templates` writes it for you. \
    See docs/guides/node-templates-to-machine-configs.md.";

impl Type {
    /// A Norman type, by the id of its schema and the last segment of its collection's URL.
    pub const fn norman(schema: &'static str, collection: &'static str, noun: &'static str) -> Self {
        Self { schema, collection, noun, if_missing: NOT_STARTED, scope: Scope::Server }
    }

    /// What to do about a server that lacks the type.
    pub const fn if_missing(mut self, advice: &'static str) -> Self {
        self.if_missing = advice;
        self
    }
}

pub static CLOUD_CREDENTIALS: Type = Type::norman("cloudCredential", "cloudcredentials", "cloud credential");
pub static CLUSTERS: Type = Type::norman("cluster", "clusters", "cluster");
pub static KONTAINER_DRIVERS: Type = Type::norman("kontainerDriver", "kontainerdrivers", "cluster driver");
pub static NODES: Type = Type::norman("node", "nodes", "node");
pub static NODE_DRIVERS: Type = Type::norman("nodeDriver", "nodedrivers", "node driver");
pub static NODE_POOLS: Type = Type::norman("nodePool", "nodepools", "node pool").if_missing(NO_RKE1);
pub static NODE_TEMPLATES: Type = Type::norman("nodeTemplate", "nodetemplates", "node template").if_missing(NO_RKE1);
pub static PROJECTS: Type = Type::norman("project", "projects", "project");
pub static REGISTRATION_TOKENS: Type =
    Type::norman("clusterRegistrationToken", "clusterregistrationtokens", "registration token");
pub static SETTINGS: Type = Type::norman("setting", "settings", "setting");
