//! Reads what a CLI works on: configuration files, saved plans and state. It evaluates nothing, and knows no schema.

mod caller;
pub mod modules;
mod names;
mod stored;
pub mod syntax;

use std::fs::File;
use std::path::Path;

use anyhow::{Context, Result};
pub use caller::Caller;
pub use names::Names;

use crate::transport::file::text_within;

pub const MAX_STATE_MIB: u64 = 1024;
/// Generated configurations reach a few MiB. A parsed file takes tens of times its size in memory.
const MAX_FILE_MIB: u64 = 32;

pub fn read_text(path: &Path, max_mib: u64) -> Result<String> {
    Ok(text_within(File::open(path).context("cannot read it")?, max_mib)?)
}

/// Where `init` keeps modules and the backend's settings, relative to the root module.
pub fn data_dir(variable: Option<&std::ffi::OsStr>) -> &Path {
    Path::new(variable.filter(|name| !name.is_empty()).unwrap_or(".terraform".as_ref()))
}
