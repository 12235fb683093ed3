//! `rancher2_node_pool`.

use super::dialect::{Common, Norman, as_stored};
use super::taint::Taint;
use crate::clients::rancher2::Client;
use crate::clients::rancher2::norman::{CLUSTERS, NODE_POOLS, NODE_TEMPLATES};
use crate::engine::prelude::*;

/// A number of like nodes in an RKE1 cluster, made from a node template. An apply waits for the pool, not its nodes.
#[derive(Model)]
#[tf(camel_case, each_at_any_depth = &as_stored)]
pub struct NodePool {
    /// The id of the cluster that the nodes join.
    #[tf(required, replace)]
    cluster_id: Field<String>,
    /// The pool's name, unique within the cluster.
    #[tf(required, replace)]
    name: Field<String>,
    /// The start of each node's host name; a number follows it.
    #[tf(required)]
    hostname_prefix: Field<String>,
    /// The template for new nodes. Existing nodes stay as they are when it changes.
    #[tf(required)]
    node_template_id: Field<String>,
    /// How many nodes there are.
    #[tf(default = 1, range = 1..)]
    quantity: Field<i64>,
    /// Runs the Kubernetes control plane on the nodes.
    #[tf(optional)]
    control_plane: Field<bool>,
    /// Runs etcd on the nodes.
    #[tf(optional)]
    etcd: Field<bool>,
    /// Runs workloads on the nodes.
    #[tf(optional)]
    worker: Field<bool>,
    /// Replaces a node that has been unreachable for this many seconds; 0 never does.
    #[tf(default = 0, range = 0..)]
    delete_not_ready_after_secs: Field<i64>,
    /// Evicts a node's pods before the node is deleted.
    #[tf(optional)]
    drain_before_delete: Field<bool>,
    /// Taints for the nodes, on top of the template's.
    #[tf(block)]
    node_taints: Field<Vec<Taint>>,
    #[tf(flatten)]
    common: Common,
}

const POOLS: Norman = Norman::of(&NODE_POOLS);

impl Managed for NodePool {
    type Client = Client;
    const ABOUT: About =
        About::resource("rancher2_node_pool", Upstream::Sdk, Loses::Data("the data on its nodes"), "index/NodePool")
            .deleted_first()
            .timeouts(Timeouts::minutes(10))
            .uses(&[("node_template_id", "rancher2_node_template")]);
    const REST: Rest = Rest::object(&POOLS, Proof::Unique(&["cluster_id", "name"])).found_by(&["clusterId", "name"]);

    fn data_at_risk(&self) -> Option<String> {
        let etcd = if self.etcd.is_true() { ", etcd's included" } else { "" };
        Some(format!("the data on its nodes{etcd}"))
    }

    async fn plan(&mut self, plan: &Plan<Self>) -> Result<()> {
        let Some(prior) = &plan.prior else { return Ok(()) };
        if let (Some(new), Some(old)) = (self.quantity.get(), prior.quantity.get())
            && new < old
        {
            let detail = format!("Lowering `quantity` from {old} to {new} deletes nodes, and the data on their disks.");
            plan.loses("quantity", format!("Shrinking the node pool {:?} loses data", prior.name.text()), detail);
        }
        Ok(())
    }

    async fn create(&mut self, cx: &Context<Client>) -> Result<()> {
        // Rancher's own refusal would not say that the server has no templates at all.
        cx.client.objects(&NODE_TEMPLATES).get(self.node_template_id.text()).await.at("node_template_id")?;
        cx.client.objects(&CLUSTERS).get(self.cluster_id.text()).await.at("cluster_id")?;
        engine::create(self, cx).await
    }
}
