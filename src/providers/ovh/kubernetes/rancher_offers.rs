//! The plans and versions of Managed Rancher: those of a new server, and those that one can move to.

use crate::providers::ovh::prelude::*;

#[derive(Model)]
struct Offer {
    /// What `target_spec` calls it.
    name: Field<String>,
    /// `AVAILABLE`, `UNAVAILABLE` or, for a server's own plan, `CURRENT`.
    status: Field<String>,
    /// A code for why it is unavailable.
    cause: Field<String>,
    /// The same in words.
    message: Field<String>,
}

#[derive(Model)]
#[tf(camel_case)]
struct Version {
    #[tf(flatten)]
    offer: Offer,
    /// Where its changes are described.
    changelog_url: Field<String>,
}

/// Lists the plans that a new Rancher server can have.
#[derive(Model)]
pub struct Plans {
    /// The id of the Public Cloud project.
    #[tf(required, local, non_empty)]
    project_id: Field<String>,
    /// The plans.
    #[tf(set, reads = "items")]
    plans: Field<Vec<Offer>>,
}

impl Lookup for Plans {
    type Client = Api;

    const ABOUT: About =
        About::data_source("ovh_cloud_project_rancher_plan", Upstream::Framework, "CloudProject/getRancherPlan");
    const DIALECT: &'static dyn Dialect = &Reading::list("v2/publicCloud/project/{project_id}/reference/rancher/plan");
}

/// Lists the versions that a new Rancher server can have.
#[derive(Model)]
pub struct Versions {
    /// The id of the Public Cloud project.
    #[tf(required, local, non_empty)]
    project_id: Field<String>,
    /// The versions.
    #[tf(set, reads = "items")]
    versions: Field<Vec<Version>>,
}

impl Lookup for Versions {
    type Client = Api;

    const ABOUT: About =
        About::data_source("ovh_cloud_project_rancher_version", Upstream::Framework, "CloudProject/getRancherVersion");
    const DIALECT: &'static dyn Dialect =
        &Reading::list("v2/publicCloud/project/{project_id}/reference/rancher/version");
}

/// Lists the plans that a Rancher server can move to.
#[derive(Model)]
pub struct NextPlans {
    /// The server's id.
    #[tf(required, local, non_empty)]
    rancher_id: Field<String>,
    #[tf(flatten)]
    plans: Plans,
}

impl Lookup for NextPlans {
    type Client = Api;

    const ABOUT: About = About::data_source(
        "ovh_cloud_project_rancher_capabilities_plan",
        Upstream::Framework,
        "index/getCloudProjectRancherCapabilitiesPlan",
    );
    const DIALECT: &'static dyn Dialect =
        &Reading::list("v2/publicCloud/project/{project_id}/rancher/{rancher_id}/capabilities/plan");
}

/// Lists the versions that a Rancher server can be upgraded to.
#[derive(Model)]
pub struct NextVersions {
    /// The server's id.
    #[tf(required, local, non_empty)]
    rancher_id: Field<String>,
    #[tf(flatten)]
    versions: Versions,
}

impl Lookup for NextVersions {
    type Client = Api;

    const ABOUT: About = About::data_source(
        "ovh_cloud_project_rancher_capabilities_version",
        Upstream::Framework,
        "index/getCloudProjectRancherCapabilitiesVersion",
    );
    const DIALECT: &'static dyn Dialect =
        &Reading::list("v2/publicCloud/project/{project_id}/rancher/{rancher_id}/capabilities/version");
}
