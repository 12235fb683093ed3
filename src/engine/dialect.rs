//! What an API tells the engine about itself.

use async_trait::async_trait;

use super::Reach;
use crate::framework::{self, Call};
use crate::model::{Json, Object, Value};
use crate::transport::wait::{self, Progress};
use crate::transport::{Error, ErrorKind, OrAbsent, Result};

/// The parameters of a list call. A name may occur more than once.
pub type Query = Vec<(String, String)>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Purpose {
    Read,
    Create,
    Update,
    Delete,
}

/// What a [`Remote`] is opened for.
#[derive(Clone, Copy)]
pub struct Errand<'a> {
    pub purpose: Purpose,
    /// The planned object, the stored one, or a data source's arguments.
    pub object: &'a Value,
    /// Null except in an update.
    pub prior: &'a Value,
    pub call: &'a Call,
}

/// One collection of one API, as a constant: where it is, and the habits that its types share.
#[async_trait]
pub trait Dialect: Sync {
    /// If the API takes one change at a time, the [`Remote`] of a write holds the turn until it is dropped.
    async fn open(&self, errand: Errand<'_>) -> framework::Result<Box<dyn Remote>>;

    /// Before a create, a read or a search: fills in what the provider's settings decide, such as the region.
    fn locate(&self, _object: &mut Value, _call: &Call) -> framework::Result<()> {
        Ok(())
    }

    /// Runs before the type's own `plan`. `prior` is null when creating.
    fn plan(&self, _schema: &Object, _planned: &mut Value, _prior: &Value, _call: &Call) -> framework::Result<()> {
        Ok(())
    }

    /// Runs after the type has taken over a reply.
    fn tidy(&self, _schema: &Object, _object: &mut Value, _call: &Call) {}

    /// The attributes that its addresses are made of. Each type must declare them.
    fn needs(&self) -> Vec<&'static str> {
        Vec::new()
    }

    /// The arguments whose changes it applies itself, in [`Remote::finish`].
    fn applies(&self) -> &'static [&'static str] {
        &[]
    }
}

/// Why a write was refused.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Refusal {
    /// Other work is under way, and the same request will be taken later.
    Busy,
    /// A delete, while something uses the object. That may be on its way out too. The type's [`super::Held`] says what.
    InUse,
    /// An update, since the object is no longer as it was read.
    Stale,
    Final,
}

type Failure<'a> = dyn Fn(&Json) -> Option<Error> + Sync + 'a;

/// A collection on a server. Objects go in and come out without any wrapper. It has the calls that its shapes use.
#[async_trait]
pub trait Remote: Send + Sync {
    /// The collection that this one refines, which takes the calls that it does not have itself.
    fn plain(&self) -> Option<&dyn Remote> {
        None
    }

    /// What people call one object: "security group".
    fn noun(&self) -> String {
        self.plain().map_or_else(|| "object".to_owned(), Remote::noun)
    }

    /// Fails with [`ErrorKind::NotFound`] only on the API's own word about this very object.
    async fn get(&self, id: &str) -> Result<Json> {
        plain(self, "read")?.get(id).await
    }

    /// Every page. The server may ignore a filter.
    async fn list(&self, query: &Query) -> Result<Vec<Json>> {
        plain(self, "listed")?.list(query).await
    }

    /// Sends one request. Its fate is unknown if this fails with [`ErrorKind::ReplyLost`].
    async fn create(&self, body: &Json) -> Result<Json> {
        plain(self, "created")?.create(body).await
    }

    /// Writes `body`. Where the API has revisions, only if the object is still `live`; that is null for no condition.
    async fn update(&self, id: &str, live: &Json, body: Json) -> Result<Json> {
        plain(self, "updated")?.update(id, live, body).await
    }

    async fn delete(&self, id: &str) -> Result<()> {
        plain(self, "deleted")?.delete(id).await
    }

    fn reach(&self) -> Reach {
        Reach::Changes
    }

    /// Whether the object needs its whole body again, though it already shows what is planned.
    fn is_amiss(&self, _live: &Json) -> bool {
        false
    }

    fn refusal(&self, error: &Error) -> Refusal {
        if error.is(ErrorKind::Conflict) { Refusal::InUse } else { Refusal::Final }
    }

    /// What the object's address ends in.
    fn id_of(&self, object: &Json) -> String {
        scalar(&object["id"]).unwrap_or_default()
    }

    fn created_at<'a>(&self, object: &'a Json) -> Option<&'a str> {
        object["created_at"].as_str()
    }

    /// The value that the server gives this attribute when a create leaves it out, if the login tells.
    fn implied(&self, _attribute: &str) -> Option<String> {
        None
    }

    /// Adjusts a creation body as declared, before the type's own amendments.
    fn trim_creation(&self, _body: &mut Json) {}

    /// Whether the server has got through the create that was `sent`, if it shows an object before that.
    fn is_whole(&self, _object: &Json, _sent: &Json) -> bool {
        true
    }

    /// Adds filters that are not plain arguments.
    fn amend_query(&self, _query: &mut Query) {}

    /// Whether a create or update has finished. An error ends the wait.
    fn progress(&self, _object: &Json) -> Result<Progress<()>> {
        Ok(Progress::Done(()))
    }

    /// Does what is left of a create or update whose reply was `latest`, and gives the object once it is ready.
    async fn finish(&self, id: &str, latest: Json) -> Result<Json> {
        self.ready(id, latest).await
    }

    /// Waits, starting from the `latest` sight of the object, until [`Self::progress`] is done.
    async fn ready(&self, id: &str, latest: Json) -> Result<Json> {
        if let Progress::Done(()) = self.progress(&latest)? {
            return Ok(latest);
        }
        let poll = || async {
            let object = self.get(id).await?;
            Ok(match self.progress(&object)? {
                Progress::Done(()) => Progress::Done(object),
                Progress::Pending(seen) => Progress::Pending(seen),
            })
        };
        wait::until(&format!("the {} to be ready", self.noun()), poll).await
    }

    /// Does what is left of a delete that was accepted.
    async fn finish_delete(&self, id: &str) -> Result<()> {
        self.gone(id).await
    }

    /// Waits for the API's word that the object no longer exists. An accepted DELETE alone is none.
    async fn gone(&self, id: &str) -> Result<()> {
        self.gone_unless(id, &|_| None).await
    }

    /// The same, where an object may show that its delete has failed.
    async fn gone_unless(&self, id: &str, failure: &Failure<'_>) -> Result<()> {
        let poll = || async {
            let Some(object) = self.get(id).await.or_absent()? else { return Ok(Progress::Done(())) };
            failure(&object).map_or(Ok(()), Err)?;
            Ok(Progress::Pending(match self.progress(&object) {
                Ok(Progress::Pending(seen)) => seen,
                _ => "it still exists".to_owned(),
            }))
        };
        wait::until(&format!("the {} to be deleted", self.noun()), poll).await
    }
}

fn plain<'a>(remote: &'a (impl Remote + ?Sized), verb: &str) -> Result<&'a dyn Remote> {
    let lacks_call = || format!("the API has no call by which a {} is {verb}", remote.noun());
    remote.plain().ok_or_else(|| Error::new(ErrorKind::Unsupported, lacks_call()))
}

/// The texts, numbers and flags at the top of a JSON object, as text. Empty texts are left out.
pub fn scalars(object: &Json) -> impl Iterator<Item = (String, String)> {
    object.as_object().into_iter().flatten().filter_map(|(name, value)| Some((name.clone(), scalar(value)?)))
}

pub(super) fn scalar(value: &Json) -> Option<String> {
    match value {
        Json::String(text) if !text.is_empty() => Some(text.clone()),
        Json::Bool(_) | Json::Number(_) => Some(value.to_string()),
        _ => None,
    }
}
