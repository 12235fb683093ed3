//! The list of a run's losses: one JSON file, which every provider process of the run adds to.
//!
//! Each entry has a line, and is written over the closing brackets. So the file is whole after every step, and its
//! cost grows only with its length.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::Path;

use serde::Serialize;
use serde_json::json;

use super::{Action, RUN_VARIABLE};
use crate::model::{Diagnostic, Json};

const END: &str = "\n]}\n";

#[derive(Serialize)]
pub struct Entry<'a> {
    #[serde(rename = "type")]
    type_name: &'a str,
    id: Option<&'a str>,
    name: Option<&'a str>,
    action: Action,
    refused: bool,
    folder: String,
    losses: Vec<Json>,
}

impl<'a> Entry<'a> {
    pub fn new<'b>(
        type_name: &'a str,
        (id, name): (Option<&'a str>, Option<&'a str>),
        action: Action,
        refused: bool,
        losses: impl Iterator<Item = &'b Diagnostic>,
    ) -> Self {
        let describe = |loss: &Diagnostic| json!({"attribute": (!loss.path.0.is_empty()).then(|| loss.path.to_string()), "detail": loss.detail});
        let folder = std::env::current_dir().unwrap_or_default().display().to_string();
        Self { type_name, id, name, action, refused, folder, losses: losses.map(describe).collect() }
    }
}

/// An apply meets each loss again, and a replacement's as a deletion. It is listed once.
fn subject_of(entry: &Json) -> String {
    let is_removal = matches!(entry["action"].as_str(), Some("replace" | "delete"));
    json!([entry["folder"], entry["type"], entry["id"], entry["name"], (!is_removal).then_some(&entry["losses"])])
        .to_string()
}

pub struct Report {
    file: File,
    /// What was in the file when this process came. What it adds itself may repeat: two regions can share an id.
    listed: HashSet<String>,
}

/// Makes `path` the empty list of `run`.
pub fn start(path: &Path, run: &str) -> io::Result<()> {
    Report::open(path, Some(run)).map(drop)
}

impl Report {
    /// Opens this run's list, in place of any that an earlier run left.
    pub fn join(path: &Path) -> io::Result<Self> {
        Self::open(path, std::env::var(RUN_VARIABLE).ok().or_else(parent_process).as_deref())
    }

    fn open(path: &Path, run: Option<&str>) -> io::Result<Self> {
        let open = || {
            let mut file = File::options().read(true).write(true).create(true).truncate(false).open(path)?;
            file.lock()?;
            let listed = read_or_clear(&mut file, run)?;
            file.unlock()?;
            Ok(Self { file, listed })
        };
        open().map_err(|error: io::Error| io::Error::other(format!("{}: {error}", path.display())))
    }

    pub fn add(&mut self, entry: &Entry) -> io::Result<()> {
        let entry = serde_json::to_value(entry)?;
        if self.listed.contains(&subject_of(&entry)) {
            return Ok(());
        }
        self.file.lock()?;
        let appended = append(&mut self.file, &entry);
        self.file.unlock().and(appended)
    }
}

fn read_or_clear(file: &mut File, run: Option<&str>) -> io::Result<HashSet<String>> {
    const OPENING: &str = "{\"run\":";
    let heading = format!("{OPENING}{},\"objects\":[", json!(run));
    let mut lines = BufReader::new(&*file).lines();
    match lines.next().transpose()? {
        Some(first) if first == heading => {
            let entries = lines.map_while(Result::ok);
            let entries = entries.filter_map(|line| serde_json::from_str(line.trim_end_matches(',')).ok());
            Ok(entries.map(|entry| subject_of(&entry)).collect())
        }
        Some(first) if !first.starts_with(OPENING) => {
            Err(io::Error::other("it holds something else than a list of losses, so it is left as it is"))
        }
        _ => {
            file.set_len(0)?;
            file.rewind()?;
            file.write_all(format!("{heading}{END}").as_bytes()).map(|()| HashSet::new())
        }
    }
}

fn append(file: &mut File, entry: &Json) -> io::Result<()> {
    let mut last = [0];
    file.seek(SeekFrom::End(-1 - END.len() as i64))?;
    file.read_exact(&mut last)?;
    let separator = if &last == b"[" { "" } else { "," };
    file.write_all(format!("{separator}\n{entry}{END}").as_bytes())
}

/// The CLI that started this plugin. In a container every run may have the same pid, so its start time counts too.
#[cfg(unix)]
fn parent_process() -> Option<String> {
    const START_TIME_AFTER_NAME: usize = 19;
    let pid = std::os::unix::process::parent_id();
    let status = std::fs::read_to_string(format!("/proc/{pid}/stat")).unwrap_or_default();
    let started = status.rsplit(')').next().and_then(|fields| fields.split_whitespace().nth(START_TIME_AFTER_NAME));
    Some(format!("{pid}-{}", started.unwrap_or_default()))
}

#[cfg(not(unix))]
fn parent_process() -> Option<String> {
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    fn disk(id: &str, action: Action) -> Entry<'_> {
        Entry::new("disk", (Some(id), None), action, false, [].into_iter())
    }

    #[test]
    fn processes_of_one_run_share_the_list_and_the_next_run_starts_anew() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("losses.json");
        let open = |run| Report::open(&path, Some(run)).unwrap();
        let ids = || {
            let report: Json = serde_json::from_slice(&std::fs::read(&path).unwrap()).unwrap();
            report["objects"].as_array().unwrap().iter().map(|it| it["id"].clone()).collect::<Vec<_>>()
        };
        let (mut first, mut second) = (open("1"), open("1"));
        first.add(&disk("a", Action::Replace)).unwrap();
        second.add(&disk("b\n]", Action::Delete)).unwrap();
        open("1").add(&disk("a", Action::Delete)).unwrap();
        assert_eq!(ids(), ["a", "b\n]"]);
        open("2");
        assert!(ids().is_empty());
    }

    #[test]
    fn a_file_that_is_no_list_is_not_overwritten() {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, "{\"version\": 4}").unwrap();
        assert!(start(file.path(), "1").unwrap_err().to_string().contains("left as it is"));
        assert_eq!(std::fs::read(&file).unwrap(), b"{\"version\": 4}");
    }
}
