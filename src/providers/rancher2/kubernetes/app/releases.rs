//! Helm releases as a collection. Each is read from Rancher's app and Helm's secret, and written by an order.

use std::sync::{Arc, OnceLock};

use async_trait::async_trait;

use super::orders::Order;
use super::{App, Release};
use crate::clients::rancher2::steve::charts::{APPS, Charts, Operation, is_failed, revision};
use crate::clients::rancher2::{Client, is_denial};
use crate::engine::prelude::*;
use crate::engine::{Errand, Reach, Refusal, Remote};
use crate::model::Object;
use crate::model::compare::equivalent;
use crate::planning::rancher2::chart_values;
use crate::planning::yaml;
use crate::providers::rancher2::dialect::Steve;
use crate::providers::rancher2::metadata::Metadata;
use crate::transport::json::text;
use crate::transport::wait::{self, Progress};

/// The private entry with `chart_version` as it was written, such as `~1.2`, and the version that this gave.
pub const RESOLVED: &str = "resolved";
const REPOSITORY_LABEL: &str = "catalog.cattle.io/cluster-repo-name";

/// The app's own object, of which only labels and annotations are written.
const OBJECTS: Steve = Steve { written: |_| json!({}), ..Steve::in_cluster::<App>(|_| APPS.clone()) };

pub struct Releases;
pub const RELEASES: Releases = Releases;

#[async_trait]
impl Dialect for Releases {
    async fn open(&self, errand: Errand<'_>) -> Result<Box<dyn Remote>> {
        let Errand { purpose, object, prior, call } = errand;
        let (client, app) = (call.connected::<Client>()?, App::from_value(object));
        let mut order = None;
        if matches!(purpose, Purpose::Create | Purpose::Update) {
            order = Some(Order::prepare(&app, purpose, &client, call).await?);
        }
        let mut resolved: Vec<(String, String)> = call.recall(RESOLVED).into_iter().collect();
        if let (Some(order), Some(asked)) = (&order, app.release.chart_version.non_empty()) {
            call.remember(RESOLVED, json!([asked, order.version]));
            resolved.insert(0, (asked.to_owned(), order.version.clone()));
        }
        let has_new_annotations = purpose == Purpose::Update && object.get("annotations") != prior.get("annotations");
        let (objects, prior_metadata) = (OBJECTS.open(errand).await?, Metadata::from_value(prior));
        let started = OnceLock::new();
        Ok(Box::new(Opened { client, objects, app, prior_metadata, has_new_annotations, order, resolved, started }))
    }

    fn locate(&self, object: &mut Value, call: &Call) -> Result<()> {
        OBJECTS.locate(object, call)
    }

    fn plan(&self, schema: &Object, planned: &mut Value, prior: &Value, call: &Call) -> Result<()> {
        OBJECTS.plan(schema, planned, prior, call)
    }

    fn needs(&self) -> Vec<&'static str> {
        OBJECTS.needs()
    }
}

struct Opened {
    client: Arc<Client>,
    objects: Box<dyn Remote>,
    app: App,
    prior_metadata: Metadata,
    /// They go into the chart too.
    has_new_annotations: bool,
    order: Option<Order>,
    resolved: Vec<(String, String)>,
    /// What Helm has been set to do, and the revision before that.
    started: OnceLock<(Operation, i64)>,
}

impl Opened {
    fn charts(&self) -> Charts<'_> {
        self.app.charts(&self.client)
    }

    fn address(&self) -> String {
        format!("{}/{}", self.app.namespace.text(), self.app.object.name.text())
    }

    /// The app as Kubernetes has it.
    async fn stored(&self) -> transport::Result<Json> {
        self.client.steve(self.app.object.cluster_id.text(), &APPS).get(&self.address()).await
    }

    /// Adds what the arguments of [`Release`] are at present, as far as the user may see that.
    async fn with_release(&self, mut app: Json) -> transport::Result<Json> {
        let chart = &app["spec"]["chart"]["metadata"];
        let version = text(&chart["version"]);
        let as_written = self.resolved.iter().find(|(_, resolved)| resolved == version);
        let mut release = json!({"chart_name": chart["name"], "chart_version": as_written.map_or(version, |it| &it.0)});
        if let Some(repository) = app["metadata"]["labels"].get(REPOSITORY_LABEL) {
            release["repo_name"] = repository.clone();
        }
        if let Some(values) = self.charts().values_of(&app).await? {
            if let Some(registry) = chart_values::registry(&values) {
                release["system_default_registry"] = registry.into();
            }
            release["values"] = yaml::render(&chart_values::without_surroundings(values)).into();
        }
        app["release"] = release;
        Ok(app)
    }

    async fn send_order(&self, revision: i64) -> transport::Result<()> {
        let Some(order) = &self.order else { return Ok(()) };
        let operation = self.charts().order(&order.repository, order.action, &order.input).await?;
        self.started.get_or_init(|| (operation, revision));
        Ok(())
    }

    fn is_as_planned(&self, live: &Json) -> bool {
        let planned = self.app.release.to_value();
        Release::schema().attributes.iter().all(|attribute| {
            let found = attribute.found_in(&live["release"]);
            found.is_some_and(|found| equivalent(attribute, planned.get(&attribute.name), &found))
        })
    }

    /// Helm has no say in the app's labels and annotations, so they are written afterwards.
    async fn write_metadata(&self, id: &str, stored: &Json) -> transport::Result<()> {
        let (current, none) = (&stored["metadata"], json!({}));
        let wanted = self.app.object.metadata.merged(&self.prior_metadata, current);
        if wanted.iter().any(|(name, map)| current.get(name).unwrap_or(&none) != map) {
            self.objects.edit(id, &|_| Ok(Some(json!({})))).await?;
        }
        Ok(())
    }
}

#[async_trait]
impl Remote for Opened {
    fn noun(&self) -> String {
        "release".into()
    }

    async fn get(&self, id: &str) -> transport::Result<Json> {
        self.with_release(self.objects.get(id).await?).await
    }

    async fn list(&self, query: &Query) -> transport::Result<Vec<Json>> {
        let mut apps = self.objects.list(query).await?;
        // Only the app that the arguments name has its release looked up.
        if let (Some(_), [app]) = (self.app.object.name.non_empty(), apps.as_mut_slice()) {
            *app = self.with_release(app.take()).await?;
        }
        Ok(apps)
    }

    async fn create(&self, _: &Json) -> transport::Result<Json> {
        self.send_order(0).await?;
        Ok(json!({"id": format!("{}.{}", self.app.object.cluster_id.text(), self.address())}))
    }

    async fn update(&self, _: &str, live: &Json, _: Json) -> transport::Result<Json> {
        if is_failed(live) || self.has_new_annotations || !self.is_as_planned(live) {
            self.send_order(revision(live)).await?;
        }
        Ok(live.clone())
    }

    async fn delete(&self, _: &str) -> transport::Result<()> {
        // Only a read can prove that it has gone already.
        self.stored().await?;
        let operation = self.charts().uninstall(&self.address()).await?;
        self.started.get_or_init(|| (operation, 0));
        Ok(())
    }

    fn reach(&self) -> Reach {
        Reach::Whole
    }

    fn is_amiss(&self, live: &Json) -> bool {
        is_failed(live)
    }

    fn refusal(&self, error: &transport::Error) -> Refusal {
        // A second uninstall does no harm.
        if self.order.is_none() && error.is(ErrorKind::ReplyLost) { Refusal::Busy } else { Refusal::Final }
    }

    fn created_at<'a>(&self, object: &'a Json) -> Option<&'a str> {
        self.objects.created_at(object)
    }

    async fn finish(&self, id: &str, _: Json) -> transport::Result<Json> {
        let (operation, before) =
            self.started.get().map_or((None, 0), |(operation, before)| (Some(operation), *before));
        let deployed = self.charts().wait_until_deployed(&self.address(), operation, before).await?;
        self.write_metadata(id, &deployed).await?;
        self.get(id).await
    }

    async fn gone(&self, _: &str) -> transport::Result<()> {
        let poll = || async {
            let app = match self.stored().await {
                Err(error) if error.is(ErrorKind::NotFound) || is_denial(&error) => return Ok(Progress::Done(())),
                outcome => outcome?,
            };
            if let Some((operation, _)) = self.started.get() {
                self.charts().check(operation).await?;
            }
            Ok(Progress::Pending(text(&app["spec"]["info"]["status"]).to_owned()))
        };
        wait::until("Helm to uninstall the release", poll).await
    }
}
