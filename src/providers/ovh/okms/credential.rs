//! `ovh_okms_credential` and its data source.

use super::{IDENTITY, InKms};
use crate::providers::ovh::prelude::*;

const CREDENTIALS: Flat = Flat::new("v2/okms/resource/{okms_id}/credential", "id").status(Status {
    field: "status",
    ready: &["READY", "EXPIRED"],
    failed: &["ERROR"],
    gone: &[],
});

/// A client certificate with which a program uses a KMS.
#[derive(Model)]
#[tf(camel_case)]
pub struct Credential {
    /// The credential's id.
    id: Field<String>,
    #[tf(flatten)]
    kms: InKms,
    /// The credential's name.
    #[tf(required, replace, non_empty)]
    name: Field<String>,
    /// What the credential is for.
    #[tf(optional, computed, replace)]
    description: Field<String>,
    /// The users, groups and service accounts whose rights it has.
    #[tf(required, replace, unordered, wire = "identityURNs")]
    identity_urns: Field<Vec<String>>,
    /// The kind of key: `ECDSA` or `RSA`.
    #[tf(optional, computed, replace)]
    certificate_type: Field<String>,
    /// A signing request in PEM form. With one, the private key never leaves you.
    #[tf(optional, computed, replace, unreadable)]
    csr: Field<String>,
    /// For how many days it is valid. OVHcloud's default is 365.
    #[tf(optional, computed, replace, unreadable)]
    validity: Field<i64>,
    /// The certificate.
    #[tf(wire = "certificatePEM")]
    certificate_pem: Field<String>,
    /// The private key that OVHcloud made, without `csr`. It is shown once, so an import lacks it.
    #[tf(sensitive, keep_if_absent, wire = "privateKeyPEM")]
    private_key_pem: Field<String>,
    /// Whether it was made from a signing request.
    #[tf(wire = "fromCSR")]
    from_csr: Field<bool>,
    /// `CREATING`, `READY`, `EXPIRED`, `DELETING` or `ERROR`.
    status: Field<String>,
    /// When it was created.
    created_at: Field<String>,
    /// When it expires.
    expired_at: Field<String>,
}

impl Managed for Credential {
    type Client = Api;

    const ABOUT: About = About::resource(
        "ovh_okms_credential",
        Upstream::Framework,
        Loses::Data("the access that its certificate and private key give"),
        "Okms/Credential",
    )
    .identity(IDENTITY)
    .timeouts(Timeouts { update: None, ..Timeouts::minutes(5) })
    .adds(&["timeouts"])
    .immutable();
    const REST: Rest = Rest::object(&CREDENTIALS, Proof::None);
}

/// Reads a client certificate of a KMS.
#[derive(Model)]
pub struct CredentialLookup {
    #[tf(flatten, computed, except = ["csr", "validity", "private_key_pem"])]
    #[tf(with = (["okms_id", "id"], Attribute::required))]
    credential: Credential,
}

impl Lookup for CredentialLookup {
    type Client = Api;

    const ABOUT: About = About::data_source("ovh_okms_credential", Upstream::Framework, "Okms/getOkmsCredential");
    const DIALECT: &'static dyn Dialect = &CREDENTIALS;
    const KEY: Option<&'static str> = Some("id");
}
