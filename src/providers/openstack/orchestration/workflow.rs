//! `openstack_workflow_workflow_v2`

use crate::providers::openstack::shared::prelude::*;

/// Finds the one Mistral workflow that matches all arguments.
#[derive(Model)]
pub struct WorkflowLookup {
    #[tf(flatten)]
    base: Base,
    /// The workflow's name.
    #[tf(optional, computed, convert = EXACTLY)]
    name: Field<String>,
    /// The namespace within which that name is unique.
    #[tf(optional, computed, convert = EXACTLY)]
    namespace: Field<String>,
    /// The project that owns the workflow.
    #[tf(optional, computed)]
    project_id: Field<String>,
    /// The workflow, in Mistral's language.
    definition: Field<String>,
    /// The names of its inputs, joined by commas.
    input: Field<String>,
    /// Whether it is `private` or `public`.
    scope: Field<String>,
    /// Its tags.
    #[tf(set)]
    tags: Field<Vec<String>>,
    /// When it was created.
    #[tf(convert = time::TO_THE_SECOND)]
    created_at: Field<String>,
}

/// Mistral would read the start of a name such as `in:house` as an operator.
const EXACTLY: Conversion =
    Conversion { to_wire: |name| format!("eq:{}", name.as_str().unwrap_or_default()).into(), from_wire: |name| name };

impl Lookup for WorkflowLookup {
    type Client = Session;

    const ABOUT: About =
        About::data_source("openstack_workflow_workflow_v2", Upstream::Sdk, "index/getWorkflowWorkflowV2");
    const DIALECT: &'static dyn Dialect =
        &Kind::new(ServiceType::Workflow, "workflows", "workflow", "workflows").unwrapped();
}
