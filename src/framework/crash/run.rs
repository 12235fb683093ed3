//! One provider instance's notes, and the lock file that shows whether its CLI is still at work.
//!
//! The files are `SCOPE-PROVIDER-CLI-RANDOM.lock` and `SCOPE-PROVIDER-CLI-RANDOM.NUMBER.note`. The system releases a lock
//! however its holder ends.

use std::collections::BTreeMap;
use std::fs::{self, DirBuilder, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;
use uuid::Uuid;

use super::{Place, Slip};

/// Another run may remove the folder, as empty, just after we have made it.
const ATTEMPTS_TO_OPEN: usize = 3;

/// A run as others find it.
pub struct Run {
    pub(super) lock: PathBuf,
    pub slips: Vec<Slip>,
    /// Notes that were cut short in their first version, and so before their create began.
    blanks: Vec<PathBuf>,
}

impl Run {
    pub fn all(place: &Place) -> Vec<Self> {
        let mut runs = BTreeMap::new();
        for entry in place.folders.iter().flat_map(fs::read_dir).flatten().flatten() {
            let (path, name) = (entry.path(), entry.file_name());
            let Some((run, _)) = name.to_str().and_then(|name| name.split_once('.')) else { continue };
            if !run.starts_with(&place.scope) {
                continue;
            }
            let lock = path.with_file_name(format!("{run}.lock"));
            let run = runs.entry(lock.clone()).or_insert(Self { lock, slips: Vec::new(), blanks: Vec::new() });
            if path.extension().is_some_and(|it| it == "note") {
                match Slip::read(path.clone()) {
                    Ok(Some(slip)) => run.slips.push(slip),
                    Ok(None) => run.blanks.push(path),
                    Err(_) => {}
                }
            }
        }
        runs.into_values().collect()
    }

    pub fn is_live(&self) -> bool {
        File::open(&self.lock).is_ok_and(|file| matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock)))
    }

    pub(super) fn is_of(&self, provider: &str) -> bool {
        self.part_of_name(1) == Some(provider)
    }

    pub(super) fn serves(&self, cli: u32) -> bool {
        self.part_of_name(2) == Some(&cli.to_string())
    }

    fn part_of_name(&self, position: usize) -> Option<&str> {
        self.lock.file_name()?.to_str()?.split('-').nth(position)
    }

    /// False if the run is known to have been cut short.
    pub(super) fn may_have_ended_in_order(&self) -> bool {
        fs::metadata(&self.lock).is_ok_and(|it| it.len() > 0)
    }

    pub(super) fn mark_as_killed(&self) {
        let _ = File::options().write(true).truncate(true).open(&self.lock);
    }

    /// Removes what is left of the runs that are over and have no notes.
    pub fn tidy(place: &Place) {
        for run in Self::all(place).iter().filter(|run| run.slips.is_empty() && !run.is_live()) {
            for file in run.blanks.iter().chain([&run.lock]) {
                let _ = fs::remove_file(file);
            }
        }
        place.remove_empty_folders();
    }
}

/// This process's run.
pub(super) struct OwnRun {
    pub lock: PathBuf,
    pub held: File,
    notes: usize,
}

impl OwnRun {
    pub fn open(place: &Place, provider: &str, cli: u32) -> io::Result<Self> {
        let name = format!("{}-{provider}-{cli}-{}.lock", place.scope, Uuid::new_v4().simple());
        let mut failure = None;
        for folder in place.folders.iter().flat_map(|folder| [folder; ATTEMPTS_TO_OPEN]) {
            match Self::open_in(folder, &name) {
                Ok(run) => return Ok(run),
                Err(error) => failure.get_or_insert(io::Error::other(format!("{}: {error}", folder.display()))),
            };
        }
        Err(failure.unwrap_or_else(|| io::Error::other("the user has no home folder")))
    }

    fn open_in(folder: &Path, name: &str) -> io::Result<Self> {
        make_private_folder(folder)?;
        // It gets its name once it is locked, so nobody takes this run for one that is over.
        let file = NamedTempFile::new_in(folder)?;
        file.as_file().lock()?;
        let lock = folder.join(name);
        Ok(Self { held: file.persist(&lock)?, lock, notes: 0 })
    }

    pub fn next_path(&mut self) -> PathBuf {
        self.notes += 1;
        self.lock.with_extension(format!("{}.note", self.notes))
    }

    pub fn mark_as_perhaps_in_order(&mut self) {
        let _ = self.held.write_all(b"\n");
    }
}

pub(super) fn make_private_folder(folder: &Path) -> io::Result<()> {
    folder.parent().map_or(Ok(()), fs::create_dir_all)?;
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)
}
