//! The data sources. Each finds exactly one object by name.

use super::cloud_credential::CloudCredential;
use super::dialect::Norman;
use super::node_driver::NodeDriver;
use super::node_pool::NodePool;
use super::node_template::NodeTemplate;
use crate::clients::rancher2::Client;
use crate::clients::rancher2::norman::{CLOUD_CREDENTIALS, NODE_DRIVERS, NODE_POOLS, NODE_TEMPLATES};
use crate::engine::prelude::*;

/// Finds a cloud credential by name. Its keys are not shown.
#[derive(Model)]
pub struct CloudCredentialLookup {
    /// The name that exactly one credential has.
    #[tf(required, non_empty)]
    name: Field<String>,
    #[tf(flatten, computed, only = ["id", "labels", "annotations"])]
    found: CloudCredential,
}

/// Finds a node driver by name, and by URL if one is given.
#[derive(Model)]
pub struct NodeDriverLookup {
    /// The name that Rancher gave the driver, such as `openstack`.
    #[tf(required, non_empty)]
    name: Field<String>,
    #[tf(flatten, computed, filters = ["url"])]
    found: NodeDriver,
}

/// Finds a node pool by cluster and name, and by template if one is given.
#[derive(Model)]
#[tf(camel_case)]
pub struct NodePoolLookup {
    /// The id of the pool's cluster.
    #[tf(required, non_empty)]
    cluster_id: Field<String>,
    /// The pool's name.
    #[tf(required, non_empty)]
    name: Field<String>,
    #[tf(flatten, computed, filters = ["node_template_id"], with = (["drain_before_delete"], Attribute::addition))]
    found: NodePool,
}

/// Finds a node template by name. Its driver's fields are not shown.
#[derive(Model)]
#[tf(camel_case)]
pub struct NodeTemplateLookup {
    /// The name that exactly one template has.
    #[tf(required, non_empty)]
    name: Field<String>,
    /// Whether nodes talk to each other at their internal addresses. A value given here is replaced by the template's.
    #[tf(optional, computed, unsent)]
    use_internal_ip_address: Field<bool>,
    #[tf(flatten, computed, only = [
        "id", "description", "driver", "cloud_credential_id", "node_taints", "labels", "annotations", "engine_env",
        "engine_insecure_registry", "engine_install_url", "engine_label", "engine_opt", "engine_registry_mirror",
        "engine_storage_driver",
    ])]
    found: NodeTemplate,
}

macro_rules! lookups {
    ($($lookup:ty: $of:expr, $name:literal, $pulumi:literal;)*) => {$(
        impl Lookup for $lookup {
            type Client = Client;
            const ABOUT: About = About::data_source($name, Upstream::Sdk, $pulumi);
            const DIALECT: &'static dyn Dialect = &Norman::of(&$of);
        }
    )*};
}

lookups! {
    CloudCredentialLookup: CLOUD_CREDENTIALS, "rancher2_cloud_credential", "index/getCloudCredential";
    NodeDriverLookup: NODE_DRIVERS, "rancher2_node_driver", "index/getNodeDriver";
    NodePoolLookup: NODE_POOLS, "rancher2_node_pool", "index/getNodePool";
}

impl Lookup for NodeTemplateLookup {
    type Client = Client;
    const ABOUT: About = About::data_source("rancher2_node_template", Upstream::Sdk, "index/getNodeTemplate")
        .optional_upstream(&["use_internal_ip_address"]);
    const DIALECT: &'static dyn Dialect = &Norman::of(&NODE_TEMPLATES);

    /// By name alone: `use_internal_ip_address` is no filter.
    async fn search(&self, cx: &Context<Client>) -> Result<Found> {
        engine::search(&Self { name: self.name.clone(), ..Self::blank() }, cx).await
    }
}
