//! Errors and warnings for the user, each tied to an attribute where there is one.

use std::fmt;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step {
    Attribute(String),
    Index(usize),
    Key(String),
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Path(pub Vec<Step>);

impl Path {
    pub fn then(&self, step: Step) -> Self {
        Self(self.0.iter().cloned().chain([step]).collect())
    }

    pub fn attribute(&self, name: &str) -> Self {
        self.then(Step::Attribute(name.to_owned()))
    }
}

/// From dotted text such as `network.0.port`. The empty text is the resource as a whole.
impl From<&str> for Path {
    fn from(text: &str) -> Self {
        let step = |part: &str| part.parse().map_or_else(|_| Step::Attribute(part.to_owned()), Step::Index);
        Self(text.split('.').filter(|part| !part.is_empty()).map(step).collect())
    }
}

impl From<String> for Path {
    fn from(text: String) -> Self {
        text.as_str().into()
    }
}

impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().enumerate().try_for_each(|(position, step)| match step {
            Step::Attribute(name) if position == 0 => f.write_str(name),
            Step::Attribute(name) => write!(f, ".{name}"),
            Step::Index(index) => write!(f, "[{index}]"),
            Step::Key(key) => write!(f, "[{key:?}]"),
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    Error,
    Warning,
    /// A warning that a plan loses data, which the loss gate may make an error.
    Loss,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub severity: Severity,
    pub path: Path,
    /// The CLIs fold warnings that share a summary into one, and show only the first in full.
    pub summary: String,
    pub detail: String,
}

/// Accumulates, so that one run shows every mistake.
#[derive(Clone, Debug, Default)]
pub struct Diagnostics(pub Vec<Diagnostic>);

impl Diagnostics {
    /// More than this would bury the first ones.
    const MOST: usize = 100;

    pub fn error(&mut self, path: impl Into<Path>, summary: impl Into<String>, detail: impl Into<String>) {
        self.add(Severity::Error, path.into(), summary.into(), detail.into());
    }

    pub fn warn(&mut self, path: impl Into<Path>, summary: impl Into<String>, detail: impl Into<String>) {
        self.add(Severity::Warning, path.into(), summary.into(), detail.into());
    }

    pub fn loses(&mut self, path: impl Into<Path>, summary: impl Into<String>, detail: impl Into<String>) {
        self.add(Severity::Loss, path.into(), summary.into(), detail.into());
    }

    fn add(&mut self, severity: Severity, path: Path, summary: String, detail: String) {
        self.push(Diagnostic { severity, path, summary, detail });
    }

    /// An error about one argument's value. `problem` is a full sentence.
    pub fn invalid(&mut self, path: impl Into<Path>, problem: impl Into<String>) {
        let path = path.into();
        let summary = if path.0.is_empty() { "Invalid configuration".to_owned() } else { format!("Invalid `{path}`") };
        self.error(path, summary, problem);
    }

    pub fn push(&mut self, diagnostic: Diagnostic) {
        let alike = self.0.iter().filter(|other| other.severity == diagnostic.severity).count();
        if alike < Self::MOST && !self.0.contains(&diagnostic) {
            self.0.push(diagnostic);
        }
    }

    pub fn has_errors(&self) -> bool {
        self.0.iter().any(|diagnostic| diagnostic.severity == Severity::Error)
    }
}
