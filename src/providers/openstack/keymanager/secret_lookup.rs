//! `openstack_keymanager_secret_v1`, as a data source and as an ephemeral resource.

use super::dialect::SECRETS;
use super::secret::Secret;
use crate::providers::openstack::shared::prelude::*;

const NAME: &str = "openstack_keymanager_secret_v1";

/// Finds the one secret that matches all arguments, and fetches its payload, in base64 unless it is text. The data source
/// stores that in state, and the ephemeral resource does not.
#[derive(Model)]
pub struct SecretLookup {
    #[tf(flatten, computed, except = ["metadata", "all_metadata"])]
    #[tf(filters = ["region", "name", "algorithm", "bit_length", "mode", "secret_type"])]
    #[tf(with = (["algorithm"], |it: Attribute| it.sends("alg")), with = (["bit_length"], |it: Attribute| it.sends("bits")))]
    #[tf(with = (["payload_content_encoding"], Attribute::nullable))]
    secret: Secret,
    /// Searches the secrets whose access list names this user, in any project, in place of the project's own.
    #[tf(optional, omit_empty, unreadable)]
    acl_only: Field<bool>,
    /// When it was created: a time in RFC 3339 form, after `gt:`, `gte:`, `lt:` or `lte:` unless it is to be exact.
    #[tf(optional, unreadable, sends = "created", check = check::text(comparison))]
    created_at_filter: Field<String>,
    /// When it was last changed, in the same form.
    #[tf(optional, unreadable, sends = "updated", check = check::text(comparison))]
    updated_at_filter: Field<String>,
    /// When it expires, in the same form.
    #[tf(optional, unreadable, sends = "expiration", check = check::text(comparison))]
    expiration_filter: Field<String>,
    /// The secret's metadata.
    metadata: Field<Map>,
}

fn comparison(filter: &str) -> Result<jiff::Timestamp, String> {
    let time = ["gt:", "gte:", "lt:", "lte:"].iter().find_map(|operator| filter.strip_prefix(operator));
    time.unwrap_or(filter).parse().map_err(|_| "is not a time such as gt:2030-01-31T12:00:00Z".into())
}

impl DataSource for SecretLookup {
    type Client = Session;

    const ABOUT: About = About::data_source(NAME, Upstream::Sdk, "keymanager/getSecret")
        .single_items(&["acl.read"])
        .optional_upstream(&["region", "name", "algorithm", "bit_length", "mode", "secret_type"]);

    async fn read(&mut self, cx: &Cx) -> Result<()> {
        self.pin_region(cx);
        let (secrets, query) = (self.remote_of(cx, &SECRETS).await?, scalars(&self.to_json()).collect());
        let mut found = secrets.list(&query).await?;
        // To Barbican, `%` and `_` in a name are wildcards.
        let name = self.text_of("name");
        found.retain(|secret| {
            name.is_empty() || secret["name"].as_str().is_some_and(|it| it.eq_ignore_ascii_case(&name))
        });
        let listed = Found::new("secret", query, found).only()?;
        self.absorb(&secrets.get(&secrets.id_of(&listed)).await?)?;
        self.secret.fetch_payload(cx).await
    }
}

impl Ephemeral for SecretLookup {
    type Client = Session;

    const NAME: &'static str = NAME;

    async fn open(&mut self, cx: &Cx) -> Result<()> {
        self.read(cx).await
    }
}
