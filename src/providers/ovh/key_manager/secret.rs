//! `ovh_cloud_key_manager_secret` and its data sources.

use super::{Located, Placement, Project, read_leaving, repair, show};
use crate::providers::ovh::iam::time;
use crate::providers::ovh::prelude::*;

const SECRETS: Route = Route::enveloped("keyManager/secret");
const PAYLOADS: Flat = Flat::new("v2/publicCloud/project/{service_name}/keyManager/secret", "id");

/// A key, certificate or password in the project's key manager. Only its metadata can change.
#[derive(Model)]
#[tf(camel_case)]
pub struct Secret {
    #[tf(flatten)]
    header: Header,
    #[tf(flatten)]
    placement: Placement,
    /// The secret's name.
    #[tf(required, replace, non_empty)]
    name: Field<String>,
    /// `SYMMETRIC`, `PUBLIC`, `PRIVATE`, `PASSPHRASE`, `CERTIFICATE` or `OPAQUE`.
    #[tf(required, replace, apply = keyword)]
    secret_type: Field<String>,
    /// The secret itself, in Base64.
    #[tf(optional, secret, replace, unreadable, omit_empty)]
    payload: Field<String>,
    /// What the payload is: `TEXT_PLAIN`, `APPLICATION_OCTET_STREAM`, `APPLICATION_PKIX_CERT` or `APPLICATION_PKCS8`.
    #[tf(optional, replace, omit_empty)]
    payload_content_type: Field<String>,
    /// The algorithm that a key is for, such as `AES` or `RSA`.
    #[tf(optional, replace, omit_empty, apply = keyword)]
    algorithm: Field<String>,
    /// A key's length in bits.
    #[tf(optional, replace)]
    bit_length: Field<i64>,
    /// The cipher mode that a key is for: `CBC` or `CTR`.
    #[tf(optional, replace, omit_empty, apply = keyword)]
    mode: Field<String>,
    /// When the secret stops being served, in RFC 3339 form.
    #[tf(optional, replace, omit_empty, apply = time::instant)]
    expiration: Field<String>,
    /// Labels of your own.
    #[tf(optional)]
    metadata: Field<Map>,
    /// The secret as OVHcloud observes it.
    #[tf(volatile)]
    current_state: Field<Observed>,
}

fn keyword(attribute: Attribute) -> Attribute {
    attribute.same_as(str::eq_ignore_ascii_case).convert(Conversion::UPPER_CASE)
}

#[derive(Model)]
#[tf(camel_case)]
struct Observed {
    /// The secret's name.
    name: Field<String>,
    /// What kind of secret it is.
    secret_type: Field<String>,
    /// What its payload is.
    payload_content_type: Field<String>,
    /// The algorithm that a key is for.
    algorithm: Field<String>,
    /// A key's length in bits.
    bit_length: Field<i64>,
    /// The cipher mode that a key is for.
    mode: Field<String>,
    /// When it stops being served.
    expiration: Field<String>,
    /// Its labels.
    metadata: Field<Map>,
    /// The URL by which OpenStack's services refer to it.
    secret_ref: Field<String>,
    /// `ACTIVE` once it can be used.
    status: Field<String>,
    #[tf(flatten)]
    located: Located,
}

impl Managed for Secret {
    type Client = Api;

    const ABOUT: About = SECRETS.about(
        "ovh_cloud_key_manager_secret",
        Loses::Data("the secret's payload"),
        "index/CloudKeyManagerSecret",
    );
    const REST: Rest = Rest::object(&SECRETS, Proof::None);

    fn amend_update(&self, body: &mut Json, _prior: &Self, live: &Json, _call: &Call) {
        repair(body, live, "metadata", json!({}));
    }

    async fn read(&mut self, cx: &Context<Api>) -> Result<Presence> {
        let choices = ["availability_zone", "payload_content_type", "algorithm", "bit_length", "mode", "expiration"];
        read_leaving(self, &choices, cx).await
    }
}

#[derive(Model)]
struct Shown {
    #[tf(flatten, except = [PROJECT])]
    header: Header,
    #[tf(flatten, only = ["name", "secret_type", "current_state"], computed)]
    secret: Secret,
    #[tf(flatten)]
    located: Located,
}

#[derive(Model)]
pub struct OfSecret {
    #[tf(flatten)]
    project: Project,
    /// The id of the `ovh_cloud_key_manager_secret`.
    #[tf(required, replace, local, non_empty)]
    secret_id: Field<String>,
}

/// Reads a secret, without its payload.
#[derive(Model)]
pub struct SecretLookup {
    #[tf(flatten)]
    of: OfSecret,
    #[tf(flatten)]
    shown: Shown,
    /// The secret's labels.
    metadata: Field<Map>,
}

impl Lookup for SecretLookup {
    type Client = Api;

    const ABOUT: About = source("ovh_cloud_key_manager_secret", "index/getCloudKeyManagerSecret");
    const DIALECT: &'static dyn Dialect = &SECRETS;
    const KEY: Option<&'static str> = Some("secret_id");

    fn take(&mut self, found: Found) -> Result<()> {
        show(self, &found.only()?)
    }
}

/// Lists the secrets of a project, without their payloads.
#[derive(Model)]
pub struct SecretList {
    #[tf(flatten)]
    project: Project,
    /// The secrets of all regions.
    secrets: Field<Vec<Shown>>,
}

impl Lookup for SecretList {
    type Client = Api;

    const ABOUT: About = source("ovh_cloud_key_manager_secrets", "index/getCloudKeyManagerSecrets");
    const DIALECT: &'static dyn Dialect = &SECRETS;

    fn take(&mut self, found: Found) -> Result<()> {
        show(self, &json!({ "secrets": found.objects }))
    }
}

/// Reads a secret's payload, which is then in state.
#[derive(Model)]
pub struct PayloadLookup {
    #[tf(flatten)]
    of: OfSecret,
    /// The secret itself.
    #[tf(sensitive)]
    payload: Field<String>,
}

impl Lookup for PayloadLookup {
    type Client = Api;

    const ABOUT: About = source("ovh_cloud_key_manager_secret_payload", "index/getCloudKeyManagerSecretPayload");
    const DIALECT: &'static dyn Dialect = &PAYLOADS;

    async fn search(&self, cx: &Context<Api>) -> Result<Found> {
        let reply = PAYLOADS.of(self, cx)?.objects.read_by_post(&[self.of.secret_id.text(), "payload"]).await?;
        Ok(Found::new("payload", Query::new(), Vec::from_iter(reply["payload"].is_string().then_some(reply))))
    }
}
