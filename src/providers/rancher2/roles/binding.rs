//! `rancher2_cluster_role_template_binding` and `rancher2_project_role_template_binding`.

use std::time::Duration;

use super::ready_at_once;
use crate::clients::rancher2::Client;
use crate::clients::rancher2::norman::{CLUSTERS, PROJECTS};
use crate::clients::rancher2::roles::{CLUSTER_BINDINGS, PROJECT_BINDINGS, ROLE_TEMPLATES};
use crate::engine::Item;
use crate::engine::prelude::*;
use crate::providers::rancher2::dialect::{Common, Norman, as_stored};
use crate::transport::json::text;

/// How long Rancher gets to name the user in both ways. It never does for a user who does not exist.
const TIME_TO_FIND_USER: Duration = Duration::from_secs(10);

#[derive(Model)]
#[tf(camel_case, each = as_stored)]
struct Grant {
    /// The binding's name: lower-case letters, digits and hyphens, unique within its cluster or project.
    #[tf(required, replace)]
    name: Field<String>,
    /// The role to grant. It must have the binding's context, and not be locked.
    #[tf(required, replace)]
    role_template_id: Field<String>,
    /// The Rancher user who gets the role. A binding is for a user or for a group.
    #[tf(optional, computed, replace)]
    user_id: Field<String>,
    /// The user as an auth provider names them, such as `github_user://4711`. Rancher adds a user who is new to it.
    #[tf(optional, computed, replace)]
    user_principal_id: Field<String>,
    /// The Rancher group that gets the role.
    #[tf(optional, computed, replace)]
    group_id: Field<String>,
    /// The group as an auth provider names it, such as `github_team://4711`.
    #[tf(optional, computed, replace)]
    group_principal_id: Field<String>,
    #[tf(flatten)]
    common: Common,
}

/// Grants a role in one cluster to a user or a group.
#[derive(Model)]
#[tf(camel_case)]
pub struct ClusterBinding {
    /// The id of the cluster.
    #[tf(required, replace)]
    cluster_id: Field<String>,
    #[tf(flatten)]
    grant: Grant,
}

/// Grants a role in one project to a user or a group.
#[derive(Model)]
#[tf(camel_case)]
pub struct ProjectBinding {
    /// The id of the project, as `CLUSTER:PROJECT`.
    #[tf(required, replace)]
    project_id: Field<String>,
    #[tf(flatten)]
    grant: Grant,
}

const IN_CLUSTERS: Norman = ready_at_once(&CLUSTER_BINDINGS);
const IN_PROJECTS: Norman = ready_at_once(&PROJECT_BINDINGS);

const fn about(name: &'static str, pulumi: &'static str) -> About {
    About::resource(name, Upstream::Sdk, Loses::Nothing, pulumi).deleted_first().timeouts(Timeouts::minutes(10))
}

impl Managed for ClusterBinding {
    type Client = Client;
    const ABOUT: About = about("rancher2_cluster_role_template_binding", "index/ClusterRoleTemplateBinding");
    const REST: Rest =
        Rest::object(&IN_CLUSTERS, Proof::Unique(&["cluster_id", "name"])).found_by(&["clusterId", "name"]);

    async fn create(&mut self, cx: &Context<Client>) -> Result<()> {
        cx.client.objects(&CLUSTERS).get(self.cluster_id.text()).await.at("cluster_id")?;
        bind(self, cx).await
    }
}

impl Managed for ProjectBinding {
    type Client = Client;
    const ABOUT: About = about("rancher2_project_role_template_binding", "index/ProjectRoleTemplateBinding");
    const REST: Rest =
        Rest::object(&IN_PROJECTS, Proof::Unique(&["project_id", "name"])).found_by(&["projectId", "name"]);

    async fn create(&mut self, cx: &Context<Client>) -> Result<()> {
        cx.client.objects(&PROJECTS).get(self.project_id.text()).await.at("project_id")?;
        bind(self, cx).await
    }
}

async fn bind(binding: &mut dyn Item, cx: &Context<Client>) -> Result<()> {
    // Rancher answers an unknown role with 500, which would leave the fate of the create in doubt.
    let role = binding.value().get("role_template_id").as_id_part();
    cx.client.objects(&ROLE_TEMPLATES).get(&role).await.at("role_template_id")?;

    let mut job = Job::open(binding, Purpose::Create, cx).await?;
    let created = job.send_create(binding).await?;
    let is_half_named = |it: &Json| text(&it["userId"]).is_empty() != text(&it["userPrincipalId"]).is_empty();
    let lacks_name = is_half_named(&created);
    job.finish(binding, created).await?;
    if !lacks_name {
        return Ok(());
    }
    let id = job.id(binding);
    let fully_named = wait::until("Rancher to find the user", || async {
        let live = job.remote.get(&id).await?;
        Ok(if is_half_named(&live) { Progress::Pending("it has not yet".into()) } else { Progress::Done(live) })
    });
    match operation::at_most(TIME_TO_FIND_USER, fully_named).await {
        Ok(live) => job.take(binding, &live)?,
        Err(error) => {
            let detail = format!("{id} exists, but may grant nothing. Check that its user exists.\n\n{error}");
            cx.warn("", "Rancher has not found the binding's user", detail);
        }
    }
    Ok(())
}

/// Finds a binding by cluster and name, and by role if one is given.
#[derive(Model)]
pub struct ClusterBindingLookup {
    #[tf(flatten, computed, filters = ["role_template_id"], with = (["cluster_id", "name"], as_key))]
    found: ClusterBinding,
}

/// Finds a binding by project and name, and by role if one is given.
#[derive(Model)]
pub struct ProjectBindingLookup {
    #[tf(flatten, computed, filters = ["role_template_id"], with = (["project_id", "name"], as_key))]
    found: ProjectBinding,
}

fn as_key(attribute: Attribute) -> Attribute {
    attribute.required().non_empty()
}

impl Lookup for ClusterBindingLookup {
    type Client = Client;
    const ABOUT: About = About::data_source(
        "rancher2_cluster_role_template_binding",
        Upstream::Sdk,
        "index/getClusterRoleTemplateBinding",
    );
    const DIALECT: &'static dyn Dialect = &IN_CLUSTERS;
}

impl Lookup for ProjectBindingLookup {
    type Client = Client;
    const ABOUT: About = About::data_source(
        "rancher2_project_role_template_binding",
        Upstream::Sdk,
        "index/getProjectRoleTemplateBinding",
    );
    const DIALECT: &'static dyn Dialect = &IN_PROJECTS;
}
