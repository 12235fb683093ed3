//! What can be learned of another process of the same user.

use std::collections::HashMap;
use std::ffi::{OsStr, OsString};
use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;

use nix::unistd::{Pid, getpgid};

/// A process's program, and what it passes on to those that it starts.
pub struct Surroundings {
    pub program: PathBuf,
    pub dir: PathBuf,
    pub env: HashMap<OsString, OsString>,
}

impl Surroundings {
    #[cfg(target_os = "linux")]
    pub fn of_process(pid: u32) -> Option<Self> {
        let process = PathBuf::from(format!("/proc/{pid}"));
        let env = variables(fs::read(process.join("environ")).ok()?.split(|byte| *byte == 0));
        let link = |name| fs::read_link(process.join(name)).ok();
        Some(Self { program: link("exe")?, dir: link("cwd")?, env })
    }

    #[cfg(not(target_os = "linux"))]
    pub fn of_process(pid: u32) -> Option<Self> {
        use sysinfo::UpdateKind::Always;
        use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

        let (pid, mut system) = (sysinfo::Pid::from_u32(pid), System::new().ok()?);
        let wanted = ProcessRefreshKind::nothing().with_exe(Always).with_cwd(Always).with_environ(Always);
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), true, wanted);
        // An environment that macOS withholds looks empty.
        let process = system.process(pid).filter(|process| !process.environ().is_empty())?;
        let env = variables(process.environ().iter().map(|entry| entry.as_bytes()));
        Some(Self { program: process.exe()?.to_owned(), dir: process.cwd()?.to_owned(), env })
    }

    pub fn var(&self, name: &str) -> Option<&OsStr> {
        self.env.get(OsStr::new(name)).map(OsString::as_os_str)
    }
}

fn variables<'a>(entries: impl Iterator<Item = &'a [u8]>) -> HashMap<OsString, OsString> {
    let variable = |entry: &[u8]| {
        let mut parts = entry.splitn(2, |byte| *byte == b'=').map(|part| OsStr::from_bytes(part).to_owned());
        parts.next().zip(parts.next())
    };
    entries.filter_map(variable).collect()
}

/// False from the moment that it ends, since its parent may read its output to the end before it reaps it.
pub fn is_running(pid: u32) -> bool {
    // On Linux the first thread also looks dead while another one is starting a new program.
    let is_zombie = |status: String| status.contains("\nState:\tZ") && status.contains("\nThreads:\t1\n");
    // macOS finds no group for a process that has ended, where `kill` would still find the process.
    getpgid(Some(Pid::from_raw(pid.cast_signed()))).is_ok()
        && !fs::read_to_string(format!("/proc/{pid}/status")).is_ok_and(is_zombie)
}

#[cfg(test)]
mod tests {
    use std::io::Read;
    use std::process::{Command, Stdio};

    use tetra_harness::wait_until;

    use super::*;

    #[test]
    fn a_process_shows_its_surroundings_and_is_over_before_it_is_reaped() {
        let dir = tempfile::tempdir().unwrap();
        let mut command = Command::new(tetra_harness::tool("python3"));
        command.args(["-c", "print(flush=True); input()"]).current_dir(&dir).env("ODD-NAME", "a=b");
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();

        let seen = Surroundings::of_process(child.id()).unwrap();
        assert_eq!(seen.dir, dir.path().canonicalize().unwrap());
        assert_eq!(seen.var("ODD-NAME"), Some("a=b".as_ref()));
        assert!(is_running(child.id()));

        drop(child.stdin.take());
        wait_until("the process to end", || !is_running(child.id()));
        child.wait().unwrap();
    }
}
