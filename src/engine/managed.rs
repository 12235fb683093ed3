//! What a type on the engine implements, and its untyped face, through which the engine is compiled once.

use std::future::ready;

use super::{Rest, clue, job};
use crate::framework::adoption::Lister;
use crate::framework::{About, Call, Context, Error, Plan, Presence, Resource, Result};
use crate::model::{Diagnostics, Json, Mode, Model, Object, Value};
use crate::transport::create::Search;

/// A resource that the engine runs. Only the constants are needed; each method is a hook with a default.
///
/// Those that [`Resource`] has too mean the same. An operation with further steps is written with a [`super::Job`].
pub trait Managed: Model {
    type Client: Send + Sync + 'static;

    const ABOUT: About;
    const REST: Rest;

    /// Adds to a creation body what the declaration cannot say.
    fn amend_creation(&self, _body: &mut Json) {}

    /// The same for an update of the `live` object; `{}` is not sent. It may run again after a lost reply, so it must
    /// cope with seeing its own work. A singleton is created this way too, from a blank `prior`.
    fn amend_update(&self, _body: &mut Json, _prior: &Self, _live: &Json, _call: &Call) {}

    /// For a singleton: the update that destroying it makes, if any.
    fn removal(&self, _live: &Json) -> Option<Json> {
        None
    }

    /// Takes over what the server says.
    fn take(&mut self, object: &Json) -> Result<()> {
        Ok(self.absorb(object)?)
    }

    /// Rules out, by what no attribute shows, an object that a create of `self` cannot have made.
    fn could_be(&self, _object: &Json) -> bool {
        true
    }

    /// `other`, in the terms in which `self` is written, so that the two can be compared.
    fn comparable(&self, other: &Self) -> Value {
        other.to_value()
    }

    fn validate(&self, _diagnostics: &mut Diagnostics) {}

    fn plan(&mut self, _plan: &Plan<Self>) -> impl Future<Output = Result<()>> + Send {
        ready(Ok(()))
    }

    fn data_at_risk(&self) -> Option<String> {
        Self::ABOUT.data_at_risk()
    }

    fn plan_removal(&self, _cx: &Context<Self::Client>) -> impl Future<Output = ()> + Send {
        ready(())
    }

    fn create(&mut self, cx: &Context<Self::Client>) -> impl Future<Output = Result<()>> + Send {
        job::create(self, cx)
    }

    fn read(&mut self, cx: &Context<Self::Client>) -> impl Future<Output = Result<Presence>> + Send {
        job::read(self, cx)
    }

    fn update(&mut self, prior: &Self, cx: &Context<Self::Client>) -> impl Future<Output = Result<()>> + Send {
        job::update(self, prior, cx)
    }

    fn delete(&self, cx: &Context<Self::Client>) -> impl Future<Output = Result<()>> + Send {
        job::delete(self, cx)
    }

    fn import(&mut self) -> Result<()> {
        split_id(self)
    }

    fn upgrade(_version: i64, _state: &mut Value) -> Result<()> {
        Ok(())
    }
}

fn split_id(item: &mut dyn Item) -> Result<()> {
    // An identity without `id` has the parts already, and the first read makes `id` of them.
    let Some(form) = item.rest().id_form.filter(|_| item.about().identity.contains(&"id")) else { return Ok(()) };
    let mut object = item.value();
    let id = object.get("id").as_id_part();
    let is_split = form.split(&id, &mut object).is_some();
    let lacks_key = form.holds_key() && object.get("id").is_empty();
    object.set("id", id.as_str());
    let object = item.declaration().shape(object);
    let mut required = item.declaration().attributes.iter().filter(|it| it.mode == Mode::Required);
    let lacks_part = required.any(|it| object.get(&it.name).as_str() == Some(""));
    if !is_split || lacks_part || lacks_key || item.declaration().misfit(&object).is_some() {
        return Err(Error::new(format!("The import id {id:?} does not have the form {}.", form.syntax())));
    }
    item.assign(&object);
    Ok(())
}

// No method is `async`, so that the types that keep the default hooks share the code of their futures.
impl<M: Managed> Resource for M {
    type Client = M::Client;

    const ABOUT: About = M::ABOUT;
    const LISTER: Option<Lister> = super::listing::lister::<M>();

    fn faults() -> Vec<String> {
        M::REST.faults(M::schema())
    }

    fn validate(&self, diagnostics: &mut Diagnostics) {
        Managed::validate(self, diagnostics);
    }

    fn plan(&mut self, plan: &Plan<Self>) -> impl Future<Output = Result<()>> + Send {
        let prior = plan.prior.as_ref().map(M::to_value);
        after(plan_by_dialect(self, prior, plan), Managed::plan(self, plan))
    }

    fn data_at_risk(&self) -> Option<String> {
        Managed::data_at_risk(self)
    }

    fn plan_removal(&self, cx: &Context<M::Client>) -> impl Future<Output = ()> + Send {
        foresee_holders(self, cx, Managed::plan_removal(self, cx))
    }

    fn create(&mut self, cx: &Context<M::Client>) -> impl Future<Output = Result<()>> + Send {
        after(locate(self, cx), Managed::create(self, cx))
    }

    fn read(&mut self, cx: &Context<M::Client>) -> impl Future<Output = Result<Presence>> + Send {
        after(locate(self, cx), Managed::read(self, cx))
    }

    fn update(&mut self, prior: &Self, cx: &Context<M::Client>) -> impl Future<Output = Result<()>> + Send {
        Managed::update(self, prior, cx)
    }

    fn delete(&self, cx: &Context<M::Client>) -> impl Future<Output = Result<()>> + Send {
        Managed::delete(self, cx)
    }

    fn look_for(
        &mut self,
        clue: &Json,
        cx: &Context<M::Client>,
    ) -> impl Future<Output = Result<Search<String>>> + Send {
        clue::look_for(self, clue, cx)
    }

    fn import(&mut self) -> Result<()> {
        Managed::import(self)
    }

    fn upgrade(version: i64, state: &mut Value) -> Result<()> {
        <M as Managed>::upgrade(version, state)
    }
}

async fn after<T>(first: Result<()>, then: impl Future<Output = Result<T>>) -> Result<T> {
    first?;
    then.await
}

async fn foresee_holders(item: &dyn Item, call: &Call, then: impl Future<Output = ()>) {
    super::held::foresee(item, call).await;
    then.await;
}

fn plan_by_dialect(item: &mut dyn Item, prior: Option<Value>, call: &Call) -> Result<()> {
    let mut planned = item.value();
    item.rest().dialect.plan(item.declaration(), &mut planned, &prior.unwrap_or_default(), call)?;
    item.assign(&planned);
    Ok(())
}

pub(super) fn locate(item: &mut dyn Item, call: &Call) -> Result<()> {
    let mut object = item.value();
    item.rest().dialect.locate(&mut object, call)?;
    item.assign(&object);
    Ok(())
}

/// One object of some [`Managed`] type.
pub trait Item: Send + Sync {
    fn about(&self) -> About;
    fn rest(&self) -> Rest;
    fn declaration(&self) -> &'static Object;
    fn value(&self) -> Value;
    fn assign(&mut self, value: &Value);
    fn hook_creation(&self, body: &mut Json);
    fn hook_update(&self, body: &mut Json, prior: &Value, live: &Json, call: &Call);
    fn hook_removal(&self, live: &Json) -> Option<Json>;
    /// `before`, once it has taken over `object`.
    fn hook_take(&self, before: &Value, object: &Json) -> Result<Value>;
    fn hook_could_be(&self, object: &Json) -> bool;
    fn hook_comparable(&self, other: &Value) -> Value;
}

impl<M: Managed> Item for M {
    fn about(&self) -> About {
        M::ABOUT
    }

    fn rest(&self) -> Rest {
        M::REST
    }

    fn declaration(&self) -> &'static Object {
        M::schema()
    }

    fn value(&self) -> Value {
        self.to_value()
    }

    fn assign(&mut self, value: &Value) {
        *self = M::from_value(value);
    }

    fn hook_creation(&self, body: &mut Json) {
        self.amend_creation(body);
    }

    fn hook_update(&self, body: &mut Json, prior: &Value, live: &Json, call: &Call) {
        self.amend_update(body, &M::from_value(prior), live, call);
    }

    fn hook_removal(&self, live: &Json) -> Option<Json> {
        self.removal(live)
    }

    fn hook_take(&self, before: &Value, object: &Json) -> Result<Value> {
        let mut taken = M::from_value(before);
        taken.take(object)?;
        Ok(taken.to_value())
    }

    fn hook_could_be(&self, object: &Json) -> bool {
        self.could_be(object)
    }

    fn hook_comparable(&self, other: &Value) -> Value {
        self.comparable(&M::from_value(other))
    }
}
