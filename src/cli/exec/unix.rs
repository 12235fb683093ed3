//! On unix, tetra starts a relay and then becomes the command.
//!
//! With no process in between, the exit status, signals and job control are the command's own. A parent that forwarded
//! signals could not tell whether the command had got one too, and a second Ctrl-C makes a CLI quit without its state.

use std::env;
use std::ffi::OsString;
use std::io::{self, BufRead, BufReader};
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{self, Command, ExitCode, Stdio};

use anyhow::{Context, Result};

use super::lock_file::Completion;
use super::{Launch, attend, relay, shims};
use crate::cli::{TROUBLE, block_on};
use crate::configuration::Caller;
use crate::framework::crash::sweep;
use crate::protocol;

// Helpers are told apart by the name they are started under, as providers are. That is also how `ps` shows them.
const STARTER: &str = "tetra-starter";
const RELAY: &str = "tetra-relay";
pub const WORKER: &str = "tetra-worker";

pub fn run(mut launch: Launch) -> Result<ExitCode> {
    if !launch.providers.is_empty() {
        start_relay(&mut launch)?;
    }
    let (mut command, completion) = (launch.command(), Completion::of(&launch));
    // A container's first process inherits every orphan, and so would a script get the relay back as its child.
    if completion.is_some() || (process::id() == 1 && !launch.is_cli()) {
        let code = block_on(attend::run(&launch, command, completion))?;
        return Ok(u8::try_from(code).unwrap_or(TROUBLE).into());
    }
    Ok(launch.could_not_start(&command.exec()).into())
}

/// The relay is started by a process that ends at once, so that a command that waits for all its children can end.
fn start_relay(launch: &mut Launch) -> Result<()> {
    let folder = protocol::socket_folder().context("cannot make a folder for the providers' sockets")?;
    let path = std::path::absolute(&folder)?;
    // Through these, tetra learns when a script or Terragrunt runs `init`.
    if let Some(inherited) = env::var_os("PATH").filter(|_| !launch.is_cli()) {
        let own = path.join("shims");
        shims::place(&own).with_context(|| format!("cannot write to {}", own.display()))?;
        let joined = env::join_paths([own].into_iter().chain(env::split_paths(&inherited)));
        launch.variables.extend(joined.ok().map(|joined| ("PATH".into(), joined)));
    }
    let mut starter = helper(STARTER)?
        .arg(process::id().to_string())
        .arg(&path)
        .arg(if launch.is_cli() { launch.dir() } else { PathBuf::new() })
        .args(launch.providers.iter().map(|provider| provider.name))
        .process_group(0)
        .stdin(Stdio::null())
        .stdout(Stdio::piped())
        .spawn()
        .context("cannot start the providers")?;
    let line = starter.stdout.take().and_then(|output| BufReader::new(output).lines().next());
    // It fails only where SIGCHLD is ignored, and then there is nothing to reap.
    let _ = starter.wait();
    launch.attach(serde_json::from_str(&line.context("the providers did not start")??)?);
    // It is the relay's now.
    let _ = folder.keep();
    Ok(())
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
        STARTER => Some(helper(RELAY).and_then(|mut relay| relay.args(args).spawn()).map(drop).map_err(Into::into)),
        RELAY => {
            let (command, folder) = (args.next()?.to_str()?.parse().ok()?, PathBuf::from(args.next()?));
            let cli_dir = Some(args.next()?).filter(|dir| !dir.is_empty()).map(PathBuf::from);
            let names = args.map(OsString::into_string).collect::<Result<_, _>>().ok()?;
            Some(block_on(relay::relay(command, &folder, cli_dir, names)))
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
