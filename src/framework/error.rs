//! The error of a resource's code: a client's error, and the attribute that it is about.

use crate::model::{Diagnostics, Json, Mismatch, Path};
use crate::transport::{self, ErrorKind};

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug)]
pub struct Error {
    pub cause: Box<transport::Error>,
    pub path: Path,
}

impl Error {
    /// Says what is wrong and, where there is one, the next step.
    pub fn new(message: impl Into<String>) -> Self {
        transport::Error::new(ErrorKind::Other, message).into()
    }

    pub fn at(mut self, path: impl Into<Path>) -> Self {
        self.path = path.into();
        self
    }

    pub fn is(&self, kind: ErrorKind) -> bool {
        self.cause.is(kind)
    }

    /// Adds a block for each object that a create of unknown fate may have made.
    pub(super) fn with_import_blocks(mut self, type_name: &str) -> Self {
        // The CLIs leave indented lines as they are, and wrap the others.
        let indented = |id: &String| format!("\n\n  {}", import_block(type_name, "NAME", id).replace('\n', "\n  "));
        let blocks: String = self.cause.candidates.iter().map(indented).collect();
        if !blocks.is_empty() {
            self.cause.hint.get_or_insert_default().push_str(&blocks);
        }
        self
    }

    pub(super) fn report(self, summary: String, diagnostics: &mut Diagnostics) {
        diagnostics.error(self.path, summary, self.cause.to_string());
    }
}

impl From<transport::Error> for Error {
    fn from(cause: transport::Error) -> Self {
        Self { cause: Box::new(cause), path: Path::default() }
    }
}

impl From<Mismatch> for transport::Error {
    fn from(mismatch: Mismatch) -> Self {
        Self::new(ErrorKind::Other, mismatch.to_string())
    }
}

impl From<Mismatch> for Error {
    fn from(mismatch: Mismatch) -> Self {
        transport::Error::from(mismatch).into()
    }
}

/// Ties a failure to an attribute, so that the CLI shows its line.
pub trait At<T> {
    fn at(self, path: &str) -> Result<T>;
}

impl<T, E: Into<Error>> At<T> for Result<T, E> {
    fn at(self, path: &str) -> Result<T> {
        self.map_err(|error| error.into().at(path))
    }
}

/// An `import` block for the object `id`. A plugin is never told a resource's address, so its `name` is at best a guess.
pub fn import_block(type_name: &str, name: &str, id: &str) -> String {
    let id = Json::from(id).to_string().replace("${", "$${").replace("%{", "%%{");
    format!("import {{\n  to = {type_name}.{name}\n  id = {id}\n}}")
}
