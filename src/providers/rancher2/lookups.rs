//! The data sources. Each finds exactly one object by name.

use super::cloud_credential::CloudCredential;
use super::node_driver::NodeDriver;
use super::node_pool::NodePool;
use super::node_template::NodeTemplate;
use super::norman::fields;
use crate::clients::rancher2::norman::{CLOUD_CREDENTIALS, NODE_DRIVERS, NODE_POOLS, NODE_TEMPLATES};
use crate::clients::rancher2::{Client, norman};
use crate::framework::prelude::*;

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
    #[tf(flatten, computed, filters = ["node_template_id"])]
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

/// Searches by the arguments that are set.
async fn look_up(lookup: &mut impl Model, of: &norman::Type, client: &Client) -> Result<()> {
    let arguments = fields(lookup.to_json());
    let filters: Vec<_> = arguments.iter().filter_map(|(name, value)| Some((name.as_str(), value.as_str()?))).collect();
    Ok(lookup.absorb(&client.norman(of).find(&filters).await.at("name")?)?)
}

macro_rules! data_sources {
    ($($lookup:ty: $about:expr, $of:expr;)*) => {$(
        impl DataSource for $lookup {
            type Client = Client;
            const ABOUT: About = $about;

            async fn read(&mut self, cx: &Context<Client>) -> Result<()> {
                look_up(self, &$of, &cx.client).await
            }
        }
    )*};
}

data_sources! {
    CloudCredentialLookup: About::data_source("rancher2_cloud_credential", Upstream::Sdk, "index/getCloudCredential"), CLOUD_CREDENTIALS;
    NodeDriverLookup: About::data_source("rancher2_node_driver", Upstream::Sdk, "index/getNodeDriver"), NODE_DRIVERS;
    NodePoolLookup: About::data_source("rancher2_node_pool", Upstream::Sdk, "index/getNodePool"), NODE_POOLS;
    NodeTemplateLookup: About::data_source("rancher2_node_template", Upstream::Sdk, "index/getNodeTemplate"), NODE_TEMPLATES;
}
