//! `openstack_keymanager_secret_v1`

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use super::dialect::SECRETS;
use super::{Guarded, expiry, payload_type};
use crate::providers::openstack::shared::metadata::Claimed;
use crate::providers::openstack::shared::prelude::*;
use crate::transport::http::Method;

/// A key, certificate, password or other secret. Its payload never changes, so a refresh does not fetch it.
#[derive(Model)]
pub struct Secret {
    #[tf(flatten)]
    guarded: Guarded,
    /// The secret itself. Leaving it out keeps the one that is stored.
    #[tf(optional, computed, optional_upstream, replace, secret, unreadable, omit_empty, same_as = same_trimmed)]
    pub(super) payload: Field<String>,
    /// The payload's media type. A payload needs one.
    #[tf(optional, replace, unsent, reads = "content_types.default", check = payload_type(), same_as = same_media)]
    payload_content_type: Field<String>,
    /// `base64` if `payload` is binary data in that encoding.
    #[tf(optional, replace, unsent, unreadable, one_of = ["base64", "binary"])]
    payload_content_encoding: Field<String>,
    /// What kind of secret it is. `opaque` by default.
    #[tf(optional, computed, replace)]
    #[tf(one_of = ["certificate", "opaque", "passphrase", "private", "public", "symmetric"])]
    secret_type: Field<String>,
    /// The algorithm that the key is for, as a note.
    #[tf(optional, computed, replace)]
    algorithm: Field<String>,
    /// The key's length in bits, as a note.
    #[tf(optional, computed, replace, omit_empty)]
    bit_length: Field<i64>,
    /// The mode of the algorithm, as a note.
    #[tf(optional, computed, replace)]
    mode: Field<String>,
    /// When Barbican stops giving the secret out, in RFC 3339 form.
    #[tf(apply = expiry)]
    expiration: Field<String>,
    #[tf(flatten)]
    metadata: Claimed,
    /// The secret's address, by which other services refer to it.
    secret_ref: Field<String>,
    /// The media types in which the payload can be fetched.
    content_types: Field<Map>,
}

/// Barbican drops the character set.
fn same_media(one: &str, other: &str) -> bool {
    let bare = |media: &str| media.split(';').next().unwrap_or_default().to_lowercase();
    bare(one) == bare(other)
}

impl Secret {
    /// Binary data comes in base64.
    pub(super) async fn fetch_payload(&mut self, cx: &Cx) -> Result<()> {
        let Some(media) = self.payload_content_type.non_empty() else { return Ok(()) };
        let secrets = self.collection_of(cx, SECRETS.0).await?;
        let request = secrets.request(Method::GET, &[self.guarded.base.id.text(), "payload"])?.header("accept", media);
        let reply = secrets.service().send(request).await?;
        if !reply.header("content-type").is_some_and(|served| same_media(served, media)) {
            return Err(reply.unusable(format!("it is not {media}")).into());
        }
        let is_text = media.starts_with("text/");
        self.payload.set(if is_text {
            String::from_utf8_lossy(&reply.body).into()
        } else {
            BASE64_STANDARD.encode(&reply.body)
        });
        Ok(())
    }
}

impl Managed for Secret {
    type Client = Session;

    const ABOUT: About = About::resource(
        "openstack_keymanager_secret_v1",
        Upstream::Sdk,
        Loses::Data("the secret"),
        "keymanager/SecretV1",
    )
    .timeouts(Timeouts::minutes(30));
    const REST: Rest = Rest::object(&SECRETS, Proof::None).set_later(&["acl", "payload", "metadata"]);

    fn validate(&self, diagnostics: &mut Diagnostics) {
        if self.payload.non_empty().is_some()
            && self.payload_content_type.get().map_or(self.payload_content_type.is_null(), String::is_empty)
        {
            diagnostics.error("", "Missing argument", "A `payload` needs a `payload_content_type`.");
        }
    }

    async fn plan(&mut self, plan: &Plan<Self>) -> Result<()> {
        Claimed::plan(self, plan);
        Ok(())
    }

    fn amend_update(&self, body: &mut Json, prior: &Self, _live: &Json, _call: &Call) {
        self.metadata.amend_update(body, &prior.metadata);
    }

    fn take(&mut self, secret: &Json) -> Result<()> {
        self.absorb(secret)?;
        self.metadata.refresh();
        Ok(())
    }

    async fn read(&mut self, cx: &Cx) -> Result<Presence> {
        let presence = engine::read(self, cx).await?;
        self.metadata.note_import(cx);
        if presence == Presence::Present && cx.is_importing() && !cx.may_be_write_only() {
            self.fetch_payload(cx).await?;
        }
        Ok(presence)
    }
}
