//! The dialect of the Norman API, and what its types have in common.

use async_trait::async_trait;

use super::remote::Objects;
use crate::clients::rancher2::{Type, describe_state};
use crate::engine::prelude::*;
use crate::engine::{Errand, Remote};
use crate::model::Object;
use crate::planning::rancher2::metadata::is_fixed_in_norman;
use crate::providers::rancher2::metadata::Metadata;
use crate::transport::wait::Progress;

/// The drivers' fields that Norman takes and never shows.
const PASSWORDS: [&str; 10] = [
    "accessToken",
    "authEncodedJson",
    "clientSecret",
    "kubeconfigContent",
    "password",
    "privateKeyFile",
    "rootPass",
    "secretKey",
    "sshKeyContents",
    "token",
];

pub struct Norman {
    pub of: &'static Type,
    /// Where an object is kept, for a type that lives in a cluster or a project.
    pub place: fn(&Type, &Value) -> Type,
    /// The drivers' blocks, for a type that has them.
    pub blocks: Option<fn() -> &'static Object>,
    pub progress: fn(&Json) -> transport::Result<Progress<()>>,
}

impl Norman {
    /// An object is ready once it can be read and, if it has a `state`, that is `active`.
    pub const fn of(of: &'static Type) -> Self {
        let progress = |object: &Json| match object["state"].as_str() {
            None | Some("active") => Ok(Progress::Done(())),
            Some(_) => Ok(Progress::Pending(describe_state(object))),
        };
        Self { of, place: |of, _| of.clone(), blocks: None, progress }
    }
}

#[async_trait]
impl Dialect for Norman {
    async fn open(&self, errand: Errand<'_>) -> Result<Box<dyn Remote>> {
        Ok(Box::new(
            Objects::open((self.place)(self.of, errand.object), self.blocks, errand).await?.ready_by(self.progress),
        ))
    }

    fn plan(&self, _: &Object, planned: &mut Value, prior: &Value, call: &Call) -> Result<()> {
        Metadata::plan(planned, prior, is_fixed_in_norman, call);
        Ok(())
    }
}

/// For a type whose name is only for show, and whose id Norman will not let a client choose.
///
/// Labels and annotations would not do for the mark: nodes inherit some, and no key with `cattle.io/` can be removed.
pub const fn by_mark(dialect: &'static Norman) -> Rest {
    Rest::object(dialect, Proof::Mark("description")).found_by(&[])
}

/// Norman trims every text that it stores, so a heredoc never comes back as it was written. A password never does at all.
pub fn as_stored(mut attribute: Attribute) -> Attribute {
    attribute.same_as.get_or_insert(|a, b| a.trim() == b.trim());
    let is_password = attribute.sent_at.as_deref().is_some_and(|name| PASSWORDS.contains(&name));
    if is_password { attribute.unreadable() } else { attribute }
}

/// What every Norman object has.
#[derive(Model)]
pub struct Common {
    /// Rancher's id for the object.
    pub id: Field<String>,
    #[tf(flatten, each = as_stored)]
    metadata: Metadata,
}
