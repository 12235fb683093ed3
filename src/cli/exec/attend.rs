//! Running the command as a child, where tetra has more to do than to become it.

use std::io;
use std::process::{Command, ExitStatus};

use anyhow::Result;
use tokio::process::Child;

use super::Launch;
use super::lock_file::Completion;

/// Returns the command's status as a shell would give it.
pub async fn run(launch: &Launch, command: Command, completion: Option<Completion>) -> Result<i32> {
    let mut signals = Signals::new()?;
    let mut child = match tokio::process::Command::from(command).spawn() {
        Ok(child) => child,
        Err(error) => return Ok(launch.could_not_start(&error).into()),
    };
    let status = signals.wait_for(&mut child).await?;
    match completion {
        Some(completion) if status.success() && !signals.has_come => completion.run(&mut signals).await,
        _ => Ok(code(status)),
    }
}

pub fn code(status: ExitStatus) -> i32 {
    #[cfg(unix)]
    if let Some(signal) = std::os::unix::process::ExitStatusExt::signal(&status) {
        return 128 + signal;
    }
    status.code().unwrap_or(crate::cli::TROUBLE.into())
}

/// Requests to stop, which are the child's to act on.
pub struct Signals {
    #[cfg(unix)]
    streams: [tokio::signal::unix::Signal; 2],
    #[cfg(windows)]
    streams: tokio::signal::windows::CtrlC,
    pub has_come: bool,
}

impl Signals {
    fn new() -> io::Result<Self> {
        Ok(Self { streams: crate::protocol::leave_signals_to_the_cli()?, has_come: false })
    }

    pub async fn wait_for(&mut self, child: &mut Child) -> io::Result<ExitStatus> {
        loop {
            let id = child.id();
            tokio::select! {
                biased;
                () = self.pass_on_next(id) => self.has_come = true,
                status = child.wait() => return status,
            }
        }
    }

    #[cfg(unix)]
    async fn pass_on_next(&mut self, child: Option<u32>) {
        use std::io::IsTerminal;

        use nix::sys::signal::{Signal, kill};

        let [interrupt, terminate] = &mut self.streams;
        let signal = tokio::select! {
            _ = interrupt.recv() => Signal::SIGINT,
            _ = terminate.recv() => Signal::SIGTERM,
        };
        // A terminal sends Ctrl-C to the child too, and a second one makes a CLI quit without cleaning up.
        let has_it = signal == Signal::SIGINT && std::fs::File::open("/dev/tty").is_ok_and(|it| it.is_terminal());
        if let Some(child) = child.filter(|_| !has_it) {
            // It fails only if the child has just ended.
            let _ = kill(nix::unistd::Pid::from_raw(child.cast_signed()), signal);
        }
    }

    /// The console sends Ctrl-C to the child too.
    #[cfg(windows)]
    async fn pass_on_next(&mut self, _: Option<u32>) {
        self.streams.recv().await;
    }
}
