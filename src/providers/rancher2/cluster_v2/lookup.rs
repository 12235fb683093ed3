//! The data source `rancher2_cluster_v2`.

use super::resource::Cluster;
use crate::clients::rancher2::Client;
use crate::engine::prelude::*;

/// Finds an RKE2 or K3s cluster by name.
///
/// Each read makes a new token for `kube_config`, if the configuration names that attribute.
#[derive(Model)]
pub struct ClusterLookup {
    /// The cluster's name.
    #[tf(required, non_empty)]
    name: Field<String>,
    /// The Fleet workspace that holds it.
    #[tf(default = "fleet-default", non_empty)]
    fleet_namespace: Field<String>,
    #[tf(flatten, computed, except = [
        "local_auth_endpoint", "cluster_agent_deployment_customization", "fleet_agent_deployment_customization",
    ])]
    found: Cluster,
}

impl DataSource for ClusterLookup {
    type Client = Client;
    const ABOUT: About = About::data_source("rancher2_cluster_v2", Upstream::Sdk, "index/getClusterV2")
        .single_items(&["cluster_registration_token", "rke_config"]);

    async fn read(&mut self, cx: &Context<Client>) -> Result<()> {
        let id = format!("{}/{}", self.fleet_namespace.text(), self.name.text());
        let object = cx.client.steve(super::steve::LOCAL, &super::CLUSTERS).get(&id).await.at("name")?;
        self.found.take(&object)?;
        self.found.read_access(&cx.client, cx.may_be_configured("data.rancher2_cluster_v2", "kube_config")).await
    }
}
