//! Which ids this run is going to refresh. The CLI names them one at a time, so they are taken from the local state,
//! or else from a note of what earlier runs in this folder have read. The note holds ids and nothing else.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::{env, fs};

use sha2::{Digest, Sha256};

use crate::configuration::{self, Caller, StateIds};
use crate::transport::shared_reads::Hints;

const FOLDER: &str = "tetra-reads";
/// An id that a run does not read may belong to another alias, whose process shares the note.
const DAYS_KEPT: i64 = 7;
const SECONDS_PER_DAY: i64 = 24 * 60 * 60;
/// No list is sent for fewer.
const FEWEST_NOTED: usize = 3;
const MAX_NOTE_MIB: u64 = 32;

/// For each collection's fingerprint, the day on which each id was last read.
type Note = BTreeMap<String, BTreeMap<String, i64>>;

/// Touches no file until a refresh could use a list.
pub struct RunHints {
    caller: Caller,
    origin: OnceLock<Origin>,
    types: Mutex<BTreeMap<&'static str, OfType>>,
}

struct Origin {
    /// `None` if the state is elsewhere, or encrypted.
    state: Option<Mutex<StateIds>>,
    data_dir: PathBuf,
    is_partial: bool,
}

struct OfType {
    groups: Vec<Arc<BTreeSet<String>>>,
    /// Where to note what was `read`, if no state can tell the next run.
    file: Option<PathBuf>,
    read: BTreeMap<String, BTreeSet<String>>,
}

impl RunHints {
    pub fn new(caller: Caller) -> Arc<Self> {
        Arc::new(Self { caller, origin: OnceLock::new(), types: Mutex::default() })
    }

    pub fn of(self: &Arc<Self>, type_name: &'static str) -> Arc<dyn Hints> {
        Arc::new(TypeHints(self.clone(), type_name))
    }

    fn with_type<T>(&self, type_name: &'static str, work: impl FnOnce(&mut OfType) -> T) -> T {
        let origin = self.origin.get_or_init(|| {
            let data_dir = configuration::data_dir(env::var_os("TF_DATA_DIR").as_deref()).to_owned();
            let state = configuration::local_state_file(&data_dir).and_then(|file| configuration::ids_in_state(&file));
            Origin { state: state.map(Mutex::new), data_dir, is_partial: self.caller.is_targeted() }
        });
        work(locked(&self.types).entry(type_name).or_insert_with(|| origin.of_type(type_name)))
    }
}

impl Origin {
    fn of_type(&self, type_name: &str) -> OfType {
        let (groups, file) = match &self.state {
            _ if self.is_partial => (Vec::new(), None),
            Some(state) => (locked(state).remove(type_name).unwrap_or_default(), None),
            None => {
                let workspace = fingerprint(&configuration::workspace(&self.data_dir));
                let file = self.data_dir.join(FOLDER).join(format!("{workspace}-{type_name}.json"));
                let groups = load(&file).into_values().map(|ids| ids.into_keys().collect()).collect();
                (groups, self.data_dir.is_dir().then_some(file))
            }
        };
        OfType { groups: groups.into_iter().map(Arc::new).collect(), file, read: BTreeMap::new() }
    }
}

impl Drop for RunHints {
    fn drop(&mut self) {
        let today = jiff::Timestamp::now().as_second() / SECONDS_PER_DAY;
        for OfType { file, read, .. } in std::mem::take(&mut *locked(&self.types)).into_values() {
            if let Some(Err(error)) = file.map(|file| update(&file, read, today)) {
                tracing::debug!("cannot note which ids were read: {error}");
            }
        }
    }
}

struct TypeHints(Arc<RunHints>, &'static str);

impl Hints for TypeHints {
    fn companions(&self, id: &str) -> Option<Arc<BTreeSet<String>>> {
        self.0.with_type(self.1, |of_type| of_type.groups.iter().find(|ids| ids.contains(id)).cloned())
    }

    fn note(&self, key: &str, id: &str) {
        self.0.with_type(self.1, |of_type| {
            if of_type.file.is_some() {
                of_type.read.entry(key.to_owned()).or_default().insert(id.to_owned());
            }
        });
    }
}

/// A note that is missing or damaged is an empty one.
fn load(file: &Path) -> Note {
    let text = configuration::read_text(file, MAX_NOTE_MIB).unwrap_or_default();
    serde_json::from_str(&text).unwrap_or_default()
}

fn update(file: &Path, read: BTreeMap<String, BTreeSet<String>>, today: i64) -> io::Result<()> {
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

fn fingerprint(text: &str) -> String {
    hex::encode(&Sha256::digest(text)[..8])
}

fn locked<T>(state: &Mutex<T>) -> MutexGuard<'_, T> {
    state.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_note_keeps_what_was_read_in_the_last_week_and_survives_damage() {
        let folder = tempfile::tempdir().unwrap();
        let origin = Origin { state: None, data_dir: folder.path().to_owned(), is_partial: false };
        let file = origin.of_type("port").file.unwrap();
        let after = |ids: &str, day| {
            update(&file, [("ports".to_owned(), ids.chars().map(String::from).collect())].into(), day).unwrap();
            origin.of_type("port").groups.iter().flat_map(|ids| ids.iter().cloned()).collect::<String>()
        };
        assert_eq!((after("ab", 1), file.exists()), (String::new(), false));
        assert_eq!(after("abc", 1), "abc");
        assert_eq!(after("def", 2), "abcdef");
        assert_eq!(after("def", 9), "def");
        fs::write(&file, "{\"half").unwrap();
        assert_eq!(after("xyz", 9), "xyz");
        assert!(Origin { is_partial: true, ..origin }.of_type("port").groups.is_empty());
    }
}
