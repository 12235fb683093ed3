//! `tetra adopt` finds the object of each fixture whose type it can list, and can write it down.

use std::collections::BTreeSet;
use std::fs;

use anyhow::{Result, ensure};
use tetra_harness::{Cli, Implementation, State, Workspace};

use crate::fixture::Fixture;
use crate::system::{Site, System};

/// With `tetra` or `upstream` in this variable, that provider also plans what was written.
const PLANNER: &str = "TETRA_ADOPTED_PLAN";

pub fn check(system: &System, site: &Site, fixtures: &[Fixture], state: &State) -> Result<()> {
    let mut workspace =
        Workspace::new(&system.tetra, Cli::Tofu, &[system.provider]).as_shipped().logged_in_as(&site.provider);
    let standings = workspace.adopt(&system.tetra, &["--list-types"]).stdout;
    let listable: BTreeSet<_> =
        standings.lines().filter(|it| !it.contains("not listed")).flat_map(|it| it.split(' ').next()).collect();
    let kinds: Vec<_> = fixtures
        .iter()
        .filter(|it| !it.is_exempt("adopted"))
        .map(|it| it.kind.as_str())
        .filter(|it| listable.contains(it))
        .collect();
    if kinds.is_empty() {
        return Ok(());
    }
    let types = format!("--type={}", kinds.join(","));
    workspace.write("~/state", state.text());
    let state = format!("--state={}", workspace.path("~/state").display());

    // What the state takes out of the list is the fixtures' own, whatever else a shared server has.
    let all = workspace.adopt(&system.tetra, &[&types, "--list"]);
    let unmanaged = workspace.adopt(&system.tetra, &[&types, "--list", &state]).stdout;
    let managed: Vec<_> = all.stdout.lines().filter(|line| !unmanaged.lines().any(|it| it == *line)).collect();
    let missed: Vec<_> =
        kinds.iter().filter(|kind| !managed.iter().any(|it| it.split('\t').next() == Some(**kind))).collect();
    ensure!(missed.is_empty(), "[adopted] {missed:?} are not listed, or not recognised in state: {all}");
    // An administrator's lists have the objects of other tests, in the middle of whatever they do.
    if fixtures[0].login == "admin" {
        return Ok(());
    }
    let written = workspace.adopt(&system.tetra, &[&types, "--secrets-file=secrets.auto.tfvars"]);
    ensure!(written.success(), "[adopted] {written}");

    let Ok(planner) = std::env::var(PLANNER) else { return Ok(()) };
    if planner == "upstream" {
        workspace.switch_to(Implementation::Upstream);
    }
    // The secrets file wins over these.
    let variables = fs::read_to_string(workspace.path("variables.tf")).unwrap_or_default();
    for name in variables.lines().filter_map(|line| line.strip_prefix("variable \"")?.split('"').next()) {
        workspace.set_env(&format!("TF_VAR_{name}"), "Not-told-by-the-server-1");
    }
    workspace.assert_only_imports();
    Ok(())
}
