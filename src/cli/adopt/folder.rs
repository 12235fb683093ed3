//! What the root module and the given states have already, and adding files to it.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::survey::System;
use crate::cli::convert::hcl;
use crate::configuration::{self, MAX_STATE_MIB, modules, read_text};
use crate::framework::adoption::{Found, Standing};
use crate::framework::crash::{LocalState, Place, Recorded};
use crate::model::Json;
use crate::transport::json::{items, text};

const STATE_ADVICE: &str = "give it with `--state <(tofu state pull)`";

type Index = BTreeMap<String, Vec<usize>>;

/// An object in a state.
struct Held {
    attributes: Json,
    /// How the root module refers to it, if that declares it.
    address: Option<String>,
}

#[derive(Default)]
pub struct Folder {
    pub dir: PathBuf,
    /// The names in use, under `TYPE`, `data.TYPE` or `var`.
    pub names: BTreeMap<String, BTreeSet<String>>,
    /// `None` if it has no `required_providers`.
    pub providers: Option<BTreeSet<String>>,
    /// By type, and then by the value of each attribute that is a text or a number, so that no search is long.
    held: BTreeMap<String, (Vec<Held>, Index)>,
    imported: Recorded,
}

impl Folder {
    pub fn read(dir: &Path, states: &[PathBuf]) -> Result<Self> {
        ensure!(dir.is_dir() || !dir.exists(), "{} is not a folder", dir.display());
        let mut folder = Self { dir: dir.to_owned(), imported: Recorded::in_import_blocks(dir), ..Self::default() };
        if dir.is_dir() {
            folder.read_configuration()?;
        }
        let local = match Place::of_terraform(dir).state {
            LocalState::File(file) => Some(file).filter(|file| fs::metadata(file).is_ok_and(|it| it.len() > 0)),
            LocalState::Elsewhere if states.is_empty() => bail!("this module's state is in a backend: {STATE_ADVICE}"),
            LocalState::Elsewhere => None,
        };
        let declared = folder.names.clone();
        for file in local.iter().chain(states) {
            folder.read_state(file, &declared).with_context(|| file.display().to_string())?;
        }
        Ok(folder)
    }

    fn read_configuration(&mut self) -> Result<()> {
        let (mut is_root, mut unparsed) = (true, None);
        let dir = self.dir.clone();
        modules::walk(&dir, configuration::data_dir(None), &mut |_, _, _| {}, &mut |module| {
            if !std::mem::take(&mut is_root) {
                return;
            }
            unparsed = module.sources.iter().find(|it| it.document.is_err()).map(|it| it.path.clone());
            for (block, prefix) in [("resource", ""), ("data", "data.")] {
                for (_, kind) in module.within(block) {
                    let names = self.names.entry(format!("{prefix}{}", kind.name)).or_default();
                    names.extend(kind.children.iter().map(|it| it.name.clone()));
                }
            }
            let variables = module.within("variable").map(|(_, it)| it.name.clone());
            self.names.entry("var".into()).or_default().extend(variables);
            for (_, required) in module.within("terraform").filter(|(_, it)| it.name == "required_providers") {
                self.providers.get_or_insert_default().extend(required.children.iter().map(|it| it.name.clone()));
            }
        });
        unparsed.map_or(Ok(()), |file| bail!("{} cannot be parsed, so its names are not known", file.display()))
    }

    fn read_state(&mut self, file: &Path, declared: &BTreeMap<String, BTreeSet<String>>) -> Result<()> {
        let mut state: Json = serde_json::from_str(&read_text(file, MAX_STATE_MIB)?).unwrap_or_default();
        ensure!(
            state["version"] == 4 && state["resources"].is_array(),
            "it is encrypted or not a state: {STATE_ADVICE}"
        );
        let resources = state["resources"].take();
        for resource in items(&resources).iter().filter(|it| it["mode"] == "managed") {
            let (kind, name, is_root) =
                (text(&resource["type"]), text(&resource["name"]), resource["module"].is_null());
            let is_declared = is_root && declared.get(kind).is_some_and(|names| names.contains(name));
            self.names.entry(kind.to_owned()).or_default().extend(is_root.then(|| name.to_owned()));
            let (all, by_value) = self.held.entry(kind.to_owned()).or_default();
            for instance in items(&resource["instances"]) {
                let key = instance.get("index_key").map(|key| format!("[{}]", hcl::literal(key))).unwrap_or_default();
                let attributes = instance["attributes"].clone();
                for (_, value) in crate::engine::scalars(&attributes) {
                    by_value.entry(value).or_default().push(all.len());
                }
                let is_current = is_declared && instance["deposed"].is_null();
                all.push(Held { attributes, address: is_current.then(|| format!("{kind}.{name}{key}")) });
            }
        }
        Ok(())
    }

    /// The stored object of `type_name` that has the values of `found` in these attributes.
    fn find(&self, type_name: &str, attributes: &[&str], found: &Found) -> Option<&Held> {
        let (all, by_value) = self.held.get(type_name)?;
        let candidates = by_value.get(&found.text(attributes.last()?))?.iter().map(|at| &all[*at]);
        let agrees = |held: &Held, name: &str| match &held.attributes[name] {
            Json::String(stored) => *stored == found.text(name),
            // Upstream does not store every part of an identity.
            Json::Null => true,
            stored => found.text(name).parse::<Json>().is_ok_and(|value| value == *stored),
        };
        let is_named = |held: &&Held| attributes.last().is_some_and(|key| !held.attributes[key].is_null());
        candidates.filter(is_named).find(|held| attributes.iter().all(|name| agrees(held, name)))
    }

    pub fn manages(&self, system: &System, found: &Found) -> bool {
        let Some((resource, rule)) = system.declared(found.kind) else { return false };
        let mut twins = system.rules.iter().filter(|(kind, other)| {
            other.standing() == Standing::Alternative(found.kind) || rule.standing() == Standing::Alternative(kind)
        });
        let stored = |kind: &str| self.held.get(system.type_name(kind)).into_iter().flat_map(|(all, _)| all);
        self.imported.has_id(resource.name, &found.import_id)
            || self.find(resource.name, resource.identity, found).is_some()
            || twins.any(|(kind, _)| self.find(system.type_name(kind), &["id"], found).is_some())
            || rule.holders.iter().any(|(kind, holds)| stored(kind).any(|held| holds(&held.attributes, found)))
    }

    /// The address under which the root module has the object.
    pub fn address_of(&self, system: &System, found: &Found) -> Option<String> {
        let (resource, _) = system.declared(found.kind)?;
        self.find(resource.name, resource.identity, found)?.address.clone()
    }

    /// Writes `STEM.tf`, or `STEM_2.tf` and so on if that is taken. The `ending` follows the number.
    pub fn add_file(&self, stem: &str, ending: &str, content: &str) -> Result<PathBuf> {
        fs::create_dir_all(&self.dir).with_context(|| format!("cannot create {}", self.dir.display()))?;
        let numbered = (1..).map(|number| if number == 1 { stem.to_owned() } else { format!("{stem}_{number}") });
        for path in numbered.map(|name| self.dir.join(format!("{name}{ending}.tf"))) {
            // OpenTofu passes over a `.tf` file that has a `.tofu` namesake.
            if path.with_extension("tofu").exists() {
                continue;
            }
            match write_new(&path, content, false) {
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
                written => return written.with_context(|| format!("cannot write {}", path.display())).map(|()| path),
            }
        }
        bail!("no name is free for {stem}")
    }
}

pub fn write_new(path: &Path, content: &str, is_secret: bool) -> io::Result<()> {
    let mut options = OpenOptions::new();
    if is_secret {
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    }
    options.write(true).create_new(true).open(path)?.write_all(content.as_bytes())
}
