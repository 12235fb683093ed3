//! `ovh_dbaas_logs_token`, and `ovh_dbaas_logs_encryption_key` with its data source.

use super::{Dates, InService, TIMEOUTS, TIMEOUTS_WITHOUT_UPDATE, operated};
use crate::providers::ovh::prelude::*;

const TOKENS: Flat = operated("dbaas/logs/{service_name}/token", "tokenId");
const KEYS: Flat = operated("dbaas/logs/{service_name}/encryptionKey", "encryptionKeyId");

/// A token with which a program uses a cluster's Graylog and OpenSearch APIs.
#[derive(Model)]
#[tf(camel_case)]
pub struct Token {
    /// The same as `token_id`.
    #[tf(reads = "tokenId")]
    id: Field<String>,
    #[tf(flatten)]
    service: InService,
    /// The token's id.
    token_id: Field<String>,
    /// The token's name.
    #[tf(required, replace, non_empty)]
    name: Field<String>,
    /// The cluster for which it is valid. Defaults to the service's default cluster.
    #[tf(optional, computed, replace)]
    cluster_id: Field<String>,
    /// The token itself.
    #[tf(sensitive)]
    value: Field<String>,
    #[tf(flatten)]
    dates: Dates,
}

impl Managed for Token {
    type Client = Api;

    const ABOUT: About =
        About::resource("ovh_dbaas_logs_token", Upstream::Framework, Loses::Nothing, "Dbaas/LogsToken")
            .identity(&["service_name", "token_id"])
            .timeouts(TIMEOUTS_WITHOUT_UPDATE)
            .adds(&["timeouts"])
            .immutable();
    const REST: Rest = Rest::object(&TOKENS, Proof::None).keyed_by("token_id");
}

/// A public PGP key with which a stream's archives are encrypted.
#[derive(Model)]
#[tf(camel_case)]
pub struct EncryptionKey {
    /// The same as `encryption_key_id`.
    #[tf(reads = "encryptionKeyId")]
    id: Field<String>,
    #[tf(flatten)]
    service: InService,
    /// The key's id.
    encryption_key_id: Field<String>,
    /// The key's name.
    #[tf(required, non_empty)]
    title: Field<String>,
    /// The public key, in ASCII armour.
    #[tf(required, replace, secret, unreadable)]
    content: Field<String>,
    /// The key's fingerprint.
    #[tf(required, replace, same_as = same_fingerprint)]
    fingerprint: Field<String>,
    /// Whether the account may change it.
    is_editable: Field<bool>,
    /// When it was added.
    created_at: Field<String>,
}

fn same_fingerprint(one: &str, other: &str) -> bool {
    one.replace(' ', "").eq_ignore_ascii_case(&other.replace(' ', ""))
}

impl Managed for EncryptionKey {
    type Client = Api;

    const ABOUT: About = About::resource(
        "ovh_dbaas_logs_encryption_key",
        Upstream::Framework,
        Loses::Nothing,
        "index/DbaasLogsEncryptionKey",
    )
    .identity(&["service_name", "encryption_key_id"])
    .timeouts(TIMEOUTS)
    .adds(&["timeouts"]);
    const REST: Rest = Rest::object(&KEYS, Proof::None).keyed_by("encryption_key_id");
}

/// Finds a key that encrypts archives, by its id or its title.
#[derive(Model)]
#[tf(exactly_one_of = ["encryption_key_id", "title"])]
pub struct EncryptionKeyLookup {
    #[tf(flatten, computed, except = ["id", "content"], filters = ["encryption_key_id", "title"])]
    #[tf(with = (["service_name"], Attribute::required))]
    key: EncryptionKey,
}

impl Lookup for EncryptionKeyLookup {
    type Client = Api;

    const ABOUT: About =
        About::data_source("ovh_dbaas_logs_encryption_key", Upstream::Framework, "index/getDbaasLogsEncryptionKey");
    const DIALECT: &'static dyn Dialect = &KEYS;
    const KEY: Option<&'static str> = Some("encryption_key_id");
}
