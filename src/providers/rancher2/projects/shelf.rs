//! What secrets, certificates and registries share. Each is a Kubernetes secret, for a project or for one namespace.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use super::namespace::NAMESPACES;
use super::parent::{cluster_of, from_dotted, names_project};
use crate::clients::rancher2::norman::PROJECTS;
use crate::clients::rancher2::{Client, Type};
use crate::engine::prelude::*;
use crate::framework::adoption::{Listing, Place};
use crate::providers::rancher2::dialect::{Common, Norman, as_stored};
use crate::transport::json::text;

/// Where a secret is kept, and what it is called.
#[derive(Model)]
#[tf(camel_case, each = as_stored)]
pub struct Shelf {
    /// The id of the project, as `CLUSTER:PROJECT`.
    #[tf(required, replace, check = check::text(project_id))]
    project_id: Field<String>,
    /// The one namespace of the project that has it. Left out, it belongs to the whole project.
    #[tf(optional, replace, omit_empty)]
    namespace_id: Field<String>,
    /// The name of the Kubernetes secret. Rancher requires it.
    #[tf(optional, replace)]
    name: Field<String>,
    /// What it is for.
    #[tf(optional)]
    description: Field<String>,
    #[tf(flatten)]
    common: Common,
}

/// The arguments by which a data source finds one.
#[derive(Model)]
#[tf(camel_case)]
pub struct ShelfSearch {
    /// The id of the project, as `CLUSTER:PROJECT`.
    #[tf(required, check = check::text(project_id))]
    project_id: Field<String>,
    /// The namespace to look in. Left out, the project's own are searched.
    #[tf(optional, keep_if_absent)]
    namespace_id: Field<String>,
    /// The name of the Kubernetes secret.
    #[tf(required, non_empty)]
    name: Field<String>,
    #[tf(flatten, computed)]
    found: Shelf,
}

fn project_id(id: &str) -> Result<(), String> {
    if names_project(id) { Ok(()) } else { Err("is not a project's id, such as \"c-x7k2p:p-4bd9q\"".into()) }
}

impl Shelf {
    /// Rancher would store a secret in another project's namespace, and then not show it in this one.
    pub async fn check(&self, client: &Client) -> Result<()> {
        let project = self.project_id.text();
        client.objects(&PROJECTS).get(project).await.at("project_id")?;
        let Some(name) = self.namespace_id.non_empty() else { return Ok(()) };
        let namespace =
            client.objects(&NAMESPACES.in_cluster(cluster_of(project))).get(name).await.at("namespace_id")?;
        match text(&namespace["projectId"]) {
            actual if actual == project => Ok(()),
            actual => {
                Err(Error::new(format!("The namespace {name:?} is in the project {actual:?}, not in {project:?}.")))
                    .at("namespace_id")
            }
        }
    }

    /// An id begins with the namespace, which for a project's own is named after the project.
    pub fn import(&mut self) -> Result<()> {
        let (project, id) = (self.project_id.text(), self.common.id.text());
        let Some((namespace, _)) = id.split_once(':') else {
            return Err(Error::new(format!("The id {id:?} does not have the form NAMESPACE:NAME.")));
        };
        if !project.ends_with(&format!(":{namespace}")) && project.replacen(':', "-", 1) != namespace {
            self.namespace_id = Field::Known(namespace.to_owned());
        }
        Ok(())
    }
}

/// The collection that holds `secret`: one of its project's, or one of all those in the project's namespaces.
pub fn place(of_project: &Type, of_namespace: &Type, secret: &Value) -> Type {
    let of = if secret.get("namespace_id").is_empty() { of_project } else { of_namespace };
    of.in_project(&secret.get("project_id").as_id_part())
}

/// Both of those collections.
pub fn list<M: Managed>(project: Place<'_>) -> Listing<'_> {
    Box::pin(async move {
        let mut scope = project.scope.clone();
        scope.set("namespace_id", "any");
        let mut all = engine::list_all::<M>(Place { scope: &scope, query: Query::new(), call: project.call }).await?;
        for found in &mut all {
            found.value.set("namespace_id", text(&found.json["namespaceId"]));
        }
        all.extend(engine::list_all::<M>(project).await?);
        Ok(all)
    })
}

pub const fn about(name: &'static str, loses: Loses, pulumi: &'static str) -> About {
    About::resource(name, Upstream::Sdk, loses, pulumi)
        .identity(&["project_id", "id"])
        .also_imports(from_dotted)
        .deleted_first()
        .timeouts(Timeouts::minutes(10))
}

pub const fn by_name(dialect: &'static Norman) -> Rest {
    Rest::object(dialect, Proof::Unique(&["namespace_id", "name"])).found_by(&["namespaceId", "name"])
}

/// Line breaks are allowed, because the `base64` command wraps its output.
pub fn decode(text: &str) -> Result<Vec<u8>, String> {
    BASE64_STANDARD.decode(text.split_whitespace().collect::<String>()).map_err(|_| "is not base64".to_owned())
}
