//! A list of steps, and what is asserted around them.

use std::ffi::{OsStr, OsString};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::path::{Path, PathBuf};

use crate::expect::StateCheck;
use crate::{Cli, State, Step, Workspace};

/// A test, as data. See the crate's documentation for an example.
#[must_use = "a scenario does nothing until it is run"]
#[derive(Default)]
pub struct Scenario<'a> {
    tetra: PathBuf,
    providers: Vec<String>,
    env: Vec<(String, OsString)>,
    files: Vec<(String, Vec<u8>)>,
    secrets: Vec<String>,
    steps: Vec<Step<'a>>,
    destroy_checks: Vec<StateCheck<'a>>,
}

impl<'a> Scenario<'a> {
    /// `tetra` is `env!("CARGO_BIN_EXE_tetra")`, and `provider` a name such as `"etcd"`.
    pub fn new(tetra: impl AsRef<Path>, provider: &str) -> Self {
        Self { tetra: tetra.as_ref().to_owned(), ..Self::default() }.provider(provider)
    }

    /// Requires a further provider.
    pub fn provider(mut self, name: &str) -> Self {
        self.providers.push(name.into());
        self
    }

    /// Configuration that every step shares, such as the provider block. It replaces an earlier preamble.
    pub fn preamble(self, config: impl Into<String>) -> Self {
        self.file("preamble.tf", config.into())
    }

    pub fn env(mut self, name: impl Into<String>, value: impl AsRef<OsStr>) -> Self {
        self.env.push((name.into(), value.as_ref().into()));
        self
    }

    /// With the schemas that users get, which have upstream's own modes.
    pub fn as_shipped(self) -> Self {
        self.env("TETRA_SCHEMA", "")
    }

    pub fn envs(self, variables: impl IntoIterator<Item = (impl Into<String>, impl AsRef<OsStr>)>) -> Self {
        variables.into_iter().fold(self, |scenario, (name, value)| scenario.env(name, value))
    }

    /// A file in the root module, or in the home folder when the path starts with `~/`.
    pub fn file(mut self, path: &str, content: impl Into<Vec<u8>>) -> Self {
        self.files.push((path.into(), content.into()));
        self
    }

    /// Runs with `TF_LOG=debug`, and asserts that the provider logs something and none of these.
    pub fn secrets(mut self, secrets: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.secrets.extend(secrets.into_iter().map(Into::into));
        self
    }

    pub fn step(mut self, step: impl Into<Step<'a>>) -> Self {
        self.steps.push(step.into());
        self
    }

    pub fn steps(self, steps: impl IntoIterator<Item = impl Into<Step<'a>>>) -> Self {
        steps.into_iter().fold(self, Self::step)
    }

    /// Runs after the final destroy with the state from just before it, to ask the server whether all is gone.
    pub fn check_destroyed(mut self, check: impl Fn(&State) + 'a) -> Self {
        self.destroy_checks.push(Box::new(check));
        self
    }

    /// Runs under OpenTofu, then from the start under Terraform.
    pub fn run_both(&self) {
        Cli::BOTH.into_iter().for_each(|cli| self.run(cli));
    }

    pub fn run(&self, cli: Cli) {
        let mut workspace = Workspace::new(&self.tetra, cli, &self.providers);
        workspace.configure("");
        self.env.iter().for_each(|(name, value)| workspace.set_env(name, value));
        self.files.iter().for_each(|(path, content)| workspace.write(path, content));
        if !self.secrets.is_empty() {
            workspace.enable_log();
        }
        for (number, step) in (1..).zip(&self.steps) {
            let before = workspace.read("main.tf");
            if let Err(panic) = catch_unwind(AssertUnwindSafe(|| step.run(&mut workspace))) {
                eprintln!("step {number} failed under {cli:?}, with main.tf:\n{}", workspace.read("main.tf"));
                clean_up(&workspace, &before);
                resume_unwind(panic);
            }
            workspace.keep_state();
        }
        self.destroy(&workspace);
        self.check_log(&workspace);
    }

    fn destroy(&self, workspace: &Workspace) {
        let last = workspace.state();
        if !last.managed().is_empty() {
            let outcome = workspace.destroy();
            assert!(outcome.success(), "the final destroy failed under {:?}: {outcome}", workspace.cli());
        }
        self.destroy_checks.iter().for_each(|check| check(&last));
    }

    fn check_log(&self, workspace: &Workspace) {
        let log = workspace.provider_log();
        for secret in &self.secrets {
            assert!(!log.is_empty(), "the provider logged nothing, so the check for secrets proves nothing");
            assert_eq!(log.lines().find(|line| line.contains(secret)), None, "the log gives away {secret:?}");
        }
    }
}

/// Tries to leave a shared server clean after a failure. The step's own configuration may be what is wrong.
fn clean_up(workspace: &Workspace, previous_config: &str) {
    if workspace.state().managed().is_empty() || workspace.destroy().success() {
        return;
    }
    workspace.write("main.tf", previous_config);
    if !workspace.destroy().success() {
        eprintln!("could not destroy {:?}", workspace.state().managed());
    }
}
