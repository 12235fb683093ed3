//! Reads what a CLI works on: configuration files, saved plans and state. It evaluates nothing, and knows no schema.

mod caller;
pub mod modules;
mod names;
pub mod pieces;
pub mod state;
mod state_ids;
mod stored;
pub mod syntax;

use std::fs::File;
use std::path::Path;

use anyhow::{Context, Result, anyhow};
pub use caller::Caller;
pub use names::Names;
use serde::Deserialize;
pub use state_ids::{IdGroup, ids_in_state};
pub use stored::{local_state_file, workspace};

use crate::transport::file::text_within;

pub const MAX_STATE_MIB: u64 = 1024;
/// Generated configurations reach a few MiB.
pub const MAX_FILE_MIB: u64 = 32;

pub fn read_text(path: &Path, max_mib: u64) -> Result<String> {
    Ok(text_within(File::open(path).context("cannot read it")?, max_mib)?)
}

/// Says where the text is wrong, and never what it has there, as serde would: that may be a secret.
pub fn from_json<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T> {
    serde_json::from_str(text).map_err(|error| match error.is_data() {
        true => anyhow!("a value is missing or of the wrong kind at line {} column {}", error.line(), error.column()),
        false => error.into(),
    })
}

/// Where `init` keeps modules and the backend's settings, relative to the root module.
pub fn data_dir(variable: Option<&std::ffi::OsStr>) -> &Path {
    Path::new(variable.filter(|name| !name.is_empty()).unwrap_or(".terraform".as_ref()))
}
