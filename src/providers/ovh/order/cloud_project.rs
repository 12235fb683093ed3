//! `ovh_cloud_project` and its data sources.

use super::prelude::*;

#[derive(Model)]
struct Facts {
    /// The project's id, which its objects take as `service_name`.
    project_id: Field<String>,
    /// The project's name in OpenStack.
    #[tf(reads = "projectName")]
    project_name: Field<String>,
    /// The name that the control panel shows.
    #[tf(optional, computed)]
    description: Field<String>,
    /// `full` or `restricted`.
    access: Field<String>,
    /// `creating`, `ok`, `suspended`, `deleting` or `deleted`.
    status: Field<String>,
}

/// Orders a Public Cloud project. Destroying it terminates the project.
#[derive(Model)]
pub struct Project {
    #[tf(flatten)]
    terms: BlockTerms,
    #[tf(flatten)]
    facts: Facts,
    /// The project's id.
    id: Field<String>,
    /// Whether destroying or replacing the project fails.
    #[tf(default = false, unsent, unreadable, recorded)]
    deletion_protection: Field<bool>,
    /// The name by which policies refer to the project.
    #[tf(reads = "iam.urn")]
    urn: Field<String>,
}

impl Service for Project {
    const ABOUT: About = About::resource(
        "ovh_cloud_project",
        Upstream::Sdk,
        Loses::Data("all that is in the project"),
        "CloudProject/Project",
    )
    .timeouts(TIMEOUTS)
    .adds(ADDED_TIMEOUTS)
    .pulumi_names(&[("urn", "ProjectURN")]);
    const OFFER: &'static Offer = &Offer::new("Public Cloud project", "cloud", "cloud/project", "project_id");

    fn protection(&self) -> Option<&'static str> {
        let advice = "The project is protected from deletion. Apply `deletion_protection = false` first.";
        self.deletion_protection.is_true().then_some(advice)
    }
}

/// Reads a Public Cloud project.
#[derive(Model)]
pub struct ProjectLookup {
    #[tf(flatten, with = (["service_name"], Attribute::required))]
    project: Listed,
}

#[derive(Model)]
#[tf(camel_case)]
struct Listed {
    #[tf(flatten, computed)]
    facts: Facts,
    /// The project's id.
    #[tf(reads = "project_id")]
    service_name: Field<String>,
    /// When it was created.
    creation_date: Field<String>,
    /// When it ends, if it is a trial.
    expiration: Field<String>,
    /// What access policies know it by.
    iam: Field<Iam>,
    /// Whether its quotas are kept from growing by themselves.
    manual_quota: Field<bool>,
    /// The order that bought it.
    order_id: Field<i64>,
    /// The plan that it was ordered on.
    plan_code: Field<String>,
    /// Whether the limits of a new project have been lifted.
    unleash: Field<bool>,
}

impl Lookup for ProjectLookup {
    type Client = Api;

    const ABOUT: About = About::data_source("ovh_cloud_project", Upstream::Framework, "Cloud/getProject");
    const DIALECT: &'static dyn Dialect = &Reading::one("cloud/project/{service_name}");
}

/// Lists the account's Public Cloud projects.
#[derive(Model)]
pub struct ProjectList {
    /// The projects.
    #[tf(set, reads = "items")]
    projects: Field<Vec<Listed>>,
}

impl Lookup for ProjectList {
    type Client = Api;

    const ABOUT: About = About::data_source("ovh_cloud_projects", Upstream::Framework, "Cloud/getProjects");
    const DIALECT: &'static dyn Dialect = &Reading::each("cloud/project", "project_id");
}
