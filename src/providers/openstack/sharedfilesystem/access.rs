//! `openstack_sharedfilesystem_share_access_v2`

use async_trait::async_trait;

use super::share::{SHARES, explained};
use super::{VERSION, kind};
use crate::engine::{Errand, Refusal, Remote};
use crate::providers::openstack::shared::dialect::collection;
use crate::providers::openstack::shared::prelude::*;
use crate::transport::http::Method;
use crate::transport::json::text;

const RULES: Kind = kind("share-access-rules", "access", "access_list");

/// Lets a client mount a share.
#[derive(Model)]
pub struct Access {
    #[tf(flatten)]
    base: Base,
    /// The share.
    #[tf(required, replace, non_empty, local)]
    share_id: Field<String>,
    /// How the client is recognised.
    #[tf(required, replace, one_of = ["cephx", "cert", "ip", "user"])]
    access_type: Field<String>,
    /// The client: an address or network, a user's name, or a certificate's common name.
    #[tf(required, replace, non_empty, same_as = address::same)]
    access_to: Field<String>,
    /// Whether it may write (`rw`) or only read (`ro`).
    #[tf(required, replace, one_of = ["rw", "ro"])]
    access_level: Field<String>,
    /// The client's key, for `cephx`.
    #[tf(sensitive)]
    access_key: Field<String>,
    /// The rule's state, such as `active`.
    state: Field<String>,
}

impl Managed for Access {
    type Client = Session;

    const ABOUT: About = About::resource(
        "openstack_sharedfilesystem_share_access_v2",
        Upstream::Sdk,
        Loses::Nothing,
        "sharedfilesystem/ShareAccess",
    )
    .deleted_first()
    .identity(&["share_id", "id"])
    .import_id("SHARE_ID/RULE_ID")
    .timeouts(Timeouts::minutes(10))
    .immutable();
    const REST: Rest = Rest::object(&OfShare, Proof::Unique(&["access_type", "access_to"]));
}

/// Rules are read at addresses of their own, and written by actions on their share.
struct OfShare;

struct Rules {
    all: Collection,
    shares: Collection,
    share_id: String,
}

#[async_trait]
impl Dialect for OfShare {
    async fn open(&self, errand: Errand<'_>) -> Result<Box<dyn Remote>> {
        let all = collection(RULES, errand).await?;
        let shares = all.service().requiring(VERSION, "An access rule").await?.collection(SHARES.0);
        Ok(Box::new(Rules { all, shares, share_id: errand.object.get("share_id").as_id_part() }))
    }

    fn locate(&self, object: &mut Value, call: &Call) -> Result<()> {
        RULES.locate(object, call)
    }
}

#[async_trait]
impl Remote for Rules {
    fn plain(&self) -> Option<&dyn Remote> {
        Some(&self.all)
    }

    fn noun(&self) -> String {
        "access rule".into()
    }

    async fn list(&self, _query: &Query) -> transport::Result<Vec<Json>> {
        self.all.list(&[("share_id", &self.share_id)]).await
    }

    async fn create(&self, body: &Json) -> transport::Result<Json> {
        let request = self.shares.request(Method::POST, &[&self.share_id, "action"])?;
        self.all.call(request.json(&json!({"allow_access": body}))).await
    }

    async fn delete(&self, id: &str) -> transport::Result<()> {
        let request = self.shares.request(Method::POST, &[&self.share_id, "action"])?;
        let request = request.json(&json!({"deny_access": {"access_id": id}})).repeatable(true);
        match self.shares.service().send(request).await {
            // This 404 names nothing.
            Err(error) if error.status == Some(404) => self.get(id).await.and(Err(error)),
            outcome => outcome?.json::<Json>().map(drop),
        }
    }

    fn refusal(&self, error: &transport::Error) -> Refusal {
        if error.is(ErrorKind::Conflict) { Refusal::Busy } else { Refusal::Final }
    }

    fn progress(&self, rule: &Json) -> transport::Result<Progress<()>> {
        match text(&rule["state"]) {
            "active" => Ok(Progress::Done(())),
            "error" => Err(transport::Error::new(ErrorKind::Other, "the share's back end has refused the rule")),
            state => Ok(Progress::Pending(state.to_owned())),
        }
    }

    async fn finish(&self, id: &str, latest: Json) -> transport::Result<Json> {
        explained(self.all.service(), &self.share_id, self.ready(id, latest).await).await
    }
}
