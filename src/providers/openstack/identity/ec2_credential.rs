//! `openstack_identity_ec2_credential_v3`

use async_trait::async_trait;
use uuid::Uuid;

use crate::clients::openstack::keystone;
use crate::engine::{Errand, Remote};
use crate::providers::openstack::shared::prelude::*;
use crate::transport::http::Method;

/// An access key and its secret, with which a user signs requests to an S3 or EC2 API.
#[derive(Model)]
pub struct Ec2Credential {
    #[tf(flatten)]
    base: Base,
    /// The user. Defaults to the provider's; another needs an administrator.
    #[tf(optional, computed, replace, unsent)]
    user_id: Field<String>,
    /// The project in which the key works. Defaults to the provider's.
    #[tf(optional, computed, replace, wire = "tenant_id")]
    project_id: Field<String>,
    /// The access key, which is also the `id`.
    access: Field<String>,
    /// The secret key. A random one by default. To keep it out of state, choose one with `secret_wo`.
    #[tf(optional, computed, replace, secret, nullable, unreadable)]
    secret: Field<String>,
    /// The trust under which the key was made, if any.
    trust_id: Field<String>,
}

impl Managed for Ec2Credential {
    type Client = Session;

    const ABOUT: About = About::resource(
        "openstack_identity_ec2_credential_v3",
        Upstream::Sdk,
        Loses::Nothing,
        "identity/Ec2CredentialV3",
    )
    .import_id("ACCESS")
    .immutable();
    const REST: Rest = Rest::object(&OfUser, Proof::None);

    fn amend_creation(&self, body: &mut Json) {
        if let Some(access) = self.access.get() {
            body["access"] = access.as_str().into();
        }
    }

    async fn create(&mut self, cx: &Cx) -> Result<()> {
        if self.project_id.non_empty().is_none() {
            self.project_id.set(cx.client.token().await?.project_id().unwrap_or_default());
        }
        let mut job = Job::open(self, Purpose::Create, cx).await?;
        if self.secret.non_empty().is_some() {
            self.access.set(Uuid::new_v4().simple().to_string());
            job = job.proving(Proof::Address("access"));
        }
        let credential = job.send_create(self).await?;
        self.secret = credential["secret"].as_str().map(str::to_owned).into();
        job.finish(self, credential).await
    }

    async fn read(&mut self, cx: &Cx) -> Result<Presence> {
        let job = Job::open(self, Purpose::Read, cx).await?;
        let Some(credential) = job.remote.get(&job.id(self)).await.or_absent()? else { return Ok(Presence::Gone) };
        if may_store(&self.secret, cx) {
            self.secret = credential["secret"].as_str().map(str::to_owned).into();
        }
        job.take(self, &credential).map(|()| Presence::Present)
    }
}

/// The keys of the resource's user, or else of the one who is logged in.
struct OfUser;

struct Keys {
    all: Collection,
    user: String,
}

#[async_trait]
impl Dialect for OfUser {
    async fn open(&self, errand: Errand<'_>) -> Result<Box<dyn Remote>> {
        let session = errand.call.connected::<Session>()?;
        let service = session.service(ServiceType::Identity, errand.object.get("region").as_str()).await?;
        let mut user = errand.object.get("user_id").as_id_part();
        if user.is_empty() {
            user = session.token().await?.user_id().unwrap_or_default().to_owned();
        }
        Ok(Box::new(Keys { all: service.collection(keystone::EC2_CREDENTIALS).under(&user), user }))
    }

    fn locate(&self, object: &mut Value, call: &Call) -> Result<()> {
        keystone::EC2_CREDENTIALS.locate(object, call)
    }
}

#[async_trait]
impl Remote for Keys {
    fn plain(&self) -> Option<&dyn Remote> {
        Some(&self.all)
    }

    /// The EC2 call chooses both keys itself, and only the general one takes a secret.
    async fn create(&self, body: &Json) -> transport::Result<Json> {
        if body["access"].is_null() {
            let body = json!({"tenant_id": body["tenant_id"]});
            return self.all.call(self.all.request(Method::POST, &[])?.json(&body)).await;
        }
        let blob = json!({"access": body["access"], "secret": body["secret"]}).to_string();
        let credential = json!({"type": "ec2", "user_id": self.user, "project_id": body["tenant_id"], "blob": blob});
        self.all.service().collection(keystone::CREDENTIALS).create(credential).await?;
        let (access, project) = (&body["access"], &body["tenant_id"]);
        Ok(
            json!({"id": access, "access": access, "secret": body["secret"], "user_id": self.user, "tenant_id": project}),
        )
    }
}
