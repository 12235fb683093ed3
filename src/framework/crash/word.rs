//! Word that a plan leaves for its apply, beside the notes.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;
use tempfile::NamedTempFile;

use super::run::make_private_folder;
use super::{Journal, fingerprint};

impl Journal {
    pub fn leave_word(&self, subject: &str, word: &impl Serialize) {
        let write = |file: &Path| -> io::Result<()> {
            let folder = file.parent().unwrap_or(file);
            make_private_folder(folder)?;
            let mut draft = NamedTempFile::new_in(folder)?;
            draft.write_all(&serde_json::to_vec(word)?)?;
            Ok(draft.persist(file).map(drop)?)
        };
        if !self.files_about(subject).any(|file| write(&file).is_ok()) {
            tracing::warn!("no folder for tetra's notes can be written");
        }
    }

    pub fn take_back_word(&self, subject: &str) {
        self.files_about(subject).for_each(|file| drop(fs::remove_file(file)));
    }

    /// All that was left for this provider block.
    pub fn words<T: DeserializeOwned>(&self) -> Vec<T> {
        let start = self.start_of_names();
        let files = self.place.folders.iter().flat_map(fs::read_dir).flatten().flatten();
        let files = files.filter(|file| file.file_name().to_string_lossy().starts_with(&start));
        files.filter_map(|file| serde_json::from_slice(&fs::read(file.path()).ok()?).ok()).collect()
    }

    fn files_about(&self, subject: &str) -> impl Iterator<Item = PathBuf> {
        let name = format!("{}{}.json", self.start_of_names(), fingerprint(subject));
        self.place.folders.iter().map(move |folder| folder.join(&name))
    }

    fn start_of_names(&self) -> String {
        format!("planned-{}-{}-{}-", self.place.scope, self.provider, self.settings)
    }
}
