//! On unix, tetra starts a relay and then becomes the command.
//!
//! With no process in between, the exit status, signals and job control are the command's own. A parent that forwarded
//! signals could not tell whether the command had got one too, and a second Ctrl-C makes a CLI quit without its state.

use std::env;
use std::io::{self, BufRead, BufReader};
use std::os::unix::process::CommandExt;
use std::process::{self, Command, ExitCode, Stdio};

use anyhow::{Context, Result};

use super::{Launch, could_not_start, relay};
use crate::cli::block_on;
use crate::configuration::Caller;
use crate::framework::crash::sweep;

// Helpers are told apart by the name they are started under, as providers are. That is also how `ps` shows them.
const RELAY: &str = "tetra-relay";
pub const WORKER: &str = "tetra-worker";

pub fn run(launch: Launch) -> Result<ExitCode> {
    let mut relay = helper(RELAY)?
        .arg(process::id().to_string())
        .arg(&launch.dir)
        .args(launch.providers.iter().map(|provider| provider.name))
        .process_group(0)
        .stdin(Stdio::null())
        .stdout(Stdio::piped())
        .spawn()
        .context("cannot start the providers")?;
    let line = relay.stdout.take().and_then(|output| BufReader::new(output).lines().next());
    let mut command = launch.attached(serde_json::from_str(&line.context("the providers did not start")??)?);
    let error = command.exec();
    Ok(could_not_start(&command, &error))
}

pub fn helper(name: &str) -> io::Result<Command> {
    let mut command = Command::new(env::current_exe()?);
    command.arg0(name);
    Ok(command)
}

/// Does a helper's work, if this process was started as one.
pub fn run_if_helper() -> Option<Result<()>> {
    let mut args = env::args_os();
    match args.next()?.to_str()? {
        RELAY => {
            let (parent, dir) = (args.next()?.to_str()?.parse().ok()?, args.next()?.into());
            let names = args.map(|name| name.into_string().ok()).collect::<Option<_>>()?;
            Some(block_on(relay::relay(parent, dir, names)))
        }
        WORKER => {
            let (name, pid) = (args.next()?, args.next().and_then(|pid| pid.to_str()?.parse().ok()));
            Some(block_on(relay::worker(name.to_str()?, pid.map_or(Caller::Unknown, Caller::Process))))
        }
        sweep::SWEEPER => {
            sweep::run(args.next()?.to_str()?.parse().ok()?, args.next().as_deref().map(AsRef::as_ref));
            Some(Ok(()))
        }
        _ => None,
    }
}
