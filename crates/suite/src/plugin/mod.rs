//! Plays the CLI's part of the plugin protocol, so that a check costs no start of a CLI.

mod process;
mod rules;
pub mod schema;
mod session;
mod wire;

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use anyhow::Result;
use process::Process;
use schema::Schemas;
use serde_json::Value;
pub use session::{Applied, Change, OrRefused, Session, Stored};
use tempfile::TempDir;

/// How many times as fast tetra's pauses after a fault run.
const CLOCK: &str = "100";

/// Someone who runs a provider, with a home of their own.
pub struct Actor {
    pub schemas: Arc<Schemas>,
    program: PathBuf,
    settings: Value,
    root: TempDir,
    /// Every diagnostic so far.
    said: Mutex<String>,
    /// What secret attributes have held so far.
    secrets: Mutex<BTreeSet<String>>,
}

impl Actor {
    /// `settings` is the provider block.
    pub fn new(binary: &Path, provider: &str, settings: &Value) -> Result<Self> {
        static SCHEMAS: Mutex<BTreeMap<(PathBuf, String), Arc<Schemas>>> = Mutex::new(BTreeMap::new());
        let root = tempfile::Builder::new().prefix("tetra-suite").tempdir()?;
        let program = root.path().join(format!("terraform-provider-{provider}"));
        #[cfg(unix)]
        std::os::unix::fs::symlink(binary, &program)?;

        let (mut known, key) = (SCHEMAS.lock().unwrap(), (binary.to_owned(), provider.to_owned()));
        if !known.contains_key(&key) {
            let process = start(&program, root.path(), root.path())?;
            known
                .insert(key.clone(), Schemas::decode(process.call("GetProviderSchema", ())?, process.protocol)?.into());
        }
        let schemas = known[&key].clone();
        let settings = schemas.provider.conform(settings)?;
        let secrets = Mutex::new(schemas.provider.secrets(&settings).into_iter().collect());
        Ok(Self { schemas, program, settings, root, said: Mutex::default(), secrets })
    }

    /// Starts and configures the provider. Like a CLI, use one session to refresh and plan, and another to apply.
    ///
    /// It runs in a new folder, so it knows nothing of what earlier sessions did.
    pub fn session(&self) -> Result<Session<'_>> {
        self.session_in(&tempfile::tempdir_in(self.root.path())?.keep())
    }

    pub fn session_in(&self, folder: &Path) -> Result<Session<'_>> {
        Session::open(self, start(&self.program, self.root.path(), folder)?)
    }

    /// A configuration without the arguments that this provider lacks.
    pub fn known(&self, kind: &str, config: &Value) -> Result<Value> {
        Ok(self.schemas.resource(kind)?.known(config))
    }

    /// The first line of the debug log or of a diagnostic that holds a secret, be it one of `more`.
    pub fn leak(&self, more: impl IntoIterator<Item = String>) -> Result<Option<String>> {
        let log = String::from_utf8_lossy(&fs::read(self.root.path().join("log"))?).into_owned();
        let (said, mut secrets) = (self.said.lock().unwrap(), self.secrets.lock().unwrap().clone());
        secrets.extend(more);
        // A short one may be there by chance.
        secrets.retain(|secret| secret.len() >= 8);
        let mut lines = log.lines().chain(said.lines());
        Ok(lines.find(|line| secrets.iter().any(|secret| line.contains(secret))).map(str::to_owned))
    }
}

fn start(program: &Path, home: &Path, folder: &Path) -> Result<Process> {
    Process::start(program, |command| {
        command.current_dir(folder).env("HOME", home).env("TMPDIR", home);
        command.env("TF_LOG", "debug").env("TETRA_TEST_CLOCK", CLOCK);
        // There is no configuration in which tetra could see which additions are in use.
        command.env("TETRA_SCHEMA", "full");
        command.stderr(File::options().create(true).append(true).open(home.join("log"))?);
        Ok(())
    })
}
