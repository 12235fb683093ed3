//! What a provider tells `tetra doctor`.

use crate::transport;

pub struct Report {
    pub settings: Vec<Setting>,
    /// Who we are on which server, or why the login failed and what to fix.
    pub login: transport::Result<String>,
}

/// An effective setting. A secret's value is never copied into one.
pub struct Setting {
    pub name: String,
    pub value: String,
    /// Where the value came from: a variable, a file and its entry, or "default".
    pub origin: String,
}

impl Setting {
    pub fn plain(name: impl Into<String>, value: impl ToString, origin: impl ToString) -> Self {
        Self { name: name.into(), value: value.to_string(), origin: origin.to_string() }
    }

    pub fn secret(name: impl Into<String>, origin: impl ToString) -> Self {
        Self::plain(name, "********", origin)
    }
}
