//! The steps of a scenario.

use crate::expect::{PLAN_FILE, PlanExpectations, Planned, StateCheck, plan_expectations, state_expectations};
use crate::{Action, Implementation, Import, Matcher, Outcome, State, Workspace};

type WorkspaceAction<'a> = Box<dyn Fn(&mut Workspace) + 'a>;

/// One step. Each builder converts into its variant, so a scenario rarely names this type.
pub enum Step<'a> {
    Apply(Apply<'a>),
    Plan(Plan),
    Fail(Fail<'a>),
    Import(Import<'a>),
    Interrupt(Interrupt<'a>),
    Switch(Implementation),
    Custom(WorkspaceAction<'a>),
}

impl<'a> Step<'a> {
    /// Does something behind the CLI's back, such as changing the server or arming a fault.
    pub fn outside(action: impl Fn(&State) + 'a) -> Self {
        Self::custom(move |workspace| action(&workspace.state()))
    }

    /// Does anything else: writes files, changes the environment, runs a command.
    pub fn custom(action: impl Fn(&mut Workspace) + 'a) -> Self {
        Self::Custom(Box::new(action))
    }

    pub(crate) fn run(&self, workspace: &mut Workspace) {
        match self {
            Self::Apply(step) => step.run(workspace),
            Self::Plan(step) => step.run(workspace),
            Self::Fail(step) => step.run(workspace),
            Self::Import(step) => step.run(workspace),
            Self::Interrupt(step) => step.run(workspace),
            Self::Switch(implementation) => workspace.switch_to(*implementation),
            Self::Custom(action) => action(workspace),
        }
    }
}

macro_rules! into_step {
    ($($variant:ident($builder:ty)),*) => {$(
        impl<'a> From<$builder> for Step<'a> {
            fn from(builder: $builder) -> Self {
                Self::$variant(builder)
            }
        }
    )*};
}

into_step!(
    Apply(Apply<'a>),
    Plan(Plan),
    Fail(Fail<'a>),
    Import(Import<'a>),
    Interrupt(Interrupt<'a>),
    Switch(Implementation)
);

/// Runs `action` under another configuration, if one is given, and then puts the current one back.
pub(crate) fn trying<T>(workspace: &Workspace, config: Option<&String>, action: impl FnOnce() -> T) -> T {
    let Some(config) = config else { return action() };
    let current = workspace.read("main.tf");
    workspace.configure(config);
    let result = action();
    workspace.configure(current);
    result
}

fn run_with(workspace: &Workspace, command: &[&str], extra: &[String]) -> Outcome {
    workspace.run(&command.iter().copied().chain(extra.iter().map(String::as_str)).collect::<Vec<_>>())
}

/// Applies a configuration, which becomes the current one, and asserts that the next plan is empty.
#[derive(Default)]
pub struct Apply<'a> {
    config: Option<String>,
    drift: Option<StateCheck<'a>>,
    args: Vec<String>,
    plan: PlanExpectations,
    checks: Vec<StateCheck<'a>>,
    unsettled: bool,
}

impl<'a> Apply<'a> {
    pub fn config(config: impl Into<String>) -> Self {
        Self { config: Some(config.into()), ..Self::default() }
    }

    /// Applies the current configuration.
    pub fn again() -> Self {
        Self::default()
    }

    /// Changes something outside, then applies the current configuration, whose plan must see the change.
    pub fn after_drift(change: impl Fn(&State) + 'a) -> Self {
        Self { drift: Some(Box::new(change)), ..Self::default() }
    }

    /// A further planning option, such as `-replace=ADDRESS` or `-refresh=false`.
    pub fn arg(mut self, arg: impl Into<String>) -> Self {
        self.args.push(arg.into());
        self
    }

    pub fn parallelism(self, operations: usize) -> Self {
        self.arg(format!("-parallelism={operations}"))
    }

    /// Skips the empty plan, for a configuration that is meant to change on every run.
    pub fn never_settles(self) -> Self {
        Self { unsettled: true, ..self }
    }

    plan_expectations!();
    state_expectations!();

    fn run(&self, workspace: &Workspace) {
        self.config.iter().for_each(|config| workspace.configure(config));
        self.drift.iter().for_each(|change| change(&workspace.state()));
        let (plan, apply) = if self.plan.values.is_empty() {
            let both = run_with(workspace, &["apply", "-auto-approve", "-json"], &self.args).assert_success();
            self.plan.check(workspace, &both);
            (both.clone(), both)
        } else {
            let plan = run_with(workspace, &["plan", "-json", "-out", PLAN_FILE], &self.args).assert_success();
            self.plan.check(workspace, &plan);
            let mut args: Vec<_> = self.args.iter().filter(|arg| arg.starts_with("-parallelism")).cloned().collect();
            args.push(PLAN_FILE.into());
            (plan, run_with(workspace, &["apply", "-json"], &args).assert_success())
        };
        assert!(self.drift.is_none() || !plan.actions().is_empty(), "the plan did not see the drift: {plan}");
        self.plan.check_warnings(&[&plan, &apply]);
        let state = workspace.state();
        self.checks.iter().for_each(|check| check(&state));
        if !self.unsettled {
            workspace.assert_empty_plan();
        }
    }
}

/// Plans, and changes neither the state nor the current configuration.
#[derive(Default)]
pub struct Plan {
    config: Option<String>,
    args: Vec<String>,
    plan: PlanExpectations,
}

impl Plan {
    pub fn config(config: impl Into<String>) -> Self {
        Self { config: Some(config.into()), ..Self::default() }
    }

    /// Plans the current configuration.
    pub fn again() -> Self {
        Self::default()
    }

    /// The current configuration plans no change.
    pub fn empty() -> Self {
        Self::again().nothing_else()
    }

    /// A further option, such as `-destroy`.
    pub fn arg(mut self, arg: impl Into<String>) -> Self {
        self.args.push(arg.into());
        self
    }

    plan_expectations!();

    fn run(&self, workspace: &Workspace) {
        trying(workspace, self.config.as_ref(), || {
            let plan = run_with(workspace, &["plan", "-json", "-out", PLAN_FILE], &self.args).assert_success();
            if self.plan.nothing_else && self.plan.actions.is_empty() && !plan.actions().is_empty() {
                panic!("the plan should be empty: {}", workspace.run(&["show", "-no-color", PLAN_FILE]));
            }
            self.plan.check(workspace, &plan);
            self.plan.check_warnings(&[&plan]);
        });
    }
}

#[derive(Clone, Copy)]
enum Stage {
    Validate,
    Plan,
    Apply,
    Destroy,
}

/// Expects an error with some text in its summary, its detail, or the line of configuration that it points at.
pub struct Fail<'a> {
    stage: Stage,
    config: Option<String>,
    texts: Vec<String>,
    args: Vec<String>,
    checks: Vec<StateCheck<'a>>,
}

impl<'a> Fail<'a> {
    fn new(stage: Stage, config: Option<String>, text: impl Into<String>) -> Self {
        Self { stage, config, texts: vec![text.into()], args: Vec::new(), checks: Vec::new() }
    }

    /// `validate` refuses the configuration. The current one stays.
    pub fn validate(config: impl Into<String>, text: impl Into<String>) -> Self {
        Self::new(Stage::Validate, Some(config.into()), text)
    }

    /// `plan` refuses the configuration. The current one stays.
    pub fn plan(config: impl Into<String>, text: impl Into<String>) -> Self {
        Self::new(Stage::Plan, Some(config.into()), text)
    }

    /// The plan succeeds and applying it fails. The configuration becomes the current one.
    pub fn apply(config: impl Into<String>, text: impl Into<String>) -> Self {
        Self::new(Stage::Apply, Some(config.into()), text)
    }

    /// Destroying the current configuration fails.
    pub fn destroy(text: impl Into<String>) -> Self {
        Self::new(Stage::Destroy, None, text)
    }

    /// More text that the same error or another one has. One run can so check many mistakes.
    pub fn and(mut self, text: impl Into<String>) -> Self {
        self.texts.push(text.into());
        self
    }

    pub fn arg(mut self, arg: impl Into<String>) -> Self {
        self.args.push(arg.into());
        self
    }

    state_expectations!();

    fn run(&self, workspace: &Workspace) {
        let attempt = |command: &[&str]| run_with(workspace, command, &self.args);
        let outcome = match self.stage {
            Stage::Validate => trying(workspace, self.config.as_ref(), || attempt(&["validate", "-json"])),
            Stage::Plan => trying(workspace, self.config.as_ref(), || attempt(&["plan", "-json"])),
            Stage::Destroy => attempt(&["destroy", "-auto-approve", "-json"]),
            Stage::Apply => {
                self.config.iter().for_each(|config| workspace.configure(config));
                let outcome = attempt(&["apply", "-auto-approve", "-json"]);
                let began = outcome.events("apply_start").iter().any(|event| event["hook"]["action"] != "read");
                assert!(began, "expected a failure while applying, but no change was begun: {outcome}");
                outcome
            }
        };
        self.texts.iter().fold(outcome, |outcome, text| outcome.assert_error(text));
        let state = workspace.state();
        self.checks.iter().for_each(|check| check(&state));
    }
}

/// Presses Ctrl-C during an apply. The configuration becomes the current one.
pub struct Interrupt<'a> {
    config: String,
    condition: Box<dyn Fn() -> bool + 'a>,
    once_stopping: Box<dyn Fn() + 'a>,
    checks: Vec<StateCheck<'a>>,
}

impl<'a> Interrupt<'a> {
    /// Interrupts as soon as `condition` holds. The server must keep the apply from finishing until then.
    pub fn when(config: impl Into<String>, condition: impl Fn() -> bool + 'a) -> Self {
        let (condition, once_stopping) = (Box::new(condition), Box::new(|| ()));
        Self { config: config.into(), condition, once_stopping, checks: Vec::new() }
    }

    /// Runs once the CLI has taken the signal: the place to open a [`Gate`](crate::Gate).
    pub fn once_stopping(self, action: impl Fn() + 'a) -> Self {
        Self { once_stopping: Box::new(action), ..self }
    }

    state_expectations!();

    fn run(&self, workspace: &Workspace) {
        workspace.configure(&self.config);
        let mut apply = workspace.spawn(&["apply", "-auto-approve", "-json"]);
        apply.wait_until("the moment to interrupt", |_| (self.condition)());
        apply.interrupt();
        apply.wait_until("the CLI began to stop", |apply| apply.stdout().contains("Stopping operation"));
        (self.once_stopping)();
        let outcome = apply.wait();
        assert!(!outcome.mentions("Plugin did not respond"), "the provider died: {outcome}");
        let state = workspace.state();
        self.checks.iter().for_each(|check| check(&state));
    }
}
