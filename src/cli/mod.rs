//! The command line, and the choice between being a provider and being `tetra`.

mod addresses;
mod adopt;
mod check;
mod convert;
mod doctor;
mod everyday;
mod exec;
mod gate;
mod install;
mod pulumi;
mod pulumi_types;
mod recover;

use std::env;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::{CommandFactory, Parser, Subcommand};

use crate::configuration::MAX_STATE_MIB;
use crate::framework::ProviderDefinition;
use crate::{protocol, providers};

/// tetra itself failed, as opposed to a check that it made or a command that it ran. Usage errors have it too.
const TROUBLE: u8 = 2;

/// One program that stands in for the OpenStack, OVHcloud, Rancher and etcd Terraform providers.
#[derive(Parser)]
#[command(name = "tetra", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Make plain tofu, terraform and terragrunt use tetra, in a project or for you
    Use(everyday::Args),
    /// Undo `tetra use`
    Unuse(everyday::Scope),
    /// Run a command with tetra answering for the upstream providers
    Exec(exec::Args),
    /// Say whether tetra has everything that a configuration and its state use
    Check(check::Args),
    /// Show which credentials are in effect and where they come from, and try them
    Doctor(doctor::Args),
    /// Print import blocks for the objects that a killed run left outside state, or forget them
    Recover(recover::Args),
    /// Write what exists, and no state has, as configuration with import blocks
    Adopt(adopt::Args),
    /// Put the providers in a local plugin mirror, under addresses of their own
    Install(install::Args),
    /// Make one Pulumi project use tetra, or undo that
    #[command(subcommand)]
    Pulumi(pulumi::Command),
    /// Print configuration for a type's successor, from state
    Convert(convert::Args),
    /// Print a shell's completion script
    Completions { shell: clap_complete::Shell },
    /// Describe a provider's types to the Pulumi plugin
    #[command(hide = true)]
    PulumiTypes { provider: String },
}

/// The `--only` option.
#[derive(clap::Args)]
struct Selection {
    /// Limit the command to these providers
    #[arg(long, value_name = "NAME,...", value_delimiter = ',', value_parser = provider_name)]
    only: Vec<&'static str>,
}

impl Selection {
    fn definitions(&self) -> Vec<ProviderDefinition> {
        providers::all().into_iter().filter(|found| self.only.is_empty() || self.only.contains(&found.name)).collect()
    }
}

fn provider_name(typed: &str) -> Result<&'static str> {
    Ok(definition(&typed.trim().to_lowercase())?.name)
}

fn definition(name: &str) -> Result<ProviderDefinition> {
    providers::find(name).with_context(|| {
        let known: Vec<_> = providers::all().iter().map(|found| found.name).collect();
        format!("there is no provider {name:?}; tetra has {}", known.join(", "))
    })
}

/// The provider in a program name such as `terraform-provider-etcd_v0.1.0.exe`.
fn provider_in(program: &Path) -> Option<String> {
    let file = program.file_name()?.to_str()?.to_lowercase();
    let name = file.strip_prefix("terraform-provider-")?.split(['_', '.']).next()?;
    // The package's own name.
    (name != "tetra").then(|| name.to_owned())
}

pub fn main() -> ExitCode {
    run().unwrap_or_else(|error| {
        // Whoever reads the output, such as `head`, has seen enough.
        if error.downcast_ref::<io::Error>().is_none_or(|error| error.kind() != io::ErrorKind::BrokenPipe) {
            eprintln!("tetra: {error:#}");
        }
        ExitCode::from(TROUBLE)
    })
}

fn run() -> Result<ExitCode> {
    if let Some(name) = env::args_os().next().and_then(|program| provider_in(program.as_ref())) {
        block_on(protocol::serve_plugin(definition(&name)?))?;
        return Ok(ExitCode::SUCCESS);
    }
    #[cfg(unix)]
    if let Some(ended) = exec::run_if_helper() {
        return ended.map(|()| ExitCode::SUCCESS);
    }
    if let Some(ended) = everyday::run_if_shim() {
        return ended;
    }
    match Cli::parse().command {
        Command::Use(args) => everyday::switch_on(&args).map(|()| ExitCode::SUCCESS),
        Command::Unuse(scope) => everyday::switch_off(&scope).map(|()| ExitCode::SUCCESS),
        Command::Exec(args) => exec::run(&args),
        Command::Check(args) => check::run(&args),
        Command::Doctor(args) => block_on(doctor::run(&args)),
        Command::Recover(args) => recover::run(&args),
        Command::Adopt(args) => block_on(adopt::run(&args)),
        Command::Install(args) => install::run(&args).map(|()| ExitCode::SUCCESS),
        Command::Convert(args) => convert::run(&args).map(|()| ExitCode::SUCCESS),
        Command::Pulumi(command) => pulumi::run(&command).map(|()| ExitCode::SUCCESS),
        Command::PulumiTypes { provider } => pulumi_types::run(&definition(&provider)?).map(|()| ExitCode::SUCCESS),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "tetra", &mut script);
            io::stdout().write_all(&script)?;
            Ok(ExitCode::SUCCESS)
        }
    }
}

fn block_on<T>(work: impl Future<Output = Result<T>>) -> Result<T> {
    // Nearly all the time is spent waiting, and handing small calls between threads costs more than making them.
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let result = runtime.block_on(work);
    // Tasks get to remove their sockets, but a name lookup that hangs must not keep the process alive.
    runtime.shutdown_timeout(Duration::from_secs(5));
    result
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_program_name_picks_the_provider() {
        for (program, provider) in [
            ("terraform-provider-etcd", Some("etcd")),
            ("plugins/terraform-provider-rancher2_v13.1.4", Some("rancher2")),
            ("terraform-provider-ovh_v2.19.0_x5.exe", Some("ovh")),
            ("Terraform-Provider-OpenStack.EXE", Some("openstack")),
            ("terraform-provider-etcd/tetra", None),
            ("terraform-provider-tetra", None),
        ] {
            assert_eq!(provider_in(program.as_ref()).as_deref(), provider, "{program}");
        }
    }
}
