//! `openstack_orchestration_stack_v1`

use super::dialect::STACKS;
use super::templates;
use crate::providers::openstack::shared::prelude::*;
use crate::transport::json::{items, merge, text};

/// How Heat shows a parameter that the template hides.
const HIDDEN: &str = "******";

/// The resources that a Heat template describes.
#[derive(Model)]
pub struct Stack {
    #[tf(flatten)]
    base: Base,
    /// The stack's name, unique in its project.
    #[tf(required, replace, non_empty, wire = "stack_name")]
    name: Field<String>,
    /// The template: its text under `Bin`, or a path or web address under `URL`. Files that it refers to are sent along.
    #[tf(required, unsent, unreadable)]
    template_opts: Field<Map>,
    /// The environment, in the same form.
    #[tf(optional, unsent, unreadable)]
    environment_opts: Field<Map>,
    /// Values for the template's parameters.
    #[tf(optional, local, sends = "parameters")]
    parameters: Field<Map>,
    /// Whether a failed create or update is left as it is. False by default.
    #[tf(optional, computed)]
    disable_rollback: Field<bool>,
    /// After how many minutes Heat gives up on a create or update.
    #[tf(optional, computed, omit_empty, wire = "timeout_mins")]
    timeout: Field<i64>,
    /// The stack's tags.
    #[tf(optional, computed, unordered, convert = TAGS)]
    tags: Field<Vec<String>>,
    #[tf(flatten, each = |it: Attribute| it.optional().computed().unsent().recorded())]
    report: Report,
}

/// Outputs, which upstream's schema lets a configuration set to no effect.
#[derive(Model)]
struct Report {
    /// The template's outputs.
    #[tf(block, volatile, unordered)]
    outputs: Field<Vec<Output>>,
    /// The stack's status, such as `CREATE_COMPLETE`.
    #[tf(volatile, wire = "stack_status")]
    status: Field<String>,
    /// Why it has that status.
    #[tf(volatile, wire = "stack_status_reason")]
    status_reason: Field<String>,
    /// The template's description.
    #[tf(volatile)]
    description: Field<String>,
    /// The same.
    #[tf(volatile)]
    template_description: Field<String>,
    /// What the stack is capable of, for CloudFormation's clients.
    capabilities: Field<Vec<String>>,
    /// Where its events are sent, for CloudFormation's clients.
    notification_topics: Field<Vec<String>>,
    /// When the stack was created.
    #[tf(convert = time::TO_THE_SECOND)]
    creation_time: Field<String>,
    /// When it was last updated.
    #[tf(volatile, convert = time::TO_THE_SECOND)]
    updated_time: Field<String>,
}

#[derive(Model)]
struct Output {
    /// The output's name.
    #[tf(required)]
    output_key: Field<String>,
    /// Its value, in JSON unless it is text.
    #[tf(required)]
    output_value: Field<String>,
    /// What it is.
    #[tf(optional, computed)]
    description: Field<String>,
}

/// Requests have them in one text, and Heat shows an empty one as a tag.
const TAGS: Conversion = Conversion {
    to_wire: |tags| items(&tags).iter().map(text).collect::<Vec<_>>().join(",").into(),
    from_wire: |tags| items(&tags).iter().filter(|tag| *tag != "").cloned().collect(),
};

/// Heat shows a parameter as Python prints it once parsed.
fn shows_as(given: &str, shown: &str) -> bool {
    let (json, truth) = (|text| serde_json::from_str::<Json>(text).ok(), ["1", "on", "t", "true", "y", "yes"]);
    let list = |text: &str| text.split(',').map(|item| item.trim().to_owned()).collect::<Vec<_>>();
    let is_same_flag =
        matches!(shown, "True" | "False") && (shown == "True") == truth.contains(&given.to_lowercase().as_str());
    let is_same_number = given.parse::<f64>().is_ok_and(|number| Ok(number) == shown.parse());
    shown == HIDDEN
        || list(given) == list(shown)
        || is_same_flag
        || is_same_number
        || json(given).is_some_and(|it| Some(it) == json(shown))
}

impl Stack {
    /// Heat's update takes everything again, and resets what it is not given.
    async fn whole_body(&self, cx: &Cx) -> Result<Json> {
        let mut body =
            templates::gather(&self.template_opts.or_default(), &self.environment_opts.or_default(), cx).await?;
        merge(&mut body, self.mutable_json());
        body["disable_rollback"] = self.disable_rollback.is_true().into();
        Ok(body)
    }
}

impl Managed for Stack {
    type Client = Session;

    const ABOUT: About = About::resource(
        "openstack_orchestration_stack_v1",
        Upstream::Sdk,
        Loses::Data("every resource of the stack, with its data"),
        "orchestration/StackV1",
    )
    .deleted_first()
    .pulumi_names(&[("outputs", "StackOutputs")])
    .timeouts(Timeouts { delete: Some(30), ..Timeouts::minutes(60) });
    const REST: Rest = Rest::object(&STACKS, Proof::Unique(&["name"]))
        .found_by(&["stack_name"])
        .hooks_apply(&["template_opts", "environment_opts"]);

    fn validate(&self, diagnostics: &mut Diagnostics) {
        if self.template_opts.get().is_some_and(|source| !source.contains_key("Bin") && !source.contains_key("URL")) {
            diagnostics.invalid("template_opts", "`template_opts` needs the key `Bin` or `URL`.");
        }
        let report = self.report.shaped();
        for attribute in Report::schema().attributes.iter().filter(|it| !report.get(&it.name).is_empty()) {
            let detail = format!("Heat decides `{}`, so setting it has no effect.", attribute.name);
            diagnostics.warn(attribute.name.as_str(), "An output is set", detail);
        }
    }

    async fn plan(&mut self, plan: &Plan<Self>) -> Result<()> {
        if let Some(prior) = plan.prior.as_ref().filter(|prior| prior.name != self.name) {
            let what = format!(
                "Upstream does not apply a new `name`. This plan replaces the stack and all its resources. To keep it, \
                 set `name` to {:?}.",
                prior.name.text()
            );
            plan.require_acceptance("name", what);
        }
        Ok(())
    }

    /// Heat shows every parameter, also those that have their default.
    fn take(&mut self, stack: &Json) -> Result<()> {
        self.absorb(stack)?;
        for (name, given) in self.parameters.get_mut().into_iter().flatten() {
            if let Some(shown) = stack["parameters"][name].as_str().filter(|shown| !shows_as(given, shown)) {
                *given = shown.to_owned();
            }
        }
        Ok(())
    }

    async fn create(&mut self, cx: &Cx) -> Result<()> {
        let mut job = Job::open(self, Purpose::Create, cx).await?;
        let mut body = self.whole_body(cx).await?;
        body["stack_name"] = self.name.text().into();
        let created = job.send_create_with(self, body).await?;
        job.finish(self, created).await
    }

    async fn read(&mut self, cx: &Cx) -> Result<Presence> {
        let job = Job::open(self, Purpose::Read, cx).await?;
        let Some(stack) = job.remote.get(&job.id(self)).await.or_absent()? else { return Ok(Presence::Gone) };
        if cx.is_importing() {
            let is_own = |(name, value): &(String, String)| !name.starts_with("OS::") && value != HIDDEN;
            self.parameters.set(scalars(&stack["parameters"]).filter(is_own).collect::<Map>());
        }
        job.take(self, &stack).map(|()| Presence::Present)
    }

    async fn update(&mut self, prior: &Self, cx: &Cx) -> Result<()> {
        let mut job = Job::open_update(self, prior, cx).await?;
        let has_same_sources = self.template_opts == prior.template_opts
            && self.environment_opts.or_default() == prior.environment_opts.or_default();
        if has_same_sources && self.changes_json(prior).is_none() {
            let stack = job.remote.get(&job.id(self)).await?;
            return job.take(self, &stack);
        }
        let body = self.whole_body(cx).await?;
        let change =
            |live: &Json| job.check_rivals(self, prior, live).map(|()| Some(body.clone())).map_err(|it| *it.cause);
        let begun = job.remote.edit(&job.id(self), &change).await?;
        job.finish(self, begun).await
    }
}
