//! What a step expects of a plan and of the state, with the builder methods that steps share.

use serde_json::Value;

use crate::state::{items, lookup};
use crate::{Action, Matcher, Outcome, State, Workspace};

pub(crate) const PLAN_FILE: &str = "saved.tfplan";

pub(crate) type StateCheck<'a> = Box<dyn Fn(&State) + 'a>;

pub(crate) enum Planned {
    Unknown,
    Known,
    Matching(Matcher),
}

#[derive(Default)]
pub(crate) struct PlanExpectations {
    pub actions: Vec<(String, Action)>,
    pub nothing_else: bool,
    pub values: Vec<(String, String, Planned)>,
    pub warnings: Vec<String>,
    pub no_warnings: bool,
}

impl PlanExpectations {
    /// Checks the actions, and the values in [`PLAN_FILE`] if any are expected.
    pub fn check(&self, workspace: &Workspace, plan: &Outcome) {
        let mut actions = plan.actions();
        for (address, expected) in &self.actions {
            let action = actions.remove(address).unwrap_or(Action::NoOp);
            assert_eq!(action, *expected, "the plan (left) has the wrong action for {address}: {plan}");
            // An address that is mistyped has no action either.
            assert!(action != Action::NoOp || workspace.state().has(address), "{address} is not in the state");
        }
        assert!(!self.nothing_else || actions.is_empty(), "the plan also has {actions:?}: {plan}");
        if self.values.is_empty() {
            return;
        }
        let saved = show_plan(workspace);
        for (address, path, expected) in &self.values {
            let change = change_of(&saved, address);
            let prefixes = path.match_indices('.').map(|(dot, _)| &path[..dot]).chain([path.as_str()]);
            let unknown = prefixes.filter_map(|path| lookup(&change["after_unknown"], path)).any(|flag| flag == true);
            let value = lookup(&change["after"], path);
            let holds = match expected {
                Planned::Unknown => unknown,
                Planned::Known => !unknown && value.is_some(),
                Planned::Matching(matcher) => !unknown && matcher.accepts(&value.unwrap_or_default()),
            };
            assert!(holds, "{address}.{path} is not planned as expected: {change:#}");
        }
    }

    pub fn check_warnings(&self, outcomes: &[&Outcome]) {
        let warnings: Vec<_> = outcomes.iter().flat_map(|outcome| outcome.warnings()).collect();
        for text in &self.warnings {
            assert!(warnings.iter().any(|warning| warning.mentions(text)), "no warning has {text:?}: {warnings:#?}");
        }
        assert!(!self.no_warnings || warnings.is_empty(), "expected no warning: {warnings:#?}");
    }
}

pub(crate) fn show_plan(workspace: &Workspace) -> Value {
    workspace.run(&["show", "-json", PLAN_FILE]).assert_success().json()
}

pub(crate) fn change_of<'a>(plan: &'a Value, address: &str) -> &'a Value {
    let found = items(&plan["resource_changes"]).find(|change| change["address"] == address);
    &found.unwrap_or_else(|| panic!("{address} is not in the plan"))["change"]
}

/// Builder methods for a step with a `plan: PlanExpectations` field.
macro_rules! plan_expectations {
    () => {
        /// The plan has this action for the address.
        pub fn expect(mut self, address: impl Into<String>, action: Action) -> Self {
            self.plan.actions.push((address.into(), action));
            self
        }

        /// The plan has this action for each of the addresses.
        pub fn expect_all(self, addresses: impl IntoIterator<Item = impl Into<String>>, action: Action) -> Self {
            addresses.into_iter().fold(self, |step, address| step.expect(address, action))
        }

        /// The plan has no action besides those expected.
        pub fn nothing_else(mut self) -> Self {
            self.plan.nothing_else = true;
            self
        }

        /// The value is known at plan time. Checking planned values costs further runs of the CLI.
        pub fn known(mut self, address: &str, path: &str) -> Self {
            self.plan.values.push((address.into(), path.into(), Planned::Known));
            self
        }

        /// The value is "known after apply".
        pub fn unknown(mut self, address: &str, path: &str) -> Self {
            self.plan.values.push((address.into(), path.into(), Planned::Unknown));
            self
        }

        /// The value is known at plan time, and matches.
        pub fn planned(mut self, address: &str, path: &str, matcher: impl Into<Matcher>) -> Self {
            self.plan.values.push((address.into(), path.into(), Planned::Matching(matcher.into())));
            self
        }

        /// A warning has this text.
        pub fn warns(mut self, text: impl Into<String>) -> Self {
            self.plan.warnings.push(text.into());
            self
        }

        pub fn no_warnings(mut self) -> Self {
            self.plan.no_warnings = true;
            self
        }
    };
}

/// Builder methods for a step with a `checks: Vec<StateCheck<'a>>` field.
macro_rules! state_expectations {
    () => {
        /// Runs with the state that the step leaves. This is also the place to ask the server.
        pub fn check(mut self, check: impl Fn(&State) + 'a) -> Self {
            self.checks.push(Box::new(check));
            self
        }

        /// The value in the state matches. See [`State::get`] for paths.
        pub fn attr(self, address: &str, path: &str, matcher: impl Into<Matcher>) -> Self {
            let (address, path, matcher) = (address.to_owned(), path.to_owned(), matcher.into());
            self.check(move |state| {
                let value = state.get(&address, &path);
                assert!(matcher.accepts(&value), "{address}.{path} is {value}, expected {matcher:?}");
            })
        }

        pub fn output(self, name: &str, matcher: impl Into<Matcher>) -> Self {
            let (name, matcher) = (name.to_owned(), matcher.into());
            self.check(move |state| {
                let value = state.output(&name);
                assert!(matcher.accepts(&value), "output {name} is {value}, expected {matcher:?}");
            })
        }

        pub fn tainted(self, address: &str) -> Self {
            let address = address.to_owned();
            self.check(move |state| assert!(state.is_tainted(&address), "{address} should be tainted"))
        }

        /// The address is not in the state.
        pub fn absent(self, address: &str) -> Self {
            let address = address.to_owned();
            self.check(move |state| assert!(!state.has(&address), "{address} should not be in the state"))
        }

        /// The text is nowhere in the state file.
        pub fn not_in_state(self, text: impl Into<String>) -> Self {
            let text = text.into();
            self.check(move |state| assert!(!state.text().contains(&text), "{text:?} is in {}", state.text()))
        }
    };
}

pub(crate) use {plan_expectations, state_expectations};
