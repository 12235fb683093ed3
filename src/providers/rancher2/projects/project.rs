//! `rancher2_project`.

use super::limits::{CONTAINER_LIMIT, ContainerLimit, QuotaLimit, clear_others, drop_blank_limit, is_blank};
use super::parent::require_active_cluster;
use crate::clients::rancher2::Client;
use crate::clients::rancher2::norman::PROJECTS;
use crate::engine::prelude::*;
use crate::providers::rancher2::dialect::{Common, Norman, as_stored, by_mark};

const QUOTA: &str = "resourceQuota";
/// Norman has two fields for the block `resource_quota`: here each with its part of the block.
const QUOTA_HALVES: [(&str, &str); 2] =
    [(QUOTA, "project_limit"), ("namespaceDefaultResourceQuota", "namespace_default_limit")];

/// A group of namespaces in one cluster, which share members, secrets and a quota.
#[derive(Model)]
#[tf(camel_case, each = as_stored)]
pub struct Project {
    /// The id of the project's cluster.
    #[tf(required, non_empty, replace)]
    cluster_id: Field<String>,
    /// The name that Rancher shows. It need not be unique.
    #[tf(required, non_empty)]
    name: Field<String>,
    /// What the project is for.
    #[tf(optional)]
    description: Field<String>,
    /// The limits and requests of containers that state none.
    #[tf(block, wire = CONTAINER_LIMIT)]
    container_resource_limit: Field<ContainerLimit>,
    /// What the project may use. Both of its blocks must set the same arguments.
    #[tf(block)]
    resource_quota: Field<ProjectQuota>,
    /// Has a create wait for a cluster that is not ready. Otherwise it fails.
    #[tf(default = false, local, unreadable, recorded)]
    wait_for_cluster: Field<bool>,
    #[tf(flatten)]
    common: Common,
}

#[derive(Model)]
struct ProjectQuota {
    /// For all of the project's namespaces together.
    #[tf(block, min_items = 1)]
    project_limit: Field<QuotaLimit>,
    /// For each namespace that has no quota of its own.
    #[tf(block, min_items = 1)]
    namespace_default_limit: Field<QuotaLimit>,
}

fn split_quota(body: &mut Json) {
    let Some(block) = body.get(QUOTA).cloned() else { return };
    for (field, part) in QUOTA_HALVES {
        body[field] = if block.is_null() { Json::Null } else { json!({"limit": block[part]}) };
    }
}

const DIALECT: Norman = Norman::of(&PROJECTS);

impl Managed for Project {
    type Client = Client;
    const ABOUT: About = About::resource(
        "rancher2_project",
        Upstream::Sdk,
        Loses::Data("its secrets and the namespaces that were made through Rancher, with their workloads and volumes"),
        "index/Project",
    )
    .timeouts(Timeouts::minutes(10));
    const REST: Rest = by_mark(&DIALECT).found_by(&["clusterId"]);

    fn amend_creation(&self, body: &mut Json) {
        split_quota(body);
    }

    fn amend_update(&self, body: &mut Json, _: &Self, live: &Json, _: &Call) {
        split_quota(body);
        for path in [format!("/{CONTAINER_LIMIT}")].into_iter().chain(QUOTA_HALVES.map(|it| format!("/{}/limit", it.0)))
        {
            if let (Some(sent), Some(live)) = (body.pointer_mut(&path), live.pointer(&path)) {
                clear_others(sent, live);
            }
        }
    }

    fn take(&mut self, object: &Json) -> Result<()> {
        let mut joined = object.clone();
        let block = QUOTA_HALVES.map(|(field, part)| (part, object[field]["limit"].clone()));
        let is_none =
            block.iter().all(|(_, limit)| limit.is_null() || is_blank(limit) && !self.resource_quota.is_known());
        joined[QUOTA] = if is_none { Json::Null } else { block.into_iter().collect() };
        drop_blank_limit(&mut joined, &self.container_resource_limit);
        Ok(self.absorb(&joined)?)
    }

    async fn create(&mut self, cx: &Context<Client>) -> Result<()> {
        let waits = self.wait_for_cluster.is_true();
        require_active_cluster(&cx.client, self.cluster_id.text(), waits).await.at("cluster_id")?;
        engine::create(self, cx).await
    }
}

/// Finds a project by its cluster and name.
#[derive(Model)]
#[tf(camel_case)]
pub struct ProjectLookup {
    /// The id of the project's cluster.
    #[tf(required, non_empty)]
    cluster_id: Field<String>,
    /// The name that exactly one of the cluster's projects has, such as `Default` or `System`.
    #[tf(required, non_empty)]
    name: Field<String>,
    /// Kubernetes' unique id for the project.
    uuid: Field<String>,
    #[tf(flatten, computed, except = ["wait_for_cluster"])]
    found: Project,
}

impl Lookup for ProjectLookup {
    type Client = Client;
    const ABOUT: About = About::data_source("rancher2_project", Upstream::Sdk, "index/getProject")
        .single_items(&["container_resource_limit", "resource_quota"]);
    const DIALECT: &'static dyn Dialect = &DIALECT;

    fn take(&mut self, found: Found) -> Result<()> {
        let project = found.only()?;
        self.uuid.set(project["uuid"].as_str().unwrap_or_default());
        self.found.take(&project)
    }
}
