//! `rancher2_namespace`.

use super::limits::{CONTAINER_LIMIT, ContainerLimit, QuotaLimit, drop_blank_limit, is_blank};
use super::parent::{cluster_of, from_dotted, names_project, require_active_cluster};
use crate::clients::rancher2::norman::PROJECTS;
use crate::clients::rancher2::{Client, Type, is_denial};
use crate::engine::prelude::*;
use crate::providers::rancher2::dialect::{Common, Norman, as_stored};
use crate::transport::json::text;

pub static NAMESPACES: Type = Type::norman("namespace", "namespaces", "namespace");

/// A Kubernetes namespace in a project.
///
/// The import id may also be written `PROJECT_ID.NAME`.
#[derive(Model)]
#[tf(camel_case, each = as_stored)]
pub struct Namespace {
    /// The id of its project, or of its cluster for none. Another project of the same cluster takes it over as it is.
    #[tf(required, non_empty, same_as = |a, b| a.trim_end_matches(':') == b.trim_end_matches(':'))]
    project_id: Field<String>,
    /// The namespace's name, unique within the cluster.
    #[tf(required, non_empty, replace)]
    name: Field<String>,
    /// What the namespace is for.
    #[tf(optional)]
    description: Field<String>,
    /// The limits and requests of containers that state none. Defaults to the project's.
    #[tf(block, wire = CONTAINER_LIMIT)]
    container_resource_limit: Field<ContainerLimit>,
    /// Its share of the project's quota, which defaults to the project's `namespace_default_limit`. Rancher enforces it
    /// only in a project that has a quota.
    #[tf(block, computed)]
    resource_quota: Field<NamespaceQuota>,
    /// Has a create wait for a cluster that is not ready. Otherwise it fails.
    #[tf(default = false, local, unreadable, recorded)]
    wait_for_cluster: Field<bool>,
    #[tf(flatten)]
    common: Common,
}

#[derive(Clone, Model)]
struct NamespaceQuota {
    /// The amounts. It must set the same arguments as the project's quota does.
    #[tf(block, min_items = 1)]
    limit: Field<QuotaLimit>,
}

const DIALECT: Norman = Norman {
    place: |of, namespace| of.in_cluster(cluster_of(&namespace.get("project_id").as_id_part())),
    ..Norman::of(&NAMESPACES)
};

impl Namespace {
    fn cluster(&self) -> &str {
        cluster_of(self.project_id.text())
    }

    /// Empty for a namespace that is in no project.
    fn project(&self) -> &str {
        Some(self.project_id.text()).filter(|id| names_project(id)).unwrap_or_default()
    }

    /// Whether its container limits are the copy that Rancher makes of the project's, when it is sent none.
    async fn has_inherited_limit(&self, client: &Client) -> Result<bool> {
        if !self.container_resource_limit.is_known() || self.project().is_empty() {
            return Ok(false);
        }
        let project = match client.objects(&PROJECTS).get(self.project()).await {
            Err(error) if error.is(ErrorKind::NotFound) || is_denial(&error) => return Ok(false),
            outcome => outcome?,
        };
        let mut heir = Self::blank();
        heir.absorb(&json!({CONTAINER_LIMIT: project[CONTAINER_LIMIT]}))?;
        Ok(!project["resourceQuota"].is_null() && heir.container_limit() == self.container_limit())
    }

    fn container_limit(&self) -> Json {
        self.to_json()[CONTAINER_LIMIT].clone()
    }

    async fn move_to_project(&self, client: &Client) -> transport::Result<()> {
        let (of, input) = (NAMESPACES.in_cluster(self.cluster()), json!({"projectId": self.project()}));
        client.objects(&of).act(Some(self.common.id.text()), "move", &input, true).await.map(drop)
    }
}

impl Managed for Namespace {
    type Client = Client;
    const ABOUT: About = About::resource(
        "rancher2_namespace",
        Upstream::Sdk,
        Loses::Data("everything in it, workloads and volume claims included"),
        "index/Namespace",
    )
    .identity(&["project_id", "id"])
    .also_imports(from_dotted)
    .deleted_first()
    .timeouts(Timeouts::minutes(10));
    const REST: Rest = Rest::object(&DIALECT, Proof::Address("name"));

    fn amend_creation(&self, body: &mut Json) {
        body["projectId"] = self.project().into();
    }

    fn amend_update(&self, body: &mut Json, _: &Self, _: &Json, _: &Call) {
        // Only the action changes it.
        if let Some(body) = body.as_object_mut() {
            body.remove("projectId");
        }
    }

    fn take(&mut self, object: &Json) -> Result<()> {
        let mut object = object.clone();
        if text(&object["projectId"]).is_empty() {
            object["projectId"] = self.cluster().into();
        }
        if is_blank(&object["resourceQuota"]["limit"]) && !self.resource_quota.is_known() {
            object["resourceQuota"] = Json::Null;
        }
        drop_blank_limit(&mut object, &self.container_resource_limit);
        Ok(self.absorb(&object)?)
    }

    async fn plan(&mut self, plan: &Plan<Self>) -> Result<()> {
        let Some(prior) = plan.prior.as_ref().filter(|_| self.project_id.is_known()) else { return Ok(()) };
        if prior.cluster() != self.cluster() {
            plan.replace("project_id");
            let what = "`project_id` names another cluster than the namespace's. Upstream ignores that, and tetra \
                        replaces the namespace. To keep it, give it a project of its own cluster.";
            plan.require_acceptance("project_id", what);
        }
        Ok(())
    }

    async fn create(&mut self, cx: &Context<Client>) -> Result<()> {
        require_active_cluster(&cx.client, self.cluster(), self.wait_for_cluster.is_true()).await.at("project_id")?;
        engine::create(self, cx).await
    }

    async fn read(&mut self, cx: &Context<Client>) -> Result<Presence> {
        let had_limit = self.container_resource_limit.is_known();
        let presence = engine::read(self, cx).await?;
        if !had_limit && self.has_inherited_limit(&cx.client).await? {
            self.container_resource_limit = Field::Null;
        }
        Ok(presence)
    }

    async fn update(&mut self, prior: &Self, cx: &Context<Client>) -> Result<()> {
        if prior.cluster() != self.cluster() {
            let advice = "A namespace cannot move to another cluster. Plan again, now that its project is known.";
            return Err(Error::new(advice)).at("project_id");
        }
        let job = Job::open_update(self, prior, cx).await?;
        let [mut base, mut live] = [prior, prior].map(|it| Self::from_value(&it.to_value()));
        let id = job.id(self);
        job.take(&mut live, &job.remote.get(&id).await?)?;
        if !base.container_resource_limit.is_known() && live.has_inherited_limit(&cx.client).await? {
            base.container_resource_limit = live.container_resource_limit.clone();
        }
        // If someone else has moved it, the engine's comparison reports that.
        let moves = self.project() != prior.project() && live.project() == prior.project();
        if moves {
            self.move_to_project(&cx.client).await.at("project_id")?;
            cx.record_progress(&Self { project_id: self.project_id.clone(), ..Self::from_value(&prior.to_value()) });
            job.take(&mut live, &job.remote.get(&id).await?)?;
        }
        // Rancher's controller writes the quota too: it fills in the project's default, and removes it after a move.
        let leaves_quota_to_rancher = cx.config().get("resource_quota").is_empty();
        if leaves_quota_to_rancher {
            self.resource_quota = live.resource_quota.clone();
        }
        if leaves_quota_to_rancher || moves {
            base.resource_quota = live.resource_quota;
        }
        engine::update(self, &base, cx).await
    }
}

/// Finds a namespace by its project and name.
#[derive(Model)]
#[tf(camel_case)]
pub struct NamespaceLookup {
    /// The id of the namespace's project.
    #[tf(required, non_empty)]
    project_id: Field<String>,
    /// The namespace's name.
    #[tf(required, non_empty)]
    name: Field<String>,
    #[tf(flatten, computed, except = ["wait_for_cluster"])]
    found: Namespace,
}

impl Lookup for NamespaceLookup {
    type Client = Client;
    const ABOUT: About = About::data_source("rancher2_namespace", Upstream::Sdk, "index/getNamespace")
        .single_items(&["container_resource_limit", "resource_quota"]);
    const DIALECT: &'static dyn Dialect = &DIALECT;

    fn take(&mut self, found: Found) -> Result<()> {
        self.found.take(&found.only()?)
    }
}
