//! Clusters on Amazon's EKS.

use super::{Service, fill_zeros, items_of};
use crate::engine::prelude::*;

pub const EKS: Service = Service {
    block: "eks_config_v2",
    key: "eksConfig",
    pools: "node_groups",
    pool_keys: ("nodeGroups", "nodegroupName"),
    applies_if_imported: |name| !["private_access", "public_access", "secrets_encryption"].contains(&name),
    complete,
};

/// A cluster on Amazon's EKS.
#[derive(Model)]
#[tf(camel_case)]
pub struct Eks {
    /// The cloud credential with which Rancher reaches AWS.
    #[tf(required, wire = "amazonCredentialSecret")]
    cloud_credential_id: Field<String>,
    /// The cluster's name in EKS. Defaults to its name in Rancher.
    #[tf(optional, computed, wire = "displayName")]
    name: Field<String>,
    /// The AWS region.
    #[tf(default = "us-west-2")]
    region: Field<String>,
    /// Registers a cluster that exists in EKS, in place of creating one.
    #[tf(default = false)]
    pub imported: Field<bool>,
    /// The version of the control plane and of every node group, such as `1.33`.
    #[tf(optional, computed)]
    kubernetes_version: Field<String>,
    /// Encrypts Kubernetes secrets with `kms_key`.
    #[tf(optional, computed)]
    secrets_encryption: Field<bool>,
    /// The ARN of the key that encrypts secrets.
    #[tf(optional, omit_empty)]
    kms_key: Field<String>,
    /// The control plane's logs to send to CloudWatch, such as `api` and `audit`.
    #[tf(optional, unordered, omit_empty)]
    logging_types: Field<Vec<String>>,
    /// Serves the Kubernetes API inside the VPC.
    #[tf(optional, computed)]
    private_access: Field<bool>,
    /// Serves the Kubernetes API on the internet. A new cluster needs this or `private_access`.
    #[tf(optional, computed)]
    public_access: Field<bool>,
    /// The address ranges that may reach the public endpoint.
    #[tf(optional, computed, unordered, omit_empty)]
    public_access_sources: Field<Vec<String>>,
    /// Further security groups for the control plane. They need `subnets`.
    #[tf(optional, unordered, omit_empty)]
    security_groups: Field<Vec<String>>,
    /// The IAM role of the control plane. Rancher makes one if this is left out.
    #[tf(optional, omit_empty)]
    service_role: Field<String>,
    /// The cluster's subnets. Rancher makes a VPC if this is left out.
    #[tf(optional, unordered, omit_empty)]
    subnets: Field<Vec<String>>,
    /// The cluster's tags in AWS.
    #[tf(optional, omit_empty)]
    tags: Field<Map>,
    /// The managed node groups. A new cluster needs at least one.
    #[tf(block, computed)]
    node_groups: Field<Vec<NodeGroup>>,
}

/// A managed node group.
#[derive(Model)]
#[tf(camel_case)]
struct NodeGroup {
    /// The group's name, unique within the cluster.
    #[tf(required, wire = "nodegroupName")]
    name: Field<String>,
    /// How many nodes there are. At least 1 in a new cluster.
    #[tf(default = 2)]
    desired_size: Field<i64>,
    /// The fewest nodes that an autoscaler may leave.
    #[tf(default = 2)]
    min_size: Field<i64>,
    /// The most nodes that it may start.
    #[tf(default = 2)]
    max_size: Field<i64>,
    /// The EC2 instance type. Set it to `""` for spot instances.
    #[tf(default = "t3.medium")]
    instance_type: Field<String>,
    /// Uses spot instances.
    #[tf(default = false)]
    request_spot_instances: Field<bool>,
    /// The instance types among which spot instances are chosen.
    #[tf(optional, unordered)]
    spot_instance_types: Field<Vec<String>>,
    /// The size of each node's disk, in GiB.
    #[tf(default = 20)]
    disk_size: Field<i64>,
    /// Uses the image that has GPU drivers.
    #[tf(default = false)]
    gpu: Field<bool>,
    /// An AMI to use in place of Amazon's.
    #[tf(optional)]
    image_id: Field<String>,
    /// The name of the EC2 key pair for SSH.
    #[tf(optional)]
    ec2_ssh_key: Field<String>,
    /// The ARN of the nodes' IAM role. Rancher makes one if this is left out.
    #[tf(default = "")]
    node_role: Field<String>,
    /// The nodes' subnets. Defaults to the cluster's.
    #[tf(optional, computed, unordered)]
    subnets: Field<Vec<String>>,
    /// What the nodes run on their first boot, as a MIME document.
    #[tf(optional, computed)]
    user_data: Field<String>,
    /// The nodes' Kubernetes labels.
    #[tf(optional)]
    labels: Field<Map>,
    /// The group's tags in AWS.
    #[tf(optional)]
    tags: Field<Map>,
    /// The tags of its instances.
    #[tf(optional)]
    resource_tags: Field<Map>,
    /// A launch template to use in place of Rancher's. One block at most.
    #[tf(block, convert = Conversion::ONLY_ONE)]
    launch_template: Field<Vec<LaunchTemplate>>,
    /// The nodes' Kubernetes version, which follows the cluster's.
    version: Field<String>,
}

/// An EC2 launch template.
#[derive(Model)]
struct LaunchTemplate {
    /// The template's id.
    #[tf(required)]
    id: Field<String>,
    /// Its name.
    #[tf(required)]
    name: Field<String>,
    /// The version to use.
    #[tf(required)]
    version: Field<i64>,
}

impl Eks {
    /// `prior` is `None` for a new cluster.
    pub fn plan(&mut self, prior: Option<&Self>, config: &Self) -> Result<()> {
        let has_no_nodes = |group: &NodeGroup| group.desired_size.get() == Some(&0);
        let lacks_nodes = config.node_groups.get().is_some_and(|it| it.is_empty() || it.iter().any(has_no_nodes));
        if prior.is_none() && self.imported.get() == Some(&false) && lacks_nodes {
            let problem = "A new EKS cluster needs `node_groups`, each with a `desired_size` of at least 1.";
            return Err(Error::new(format!("{problem} They can be scaled to 0 once it is up.")).at(EKS.block));
        }
        if prior.is_some_and(|prior| prior.kubernetes_version != self.kubernetes_version) {
            for group in self.node_groups.get_mut().into_iter().flatten() {
                group.version = self.kubernetes_version.clone();
            }
        }
        Ok(())
    }
}

/// In an imported cluster, a field that is left out is one that Rancher leaves alone.
fn complete(config: &mut Json) {
    if config["imported"] != true {
        fill_zeros(Eks::schema(), config, &["kubernetesVersion", "kmsKey", "nodeGroups"]);
    }
    let version = config.get("kubernetesVersion").cloned();
    for group in items_of(config, "nodeGroups") {
        fill_zeros(NodeGroup::schema(), group, &["launchTemplate"]);
        if let Some(version) = &version {
            group["version"] = version.clone();
        }
    }
}
