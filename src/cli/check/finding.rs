//! One thing that speaks against a provider, and where it is.

use std::fmt;
use std::path::{Component, Path, PathBuf};

use serde::Serialize;
use serde_json::{Value, json};

use super::catalog::Kind;

#[derive(PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Place {
    file: String,
    line: Option<usize>,
}

impl Place {
    pub fn file(path: &Path) -> Self {
        let tidy: PathBuf = path.components().filter(|part| *part != Component::CurDir).collect();
        Self { file: if tidy.as_os_str().is_empty() { path } else { &tidy }.display().to_string(), line: None }
    }

    pub fn line(path: &Path, line: usize) -> Self {
        Self::at(path, Some(line))
    }

    pub fn at(path: &Path, line: Option<usize>) -> Self {
        Self { line, ..Self::file(path) }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.file)?;
        self.line.map_or(Ok(()), |line| write!(f, ":{line}"))
    }
}

/// What tetra lacks of a type.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub enum Lack {
    Type,
    Argument(String),
    /// One that an expression reads.
    Attribute(String),
    /// The schema version that wrote the state.
    StateVersion(i64),
    /// The error with which `validate` refuses a block.
    Validity(String),
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Finding {
    pub place: Place,
    pub kind: Kind,
    pub type_name: String,
    pub lack: Lack,
}

impl Finding {
    pub fn message(&self) -> String {
        let subject = format!("{} {}", self.kind.noun(), self.type_name);
        match &self.lack {
            Lack::Type => format!("tetra has no {subject}"),
            Lack::Argument(path) => format!("tetra's {subject} has no argument {path}"),
            Lack::Attribute(name) => format!("tetra's {subject} has no attribute {name}"),
            Lack::Validity(error) => format!("tetra refuses this {subject}: {error}"),
            Lack::StateVersion(version) => {
                format!("{subject} has schema version {version}, which is newer than tetra's")
            }
        }
    }

    pub fn to_json(&self) -> Value {
        let (lacks, name) = match &self.lack {
            Lack::Type => ("type", None),
            Lack::Argument(path) => ("argument", Some(path)),
            Lack::Attribute(name) => ("attribute", Some(name)),
            Lack::StateVersion(_) => ("schema_version", None),
            Lack::Validity(_) => ("validity", None),
        };
        json!({
            "file": self.place.file, "line": self.place.line, "kind": self.kind.keyword(), "type": self.type_name,
            "lacks": lacks, "name": name, "message": self.message(),
        })
    }
}
