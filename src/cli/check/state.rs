//! Holds state files against the providers' schemas.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::catalog::{Catalog, Kind};
use super::pulumi::{self, Deployment};
use super::report::{Lack, Place, Report, Wrapper};
use crate::configuration::{MAX_STATE_MIB, from_json, read_text};

#[derive(Deserialize)]
struct State<'a> {
    version: Option<u64>,
    encrypted_data: Option<IgnoredAny>,
    #[serde(default, borrow)]
    resources: Vec<Resource<'a>>,
    /// Only a stack export has it.
    #[serde(borrow)]
    deployment: Option<Deployment<'a>>,
}

#[derive(Deserialize)]
struct Resource<'a> {
    mode: String,
    /// Borrowed, so that its place in the text is known. A type's name needs no escapes.
    #[serde(rename = "type")]
    type_name: &'a str,
    /// `provider["HOST/NAMESPACE/TYPE"]`, with a module before it and an alias after it.
    provider: String,
    #[serde(default)]
    instances: Vec<Instance>,
}

#[derive(Deserialize)]
struct Instance {
    #[serde(default)]
    schema_version: i64,
}

/// The state of each workspace that the local backend keeps in a root module.
pub fn local_files(root: &Path) -> Vec<PathBuf> {
    let workspaces = fs::read_dir(root.join("terraform.tfstate.d")).into_iter().flatten().flatten();
    let folders = std::iter::once(root.to_owned()).chain(workspaces.map(|entry| entry.path()));
    // The file is empty until the first apply has recorded something.
    let has_content = |file: &PathBuf| fs::metadata(file).is_ok_and(|found| found.len() > 0);
    folders.map(|folder| folder.join("terraform.tfstate")).filter(has_content).collect()
}

/// Also takes the output of `pulumi stack export`.
pub fn check(file: &Path, catalog: &Catalog, report: &mut Report) -> Result<()> {
    let text = read_text(file, MAX_STATE_MIB)?;
    let state: State = from_json(&text).context("it is not a state file or a stack export")?;
    let mut lines = Lines { file, text: &text, line: 1, counted: 0 };
    if let Some(deployment) = state.deployment {
        report.wrapper = Some(Wrapper::Pulumi);
        return pulumi::check(deployment, &mut lines, catalog, report);
    }
    ensure!(state.encrypted_data.is_none(), "it is encrypted: give the output of `tofu state pull` to --state");
    ensure!(
        state.version == Some(4),
        "it is not a state file of Terraform 0.13 or later or of OpenTofu, nor the output of `pulumi stack export`"
    );

    for Resource { mode, type_name, provider, instances } in state.resources {
        let source = provider.rsplit_once("provider[\"").and_then(|(_, rest)| rest.split('"').next());
        let Some(provider) = source.and_then(|source| catalog.at(source)) else { continue };
        let Some(written) = instances.iter().map(|instance| instance.schema_version).max() else { continue };
        let place = lines.of(type_name);
        ensure!(is_name(type_name), "it is not a state file: {place} has no resource type");
        report.found_in_use(provider);
        let kind = if mode == "data" { Kind::DataSource } else { Kind::Resource };
        let lack = match provider.types.resources.get(type_name) {
            _ if provider.schema(kind, type_name).is_none() => Lack::Type,
            Some(ours) if kind == Kind::Resource && written > ours.version => Lack::StateVersion(written),
            _ => continue,
        };
        report.lacks(provider, place, kind, type_name, lack);
    }
    Ok(())
}

/// Whether a text from a state looks like a type's name, and so may be printed.
pub fn is_name(text: &str) -> bool {
    (1..=128).contains(&text.len()) && text.bytes().all(|letter| letter.is_ascii_alphanumeric() || letter == b'_')
}

/// Finds where the parts of a file's text are, in one pass.
pub struct Lines<'a> {
    file: &'a Path,
    text: &'a str,
    line: usize,
    counted: usize,
}

impl Lines<'_> {
    /// `part` is borrowed from the text, and lies after those that were asked for before.
    pub fn of(&mut self, part: &str) -> Place {
        let offset = part.as_ptr().addr().saturating_sub(self.text.as_ptr().addr());
        self.line += self.text.get(self.counted..offset).unwrap_or_default().matches('\n').count();
        self.counted = offset;
        Place::line(self.file, self.line)
    }
}
