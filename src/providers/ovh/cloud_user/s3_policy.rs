//! `ovh_cloud_project_user_s3_policy` and its data source.

use super::{OfUser, USERS_PATH};
use crate::providers::ovh::prelude::*;
use crate::transport::http::Method;

const NAME: &str = "ovh_cloud_project_user_s3_policy";
const ID: &str = "{service_name}/{user_id}";
const POLICIES: Flat = Flat::new(USERS_PATH, "id").document("policy").updated_with(&Method::POST);

/// What a project's user may do in S3. A user has one policy, and destroying it leaves one without statements.
#[derive(Model)]
pub struct Policy {
    #[tf(flatten)]
    user: OfUser,
    /// The policy, in JSON. Layout and the order of keys are no change.
    #[tf(required, check = check::parses::<Json>("JSON"), same_as = same_json)]
    policy: Field<String>,
}

fn same_json(one: &str, other: &str) -> bool {
    one.parse::<Json>().is_ok_and(|one| other.parse::<Json>().is_ok_and(|other| one == other))
}

impl Managed for Policy {
    type Client = Api;

    const ABOUT: About = About::resource(NAME, Upstream::Sdk, Loses::Nothing, "CloudProject/S3Policy")
        .import_id("SERVICE_NAME/USER_ID")
        .deleted_first();
    const REST: Rest = Rest::singleton(&POLICIES, "user_id").id(ID);

    fn removal(&self, _live: &Json) -> Option<Json> {
        Some(json!({ "policy": r#"{"Statement":[]}"# }))
    }

    /// A user who never had a policy may have none to read first.
    async fn create(&mut self, cx: &Context<Api>) -> Result<()> {
        let (users, body, user) = (POLICIES.of(self, cx)?, self.to_json(), self.user.user_id.or_default());
        users.act(Method::POST, &[&user, "policy"], &body).await?;
        self.user.project.id.set(format!("{}/{user}", self.user.project.service_name.text()));
        Ok(())
    }
}

/// Reads what a project's user may do in S3.
#[derive(Model)]
pub struct PolicyLookup {
    #[tf(flatten, computed, filters = ["service_name"], with = (["user_id"], Attribute::required))]
    policy: Policy,
}

impl Lookup for PolicyLookup {
    type Client = Api;

    const ABOUT: About = About::data_source(NAME, Upstream::Sdk, "CloudProject/getUserS3Policy");
    const DIALECT: &'static dyn Dialect = &Reading::one("cloud/project/{service_name}/user/{user_id}/policy").id(ID);
}
