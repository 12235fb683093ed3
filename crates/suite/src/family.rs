//! The real CLIs, once over all the fixtures of a family.

use anyhow::{Result, ensure};
use serde_json::Value;
use tetra_harness::{Cli, Outcome, Schedule, State, Workspace, required_providers};

use crate::fixture::Fixture;
use crate::system::{Site, System};
use crate::value::{entries, items};

const STATE: &str = "terraform.tfstate";

/// The provider, or for the large ones the service.
pub fn of(kind: &str) -> String {
    let depths = [("ovh_cloud_project_database", 4), ("ovh_cloud_project", 3), ("ovh_", 2), ("openstack_", 2)];
    let words = depths.iter().find(|(start, _)| kind.starts_with(start)).map_or(1, |(_, words)| *words);
    kind.split('_').take(words).collect::<Vec<_>>().join("_")
}

pub fn run(system: &System, family: &str) -> Result<()> {
    // A type without a fixture fails its own test.
    let kinds = system.types.keys().filter(|kind| of(kind) == family);
    let mut fixtures: Vec<_> = kinds.filter_map(|kind| system.fixture(kind).ok()).collect();
    ensure!(!fixtures.is_empty(), "no type of this family has a fixture");
    fixtures.sort_by_key(|fixture| fixture.login.clone());
    for fixtures in fixtures.chunk_by(|one, other| one.login == other.login) {
        Family { system, fixtures, site: (system.site)(&fixtures[0].login, &Schedule::default()) }.run()?;
    }
    Ok(())
}

struct Family<'a> {
    system: &'a System,
    fixtures: &'a [Fixture],
    site: Site,
}

impl Family<'_> {
    /// OpenTofu creates the examples, and Terraform changes and destroys them. Both generate configuration.
    fn run(&self) -> Result<()> {
        let mut workspace = self.workspace(Cli::Tofu);
        let outcome = self.apply(&workspace, |_| 0).and_then(|()| {
            let state = workspace.state();
            Cli::BOTH.into_iter().try_for_each(|cli| self.generate(cli, &state))?;
            crate::adoption::check(self.system, &self.site, self.fixtures, &state)?;
            workspace.switch_cli(Cli::Terraform);
            workspace.write(STATE, state.text().replace("registry.opentofu.org", "registry.terraform.io"));
            self.apply(&workspace, Fixture::updates)
        });
        let destroyed = succeeded("destroy", &workspace.destroy());
        outcome.and(destroyed)
    }

    fn workspace(&self, cli: Cli) -> Workspace {
        let workspace = Workspace::new(&self.system.tetra, cli, &[self.system.provider]);
        workspace.write("provider.tf", &self.site.provider);
        workspace
    }

    fn apply(&self, workspace: &Workspace, stage: fn(&Fixture) -> usize) -> Result<()> {
        let mut calls = String::new();
        for fixture in self.fixtures {
            let kind = &fixture.kind;
            workspace.write(&format!("{kind}/main.tf"), fixture.module(stage(fixture)));
            workspace.write(&format!("{kind}/versions.tf"), required_providers(&[self.system.provider]));
            let scope = fixture.scope(&self.site.variables, &workspace.path(kind))?;
            let inputs: String = entries(&scope["var"]).map(|(name, value)| format!("{name} = {value}\n")).collect();
            calls += &format!("module \"{kind}\" {{\nsource = \"./{kind}\"\n{inputs}}}\n");
        }
        workspace.configure(calls);
        succeeded("apply", &workspace.apply())?;
        workspace.keep_state();
        succeeded(
            "the plan after apply, which must be empty,",
            &workspace.run(&["plan", "-no-color", "-detailed-exitcode"]),
        )
    }

    /// The configuration that a CLI writes for an imported object validates and plans no change.
    fn generate(&self, cli: Cli, state: &State) -> Result<()> {
        let (workspace, mut imports) = (self.workspace(cli), String::new());
        let state: Value = serde_json::from_str(state.text())?;
        for fixture in self.fixtures.iter().filter(|it| !it.is_exempt("generated") && !it.is_exempt("import")) {
            let (kind, address) = (&fixture.kind, &fixture.subject().address);
            let identity = &self.system.types[kind].identity;
            let is_subject = |it: &&Value| {
                it["module"] == format!("module.{kind}")
                    && it["mode"] == "managed"
                    && it["type"] == *kind
                    && it["name"].as_str() == address.split('.').next_back()
            };
            for resource in items(&state["resources"]).iter().filter(is_subject).filter(|_| !identity.is_empty()) {
                let id = Value::from(fixture.import_id(identity, &resource["instances"][0]["attributes"])?);
                let provider = self.system.provider;
                imports += &format!("import {{\nto = {kind}.it\nid = {id}\nprovider = {provider}\n}}\n");
            }
        }
        if imports.is_empty() {
            return Ok(());
        }
        workspace.configure(imports);
        let plan = workspace.run(&["plan", "-json", "-generate-config-out=generated.tf"]);
        let generated = std::fs::read_to_string(workspace.path("generated.tf")).unwrap_or_default();
        ensure!(
            plan.success() && plan.actions().is_empty(),
            "[generated] {cli:?} wrote\n{generated}\nand then: {plan}"
        );
        Ok(())
    }
}

fn succeeded(what: &str, outcome: &Outcome) -> Result<()> {
    ensure!(outcome.success(), "{what} failed: {outcome}");
    Ok(())
}
