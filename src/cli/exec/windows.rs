//! On Windows a process cannot become another, so tetra serves the providers itself and waits for the command.

use std::env;
use std::process::{self, ExitCode};

use anyhow::Result;

use super::{Launch, could_not_start, explain_missing_types};
use crate::cli::{TROUBLE, block_on};
use crate::configuration::Caller;
use crate::protocol::{Reattachable, leave_signals_to_the_cli, logging};

pub fn run(launch: Launch) -> Result<ExitCode> {
    block_on(async {
        logging::init();
        let _ignored = leave_signals_to_the_cli()?;
        let line = std::iter::once(launch.command.get_program()).chain(launch.command.get_args());
        let caller = Caller::Command(line.map(|word| word.to_string_lossy().into_owned()).collect());
        let mut servers = Vec::new();
        for provider in &launch.providers {
            explain_missing_types(provider, &launch.dir, env::var_os("TF_DATA_DIR").as_deref());
            servers.push(Reattachable::start(*provider, caller.clone()).await?);
        }
        let dir = launch.dir.clone();
        let mut command =
            tokio::process::Command::from(launch.attached(servers.iter().map(Reattachable::entry).collect()));
        let mut child = match command.spawn() {
            Ok(child) => child,
            Err(error) => return Ok(could_not_start(command.as_std(), &error)),
        };
        // If there is no such folder, the CLI says so.
        let _ = env::set_current_dir(dir);
        // An `ExitCode` holds only a byte.
        process::exit(child.wait().await?.code().unwrap_or(TROUBLE.into()))
    })
}
