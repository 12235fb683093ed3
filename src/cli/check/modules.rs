//! Finds and reads a root module and every module that it calls.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use super::read_text;
use super::report::{Place, Report};
use super::syntax::{Document, Node, parse_hcl, parse_json};

/// Generated configurations reach a few MiB. A parsed file takes tens of times its size in memory.
const MAX_FILE_MIB: u64 = 32;

pub struct Module {
    pub files: Vec<(PathBuf, Document)>,
}

impl Module {
    /// The labels, or else the contents, of the top-level blocks of one type.
    pub fn within<'a>(&'a self, block_type: &'a str) -> impl Iterator<Item = (&'a Path, &'a Node)> {
        self.files.iter().flat_map(move |(file, document)| document.root.within(block_type).map(|node| (&**file, node)))
    }
}

/// Calls `visit` for the root module and then once for each folder that is called as a module.
pub fn walk(root: &Path, data_dir: &Path, report: &mut Report, mut visit: impl FnMut(&Module, &mut Report)) {
    let manifest = root.join(data_dir).join("modules/modules.json");
    let installed = installed_modules(&manifest).unwrap_or_else(|error| {
        report.could_not_check(Place::file(&manifest), format!("{error:#}"));
        BTreeMap::new()
    });
    let mut seen = BTreeSet::new();
    let mut pending = vec![(root.to_owned(), String::new())];
    while let Some((folder, key)) = pending.pop() {
        if fs::canonicalize(&folder).is_ok_and(|real| !seen.insert(real)) {
            continue;
        }
        let Ok(module) = read(&folder, report).inspect_err(|error| {
            report.could_not_check(Place::file(&folder), format!("{error:#}"));
        }) else {
            continue;
        };
        visit(&module, report);
        // A call without a source is in an override file, and amends another.
        for (file, call) in module.within("module").filter(|(_, call)| call.named("source").next().is_some()) {
            let key = if key.is_empty() { call.name.clone() } else { format!("{key}.{}", call.name) };
            let source = call.text_of("source").unwrap_or_default().replace('\\', "/");
            if source.starts_with("./") || source.starts_with("../") {
                pending.push((folder.join(source), key));
            } else if let Some(copy) = installed.get(&key) {
                pending.push((root.join(copy), key));
            } else {
                let cause = format!("module {key} is not installed: run `tofu get` or `terraform get` first");
                report.could_not_check(Place::line(file, call.line), cause);
            }
        }
    }
}

/// The folder of each module that `init` or `get` has installed, by its dotted name.
fn installed_modules(manifest: &Path) -> Result<BTreeMap<String, PathBuf>> {
    #[derive(Deserialize)]
    #[serde(rename_all = "PascalCase")]
    struct Manifest {
        modules: Vec<Entry>,
    }
    #[derive(Deserialize)]
    #[serde(rename_all = "PascalCase")]
    struct Entry {
        key: String,
        dir: PathBuf,
    }
    if !manifest.exists() {
        return Ok(BTreeMap::new());
    }
    let manifest: Manifest = serde_json::from_str(&read_text(manifest, MAX_FILE_MIB)?)?;
    Ok(manifest.modules.into_iter().map(|entry| (entry.key, entry.dir)).collect())
}

fn read(folder: &Path, report: &mut Report) -> Result<Module> {
    let entries = fs::read_dir(folder).and_then(Iterator::collect::<Result<Vec<_>, _>>).context("cannot read it")?;
    let mut paths: Vec<_> = entries.iter().map(|entry| entry.path()).filter(|path| is_configuration(path)).collect();
    ensure!(!paths.is_empty(), "it has no .tf or .tofu file");
    paths.sort();
    let mut files = Vec::new();
    for path in paths {
        let parse = if path.extension().is_some_and(|last| last == "json") { parse_json } else { parse_hcl };
        match read_text(&path, MAX_FILE_MIB).and_then(|text| parse(&text)) {
            Ok(document) => files.push((path, document)),
            Err(error) => report.could_not_check(Place::file(&path), format!("{error:#}")),
        }
    }
    Ok(Module { files })
}

fn is_configuration(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let name = name.strip_suffix(".json").unwrap_or(&name);
    (name.ends_with(".tf") || name.ends_with(".tofu")) && !name.starts_with('.') && !path.is_dir()
}
