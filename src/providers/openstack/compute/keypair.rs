//! `openstack_compute_keypair_v2`

use async_trait::async_trait;

use crate::clients::openstack::nova::{KEYPAIRS, since};
use crate::engine::{Errand, Remote};
use crate::providers::openstack::shared::dialect::collection;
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

impl Managed for Keypair {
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
    const REST: Rest = Rest::object(&Keypairs, Proof::Address("name"));

    fn data_at_risk(&self) -> Option<String> {
        self.private_key.non_empty().and(<Self as Managed>::ABOUT.data_at_risk())
    }

    fn amend_creation(&self, body: &mut Json) {
        *body = self.specs.added_to(body.take());
    }

    /// Nova's numeric id means nothing to its API, and an unset `user_id` goes on meaning "whoever logs in".
    fn take(&mut self, key: &Json) -> Result<()> {
        let user = self.user_id.or_default();
        self.absorb(key)?;
        self.base.id = self.name.clone();
        self.user_id.set(user);
        Ok(())
    }

    async fn create(&mut self, cx: &Cx) -> Result<()> {
        let mut job = Job::open(self, Purpose::Create, cx).await?;
        let mut key = job.send_create(self).await?;
        // Its private half went with a lost reply, so the key is of no use to anyone.
        if self.public_key.non_empty().is_none() && key.get("private_key").is_none() {
            job.remote.delete(self.name.text()).await.or_absent()?;
            self.base.id = Field::Unknown;
            key = job.send_create(self).await?;
        }
        self.private_key.set(key["private_key"].as_str().unwrap_or_default());
        if self.public_key.non_empty().is_none() && self.private_key.non_empty().is_none() {
            return Err(Error::new("Nova's reply with the private key was lost. The next apply makes a new pair."));
        }
        job.finish(self, key).await
    }

    fn import(&mut self) -> Result<()> {
        if let Some((user, name)) = self.base.id.or_default().split_once('/') {
            self.user_id.set(user);
            self.base.id.set(name);
        }
        Ok(())
    }
}

/// Key pairs go by their name, and those of another user by a parameter.
struct Keypairs;

struct KeysOfUser {
    keys: Collection,
    user: String,
}

#[async_trait]
impl Dialect for Keypairs {
    async fn open(&self, errand: Errand<'_>) -> Result<Box<dyn Remote>> {
        let is_given = errand.purpose == Purpose::Create && !errand.object.get("public_key").as_id_part().is_empty();
        let version = if is_given { since::IMPORTED_KEYS_ONLY } else { since::KEYPAIR_OWNER };
        let keys = collection(KEYPAIRS.up_to(version), errand).await?;
        let user = errand.object.get("user_id").as_id_part();
        if !user.is_empty() {
            keys.service().requiring(since::KEYPAIR_OWNER, "`user_id`").await?;
        }
        Ok(Box::new(KeysOfUser { keys, user }))
    }

    fn locate(&self, object: &mut Value, call: &Call) -> Result<()> {
        KEYPAIRS.locate(object, call)
    }
}

impl KeysOfUser {
    fn request(&self, method: Method, name: &str) -> transport::Result<Request> {
        let request = self.keys.request(method, &[name])?;
        Ok(if self.user.is_empty() { request } else { request.query("user_id", &self.user) })
    }
}

#[async_trait]
impl Remote for KeysOfUser {
    fn noun(&self) -> String {
        "key pair".into()
    }

    async fn get(&self, name: &str) -> transport::Result<Json> {
        self.keys.call(self.request(Method::GET, name)?).await
    }

    /// Each item of the list has a wrapper of its own.
    async fn list(&self, _query: &Query) -> transport::Result<Vec<Json>> {
        let owner = Vec::from_iter((!self.user.is_empty()).then_some(("user_id", &self.user)));
        Ok(self.keys.list(&owner).await?.into_iter().map(|item| item["keypair"].clone()).collect())
    }

    async fn create(&self, body: &Json) -> transport::Result<Json> {
        self.keys.create(body.clone()).await.map_err(|error| match error.kind {
            ErrorKind::Conflict => error.with_hint("Import the key pair, or choose another name."),
            _ => error,
        })
    }

    async fn update(&self, _name: &str, _live: &Json, _body: Json) -> transport::Result<Json> {
        Err(transport::Error::new(ErrorKind::Unsupported, "Nova cannot change a key pair"))
    }

    async fn delete(&self, name: &str) -> transport::Result<()> {
        self.keys.service().send(self.request(Method::DELETE, name)?).await.map(drop)
    }

    fn id_of(&self, key: &Json) -> String {
        key["name"].as_str().unwrap_or_default().to_owned()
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
        let key = keypair.remote_of(cx, &Keypairs).await?.get(keypair.name.text()).await.at("name")?;
        keypair.absorb(&key)?;
        keypair.base.id = keypair.name.clone();
        Ok(())
    }
}
