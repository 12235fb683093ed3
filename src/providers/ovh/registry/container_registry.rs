//! `ovh_cloud_project_containerregistry` and its data sources.

use super::plans::Offer;
use super::{InRegistry, REGISTRIES, REGISTRIES_PATH, checksum};
use crate::engine::Remote;
use crate::providers::ovh::prelude::*;
use crate::transport::http::Method;

const NAME: &str = "ovh_cloud_project_containerregistry";

/// A private registry for container images and Helm charts.
#[derive(Model)]
pub struct ContainerRegistry {
    #[tf(flatten, only = ["service_name"])]
    project: InProject,
    #[tf(flatten)]
    facts: Facts,
    /// The id of the plan, which sets the limits. Defaults to the smallest, and can only move to a larger one.
    #[tf(optional, computed, keep_if_absent, sends = "planID", reads = "plan.id")]
    plan_id: Field<String>,
    /// That plan in full, as a list of one.
    #[tf(list, keep_if_absent, follows = ["plan_id"])]
    plan: Field<Offer>,
}

#[derive(Model)]
#[tf(camel_case)]
struct Facts {
    /// The id that OVHcloud gave the registry.
    id: Field<String>,
    /// The registry's name in the control panel.
    #[tf(required, non_empty)]
    name: Field<String>,
    /// The region, such as `GRA`.
    #[tf(required, replace, non_empty, same_as = str::eq_ignore_ascii_case)]
    region: Field<String>,
    /// The registry's address.
    url: Field<String>,
    /// The version of Harbor.
    version: Field<String>,
    /// How many bytes it holds.
    #[tf(volatile)]
    size: Field<i64>,
    /// Whether people log in with their OVHcloud identity.
    iam_enabled: Field<bool>,
    /// The id of the project.
    #[tf(reads = "projectID")]
    project_id: Field<String>,
    /// `READY`, or what the registry is doing or has failed at.
    #[tf(volatile)]
    status: Field<String>,
    /// When it was created.
    created_at: Field<String>,
    /// When it last changed.
    #[tf(volatile)]
    updated_at: Field<String>,
}

impl Managed for ContainerRegistry {
    type Client = Api;

    const ABOUT: About =
        About::resource(NAME, Upstream::Sdk, Loses::Data("its images and charts"), "CloudProject/ContainerRegistry")
            .identity(&[PROJECT, "id"])
            .timeouts(Timeouts { create: Some(60), ..Timeouts::minutes(30) })
            .adds(&["timeouts"]);
    const REST: Rest = Rest::object(&REGISTRIES, Proof::None);

    /// The API may show no region, which must not replace the registry.
    fn take(&mut self, object: &Json) -> Result<()> {
        let stored = self.facts.region.non_empty().map(str::to_owned);
        self.absorb(object)?;
        if self.facts.region.text().is_empty() {
            self.facts.region = stored.or_else(|| region_in(self.facts.url.text())).into();
        }
        Ok(())
    }

    async fn plan(&mut self, plan: &Plan<Self>) -> Result<()> {
        let Some(prior) = plan.prior.as_ref().map(Self::to_value) else { return Ok(()) };
        for name in [PROJECT, "region"].into_iter().filter(|name| self.to_value().get(name) != prior.get(name)) {
            let what = format!("The registry will be replaced. To keep it, set `{name}` to {}.", prior.get(name));
            plan.require_acceptance(name, what);
        }
        Ok(())
    }

    async fn create(&mut self, cx: &Context<Api>) -> Result<()> {
        engine::create(self, cx).await?;
        self.read_plan(cx).await
    }

    async fn read(&mut self, cx: &Context<Api>) -> Result<Presence> {
        let presence = engine::read(self, cx).await?;
        if presence == Presence::Present {
            self.read_plan(cx).await?;
        }
        Ok(presence)
    }

    async fn update(&mut self, prior: &Self, cx: &Context<Api>) -> Result<()> {
        let (mut job, registries) = (Job::open_update(self, prior, cx).await?, REGISTRIES.of(self, cx)?);
        let (id, plan_id) = (job.id(self), self.plan_id.or_default());
        let mut live = registries.get(&id).await?;
        live["plan"] = self.live_plan(cx).await?;
        job.check_rivals(self, prior, &live)?;
        if self.facts.name != prior.facts.name {
            registries.act(Method::PUT, &[&id], &json!({ "name": self.facts.name.text() })).await?;
        }
        if self.plan_id != prior.plan_id && live["plan"]["id"] != plan_id {
            registries.act(Method::PUT, &[&id, "plan"], &json!({ "planID": plan_id })).await.at("plan_id")?;
            // The status may still be that from before the write.
            let poll = || async {
                registries.progress(&registries.get(&id).await?)?;
                let has_moved = registries.objects.read(&[&id, "plan"], &[]).await?["id"] == plan_id;
                Ok(if has_moved { Progress::Done(()) } else { Progress::Pending("the former plan".into()) })
            };
            wait::until("the registry to move to its new plan", poll).await?;
        }
        job.finish(self, Json::Null).await?;
        self.read_plan(cx).await
    }
}

impl ContainerRegistry {
    async fn live_plan(&self, call: &Call) -> Result<Json> {
        Ok(REGISTRIES.of(self, call)?.objects.read(&[self.facts.id.text(), "plan"], &[]).await?)
    }

    async fn read_plan(&mut self, call: &Call) -> Result<()> {
        let plan = Offer::from_json(&self.live_plan(call).await?)?;
        (self.plan_id, self.plan) = (plan.id.clone(), plan.into());
        Ok(())
    }
}

/// `GRA` for `https://a1b2c3d4.gra7.container-registry.ovh.net`.
fn region_in(url: &str) -> Option<String> {
    let site = url.split_once(".container-registry.")?.0.rsplit_once('.')?.1;
    Some(site.trim_end_matches(|letter: char| letter.is_ascii_digit()).to_uppercase())
}

/// Reads a private registry.
#[derive(Model)]
pub struct RegistryLookup {
    #[tf(flatten, except = ["id"])]
    address: InRegistry,
    #[tf(flatten, computed)]
    facts: Facts,
}

impl Lookup for RegistryLookup {
    type Client = Api;

    const ABOUT: About = About::data_source(NAME, Upstream::Sdk, "CloudProject/getContainerRegistry");
    const DIALECT: &'static dyn Dialect = &REGISTRIES;
    const KEY: Option<&'static str> = Some("registry_id");
}

/// Lists the private registries of a project.
#[derive(Model)]
pub struct RegistryList {
    #[tf(flatten)]
    project: InProject,
    /// The registries.
    #[tf(reads = "items")]
    result: Field<Vec<Listed>>,
}

#[derive(Model)]
struct Listed {
    #[tf(flatten, computed)]
    facts: Facts,
}

impl Lookup for RegistryList {
    type Client = Api;

    const ABOUT: About = About::data_source(
        "ovh_cloud_project_containerregistries",
        Upstream::Sdk,
        "CloudProject/getContainerRegistries",
    );
    const DIALECT: &'static dyn Dialect = &Reading::list(REGISTRIES_PATH);

    fn take(&mut self, found: Found) -> Result<()> {
        self.absorb(&found.only()?)?;
        self.project.id = checksum(self.result.items().len(), self.result.items().iter().map(|it| &it.facts.id));
        Ok(())
    }
}
