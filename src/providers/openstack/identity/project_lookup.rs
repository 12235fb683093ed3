//! The data sources `openstack_identity_project_v3` and `openstack_identity_project_ids_v3`.

use crate::clients::openstack::keystone;
use crate::providers::openstack::shared::prelude::*;

#[derive(Model)]
struct Filter {
    #[tf(flatten)]
    base: Base,
    /// The exact name to look for.
    #[tf(optional)]
    name: Field<String>,
    /// The domain to look in.
    #[tf(optional, computed)]
    domain_id: Field<String>,
    /// The project or domain directly above.
    #[tf(optional)]
    parent_id: Field<String>,
    /// Whether to look among the enabled projects or the disabled ones.
    #[tf(default = true)]
    enabled: Field<bool>,
    /// Looks among domains in place of ordinary projects.
    #[tf(default = false)]
    is_domain: Field<bool>,
}

/// Finds one project. A user who may not list all projects finds those in which they have a role.
#[derive(Model)]
pub struct ProjectLookup {
    #[tf(flatten)]
    filter: Filter,
    /// The project's id, in place of all other arguments.
    #[tf(optional, unsent, reads = "id", conflicts_with = ["name", "domain_id", "parent_id", "enabled", "is_domain"])]
    project_id: Field<String>,
    /// What the project is for.
    description: Field<String>,
    /// The project's labels.
    #[tf(set)]
    tags: Field<Vec<String>>,
}

impl Lookup for ProjectLookup {
    type Client = Session;

    const ABOUT: About = About::data_source("openstack_identity_project_v3", Upstream::Sdk, "identity/getProject");
    const DIALECT: &'static dyn Dialect = &keystone::PROJECTS;
    const KEY: Option<&'static str> = Some("project_id");

    async fn search(&self, cx: &Cx) -> Result<Found> {
        match engine::search(self, cx).await {
            Err(error) if error.is(ErrorKind::Forbidden) && self.project_id.non_empty().is_none() => {
                let (service, query) =
                    (self.service(cx, ServiceType::Identity).await?, scalars(&self.to_json()).collect::<Query>());
                let mut own = keystone::own(&service, keystone::USER_PROJECTS).await?.list(NO_FILTER).await?;
                own.retain(|project| {
                    let fields: Query = scalars(project).collect();
                    query.iter().all(|wanted| fields.contains(wanted))
                });
                Ok(Found::new("project", query, own))
            }
            found => found,
        }
    }
}

/// Lists the ids of all projects that match.
#[derive(Model)]
pub struct ProjectIds {
    #[tf(flatten)]
    filter: Filter,
    /// A regular expression that the name must match.
    #[tf(optional, local, check = check::regex(), conflicts_with = ["name"])]
    name_regex: Field<String>,
    /// Labels, of which a project must have all.
    #[tf(optional, set, local)]
    tags: Field<Vec<String>>,
    /// Always empty.
    description: Field<String>,
    /// The projects' ids.
    ids: Field<Vec<String>>,
}

impl Lookup for ProjectIds {
    type Client = Session;

    const ABOUT: About =
        About::data_source("openstack_identity_project_ids_v3", Upstream::Sdk, "identity/getProjectIdsV3")
            .unfilled_upstream(&["description", "domain_id"]);
    const DIALECT: &'static dyn Dialect = &keystone::PROJECTS;

    /// Keystone filters by tag after it has cut a page, and a page left empty by that ends the list early.
    fn matches(&self, project: &Json) -> bool {
        let has = |tag: &String| project["tags"].as_array().into_iter().flatten().any(|own| own == tag);
        self.tags.items().iter().all(has)
    }

    fn take(&mut self, mut found: Found) -> Result<()> {
        let pattern = regex_lite::Regex::new(self.name_regex.text());
        let pattern = pattern.map_err(|error| Error::new(error.to_string()).at("name_regex"))?;
        found.objects.retain(|project| pattern.is_match(project["name"].as_str().unwrap_or_default()));
        self.filter.base.id.set(engine::list_id(&found.ids().join(",")));
        self.ids.set(found.ids());
        Ok(())
    }
}
