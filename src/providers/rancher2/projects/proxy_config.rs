//! `rancher2_cluster_proxy_config_v2`.

use async_trait::async_trait;

use crate::clients::rancher2::Client;
use crate::clients::rancher2::steve::Kind;
use crate::engine::prelude::*;
use crate::engine::{Errand, Remote};
use crate::model::Object;
use crate::providers::rancher2::dialect::Steve;
use crate::providers::rancher2::metadata::Metadata;

/// Rancher reads only the object of this name, in the namespace that is named after the cluster.
const NAME: &str = "clusterproxyconfig";

/// Lets a cluster's own service accounts reach it through Rancher, with their tokens.
///
/// The import id is the cluster's id, with or without `/clusterproxyconfig` after it.
#[derive(Model)]
pub struct ProxyConfig {
    /// `CLUSTER_ID/clusterproxyconfig`.
    id: Field<String>,
    /// The id of the cluster, such as `c-m-x7k2p4bd`.
    #[tf(required, non_empty, replace, wire = "metadata.namespace")]
    cluster_id: Field<String>,
    /// Whether Rancher takes those tokens.
    #[tf(required, replace)]
    enabled: Field<bool>,
    #[tf(flatten, under = "metadata")]
    metadata: Metadata,
}

const STEVE: Steve = Steve::local::<ProxyConfig>(|_| {
    Kind::namespaced("management.cattle.io/v3", "ClusterProxyConfig", "clusterproxyconfigs", "cluster proxy config")
});

/// Steve, told the name and the namespace that follow from `cluster_id`.
struct OnePerCluster;

#[async_trait]
impl Dialect for OnePerCluster {
    async fn open(&self, errand: Errand<'_>) -> Result<Box<dyn Remote>> {
        let mut named = errand.object.clone();
        named.set("name", NAME);
        named.set("namespace", errand.object.get("cluster_id").clone());
        STEVE.open(Errand { object: &named, ..errand }).await
    }

    fn plan(&self, schema: &Object, planned: &mut Value, prior: &Value, call: &Call) -> Result<()> {
        STEVE.plan(schema, planned, prior, call)
    }
}

impl Managed for ProxyConfig {
    type Client = Client;
    const ABOUT: About = About::resource(
        "rancher2_cluster_proxy_config_v2",
        Upstream::Sdk,
        Loses::Nothing,
        "index/ClusterProxyConfigV2",
    )
    .also_imports(|id| (!id.contains('/')).then(|| format!("{id}/{NAME}")))
    .deleted_first()
    .timeouts(Timeouts::minutes(10));
    const REST: Rest = Rest::object(&OnePerCluster, Proof::Unique(&["cluster_id"])).found_by(&[]);

    fn amend_creation(&self, body: &mut Json) {
        body["metadata"]["name"] = NAME.into();
    }
}

/// Tells whether a cluster's service accounts may reach it through Rancher.
#[derive(Model)]
pub struct ProxyConfigLookup {
    /// The id of the cluster. Without it nothing is read.
    #[tf(optional, computed, wire = "metadata.namespace")]
    cluster_id: Field<String>,
    #[tf(flatten, computed, only = ["id", "enabled"])]
    found: ProxyConfig,
}

impl Lookup for ProxyConfigLookup {
    type Client = Client;
    const ABOUT: About =
        About::data_source("rancher2_cluster_proxy_config_v2", Upstream::Sdk, "index/getClusterProxyConfigV2");
    const DIALECT: &'static dyn Dialect = &OnePerCluster;

    /// Upstream has no argument, and gives nothing. A configuration that was written for it gets the same.
    async fn search(&self, cx: &Context<Client>) -> Result<Found> {
        if self.cluster_id.non_empty().is_some() {
            return engine::search(self, cx).await;
        }
        cx.warn("cluster_id", "No cluster is named", "Set `cluster_id`, or there is nothing to read.");
        Ok(Found::new("cluster proxy config", Query::new(), vec![json!({})]))
    }
}
