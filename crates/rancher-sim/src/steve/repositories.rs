//! Chart repositories. Each offers the same few charts, and one whose address has `unreachable` in it fails.

use serde_json::{Value, json};

use super::{Place, Type, helm, invalid};
use crate::exchange::{Outcome, Reply, Request, text};
use crate::world::World;

pub(super) const API_VERSION: &str = "catalog.cattle.io/v1";
/// Each with its versions, newest first.
const CHARTS: [(&str, &[&str]); 4] = [
    ("podinfo", &["6.9.2", "6.9.1", "6.8.0"]),
    ("redis", &["21.2.0"]),
    ("rancher-monitoring", &["108.0.1", "107.2.0"]),
    ("rancher-monitoring-crd", &["108.0.1", "107.2.0"]),
];

pub(crate) static REPOSITORIES: Type = Type {
    is_namespaced: false,
    has_status: true,
    read: |world, place| place.get(world).cloned().or_else(|| built_in(place)),
    admit: |_, _, object, _| if object["spec"].is_object() { Ok(()) } else { Err(invalid("spec: Required value")) },
    written: download,
    actions: &[("install", helm::install), ("upgrade", helm::upgrade)],
    links: &[("info", info)],
    ..Type::new(API_VERSION, "ClusterRepo", "clusterrepos")
};

fn built_in(place: &Place) -> Option<Value> {
    (place.id == "rancher-charts").then(|| {
        json!({
            "metadata": {"name": place.id, "generation": 1, "resourceVersion": "1"},
            "spec": {"gitRepo": "https://git.rancher.io/charts", "gitBranch": "release-v2.13"},
            "status": {"observedGeneration": 1, "conditions": [{"type": "Downloaded", "status": "True"}]},
        })
    })
}

fn download(world: &mut World, place: &Place, _: Option<&Value>) {
    let place = place.clone();
    world.later(1, move |world| {
        let Some(repository) = place.get(world) else { return };
        let (spec, generation) = (&repository["spec"], &repository["metadata"]["generation"]);
        if repository["status"]["observedGeneration"] == *generation {
            return;
        }
        // The controller for HTTP and Git sets the other one's condition on a repository that is turned off.
        let is_off = spec["enabled"] == false;
        let name = if is_off || text(&spec["url"]).starts_with("oci://") { "OCIDownloaded" } else { "Downloaded" };
        let condition = match fault(world, &place.cluster, spec).filter(|_| !is_off) {
            Some(message) => json!({"type": name, "status": "False", "reason": "Error", "message": message}),
            None => json!({"type": name, "status": "True"}),
        };
        let mut conditions = repository["status"]["conditions"].as_array().cloned().unwrap_or_default();
        conditions.retain(|other| other["type"] != name);
        conditions.push(condition);
        let status = json!({"observedGeneration": generation, "conditions": conditions});
        place.change(world, |repository| repository["status"] = status);
    });
}

fn fault(world: &World, cluster: &str, spec: &Value) -> Option<String> {
    let [namespace, name] = ["namespace", "name"].map(|key| text(&spec["clientSecret"][key]));
    let secret = super::core::SECRETS.at(cluster, &format!("{namespace}/{name}"));
    if spec["clientSecret"].is_object() && secret.get(world).is_none() {
        return Some(format!("secrets \"{name}\" not found"));
    }
    let address = ["gitRepo", "url"].into_iter().map(|key| text(&spec[key])).find(|it| it.contains("unreachable"))?;
    Some(format!("Get \"{address}\": dial tcp: no such host"))
}

/// The `Chart.yaml` of the newest version that fits: any, an exact one, or `~MAJOR.MINOR`.
pub(super) fn chart(name: &str, version: &str) -> Outcome<Value> {
    let unknown = |message: String| Reply::error(500, "ServerError", message);
    let (_, versions) = CHARTS.iter().find(|it| it.0 == name).ok_or_else(|| unknown("no chart name found".into()))?;
    let fits = |it: &&&str| match version.strip_prefix('~') {
        Some(series) => it.starts_with(&format!("{series}.")),
        None => version.is_empty() || **it == version.trim_start_matches('v'),
    };
    let found = versions.iter().find(fits);
    let version = found.ok_or_else(|| unknown(format!("no chart version found for {name}-{version}")))?;
    let mut chart = json!({"apiVersion": "v2", "name": name, "version": version});
    if name == "rancher-monitoring" {
        chart["annotations"] = json!({
            "catalog.cattle.io/certified": "rancher",
            "catalog.cattle.io/auto-install": "rancher-monitoring-crd=match",
            "catalog.cattle.io/namespace": "cattle-monitoring-system",
            "catalog.cattle.io/release-name": name,
        });
    }
    Ok(chart)
}

/// A link's handler writes its reply itself, without Steve's headers.
fn info(_: &mut World, _: &Place, request: &Request) -> Outcome {
    let [name, version] = ["chartName", "version"].map(|key| request.query.get(key).map_or("", String::as_str));
    Ok(Reply::ok(json!({"chart": chart(name, version)?}).to_string().into()))
}
