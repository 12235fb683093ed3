//! The four operations for each shape, and the open collection that their steps share.

use std::sync::Arc;
use std::time::Duration;

use futures_util::FutureExt;

use super::id_form::IdForm;
use super::mark::{self, Mark};
use super::patience::{Attempt, Outcome, PATIENCE, Wait};
use super::rest::Shape;
use super::{Errand, Item, Proof, Purpose, Refusal, Remote, Rest};
use crate::framework::{Call, Presence, Result};
use crate::model::{Json, Value, check};
use crate::transport::{self, ErrorKind, OrAbsent, operation};

/// How long a type without `timeouts` may still show an object that it has deleted, as a cache would.
const LONGEST_LINGERING: Duration = Duration::from_secs(30);

/// One operation on one object. A type whose operation has steps of its own puts them between these.
pub struct Job<'a> {
    pub remote: Arc<dyn Remote>,
    pub(super) rest: Rest,
    pub(super) call: &'a Call,
    /// The mark that the new object still carries.
    pub(super) mark: Option<Mark>,
}

impl<'a> Job<'a> {
    /// For any purpose but an update.
    pub async fn open(item: &dyn Item, purpose: Purpose, call: &'a Call) -> Result<Self> {
        Self::open_with(item, purpose, &Value::Null, call).await
    }

    pub async fn open_update(item: &dyn Item, prior: &dyn Item, call: &'a Call) -> Result<Self> {
        Self::open_with(item, Purpose::Update, &prior.value(), call).await
    }

    async fn open_with(item: &dyn Item, purpose: Purpose, prior: &Value, call: &'a Call) -> Result<Self> {
        // Opening may queue for long.
        if let (Purpose::Create, Shape::Object(_)) = (purpose, item.rest().shape) {
            call.note_nothing_sent().await;
        }
        let remote = item.rest().dialect.open(Errand { purpose, object: &item.value(), prior, call }).await?;
        Ok(Self::on(remote, item, call))
    }

    /// With a collection that the type has opened itself.
    pub fn on(remote: Box<dyn Remote>, item: &dyn Item, call: &'a Call) -> Self {
        Self { remote: remote.into(), rest: item.rest(), call, mark: None }
    }

    /// For a type whose arguments decide what proves a create.
    pub fn proving(mut self, proof: Proof) -> Self {
        self.rest.shape = Shape::Object(proof);
        self
    }

    /// What the dialect addresses the object by.
    pub fn id(&self, item: &dyn Item) -> String {
        let id = item.value().get(self.rest.key).as_id_part();
        match id.rsplit_once('/') {
            Some((_, key)) if self.rest.id_form.is_some_and(IdForm::holds_key) => key.to_owned(),
            _ => id,
        }
    }

    /// The last step of a create or update whose last reply was `latest`: waits until the object is ready, and takes it.
    pub async fn finish(&mut self, item: &mut dyn Item, latest: Json) -> Result<()> {
        let ready = self.remote.finish(&self.id(item), latest).await?;
        let ready = self.unmark(item, ready).await;
        self.take(item, &ready)
    }

    pub fn take(&self, item: &mut dyn Item, object: &Json) -> Result<()> {
        let before = item.value();
        let mut taken = item.hook_take(&before, &mark::without_lasting(object, self.call))?;
        // The reply's `id`, if it has one, is not this resource's.
        if let Some(form) = self.rest.id_form {
            let id = before.get("id");
            taken.set("id", if id.is_null() { form.fill(&taken).into() } else { id.clone() });
        }
        self.rest.dialect.tidy(item.declaration(), &mut taken, self.call);
        item.assign(&taken);
        Ok(())
    }

    /// `object` as it is named once it exists. `key` is the server's id for it, where the server chooses one.
    pub(super) fn named(&self, item: &dyn Item, key: Option<String>) -> Value {
        let mut object = item.value();
        if let Some(key) = key {
            object.set(self.rest.key, key);
        }
        match self.rest.id_form {
            Some(form) => object.set("id", form.fill(&object)),
            None if self.rest.key != "id" => object.set("id", object.get(self.rest.key).as_id_part()),
            None => {}
        }
        item.declaration().shape(object)
    }

    pub(super) fn goal(&self, outcome: &str) -> String {
        format!("the {} to {outcome}", self.remote.noun())
    }

    pub(super) fn is_busy(&self, refusal: &transport::Error) -> bool {
        self.remote.refusal(refusal) == Refusal::Busy
    }

    /// Deletes an object or a link, and waits until the API says that it is gone.
    pub async fn remove(&self, item: &dyn Item) -> Result<()> {
        let (id, can_wait) = (self.id(item), item.about().timeouts.delete.is_some());
        self.when_free(item, &|| self.remote.delete(&id)).await?;
        let finishing = self.remote.finish_delete(&id);
        Ok(if can_wait { finishing.await } else { operation::at_most(LONGEST_LINGERING, finishing).await }?)
    }

    /// Repeats `attempt` while the object is busy, or in use with a prospect of being freed. Then names its holders.
    pub async fn when_free<'f>(&self, item: &dyn Item, attempt: &Attempt<'f>) -> Result<()> {
        let (held, object, can_wait) = (self.rest.held, item.value(), item.about().timeouts.delete.is_some());
        let judge = |error: &transport::Error| match self.remote.refusal(error) {
            _ if held.explains(error) => Refusal::InUse,
            Refusal::InUse if held.is_declared() => Refusal::InUse,
            refusal if can_wait => refusal,
            _ => Refusal::Final,
        };
        let look = || held.holders(&object, self.call).boxed();
        let wait = Wait { goal: self.goal("be free to delete"), patience: patience(item), judge: &judge, look: &look };
        let Outcome::Held { refusal, holders, was_changing } = wait.run(attempt).await? else { return Ok(()) };
        let (end, account) = match (was_changing, held.account(&holders)) {
            (true, account) => ("timed out", format!("It may yet be freed, so another apply may do. {account}")),
            (false, account) => ("gave up", account),
        };
        Err(refusal.context(format!("{end} waiting for {}", wait.goal)).with_hint(account).into())
    }

    /// The same wait, ahead of a step that does harm if the delete is then refused.
    pub async fn until_unheld(&self, item: &dyn Item) -> Result<()> {
        let object = item.value();
        let check = || async {
            let is_free = self.rest.held.holders(&object, self.call).await.is_empty();
            if is_free { Ok(()) } else { Err(transport::Error::new(ErrorKind::Conflict, "it is in use")) }
        };
        self.when_free(item, &|| check().boxed()).await
    }
}

/// A timeout above the default is a wish to wait for what tetra cannot see, such as another tool's work.
fn patience(item: &dyn Item) -> Duration {
    let Some(default) = item.about().timeouts.delete else {
        return if item.rest().held.is_declared() { PATIENCE } else { Duration::ZERO };
    };
    let chosen = item.value().get("timeouts").get("delete").as_str().and_then(|it| check::parse_duration(it).ok());
    chosen.filter(|chosen| *chosen > Duration::from_mins(default)).unwrap_or(PATIENCE)
}

pub async fn create(item: &mut dyn Item, call: &Call) -> Result<()> {
    let mut job = Job::open(item, Purpose::Create, call).await?;
    let latest = match job.rest.shape {
        Shape::Object(_) => job.send_create(item).await?,
        Shape::Singleton => job.send_settings(item).await?,
        Shape::Link => job.send_link(item).await?,
        Shape::Entry { list } => return job.add_entry(item, list).await,
        Shape::Action => {
            let unsure = "It is not sent again, since it may have been carried out. Check that before you apply again.";
            let reply = job.post(&job.creation_body(item)).await;
            let reply = reply.map_err(|it| if it.is(ErrorKind::ReplyLost) { it.with_hint(unsure) } else { it })?;
            item.assign(&job.named(item, Some(job.remote.id_of(&reply))));
            reply
        }
    };
    job.finish(item, latest).await
}

pub async fn read(item: &mut dyn Item, call: &Call) -> Result<Presence> {
    if let Shape::Action = item.rest().shape {
        return Ok(Presence::Present);
    }
    let job = Job::open(item, Purpose::Read, call).await?;
    let found = job.remote.get(&job.id(item)).await;
    // Where an API answers 403 for what is gone, the dialect says what that verdict rests on.
    if let Err(absence @ transport::Error { status: Some(403), hint: Some(grounds), .. }) = &found
        && absence.is(ErrorKind::NotFound)
    {
        call.warn("", format!("The {} is taken to be gone", job.remote.noun()), grounds.clone());
    }
    let object = match (found.or_absent()?, job.rest.shape) {
        (Some(parent), Shape::Entry { list }) => super::entry::find(item, &parent[list]).cloned(),
        (object, _) => object,
    };
    let Some(object) = object else { return Ok(Presence::Gone) };
    job.take(item, &object)?;
    Ok(Presence::Present)
}

pub async fn update(item: &mut dyn Item, prior: &dyn Item, call: &Call) -> Result<()> {
    if item.about().is_immutable || matches!(item.rest().shape, Shape::Link | Shape::Action) {
        return Ok(());
    }
    let mut job = Job::open_update(item, prior, call).await?;
    if let Shape::Entry { list } = job.rest.shape {
        return job.change_entry(item, prior, list).await;
    }
    let latest = job.send_update(item, prior).await?;
    job.finish(item, latest).await
}

pub async fn delete(item: &dyn Item, call: &Call) -> Result<()> {
    if let Shape::Action = item.rest().shape {
        return Ok(());
    }
    let job = Job::open(item, Purpose::Delete, call).await?;
    match job.rest.shape {
        Shape::Singleton => job.edit_and_finish(item, &|live| Ok(item.hook_removal(live))).await.map(drop),
        Shape::Entry { list } => job.remove_entry(item, list).await,
        _ => job.remove(item).await,
    }
}
