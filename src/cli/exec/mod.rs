//! `tetra exec`: runs a command with `TF_REATTACH_PROVIDERS` pointing the upstream addresses at tetra.

#[cfg(unix)]
mod relay;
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

const REATTACH: &str = "TF_REATTACH_PROVIDERS";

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

/// A command, and the providers to serve it.
struct Launch {
    command: Command,
    providers: Vec<ProviderDefinition>,
    /// Starts as the user's own entries.
    reattach: Map<String, Value>,
    /// Where a CLI is taken to work when it cannot be asked.
    dir: PathBuf,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let reattach: Map<String, Value> = match env::var(REATTACH) {
        Ok(text) if !text.trim().is_empty() => {
            serde_json::from_str(&text).with_context(|| format!("{REATTACH} is set, but not to a JSON object"))?
        }
        _ => Map::new(),
    };
    // Someone who has attached a provider, to debug it say, means to use that one.
    let mut providers = args.selection.definitions();
    providers.retain(|ours| !reattach.keys().any(|theirs| addresses::normalise(theirs) == ours.upstream_source));

    let (program, arguments) = args.command.split_first().context("no command was given")?;
    let mut command = Command::new(program);
    command.args(arguments);
    args.gate.pass_to(&mut command)?;
    let mut options = arguments.iter().map_while(|argument| argument.to_str()?.strip_prefix('-'));
    let chdir = options.find_map(|option| option.strip_prefix("chdir=")).unwrap_or(".");
    system::run(Launch { command, providers, reattach, dir: chdir.into() })
}

impl Launch {
    /// The command, told where each provider listens. `entries` are in the order of the providers.
    fn attached(mut self, entries: Vec<Value>) -> Command {
        for (provider, entry) in self.providers.iter().zip(entries) {
            for host in addresses::REGISTRIES {
                self.reattach.insert(format!("{host}/{}", provider.upstream_source), entry.clone());
            }
        }
        self.command.env(REATTACH, Value::Object(self.reattach).to_string());
        self.command
    }
}

/// Reports it, and gives the status that a shell would.
fn could_not_start(command: &Command, error: &io::Error) -> ExitCode {
    eprintln!("tetra: cannot run {}: {error}", command.get_program().display());
    ExitCode::from(if error.kind() == io::ErrorKind::NotFound { 127 } else { 126 })
}

/// The CLI refuses a type that is not in the schema without asking the provider, and blames a typo or itself.
fn explain_missing_types(provider: &ProviderDefinition, dir: &Path, data_dir: Option<&OsStr>) {
    let missing = check::missing_types(provider, dir, data_dir);
    if !missing.is_empty() {
        eprintln!(
            "tetra: this configuration uses types that tetra's {} provider lacks:\n  {}\n\
             Leave it with {} by naming the others in `tetra exec --only`. `tetra check` lists all that is lacking.",
            provider.name,
            missing.join("\n  "),
            provider.upstream_source,
        );
    }
}
