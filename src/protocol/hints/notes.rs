//! What earlier runs in this folder have read: a file for each workspace and type, which holds ids and nothing else.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use crate::framework::crash::fingerprint;
use crate::{Locked, configuration};

const FOLDER: &str = "tetra-reads";
/// An id that a run does not read may belong to another alias, whose process shares the note.
const DAYS_KEPT: i64 = 7;
const SECONDS_PER_DAY: i64 = 24 * 60 * 60;
/// No list is sent for fewer.
const FEWEST_NOTED: usize = 3;
const MAX_NOTE_MIB: u64 = 32;

/// For each collection's fingerprint, the day on which each id was last read.
type Note = BTreeMap<String, BTreeMap<String, i64>>;
/// Ids by the key of their collection.
type Read = BTreeMap<String, BTreeSet<String>>;

/// Writes what was added when it is dropped.
pub struct Notes {
    folder: PathBuf,
    /// How the names of this workspace's files begin.
    prefix: String,
    read: Mutex<BTreeMap<&'static str, Read>>,
}

impl Notes {
    pub fn new(data_dir: &Path) -> Self {
        let prefix = fingerprint(&configuration::workspace(data_dir)) + "-";
        Self { folder: data_dir.join(FOLDER), prefix, read: Mutex::default() }
    }

    /// A type, a collection's fingerprint, and the ids that were lately read there.
    pub fn all(&self) -> Vec<(String, String, BTreeSet<String>)> {
        let (mut all, oldest) = (Vec::new(), today() - DAYS_KEPT);
        for file in fs::read_dir(&self.folder).into_iter().flatten().flatten() {
            let name = file.file_name().to_string_lossy().into_owned();
            let Some(type_name) = name.strip_prefix(&self.prefix).and_then(|it| it.strip_suffix(".json")) else {
                continue;
            };
            for (collection, ids) in load(&file.path()) {
                let recent = ids.into_iter().filter(|(_, day)| *day >= oldest);
                all.push((type_name.to_owned(), collection, recent.map(|(id, _)| id).collect()));
            }
        }
        all
    }

    pub fn add(&self, type_name: &'static str, key: &str, id: &str) {
        self.read.locked().entry(type_name).or_default().entry(key.to_owned()).or_default().insert(id.to_owned());
    }

    fn file(&self, type_name: &str) -> PathBuf {
        self.folder.join(format!("{}{type_name}.json", self.prefix))
    }
}

impl Drop for Notes {
    fn drop(&mut self) {
        for (type_name, read) in std::mem::take(&mut *self.read.locked()) {
            if let Err(error) = update(&self.file(type_name), read, today()) {
                tracing::debug!("cannot note which ids were read: {error}");
            }
        }
    }
}

fn today() -> i64 {
    jiff::Timestamp::now().as_second() / SECONDS_PER_DAY
}

/// A note that is missing or damaged is an empty one.
fn load(file: &Path) -> Note {
    let text = configuration::read_text(file, MAX_NOTE_MIB).unwrap_or_default();
    serde_json::from_str(&text).unwrap_or_default()
}

fn update(file: &Path, read: Read, today: i64) -> io::Result<()> {
    let earlier = load(file);
    let mut note = earlier.clone();
    for (key, ids) in read {
        note.entry(fingerprint(&key)).or_default().extend(ids.into_iter().map(|id| (id, today)));
    }
    note.retain(|_, ids| {
        ids.retain(|_, day| *day >= today - DAYS_KEPT);
        ids.len() >= FEWEST_NOTED
    });
    let Some(folder) = file.parent().filter(|_| note != earlier) else { return Ok(()) };
    fs::create_dir_all(folder)?;
    let mut draft = tempfile::NamedTempFile::new_in(folder)?;
    draft.write_all(&serde_json::to_vec(&note)?)?;
    Ok(draft.persist(file).map(drop)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_note_keeps_what_was_read_in_the_last_week_and_survives_damage() {
        let folder = tempfile::tempdir().unwrap();
        let notes = Notes::new(folder.path());
        let file = notes.file("port");
        let after = |ids: &str, day| {
            update(&file, [("ports".to_owned(), ids.chars().map(String::from).collect())].into(), today() + day)
                .unwrap();
            notes.all().into_iter().flat_map(|(.., ids)| ids).collect::<String>()
        };
        assert_eq!((after("ab", 1), file.exists()), (String::new(), false));
        assert_eq!(after("abc", 1), "abc");
        assert_eq!(after("def", 2), "abcdef");
        assert_eq!(after("def", 9), "def");
        fs::write(&file, "{\"half").unwrap();
        assert_eq!(after("xyz", 9), "xyz");
        fs::remove_file(&file).unwrap();
        assert_eq!(after("old", -8), "");
    }
}
