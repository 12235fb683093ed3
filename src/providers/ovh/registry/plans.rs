//! The plans that a registry can have.

use super::checksum;
use crate::providers::ovh::prelude::*;

const CAPABILITIES: Reading = Reading::list("cloud/project/{service_name}/capabilities/containerRegistry");

#[derive(Model)]
#[tf(camel_case)]
pub struct Offer {
    /// The plan's id, for a registry's `plan_id`.
    pub id: Field<String>,
    /// `SMALL`, `MEDIUM` or `LARGE`.
    name: Field<String>,
    /// Its code in the catalogue.
    code: Field<String>,
    /// What it includes, as a list of one.
    #[tf(list)]
    features: Field<Features>,
    /// Its limits, as a list of one.
    #[tf(list)]
    registry_limits: Field<Limits>,
    /// When it was first offered.
    created_at: Field<String>,
    /// When it last changed.
    updated_at: Field<String>,
}

#[derive(Model)]
struct Features {
    /// Whether images are scanned for vulnerabilities.
    vulnerability: Field<bool>,
}

#[derive(Model)]
#[tf(camel_case)]
struct Limits {
    /// How many bytes the registry can hold.
    image_storage: Field<i64>,
    /// How many requests it serves at once.
    parallel_request: Field<i64>,
}

/// Lists the regions that have private registries, each with its plans.
#[derive(Model)]
pub struct PlanList {
    #[tf(flatten)]
    project: InProject,
    /// The regions.
    #[tf(reads = "items")]
    result: Field<Vec<Regional>>,
}

#[derive(Model)]
#[tf(camel_case)]
struct Regional {
    /// The region, such as `GRA`.
    region_name: Field<String>,
    /// The plans on offer there.
    plans: Field<Vec<Offer>>,
}

impl Lookup for PlanList {
    type Client = Api;

    const ABOUT: About = About::data_source(
        "ovh_cloud_project_capabilities_containerregistry",
        Upstream::Sdk,
        "CloudProject/getCapabilitiesContainerRegistry",
    );
    const DIALECT: &'static dyn Dialect = &CAPABILITIES;

    fn take(&mut self, found: Found) -> Result<()> {
        self.absorb(&found.only()?)?;
        let regions = self.result.items();
        self.project.id = checksum(regions.len(), regions.iter().flat_map(|it| it.plans.items()).map(|plan| &plan.id));
        Ok(())
    }
}

/// Finds a plan for a private registry by its region and name.
#[derive(Model)]
pub struct PlanLookup {
    #[tf(flatten, only = ["service_name"])]
    project: InProject,
    /// The region, such as `GRA`.
    #[tf(required, local, non_empty)]
    region: Field<String>,
    /// `SMALL`, `MEDIUM` or `LARGE`.
    #[tf(required, local, non_empty)]
    plan_name: Field<String>,
    #[tf(flatten)]
    plan: Offer,
}

impl Lookup for PlanLookup {
    type Client = Api;

    const ABOUT: About = About::data_source(
        "ovh_cloud_project_capabilities_containerregistry_filter",
        Upstream::Sdk,
        "CloudProject/getCapabilitiesContainerFilter",
    );
    const DIALECT: &'static dyn Dialect = &CAPABILITIES;

    fn take(&mut self, found: Found) -> Result<()> {
        let (all, region, name) = (found.only()?, self.region.or_default(), self.plan_name.or_default());
        let regions = all["items"].as_array().into_iter().flatten().filter(|it| it["regionName"] == region);
        let plans = regions.filter_map(|it| it["plans"].as_array()).flatten().filter(|plan| plan["name"] == name);
        let plans = plans.cloned().collect();
        let query = vec![("region".into(), region), ("plan_name".into(), name)];
        Ok(self.plan.absorb(&Found::new("plan", query, plans).only()?)?)
    }
}
