//! The attributes of `rancher2_cluster`.

use super::hosted::{Aks, Eks, Gke, Oke};
use super::imported::{AuthEndpoint, Imported, K3s, Rke2};
use super::registration::RegistrationToken;
use super::rke1::Rke1;
use crate::framework::prelude::*;
use crate::providers::rancher2::cluster_v2::agents::{Agent, ClusterAgent, EnvVar};
use crate::providers::rancher2::cluster_v2::wire::sparse;
use crate::providers::rancher2::dialect::{Common, as_stored};

const DRIVERS: [&str; 8] =
    ["imported", "k3s", "rke2", "AKS", "EKS", "GKE", "oraclecontainerengine", "rancherKubernetesEngine"];

/// A cluster that Rancher imports, or has a cloud's Kubernetes service create. For RKE2 and K3s on machines that Rancher
/// provisions, use `rancher2_cluster_v2`.
///
/// Without a block for a cloud it waits to be imported: run `cluster_registration_token[0].command` against your cluster.
#[derive(Model)]
#[tf(camel_case, each_at_any_depth = &as_stored)]
#[tf(at_most_one_of = [
    "aks_config_v2", "eks_config_v2", "gke_config_v2", "oke_config", "k3s_config", "rke2_config", "rke_config",
])]
pub struct Cluster {
    /// The cluster's name, unique on the server: lower-case letters, digits and `-`.
    #[tf(required, non_empty)]
    pub name: Field<String>,
    /// What the cluster is for.
    #[tf(optional)]
    description: Field<String>,
    /// What Rancher found the cluster to be, such as `rke2` or `EKS`. Empty until it connects. Setting it has no effect.
    #[tf(optional, computed, unsent, recorded, one_of_any_case = DRIVERS)]
    pub driver: Field<String>,

    /// Creates or registers a cluster on AKS.
    #[tf(block, wire = "aksConfig")]
    aks_config_v2: Field<Aks>,
    /// Creates or registers a cluster on EKS.
    #[tf(block, computed, wire = "eksConfig")]
    pub eks_config_v2: Field<Eks>,
    /// Creates or registers a cluster on GKE.
    #[tf(block, wire = "gkeConfig")]
    gke_config_v2: Field<Gke>,
    /// Creates a cluster on OKE. The cluster driver `oraclecontainerengine` must be active.
    #[tf(block, wire = "okeEngineConfig")]
    pub oke_config: Field<Oke>,
    /// The version of an imported K3s cluster. A change upgrades it.
    #[tf(block, computed)]
    pub k3s_config: Field<K3s>,
    /// The version of an imported RKE2 cluster. A change upgrades it.
    #[tf(block, computed)]
    pub rke2_config: Field<Rke2>,
    /// Settings for importing a cluster.
    #[tf(block, conflicts_with = ["oke_config", "k3s_config", "rke2_config", "rke_config"])]
    pub imported_config: Field<Imported>,

    /// Environment variables for Rancher's agents, such as `HTTPS_PROXY`.
    #[tf(block)]
    agent_env_vars: Field<Vec<EnvVar>>,
    /// How the cluster agent is deployed. One block at most.
    #[tf(block, convert = Conversion::ONLY_ONE, apply = sparse)]
    cluster_agent_deployment_customization: Field<Vec<ClusterAgent>>,
    /// How Fleet's agent is deployed. One block at most.
    #[tf(block, convert = Conversion::ONLY_ONE, apply = sparse)]
    fleet_agent_deployment_customization: Field<Vec<Agent>>,
    /// An image for the cluster agent, in place of Rancher's.
    #[tf(optional, computed, nullable)]
    desired_agent_image: Field<String>,
    /// An image for the service behind the authorized endpoint, in place of Rancher's.
    #[tf(optional, computed, nullable)]
    desired_auth_image: Field<String>,
    /// The authorized cluster endpoint of an imported cluster. Rancher 2.13 lets it be enabled only by an update.
    #[tf(block, computed, wire = "localClusterAuthEndpoint")]
    cluster_auth_endpoint: Field<AuthEndpoint>,
    /// The template of pod security admission for namespaces that name none.
    #[tf(optional, computed, nullable)]
    default_pod_security_admission_configuration_template_name: Field<String>,
    /// Where Docker keeps its data on the nodes.
    #[tf(optional, computed)]
    docker_root_dir: Field<String>,
    /// Isolates the projects' networks from each other. Not with `k3s_config` or `rke2_config`.
    #[tf(optional, computed)]
    pub enable_network_policy: Field<bool>,
    /// The Fleet workspace that the cluster is in.
    #[tf(optional, computed)]
    fleet_workspace_name: Field<String>,
    /// Prepares the cluster for Windows workers.
    #[tf(default = false, replace)]
    windows_prefered_cluster: Field<bool>,

    /// A kubeconfig with a token of the provider's user. A refresh replaces it only once that token is no longer valid.
    #[tf(local, sensitive)]
    pub kube_config: Field<String>,
    /// The certificate of the cluster's authority, as PEM in base64, once it has connected.
    #[tf(sensitive, nullable)]
    ca_cert: Field<String>,
    /// What imports a cluster into this one.
    #[tf(list, local, sensitive_in_full_schema)]
    pub cluster_registration_token: Field<RegistrationToken>,
    /// The id of the project `Default`.
    #[tf(local)]
    pub default_project_id: Field<String>,
    /// The id of the project `System`.
    #[tf(local)]
    pub system_project_id: Field<String>,
    /// Whether Rancher has found Istio in the cluster.
    istio_enabled: Field<bool>,
    /// Always null.
    #[tf(local, nullable, deprecated = "Read `istio_enabled` instead.")]
    enable_cluster_istio: Field<bool>,

    #[tf(flatten)]
    pub rke1: Rke1,
    #[tf(flatten)]
    pub common: Common,
}
