//! Reading the small text files that hold settings, certificates and keys.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::{Error, ErrorKind, Result};

pub const MAX_TEXT_MIB: u64 = 4;

/// The file's text, without a byte-order mark. A leading `~` stands for the home folder.
pub fn read_text(path: impl AsRef<Path>) -> Result<String> {
    let path = path.as_ref();
    read_text_if_present(path)?.ok_or_else(|| unreadable(path, "there is no such file"))
}

/// As [`read_text`], for a file that need not exist.
pub fn read_text_if_present(path: impl AsRef<Path>) -> Result<Option<String>> {
    let path = path.as_ref();
    match File::open(expand_home(path)).and_then(|file| text_within(file, MAX_TEXT_MIB)) {
        Err(error) if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) => Ok(None),
        outcome => outcome.map(Some).map_err(|error| unreadable(path, error)),
    }
}

/// All of `source` as text, without a byte-order mark.
pub fn text_within(source: impl Read, most_mib: u64) -> io::Result<String> {
    let (mut bytes, limit) = (Vec::new(), most_mib << 20);
    if source.take(limit + 1).read_to_end(&mut bytes)? as u64 > limit {
        return Err(io::Error::other(format!("it is larger than the limit of {most_mib} MiB")));
    }
    let mut text = String::from_utf8(bytes).map_err(|_| io::Error::other("it is not UTF-8 text; save it as UTF-8"))?;
    text.drain(..text.len() - text.trim_start_matches('\u{feff}').len());
    Ok(text)
}

/// Replaces a leading `~` by the home folder.
pub fn expand_home(path: impl AsRef<Path>) -> PathBuf {
    let path = path.as_ref();
    match (path.strip_prefix("~"), std::env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => path.to_owned(),
    }
}

/// Where tetra keeps what one run must tell the next, among the user's own files. It may not exist yet.
pub fn state_folder() -> Option<PathBuf> {
    let named = std::env::var_os(if cfg!(windows) { "LOCALAPPDATA" } else { "XDG_STATE_HOME" }).map(PathBuf::from);
    let base = named.filter(|it| it.is_absolute()).or_else(|| Some(std::env::home_dir()?.join(".local/state")))?;
    Some(base.join("tetra"))
}

fn unreadable(path: &Path, cause: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::Settings, format!("cannot read {}: {cause}", path.display()))
}
