//! Provisioning clusters, and the controllers that make a management cluster and machines for them.

mod definition;
mod webhook;

use serde_json::{Value, json};

use super::{LOCAL, Place, Type};
use crate::exchange::text;
use crate::norman::clusters as management;
use crate::world::{Kind, World, random_suffix};

pub(crate) static CLUSTERS: Type = Type {
    has_status: true,
    is_served: |_, _, cluster| cluster == LOCAL,
    admit: webhook::admit,
    written,
    deleted,
    ..Type::new("provisioning.cattle.io/v1", "Cluster", "clusters")
};

const ROLES: [&str; 3] = ["etcdRole", "controlPlaneRole", "workerRole"];

fn pools(cluster: &Value) -> &[Value] {
    cluster["spec"]["rkeConfig"]["machinePools"].as_array().map_or(&[], Vec::as_slice)
}

fn pools_mut(cluster: &mut Value) -> impl Iterator<Item = &mut Value> {
    cluster.pointer_mut("/spec/rkeConfig/machinePools").and_then(Value::as_array_mut).into_iter().flatten()
}

/// Any other pool refers to a template of Cluster API, which Rancher does not look at.
fn uses_machine_config(pool: &Value) -> bool {
    matches!(text(&pool["machineConfigRef"]["apiVersion"]), "" | "rke-machine-config.cattle.io/v1")
}

fn written(world: &mut World, place: &Place, old: Option<&Value>) {
    if old.is_some_and(|old| place.get(world).is_some_and(|new| new["spec"] == old["spec"])) {
        return;
    }
    for (steps, work) in [(1, take_up as fn(&mut World, &Place, &mut Value)), (2, provision)] {
        let place = place.clone();
        world.later(steps, move |world| {
            let stored = place.get(world).filter(|it| it["metadata"]["deletionTimestamp"].is_null());
            if let Some(mut cluster) = stored.cloned() {
                work(world, &place, &mut cluster);
                let stored = place.put(world, cluster);
                // To a real API server, what a controller writes into the spec is a new generation too.
                let generation = &stored["metadata"]["generation"];
                if steps == 1 && stored["status"]["observedGeneration"] != *generation {
                    place.change(world, |it| it["status"]["observedGeneration"] = generation.clone());
                }
            }
        });
    }
}

fn take_up(world: &mut World, place: &Place, cluster: &mut Value) {
    if cluster["status"]["clusterName"].is_null() {
        let id = format!("c-m-{}{}", random_suffix(), &random_suffix()[..3]);
        management::add(world, &id, place.name());
        management::add_default_token(world, &id);
        cluster["status"]["clusterName"] = id.into();
        cluster["metadata"]["annotations"]["provisioning.cattle.io/management-cluster-display-name"] =
            place.name().into();
    }
    cluster["status"]["observedGeneration"] = cluster["metadata"]["generation"].clone();
    set_condition(cluster, "Created", "True", "");
    if !cluster["spec"]["rkeConfig"].is_object() {
        return;
    }
    for pool in pools_mut(cluster).filter(|pool| uses_machine_config(pool) && pool["dynamicSchemaSpec"].is_null()) {
        pool["dynamicSchemaSpec"] = r#"{"resourceFields":{}}"#.into();
    }
    write_as_go_does(&mut cluster["spec"]);
    match pools(cluster).iter().try_for_each(|pool| adopt_config(world, place, pool)) {
        Ok(()) => {
            set_condition(cluster, "RKECluster", "True", "");
            set_progress(cluster, "Unknown", "waiting for viable init node");
        }
        Err(message) => set_condition(cluster, "RKECluster", "False", &message),
    }
}

fn provision(world: &mut World, _: &Place, cluster: &mut Value) {
    let is_accepted = |it: &Value| it["type"] == "RKECluster" && it["status"] == "True";
    if !cluster["status"]["conditions"].as_array().is_some_and(|all| all.iter().any(is_accepted)) {
        return;
    }
    let has = |role: &&str| pools(cluster).iter().any(|pool| pool[*role] == true && pool["quantity"] != 0);
    if !ROLES.iter().all(has) {
        let message = "waiting for at least one control plane, etcd, and worker node to be registered";
        return set_progress(cluster, "Unknown", message);
    }
    set_progress(cluster, "True", "");
    cluster["status"]["ready"] = true.into();
    management::connect(world, text(&cluster["status"]["clusterName"]), text(&cluster["spec"]["kubernetesVersion"]));
}

/// The cluster becomes the owner of the pool's machine config.
fn adopt_config(world: &mut World, place: &Place, pool: &Value) -> Result<(), String> {
    let (name, reference) = (text(&pool["name"]), &pool["machineConfigRef"]);
    if !ROLES.iter().any(|role| pool[role] == true) {
        return Err(format!(
            "at least one role of etcd, control-plane or worker must be assigned to machinePool [{name}]"
        ));
    }
    if !uses_machine_config(pool) {
        return Ok(());
    }
    let id = format!("{}/{}", place.namespace(), text(&reference["name"]));
    let config = world.get(Kind::MachineConfig, &id).filter(|config| config["kind"] == reference["kind"]);
    let resource = format!("{}s.rke-machine-config.cattle.io", text(&reference["kind"]).to_lowercase());
    let config = config.ok_or_else(|| format!("{resource} {} not found", reference["name"]))?;
    match text(&config["metadata"]["ownerReferences"][0]["name"]) {
        "" => {
            let owner = json!({"apiVersion": CLUSTERS.api_version, "kind": "Cluster", "name": place.name(), "controller": true});
            world.change(Kind::MachineConfig, &id, |it| it["metadata"]["ownerReferences"] = json!([owner]));
            Ok(())
        }
        owner if owner == place.name() => Ok(()),
        owner => Err(format!("can not use {id} because it is already owned by cluster {owner}")),
    }
}

/// A controller writes the whole object back, with every struct and every field that is not `omitempty`.
fn write_as_go_does(spec: &mut Value) {
    fn fill(value: &mut Value, zero: &Value) {
        match zero.as_object() {
            _ if value.is_null() => *value = zero.clone(),
            Some(fields) => fields.iter().for_each(|(key, zero)| fill(&mut value[key], zero)),
            None => {}
        }
    }
    let drain = json!({
        "enabled": false, "force": false, "deleteEmptyDirData": false, "disableEviction": false, "gracePeriod": 0,
        "timeout": 0, "skipWaitForDeleteTimeoutSeconds": 0,
    });
    let strategy = json!({"controlPlaneDrainOptions": drain, "workerDrainOptions": drain});
    let config = json!({"dataDirectories": {}, "machinePoolDefaults": {}, "upgradeStrategy": strategy});
    fill(spec, &json!({"localClusterAuthEndpoint": {}, "rkeConfig": config}));
    for agent in ["clusterAgentDeploymentCustomization", "fleetAgentDeploymentCustomization"] {
        for kind in ["limits", "requests"] {
            let amounts = spec.pointer_mut(&format!("/{agent}/overrideResourceRequirements/{kind}"));
            amounts.and_then(Value::as_object_mut).into_iter().flat_map(|it| it.values_mut()).for_each(shorten);
        }
    }
}

/// A quantity gets the largest suffix that leaves it whole.
fn shorten(quantity: &mut Value) {
    for (suffix, factor, larger) in [("m", 1000, ""), ("Ki", 1024, "Mi"), ("Mi", 1024, "Gi")] {
        let amount = text(quantity).strip_suffix(suffix).and_then(|number| number.parse::<u64>().ok());
        if let Some(amount) = amount.filter(|amount| amount % factor == 0) {
            *quantity = format!("{}{larger}", amount / factor).into();
        }
    }
}

/// All three are copies of the control plane's `Ready`.
fn set_progress(cluster: &mut Value, status: &str, message: &str) {
    ["Updated", "Provisioned", "Ready"].into_iter().for_each(|kind| set_condition(cluster, kind, status, message));
}

fn set_condition(cluster: &mut Value, kind: &str, status: &str, message: &str) {
    let mut conditions = cluster["status"]["conditions"].as_array().cloned().unwrap_or_default();
    conditions.retain(|it| it["type"] != kind);
    conditions.push(json!({"type": kind, "status": status, "message": message}));
    cluster["status"]["conditions"] = conditions.into();
}

/// The machine configs that the cluster owns go with it. The management cluster waits until it has gone.
fn deleted(world: &mut World, place: &Place, cluster: &Value) {
    let (place, management_id) = (place.clone(), text(&cluster["status"]["clusterName"]).to_owned());
    world.later(1, move |world| {
        place.remove(world);
        let is_owned = |config: &&Value| {
            let metadata = &config["metadata"];
            metadata["namespace"] == place.namespace() && metadata["ownerReferences"][0]["name"] == place.name()
        };
        let owned: Vec<_> = world.all(Kind::MachineConfig).filter(is_owned).map(|it| it["id"].clone()).collect();
        for id in owned {
            world.remove(Kind::MachineConfig, text(&id));
        }
        world.later(1, move |world| management::remove(world, &management_id));
    });
}
