//! Finds the root modules of a Terragrunt tree: each unit's source, with the files that Terragrunt adds to it.

mod unit;

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use walkdir::{DirEntry, WalkDir};

use self::unit::{Generated, Origin, Unit};
use super::Root;
use super::report::{Place, Report};
use crate::configuration::modules::{self, Source, Start};

const UNIT: &str = "terragrunt.hcl";
const JSON_UNIT: &str = "terragrunt.hcl.json";
const STACK: &str = "terragrunt.stack.hcl";
const GENERATED_UNITS: &str = ".terragrunt-stack";
const CACHE: &str = ".terragrunt-cache";
/// Written into the working folder as the unit's own files are copied there.
const COPY_MANIFEST: &str = ".terragrunt-module-manifest";
pub const INITIALISE: &str = "run `terragrunt init` here first";

/// The files in and below `dir` that declare a unit or a stack of units. None if `dir` is a plain root module.
pub fn files(dir: &Path) -> Vec<PathBuf> {
    let names = [UNIT, JSON_UNIT, STACK];
    if !modules::files_of(dir).is_empty() && !names.iter().any(|name| dir.join(name).exists()) {
        return Vec::new();
    }
    let is_searched = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() == 0 || name == GENERATED_UNITS || !name.starts_with('.') && name != "node_modules"
    };
    let entries = WalkDir::new(dir).sort_by_file_name().into_iter().filter_entry(is_searched).flatten();
    entries.filter(|entry| names.iter().any(|name| entry.file_name() == *name)).map(DirEntry::into_path).collect()
}

pub fn roots(files: &[PathBuf], report: &mut Report) -> Vec<Root> {
    let read = |file: &PathBuf| if file.ends_with(UNIT) { Unit::read(file) } else { Ok(Unit::unknown()) };
    let units: Vec<_> = files.iter().map(read).collect();
    // A file that others include holds what they share, whatever its name.
    let included = units.iter().flatten().flat_map(|unit| &unit.includes);
    let shared: BTreeSet<_> = included.filter_map(|file| fs::canonicalize(file).ok()).collect();
    let mut roots = Vec::new();
    for (file, unit) in files.iter().zip(units) {
        let folder = file.parent().unwrap_or(Path::new("."));
        if file.ends_with(STACK) {
            if !folder.join(GENERATED_UNITS).exists() {
                let cause = "its units do not exist yet: run `terragrunt stack generate`";
                report.could_not_check(Place::file(file), cause.into());
            }
        } else if !fs::canonicalize(file).is_ok_and(|file| shared.contains(&file)) {
            match unit.and_then(|unit| root(unit, folder, report)) {
                Ok(root) => roots.push(root),
                Err(error) => report.could_not_check(Place::file(file), format!("{error:#}")),
            }
        }
    }
    roots
}

fn root(unit: Unit, folder: &Path, report: &mut Report) -> Result<Root> {
    let copy = working_folder(folder);
    // A copy may be out of date, so it is read only for what cannot be had otherwise.
    let (source, mut added, generated) = match (unit.origin, &copy) {
        (Origin::Itself, _) => (folder.to_owned(), Vec::new(), unit.generated),
        (Origin::Local(source), _) => {
            (source, modules::files_of(folder).into_iter().map(Source::read).collect(), unit.generated)
        }
        (Origin::Elsewhere, Some(copy)) => (copy.clone(), Vec::new(), Vec::new()),
        (Origin::Elsewhere, None) => bail!("only Terragrunt can put its module together: {INITIALISE}"),
    };
    let is_whole = copy.is_some() || added.is_empty() && generated.iter().all(|it| source.join(&it.name).exists());
    let work = copy.unwrap_or_else(|| source.clone());
    for Generated { name, text } in generated {
        added.push(match text {
            Some(text) => Source::parse(folder.join(name), Ok(text)),
            None if work.join(&name).exists() => Source::read(work.join(name)),
            None => bail!("only Terragrunt can generate {name}: {INITIALISE}"),
        });
    }
    if let Some(place) = unit.remote_state {
        report.backend_at(place);
    }
    let start = Start { added, ..Start::at(source, String::new()) };
    Ok(Root { start, work, unit: folder.to_owned(), is_whole })
}

/// Where Terragrunt last ran the CLI for a unit, if that is not the unit's own folder.
fn working_folder(unit: &Path) -> Option<PathBuf> {
    let below = |folder: PathBuf| fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let manifest_in = |download: PathBuf| {
        let entries = WalkDir::new(download).into_iter().filter_entry(|entry| entry.file_name() != ".terraform");
        entries.flatten().filter(|entry| entry.file_name() == COPY_MANIFEST).min_by_key(DirEntry::depth)
    };
    let manifests = below(unit.join(CACHE)).flat_map(below).filter_map(manifest_in);
    let newest = manifests.max_by_key(|entry| entry.metadata().ok().and_then(|found| found.modified().ok()))?;
    newest.path().parent().map(Path::to_owned)
}
