//! `openstack_compute_keypair_v2`

use crate::clients::openstack::nova::{KEYPAIRS, since};
use crate::providers::openstack::shared::prelude::*;
use crate::transport::http::{Method, Request};

/// An SSH public key that Nova hands to new instances. It belongs to a user, not to a project.
///
/// Import it by `NAME`, or by `USER_ID/NAME` where `user_id` is set.
#[derive(Model)]
pub struct Keypair {
    #[tf(flatten)]
    base: Base,
    /// The key's name, unique for its user. It is also the `id`.
    #[tf(required, non_empty, replace)]
    name: Field<String>,
    /// The key in OpenSSH's format. Without it Nova generates a pair, and `private_key` ends up in state.
    #[tf(optional, computed, replace, same_as = same_trimmed)]
    public_key: Field<String>,
    /// The user who owns the key, if that is not the provider's. Needs an administrator.
    #[tf(optional, computed, replace)]
    user_id: Field<String>,
    #[tf(flatten)]
    specs: ValueSpecs,
    /// The private half of a pair that Nova generated. Nova keeps no copy.
    #[tf(sensitive, local)]
    private_key: Field<String>,
    /// The fingerprint of the public key.
    fingerprint: Field<String>,
}

impl Keypair {
    /// Nova's numeric id means nothing to its API, and an unset `user_id` goes on meaning "whoever logs in".
    fn take(&mut self, key: &Json) -> Result<()> {
        let user = self.user_id.or_default();
        self.absorb(key)?;
        self.base.id = self.name.clone();
        self.user_id.set(user);
        Ok(())
    }

    async fn request(&self, cx: &Cx, method: Method, name: &str) -> Result<(Collection, Request)> {
        let nova = self.service(cx, ServiceType::Compute).await?;
        Ok(match self.user_id.non_empty() {
            Some(user) => {
                let keys = nova.requiring(since::KEYPAIR_OWNER, "`user_id`").await?.collection(KEYPAIRS);
                (keys.clone(), keys.request(method, &[name])?.query("user_id", user))
            }
            None => (nova.collection(KEYPAIRS), nova.collection(KEYPAIRS).request(method, &[name])?),
        })
    }
}

impl Resource for Keypair {
    type Client = Session;

    const ABOUT: About = About::resource(
        "openstack_compute_keypair_v2",
        Upstream::Sdk,
        Loses::Data("its only private key"),
        "compute/Keypair",
    )
    .import_id("NAME")
    .named_within(&["region", "user_id"])
    .immutable();

    fn data_at_risk(&self) -> Option<String> {
        self.private_key.non_empty().and(Self::ABOUT.data_at_risk())
    }

    async fn create(&mut self, cx: &Cx) -> Result<()> {
        let is_generated = self.public_key.non_empty().is_none();
        let version = if is_generated { since::KEYPAIR_OWNER } else { since::IMPORTED_KEYS_ONLY };
        let creator = self.locate(cx, ServiceType::Compute).await?.up_to(version).await?.collection(KEYPAIRS);
        let (keys, show) = self.request(cx, Method::GET, self.name.text()).await?;
        let (_, delete) = self.request(cx, Method::DELETE, self.name.text()).await?;
        if keys.call(show.clone()).await.or_absent()?.is_some() {
            let advice = "Import it, or choose another name.";
            return Err(
                Error::new(format!("The key pair {:?} exists already.\n\n{advice}", self.name.text())).at("name")
            );
        }

        let body = self.specs.added_to(self.to_json());
        let search = || async {
            Ok(match keys.call(show.clone()).await.or_absent()? {
                None => Search::Nothing,
                // Its private half went with the reply, so the key is of no use to anyone.
                Some(_) if is_generated => {
                    keys.service().send(delete.clone()).await.or_absent().map(|_| Search::Nothing)?
                }
                Some(key) if key["public_key"].as_str().map(str::trim) == Some(self.public_key.text().trim()) => {
                    Search::Ours(key)
                }
                Some(_) => Search::Unsure(vec![self.name.or_default()]),
            })
        };
        let key = create_once(Twins::Refused, || creator.create(body.clone()), search).await?;
        self.private_key.set(key["private_key"].as_str().unwrap_or_default());
        self.take(&key)
    }

    async fn read(&mut self, cx: &Cx) -> Result<Presence> {
        self.pin_region(cx);
        let (keys, show) = self.request(cx, Method::GET, self.base.id.text()).await?;
        let Some(key) = keys.call(show).await.or_absent()? else { return Ok(Presence::Gone) };
        self.take(&key)?;
        Ok(Presence::Present)
    }

    async fn delete(&self, cx: &Cx) -> Result<()> {
        let (keys, delete) = self.request(cx, Method::DELETE, self.base.id.text()).await?;
        Ok(keys.service().send(delete).await.map(drop)?)
    }

    fn import(&mut self) -> Result<()> {
        if let Some((user, name)) = self.base.id.or_default().split_once('/') {
            self.user_id.set(user);
            self.base.id.set(name);
        }
        Ok(())
    }
}

/// Finds a key pair by its name.
#[derive(Model)]
pub struct KeypairLookup {
    #[tf(flatten, except = ["value_specs", "private_key"], computed, filters = ["region", "user_id"])]
    #[tf(with = (["name"], Attribute::required))]
    keypair: Keypair,
}

impl DataSource for KeypairLookup {
    type Client = Session;

    const ABOUT: About = About::data_source("openstack_compute_keypair_v2", Upstream::Sdk, "compute/getKeypair");

    async fn read(&mut self, cx: &Cx) -> Result<()> {
        let keypair = &mut self.keypair;
        keypair.pin_region(cx);
        let (keys, show) = keypair.request(cx, Method::GET, keypair.name.text()).await?;
        keypair.absorb(&keys.call(show).await.at("name")?)?;
        keypair.base.id = keypair.name.clone();
        Ok(())
    }
}
