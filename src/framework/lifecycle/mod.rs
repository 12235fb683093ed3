//! The life of a managed resource, written once for all types.

mod acceptance;
mod apply;
mod labels;
mod plan;
mod state;

pub use acceptance::Acceptance;
pub(super) use acceptance::{entries, object_name};
pub(super) use labels::Summaries;
pub use plan::Planned;

use std::sync::Arc;

use super::erased::Instance;
use super::{Call, Presence, Private, ResourceType, Result};
use crate::model::Value;
use crate::model::merge::replay_edits;

/// An object as the CLI stores it. The value is null if there is none.
#[derive(Clone, Default)]
pub struct Stored {
    pub value: Value,
    pub private: Private,
}

impl Stored {
    pub(super) fn after(call: &Call, value: Value) -> Self {
        Self { value, private: call.notes().private.clone() }
    }
}

/// A value, lent to a resource's code as its struct.
struct Draft<'a> {
    resource: &'a ResourceType,
    original: Value,
    /// The part of `original` that the struct held at first.
    seen: Value,
    instance: Box<dyn Instance>,
}

impl<'a> Draft<'a> {
    fn new(resource: &'a ResourceType, original: Value) -> Self {
        let instance = (resource.instance)(&original);
        Self { resource, seen: resource.schema().shape(instance.value()), original, instance }
    }

    /// Reads the object. It is gone only if the provider agrees that this login can tell.
    async fn read(&mut self, call: &Arc<Call>) -> Result<Presence> {
        let presence = call.guard(self.instance.read(call)).await?;
        call.guard((self.resource.witness)(&self.instance.value(), presence, call)).await?;
        Ok(presence)
    }

    /// The original with the edits made so far.
    fn value(&self) -> Value {
        let schema = self.resource.schema();
        schema.shape(replay_edits(&self.original, &self.seen, schema.shape(self.instance.value())))
    }
}
