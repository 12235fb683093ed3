//! The one error type of every client.

use std::fmt;

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What a caller may branch on. Each client classifies its server's replies once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    /// The server said, definitely, that the object does not exist. Nothing else may use this
    /// kind, because it removes objects from state.
    NotFound,
    Unauthorized,
    Forbidden,
    /// The object is busy, in use, or was changed by someone else.
    Conflict,
    /// The server, or a check made before sending, refused the input.
    Invalid,
    /// The server lacks the feature.
    Unsupported,
    /// A passing fault that outlasted the retries. The request had no effect.
    Unavailable,
    /// The request may have taken effect, but no usable reply came.
    ReplyLost,
    Timeout,
    /// The user pressed Ctrl-C.
    Interrupted,
    /// A provider setting is missing or wrong.
    Settings,
    Other,
}

#[derive(Clone, Debug)]
pub struct Error {
    pub kind: ErrorKind,
    /// What failed, with the server's own words. Never holds a secret.
    pub message: String,
    /// The HTTP status, when there was one.
    pub status: Option<u16>,
    /// The server's own name for the fault, such as `ChecksumMismatch`.
    pub code: Option<String>,
    pub request_id: Option<String>,
    /// What the user can do next.
    pub hint: Option<String>,
    /// After a create of unknown fate: the import ids of what it may have made.
    pub candidates: Box<[String]>,
}

impl Error {
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self {
            kind,
            message: message.into(),
            status: None,
            code: None,
            request_id: None,
            hint: None,
            candidates: [].into(),
        }
    }

    pub fn is(&self, kind: ErrorKind) -> bool {
        self.kind == kind
    }

    pub fn with_kind(mut self, kind: ErrorKind) -> Self {
        self.kind = kind;
        self
    }

    pub fn with_hint(mut self, hint: impl Into<String>) -> Self {
        self.hint = Some(hint.into());
        self
    }

    /// Puts what was being attempted in front of the message.
    pub fn context(mut self, attempt: impl fmt::Display) -> Self {
        self.message = format!("{attempt}: {}", self.message);
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)?;
        if let Some(id) = &self.request_id {
            write!(f, "\nRequest id: {id}")?;
        }
        if let Some(hint) = &self.hint {
            write!(f, "\n\n{hint}")?;
        }
        Ok(())
    }
}

impl std::error::Error for Error {}

/// Makes absence an `Option`.
pub trait OrAbsent<T> {
    /// `None` for a definite "not found"; every other error stays an error.
    fn or_absent(self) -> Result<Option<T>>;
}

impl<T> OrAbsent<T> for Result<T> {
    fn or_absent(self) -> Result<Option<T>> {
        match self {
            Err(error) if error.is(ErrorKind::NotFound) => Ok(None),
            other => other.map(Some),
        }
    }
}
