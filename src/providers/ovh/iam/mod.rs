//! Who may do what: the account's users and groups, and IAM's policies.

mod identity_group;
mod identity_user;
mod oauth2_client;
mod permissions;
mod policy;
mod resource_group;
mod resource_tags;
pub(super) mod time;
mod user_token;

use super::prelude::*;

pub fn register(registry: &mut Registry<Api>) {
    registry.resource::<identity_group::Group>();
    registry.data_source::<identity_group::GroupLookup>().data_source::<identity_group::GroupList>();
    registry.resource::<identity_user::User>().resource::<user_token::Token>();
    registry.data_source::<identity_user::UserLookup>().data_source::<identity_user::UserList>();
    registry.resource::<oauth2_client::OauthClient>();
    registry.data_source::<oauth2_client::ClientLookup>().data_source::<oauth2_client::ClientList>();
    registry.resource::<permissions::PermissionsGroup>();
    registry.data_source::<permissions::GroupLookup>().data_source::<permissions::GroupList>();
    registry.data_source::<permissions::ActionList>().data_source::<permissions::TypeList>();
    registry.resource::<policy::Policy>();
    registry.data_source::<policy::PolicyLookup>().data_source::<policy::PolicyList>();
    registry.resource::<resource_group::ResourceGroup>().resource::<resource_tags::ResourceTags>();
    registry.data_source::<resource_group::GroupLookup>().data_source::<resource_group::GroupList>();
}

/// Whose an object of IAM is, and how old.
#[derive(Model)]
#[tf(camel_case)]
struct Origin {
    /// The account that owns it, or `ovh` for one of OVHcloud's own.
    owner: Field<String>,
    /// When it was created.
    created_at: Field<String>,
    /// When it last changed.
    #[tf(volatile)]
    updated_at: Field<String>,
}

/// Adds a field that the API wants even when it is empty. A body that has nothing is not sent, and stays so.
fn insist_on(body: &mut Json, field: &str, empty: Json) {
    if let Some(fields) = body.as_object_mut().filter(|fields| !fields.is_empty()) {
        fields.entry(field).or_insert(empty);
    }
}
