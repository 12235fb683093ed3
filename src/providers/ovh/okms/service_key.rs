//! `ovh_okms_service_key` and its data sources, and what it shares with an imported key.

use async_trait::async_trait;

use super::{IDENTITY, InKms};
use crate::engine::Remote;
use crate::providers::ovh::flat::{Habits, Opened, Refined};
use crate::providers::ovh::prelude::*;
use crate::transport::http::Method;

pub const KEYS: Flat = Flat::new("v2/okms/resource/{okms_id}/serviceKey", "id").status(Status {
    field: "state",
    ready: &["ACTIVE", "PRE_ACTIVE", "DEACTIVATED", "COMPROMISED"],
    failed: &[],
    gone: &["DESTROYED", "DESTROYED_COMPROMISED"],
});
pub const REST: Rest = Rest::object(&Refined(KEYS, DeactivatedFirst), Proof::None);
pub const LOSES: Loses = Loses::Data("the key that decrypts whatever was encrypted with it");
pub const ONE_KEY: Reading = Reading::one("v2/okms/resource/{okms_id}/serviceKey/{id}").parameters(&["format"]);
pub const TYPES: [&str; 3] = ["EC", "RSA", "oct"];
pub const CURVES: [&str; 3] = ["P-256", "P-384", "P-521"];

/// A key that a KMS makes and keeps. Destroying it deactivates it first.
#[derive(Model)]
#[tf(camel_case)]
pub struct ServiceKey {
    /// The key's id.
    pub id: Field<String>,
    #[tf(flatten)]
    kms: InKms,
    /// The key's name.
    #[tf(required, non_empty)]
    name: Field<String>,
    /// The kind of key. `oct` is a symmetric one.
    #[tf(required, replace, one_of = TYPES)]
    r#type: Field<String>,
    /// The key's length in bits: 128, 192 or 256 for `oct`, and 2048, 3072 or 4096 for `RSA`.
    #[tf(optional, computed, replace, check = key_size())]
    size: Field<i64>,
    /// The curve of an `EC` key.
    #[tf(optional, computed, replace, one_of = CURVES)]
    curve: Field<String>,
    /// What the key may do: `encrypt`, `decrypt`, `sign`, `verify`, `wrapKey` or `unwrapKey`.
    #[tf(required, replace, unordered)]
    operations: Field<Vec<String>>,
    /// Further data that is bound to the key.
    #[tf(optional, computed, replace, unreadable)]
    context: Field<String>,
    /// `ACTIVE`, `DEACTIVATED` or `COMPROMISED`.
    state: Field<String>,
    /// Why the key was deactivated, where the API tells.
    deactivation_reason: Field<String>,
    /// When it was created.
    created_at: Field<String>,
}

fn key_size() -> check::Check {
    check::Check::new(|size| match size.as_integer() {
        None | Some(128 | 192 | 256 | 2048 | 3072 | 4096) => Ok(()),
        Some(_) => Err("must be 128, 192, 256, 2048, 3072 or 4096".to_owned()),
    })
}

impl Managed for ServiceKey {
    type Client = Api;

    const ABOUT: About =
        About::resource("ovh_okms_service_key", Upstream::Framework, LOSES, "Okms/ServiceKey").identity(IDENTITY);
    const REST: Rest = REST;
}

/// An active key cannot be deleted.
#[derive(Clone, Copy)]
struct DeactivatedFirst;

#[async_trait]
impl Habits for DeactivatedFirst {
    async fn delete(&self, plain: &Opened, id: &str) -> transport::Result<()> {
        let key = plain.get(id).await?;
        if key["state"] == "ACTIVE" {
            let body = json!({ "name": key["name"], "state": "DEACTIVATED", "deactivationReason": "UNSPECIFIED" });
            plain.objects.write(Method::PUT, &[id], &body).await?;
        }
        plain.delete(id).await
    }
}

/// Reads a key of a KMS.
#[derive(Model)]
pub struct KeyLookup {
    #[tf(flatten, computed, except = ["context", "deactivation_reason"])]
    #[tf(with = (["okms_id", "id"], Attribute::required))]
    key: ServiceKey,
    /// What access policies know the key by.
    iam: Field<Iam>,
}

impl Lookup for KeyLookup {
    type Client = Api;

    const ABOUT: About = About::data_source("ovh_okms_service_key", Upstream::Framework, "Okms/getOkmsServiceKey");
    const DIALECT: &'static dyn Dialect = &ONE_KEY;
}

/// Reads the public half of a KMS's key, in PEM form.
#[derive(Model)]
pub struct PemLookup {
    #[tf(flatten)]
    key: KeyLookup,
    /// The public key, as a list of one.
    #[tf(reads = "keysPEM")]
    keys_pem: Field<Vec<Pem>>,
}

#[derive(Model)]
struct Pem {
    /// The key in PEM form.
    pem: Field<String>,
}

impl Lookup for PemLookup {
    type Client = Api;

    const ABOUT: About =
        About::data_source("ovh_okms_service_key_pem", Upstream::Framework, "Okms/getOkmsServiceKeyPem");
    const DIALECT: &'static dyn Dialect = &ONE_KEY;

    fn amend_query(&self, query: &mut Query) {
        query.push(("format".into(), "PEM".into()));
    }
}
