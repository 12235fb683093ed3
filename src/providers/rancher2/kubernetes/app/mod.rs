//! `rancher2_app_v2`.

mod orders;
mod releases;

use self::releases::{RELEASES, RESOLVED};
use super::{InCluster, about};
use crate::clients::rancher2::Client;
use crate::clients::rancher2::steve::charts::Charts;
use crate::engine::prelude::*;
use crate::planning::rancher2::chart_values;
use crate::planning::yaml;
use crate::transport::json::text;

/// The private entry that holds Helm's words for a release that has failed.
const FAILURE: &str = "failure";

/// A Helm release, installed by Rancher from a chart in one of the cluster's repositories.
///
/// A chart that names another for its custom resource definitions gets that one too, and leaves it behind.
#[derive(Model)]
pub struct App {
    #[tf(flatten, except = ["resource_version"])]
    object: InCluster,
    /// The release's namespace. Rancher creates it if need be, and never deletes it.
    #[tf(required, non_empty, replace, wire = "metadata.namespace")]
    namespace: Field<String>,
    #[tf(flatten, under = "release")]
    release: Release,
    /// The project for the namespace, if the installation creates that.
    #[tf(optional, unsent, unreadable, recorded)]
    project_id: Field<String>,
    /// Has Helm wait until the release's workloads are ready.
    #[tf(default = true, unsent, unreadable, recorded)]
    wait: Field<bool>,
    /// Has Helm skip the chart's hooks when it installs or upgrades.
    #[tf(default = false, unsent, unreadable, recorded)]
    disable_hooks: Field<bool>,
    /// Has Helm skip checking the rendered objects against the cluster's schemas.
    #[tf(default = false, unsent, unreadable, recorded)]
    disable_open_api_validation: Field<bool>,
    /// Has an upgrade replace objects, not patch them.
    #[tf(default = false, unsent, unreadable, recorded)]
    force_upgrade: Field<bool>,
    /// Has an upgrade that fails delete the objects that it created.
    #[tf(default = false, unsent, unreadable, recorded)]
    cleanup_on_fail: Field<bool>,
    /// The cluster's name, as the chart is told it.
    #[tf(local)]
    cluster_name: Field<String>,
    /// `values` with Rancher's additions. Empty on a server that keeps values out of its apps, as 2.13 does.
    #[tf(local, follows = ["values", "system_default_registry", "chart_name", "chart_version"])]
    deployment_values: Field<String>,
}

/// What an upgrade replaces.
#[derive(Model)]
struct Release {
    /// The repository: a `rancher2_catalog_v2`'s name, or a built-in one such as `rancher-charts`.
    #[tf(required, non_empty, keep_if_absent)]
    repo_name: Field<String>,
    /// The chart's name in that repository.
    #[tf(required, non_empty)]
    chart_name: Field<String>,
    /// The chart's version. Defaults to the newest at installation, which then stays.
    #[tf(optional, computed, follows = ["chart_name"])]
    chart_version: Field<String>,
    /// The values that differ from the chart's, as YAML. Key order and quoting are no change.
    #[tf(optional, keep_if_absent, same_as = chart_values::same, check = check::text(yaml::is_mapping))]
    values: Field<String>,
    /// The registry that Rancher's charts take their images from. Defaults to the setting of that name.
    #[tf(optional, computed, keep_if_absent)]
    system_default_registry: Field<String>,
}

impl App {
    fn charts<'a>(&'a self, client: &'a Client) -> Charts<'a> {
        client.charts(self.object.cluster_id.text())
    }

    /// Fills in what every chart is told about its surroundings.
    async fn survey(&mut self, client: &Client) -> Result<()> {
        if self.cluster_name.non_empty().is_none() {
            self.cluster_name.set(self.charts(client).cluster_name().await.at("cluster_id")?);
        }
        if !self.release.system_default_registry.is_known() {
            self.release.system_default_registry.set(self.charts(client).default_registry().await?);
        }
        Ok(())
    }
}

impl Managed for App {
    type Client = Client;
    const ABOUT: About = about(
        "rancher2_app_v2",
        Loses::Data("all that the chart has installed, which may include volumes"),
        "index/AppV2",
        "CLUSTER_ID.NAMESPACE/NAME",
    );
    const REST: Rest = Rest::object(&RELEASES, Proof::Unique(&["name", "namespace"]));

    fn take(&mut self, object: &Json) -> Result<()> {
        self.deployment_values.set(yaml::render(&object["spec"]["values"]));
        Ok(self.absorb(object)?)
    }

    async fn plan(&mut self, plan: &Plan<Self>) -> Result<()> {
        let Some(prior) = &plan.prior else { return Ok(()) };
        if let Some(failure) = plan.recall::<String>(FAILURE) {
            let summary = format!("The release {:?} has failed, and will be upgraded again", prior.object.name.text());
            plan.warn("", summary, failure);
            self.deployment_values = Field::Unknown;
        }
        if self.project_id.is_known() && self.project_id.text() != prior.project_id.text() && !plan.is_imported() {
            let detail = "Rancher uses it only when it creates the namespace. Move that with a rancher2_namespace.";
            plan.warn("project_id", "A new `project_id` moves nothing", detail);
        }
        Ok(())
    }

    async fn create(&mut self, cx: &Context<Client>) -> Result<()> {
        self.survey(&cx.client).await?;
        let mut job = Job::open(self, Purpose::Create, cx).await?;
        // Rancher accepts the order anyway. Helm then refuses it, or takes the release over.
        if let Some(other) = job.remote.list(&Query::new()).await?.first() {
            return Err(engine::exists_already(&<Self as Managed>::ABOUT, text(&other["id"])));
        }
        let ordered = job.send_create(self).await?;
        match job.finish(self, ordered).await {
            Err(error) if error.is(ErrorKind::Conflict) => {
                let id = std::mem::replace(&mut self.object.id, Field::Null);
                Err(engine::exists_already(&<Self as Managed>::ABOUT, id.text()))
            }
            outcome => outcome,
        }
    }

    async fn read(&mut self, cx: &Context<Client>) -> Result<Presence> {
        let job = Job::open(self, Purpose::Read, cx).await?;
        let Some(app) = job.remote.get(self.object.id.text()).await.or_absent()? else { return Ok(Presence::Gone) };
        match job.remote.is_amiss(&app) {
            true => cx.remember(FAILURE, text(&app["spec"]["info"]["description"])),
            false => cx.forget(FAILURE),
        }
        job.take(self, &app)?;
        self.survey(&cx.client).await?;
        Ok(Presence::Present)
    }

    async fn update(&mut self, prior: &Self, cx: &Context<Client>) -> Result<()> {
        if self.release.chart_version.is_unknown() {
            cx.forget(RESOLVED);
        }
        self.survey(&cx.client).await?;
        engine::update(self, prior, cx).await?;
        cx.forget(FAILURE);
        Ok(())
    }
}
