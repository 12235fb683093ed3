//! What every auth provider has: who may log in, and the switch whose turning off deletes them.

use super::dialect::{CLEANUP, Provider};
use crate::engine::Item;
use crate::engine::prelude::*;
use crate::providers::rancher2::dialect::{Common, as_stored};

pub const LOSS: &str = "the users who only ever logged in through it, the role bindings of its users and groups, \
    and their API keys";

#[derive(Model)]
#[tf(camel_case, each = as_stored)]
pub struct Access {
    /// Whether people can log in this way. Turning it off deletes the provider's users, bindings and API keys.
    #[tf(default = true)]
    enabled: Field<bool>,
    /// Who may log in: anyone whom the provider knows (`unrestricted`), `allowed_principal_ids` and the members of any
    /// cluster or project (`restricted`), or `allowed_principal_ids` alone (`required`).
    #[tf(default = "unrestricted", one_of = ["required", "restricted", "unrestricted"])]
    access_mode: Field<String>,
    /// Users and groups as the provider names them, such as `github_team://4711` or `okta_group://admins`.
    #[tf(optional)]
    allowed_principal_ids: Field<Vec<String>>,
    /// Rancher's name for the provider, which is also the id.
    name: Field<String>,
    /// The provider's type in Rancher's API.
    r#type: Field<String>,
    #[tf(flatten)]
    common: Common,
}

pub fn validate(config: &dyn Item, diagnostics: &mut Diagnostics) {
    let Access { access_mode, allowed_principal_ids: allowed, .. } = Access::from_value(&config.value());
    if matches!(access_mode.text(), "required" | "restricted") && !allowed.is_unknown() && allowed.items().is_empty() {
        let problem = format!("The access mode {:?} needs at least one allowed user or group.", access_mode.text());
        diagnostics.invalid("allowed_principal_ids", problem);
    }
}

/// What disabling the provider would delete.
pub fn data_at_risk(stored: &Value) -> Option<String> {
    let is_spared = stored.get("annotations").get(CLEANUP).as_str() == Some("user-locked");
    (Access::from_value(stored).enabled.is_true() && !is_spared).then(|| LOSS.to_owned())
}

pub fn warn_of_disabling(provider: &Provider, planned: &Value, prior: &Value, call: &Call) {
    let enabled = Access::from_value(planned).enabled;
    let Some(loss) = data_at_risk(prior).filter(|_| !enabled.is_true()) else { return };
    let cause =
        if enabled.is_unknown() { "If `enabled` turns out to be false," } else { "When `enabled` becomes false," };
    call.loses("enabled", format!("Disabling {} loses data", provider.id), format!("{cause} Rancher deletes {loss}."));
    if enabled.is_known() && provider.tested_as.is_none() {
        let what = "Upstream never sent `enabled = false`, so the provider may be in use whatever the configuration \
            says. Set `enabled = true` to keep it and its users.";
        call.require_acceptance("enabled", what);
    }
}

/// A provider that is not in use may still hold an earlier configuration, of which nothing unasked must stay.
pub fn clear_leftovers(config: &dyn Item, body: &mut Json, live: &Json) {
    let Ok(found) = config.hook_take(&Value::Null, live) else { return };
    if let (Some(body), Some(Json::Object(changes))) =
        (body.as_object_mut(), config.declaration().changes_json(found, config.value()))
    {
        body.extend(changes);
    }
}
