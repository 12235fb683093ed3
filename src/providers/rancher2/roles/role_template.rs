//! `rancher2_role_template`.

use super::rule::Rule;
use super::{builtin, ready_at_once};
use crate::clients::rancher2::Client;
use crate::clients::rancher2::roles::ROLE_TEMPLATES;
use crate::engine::prelude::*;
use crate::providers::rancher2::dialect::{Common, Norman, as_stored, by_mark};
use crate::transport::json::text;

const CONTEXTS: [&str; 2] = ["cluster", "project"];
/// Stands for `clusterCreatorDefault` or `projectCreatorDefault`, whichever the context makes count.
const CREATOR_DEFAULT: &str = "creatorDefault";

/// A set of permissions that can be granted in a cluster or in a project.
#[derive(Model)]
#[tf(camel_case, each_at_any_depth = &as_stored)]
pub struct RoleTemplate {
    /// The name that Rancher shows. It need not be unique.
    #[tf(required)]
    name: Field<String>,
    /// What the role is for.
    #[tf(optional, computed)]
    description: Field<String>,
    /// Where the role can be granted.
    #[tf(default = "cluster", one_of = CONTEXTS)]
    context: Field<String>,
    /// What the role allows. Leaving out every block keeps the rules that it has.
    #[tf(block, computed)]
    rules: Field<Vec<Rule>>,
    /// The role templates whose rules it inherits. Leaving the argument out keeps them; `[]` removes them.
    #[tf(optional, computed)]
    role_template_ids: Field<Vec<String>>,
    /// Grants the role to whoever creates a cluster or project, according to `context`.
    #[tf(default = false, wire = CREATOR_DEFAULT)]
    default_role: Field<bool>,
    /// Forbids new bindings to the role. Those that exist stay.
    #[tf(default = false)]
    locked: Field<bool>,
    /// Leaves the role out of Rancher's UI.
    #[tf(default = false)]
    hidden: Field<bool>,
    /// Grants the Kubernetes ClusterRole that is named as this role's id, in place of `rules`.
    #[tf(default = false)]
    external: Field<bool>,
    /// What an `external` role allows, for Rancher's own checks of who may grant it.
    #[tf(block, computed)]
    external_rules: Field<Vec<Rule>>,
    /// Marks a cluster role as administrative. Current servers store the mark and do not use it.
    #[tf(default = false)]
    administrative: Field<bool>,
    /// Whether the role comes with Rancher. Then only `locked` and `default_role` can change, and a destroy leaves it.
    builtin: Field<bool>,
    #[tf(flatten)]
    common: Common,
}

const TEMPLATES: Norman = ready_at_once(&ROLE_TEMPLATES);

impl Managed for RoleTemplate {
    type Client = Client;
    const ABOUT: About = About::resource("rancher2_role_template", Upstream::Sdk, Loses::Nothing, "index/RoleTemplate")
        .timeouts(Timeouts::minutes(10));
    const REST: Rest = by_mark(&TEMPLATES);

    fn validate(&self, diagnostics: &mut Diagnostics) {
        if self.administrative.is_true() && self.context.text() == "project" {
            diagnostics.invalid("administrative", "Only a role whose `context` is \"cluster\" can be administrative.");
        }
    }

    async fn plan(&mut self, plan: &Plan<Self>) -> Result<()> {
        let Some(prior) = &plan.prior else { return Ok(()) };
        builtin::refuse_dropped_changes(self, prior, &["locked", "default_role"])
    }

    fn amend_creation(&self, body: &mut Json) {
        let Some(is_default) = body.as_object_mut().and_then(|body| body.remove(CREATOR_DEFAULT)) else { return };
        for context in CONTEXTS {
            body[format!("{context}CreatorDefault")] = (is_default == true && self.context.text() == context).into();
        }
    }

    fn amend_update(&self, body: &mut Json, _: &Self, _: &Json, _: &Call) {
        self.amend_creation(body);
    }

    fn take(&mut self, object: &Json) -> Result<()> {
        Ok(self.absorb(&with_creator_default(object.clone()))?)
    }

    async fn delete(&self, cx: &Context<Client>) -> Result<()> {
        builtin::delete_unless_builtin(self, cx).await
    }
}

fn with_creator_default(mut object: Json) -> Json {
    let is_default = object[format!("{}CreatorDefault", text(&object["context"]))] == true;
    if let Some(fields) = object.as_object_mut() {
        fields.insert(CREATOR_DEFAULT.into(), is_default.into());
        // Or state would get the default, which is not what a role without a context has.
        fields.entry("context").or_insert("".into());
    }
    object
}

/// Finds a role template by name, and by context if one is given.
#[derive(Model)]
#[tf(camel_case)]
pub struct RoleTemplateLookup {
    /// The name that Rancher shows, such as `Cluster Owner`.
    #[tf(required, non_empty)]
    name: Field<String>,
    /// Where the role can be granted.
    #[tf(optional, computed, one_of = CONTEXTS)]
    context: Field<String>,
    /// What an external role allows. Blocks given here are replaced by the role's.
    #[tf(block, computed)]
    external_rules: Field<Vec<Rule>>,
    #[tf(flatten, computed)]
    found: RoleTemplate,
}

impl Lookup for RoleTemplateLookup {
    type Client = Client;
    const ABOUT: About = About::data_source("rancher2_role_template", Upstream::Sdk, "index/getRoleTemplate");
    const DIALECT: &'static dyn Dialect = &TEMPLATES;

    async fn search(&self, cx: &Context<Client>) -> Result<Found> {
        engine::search(&Self { name: self.name.clone(), context: self.context.clone(), ..Self::blank() }, cx).await
    }

    fn take(&mut self, found: Found) -> Result<()> {
        Ok(self.absorb(&with_creator_default(found.only()?))?)
    }
}
