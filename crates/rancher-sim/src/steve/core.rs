//! Kubernetes' own types, with the validation of its API server.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde_json::{Value, json};

use super::{Place, Type, invalid};
use crate::exchange::{Outcome, Reply, Request, text};
use crate::world::World;

pub(crate) static SECRETS: Type =
    Type { admit: admit_secret, written: issue_token, shown: show_helm_data, ..Type::new("v1", "Secret", "secrets") };

pub(crate) static CONFIG_MAPS: Type = Type {
    admit: |_, _, object, old| {
        keep_only(object, &["data", "binaryData", "immutable"]);
        check_data(object, old)
    },
    ..Type::new("v1", "ConfigMap", "configmaps")
};

pub(crate) static STORAGE_CLASSES: Type = Type {
    is_namespaced: false,
    admit: admit_storage_class,
    ..Type::new("storage.k8s.io/v1", "StorageClass", "storageclasses")
};

/// Unknown fields are dropped, and empty ones are not written out.
fn keep_only(object: &mut Value, known: &[&str]) {
    let is_known = |key: &str| known.contains(&key) || matches!(key, "apiVersion" | "kind" | "metadata");
    let is_empty = |value: &Value| [Value::Null, json!(""), json!({}), json!([])].contains(value);
    if let Some(fields) = object.as_object_mut() {
        fields.retain(|key, value| is_known(key) && !is_empty(value));
    }
}

fn entries(map: &Value) -> impl Iterator<Item = (&String, &Value)> {
    map.as_object().into_iter().flatten()
}

fn check_data(object: &Value, old: Option<&Value>) -> Outcome<()> {
    let is_key =
        |key: &str| !key.is_empty() && key.bytes().all(|it| it.is_ascii_alphanumeric() || b"-_.".contains(&it));
    if let Some((key, _)) = entries(&object["data"]).find(|(key, value)| !is_key(key) || !value.is_string()) {
        return Err(invalid(format!("data[{key}]: Invalid value: not a valid config key")));
    }
    let frozen = old.filter(|old| old["immutable"] == true);
    match ["immutable", "data", "binaryData"].into_iter().find(|key| frozen.is_some_and(|old| old[key] != object[key]))
    {
        Some(key) => Err(invalid(format!("{key}: Forbidden: field is immutable when `immutable` is set"))),
        None => Ok(()),
    }
}

fn admit_secret(_: &World, _: &Place, object: &mut Value, old: Option<&Value>) -> Outcome<()> {
    let mut data = object["data"].as_object().cloned().unwrap_or_default();
    if data.values().any(|value| BASE64_STANDARD.decode(text(value)).is_err()) {
        return Err(Reply::error(400, "BadRequest", "illegal base64 data"));
    }
    data.extend(entries(&object["stringData"]).map(|(key, it)| (key.clone(), BASE64_STANDARD.encode(text(it)).into())));
    object["data"] = data.into();
    keep_only(object, &["data", "type", "immutable"]);
    if object["type"].is_null() {
        object["type"] = "Opaque".into();
    }
    if old.is_some_and(|old| old["type"] != object["type"]) {
        return Err(invalid(format!("type: Invalid value: {}: field is immutable", object["type"])));
    }
    let needed: &[&str] = match text(&object["type"]) {
        "kubernetes.io/tls" => &["tls.crt", "tls.key"],
        "kubernetes.io/ssh-auth" => &["ssh-privatekey"],
        "kubernetes.io/dockerconfigjson" => &[".dockerconfigjson"],
        _ => &[],
    };
    match needed.iter().find(|key| object["data"][key].is_null()) {
        Some(key) => Err(invalid(format!("data[{key}]: Required value"))),
        None => check_data(object, old),
    }
}

fn issue_token(world: &mut World, place: &Place, _: Option<&Value>) {
    if place.get(world).is_some_and(|secret| secret["type"] == "kubernetes.io/service-account-token") {
        place.change_later(world, 0, |secret| {
            secret["metadata"]["annotations"]["kubernetes.io/service-account.uid"] = "0c1d".into();
            for key in ["ca.crt", "namespace", "token"] {
                secret["data"][key] = BASE64_STANDARD.encode(format!("issued {key}")).into();
            }
        });
    }
}

/// Steve decodes the release in one of Helm's secrets on request, and otherwise leaves it out.
fn show_helm_data(secret: &mut Value, request: &Request) {
    let is_helms = secret["metadata"]["labels"]["owner"] == "helm";
    let Some(data) = secret.get_mut("data").and_then(Value::as_object_mut).filter(|_| is_helms) else { return };
    let release =
        data.remove("release").filter(|_| request.query.get("includeHelmData").is_some_and(|it| it == "true"));
    let decoded = release.and_then(|it| serde_json::from_slice(&BASE64_STANDARD.decode(text(&it)).ok()?).ok());
    data.extend(decoded.map(|release| ("release".to_owned(), release)));
}

fn admit_storage_class(_: &World, _: &Place, object: &mut Value, old: Option<&Value>) -> Outcome<()> {
    let fixed = ["provisioner", "parameters", "reclaimPolicy", "volumeBindingMode"];
    keep_only(object, &[&fixed[..], &["allowVolumeExpansion", "mountOptions", "allowedTopologies"]].concat());
    if object["provisioner"].is_null() {
        return Err(invalid("provisioner: Required value"));
    }
    let choices =
        [("reclaimPolicy", ["Delete", "Retain"]), ("volumeBindingMode", ["Immediate", "WaitForFirstConsumer"])];
    for (key, allowed) in choices {
        if object[key].is_null() {
            object[key] = allowed[0].into();
        }
        if !allowed.contains(&text(&object[key])) {
            return Err(invalid(format!("{key}: Unsupported value: {}", object[key])));
        }
    }
    match fixed.into_iter().find(|key| old.is_some_and(|old| old[key] != object[key])) {
        Some(key) => Err(invalid(format!("{key}: Forbidden: updates to {key} are forbidden."))),
        None => Ok(()),
    }
}
