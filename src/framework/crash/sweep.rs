//! Ending the notes of a run once the CLI has written its local state.

use super::{Place, Recorded, Run};

/// Returns whether any note is left.
pub(super) fn once(place: &Place) -> bool {
    let mut runs = Run::all(place);
    let any_left = |runs: &[Run]| runs.iter().any(|run| !run.slips.is_empty());
    if any_left(&runs)
        && let Some(recorded) = Recorded::in_local_state(place, &runs)
    {
        recorded.settle(&mut runs);
    }
    any_left(&runs)
}

#[cfg(unix)]
pub(super) use process::start;
#[cfg(unix)]
pub use process::{SWEEPER, run};

/// A CLI stops its plugins before it writes state for the last time, and may work on for long with other providers.
/// So a small process outlives the plugin. It holds the run's lock, which is its standard input, until the CLI ends.
#[cfg(unix)]
mod process {
    use std::os::unix::process::CommandExt;
    use std::path::Path;
    use std::process::{Command, Stdio};
    use std::time::{Duration, Instant};
    use std::{env, fs, io};

    use nix::sys::signal::kill;
    use nix::unistd::Pid;

    use super::super::run::OwnRun;
    use super::super::{LocalState, Place, Run};

    /// The name that the process is started under.
    pub const SWEEPER: &str = "tetra-sweeper";
    const QUICKEST_LOOK: Duration = Duration::from_millis(1);
    const SLOWEST_LOOK: Duration = Duration::from_millis(100);

    pub(in super::super) fn start(cli: u32, run: Option<&OwnRun>) -> io::Result<()> {
        let mut command = Command::new(env::current_exe()?);
        command.arg0(SWEEPER).arg(cli.to_string()).args(run.map(|run| &run.lock)).process_group(0);
        let held = run.map(|run| run.held.try_clone()).transpose()?;
        command.stdin(held.map_or_else(Stdio::null, Stdio::from)).stdout(Stdio::null()).stderr(Stdio::null());
        command.spawn().map(drop)
    }

    pub fn run(cli: i32, lock: Option<&Path>) {
        let (place, started) = (Place::of_terraform(".".as_ref()), Instant::now());
        let mut swept_version = None;
        loop {
            let is_over = !is_running(cli);
            let version = Some(match &place.state {
                LocalState::File(file) => fs::metadata(file).ok().map(|it| (it.len(), it.modified().ok())),
                LocalState::Elsewhere => None,
            });
            let is_done = (is_over || version != swept_version) && !super::once(&place);
            if is_done || is_over {
                break;
            }
            swept_version = version;
            std::thread::sleep((started.elapsed() / 50).clamp(QUICKEST_LOOK, SLOWEST_LOOK));
        }
        if let Some(own) = Run::all(&place).iter().find(|run| Some(&*run.lock) == lock && run.slips.is_empty()) {
            let _ = fs::remove_file(&own.lock);
        }
        Run::tidy(&place);
    }

    fn is_running(pid: i32) -> bool {
        let is_zombie = fs::read_to_string(format!("/proc/{pid}/stat")).is_ok_and(|stat| stat.contains(") Z "));
        kill(Pid::from_raw(pid), None).is_ok() && !is_zombie
    }
}
