//! The life of a cluster: it waits for an agent or a cloud, connects, and is upgraded.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use jiff::Timestamp;
use serde_json::{Value, json};

use crate::Simulator;
use crate::exchange::text;
use crate::norman::projects::put_built_in;
use crate::world::{Kind, World, random_suffix};

/// The settings of each hosted Kubernetes, and the driver that they give a cluster.
const HOSTED: [(&str, &str); 4] =
    [("aksConfig", "AKS"), ("eksConfig", "EKS"), ("gkeConfig", "GKE"), ("okeEngineConfig", "oraclecontainerengine")];
/// The first of these conditions that is not met names the cluster's state.
const STATES: [(&str, &str); 5] = [
    ("Pending", "pending"),
    ("Provisioned", "provisioning"),
    ("Waiting", "waiting"),
    ("Updated", "updating"),
    ("Upgraded", "upgrading"),
];
const AUTHORITY: &str = "-----BEGIN CERTIFICATE-----\nc2ltdWxhdGVk\n-----END CERTIFICATE-----\n";

impl Simulator {
    /// Does what running the registration command in a cluster of this version does, such as `v1.33.5+k3s1`.
    pub fn connect_cluster(&self, id: &str, version: &str) {
        connect(&mut self.world(), id, version);
    }

    /// `status` is `True`, `False` or `Unknown`.
    pub fn set_cluster_condition(&self, id: &str, name: &str, status: &str, message: &str) {
        self.world().change(Kind::Cluster, id, |cluster| set_condition(cluster, name, status, message));
    }
}

pub(super) fn record(id: &str, name: &str) -> Value {
    let mut cluster = json!({
        "id": id, "name": name, "dockerRootDir": "/var/lib/docker", "enableNetworkPolicy": false, "labels": {},
        "annotations": {},
    });
    start(&mut cluster);
    cluster
}

/// Stores a pending cluster with its projects, as the controller of provisioning clusters does.
pub(crate) fn add(world: &mut World, id: &str, name: &str) {
    world.put(Kind::Cluster, record(id, name));
    add_projects(world, id);
}

fn start(cluster: &mut Value) {
    let has_config = cluster.as_object().is_some_and(|it| it.keys().any(|key| key.ends_with("Config")));
    let defaults = json!({
        "driver": "", "fleetWorkspaceName": "fleet-default", "istioEnabled": false, "windowsPreferedCluster": false,
        "localClusterAuthEndpoint": {"enabled": false}, "conditions": [],
    });
    for (name, default) in defaults.as_object().into_iter().flatten() {
        if cluster[name].is_null() {
            cluster[name] = default.clone();
        }
    }
    if has_config {
        set_condition(cluster, "Pending", "True", "");
    } else {
        set_condition(cluster, "Pending", "Unknown", "waiting for full cluster configuration");
    }
    set_condition(cluster, "Provisioned", "Unknown", "");
    set_condition(cluster, "Waiting", "Unknown", "Waiting for API to be available");
}

/// The cloud refuses a hosted cluster whose name a test holds.
pub(super) fn created(world: &mut World, cluster: &mut Value) {
    start(cluster);
    let id = text(&cluster["id"]).to_owned();
    let driver = HOSTED.into_iter().find(|(key, _)| cluster[key].is_object()).map(|(_, driver)| driver);
    let is_refused = world.held.contains(text(&cluster["name"]));
    world.later(1, move |world| {
        if world.get(Kind::Cluster, &id).is_none_or(|cluster| cluster["state"] == "removing") {
            return;
        }
        add_projects(world, &id);
        let Some(driver) = driver else { return };
        world.change(Kind::Cluster, &id, |cluster| cluster["driver"] = driver.into());
        if is_refused {
            world.change(Kind::Cluster, &id, |it| set_condition(it, "Provisioned", "False", "quota exceeded"));
        } else {
            world.later(1, move |world| connect(world, &id, "v1.33.5"));
        }
    });
}

pub(super) fn updated(world: &mut World, before: &Value, cluster: &mut Value) {
    let upgrades = ["k3sConfig", "rke2Config"].map(|key| (key, "Upgraded"));
    let mut work = HOSTED.map(|(key, _)| (key, "Updated")).into_iter().chain(upgrades);
    if let Some((_, condition)) = work.find(|(key, _)| before[key] != cluster[key]) {
        set_condition(cluster, condition, "Unknown", "");
        let id = text(&cluster["id"]);
        world.change_later(2, Kind::Cluster, id, move |cluster| set_condition(cluster, condition, "True", ""));
    }
}

pub(super) fn add_projects(world: &mut World, cluster_id: &str) {
    for name in ["Default", "System"] {
        put_built_in(world, &format!("{cluster_id}:p-{}", random_suffix()), name);
    }
}

/// The agent has connected from a cluster with one node. The version tells Rancher the distribution.
pub(crate) fn connect(world: &mut World, id: &str, version: &str) {
    let exists = world.change(Kind::Cluster, id, |cluster| {
        cluster["version"] = json!({"gitVersion": version});
        cluster["caCert"] = BASE64_STANDARD.encode(AUTHORITY).into();
        let distribution = ["k3s", "rke2"].into_iter().find(|name| version.contains(name));
        // The cluster of a provisioning cluster has its driver from the start, and is upgraded in another way.
        if cluster["driver"] == "" {
            cluster["driver"] = distribution.unwrap_or("imported").into();
            if let Some(name) = distribution.filter(|name| cluster[format!("{name}Config")].is_null()) {
                let strategy = json!({"serverConcurrency": 1, "workerConcurrency": 1});
                cluster[format!("{name}Config")] =
                    json!({"kubernetesVersion": version, format!("{name}upgradeStrategy"): strategy});
            }
        }
        let provider = distribution.map_or_else(|| text(&cluster["driver"]).to_lowercase(), str::to_owned);
        cluster["labels"]["provider.cattle.io"] = provider.into();
        for condition in ["Pending", "Provisioned", "Waiting", "Updated", "Connected", "Ready"] {
            set_condition(cluster, condition, "True", "");
        }
    });
    if exists {
        let node = json!({
            "id": format!("{id}:machine-sim01"), "clusterId": id, "state": "active", "nodeName": "node-1",
            "hostname": "node-1", "requestedHostname": "node-1", "ipAddress": "192.0.2.11", "controlPlane": true,
            "etcd": true, "worker": true, "capacity": {"cpu": "4", "memory": "16Gi", "pods": "110"},
            "labels": {"kubernetes.io/os": "linux"}, "annotations": {},
            "info": {
                "kubernetes": {"kubeletVersion": version, "kubeProxyVersion": ""},
                "os": {"dockerVersion": "containerd://2.1.4", "kernelVersion": "6.8.0", "operatingSystem": "Linux"},
            },
        });
        world.put(Kind::Node, node);
    }
}

/// Removes a cluster, and all that is in its namespace.
pub(crate) fn remove(world: &mut World, id: &str) {
    world.remove(Kind::Cluster, id);
    for kind in [Kind::Project, Kind::Node, Kind::ClusterRegistrationToken, Kind::ClusterRoleTemplateBinding] {
        let inside = world.all(kind).filter(|object| object["clusterId"] == id);
        for id in inside.map(|object| text(&object["id"]).to_owned()).collect::<Vec<_>>() {
            world.remove(kind, &id);
        }
    }
}

/// Also derives the cluster's state anew.
fn set_condition(cluster: &mut Value, name: &str, status: &str, message: &str) {
    let mut conditions = cluster["conditions"].as_array().cloned().unwrap_or_default();
    conditions.retain(|condition| condition["type"] != name);
    let time = format!("{:.0}", Timestamp::now());
    conditions.push(json!({"type": name, "status": status, "message": message, "lastUpdateTime": time}));
    let unmet = STATES.into_iter().find_map(|(name, state)| {
        Some((state, conditions.iter().find(|it| it["type"] == name && it["status"] != "True")?))
    });
    let (state, transitioning, message) = match unmet {
        Some((state, it)) => (state, if it["status"] == "False" { "error" } else { "yes" }, text(&it["message"])),
        None => ("active", "no", ""),
    };
    if cluster["state"] != "removing" {
        cluster["state"] = state.into();
    }
    (cluster["transitioning"], cluster["transitioningMessage"]) = (transitioning.into(), message.into());
    cluster["conditions"] = conditions.into();
}
