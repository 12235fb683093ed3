//! `rancher2_global_role`.

use super::rule::Rule;
use super::{builtin, ready_at_once};
use crate::clients::rancher2::Client;
use crate::clients::rancher2::roles::GLOBAL_ROLES;
use crate::engine::prelude::*;
use crate::providers::rancher2::dialect::{Common, Norman, as_stored, by_mark};

/// A set of permissions in Rancher itself, and optionally in every cluster that it manages.
#[derive(Model)]
#[tf(camel_case, each_at_any_depth = &as_stored)]
pub struct GlobalRole {
    /// The name that Rancher shows. It need not be unique.
    #[tf(required)]
    name: Field<String>,
    /// What the role is for.
    #[tf(optional, computed)]
    description: Field<String>,
    /// What the role allows in Rancher's own cluster. Leaving out every block keeps the rules that it has.
    #[tf(block, computed)]
    rules: Field<Vec<Rule>>,
    /// The ids of the role templates that it grants in every cluster but `local`.
    #[tf(optional)]
    inherited_cluster_roles: Field<Vec<String>>,
    /// Grants the role to each new user.
    #[tf(default = false)]
    new_user_default: Field<bool>,
    /// Whether the role comes with Rancher. Then only `new_user_default` can change, and a destroy leaves it.
    builtin: Field<bool>,
    /// The role's uid in Kubernetes.
    uuid: Field<String>,
    #[tf(flatten)]
    common: Common,
}

const ROLES: Norman = ready_at_once(&GLOBAL_ROLES);

impl Managed for GlobalRole {
    type Client = Client;
    const ABOUT: About =
        About::resource("rancher2_global_role", Upstream::Sdk, Loses::Data("every binding to it"), "index/GlobalRole")
            .timeouts(Timeouts::minutes(10));
    const REST: Rest = by_mark(&ROLES);

    fn data_at_risk(&self) -> Option<String> {
        <Self as Managed>::ABOUT.data_at_risk().filter(|_| !self.builtin.is_true())
    }

    async fn plan(&mut self, plan: &Plan<Self>) -> Result<()> {
        let Some(prior) = &plan.prior else { return Ok(()) };
        builtin::refuse_dropped_changes(self, prior, &["new_user_default"])
    }

    async fn delete(&self, cx: &Context<Client>) -> Result<()> {
        builtin::delete_unless_builtin(self, cx).await
    }
}

/// Finds a global role by name.
#[derive(Model)]
#[tf(camel_case)]
pub struct GlobalRoleLookup {
    /// The name that Rancher shows, such as `Admin`.
    #[tf(required, non_empty)]
    name: Field<String>,
    /// The role templates that it grants in every cluster but `local`. A value given here is replaced by the role's.
    #[tf(optional, computed, optional_upstream)]
    inherited_cluster_roles: Field<Vec<String>>,
    #[tf(flatten, computed)]
    found: GlobalRole,
}

impl Lookup for GlobalRoleLookup {
    type Client = Client;
    const ABOUT: About = About::data_source("rancher2_global_role", Upstream::Sdk, "index/getGlobalRole");
    const DIALECT: &'static dyn Dialect = &ROLES;

    async fn search(&self, cx: &Context<Client>) -> Result<Found> {
        engine::search(&Self { name: self.name.clone(), ..Self::blank() }, cx).await
    }
}
