//! On Windows a process cannot become another, so tetra serves the providers itself and waits for the command.

use std::env;
use std::path::Path;
use std::process::{self, ExitCode};

use anyhow::{Context, Result};

use super::lock_file::Completion;
use super::{Launch, attend, explain_missing_types};
use crate::cli::block_on;
use crate::configuration::Caller;
use crate::protocol::{Reattachable, logging};

const NO_SOCKET: &str = "this system gives no socket that is closed to other users, which Windows does from \
    version 10 (1803) on. After `tetra install` the CLI starts the providers itself, over TLS";

pub fn run(mut launch: Launch) -> Result<ExitCode> {
    let code = block_on(async {
        logging::init();
        let line = std::iter::once(&launch.program).chain(&launch.arguments);
        let caller = Caller::Command(line.map(|word| word.to_string_lossy().into_owned()).collect());
        let mut servers = Vec::new();
        for provider in &launch.providers {
            explain_missing_types(provider, &launch.dir(), env::var_os("TF_DATA_DIR").as_deref());
            servers.push(Reattachable::start(*provider, caller.clone()).await.context(NO_SOCKET)?);
        }
        launch.attach(servers.iter().map(Reattachable::entry).collect());
        // A relative path is not to follow the change of folder.
        if Path::new(&launch.program).iter().count() > 1 {
            launch.program = std::path::absolute(&launch.program)?.into();
        }
        // If there is no such folder, the CLI says so.
        let _ = env::set_current_dir(launch.dir());
        let mut command = launch.command();
        command.current_dir(&launch.started_in);
        attend::run(&launch, command, Completion::of(&launch)).await
    })?;
    // An `ExitCode` holds only a byte.
    process::exit(code)
}
