//! Which providers tetra answers for in a folder.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use anyhow::{Context, Result};

use crate::cli::definition;
use crate::framework::ProviderDefinition;
use crate::transport::file::read_text_if_present;

pub const FILE: &str = ".tetra-providers";
/// Overrides every file, for one command or one shell.
pub const VARIABLE: &str = "TETRA_USE";
pub const NONE: &str = "none";

/// A file that names providers.
pub struct Choice {
    pub file: PathBuf,
    pub providers: Vec<ProviderDefinition>,
}

impl Choice {
    pub fn read(file: &Path) -> Result<Option<Self>> {
        let Some(text) = read_text_if_present(file)? else { return Ok(None) };
        let providers = parse(&text).with_context(|| file.display().to_string())?;
        Ok(Some(Self { file: file.to_owned(), providers }))
    }

    /// That of the folder, or else of the closest one above it.
    pub fn nearest(dir: &Path) -> Result<Option<Self>> {
        // If there is no such folder, the CLI says so.
        let Ok(dir) = resolve(dir) else { return Ok(None) };
        let file = dir.ancestors().map(|dir| dir.join(FILE)).find(|file| file.is_file());
        file.map_or(Ok(None), |file| Self::read(&file))
    }

    pub fn write(file: PathBuf, providers: Vec<ProviderDefinition>) -> Result<Self> {
        let names: String = providers.iter().map(|provider| format!("{}\n", provider.name)).collect();
        super::write(&file, format!("# After `tetra use`, tofu and terraform run with tetra for:\n{names}"))?;
        Ok(Self { file, providers })
    }
}

pub fn resolve(dir: &Path) -> io::Result<PathBuf> {
    // There the canonical form is one that people do not know.
    if cfg!(windows) { std::path::absolute(dir) } else { fs::canonicalize(dir) }
}

pub fn in_effect(dir: &Path, users: Option<PathBuf>) -> Result<Vec<ProviderDefinition>> {
    if let Some(names) = env::var_os(VARIABLE).filter(|names| !names.is_empty()) {
        return parse(&names.to_string_lossy()).context(VARIABLE);
    }
    let mut choice = Choice::nearest(dir)?;
    // Terragrunt runs the CLI in a copy, which may be outside the project.
    if let Some(dir) = choice.is_none().then(folder_of_terragrunt).flatten() {
        choice = Choice::nearest(&dir)?;
    }
    if let Some(file) = users.filter(|_| choice.is_none()) {
        choice = Choice::read(&file)?;
    }
    Ok(choice.map(|choice| choice.providers).unwrap_or_default())
}

#[cfg(unix)]
fn folder_of_terragrunt() -> Option<PathBuf> {
    let parent = crate::cli::exec::process::Surroundings::of_process(std::os::unix::process::parent_id())?;
    parent.program.file_name()?.to_str()?.starts_with("terragrunt").then_some(parent.dir)
}

#[cfg(windows)]
fn folder_of_terragrunt() -> Option<PathBuf> {
    None
}

fn parse(text: &str) -> Result<Vec<ProviderDefinition>> {
    let text = text.to_lowercase();
    let lines = text.lines().map(|line| line.split_once('#').map_or(line, |(names, _)| names));
    let names = lines.flat_map(|line| line.split(',')).flat_map(str::split_whitespace).filter(|name| *name != NONE);
    names.collect::<std::collections::BTreeSet<_>>().into_iter().map(definition).collect()
}
