//! The data sources that list nodes.

use super::node_pool::POOLS;
use super::{InCluster, padded_checksum};
use crate::engine::Remote;
use crate::providers::ovh::prelude::*;

/// Lists the nodes of a Managed Kubernetes cluster.
#[derive(Model)]
pub struct ClusterNodes {
    #[tf(flatten)]
    cluster: InCluster,
    /// The nodes.
    #[tf(reads = "items")]
    nodes: Field<Vec<Node>>,
}

#[derive(Model)]
#[tf(camel_case)]
struct Node {
    /// The node's id.
    id: Field<String>,
    /// Its name in Kubernetes.
    name: Field<String>,
    /// The id of its pool.
    node_pool_id: Field<String>,
    /// The id of the instance that it runs on.
    instance_id: Field<String>,
    /// The id of the project.
    project_id: Field<String>,
    /// The instance's flavor.
    flavor: Field<String>,
    /// Its version of Kubernetes.
    version: Field<String>,
    /// Whether it has the latest patch.
    is_up_to_date: Field<bool>,
    /// `READY`, or what it is doing or has failed at.
    status: Field<String>,
    /// When it was created.
    created_at: Field<String>,
    /// When it joined the cluster.
    deployed_at: Field<String>,
    /// When it last changed.
    updated_at: Field<String>,
}

impl Lookup for ClusterNodes {
    type Client = Api;

    const ABOUT: About = About::data_source("ovh_cloud_project_kube_nodes", Upstream::Sdk, "CloudProject/getKubeNodes");
    const DIALECT: &'static dyn Dialect = &Reading::list("cloud/project/{service_name}/kube/{kube_id}/node");

    fn take(&mut self, found: Found) -> Result<()> {
        self.absorb(&found.only()?)?;
        let mut ids: Vec<_> = self.nodes.items().iter().map(|node| node.id.or_default()).collect();
        ids.sort();
        self.cluster.project.id = padded_checksum(ids.len(), &ids);
        Ok(())
    }
}

/// Lists the nodes of one pool of a Managed Kubernetes cluster.
#[derive(Model)]
pub struct PoolNodes {
    /// The pool's name.
    #[tf(required, non_empty)]
    name: Field<String>,
    #[tf(flatten)]
    listing: ClusterNodes,
}

impl Lookup for PoolNodes {
    type Client = Api;

    const ABOUT: About =
        About::data_source("ovh_cloud_project_kube_nodepool_nodes", Upstream::Sdk, "CloudProject/getKubeNodePoolNodes");
    const DIALECT: &'static dyn Dialect = &POOLS;

    async fn search(&self, cx: &Context<Api>) -> Result<Found> {
        let (pool, pools) = (engine::search(self, cx).await?.only()?, POOLS.of(self, cx)?);
        let mut address = self.to_value();
        address.set("id", pools.id_of(&pool));
        let nodes = Flat::new("cloud/project/{service_name}/kube/{kube_id}/nodepool/{id}/nodes", "id");
        let nodes = nodes.of(&Self::from_value(&address), cx)?.objects.list(&[]).await?;
        Ok(Found::new("nodes", Query::new(), vec![json!({ "items": nodes })]))
    }

    fn take(&mut self, found: Found) -> Result<()> {
        self.listing.take(found)
    }
}
