//! `openstack_containerinfra_nodegroup_v1`

use super::dialect::NODE_GROUPS;
use super::{Common, Labels, TIMEOUTS};
use crate::providers::openstack::shared::prelude::*;

/// Further nodes of a cluster, all alike.
#[derive(Model)]
pub struct NodeGroup {
    #[tf(flatten)]
    common: Common,
    /// The cluster.
    #[tf(required, replace, non_empty, local)]
    cluster_id: Field<String>,
    /// The group's name, unique in its cluster.
    #[tf(required, replace, non_empty)]
    name: Field<String>,
    /// What the nodes are for, as a label on each. `worker` by default.
    #[tf(optional, computed, replace)]
    role: Field<String>,
    /// How many nodes it has.
    #[tf(default = 1, range = 0..)]
    node_count: Field<i64>,
    /// The fewest that it may be scaled to.
    #[tf(optional, computed)]
    min_node_count: Field<i64>,
    /// The most that it may be scaled to.
    #[tf(optional, clear_with_null)]
    max_node_count: Field<i64>,
    /// The nodes' image. Defaults to that of the cluster's template.
    #[tf(optional, computed, replace)]
    image_id: Field<String>,
    /// The nodes' flavor. Defaults to the cluster's.
    #[tf(optional, computed, replace)]
    flavor_id: Field<String>,
    /// The size of each node's volume for containers, in GiB.
    #[tf(optional, computed, replace, omit_empty)]
    docker_volume_size: Field<i64>,
    #[tf(flatten)]
    labels: Labels,
}

impl Managed for NodeGroup {
    type Client = Session;

    const ABOUT: About = About::resource(
        "openstack_containerinfra_nodegroup_v1",
        Upstream::Sdk,
        Loses::Data("its nodes and their local data"),
        "containerinfra/NodeGroup",
    )
    .deleted_first()
    .import_id("CLUSTER_ID/NODEGROUP_ID")
    .timeouts(TIMEOUTS);
    const REST: Rest = Rest::object(&NODE_GROUPS, Proof::Unique(&["name"])).id("{cluster_id}/{id}");

    async fn plan(&mut self, plan: &Plan<Self>) -> Result<()> {
        self.labels.plan(plan.prior.as_ref().map(|prior| &prior.labels), plan);
        Ok(())
    }

    fn take(&mut self, group: &Json) -> Result<()> {
        Labels::absorb_into(self, group)
    }
}

/// Finds a node group of a cluster by its name or id.
#[derive(Model)]
pub struct NodeGroupLookup {
    #[tf(flatten, computed, except = ["merge_labels", "image_id", "flavor_id"], filters = ["region", "name"])]
    #[tf(with = (["cluster_id"], Attribute::required))]
    group: NodeGroup,
    /// The nodes' image.
    #[tf(wire = "image_id")]
    image: Field<String>,
    /// The nodes' flavor.
    #[tf(wire = "flavor_id")]
    flavor: Field<String>,
}

impl Lookup for NodeGroupLookup {
    type Client = Session;

    const ABOUT: About =
        About::data_source("openstack_containerinfra_nodegroup_v1", Upstream::Sdk, "containerinfra/getNodeGroup");
    const DIALECT: &'static dyn Dialect = &NODE_GROUPS;
    const KEY: Option<&'static str> = Some("name");
}
