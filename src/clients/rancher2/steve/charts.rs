//! Chart repositories, and the Helm that Rancher runs in a pod for each order.

use serde::Deserialize;
use serde_json::{Value, json};

use super::{Kind, LOCAL, SECRETS, describe};
use crate::clients::rancher2::{Client, is_denial, norman};
use crate::transport::http::Request;
use crate::transport::json::text;
use crate::transport::wait::{self, Progress};
use crate::transport::{Error, ErrorKind, OrAbsent, Result};

const API_VERSION: &str = "catalog.cattle.io/v1";
pub static REPOSITORIES: Kind = Kind::global(API_VERSION, "ClusterRepo", "clusterrepos", "chart repo");
pub static APPS: Kind = Kind::namespaced(API_VERSION, "App", "apps", "app");
static OPERATIONS: Kind = Kind::namespaced(API_VERSION, "Operation", "operations", "Helm operation");
static SETTINGS: Kind = Kind::global("management.cattle.io/v3", "Setting", "settings", "setting");

const MOST_LOG_LINES: usize = 10;
/// Helm's words for an installation under a name that is taken.
const NAME_IN_USE: &str = "name that is still in use";

/// One run of Helm.
#[derive(Deserialize)]
pub struct Operation {
    #[serde(rename = "operationNamespace")]
    namespace: String,
    #[serde(rename = "operationName")]
    name: String,
}

#[derive(Clone, Copy)]
pub struct Charts<'a> {
    client: &'a Client,
    cluster: &'a str,
}

impl Client {
    pub fn charts<'a>(&'a self, cluster: &'a str) -> Charts<'a> {
        Charts { client: self, cluster }
    }
}

impl Charts<'_> {
    pub async fn cluster_name(self) -> Result<String> {
        Ok(text(&self.client.objects(&norman::CLUSTERS).get(self.cluster).await?["name"]).to_owned())
    }

    pub async fn default_registry(self) -> Result<String> {
        let setting = self.client.steve(LOCAL, &SETTINGS).get("system-default-registry").await.or_absent()?;
        Ok(setting.map(|it| text(&it["value"]).to_owned()).unwrap_or_default())
    }

    /// Waits until Rancher has read a repository.
    pub async fn wait_for(self, repository: &str) -> Result<()> {
        let poll = || async {
            let Some(found) = self.client.steve(self.cluster, &REPOSITORIES).get(repository).await.or_absent()? else {
                let message = format!("cluster {} has no chart repository {repository:?}", self.cluster);
                let hint = "Add it with a rancher2_catalog_v2, and make this resource depend on that.";
                return Err(Error::new(ErrorKind::Invalid, message).with_hint(hint));
            };
            download_progress(&found)
        };
        wait::until(&format!("Rancher to read the repository {repository}"), poll).await
    }

    /// The `Chart.yaml` of the newest version that fits.
    pub async fn find(self, repository: &str, name: &str, version: Option<&str>) -> Result<Value> {
        let query: Vec<_> = [("chartName", name)].into_iter().chain(version.map(|it| ("version", it))).collect();
        let repositories = self.client.steve(self.cluster, &REPOSITORIES);
        // A chart that is unknown gives a 500, and so does an index that has yet to reach Rancher's cache.
        let asked = wait::while_busy("the chart", |_| false, || repositories.follow(repository, "info", &query)).await;
        let reply = asked.map_err(|error| match error.status {
            Some(404 | 500) => error.with_kind(ErrorKind::Invalid).with_hint("Check `chart_name` and `chart_version`."),
            _ => error,
        })?;
        let chart = reply.json::<Value>()?.get_mut("chart").map(Value::take).unwrap_or_default();
        if chart["name"].is_string() && chart["version"].is_string() {
            Ok(chart)
        } else {
            Err(reply.unusable("it names no chart"))
        }
    }

    /// Starts an `install` or an `upgrade`.
    pub async fn order(self, repository: &str, action: &str, input: &Value) -> Result<Operation> {
        operation(self.client.steve(self.cluster, &REPOSITORIES).act(repository, action, input).await?)
    }

    pub async fn uninstall(self, app: &str) -> Result<Operation> {
        operation(self.client.steve(self.cluster, &APPS).act(app, "uninstall", &json!({})).await?)
    }

    /// The values that a release was given, unless the user may not read Helm's secret.
    pub async fn values_of(self, app: &Value) -> Result<Option<Value>> {
        let [namespace, name] = ["namespace", "name"].map(|key| text(&app["metadata"][key]));
        let secrets = self.client.steve(self.cluster, &SECRETS);
        let url = secrets.url_of(&format!("{namespace}/sh.helm.release.v1.{name}.v{}", revision(app)))?;
        match secrets.fetch(Request::get(url).query("includeHelmData", "true")).await {
            Ok(secret) => {
                let values = |release: &Value| release.get("config").filter(|it| it.is_object()).cloned();
                Ok(Some(&secret["data"]["release"])
                    .filter(|it| it.is_object())
                    .map(|it| values(it).unwrap_or(json!({}))))
            }
            Err(error) if is_denial(&error) || matches!(error.kind, ErrorKind::NotFound | ErrorKind::Unsupported) => {
                Ok(None)
            }
            Err(error) => Err(error),
        }
    }

    /// Gives the app once a revision after `before` is deployed. Fails with `Conflict` if the name was taken.
    pub async fn wait_until_deployed(self, id: &str, operation: Option<&Operation>, before: i64) -> Result<Value> {
        let poll = || async {
            let app = self.client.steve(self.cluster, &APPS).get(id).await.or_absent()?;
            let running = match operation {
                Some(operation) => self.check(operation).await?,
                None => None,
            };
            // The app alone would not tell our revision from someone else's.
            let app = match (running, app.filter(|app| revision(app) > before)) {
                (Some(state), _) => return Ok(Progress::Pending(state)),
                (None, None) => return Ok(Progress::Pending("Rancher does not show the release yet".into())),
                (None, Some(app)) => app,
            };
            let info = &app["spec"]["info"];
            match text(&info["status"]) {
                "deployed" => Ok(Progress::Done(app)),
                "failed" => Err(Error::new(ErrorKind::Other, format!("Helm failed: {}", text(&info["description"])))),
                status => Ok(Progress::Pending(status.to_owned())),
            }
        };
        wait::until("Helm to deploy the release", poll).await
    }

    /// The state of an operation that is still running. Fails with the end of Helm's output if it has failed.
    pub async fn check(self, operation: &Operation) -> Result<Option<String>> {
        let id = format!("{}/{}", operation.namespace, operation.name);
        let operations = self.client.steve(self.cluster, &OPERATIONS);
        // Operations are cleared away with their pods.
        let Some(found) = operations.get(&id).await.or_absent()? else { return Ok(None) };
        let state = &found["metadata"]["state"];
        if state["error"] != true {
            let is_running = state["transitioning"] == true || found["status"]["conditions"].is_null();
            return Ok(is_running.then(|| describe(&found)));
        }
        let log = operations.follow(&id, "logs", &[]).await.map(|reply| reply.text().to_string()).unwrap_or_default();
        let lines: Vec<_> = log.trim_end().lines().collect();
        let end = lines[lines.len().saturating_sub(MOST_LOG_LINES)..].join("\n  ");
        let kind = if end.contains(NAME_IN_USE) { ErrorKind::Conflict } else { ErrorKind::Other };
        let message = format!("Helm failed ({})\n\n  {end}", text(&state["message"]).trim());
        Err(Error::new(kind, message)
            .with_hint(format!("Rancher keeps the whole output for a while, in operation {id}.")))
    }
}

fn operation(reply: Value) -> Result<Operation> {
    Operation::deserialize(reply).map_err(|_| Error::new(ErrorKind::ReplyLost, "Rancher's reply names no operation"))
}

/// Helm counts each release's installations and upgrades.
pub fn revision(app: &Value) -> i64 {
    app["spec"]["version"].as_i64().unwrap_or_default()
}

pub fn is_failed(app: &Value) -> bool {
    app["spec"]["info"]["status"] == "failed"
}

/// Done once Rancher has read a repository as it now is, or has no need to.
pub fn download_progress(repository: &Value) -> Result<Progress<()>> {
    let (spec, status) = (&repository["spec"], &repository["status"]);
    if spec["enabled"] == false {
        return Ok(Progress::Done(()));
    }
    let wanted = if text(&spec["url"]).starts_with("oci://") { "OCIDownloaded" } else { "Downloaded" };
    let is_current = status["observedGeneration"].as_i64() >= repository["metadata"]["generation"].as_i64();
    let condition = status["conditions"].as_array().into_iter().flatten().find(|it| is_current && it["type"] == wanted);
    match condition.map(|it| (text(&it["status"]), text(&it["message"]))) {
        Some(("True", _)) => Ok(Progress::Done(())),
        Some(("False", message)) => {
            let name = text(&repository["metadata"]["name"]);
            Err(Error::new(ErrorKind::Other, format!("Rancher cannot read the repository {name}: {message}"))
                .with_hint("Check its address, branch and secret, and that the cluster can reach it."))
        }
        _ => Ok(Progress::Pending("not downloaded yet".into())),
    }
}
