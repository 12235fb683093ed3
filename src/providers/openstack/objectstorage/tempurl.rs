//! `openstack_objectstorage_tempurl_v1`, as a resource and as an ephemeral value.

use jiff::Timestamp;
use md5::{Digest as _, Md5};

use super::container_name;
use crate::clients::openstack::swift::{self, Digest};
use crate::providers::openstack::shared::prelude::*;

/// A URL through which anyone can reach one object for a while. It is signed anew for each run, and never stored.
#[derive(Model)]
pub struct TempUrl {
    /// The region of the object store. Defaults to the provider's.
    #[tf(optional, computed)]
    region: Field<String>,
    /// The container that holds the object.
    #[tf(required, check = container_name())]
    container: Field<String>,
    /// The object's name. It need not exist yet.
    #[tf(required, non_empty)]
    object: Field<String>,
    /// The HTTP method that the URL allows.
    #[tf(default = "get", one_of_any_case = ["get", "head", "post", "put", "delete"])]
    method: Field<String>,
    /// For how many seconds it works.
    #[tf(required, range = 1..)]
    ttl: Field<i64>,
    /// The text with which the signed part of the path starts. Defaults to `/v1/`.
    #[tf(optional)]
    split: Field<String>,
    /// The key to sign with, which Swift must know. Defaults to the container's `Temp-URL-Key`, or else the account's.
    #[tf(optional, secret)]
    key: Field<String>,
    /// The hash to sign with. Defaults to `sha1`, which Swift has deprecated.
    #[tf(optional, one_of = ["sha1", "sha256", "sha512"])]
    digest: Field<String>,
    /// The signed URL.
    #[tf(sensitive)]
    url: Field<String>,
}

impl Ephemeral for TempUrl {
    type Client = Session;

    const NAME: &'static str = "openstack_objectstorage_tempurl_v1";

    async fn open(&mut self, cx: &Cx) -> Result<()> {
        let swift = self.locate(cx, ServiceType::ObjectStore).await?;
        let grant = swift::TempUrl {
            container: self.container.text(),
            object: self.object.text(),
            method: self.method.text(),
            expires: Timestamp::now().as_second().saturating_add(self.ttl.or_default()),
            split: self.split.non_empty().unwrap_or("/v1/"),
            key: self.key.non_empty(),
            digest: match self.digest.text() {
                "sha256" => Digest::Sha256,
                "sha512" => Digest::Sha512,
                _ => Digest::Sha1,
            },
        };
        self.url = grant.sign(&swift).await?.into();
        Ok(())
    }
}

/// A URL through which anyone can reach one object for a while. It exists only in state, and works until it expires or
/// the key changes, even after a destroy. The ephemeral resource of the same name keeps it out of state.
#[derive(Model)]
pub struct StoredTempUrl {
    /// The MD5 sum of the URL.
    id: Field<String>,
    /// Makes a new URL in the first apply after this one has expired.
    #[tf(optional, replace)]
    regenerate: Field<bool>,
    #[tf(flatten, each = Attribute::replace)]
    signed: TempUrl,
}

impl Resource for StoredTempUrl {
    type Client = Session;

    const ABOUT: About =
        About::resource("openstack_objectstorage_tempurl_v1", Upstream::Sdk, Loses::Nothing, "objectstorage/TempUrl")
            .import_id("")
            .immutable();

    fn import(&mut self) -> Result<()> {
        Err(Error::new(
            "Swift keeps no record of temporary URLs, so there is nothing to import. Apply makes a new one.",
        ))
    }

    async fn create(&mut self, cx: &Cx) -> Result<()> {
        self.signed.open(cx).await?;
        self.id.set(hex::encode(Md5::digest(self.signed.url.text())));
        Ok(())
    }

    async fn read(&mut self, _cx: &Cx) -> Result<Presence> {
        let has_expired =
            swift::expiry_of(self.signed.url.text()).is_none_or(|end| end <= Timestamp::now().as_second());
        Ok(if has_expired && self.regenerate.is_true() { Presence::Gone } else { Presence::Present })
    }

    async fn delete(&self, _cx: &Cx) -> Result<()> {
        Ok(())
    }
}
