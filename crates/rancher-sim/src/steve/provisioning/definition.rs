//! The fields of `clusters.provisioning.cattle.io`, and what Kubernetes does to a write with them.

use std::sync::LazyLock;

use serde_json::{Value, json};

use crate::exchange::{Outcome, text};
use crate::steve::invalid;

/// A text names a type, a list gives its items, and the key `*` the values of a map. `!` marks a required field.
static SPEC: LazyLock<Value> = LazyLock::new(|| {
    let (texts, generation) = (json!({"*": "string"}), json!({"generation": "integer"}));
    let reference = json!({
        "apiVersion": "string", "fieldPath": "string", "kind": "string", "name": "string", "namespace": "string",
        "resourceVersion": "string", "uid": "string",
    });
    let agent = json!({
        "appendTolerations": [{
            "effect": "string", "key": "string", "operator": "string", "tolerationSeconds": "integer", "value": "string",
        }],
        "overrideAffinity": {"nodeAffinity": "object", "podAffinity": "object", "podAntiAffinity": "object"},
        "overrideResourceRequirements": {"claims": ["object"], "limits": {"*": "either"}, "requests": {"*": "either"}},
        "schedulingCustomization": {
            "podDisruptionBudget": {"maxUnavailable": "string", "minAvailable": "string"},
            "priorityClass": {"preemptionPolicy": "string", "value": "integer"},
        },
    });
    let pool = json!({
        "autoscalingMaxSize": "integer", "autoscalingMinSize": "integer", "cloudCredentialSecretName": "string",
        "controlPlaneRole": "boolean", "displayName": "string", "drainBeforeDelete": "boolean",
        "drainBeforeDeleteTimeout": "string", "dynamicSchemaSpec": "string", "etcdRole": "boolean",
        "hostnameLengthLimit": "integer", "labels": texts, "!machineConfigRef": reference,
        "machineDeploymentAnnotations": texts, "machineDeploymentLabels": texts, "machineOS": "string",
        "maxUnhealthy": "string", "!name": "string", "nodeStartupTimeout": "string", "paused": "boolean",
        "quantity": "integer", "rollingUpdate": {"maxSurge": "either", "maxUnavailable": "either"},
        "taints": [{"!effect": "string", "!key": "string", "timeAdded": "string", "value": "string"}],
        "unhealthyNodeTimeout": "string", "unhealthyRange": "string", "workerRole": "boolean",
    });
    let selector = json!({
        "matchExpressions": [{"!key": "string", "!operator": "string", "values": ["string"]}], "matchLabels": texts,
    });
    let files = json!({
        "defaultPermissions": "string", "!name": "string",
        "items": [{"dynamic": "boolean", "hash": "string", "!key": "string", "!path": "string", "permissions": "string"}],
    });
    let drain = json!({
        "deleteEmptyDirData": "boolean", "disableEviction": "boolean", "enabled": "boolean", "force": "boolean",
        "gracePeriod": "integer", "ignoreDaemonSets": "boolean", "ignoreErrors": "boolean",
        "postDrainHooks": [{"annotation": "string"}], "preDrainHooks": [{"annotation": "string"}],
        "skipWaitForDeleteTimeoutSeconds": "integer", "timeout": "integer",
    });
    let etcd = json!({
        "disableSnapshots": "boolean", "snapshotRetention": "integer", "snapshotScheduleCron": "string",
        "s3": {
            "bucket": "string", "cloudCredentialName": "string", "endpoint": "string", "endpointCA": "string",
            "folder": "string", "region": "string", "skipSSLVerify": "boolean",
        },
    });
    let registries = json!({
        "configs": {"*": {
            "authConfigSecretName": "string", "caBundle": "string", "insecureSkipVerify": "boolean",
            "tlsSecretName": "string",
        }},
        "mirrors": {"*": {"endpoint": ["string"], "rewrite": texts}},
    });
    let rke = json!({
        "additionalManifest": "string", "chartValues": "object", "etcd": etcd, "etcdSnapshotCreate": generation,
        "dataDirectories": {"k8sDistro": "string", "provisioning": "string", "systemAgent": "string"},
        "etcdSnapshotRestore": {"generation": "integer", "name": "string", "restoreRKEConfig": "string"},
        "infrastructureRef": reference, "machineGlobalConfig": "object",
        "machinePoolDefaults": {"hostnameLengthLimit": "integer"}, "machinePools": [pool],
        "machineSelectorConfig": [{"config": "object", "machineLabelSelector": selector}],
        "machineSelectorFiles": [{"fileSources": [{"configMap": files, "secret": files}], "machineLabelSelector": selector}],
        "networking": {"stackPreference": "string"}, "provisionGeneration": "integer", "registries": registries,
        "rotateCertificates": {"generation": "integer", "services": ["string"]}, "rotateEncryptionKeys": generation,
        "upgradeStrategy": {
            "controlPlaneConcurrency": "string", "controlPlaneDrainOptions": drain, "workerConcurrency": "string",
            "workerDrainOptions": drain,
        },
    });
    json!({
        "agentEnvVars": [{"name": "string", "value": "string"}], "cloudCredentialSecretName": "string",
        "clusterAPIConfig": {"clusterName": "string"}, "clusterAgentDeploymentCustomization": agent,
        "defaultClusterRoleForProjectMembers": "string", "defaultPodSecurityAdmissionConfigurationTemplateName": "string",
        "enableNetworkPolicy": "boolean", "fleetAgentDeploymentCustomization": agent, "kubernetesVersion": "string",
        "localClusterAuthEndpoint": {"caCerts": "string", "enabled": "boolean", "fqdn": "string"},
        "redeploySystemAgentGeneration": "integer", "rkeConfig": rke,
    })
});

/// Drops unknown fields and nulls, and refuses a wrong type or a missing field.
pub fn conform(spec: &mut Value) -> Outcome<()> {
    conform_to(&SPEC, "spec", spec)
}

fn conform_to(shape: &Value, path: &str, value: &mut Value) -> Outcome<()> {
    match (shape, value) {
        (Value::Array(_), Value::Array(items)) => items.iter_mut().try_for_each(|it| conform_to(&shape[0], path, it)),
        (Value::Object(fields), Value::Object(entries)) => {
            let shape_of = |key: &str| [key, &format!("!{key}"), "*"].iter().find_map(|name| fields.get(*name));
            entries.retain(|key, entry| !entry.is_null() && shape_of(key).is_some());
            let mut required = fields.keys().filter_map(|key| key.strip_prefix('!'));
            if let Some(missing) = required.find(|key| !entries.contains_key(*key)) {
                return Err(invalid(format!("{path}.{missing}: Required value")));
            }
            entries.iter_mut().try_for_each(|(key, entry)| {
                shape_of(key).map_or(Ok(()), |shape| conform_to(shape, &format!("{path}.{key}"), entry))
            })
        }
        (_, value) => match (text(shape), &*value) {
            ("string" | "either", Value::String(_))
            | ("integer" | "either", Value::Number(_))
            | ("boolean", Value::Bool(_))
            | ("object", Value::Object(_)) => Ok(()),
            _ => Err(invalid(format!("{path}: Invalid value: {path} in body is of another type"))),
        },
    }
}
