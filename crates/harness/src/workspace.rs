//! A temporary root module and the commands that run in it.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use tempfile::{NamedTempFile, TempDir};

use crate::{ChildGuard, Implementation, Outcome, State, plugins, required_providers, tool, wait_until};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cli {
    Tofu,
    Terraform,
}

impl Cli {
    pub const BOTH: [Self; 2] = [Self::Tofu, Self::Terraform];

    pub fn path(self) -> PathBuf {
        tool(match self {
            Self::Tofu => "tofu",
            Self::Terraform => "terraform",
        })
    }
}

/// A root module in a temporary folder, with a home of its own and no inherited settings. It needs no `init`.
///
/// ```ignore
/// let workspace = Workspace::new(env!("CARGO_BIN_EXE_tetra"), Cli::Tofu, &["etcd"]);
/// workspace.configure(config);
/// let apply = workspace.spawn(&["apply", "-auto-approve", "-json"]);
/// // ... race it ...
/// apply.wait().assert_error("changed by someone else");
/// ```
///
/// Unlike a scenario, it destroys nothing by itself.
pub struct Workspace {
    root: TempDir,
    cli: Cli,
    tetra: PathBuf,
    providers: Vec<String>,
    env: BTreeMap<OsString, OsString>,
}

impl Workspace {
    pub fn new(tetra: impl AsRef<Path>, cli: Cli, providers: &[impl AsRef<str>]) -> Self {
        let root = tempfile::Builder::new().prefix("tetra-test").tempdir().unwrap();
        let providers = providers.iter().map(|name| name.as_ref().to_owned()).collect();
        let mut workspace = Self { root, cli, tetra: tetra.as_ref().to_owned(), providers, env: BTreeMap::new() };
        for name in ["PATH", "TMPDIR", "TEMP", "SYSTEMROOT"] {
            workspace.env.extend(env::var_os(name).map(|value| (name.into(), value)));
        }
        workspace.set_env("HOME", workspace.home());
        workspace.set_env("TF_CLI_CONFIG_FILE", workspace.cli_config());
        workspace.set_env("CHECKPOINT_DISABLE", "1");
        workspace.set_env("TF_IN_AUTOMATION", "1");
        workspace.set_env("TF_INPUT", "0");
        // The CLIs check every plan and result, which under the old SDK's modes they would not.
        workspace.set_env("TETRA_SCHEMA", env::var_os("TETRA_SCHEMA").unwrap_or("strict".into()));
        workspace.set_env("TETRA_TEST_CLOCK", "50");
        // The CLIs run for a second at a time: collecting garbage less often saves much of that.
        workspace.set_env("GOGC", "400");
        fs::create_dir(workspace.home()).unwrap();
        workspace.write("versions.tf", required_providers(&workspace.providers));
        workspace.switch_to(Implementation::Tetra);
        workspace
    }

    /// With the schemas that users get, which have upstream's own modes.
    pub fn as_shipped(mut self) -> Self {
        self.remove_env("TETRA_SCHEMA");
        self
    }

    pub fn cli(&self) -> Cli {
        self.cli
    }

    pub fn switch_cli(&mut self, cli: Cli) {
        self.cli = cli;
    }

    /// The root module's folder, in which commands run.
    pub fn dir(&self) -> PathBuf {
        self.root.path().join("work")
    }

    pub fn home(&self) -> PathBuf {
        self.root.path().join("home")
    }

    /// The file that `TF_CLI_CONFIG_FILE` names.
    pub fn cli_config(&self) -> PathBuf {
        self.root.path().join("cli.tfrc")
    }

    pub fn set_env(&mut self, name: &str, value: impl AsRef<OsStr>) {
        self.env.insert(name.into(), value.as_ref().into());
    }

    pub fn remove_env(&mut self, name: &str) {
        self.env.remove(OsStr::new(name));
    }

    /// Where a path leads: it is relative to the root module, or to the home folder when it starts with `~/`.
    pub fn path(&self, path: &str) -> PathBuf {
        path.strip_prefix("~/").map_or_else(|| self.dir().join(path), |rest| self.home().join(rest))
    }

    /// Writes a file and the folders above it.
    pub fn write(&self, path: &str, content: impl AsRef<[u8]>) {
        let path = self.path(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    #[track_caller]
    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap_or_else(|error| panic!("cannot read {path}: {error}"))
    }

    /// Writes `main.tf`, and installs the local modules that it calls.
    pub fn configure(&self, config: impl AsRef<str>) {
        self.write("main.tf", config.as_ref());
        if config.as_ref().lines().any(|line| line.trim_start().starts_with("module \"")) {
            self.run(&["get"]).assert_success();
        }
    }

    pub fn switch_to(&self, implementation: Implementation) {
        let config = plugins::install(&self.root.path().join("plugins"), &self.providers, &self.tetra, implementation);
        fs::write(self.cli_config(), config).unwrap();
    }

    /// Any program, set to run in this workspace's folder and environment. [`Running::start`] runs it.
    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.dir()).env_clear().envs(&self.env).stdin(Stdio::null());
        command
    }

    pub fn spawn(&self, args: &[impl AsRef<OsStr>]) -> Running {
        Running::start(self.command(self.cli.path()).args(args))
    }

    /// Runs the CLI, and leaves it to the caller to judge the outcome.
    pub fn run(&self, args: &[impl AsRef<OsStr>]) -> Outcome {
        self.spawn(args).wait()
    }

    pub fn validate(&self) -> Outcome {
        self.run(&["validate", "-json"])
    }

    pub fn plan(&self) -> Outcome {
        self.run(&["plan", "-json"])
    }

    pub fn apply(&self) -> Outcome {
        self.run(&["apply", "-auto-approve", "-json"])
    }

    pub fn destroy(&self) -> Outcome {
        self.run(&["destroy", "-auto-approve", "-json"])
    }

    #[track_caller]
    pub fn assert_empty_plan(&self) {
        let plan = self.run(&["plan", "-no-color", "-detailed-exitcode"]);
        assert!(plan.success(), "the plan should be empty: {plan}");
    }

    pub fn state(&self) -> State {
        State::parse(fs::read_to_string(self.path("terraform.tfstate")).unwrap_or_default())
    }

    /// `make state-samples` picks its samples from the states that are kept in this way.
    pub fn keep_state(&self) {
        let Some(folder) = env::var_os("TETRA_KEPT_STATES") else { return };
        let file = tempfile::Builder::new().suffix(".json").disable_cleanup(true).tempfile_in(folder).unwrap();
        fs::write(file, self.state().text()).unwrap();
    }

    /// Runs later commands with `TF_LOG=debug`, for [`Self::provider_log`].
    pub fn enable_log(&mut self) {
        self.set_env("TF_LOG", "debug");
        self.set_env("TF_LOG_PATH", self.root.path().join("debug.log"));
    }

    /// What providers have logged, without the CLI's own entries.
    pub fn provider_log(&self) -> String {
        let log = fs::read(self.root.path().join("debug.log")).unwrap_or_default();
        let mut from_provider = false;
        String::from_utf8_lossy(&log)
            .split_inclusive('\n')
            .filter(|line| {
                // An entry is "TIME [LEVEL] SOURCE: message", and may go on over further lines.
                if line.starts_with(|first: char| first.is_ascii_digit()) && line.contains(" [") {
                    from_provider = line.split_whitespace().nth(2).is_some_and(|name| name.starts_with("provider."));
                }
                from_provider
            })
            .collect()
    }
}

/// A command under way, in a process group of its own like a terminal's foreground job.
pub struct Running {
    child: ChildGuard,
    stdout: NamedTempFile,
    stderr: NamedTempFile,
}

impl Running {
    pub fn start(command: &mut Command) -> Self {
        let (stdout, stderr) = (NamedTempFile::new().unwrap(), NamedTempFile::new().unwrap());
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        let child = ChildGuard::spawn(command.stdout(stdout.reopen().unwrap()).stderr(stderr.reopen().unwrap()));
        Self { child, stdout, stderr }
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    /// Standard output so far.
    pub fn stdout(&self) -> String {
        text(&self.stdout)
    }

    pub fn has_ended(&mut self) -> bool {
        self.child.exited().is_some()
    }

    /// Waits for `condition`, and fails if the command ends first.
    #[track_caller]
    pub fn wait_until(&mut self, what: &str, condition: impl Fn(&Self) -> bool) {
        wait_until(what, || {
            let exited = self.child.exited();
            let holds = condition(self);
            if let (Some(status), false) = (exited, holds) {
                let outcome = Outcome { status, stdout: self.stdout(), stderr: text(&self.stderr) };
                panic!("the command ended before {what}: {outcome}");
            }
            holds
        });
    }

    /// Presses Ctrl-C: the command and all its children get SIGINT.
    pub fn interrupt(&self) {
        #[cfg(unix)]
        self.signal_group(nix::sys::signal::SIGINT).unwrap();
        #[cfg(not(unix))]
        panic!("interrupting a command needs unix signals");
    }

    pub fn wait(mut self) -> Outcome {
        Outcome { status: self.child.wait(), stdout: self.stdout(), stderr: text(&self.stderr) }
    }

    #[cfg(unix)]
    fn signal_group(&self, signal: nix::sys::signal::Signal) -> nix::Result<()> {
        nix::sys::signal::killpg(nix::unistd::Pid::from_raw(self.id().cast_signed()), signal)
    }
}

#[cfg(unix)]
impl Drop for Running {
    /// Plugins would outlive a CLI that was killed alone.
    fn drop(&mut self) {
        if self.child.exited().is_none() {
            let _ = self.signal_group(nix::sys::signal::SIGKILL);
        }
    }
}

fn text(file: &NamedTempFile) -> String {
    String::from_utf8_lossy(&fs::read(file).unwrap()).into_owned()
}
