//! `openstack_identity_project_v3`

use crate::clients::openstack::keystone;
use crate::providers::openstack::shared::prelude::*;

/// A project, which owns servers, volumes and networks; or a domain, which owns projects and users.
#[derive(Model)]
pub struct Project {
    #[tf(flatten)]
    base: Base,
    /// The project's name, unique within its domain. It must be set.
    #[tf(optional, same_as = same_trimmed)]
    name: Field<String>,
    /// What the project is for.
    #[tf(optional)]
    description: Field<String>,
    /// The domain that owns the project. Defaults to the parent's, or that of the provider's login.
    #[tf(optional, computed, replace)]
    domain_id: Field<String>,
    /// The project above this one. Defaults to the domain.
    #[tf(optional, computed, replace)]
    parent_id: Field<String>,
    /// Whether anyone can log in to the project.
    #[tf(default = true)]
    enabled: Field<bool>,
    /// Whether this is a domain and not an ordinary project.
    #[tf(default = false, replace)]
    is_domain: Field<bool>,
    /// Labels to search by. They cannot hold a comma or a slash.
    #[tf(optional, set, check = check::text(usable_tag))]
    tags: Field<Vec<String>>,
}

impl Managed for Project {
    type Client = Session;

    const ABOUT: About = About::resource(
        "openstack_identity_project_v3",
        Upstream::Sdk,
        Loses::Data("everything in it, if it is a domain"),
        "identity/Project",
    );
    const REST: Rest =
        Rest::object(&keystone::PROJECTS, Proof::Unique(&["name", "domain_id"])).found_by(&["name", "is_domain"]);

    fn validate(&self, diagnostics: &mut Diagnostics) {
        super::require_name(&self.name, diagnostics);
    }

    fn data_at_risk(&self) -> Option<String> {
        self.is_domain.is_true().then(|| "every project, user and group in the domain".to_owned())
    }

    async fn delete(&self, cx: &Cx) -> Result<()> {
        // Keystone deletes a domain only once it is disabled.
        if self.is_domain.is_true() && self.enabled.is_true() {
            let (projects, id) = (self.collection_of(cx, keystone::PROJECTS).await?, self.base.id.or_default());
            projects.update(&id, json!({"enabled": false})).await?;
            cx.undo_on_failure("enable the domain again", async move {
                projects.update(&id, json!({"enabled": true})).await.or_absent().map(drop)
            });
        }
        engine::delete(self, cx).await
    }
}

fn usable_tag(tag: &str) -> Result<(), String> {
    if tag.is_empty() || tag.contains([',', '/']) {
        return Err("must not be empty, or hold a comma or a slash".to_owned());
    }
    Ok(())
}
