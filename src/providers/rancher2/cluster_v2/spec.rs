//! The `spec` of a provisioning cluster, and its way to and from Rancher.

use super::agents::{Agent, ClusterAgent, EnvVar};
use super::nodes::{DataDirectories, Registries, SelectorConfig, SelectorFiles};
use super::pool::{MachinePool, PoolDefaults};
use super::upkeep::{Etcd, Restore, Rotation, Snapshot, UpgradeStrategy};
use super::wire;
use crate::engine::prelude::*;
use crate::model::compare::equivalent;
use crate::planning::rancher2::{blocks, pod_security};
use crate::planning::refresh::with_defaults;

#[derive(Model)]
#[tf(camel_case, each = wire::sparse)]
pub struct Spec {
    /// The release of RKE2 or K3s, such as `v1.33.5+rke2r1` or `v1.33.5+k3s1`.
    #[tf(required)]
    pub kubernetes_version: Field<String>,
    /// The cluster's machines and their settings. Without machine pools, nodes join by the registration command.
    #[tf(block, computed)]
    pub rke_config: Field<RkeConfig>,
    /// The id of the cloud credential for pools that name none.
    #[tf(optional)]
    cloud_credential_secret_name: Field<String>,
    /// Access to the cluster's API that does not go through Rancher.
    #[tf(block, wire = "localClusterAuthEndpoint")]
    pub local_auth_endpoint: Field<Endpoint>,
    /// The environment of Rancher's agents, such as proxy settings.
    #[tf(block)]
    agent_env_vars: Field<Vec<EnvVar>>,
    /// Changes to the deployment of the cluster agent. One block at most.
    #[tf(block, convert = Conversion::ONLY_ONE)]
    cluster_agent_deployment_customization: Field<Vec<ClusterAgent>>,
    /// Changes to the deployment of the Fleet agent. One block at most.
    #[tf(block, convert = Conversion::ONLY_ONE)]
    fleet_agent_deployment_customization: Field<Vec<Agent>>,
    /// The template for Pod Security Admission, such as `rancher-restricted`.
    #[tf(optional)]
    default_pod_security_admission_configuration_template_name: Field<String>,
    /// The cluster role that each member of a project gets.
    #[tf(optional)]
    default_cluster_role_for_project_members: Field<String>,
    /// Whether network policies keep projects apart.
    #[tf(optional, computed)]
    pub enable_network_policy: Field<bool>,
}

/// The authorized cluster endpoint.
#[derive(Model)]
#[tf(camel_case, each = wire::sparse)]
pub struct Endpoint {
    /// Whether it is on.
    #[tf(default = false)]
    enabled: Field<bool>,
    /// The name by which kubeconfigs reach the control plane. Without it they list each of its nodes.
    #[tf(optional)]
    fqdn: Field<String>,
    /// The authorities of that name's certificate, in PEM.
    #[tf(optional)]
    ca_certs: Field<String>,
}

/// What Rancher provisions.
#[derive(Model)]
#[tf(camel_case, each = wire::sparse)]
pub struct RkeConfig {
    /// The pools. Leaving all of them out keeps those that exist.
    #[tf(block, computed)]
    pub machine_pools: Field<Vec<MachinePool>>,
    /// Defaults for the pools. One block at most.
    #[tf(block, computed, convert = Conversion::ONLY_ONE)]
    machine_pool_defaults: Field<Vec<PoolDefaults>>,
    /// Settings of RKE2 or K3s for every machine, in YAML. Key order and quoting are no change.
    #[tf(optional, apply = wire::global_config)]
    machine_global_config: Field<String>,
    /// Settings for machines with certain labels.
    #[tf(block, computed)]
    machine_selector_config: Field<Vec<SelectorConfig>>,
    /// Files for machines with certain labels. The one that Rancher adds for Pod Security Admission is no change.
    #[tf(block, computed, same_if = same_files)]
    machine_selector_files: Field<Vec<SelectorFiles>>,
    /// Values for the charts that come with RKE2 or K3s, in YAML, by the chart's name. Key order and quoting are no change.
    #[tf(optional, apply = wire::yaml_mapping)]
    chart_values: Field<String>,
    /// Kubernetes objects to apply to the cluster, in YAML.
    #[tf(optional)]
    additional_manifest: Field<String>,
    /// Private registries and mirrors.
    #[tf(block)]
    registries: Field<Registries>,
    /// Where nodes keep their data. One block at most.
    #[tf(block, convert = Conversion::ONLY_ONE)]
    data_directories: Field<Vec<DataDirectories>>,
    /// The address family of the cluster's own probes.
    #[tf(block, computed)]
    networking: Field<Networking>,
    /// How nodes are upgraded.
    #[tf(block)]
    upgrade_strategy: Field<UpgradeStrategy>,
    /// Regular snapshots of etcd.
    #[tf(block, computed)]
    etcd: Field<Etcd>,
    /// Takes a snapshot of etcd now.
    #[tf(block)]
    etcd_snapshot_create: Field<Snapshot>,
    /// Restores a snapshot of etcd.
    #[tf(block)]
    pub etcd_snapshot_restore: Field<Restore>,
    /// Rotates certificates.
    #[tf(block)]
    rotate_certificates: Field<Rotation>,
    /// An older place for the cluster's `local_auth_endpoint`, which wins if both are given.
    #[tf(block, local, deprecated = "Move the block out of `rke_config`.")]
    pub local_auth_endpoint: Field<Endpoint>,
}

/// Addresses within a node.
#[derive(Model)]
#[tf(camel_case, each = wire::sparse)]
struct Networking {
    /// Whether probes go to `127.0.0.1`, `[::1]` or `localhost`.
    #[tf(optional, one_of = ["ipv4", "ipv6", "dual"])]
    stack_preference: Field<String>,
}

fn same_files(a: &Value, b: &Value) -> bool {
    let [a, b] = [a, b].map(|list| list.items().iter().filter(|it| !pod_security::is_file(it)).collect::<Vec<_>>());
    let is_same = |(a, b): (&&Value, &&Value)| {
        SelectorFiles::schema().attributes.iter().all(|it| equivalent(it, a.get(&it.name), b.get(&it.name)))
    };
    a.len() == b.len() && a.iter().zip(&b).all(is_same)
}

impl Spec {
    /// Whether the endpoint is given only in its deprecated place.
    pub fn has_nested_endpoint(&self) -> bool {
        !self.local_auth_endpoint.is_known()
            && self.rke_config.get().is_some_and(|it| it.local_auth_endpoint.is_known())
    }

    /// What Rancher is sent. Two specs that mean the same give the same.
    pub fn as_sent(&self) -> Json {
        let mut spec = Self::from_value(&self.to_value());
        let is_nested = spec.has_nested_endpoint();
        if let Some(config) = spec.rke_config.get_mut() {
            if is_nested {
                spec.local_auth_endpoint = std::mem::take(&mut config.local_auth_endpoint);
            }
            if let Some(files) = config.machine_selector_files.get_mut() {
                files.retain(|it| !pod_security::is_file(&it.shaped()));
            }
        }
        let mut sent = Self::schema().creation_json(blocks::without_blanks(Self::schema(), spec.to_value()));
        sent["enableNetworkPolicy"] = self.enable_network_policy.is_true().into();
        // Without it, Rancher would wait for an existing cluster to be imported.
        if !sent["rkeConfig"].is_object() {
            sent["rkeConfig"] = json!({});
        }
        for pool in sent.pointer_mut("/rkeConfig/machinePools").and_then(Json::as_array_mut).into_iter().flatten() {
            pool["displayName"] = pool["name"].clone();
        }
        sent
    }

    /// Takes over Rancher's `spec`, without the blocks of zero values that Rancher writes into every cluster.
    pub fn take(&mut self, stored: &Json) -> Result<()> {
        let is_nested = self.has_nested_endpoint();
        let overridden = self.rke_config.get().map(|it| it.local_auth_endpoint.to_value()).unwrap_or_default();
        let mut taken = blocks::without_blanks(Self::schema(), Self::from_json(stored)?.to_value());
        // Where Rancher has nothing, these are off or empty, whatever their defaults in a configuration.
        Self::schema().walk(&mut taken, &mut |object, value| {
            for attribute in object.attributes.iter().filter(|it| matches!(it.name.as_str(), "enabled" | "config")) {
                if value.get(&attribute.name).is_null() {
                    value.set(&attribute.name, attribute.ty.zero());
                }
            }
        });
        *self = Self::from_value(&with_defaults(Self::schema(), taken));
        if stored["rkeConfig"].is_object() && !self.rke_config.is_known() {
            self.rke_config.set(RkeConfig::blank());
        }
        if let Some(config) = self.rke_config.get_mut() {
            config.local_auth_endpoint =
                if is_nested { std::mem::take(&mut self.local_auth_endpoint) } else { Field::from_value(&overridden) };
        }
        Ok(())
    }
}
