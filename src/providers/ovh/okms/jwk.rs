//! `ovh_okms_service_key_jwk` and its data source.

use super::IDENTITY;
use super::service_key::{CURVES, KEYS, KeyLookup, LOSES, ONE_KEY, REST, ServiceKey, TYPES};
use crate::providers::ovh::prelude::*;

/// A key of your own, handed to a KMS as a JSON Web Key. Destroying it deactivates it first.
#[derive(Model)]
pub struct ImportedKey {
    /// Further data that is bound to the key.
    #[tf(optional, replace, unreadable)]
    context: Field<String>,
    /// The key, as a list of one.
    #[tf(required, replace, unreadable, min_items = 1, max_items = 1)]
    keys: Field<Vec<WholeKey>>,
    /// The kind of key: `EC`, `RSA` or `oct`.
    r#type: Field<String>,
    /// The key's length in bits.
    size: Field<i64>,
    /// What access policies know the key by.
    iam: Field<Iam>,
    #[tf(flatten, except = ["context", "type", "size", "curve", "operations"])]
    key: ServiceKey,
}

/// Numbers are in base64url, as RFC 7518 has them.
#[derive(Model)]
struct PublicKey {
    /// The key's id.
    kid: Field<String>,
    /// The kind of key. `oct` is a symmetric one.
    #[tf(required, one_of = TYPES)]
    kty: Field<String>,
    /// What the key may do: `encrypt`, `decrypt`, `sign`, `verify`, `wrapKey` or `unwrapKey`.
    #[tf(required, unordered)]
    key_ops: Field<Vec<String>>,
    /// The algorithm that the key is meant for.
    #[tf(optional, one_of = ["ES256", "ES384", "ES512", "PS256", "PS384", "PS512", "RS256", "RS384", "RS512"])]
    alg: Field<String>,
    /// Whether the key is meant to encrypt or to sign.
    #[tf(optional, one_of = ["enc", "sig"])]
    r#use: Field<String>,
    /// The curve of an `EC` key.
    #[tf(optional, one_of = CURVES)]
    crv: Field<String>,
    /// The x coordinate of an `EC` key, in base64url.
    #[tf(optional)]
    x: Field<String>,
    /// Its y coordinate.
    #[tf(optional)]
    y: Field<String>,
    /// The modulus of an `RSA` key, in base64url.
    #[tf(optional)]
    n: Field<String>,
    /// Its public exponent.
    #[tf(optional)]
    e: Field<String>,
}

/// The private parts say `replace` themselves, so that the versions of their write-only twins do too.
#[derive(Model)]
#[tf(each = |part: Attribute| part.optional().secret().replace())]
struct PrivateParts {
    /// The bytes of an `oct` key, in base64url.
    k: Field<String>,
    /// The private key of an `EC` key, or the private exponent of an `RSA` key.
    d: Field<String>,
    /// The first prime of an `RSA` key.
    p: Field<String>,
    /// Its second prime.
    q: Field<String>,
    /// Its private exponent modulo `p` − 1.
    dp: Field<String>,
    /// Its private exponent modulo `q` − 1.
    dq: Field<String>,
    /// The inverse of `q` modulo `p`.
    qi: Field<String>,
}

#[derive(Model)]
struct WholeKey {
    #[tf(flatten)]
    public: PublicKey,
    #[tf(flatten)]
    private: PrivateParts,
}

fn as_jwk() -> (String, String) {
    ("format".into(), "JWK".into())
}

impl ImportedKey {
    /// Nothing else of `keys` is ever read: a key cannot change, and another spelling of it would replace it.
    async fn learn_kid(&mut self, call: &Call) -> Result<()> {
        let keys = KEYS.of(self, call)?.objects;
        for key in self.keys.get_mut().into_iter().flatten().filter(|key| key.public.kid.is_unknown()) {
            let shown = keys.read(&[self.key.id.text()], &[&as_jwk()]).await?;
            key.public.kid = shown["keys"][0]["kid"].as_str().map(str::to_owned).into();
        }
        Ok(())
    }
}

impl Managed for ImportedKey {
    type Client = Api;

    const ABOUT: About = About::resource("ovh_okms_service_key_jwk", Upstream::Framework, LOSES, "Okms/ServiceKeyJWK")
        .identity(IDENTITY);
    const REST: Rest = REST;

    /// The framework reads after a write that leaves `kid` unknown.
    async fn read(&mut self, cx: &Context<Api>) -> Result<Presence> {
        let presence = engine::read(self, cx).await?;
        if presence == Presence::Present {
            self.learn_kid(cx).await?;
        }
        Ok(presence)
    }
}

/// Reads the public half of a KMS's key, as a JSON Web Key.
#[derive(Model)]
pub struct JwkLookup {
    #[tf(flatten, except = ["curve", "operations"])]
    key: KeyLookup,
    #[tf(flatten, computed)]
    shown: Shown,
}

#[derive(Model)]
struct Shown {
    /// The public key, as a list of one.
    keys: Field<Vec<PublicKey>>,
}

impl Lookup for JwkLookup {
    type Client = Api;

    const ABOUT: About =
        About::data_source("ovh_okms_service_key_jwk", Upstream::Framework, "Okms/getOkmsServiceKeyJwk");
    const DIALECT: &'static dyn Dialect = &ONE_KEY;

    fn amend_query(&self, query: &mut Query) {
        query.push(as_jwk());
    }
}
