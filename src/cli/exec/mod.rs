//! `tetra exec`: runs a command with `TF_REATTACH_PROVIDERS` pointing the upstream addresses at tetra.

mod attend;
mod lock_file;
#[cfg(unix)]
pub mod process;
#[cfg(unix)]
mod relay;
pub mod shims;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::{env, io};

use anyhow::{Context, Result};
use serde_json::{Map, Value};
#[cfg(unix)]
pub use system::run_if_helper;

use super::{Selection, addresses, check, gate};
use crate::framework::ProviderDefinition;
use crate::providers;

const REATTACH: &str = "TF_REATTACH_PROVIDERS";
/// The providers whose entries there are tetra's, as opposed to the user's own.
const SERVED: &str = "TETRA_SERVED";

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    gate: gate::Options,
    /// The command and its arguments, such as: tofu apply
    #[arg(required = true, trailing_var_arg = true, value_hint = clap::ValueHint::CommandWithArguments)]
    command: Vec<OsString>,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let (program, arguments) = args.command.split_first().context("no command was given")?;
    let mut launch = Launch::new(program, arguments)?;
    launch.serve(args.selection.definitions());
    launch.variables.extend(args.gate.start()?);
    launch.run()
}

/// A command, and the providers to serve it.
pub struct Launch {
    program: OsString,
    arguments: Vec<OsString>,
    started_in: PathBuf,
    /// What is set for the command, beside the reattach entries.
    variables: Vec<(OsString, OsString)>,
    /// Those that this process starts.
    providers: Vec<ProviderDefinition>,
    /// Those that a tetra further up has started.
    inherited: Vec<ProviderDefinition>,
    reattach: Map<String, Value>,
}

impl Launch {
    pub fn new(program: &OsStr, arguments: &[OsString]) -> Result<Self> {
        let reattach = match env::var(REATTACH) {
            Ok(text) if !text.trim().is_empty() => {
                serde_json::from_str(&text).with_context(|| format!("{REATTACH} is set, but not to a JSON object"))?
            }
            _ => Map::new(),
        };
        let served = env::var(SERVED).unwrap_or_default();
        let inherited = served.split(',').filter_map(providers::find).filter(|it| is_attached(&reattach, it)).collect();
        let (program, arguments) = (program.to_owned(), arguments.to_vec());
        let started_in = env::current_dir().unwrap_or_else(|_| ".".into());
        let (variables, providers) = (Vec::new(), Vec::new());
        let mut launch = Self { program, arguments, started_in, variables, providers, inherited, reattach };
        // A version manager that has no version to run takes the next on PATH, which must not be a shim again.
        if launch.is_cli() {
            launch.variables.extend(shims::path_without_them().map(|path| ("PATH".into(), path)));
        }
        Ok(launch)
    }

    pub fn is_served_already(&self) -> bool {
        !self.inherited.is_empty()
    }

    pub fn serve(&mut self, providers: Vec<ProviderDefinition>) {
        // Someone who has attached a provider, to debug it say, means to use that one.
        self.providers = providers.into_iter().filter(|it| !is_attached(&self.reattach, it)).collect();
    }

    /// On unix this mostly does not return, because the process becomes the command.
    pub fn run(mut self) -> Result<ExitCode> {
        if let Some(name) = shims::cli_named(&self.program).filter(|_| Path::new(&self.program).iter().count() == 1) {
            match shims::real(name) {
                Some(file) => self.program = file.into(),
                None => {
                    return Ok(self
                        .could_not_start(&io::Error::new(io::ErrorKind::NotFound, "it is not on PATH"))
                        .into());
                }
            }
        }
        system::run(self)
    }

    /// Where a CLI with these arguments works.
    pub fn dir(&self) -> PathBuf {
        let mut options = self.arguments.iter().map_while(|argument| argument.to_str()?.strip_prefix('-'));
        options.find_map(|option| option.strip_prefix("chdir=")).unwrap_or(".").into()
    }

    /// As opposed to a script, which may go anywhere and set anything before it runs one.
    fn is_cli(&self) -> bool {
        shims::cli_named(&self.program).is_some()
    }

    fn served(&self) -> impl Iterator<Item = &ProviderDefinition> {
        self.inherited.iter().chain(&self.providers)
    }

    /// Takes note of where each provider listens. `entries` are in the order of the providers.
    fn attach(&mut self, entries: Vec<Value>) {
        for (provider, entry) in self.providers.iter().zip(entries) {
            for host in addresses::REGISTRIES {
                self.reattach.insert(format!("{host}/{}", provider.upstream_source), entry.clone());
            }
        }
    }

    fn command(&self) -> Command {
        let mut command = self.bare_command();
        command.args(&self.arguments);
        if !self.providers.is_empty() {
            let names: Vec<_> = self.served().map(|provider| provider.name).collect();
            command.env(SERVED, names.join(",")).env(REATTACH, Value::Object(self.reattach.clone()).to_string());
        }
        command
    }

    fn bare_command(&self) -> Command {
        let mut command = Command::new(&self.program);
        command.envs(self.variables.iter().cloned());
        command
    }

    /// Reports it, and gives the status that a shell would.
    fn could_not_start(&self, error: &io::Error) -> u8 {
        eprintln!("tetra: cannot run {}: {error}", self.program.display());
        if error.kind() == io::ErrorKind::NotFound { 127 } else { 126 }
    }
}

fn is_attached(reattach: &Map<String, Value>, provider: &ProviderDefinition) -> bool {
    reattach.keys().any(|address| addresses::normalise(address) == provider.upstream_source)
}

/// The CLI refuses a type that is not in the schema without asking the provider, and blames a typo or itself.
fn explain_missing_types(provider: &ProviderDefinition, dir: &Path, data_dir: Option<&OsStr>) {
    let missing = check::missing_types(provider, dir, data_dir);
    if !missing.is_empty() {
        eprintln!(
            "tetra: this configuration uses types that tetra's {} provider lacks:\n  {}\n\
             Leave it with {} by naming the others in `tetra exec --only` or `tetra use --only`. \
             `tetra check` lists all that is lacking.",
            provider.name,
            missing.join("\n  "),
            provider.upstream_source,
        );
    }
}
