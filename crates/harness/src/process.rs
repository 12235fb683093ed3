//! Programs, ports and waiting.

use std::collections::BTreeSet;
use std::env;
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus};
use std::sync::Mutex;
use std::time::{Duration, Instant};

/// Long enough for a loaded machine: it only ends a test that would otherwise hang.
const PATIENCE: Duration = Duration::from_secs(600);

/// Finds a program in `$TETRA_TOOLS/bin` (by default `.tools/bin` of the checkout), then on `PATH`.
pub fn tool(name: &str) -> PathBuf {
    let tools = env::var_os("TETRA_TOOLS")
        .map_or_else(|| Path::new(env!("CARGO_MANIFEST_DIR")).join("../../.tools"), PathBuf::from)
        .join("bin");
    let path = env::var_os("PATH").unwrap_or_default();
    std::iter::once(tools.clone())
        .chain(env::split_paths(&path))
        .map(|folder| folder.join(format!("{name}{}", env::consts::EXE_SUFFIX)))
        .find(|candidate| candidate.is_file())
        .unwrap_or_else(|| panic!("{name} is neither in {} nor on PATH: run `make tools`", tools.display()))
}

/// A loopback port that nothing listens on and that this process has not handed out before.
///
/// It lies below the range from which the system numbers outgoing connections, so none of those can take it before the
/// server has started.
pub fn free_port() -> u16 {
    static HANDED_OUT: Mutex<BTreeSet<u16>> = Mutex::new(BTreeSet::new());
    loop {
        let port = fastrand::u16(10_000..32_000);
        if HANDED_OUT.lock().unwrap().insert(port) && TcpListener::bind((Ipv4Addr::LOCALHOST, port)).is_ok() {
            return port;
        }
    }
}

/// Polls until `condition` holds. `what` completes the sentence "gave up waiting for ...".
#[track_caller]
pub fn wait_until(what: &str, mut condition: impl FnMut() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(start.elapsed() < PATIENCE, "gave up waiting for {what}");
        std::thread::sleep((start.elapsed() / 20).clamp(Duration::from_millis(5), Duration::from_millis(100)));
    }
}

/// Waits until a loopback port accepts connections.
#[track_caller]
pub fn wait_for_port(port: u16) {
    wait_until(&format!("port {port} to open"), || TcpStream::connect((Ipv4Addr::LOCALHOST, port)).is_ok());
}

/// A child process that is killed when the guard is dropped, so that a failed test leaves nothing running.
pub struct ChildGuard(Child);

impl ChildGuard {
    #[track_caller]
    pub fn spawn(command: &mut Command) -> Self {
        Self(command.spawn().unwrap_or_else(|error| panic!("cannot start {:?}: {error}", command.get_program())))
    }

    pub fn id(&self) -> u32 {
        self.0.id()
    }

    /// The exit status, once there is one.
    pub fn exited(&mut self) -> Option<ExitStatus> {
        self.0.try_wait().unwrap()
    }

    #[track_caller]
    pub fn wait(&mut self) -> ExitStatus {
        wait_until("a child process to exit", || self.exited().is_some());
        self.0.wait().unwrap()
    }

    pub fn kill(&mut self) {
        // Both fail only when the child is already gone.
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

impl Drop for ChildGuard {
    fn drop(&mut self) {
        self.kill();
    }
}
