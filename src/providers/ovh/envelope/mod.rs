//! The life of an object that comes in the API's envelope, written once for all such types.

mod create;
mod parts;
mod update;

use serde_json::json;

pub use self::create::{create, post_once};
pub use self::parts::{Header, Location, Reference, Region, Tasks};
pub use self::update::{Unreadable, update};
use super::Api;
use super::kind::{self, Kind, PROJECT, text};
use crate::clients::ovh::{ERROR, Envelope, OUT_OF_SYNC, READY};
use crate::framework::prelude::*;
use crate::model::Object;
use crate::planning::consequences;
use crate::planning::ovh::{checksum, spelling};

const STATUS: &str = "resource_status";
/// In private state: our last update was accepted and did not finish.
const UNFINISHED: &str = "unfinished";

pub trait Enveloped: Kind {
    const ABOUT: About;

    /// Checks that no declaration expresses.
    fn check(&self, _diagnostics: &mut Diagnostics) {}

    /// The spec of the POST.
    fn creation_spec(&self) -> Json {
        self.to_json()
    }

    /// Adds to the spec of a PUT what the declaration cannot say.
    fn complete_put(&self, _spec: &mut Json, _live: &Envelope) {}

    /// `object`, in the terms in which `self` is written, so that the two can be compared.
    fn comparable(&self, object: &Self) -> Value {
        object.to_value()
    }
}

/// Makes a resource of a type that needs nothing more than [`Enveloped`] says.
pub struct Managed<T>(T);

impl<T: Model> Model for Managed<T> {
    fn schema() -> &'static Object {
        T::schema()
    }

    fn from_value(value: &Value) -> Self {
        Self(T::from_value(value))
    }

    fn to_value(&self) -> Value {
        self.0.to_value()
    }
}

impl<T: Enveloped> Resource for Managed<T> {
    type Client = Api;

    const ABOUT: About = T::ABOUT;

    fn validate(&self, diagnostics: &mut Diagnostics) {
        self.0.check(diagnostics);
    }

    async fn plan(&mut self, plan: &Plan<Self>) -> Result<()> {
        self::plan(&mut self.0, plan)
    }

    async fn create(&mut self, cx: &Context<Api>) -> Result<()> {
        let spec = self.0.creation_spec();
        create(&mut self.0, spec, &[], cx).await
    }

    async fn read(&mut self, cx: &Context<Api>) -> Result<Presence> {
        read(&mut self.0, cx).await
    }

    async fn update(&mut self, prior: &Self, cx: &Context<Api>) -> Result<()> {
        update(&mut self.0, &prior.0, None, cx).await
    }

    async fn delete(&self, cx: &Context<Api>) -> Result<()> {
        delete(&self.0, cx).await
    }
}

fn has_put<T: Enveloped>() -> bool {
    checksum::written(T::schema()).next().is_some()
}

pub fn plan<T: Enveloped>(object: &mut T, plan: &Plan<impl Resource>) -> Result<()> {
    let (mut planned, prior) = (object.to_value(), plan.prior.as_ref().map(Model::to_value).unwrap_or_default());
    if plan.config().get(PROJECT).is_null() {
        planned.set(PROJECT, kind::default_project(prior.get(PROJECT).as_str())?);
    }
    if !prior.is_null() {
        let status = text(&prior, STATUS);
        // Like upstream, leave alone an ERROR that we did not cause: it may pass.
        if has_put::<T>() && (status == OUT_OF_SYNC || status == ERROR && plan.recall(UNFINISHED) == Some(true)) {
            planned.set(STATUS, READY);
        } else if [ERROR, OUT_OF_SYNC].contains(&status) {
            let detail = "The status may pass, so it plans no change. If it stays, `-replace` makes a new object.";
            plan.warn("", format!("{} {} is in status {status}", T::ABOUT.name, prior.get("id")), detail);
        }
        spelling::keep_unset(T::schema(), plan.config(), &prior, &mut planned);
        spelling::plan_lists(T::schema(), plan.config(), &prior, &mut planned, plan.is_imported());
        if planned != prior && has_put::<T>() {
            planned.set(STATUS, READY);
        }
        warn_of_shrinking(T::schema(), &prior, &planned, plan);
    }
    *object = T::from_value(&planned);
    Ok(())
}

/// Not an error, because a provider cannot see that the user has asked for `-replace`.
fn warn_of_shrinking(schema: &Object, prior: &Value, planned: &Value, plan: &Plan<impl Resource>) {
    if let (Some(from), Some(to)) = (prior.get("size").as_integer(), planned.get("size").as_integer())
        && to < from
        && consequences::of(schema, prior, planned, false).replacing.is_empty()
    {
        let detail = format!(
            "OVHcloud will refuse to go from {from} GB to {to} GB. Keep the size, or give up the data with `-replace`."
        );
        plan.warn("size", "Storage cannot shrink", detail);
    }
}

pub async fn read<T: Enveloped>(object: &mut T, cx: &Context<Api>) -> Result<Presence> {
    let value = object.to_value();
    let reply = kind::collection::<T>(&value, &cx.client)?.envelope(text(&value, "id")).await;
    let Some(envelope) = reply.or_absent()? else { return Ok(Presence::Gone) };
    if envelope.resource_status == READY {
        cx.forget(UNFINISHED);
    }
    *object = kind::absorbed(object, json!(envelope), cx.is_importing())?;
    if cx.is_importing() {
        let mut imported = object.to_value();
        spelling::prepare_import(T::schema(), &mut imported);
        *object = T::from_value(&imported);
    }
    Ok(Presence::Present)
}

pub async fn delete<T: Enveloped>(object: &T, cx: &Context<Api>) -> Result<()> {
    let value = object.to_value();
    let collection = kind::collection::<T>(&value, &cx.client)?;
    collection.delete(text(&value, "id")).await?;
    Ok(collection.gone(text(&value, "id")).await?)
}
