//! The users of a Public Cloud project, who log in to OpenStack and to S3.

mod s3_credential;
mod s3_policy;
mod user;

use super::prelude::*;

const USERS_PATH: &str = "cloud/project/{service_name}/user";

pub fn register(registry: &mut Registry<Api>) {
    registry.resource::<user::User>().data_source::<user::UserLookup>().data_source::<user::UserList>();
    registry.resource::<s3_credential::Credential>();
    registry.data_source::<s3_credential::CredentialLookup>().data_source::<s3_credential::CredentialList>();
    registry.resource::<s3_policy::Policy>().data_source::<s3_policy::PolicyLookup>();
}

/// The attributes of what belongs to a user.
#[derive(Model)]
struct OfUser {
    #[tf(flatten)]
    project: InProject,
    /// The user's id.
    #[tf(required, replace, local, non_empty)]
    user_id: Field<String>,
}
