//! Projects, users, roles, limits and the catalog, on Keystone.

mod application_credential;
mod auth_scope;
mod catalog;
mod ec2_credential;
mod group;
mod limits;
mod membership;
mod project;
mod project_lookup;
mod role;
mod role_assignment;
mod token;
mod user;

use super::shared::prelude::*;

pub fn register(registry: &mut Registry<Session>) {
    registry
        .resource::<application_credential::ApplicationCredential>()
        .resource::<catalog::CatalogService>()
        .resource::<catalog::Endpoint>()
        .resource::<ec2_credential::Ec2Credential>()
        .resource::<group::Group>()
        .resource::<limits::Limit>()
        .resource::<limits::RegisteredLimit>()
        .resource::<membership::Membership>()
        .resource::<project::Project>()
        .resource::<role::Role>()
        .resource::<role_assignment::RoleAssignment>()
        .resource::<role_assignment::InheritedAssignment>()
        .resource::<user::User>()
        .data_source::<auth_scope::AuthScope>()
        .data_source::<catalog::EndpointLookup>()
        .data_source::<catalog::ServiceLookup>()
        .data_source::<group::GroupLookup>()
        .data_source::<project_lookup::ProjectIds>()
        .data_source::<project_lookup::ProjectLookup>()
        .data_source::<role::RoleLookup>()
        .data_source::<user::UserLookup>()
        .ephemeral::<application_credential::TemporaryCredential>()
        .ephemeral::<token::TemporaryToken>();
}

/// Upstream never moved a user or a role to another domain, which takes replacing it.
fn ask_before_moving(prior: &Field<String>, planned: &Field<String>, call: &Call) {
    if planned.non_empty().is_some_and(|domain| domain != prior.text()) {
        let what = format!(
            "Upstream does not apply a new `domain_id`. This plan replaces the object, which ends its role \
             assignments. To keep it, set `domain_id` to {:?}.",
            prior.text()
        );
        call.require_acceptance("domain_id", what);
    }
}

/// Upstream's schema has these names as optional, though Keystone refuses to go without.
fn require_name(name: &Field<String>, diagnostics: &mut Diagnostics) {
    if !name.is_unknown() && name.text().trim().is_empty() {
        diagnostics.error("name", "Missing name", "Keystone needs a `name` that is not empty.");
    }
}
