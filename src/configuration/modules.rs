//! Finds and reads a root module and every module that it calls.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::Deserialize;

use super::syntax::{Document, Node, parse_hcl, parse_json};
use super::{MAX_FILE_MIB, from_json, read_text};

const MANIFEST: &str = "modules/modules.json";
const ENDINGS: &[&str] = &[".tf", ".tofu"];

/// One file.
pub struct Source {
    pub path: PathBuf,
    pub text: String,
    pub document: Result<Document>,
}

impl Source {
    pub fn read(path: PathBuf) -> Self {
        let text = read_text(&path, MAX_FILE_MIB);
        Self::parse(path, text)
    }

    pub fn parse(path: PathBuf, text: Result<String>) -> Self {
        let parse = if path.extension().is_some_and(|last| last == "json") { parse_json } else { parse_hcl };
        match text {
            Ok(text) => Self { path, document: parse(&text), text },
            Err(error) => Self { path, document: Err(error), text: String::new() },
        }
    }
}

pub struct Module {
    pub sources: Vec<Source>,
}

impl Module {
    /// The files that could be read.
    pub fn documents(&self) -> impl Iterator<Item = (&Path, &Document)> {
        self.sources.iter().filter_map(|source| Some((&*source.path, source.document.as_ref().ok()?)))
    }

    /// The labels, or else the contents, of the top-level blocks of one type.
    pub fn within<'a>(&'a self, block_type: &'a str) -> impl Iterator<Item = (&'a Path, &'a Node)> {
        self.documents()
            .flat_map(move |(file, document)| document.root.within(block_type).map(move |node| (file, node)))
    }
}

/// Is told of each file or folder that cannot be read, with the line if there is one, and the cause.
pub type Complain<'a> = &'a mut dyn FnMut(&Path, Option<usize>, String);

/// Calls `visit` for the root module and then once for each folder that is called as a module.
pub fn walk(root: &Path, data_dir: &Path, complain: Complain, visit: &mut dyn FnMut(&Module)) {
    walk_from(vec![Start::at(root.to_owned(), String::new())], root, data_dir, complain, visit);
}

/// A module that is yet to be read.
pub struct Start {
    pub folder: PathBuf,
    /// Its key in the manifest.
    pub key: String,
    /// Files that a wrapper such as Terragrunt adds to the folder's, in the place of any with the same name.
    pub added: Vec<Source>,
}

impl Start {
    pub fn at(folder: PathBuf, key: String) -> Self {
        Self { folder, key, added: Vec::new() }
    }
}

/// `root` is where `init` has run.
pub fn walk_from(
    mut pending: Vec<Start>,
    root: &Path,
    data_dir: &Path,
    complain: Complain,
    visit: &mut dyn FnMut(&Module),
) {
    let manifest = root.join(data_dir).join(MANIFEST);
    let installed = installed_modules(&manifest).unwrap_or_else(|error| {
        complain(&manifest, None, format!("{error:#}"));
        BTreeMap::new()
    });
    let mut seen = BTreeSet::new();
    while let Some(Start { folder, key, added }) = pending.pop() {
        if fs::canonicalize(&folder).is_ok_and(|real| !seen.insert(real)) {
            continue;
        }
        let sources = sources_in(&folder, ENDINGS).map(|mut sources| {
            sources.retain(|own| added.iter().all(|other| other.path.file_name() != own.path.file_name()));
            sources.into_iter().chain(added).collect::<Vec<_>>()
        });
        let module = match sources {
            Ok(sources) if !sources.is_empty() => Module { sources },
            other => {
                let cause = other.err().map_or("it has no .tf or .tofu file".into(), |error| format!("{error:#}"));
                complain(&folder, None, cause);
                continue;
            }
        };
        for Source { path, document, .. } in &module.sources {
            match document {
                Ok(read) => read.skipped.iter().for_each(|it| complain(path, Some(it.line), it.cause.clone())),
                Err(error) => complain(path, None, format!("{error:#}")),
            }
        }
        visit(&module);
        // A call without a source is in an override file, and amends another.
        for (file, call) in module.within("module").filter(|(_, call)| call.named("source").next().is_some()) {
            let key = if key.is_empty() { call.name.clone() } else { format!("{key}.{}", call.name) };
            let source = call.text_of("source").unwrap_or_default().replace('\\', "/");
            if source.starts_with("./") || source.starts_with("../") {
                pending.push(Start::at(folder.join(source), key));
            } else if let Some(copy) = installed.get(&key) {
                pending.push(Start::at(root.join(copy), key));
            } else {
                let cause = format!("module {key} is not installed: run `tofu get` or `terraform get` first");
                complain(file, Some(call.line), cause);
            }
        }
    }
}

/// The modules that `run` blocks put in the place of the root module, for [`walk_from`].
pub(super) fn of_tests(root: &Path, data_dir: &Path) -> impl Iterator<Item = Start> {
    let installed = installed_modules(&root.join(data_dir).join(MANIFEST)).unwrap_or_default();
    installed
        .into_iter()
        .filter(|(key, _)| key.starts_with("test."))
        .map(|(key, folder)| Start::at(root.join(folder), key))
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
    let manifest: Manifest = from_json(&read_text(manifest, MAX_FILE_MIB)?)?;
    Ok(manifest.modules.into_iter().map(|entry| (entry.key, entry.dir)).collect())
}

/// The files whose names have one of these endings, with or without `.json` after it.
pub(super) fn sources_in(folder: &Path, endings: &[&str]) -> Result<Vec<Source>> {
    Ok(files_in(folder, endings)?.into_iter().map(Source::read).collect())
}

/// The files that make a folder a module.
pub fn files_of(folder: &Path) -> Vec<PathBuf> {
    files_in(folder, ENDINGS).unwrap_or_default()
}

fn files_in(folder: &Path, endings: &[&str]) -> Result<Vec<PathBuf>> {
    let is_wanted = |path: &PathBuf| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let name = name.strip_suffix(".json").unwrap_or(&name);
        endings.iter().any(|ending| name.ends_with(ending)) && !name.starts_with('.') && !path.is_dir()
    };
    let entries = fs::read_dir(folder).and_then(Iterator::collect::<Result<Vec<_>, _>>).context("cannot read it")?;
    let mut paths: Vec<_> = entries.iter().map(|entry| entry.path()).filter(is_wanted).collect();
    paths.sort();
    Ok(paths)
}
