//! The import step.

use std::fs;

use serde_json::{Value, json};

use crate::expect::{PLAN_FILE, change_of, show_plan};
use crate::step::trying;
use crate::{Action, State, Workspace};

type IdSource<'a> = Box<dyn Fn(&State) -> String + 'a>;

/// Plans the import of applied resources into a state that lacks them. What the provider reads must equal what apply
/// recorded, and the configuration must plan no change. The real state is left as it was.
#[derive(Default)]
pub struct Import<'a> {
    targets: Vec<(String, IdSource<'a>)>,
    everything: bool,
    ignored: Vec<(String, String)>,
    updated: Vec<String>,
    config: Option<String>,
}

impl<'a> Import<'a> {
    /// Imports each address by its `id`.
    pub fn of(addresses: impl IntoIterator<Item = impl Into<String>>) -> Self {
        addresses.into_iter().map(Into::into).fold(Self::default(), |import, address: String| {
            let source = address.clone();
            import.with_id(&address, move |state| state.id(&source))
        })
    }

    /// Imports every resource in the state by its `id`.
    pub fn all() -> Self {
        Self { everything: true, ..Self::default() }
    }

    /// Imports this address, too, by an id worked out from the state.
    pub fn with_id(mut self, address: &str, id: impl Fn(&State) -> String + 'a) -> Self {
        self.targets.retain(|(known, _)| known != address);
        self.targets.push((address.into(), Box::new(id)));
        self
    }

    /// Leaves attributes out of the comparison with the applied state. `timeouts` always is.
    pub fn ignoring(mut self, address: &str, paths: &[&str]) -> Self {
        self.ignored.extend(paths.iter().map(|path| (address.to_owned(), path.to_string())));
        self
    }

    /// Expects an update in place, as when the configuration has a secret that the server never gives back.
    pub fn then_updates(mut self, address: &str) -> Self {
        self.updated.push(address.into());
        self
    }

    /// The configuration that matches the imported objects, when it is not the current one.
    pub fn config(self, config: impl Into<String>) -> Self {
        Self { config: Some(config.into()), ..self }
    }

    pub(crate) fn run(&self, workspace: &Workspace) {
        let applied = workspace.state();
        let mut targets: Vec<_> = self.targets.iter().map(|(address, id)| (address.as_str(), id(&applied))).collect();
        for address in applied.managed() {
            if self.everything && targets.iter().all(|(known, _)| *known != address) {
                targets.push((address, applied.id(address)));
            }
        }
        assert!(!targets.is_empty(), "there is nothing to import");
        let addresses: Vec<_> = targets.iter().map(|(address, _)| *address).collect();

        let plan = trying(workspace, self.config.as_ref(), || {
            workspace.write("imports.tf", targets.iter().map(import_block).collect::<String>());
            workspace.write("terraform.tfstate", applied.without(&addresses));
            let outcome = workspace.run(&["plan", "-json", "-out", PLAN_FILE]);
            workspace.write("terraform.tfstate", applied.text());
            fs::remove_file(workspace.path("imports.tf")).unwrap();

            let mut actions = outcome.assert_success().actions();
            actions.retain(|_, action| *action != Action::Read);
            let expected = self.updated.iter().map(|address| (address.clone(), Action::Update)).collect();
            let readable = || workspace.run(&["show", "-no-color", PLAN_FILE]);
            assert!(actions == expected, "the plan after import should have {expected:?}: {}", readable());
            show_plan(workspace)
        });

        let mut found = Vec::new();
        for address in addresses {
            let mut differing = Vec::new();
            compare("", &applied.instance(address)["attributes"], &change_of(&plan, address)["before"], &mut differing);
            differing.retain(|(path, _)| !self.ignores(address, path));
            found.extend(differing.into_iter().map(|(path, values)| format!("{address}.{path}: {values}")));
        }
        assert!(found.is_empty(), "import and apply disagree:\n{}", found.join("\n"));
    }

    fn ignores(&self, address: &str, path: &str) -> bool {
        let own = self.ignored.iter().filter(|(owner, _)| owner == address).map(|(_, ignored)| ignored.as_str());
        own.chain(["timeouts"]).any(|ignored| format!("{path}.").starts_with(&format!("{ignored}.")))
    }
}

fn import_block((address, id): &(&str, String)) -> String {
    let id = Value::from(id.replace("${", "$${").replace("%{", "%%{"));
    format!("import {{\n  to = {address}\n  id = {id}\n}}\n")
}

/// Collects the paths at which two values differ, each with a description.
fn compare(path: &str, applied: &Value, imported: &Value, differing: &mut Vec<(String, String)>) {
    let below = |key: &str| if path.is_empty() { key.to_owned() } else { format!("{path}.{key}") };
    match (applied, imported) {
        (Value::Object(left), Value::Object(right)) => {
            for key in left.keys().chain(right.keys().filter(|key| !left.contains_key(*key))) {
                compare(&below(key), &applied[key], &imported[key], differing);
            }
        }
        (Value::Array(left), Value::Array(right)) if left.len() == right.len() => {
            for (index, (left, right)) in left.iter().zip(right).enumerate() {
                compare(&below(&index.to_string()), left, right, differing);
            }
        }
        // Import cannot know whether an argument was left out or set to nothing. The empty plan shows that both do.
        (Value::Null, imported) if is_zero(imported) => {}
        _ if applied != imported => differing.push((path.into(), format!("applied {applied}, imported {imported}"))),
        _ => {}
    }
}

fn is_zero(value: &Value) -> bool {
    [json!(""), json!([]), json!({}), json!(false), json!(0)].contains(value)
}
