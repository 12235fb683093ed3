//! `openstack_identity_application_credential_v3`, as a resource and as an ephemeral resource.

use std::collections::BTreeSet;

use async_trait::async_trait;
use base64::Engine;
use jiff::{SignedDuration, Timestamp};
use uuid::Uuid;

use crate::clients::openstack::keystone;
use crate::engine::{Errand, Remote};
use crate::providers::openstack::shared::dialect::Objects;
use crate::providers::openstack::shared::prelude::*;
use crate::transport::lock;

/// Private entry: the user who made the credential, under whose address it stays whoever logs in later.
const OWNER: &str = "user_id";
/// Keystone's standard roles. Each implies those after it.
const STANDARD_ROLES: [&str; 4] = ["admin", "manager", "member", "reader"];
/// Ends a temporary credential whose run was killed before it could delete it.
const TEMPORARY_LIFETIME: SignedDuration = SignedDuration::from_hours(12);

/// A secret with which a program logs in as the provider's user, in the provider's project.
#[derive(Model)]
pub struct ApplicationCredential {
    #[tf(flatten)]
    base: Base,
    /// The credential's name, unique among the user's.
    #[tf(required, replace, non_empty)]
    name: Field<String>,
    /// What the credential is for.
    #[tf(optional, replace)]
    description: Field<String>,
    /// The secret to log in with. A random one by default. It cannot be read back, so an import leaves it empty.
    #[tf(optional, computed, replace, secret, unreadable)]
    secret: Field<String>,
    /// Names of the roles that the credential has, with those that they imply. Defaults to all of the user's.
    #[tf(optional, computed, replace, set, omit_empty, wire = "roles[].name", same_if = same_roles)]
    roles: Field<Vec<String>>,
    /// Limits the credential to these calls.
    #[tf(block, set, replace)]
    access_rules: Field<Vec<AccessRule>>,
    /// When the credential stops working, in RFC 3339 form.
    #[tf(optional, replace, omit_empty, check = time::rfc3339(), convert = time::ZONELESS, same_as = time::same_instant)]
    expires_at: Field<String>,
    /// Lets the credential create and delete other credentials and trusts.
    #[tf(default = false, replace)]
    unrestricted: Field<bool>,
    /// The project in which the credential works.
    project_id: Field<String>,
}

#[derive(Model)]
struct AccessRule {
    /// The rule's id. Equal rules of one user share it.
    id: Field<String>,
    /// The service type, such as `compute`.
    #[tf(required)]
    service: Field<String>,
    /// The HTTP method.
    #[tf(required, one_of = ["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE"])]
    method: Field<String>,
    /// The path, in which `*` stands for one segment and `**` for any number.
    #[tf(required)]
    path: Field<String>,
}

impl ApplicationCredential {
    async fn issue(&mut self, cx: &Cx) -> Result<()> {
        // Keystone shows a secret of its own making only once, so a lost reply would lose it.
        if self.secret.non_empty().is_none() {
            let random = [(); 4].map(|()| Uuid::new_v4().into_bytes());
            self.secret.set(base64::engine::general_purpose::URL_SAFE_NO_PAD.encode(random.as_flattened()));
        }
        let token = cx.client.token().await?;
        cx.remember(OWNER, token.user_id());
        let _turn = self.turn_on_rules().await?;
        self.pin_region(cx);
        engine::create(self, cx).await
    }

    async fn revoke(&self, cx: &Cx) -> Result<()> {
        let _turn = self.turn_on_rules().await?;
        engine::delete(self, cx).await?;
        // Keystone leaves the rules behind, and refuses to delete one that another credential uses.
        let rules = self.remote_of(cx, &OfOwner(keystone::ACCESS_RULES)).await?;
        for id in self.access_rules.items().iter().filter_map(|rule| rule.id.non_empty()) {
            match operation::cleanup(rules.delete(id)).await {
                Err(error) if !matches!(error.kind, ErrorKind::Forbidden | ErrorKind::NotFound) => {
                    cx.warn("access_rules", "An unused access rule is left behind", error.to_string());
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Equal rules are one row in Keystone, which concurrent calls would both insert, or delete under each other.
    async fn turn_on_rules(&self) -> Result<Option<lock::Turn>> {
        if self.access_rules.items().is_empty() {
            return Ok(None);
        }
        Ok(Some(lock::exclusive("keystone", "access rules").await?))
    }
}

/// A collection under the user who made the credential.
struct OfOwner(Kind);

#[async_trait]
impl Dialect for OfOwner {
    async fn open(&self, errand: Errand<'_>) -> Result<Box<dyn Remote>> {
        let session = errand.call.connected::<Session>()?;
        let service = session.service(ServiceType::Identity, errand.object.get("region").as_str()).await?;
        let collection = match errand.call.recall::<String>(OWNER) {
            Some(owner) => service.collection(self.0).under(&owner),
            None => keystone::own(&service, self.0).await?,
        };
        Ok(Objects::boxed(collection).await?)
    }

    fn locate(&self, object: &mut Value, call: &Call) -> Result<()> {
        self.0.locate(object, call)
    }
}

impl Managed for ApplicationCredential {
    type Client = Session;

    const ABOUT: About = About::resource(
        "openstack_identity_application_credential_v3",
        Upstream::Sdk,
        Loses::Nothing,
        "identity/ApplicationCredential",
    );
    const REST: Rest = Rest::object(&OfOwner(keystone::APPLICATION_CREDENTIALS), Proof::Unique(&["name"]));

    fn take(&mut self, credential: &Json) -> Result<()> {
        let asked = self.roles.or_default();
        self.absorb(credential)?;
        // A credential never changes, so any further roles are those that Keystone added as implied.
        if !asked.is_empty() && asked.iter().all(|role| self.roles.items().contains(role)) {
            self.roles.set(asked);
        }
        Ok(())
    }

    async fn create(&mut self, cx: &Cx) -> Result<()> {
        self.issue(cx).await
    }

    async fn delete(&self, cx: &Cx) -> Result<()> {
        self.revoke(cx).await
    }
}

/// Whether two sets of roles are equal once the standard implications are added, as after an import.
fn same_roles(one: &Value, other: &Value) -> bool {
    fn with_implied(roles: &Value) -> BTreeSet<&str> {
        let mut names: BTreeSet<_> = roles.items().iter().filter_map(Value::as_str).collect();
        let implied: Vec<_> = STANDARD_ROLES.into_iter().skip_while(|role| !names.contains(role)).collect();
        names.extend(implied);
        names
    }
    with_implied(one) == with_implied(other)
}

/// An application credential that is deleted when the run ends, and never reaches state.
#[derive(Model)]
pub struct TemporaryCredential {
    /// The credential's name, unique among the user's. A random one by default.
    #[tf(optional, computed)]
    name: Field<String>,
    /// When the credential stops working if the run is killed before it can delete it. Defaults to 12 hours from now.
    #[tf(optional, computed, check = time::rfc3339())]
    expires_at: Field<String>,
    /// The secret to log in with, together with `id`.
    #[tf(sensitive)]
    secret: Field<String>,
    #[tf(flatten)]
    credential: ApplicationCredential,
}

impl Ephemeral for TemporaryCredential {
    type Client = Session;

    const NAME: &'static str = "openstack_identity_application_credential_v3";

    async fn open(&mut self, cx: &Cx) -> Result<()> {
        let credential = &mut self.credential;
        if credential.name.non_empty().is_none() {
            credential.name.set(format!("tetra-{}", Uuid::new_v4()));
        }
        if credential.expires_at.non_empty().is_none() {
            credential.expires_at.set(format!("{:.0}", Timestamp::now() + TEMPORARY_LIFETIME));
        }
        credential.issue(cx).await?;
        let rules: Vec<_> = credential.access_rules.items().iter().map(|rule| json!({"id": rule.id.text()})).collect();
        cx.remember("credential", json!({"id": credential.base.id.text(), "access_rules": rules}));
        cx.remember("region", credential.base.region.text());
        *self = Self::from_value(&credential.to_value());
        Ok(())
    }

    async fn close(cx: &Cx) -> Result<()> {
        let Some(issued) = cx.recall("credential") else { return Ok(()) };
        let mut credential = ApplicationCredential::from_json(&issued)?;
        credential.base.region = cx.recall::<String>("region").into();
        match credential.revoke(cx).await {
            Err(error) if error.is(ErrorKind::NotFound) => Ok(()),
            outcome => outcome,
        }
    }
}
