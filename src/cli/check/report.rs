//! What a check found, in words and as JSON.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::path::{Component, Path, PathBuf};

use serde::Serialize;
use serde_json::{Value, json};

use super::catalog::{Kind, Provider};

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
struct Finding {
    place: Place,
    kind: Kind,
    type_name: String,
    lack: Lack,
}

impl Finding {
    fn message(&self) -> String {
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

    fn to_json(&self) -> Value {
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

#[derive(PartialEq, Eq, PartialOrd, Ord, Serialize)]
struct Remark {
    #[serde(flatten)]
    place: Place,
    message: String,
}

#[derive(Default)]
pub struct Report {
    /// Each provider in use, by name.
    providers: BTreeMap<&'static str, BTreeSet<Finding>>,
    unchecked: BTreeSet<Remark>,
    /// Why the providers that lack nothing could not be validated.
    unvalidated: BTreeSet<Remark>,
    notes: BTreeSet<Remark>,
}

impl Report {
    pub fn found_in_use(&mut self, provider: &Provider) {
        self.providers.entry(provider.name).or_default();
    }

    pub fn lacks(&mut self, provider: &Provider, place: Place, kind: Kind, type_name: &str, lack: Lack) {
        let finding = Finding { place, kind, type_name: type_name.into(), lack };
        self.providers.entry(provider.name).or_default().insert(finding);
    }

    pub fn refuses(&mut self, provider: &'static str, place: Place, kind: Kind, type_name: &str, error: String) {
        let finding = Finding { place, kind, type_name: type_name.into(), lack: Lack::Validity(error) };
        self.providers.entry(provider).or_default().insert(finding);
    }

    pub fn could_not_validate(&mut self, place: Place, message: String) {
        self.unvalidated.insert(Remark { place, message });
    }

    pub fn could_not_check(&mut self, place: Place, message: String) {
        self.unchecked.insert(Remark { place, message });
    }

    pub fn note(&mut self, place: Place, message: String) {
        self.notes.insert(Remark { place, message });
    }

    pub fn is_complete(&self) -> bool {
        self.unchecked.is_empty()
    }

    pub fn has_findings(&self) -> bool {
        !self.providers.values().all(BTreeSet::is_empty)
    }

    /// The providers against which nothing speaks so far.
    pub fn ready(&self) -> Vec<&'static str> {
        self.providers.iter().filter(|(_, findings)| self.can_switch(findings)).map(|(name, _)| *name).collect()
    }

    pub fn all_can_switch(&self) -> bool {
        self.is_complete() && self.ready().len() == self.providers.len()
    }

    fn can_switch(&self, findings: &BTreeSet<Finding>) -> bool {
        self.is_complete() && self.unvalidated.is_empty() && findings.is_empty()
    }

    /// A line for each use of a type that tetra does not have at all.
    pub fn missing_types(&self) -> Vec<String> {
        let missing = self.providers.values().flatten().filter(|finding| finding.lack == Lack::Type);
        missing.map(|finding| format!("{}: {}", finding.place, finding.message())).collect()
    }

    pub fn to_json(&self) -> Value {
        let provider = |(name, findings): (&&str, &BTreeSet<Finding>)| {
            let lacking: Vec<_> = findings.iter().map(Finding::to_json).collect();
            json!({ "name": name, "can_switch": self.can_switch(findings), "findings": lacking })
        };
        json!({
            "can_switch": self.all_can_switch(),
            "providers": self.providers.iter().map(provider).collect::<Vec<_>>(),
            "unchecked": self.unchecked.iter().chain(&self.unvalidated).collect::<Vec<_>>(),
            "notes": self.notes,
        })
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (name, findings) in &self.providers {
            let verdict = match (findings.is_empty(), self.can_switch(findings)) {
                (false, _) => "cannot be switched yet",
                (true, false) => "nothing is lacking in what could be checked",
                (true, true) => "can be switched",
            };
            writeln!(f, "{name}: {verdict}")?;
            findings.iter().try_for_each(|finding| writeln!(f, "  {}: {}", finding.place, finding.message()))?;
        }
        for (heading, remarks) in
            [("Could not check", &self.unchecked), ("Could not validate", &self.unvalidated), ("Note", &self.notes)]
        {
            remarks.iter().try_for_each(|Remark { place, message }| writeln!(f, "{heading}: {place}: {message}"))?;
        }
        match self.ready().join(",") {
            _ if self.all_can_switch() && self.providers.is_empty() => {
                writeln!(f, "None of tetra's providers is used.")
            }
            _ if self.all_can_switch() => writeln!(f, "\nTo switch: tetra exec -- tofu plan"),
            names if names.is_empty() => Ok(()),
            names => writeln!(f, "\nTo switch what is ready: tetra exec --only {names} -- tofu plan"),
        }
    }
}
