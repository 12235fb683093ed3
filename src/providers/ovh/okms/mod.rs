//! What a KMS holds: credentials, secrets and keys.

mod credential;
mod jwk;
mod secret;
mod service_key;

use super::prelude::*;

const IDENTITY: &[&str] = &["okms_id", "id"];

pub fn register(registry: &mut Registry<Api>) {
    registry.resource::<credential::Credential>().resource::<secret::Secret>();
    registry.resource::<service_key::ServiceKey>().resource::<jwk::ImportedKey>();
    registry.data_source::<credential::CredentialLookup>().data_source::<secret::SecretLookup>();
    registry.data_source::<service_key::KeyLookup>().data_source::<service_key::PemLookup>();
    registry.data_source::<jwk::JwkLookup>();
}

#[derive(Model)]
struct InKms {
    /// The id of the KMS.
    #[tf(required, replace, local, non_empty)]
    okms_id: Field<String>,
}
