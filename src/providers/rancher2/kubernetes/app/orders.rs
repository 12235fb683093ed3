//! What Rancher is asked to have Helm do.

use std::time::Duration;

use super::App;
use crate::clients::rancher2::Client;
use crate::engine::prelude::*;
use crate::planning::rancher2::chart_values;
use crate::planning::yaml;
use crate::transport::json::text;

const DEFAULT_TIMEOUT: Duration = Duration::from_mins(10);

/// An installation or an upgrade, ready to be sent to a repository.
pub struct Order {
    pub repository: String,
    pub action: &'static str,
    pub input: Json,
    /// The version that the repository has chosen.
    pub version: String,
}

impl Order {
    pub async fn prepare(app: &App, purpose: Purpose, client: &Client, call: &Call) -> Result<Self> {
        let (release, is_upgrade) = (&app.release, purpose == Purpose::Update);
        let (charts, repository) = (app.charts(client), release.repo_name.text().to_owned());
        charts.wait_for(&repository).await.at("repo_name")?;
        let asked = release.chart_version.non_empty();
        let chart = charts.find(&repository, release.chart_name.text(), asked).await.at("chart_name")?;
        let version = text(&chart["version"]).to_owned();
        if !is_upgrade {
            check_place(app, &chart["annotations"])?;
        }

        let values = yaml::parse(release.values.text()).map_err(|problem| Error::new(problem).at("values"))?;
        let cluster = [app.object.cluster_id.text(), app.cluster_name.text()];
        let values = chart_values::with_surroundings(values, cluster, release.system_default_registry.text());
        let mut list: Vec<_> = companion(&chart, &values["global"]).into_iter().collect();
        list.push(json!({
            "chartName": chart["name"],
            "version": version,
            "releaseName": app.object.name.text(),
            "values": values,
            "annotations": Field::<Map>::from_value(call.config().get("annotations")).or_default(),
        }));

        let timeout = call.config().get("timeouts").get(if is_upgrade { "update" } else { "create" }).as_id_part();
        let seconds = check::parse_duration(&timeout).unwrap_or(DEFAULT_TIMEOUT).as_secs();
        let mut input = json!({
            "namespace": app.namespace.text(),
            "timeout": format!("{}m{}s", seconds / 60, seconds % 60),
            // The chart cannot be installed before its definitions are in place.
            "wait": app.wait.is_true() || list.len() > 1,
            "noHooks": app.disable_hooks.is_true(),
            "disableOpenAPIValidation": app.disable_open_api_validation.is_true(),
        });
        if is_upgrade {
            input["cleanupOnFail"] = app.cleanup_on_fail.is_true().into();
            list.iter_mut().chain([&mut input]).for_each(|it| it["force"] = app.force_upgrade.is_true().into());
        } else {
            input["projectId"] = app.project_id.text().into();
        }
        input["charts"] = list.into();
        Ok(Self { repository, action: if is_upgrade { "upgrade" } else { "install" }, input, version })
    }
}

/// The chart that must be installed first, which an annotation names as `NAME=VERSION` or `NAME=match`.
fn companion(chart: &Json, global: &Json) -> Option<Json> {
    let wanted = chart["annotations"]["catalog.cattle.io/auto-install"].as_str().filter(|it| !it.is_empty())?;
    let (name, version) = wanted.split_once('=').unwrap_or((wanted, ""));
    let version = if matches!(version, "" | "match") { text(&chart["version"]) } else { version };
    Some(json!({"chartName": name, "version": version, "releaseName": name, "values": {"global": global}}))
}

/// Rancher's own charts work only under the name, and in the namespace, that they state.
fn check_place(app: &App, annotations: &Json) -> Result<()> {
    if annotations["catalog.cattle.io/certified"] != "rancher" {
        return Ok(());
    }
    for (argument, given, key) in
        [("name", &app.object.name, "release-name"), ("namespace", &app.namespace, "namespace")]
    {
        let needed = text(&annotations[format!("catalog.cattle.io/{key}")]);
        if !needed.is_empty() && needed != given.text() {
            let chart = app.release.chart_name.text();
            return Err(Error::new(format!("The chart {chart} needs `{argument} = {needed:?}`.")).at(argument));
        }
    }
    Ok(())
}
