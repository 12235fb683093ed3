//! Apps, and the operations in which Rancher runs Helm. A release with the value `fail: true` fails.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde_json::{Value, json};

use super::core::SECRETS;
use super::repositories::{API_VERSION, chart};
use super::{LOCAL, NAMESPACES, Place, Type, store};
use crate::exchange::{Outcome, Reply, Request, text};
use crate::world::{Kind, World, random_suffix};

pub(crate) static APPS: Type =
    Type { has_status: true, actions: &[("uninstall", uninstall)], ..Type::new(API_VERSION, "App", "apps") };

pub(crate) static OPERATIONS: Type =
    Type { has_status: true, links: &[("logs", logs)], ..Type::new(API_VERSION, "Operation", "operations") };

/// Charts are told of one setting, which clients read through Steve.
pub(crate) static SETTINGS: Type = Type {
    is_namespaced: false,
    is_served: |_, _, cluster| cluster == LOCAL,
    read: |world, place| {
        let setting = world.get(Kind::Setting, &place.id).unwrap_or(&Value::Null);
        let value = [&setting["value"], &setting["default"]].map(text).into_iter().find(|it| !it.is_empty());
        let exists = !setting.is_null() || place.id == "system-default-registry";
        exists.then(|| json!({"metadata": {"name": place.id}, "value": value.unwrap_or_default()}))
    },
    ..Type::new("management.cattle.io/v3", "Setting", "settings")
};

/// Stands for the output of an operation's pod.
const LOG: &str = "simulator/log";

pub(super) fn install(world: &mut World, repository: &Place, request: &Request) -> Outcome {
    // Of several charts, some may be there already, so Rancher upgrades them.
    let may_exist = request.body["charts"].as_array().is_some_and(|charts| charts.len() > 1);
    deploy(world, repository, &request.body, may_exist)
}

pub(super) fn upgrade(world: &mut World, repository: &Place, request: &Request) -> Outcome {
    deploy(world, repository, &request.body, true)
}

fn deploy(world: &mut World, repository: &Place, input: &Value, may_exist: bool) -> Outcome {
    let (cluster, namespace) = (&repository.cluster, input["namespace"].as_str().unwrap_or("default"));
    let mut releases = Vec::new();
    for order in input["charts"].as_array().into_iter().flatten() {
        let mut metadata = chart(text(&order["chartName"]), text(&order["version"]))?;
        for (key, value) in order["annotations"].as_object().into_iter().flatten() {
            metadata["annotations"][key] = value.clone();
        }
        let app = APPS.at(cluster, &format!("{namespace}/{}", text(&order["releaseName"])));
        releases.push((app, metadata, order["values"].clone()));
    }
    if !store::has_namespace(world, cluster, namespace) {
        let mut created = json!({});
        if let Some(project) = input["projectId"].as_str().filter(|it| !it.is_empty()) {
            created["metadata"]["annotations"]["field.cattle.io/projectId"] = project.replace('/', ":").into();
        }
        NAMESPACES.at(cluster, namespace).put(world, created);
    }
    let repository = repository.id.clone();
    Ok(start(world, cluster, namespace, move |world| {
        releases.into_iter().try_for_each(|(app, metadata, values)| {
            if !may_exist && app.get(world).is_some() {
                return Err("INSTALLATION FAILED: cannot re-use a name that is still in use");
            }
            release(world, &app, &repository, &metadata, &values)
        })
    }))
}

/// Helm stores a secret for each revision, and Rancher derives the app from the latest, but for its values.
fn release(
    world: &mut World,
    place: &Place,
    repository: &str,
    metadata: &Value,
    values: &Value,
) -> Result<(), &'static str> {
    let mut app = place.get(world).cloned().unwrap_or_else(|| json!({}));
    let revision = app["spec"]["version"].as_i64().unwrap_or_default() + 1;
    let outcome = if values["fail"] == true { Err("timed out waiting for the condition") } else { Ok(()) };
    let status = if outcome.is_ok() { "deployed" } else { "failed" };
    let info = json!({"status": status, "description": outcome.err().unwrap_or("Complete")});

    let stored = json!({"name": place.name(), "version": revision, "info": info, "config": values});
    let secret = json!({
        "metadata": {"labels": {"owner": "helm", "name": place.name(), "status": status}},
        "type": "helm.sh/release.v1",
        "data": {"release": BASE64_STANDARD.encode(stored.to_string())},
    });
    secret_of(place, revision).put(world, secret);

    app["metadata"]["labels"]["catalog.cattle.io/cluster-repo-name"] = repository.into();
    app["metadata"]["annotations"]["objectset.rio.cattle.io/owner-name"] = secret_of(place, revision).name().into();
    app["spec"] = json!({
        "name": place.name(), "namespace": place.namespace(), "version": revision, "helmVersion": 3,
        "info": info, "chart": {"metadata": metadata},
    });
    app["status"] = json!({"observedGeneration": 1, "summary": {"state": status, "error": outcome.is_err()}});
    place.put(world, app);
    outcome
}

fn secret_of(app: &Place, revision: i64) -> Place {
    SECRETS.at(&app.cluster, &format!("{}/sh.helm.release.v1.{}.v{revision}", app.namespace(), app.name()))
}

fn uninstall(world: &mut World, place: &Place, _: &Request) -> Outcome {
    let app = place.clone();
    Ok(start(world, &place.cluster, place.namespace(), move |world| {
        let latest = app.get(world).and_then(|it| it["spec"]["version"].as_i64()).ok_or("release: not found")?;
        for revision in 1..=latest {
            secret_of(&app, revision).remove(world);
        }
        app.remove(world);
        Ok(())
    }))
}

fn start(
    world: &mut World,
    cluster: &str,
    namespace: &str,
    work: impl FnOnce(&mut World) -> Result<(), &'static str> + Send + 'static,
) -> Reply {
    let operation = OPERATIONS.at(cluster, &format!("{namespace}/helm-operation-{}", random_suffix()));
    let reply =
        json!({"type": "chartActionOutput", "operationName": operation.name(), "operationNamespace": namespace});
    operation.put(world, phase("in-progress", "running operation", ""));
    world.later(1, move |world| {
        let ended = match work(world) {
            Ok(()) => phase("active", "", "SUCCESS\n"),
            Err(cause) => phase("error", " exit code: 123", &format!("helm is running\nError: {cause}\n")),
        };
        operation.put(world, ended);
    });
    Reply::created(reply)
}

fn phase(name: &str, message: &str, log: &str) -> Value {
    let (is_running, has_failed) = (name == "in-progress", name == "error");
    let condition = |name: &str, holds: bool| json!({"type": name, "status": if holds { "True" } else { "False" }});
    json!({
        "metadata": {
            "annotations": {LOG: log},
            "state": {"name": name, "transitioning": is_running, "error": has_failed, "message": message},
        },
        "status": {"podCreated": true, "conditions": [condition("Reconciling", is_running), condition("Stalled", has_failed)]},
    })
}

fn logs(world: &mut World, place: &Place, _: &Request) -> Outcome {
    Ok(Reply::ok(place.get(world).map(|it| text(&it["metadata"]["annotations"][LOG])).unwrap_or_default().into()))
}
