//! What is known of one create, and the file that holds it.

use std::collections::BTreeMap;
use std::fs::{self, OpenOptions};
use std::io::{self, Write};
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::fingerprint;
use crate::framework::ResourceType;
use crate::model::{Json, Mode, Object, Value};

/// Holds no secret: of the arguments only a name, and a fingerprint of those that are not sensitive.
#[derive(Clone, Default, Deserialize, Serialize)]
#[serde(default)]
pub struct Note {
    #[serde(rename = "type")]
    pub type_name: String,
    pub name: Option<String>,
    /// Under Pulumi, the resource that the object is for.
    pub urn: Option<String>,
    /// The import id of the object that the create made.
    pub id: Option<String>,
    /// Import ids of objects that it may have made.
    pub candidates: Vec<String>,
    /// The import id that follows from the arguments. No second object can have it.
    pub expected: Option<String>,
    /// The attributes that make up the import id.
    pub(super) identity: Vec<String>,
    /// Where the id is valid, such as a region.
    pub within: BTreeMap<String, String>,
    /// Tells the provider blocks apart: only the one that made an object can say that it is gone.
    pub(super) settings: String,
    pub(super) arguments: String,
    pub(super) private: serde_json::Map<String, Json>,
    pub(super) stage: Stage,
    /// By which the type can look for the object.
    pub clue: Option<Json>,
    /// When the request was sent, in Unix time, for as long as it may still land.
    pub(super) sent_at: Option<i64>,
}

#[derive(Clone, Copy, Default, Deserialize, Serialize, PartialEq)]
#[serde(rename_all = "snake_case")]
pub(super) enum Stage {
    Unsent,
    #[default]
    UnderWay,
    /// The CLI was given the object.
    Answered,
    /// The CLI was told that the object may exist.
    ReplyLost,
}

impl Note {
    pub(super) fn of(resource: &ResourceType, planned: &Value) -> Self {
        let public = without_secrets(resource.schema(), planned);
        let naming =
            resource.schema().attributes.iter().filter(|it| it.mode == Mode::Required && it.forces_replacement);
        let mut names = std::iter::once("name").chain(naming.map(|it| it.name.as_str()));
        Self {
            type_name: resource.name.to_owned(),
            name: names.find_map(|name| public.get(name).as_str().filter(|it| !it.is_empty())).map(str::to_owned),
            expected: resource.expected_id(&public),
            identity: resource.identity.iter().map(|name| (*name).to_owned()).collect(),
            within: resource.whereabouts(&public),
            arguments: fingerprint(&public.to_string()),
            ..Self::default()
        }
    }

    pub fn is_unsent(&self) -> bool {
        self.stage == Stage::Unsent
    }

    /// Whether the create has said nothing of its request.
    pub(super) fn is_untouched(&self) -> bool {
        self.id.is_none() && self.clue.is_none()
    }

    /// `openstack_networking_port_v2 "web"`
    pub fn label(&self) -> String {
        self.name.as_ref().map_or_else(|| self.type_name.clone(), |name| format!("{} {name:?}", self.type_name))
    }

    /// The objects that may be the create's, when none is known to be.
    pub fn suspects(&self) -> impl Iterator<Item = &String> {
        self.expected.iter().chain(self.candidates.iter().filter(|it| Some(*it) != self.expected.as_ref()))
    }

    /// The stack in `urn:pulumi:STACK::PROJECT::TYPE::NAME`.
    pub fn stack(&self) -> Option<&str> {
        self.urn.as_deref()?.strip_prefix("urn:pulumi:")?.split("::").next()
    }
}

/// Even a hash of a secret would help to guess it.
pub(super) fn without_secrets(schema: &Object, value: &Value) -> Value {
    let mut value = value.clone();
    schema.walk(&mut value, &mut |object, value| {
        for attribute in object.attributes.iter().filter(|it| it.is_sensitive || it.is_write_only) {
            value.set(&attribute.name, Value::Null);
        }
    });
    value
}

/// A note in its file. Each version is a line, so a write that is cut short spoils no earlier one.
#[derive(Clone)]
pub struct Slip {
    pub note: Note,
    pub(super) path: PathBuf,
}

impl Slip {
    /// Returns once the note would survive a loss of power.
    pub(super) fn create(path: PathBuf, note: Note) -> io::Result<Self> {
        let mut options = OpenOptions::new();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        let slip = Self { note, path };
        let written = options.write(true).create_new(true).open(&slip.path).and_then(|file| slip.append(file));
        written.and_then(|file| file.sync_all()).inspect_err(|_| slip.remove())?;
        if let Some(folder) = slip.path.parent() {
            // Not every system lets a folder be opened.
            let _ = fs::File::open(folder).and_then(|folder| folder.sync_all());
        }
        Ok(slip)
    }

    pub(super) fn read(path: PathBuf) -> io::Result<Option<Self>> {
        let text = fs::read(&path)?;
        let note = text.rsplit(|byte| *byte == b'\n').find_map(|line| serde_json::from_slice(line).ok());
        Ok(note.map(|note| Self { note, path }))
    }

    /// If this fails, the earlier version stands.
    pub(super) fn save(&self) {
        let _ = self.reopen_and_append();
    }

    pub(super) fn save_durably(&self) -> io::Result<()> {
        self.reopen_and_append()?.sync_data()
    }

    fn reopen_and_append(&self) -> io::Result<fs::File> {
        self.append(OpenOptions::new().append(true).open(&self.path)?)
    }

    pub fn try_remove(&self) -> io::Result<()> {
        fs::remove_file(&self.path)
    }

    pub(super) fn remove(&self) {
        let _ = self.try_remove();
    }

    fn append(&self, mut file: fs::File) -> io::Result<fs::File> {
        file.write_all(format!("\n{}", serde_json::to_string(&self.note)?).as_bytes())?;
        Ok(file)
    }
}
