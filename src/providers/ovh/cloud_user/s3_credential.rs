//! `ovh_cloud_project_user_s3_credential` and its data sources.

use super::OfUser;
use crate::providers::ovh::prelude::*;

const NAME: &str = "ovh_cloud_project_user_s3_credential";
const PATH: &str = "cloud/project/{service_name}/user/{user_id}/s3Credentials";
const CREDENTIALS: Flat = Flat::new(PATH, "access");

/// A pair of keys with which a project's user signs S3 requests.
#[derive(Model)]
pub struct Credential {
    #[tf(flatten, with = (["id"], |id: Attribute| id.reads("access")))]
    user: OfUser,
    /// The access key.
    #[tf(reads = "access")]
    access_key_id: Field<String>,
    /// The secret key.
    #[tf(sensitive, keep_if_absent, reads = "secret")]
    secret_access_key: Field<String>,
    /// The same as `user_id`.
    #[tf(local)]
    internal_user_id: Field<String>,
}

impl Managed for Credential {
    type Client = Api;

    const ABOUT: About = About::resource(
        NAME,
        Upstream::Sdk,
        Loses::Data("the keys that clients sign with"),
        "CloudProject/S3Credential",
    )
    .identity(&[PROJECT, "user_id", "id"])
    .immutable();
    const REST: Rest = Rest::object(&CREDENTIALS, Proof::None);

    fn amend_creation(&self, body: &mut Json) {
        *body = Json::Null;
    }

    fn take(&mut self, object: &Json) -> Result<()> {
        self.internal_user_id = self.user.user_id.clone();
        Ok(self.absorb(object)?)
    }

    async fn read(&mut self, cx: &Context<Api>) -> Result<Presence> {
        let presence = engine::read(self, cx).await?;
        if presence == Presence::Present && self.secret_access_key.text().is_empty() {
            self.secret_access_key.set(secret(&self.user, self.access_key_id.text(), cx).await?);
        }
        Ok(presence)
    }
}

async fn secret(user: &OfUser, access_key: &str, call: &Call) -> Result<String> {
    let reply = CREDENTIALS.of(user, call)?.objects.read_by_post(&[access_key, "secret"]).await?;
    reply["secret"].as_str().map(Into::into).ok_or_else(|| Error::new("OVHcloud's reply has no secret key."))
}

/// Reads the secret key that belongs to a user's S3 access key.
#[derive(Model)]
pub struct CredentialLookup {
    #[tf(flatten)]
    user: OfUser,
    /// The access key.
    #[tf(required, local, non_empty)]
    access_key_id: Field<String>,
    /// The secret key.
    #[tf(sensitive, reads = "secret")]
    secret_access_key: Field<String>,
}

impl Lookup for CredentialLookup {
    type Client = Api;

    const ABOUT: About = About::data_source(NAME, Upstream::Sdk, "CloudProject/getUserS3Credential");
    const DIALECT: &'static dyn Dialect = &CREDENTIALS;

    async fn search(&self, cx: &Context<Api>) -> Result<Found> {
        let secret = secret(&self.user, self.access_key_id.text(), cx).await?;
        let keys = json!({ "id": self.user.project.service_name.text(), "secret": secret });
        Ok(Found::new("S3 key", Query::new(), vec![keys]))
    }
}

/// Lists a user's S3 access keys.
#[derive(Model)]
pub struct CredentialList {
    #[tf(flatten)]
    user: OfUser,
    /// The access keys.
    #[tf(reads = "items[].access")]
    access_key_ids: Field<Vec<String>>,
}

impl Lookup for CredentialList {
    type Client = Api;

    const ABOUT: About =
        About::data_source("ovh_cloud_project_user_s3_credentials", Upstream::Sdk, "CloudProject/getUserS3Credentials");
    const DIALECT: &'static dyn Dialect = &Reading::list(PATH).id("{service_name}/{user_id}");
}
