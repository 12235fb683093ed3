//! Management clusters and their nodes.

mod checks;
mod controllers;
mod kubeconfig;
mod registration;

use serde_json::json;

pub(crate) use self::controllers::{add, connect, remove};
pub(crate) use self::registration::{REGISTRATION_TOKEN, add_default_token};
use super::{Removal, Type};
use crate::CLUSTER_ID;
use crate::exchange::{Reply, text};
use crate::world::{Kind, World};

pub(crate) static CLUSTER: Type = Type {
    fixed: &["windowsPreferedCluster"],
    maps: &["labels", "tags", "limits", "requests"],
    seed,
    admit: checks::admit,
    created: controllers::created,
    updated: controllers::updated,
    deleted: |world, cluster| {
        let id = text(&cluster["id"]).to_owned();
        world.later(1, move |world| remove(world, &id));
        Ok(Removal::Lingering)
    },
    shown: |_, cluster| {
        if let Some(oke) = cluster.get_mut("okeEngineConfig").and_then(|config| config.as_object_mut()) {
            oke.retain(|name, _| !matches!(name.as_str(), "privateKeyContents" | "privateKeyPassphrase"));
        }
    },
    actions: |_| &["generateKubeconfig"],
    act: |world, cluster, _, _| {
        Ok(Reply::ok(json!({"type": "generateKubeconfigOutput", "config": kubeconfig::generate(world, &cluster)})))
    },
    ..Type::new(
        Kind::Cluster,
        "cluster",
        "name description desiredAgentImage desiredAuthImage dockerRootDir=/var/lib/docker fleetWorkspaceName \
         defaultPodSecurityAdmissionConfigurationTemplateName enableNetworkPolicy:flag=false \
         windowsPreferedCluster:flag agentEnvVars:any localClusterAuthEndpoint:object \
         clusterAgentDeploymentCustomization:object fleetAgentDeploymentCustomization:object importedConfig:object \
         k3sConfig:object rke2Config:object aksConfig:object eksConfig:object gkeConfig:object okeEngineConfig:object \
         labels:map annotations:map",
    )
};

pub(crate) static NODE: Type = Type { writes: &[], ..Type::new(Kind::Node, "node", "clusterId") };

fn seed(world: &mut World) {
    for (id, name, version) in [(CLUSTER_ID, "simulated", "v1.33.5+rke2r1"), ("local", "local", "v1.33.5+k3s1")] {
        world.put(Kind::Cluster, controllers::record(id, name));
        connect(world, id, version);
    }
    controllers::add_projects(world, "local");
}
