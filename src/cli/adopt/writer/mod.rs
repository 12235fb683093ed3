//! Gathers the blocks of all systems, and saves them as a file per family.

mod body;

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result};

use self::body::Writer;
use super::folder::{Folder, write_new};
use super::survey::{Survey, System};
use crate::cli::convert::hcl::{self, Names};
use crate::framework::adoption::Draft;

const IMPORTS: &str = "# Once these objects are in state, this file can go.\n\n";
const OVERRIDES: &str = "\
# The upstream provider's import does not read these arguments, so it would plan to change or replace their objects.
# Changes to them are ignored for as long as this file is here. tetra reads them: if you use it, delete this file.\n\n";

pub struct Output<'a> {
    folder: &'a Folder,
    names: BTreeMap<String, Names>,
    families: BTreeMap<String, Vec<String>>,
    imports: Vec<String>,
    overrides: Vec<String>,
    variables: Vec<String>,
    /// The values of those variables that the servers tell.
    secrets: Vec<(String, String)>,
    /// Each provider's name and source.
    providers: Vec<(String, String)>,
}

impl<'a> Output<'a> {
    pub fn new(folder: &'a Folder) -> Self {
        Self {
            folder,
            names: folder.names.iter().map(|(space, taken)| (space.clone(), Names::besides(taken.clone()))).collect(),
            families: BTreeMap::new(),
            imports: Vec::new(),
            overrides: Vec::new(),
            variables: Vec::new(),
            secrets: Vec::new(),
            providers: Vec::new(),
        }
    }

    pub async fn add(&mut self, survey: &Survey<'_>, drafts: BTreeMap<usize, Draft>) {
        let definition = survey.system.definition;
        if !drafts.is_empty() {
            let source = format!("{{ source = {:?} }}", definition.upstream_source);
            self.providers.push((definition.name.to_owned(), source));
            Writer::new(self, survey, &drafts).await.write_all();
        }
    }

    /// A free name under `TYPE`, `data.TYPE` or `var`.
    fn claim(&mut self, space: &str, wish: &str) -> String {
        self.names.entry(space.to_owned()).or_default().claim(wish)
    }

    fn file(&mut self, system: &System, kind: &str, block: String) {
        let family = system.rules.get(kind).and_then(|rule| rule.family).or(kind.split('_').next()).unwrap_or(kind);
        self.families.entry(format!("{}_{family}", system.definition.name)).or_default().push(block);
    }

    pub fn save(mut self, secrets_file: Option<&Path>) -> Result<()> {
        if self.imports.is_empty() {
            eprintln!("There is nothing to adopt, so no file was written.");
            return Ok(());
        }
        let add = |stem: &str, ending, header: &str, blocks: &[String]| match blocks {
            [] => Ok(None),
            _ => self.folder.add_file(stem, ending, &(header.to_owned() + &blocks.join("\n"))).map(|path| {
                eprintln!("Wrote {}", path.display());
                Some(path)
            }),
        };
        for (family, blocks) in &self.families {
            add(family, "", "", blocks)?;
        }
        add("imports", "", IMPORTS, &self.imports)?;
        add("variables", "", "", &self.variables)?;
        let overrides = add("upstream", "_override", OVERRIDES, &self.overrides)?;
        // A module may have only one such block.
        if let Some(required) = &self.folder.providers {
            self.providers.retain(|(name, _)| !required.contains(name));
            self.providers
                .iter()
                .for_each(|(name, source)| eprintln!("Add to `required_providers`: {name} = {source}"));
        } else {
            add(
                "versions",
                "",
                "",
                &[hcl::block("terraform", &[], &[hcl::block("required_providers", &self.providers, &[])])],
            )?;
        }

        let mut unset = self.variables.len();
        if let Some(file) = secrets_file.filter(|_| !self.secrets.is_empty()) {
            write_new(file, &hcl::aligned(&self.secrets), true)
                .with_context(|| format!("cannot write {}", file.display()))?;
            eprintln!("Wrote {}, which holds secrets: keep it out of version control.", file.display());
            unset -= self.secrets.len();
        }
        if unset > 0 {
            eprintln!("Variables that need a value before you plan: {unset}.");
        }
        if let Some(file) = overrides {
            eprintln!("If you use tetra, delete {}: it hides changes to what upstream cannot import.", file.display());
        }
        eprintln!("Objects to import: {}. Review the files, then run `tetra exec -- tofu plan`.", self.imports.len());
        Ok(())
    }
}
