//! The process that listens beside the command, and hands each CLI that connects to a worker of its own.
//!
//! A plugin inherits the folder and the environment of the CLI that starts it, and providers rely on both. The command
//! may be a script that changes either before it runs a CLI, or that runs several. So a worker is started for each CLI
//! process and provider, in that CLI's surroundings.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::sync::{Arc, Weak};
use std::time::Duration;
use std::{env, fs, io};

use anyhow::{Context, Result};
use futures_util::stream::{self, StreamExt};
use serde_json::Value;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::{UnixListener, UnixStream};
use tokio::process::ChildStdin;
use tokio::sync::Mutex;
use tokio_stream::wrappers::UnixListenerStream;
use tokio_util::task::TaskTracker;

use super::explain_missing_types;
use super::process::{Surroundings, is_running};
use super::system::{WORKER, helper};
use crate::cli::definition;
use crate::configuration::Caller;
use crate::protocol::{self, Reattachable, logging};

const COMMAND_POLL: Duration = Duration::from_millis(20);

/// Prints each provider's reattach entry, then serves until `command` has ended and no CLI is still connected.
/// At last it removes `folder`. `cli_dir` is where the command works, if it is itself a CLI.
pub async fn relay(command: u32, folder: &Path, cli_dir: Option<PathBuf>, names: Vec<String>) -> Result<()> {
    let _ignored = protocol::leave_signals_to_the_cli()?;
    let served = serve(command, folder, cli_dir, &names).await;
    // Something that tidies temporary files may have been quicker.
    let _ = fs::remove_dir_all(folder);
    served
}

async fn serve(command: u32, folder: &Path, cli_dir: Option<PathBuf>, names: &[String]) -> Result<()> {
    let (mut entries, mut listeners) = (Vec::new(), Vec::new());
    for name in names {
        let path = folder.join(name);
        let listener = UnixListener::bind(&path).with_context(|| format!("cannot listen on {}", path.display()))?;
        listeners.push(UnixListenerStream::new(listener).map(move |accepted| (name, accepted)));
        entries.push(protocol::reattach_entry(&path.to_string_lossy()));
    }
    println!("{}", Value::Array(entries));

    let mut incoming = stream::select_all(listeners);
    let workers = Arc::new(Mutex::new(Workers { cli_dir, ..Workers::default() }));
    let connections = TaskTracker::new();
    // A script that is killed may leave its CLI still finishing an operation.
    while is_running(command) || !connections.is_empty() {
        let Ok(Some((name, accepted))) = tokio::time::timeout(COMMAND_POLL, incoming.next()).await else { continue };
        let client = accepted.context("cannot accept a connection")?;
        connections.spawn(connect(client, name.clone(), workers.clone()));
    }
    let exits = &workers.lock().await.exits;
    exits.close();
    exits.wait().await;
    Ok(())
}

/// Joins a CLI to its worker. A failure closes the connection, which the CLI reports.
async fn connect(mut client: UnixStream, name: String, workers: Arc<Mutex<Workers>>) -> Result<()> {
    // The CLI first connects only to see whether anyone listens, which needs no worker.
    let first = client.read_u8().await?;
    let worker = workers.lock().await.serving(&name, &client).await;
    let worker = worker.inspect_err(|error| eprintln!("tetra: cannot start the {name} provider: {error:#}"))?;
    let mut server = UnixStream::connect(&worker.socket).await?;
    server.write_u8(first).await?;
    tokio::io::copy_bidirectional(&mut client, &mut server).await?;
    Ok(())
}

/// Prints a provider's reattach entry, then serves it until standard input closes.
pub async fn worker(name: &str, caller: Caller) -> Result<()> {
    let _ignored = protocol::leave_signals_to_the_cli()?;
    logging::init();
    let server = Reattachable::start(definition(name)?, caller).await?;
    println!("{}", server.entry());
    tokio::task::spawn_blocking(|| io::copy(&mut io::stdin(), &mut io::sink())).await??;
    Ok(())
}

#[derive(Default)]
struct Workers {
    cli_dir: Option<PathBuf>,
    /// By provider and the CLI's process id. The connections keep a worker alive.
    running: HashMap<(String, Option<u32>), Weak<Worker>>,
    explained: BTreeSet<(String, PathBuf)>,
    exits: TaskTracker,
}

struct Worker {
    socket: PathBuf,
    /// Closing it ends the worker, which therefore also ends if the relay is killed.
    _lifeline: Option<ChildStdin>,
}

impl Workers {
    async fn serving(&mut self, name: &str, client: &UnixStream) -> Result<Arc<Worker>> {
        let pid = client.peer_cred().ok().and_then(|peer| peer.pid()).map(i32::cast_unsigned);
        let key = (name.to_owned(), pid);
        self.running.retain(|_, worker| worker.strong_count() > 0);
        if let Some(worker) = self.running.get(&key).and_then(Weak::upgrade) {
            return Ok(worker);
        }
        // Behind a script, a guess could mean another cloud's credentials.
        let own = |dir| Surroundings { program: PathBuf::new(), dir, env: env::vars_os().collect() };
        let surroundings = pid.and_then(Surroundings::of_process).or_else(|| self.cli_dir.clone().map(own)).context(
            "the CLI's folder and environment cannot be read: put `tetra exec --` directly before `tofu` or `terraform`",
        )?;
        if self.explained.insert((name.to_owned(), surroundings.dir.clone())) {
            explain_missing_types(&definition(name)?, &surroundings.dir, surroundings.var("TF_DATA_DIR"));
        }
        let worker = Arc::new(self.start(name, pid, &surroundings).await?);
        self.running.insert(key, Arc::downgrade(&worker));
        Ok(worker)
    }

    async fn start(&self, name: &str, pid: Option<u32>, surroundings: &Surroundings) -> Result<Worker> {
        // The CLI opens its log before it acts on -chdir.
        let started_in = surroundings.var("PWD").map_or(&*surroundings.dir, Path::new);
        let log = surroundings.var("TF_LOG_PATH").filter(|path| !path.is_empty()).map(|path| started_in.join(path));
        let mut child = tokio::process::Command::from(helper(WORKER)?)
            .arg(name)
            .args(pid.map(|pid| pid.to_string()))
            .current_dir(&surroundings.dir)
            .env_clear()
            .envs(&surroundings.env)
            .envs(log.map(|path| ("TF_LOG_PATH", path)))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()?;
        let (lifeline, output) = (child.stdin.take(), child.stdout.take().context("it has no output")?);
        self.exits.spawn(async move { child.wait().await });
        let entry = BufReader::new(output).lines().next_line().await?.context("it ended at once")?;
        let entry: Value = serde_json::from_str(&entry)?;
        let socket = entry.pointer("/Addr/String").and_then(Value::as_str).context("it gave no address")?;
        Ok(Worker { socket: surroundings.dir.join(socket), _lifeline: lifeline })
    }
}
