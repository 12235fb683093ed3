//! `openstack_containerinfra_cluster_v1`, as a resource, a data source and an ephemeral resource.

use super::dialect::CLUSTERS;
use super::{Common, Labels, TIMEOUTS, kubeconfig};
use crate::providers::openstack::shared::fallback::Fallback;
use crate::providers::openstack::shared::prelude::*;

const NAME: &str = "openstack_containerinfra_cluster_v1";
const TEMPLATE: Fallback = Fallback { argument: "cluster_template_id", variable: "OS_MAGNUM_CLUSTER_TEMPLATE" };

/// A Kubernetes cluster, with its control plane and a default group of nodes.
#[derive(Model)]
pub struct Cluster {
    #[tf(flatten)]
    common: Common,
    /// The id of the template. A change upgrades the cluster. Needed unless `OS_MAGNUM_CLUSTER_TEMPLATE` is set.
    #[tf(optional, computed)]
    cluster_template_id: Field<String>,
    /// How many nodes the default group has.
    #[tf(default = 1, range = 0..)]
    node_count: Field<i64>,
    #[tf(flatten, each = |it: Attribute| it.optional().computed().replace())]
    shape: Shape,
    #[tf(flatten)]
    labels: Labels,
    /// The user who created the cluster.
    user_id: Field<String>,
    /// The address of its Kubernetes API.
    api_address: Field<String>,
    /// Its Kubernetes version.
    #[tf(follows = ["cluster_template_id"])]
    coe_version: Field<String>,
    /// The version of its container runtime.
    #[tf(follows = ["cluster_template_id"])]
    container_version: Field<String>,
    /// The addresses of the control plane's machines.
    #[tf(follows = ["cluster_template_id"])]
    master_addresses: Field<Vec<String>>,
    /// The addresses of the nodes.
    #[tf(volatile)]
    node_addresses: Field<Vec<String>>,
    /// The driver's id for the cluster, such as that of a Heat stack.
    stack_id: Field<String>,
    /// An administrator's credentials: `raw_config` for kubectl, and its parts `host`, `cluster_ca_certificate`,
    /// `client_certificate` and `client_key`.
    #[tf(sensitive, local)]
    kubeconfig: Field<Map>,
}

/// What is fixed when the cluster is created. Most default to the template's.
#[derive(Model)]
struct Shape {
    /// The cluster's name. It need not be unique. A made-up one by default.
    name: Field<String>,
    /// The flavor of the nodes. Defaults to `OS_MAGNUM_FLAVOR`, and then to the template's.
    #[tf(wire = "flavor_id")]
    flavor: Field<String>,
    /// The flavor of the control plane. Defaults to `OS_MAGNUM_MASTER_FLAVOR`, and then to the template's.
    #[tf(wire = "master_flavor_id")]
    master_flavor: Field<String>,
    /// How many machines the control plane has. One by default.
    master_count: Field<i64>,
    /// Whether a load balancer stands in front of them.
    master_lb_enabled: Field<bool>,
    /// The key pair of all machines.
    keypair: Field<String>,
    /// The size of each machine's volume for containers, in GiB.
    #[tf(omit_empty)]
    docker_volume_size: Field<i64>,
    /// The network that the machines are on.
    fixed_network: Field<String>,
    /// The subnet in it.
    fixed_subnet: Field<String>,
    /// Whether each machine gets a floating IP.
    floating_ip_enabled: Field<bool>,
    /// The address at which etcd's members find each other.
    discovery_url: Field<String>,
    /// After how many minutes Magnum gives up on the creation.
    create_timeout: Field<i64>,
}

impl Cluster {
    /// Each is a new certificate that cannot be revoked, so one that state has is kept.
    async fn ensure_kubeconfig(&mut self, cx: &Cx) -> Result<()> {
        let has_one = self.kubeconfig.get().is_some_and(|parts| parts.contains_key("client_certificate"));
        if let Some(host) = self.api_address.non_empty().filter(|_| !has_one) {
            let magnum = self.service(cx, ServiceType::ContainerInfra).await?;
            let issued = kubeconfig::issue(&magnum, self.common.base.id.text(), self.shape.name.text(), host).await?;
            self.kubeconfig.set(issued);
        }
        Ok(())
    }
}

impl Managed for Cluster {
    type Client = Session;

    const ABOUT: About = About::resource(
        NAME,
        Upstream::Sdk,
        Loses::Data("the cluster and all that runs in it"),
        "containerinfra/Cluster",
    )
    .timeouts(TIMEOUTS);
    const REST: Rest = Rest::object(&CLUSTERS, Proof::None);

    fn validate(&self, diagnostics: &mut Diagnostics) {
        TEMPLATE.require(self, diagnostics);
    }

    async fn plan(&mut self, plan: &Plan<Self>) -> Result<()> {
        TEMPLATE.plan(self, plan);
        self.labels.plan(plan.prior.as_ref().map(|prior| &prior.labels), plan);
        Ok(())
    }

    fn amend_creation(&self, body: &mut Json) {
        for (key, name) in [("flavor_id", "OS_MAGNUM_FLAVOR"), ("master_flavor_id", "OS_MAGNUM_MASTER_FLAVOR")] {
            if let Some(flavor) = variable(name).filter(|_| body.get(key).is_none()) {
                body[key] = flavor.into();
            }
        }
    }

    fn take(&mut self, cluster: &Json) -> Result<()> {
        Labels::absorb_into(self, cluster)
    }

    async fn read(&mut self, cx: &Cx) -> Result<Presence> {
        let presence = engine::read(self, cx).await?;
        if presence == Presence::Present {
            self.ensure_kubeconfig(cx).await?;
        }
        Ok(presence)
    }
}

/// Finds a cluster by its name or id, and has a new administrator's certificate signed for it. The data source stores
/// that in state, and the ephemeral resource does not.
#[derive(Model)]
pub struct ClusterLookup {
    #[tf(flatten, computed, except = ["merge_labels"], filters = ["region"], with = (["name"], Attribute::required))]
    cluster: Cluster,
}

impl DataSource for ClusterLookup {
    type Client = Session;

    const ABOUT: About = About::data_source(NAME, Upstream::Sdk, "containerinfra/getCluster");

    async fn read(&mut self, cx: &Cx) -> Result<()> {
        self.pin_region(cx);
        let name = self.cluster.shape.name.clone();
        let cluster = self.collection_of(cx, CLUSTERS.0).await?.get(name.text()).await.at("name")?;
        self.absorb(&time::with_go_zeros(cluster, &["updated_at"]))?;
        self.cluster.shape.name = name;
        self.cluster.ensure_kubeconfig(cx).await
    }
}

impl Ephemeral for ClusterLookup {
    type Client = Session;

    const NAME: &'static str = NAME;

    async fn open(&mut self, cx: &Cx) -> Result<()> {
        self.read(cx).await
    }
}
