//! Heat's stacks and Mistral's workflows.

mod dialect;
mod stack;
mod templates;
mod workflow;

use super::shared::prelude::*;

pub fn register(registry: &mut Registry<Session>) {
    registry.resource::<stack::Stack>().data_source::<workflow::WorkflowLookup>();
}
