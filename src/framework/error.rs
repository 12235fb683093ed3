//! The error of a resource's code: a client's error, and the attribute that it is about.

use crate::model::{Diagnostics, Mismatch, Path};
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
