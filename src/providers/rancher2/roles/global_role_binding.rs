//! `rancher2_global_role_binding`.

use super::ready_at_once;
use crate::clients::rancher2::Client;
use crate::clients::rancher2::roles::{GLOBAL_ROLE_BINDINGS, GLOBAL_ROLES};
use crate::engine::prelude::*;
use crate::providers::rancher2::dialect::{Common, Norman, as_stored};

/// Grants a global role to one user or one group.
#[derive(Model)]
#[tf(camel_case, each = as_stored)]
pub struct GlobalRoleBinding {
    /// The binding's name, which is also its id. Defaults to `grb-` and a random ending.
    #[tf(optional, computed, replace)]
    name: Field<String>,
    /// The role to grant, such as `admin`, `user` or `user-base`.
    #[tf(required, replace)]
    global_role_id: Field<String>,
    /// The user who gets the role. Give this or `group_principal_id`.
    #[tf(optional, computed, replace)]
    user_id: Field<String>,
    /// The group that gets the role, as its auth provider names it: `github_team://4711`.
    #[tf(optional, computed, replace)]
    group_principal_id: Field<String>,
    #[tf(flatten)]
    common: Common,
}

const BINDINGS: Norman = ready_at_once(&GLOBAL_ROLE_BINDINGS);

impl Managed for GlobalRoleBinding {
    type Client = Client;
    const ABOUT: About =
        About::resource("rancher2_global_role_binding", Upstream::Sdk, Loses::Nothing, "index/GlobalRoleBinding")
            .deleted_first()
            .timeouts(Timeouts::minutes(5));
    const REST: Rest = Rest::object(&BINDINGS, Proof::Address("name"));

    async fn create(&mut self, cx: &Context<Client>) -> Result<()> {
        cx.client.objects(&GLOBAL_ROLES).get(self.global_role_id.text()).await.at("global_role_id")?;
        if self.name.non_empty().is_none() {
            self.name.set(format!("grb-{:.12}", uuid::Uuid::new_v4().simple().to_string()));
        }
        engine::create(self, cx).await
    }
}

/// Finds a global role binding by name, and by role if one is given.
#[derive(Model)]
pub struct GlobalRoleBindingLookup {
    /// The binding's name.
    #[tf(required, non_empty)]
    name: Field<String>,
    #[tf(flatten, computed, filters = ["global_role_id"])]
    found: GlobalRoleBinding,
}

impl Lookup for GlobalRoleBindingLookup {
    type Client = Client;
    const ABOUT: About =
        About::data_source("rancher2_global_role_binding", Upstream::Sdk, "index/getGlobalRoleBinding");
    const DIALECT: &'static dyn Dialect = &BINDINGS;
}
