//! A copy on disk of a generated password, for as long as state may lack it.

use std::fs::{self, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};

use crate::clients::rancher2::Client;
use crate::transport::file::state_folder;
use crate::transport::{Error, ErrorKind, Result};

/// The file for one server, whose password therefore goes to no other. `None` for a user without a home.
pub struct Spare(Option<PathBuf>);

impl Spare {
    pub fn of(client: &Client) -> Result<Self> {
        let server = Sha256::digest(client.url(&["v3"])?.as_str());
        Ok(Self(state_folder().map(|folder| folder.join(format!("rancher2-admin-{}", hex::encode(&server[..16]))))))
    }

    pub fn read(&self) -> Option<String> {
        fs::read_to_string(self.0.as_ref()?).ok().filter(|password| !password.is_empty())
    }

    /// Returns the file's path once it would survive a loss of power.
    pub fn write(&self, password: &str) -> Result<String> {
        let failed = |cause: String| {
            Error::new(ErrorKind::Settings, format!("cannot keep a copy of the generated password: {cause}"))
                .with_hint("Set XDG_STATE_HOME to a folder that can be written.")
        };
        let path = self.0.as_ref().ok_or_else(|| failed("there is no home folder".into()))?;
        if self.read().as_deref() != Some(password) {
            write_privately(path, password).map_err(|error| failed(format!("{}: {error}", path.display())))?;
        }
        Ok(path.display().to_string())
    }

    pub fn remove(&self) {
        // One that stays is tried again in vain, and does no other harm.
        let _ = self.0.as_ref().map(fs::remove_file);
    }

    pub fn remove_if_it_is(&self, password: &str) {
        if self.read().as_deref() == Some(password) {
            self.remove();
        }
    }
}

fn write_privately(path: &Path, text: &str) -> io::Result<()> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder)?;
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let mut file = options.write(true).create(true).truncate(true).open(path)?;
    file.write_all(text.as_bytes())?;
    file.sync_all()?;
    // Not every system lets a folder be opened.
    let _ = fs::File::open(folder).and_then(|folder| folder.sync_all());
    Ok(())
}
