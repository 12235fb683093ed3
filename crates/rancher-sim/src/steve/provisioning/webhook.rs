//! What Rancher's webhook refuses and amends in a provisioning cluster.

use serde_json::{Value, json};

use super::{definition, pools, pools_mut};
use crate::exchange::{Outcome, Reply, text};
use crate::steve::{Place, invalid};
use crate::world::{CREATOR, World};

const API_SERVER_ARGUMENTS: &str = "kube-apiserver-arg";

pub fn admit(_: &World, place: &Place, cluster: &mut Value, old: Option<&Value>) -> Outcome<()> {
    definition::conform(&mut cluster["spec"])?;
    for (index, pool) in pools(cluster).iter().enumerate() {
        if pools(cluster)[..index].iter().any(|other| other["name"] == pool["name"]) {
            return Err(invalid(format!("spec.rkeConfig.machinePools[{index}]: Duplicate value")));
        }
    }
    match old {
        Some(old) => guard_change(cluster, old)?,
        None => cluster["metadata"]["annotations"]["field.cattle.io/creatorId"] = CREATOR.into(),
    }
    // A controller adds it a moment later.
    cluster["metadata"]["finalizers"] = json!(["wrangler.cattle.io/provisioning-cluster-remove"]);
    if cluster["spec"]["rkeConfig"].is_object() {
        apply_pod_security(place.name(), &mut cluster["spec"]);
    }
    Ok(())
}

fn guard_change(cluster: &mut Value, old: &Value) -> Outcome<()> {
    let denied = |reason| {
        let webhook = "rancher.cattle.io.clusters.provisioning.cattle.io";
        Reply::error(400, "BadRequest", format!("admission webhook \"{webhook}\" denied the request: {reason}"))
    };
    let [new_config, old_config] = [&*cluster, old].map(|it| &it["spec"]["rkeConfig"]);
    if new_config.is_null() != old_config.is_null() {
        return Err(denied("RKEConfig cannot be changed to/from null after creation"));
    }
    let is_moved = |name| text(&new_config["dataDirectories"][name]) != text(&old_config["dataDirectories"][name]);
    if ["systemAgent", "provisioning", "k8sDistro"].into_iter().any(is_moved) {
        return Err(denied("a data directory cannot be changed after cluster creation"));
    }
    for pool in pools_mut(cluster).filter(|pool| pool["dynamicSchemaSpec"].is_null()) {
        let before = pools(old).iter().find(|it| it["name"] == pool["name"]).and_then(|it| it.get("dynamicSchemaSpec"));
        if let Some(schema) = before {
            pool["dynamicSchemaSpec"] = schema.clone();
        }
    }
    Ok(())
}

/// The template reaches the API server as a file and an argument, which are there exactly while it is named.
fn apply_pod_security(name: &str, spec: &mut Value) {
    let runtime = if text(&spec["kubernetesVersion"]).contains("k3s") { "k3s" } else { "rke2" };
    let path = format!("/etc/rancher/{runtime}/config/rancher-psact.yaml");
    let (argument, secret) =
        (json!(format!("admission-control-config-file={path}")), format!("{name}-admission-configuration-psact"));
    let template = text(&spec["defaultPodSecurityAdmissionConfigurationTemplateName"]).to_owned();
    let config = &mut spec["rkeConfig"];

    let mut files = config["machineSelectorFiles"].as_array().cloned().unwrap_or_default();
    files.retain(|it| it["fileSources"][0]["secret"]["name"] != secret);
    let mut arguments = match &config["machineGlobalConfig"][API_SERVER_ARGUMENTS] {
        Value::Null => Vec::new(),
        Value::Array(arguments) => arguments.clone(),
        lone => vec![lone.clone()],
    };
    if template.is_empty() {
        arguments.retain(|it| *it != argument);
    } else {
        let item = json!({"key": "admission-config-psact", "path": path, "hash": format!("hash-of-{template}")});
        files.push(json!({
            "machineLabelSelector": {"matchLabels": {"rke.cattle.io/control-plane-role": "true"}},
            "fileSources": [{"secret": {"name": secret, "items": [item]}, "configMap": {"name": ""}}],
        }));
        if !arguments.contains(&argument) {
            arguments.insert(0, argument);
        }
    }
    set_list(config, "machineSelectorFiles", files);
    if !arguments.is_empty() || config.get("machineGlobalConfig").is_some() {
        set_list(&mut config["machineGlobalConfig"], API_SERVER_ARGUMENTS, arguments);
    }
}

fn set_list(holder: &mut Value, key: &str, items: Vec<Value>) {
    if !items.is_empty() {
        holder[key] = items.into();
    } else if let Some(entries) = holder.as_object_mut() {
        entries.remove(key);
    }
}
