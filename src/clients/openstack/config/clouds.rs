//! Finding clouds.yaml, secure.yaml and clouds-public.yaml, and a cloud's entries in them.

use std::collections::{BTreeMap, BTreeSet};
use std::io::ErrorKind::PermissionDenied;
use std::path::PathBuf;

use super::yaml::{self, Entry};
use super::{Environment, mistake};
use crate::transport::{Error, Result, file};

const CLOUDS_VARIABLE: &str = "OS_CLIENT_CONFIG_FILE";

/// The first file of one name that was found.
struct File {
    path: PathBuf,
    entries: BTreeMap<String, Option<Entry>>,
}

pub struct Files<'a> {
    environment: &'a Environment,
    search: Search,
    /// secure.yaml before clouds.yaml.
    found: Vec<File>,
}

/// The paths at which a file, such as `secure`, is looked for, in order.
type Search = fn(&Environment, &str) -> Vec<PathBuf>;

/// What one file says about a cloud.
pub struct Section {
    pub path: PathBuf,
    /// Where in the file, as in `cloud "prod"`.
    pub place: String,
    pub entry: Entry,
}

pub struct Cloud {
    /// The strongest first.
    pub sections: Vec<Section>,
    /// A profile that the entry names and that is nowhere to be found.
    pub missing_profile: Option<String>,
}

impl<'a> Files<'a> {
    pub fn load(environment: &'a Environment) -> Result<Self> {
        let search: Search = |environment, stem| {
            let in_folder = |folder: &PathBuf| ["yaml", "yml", "json"].map(|it| folder.join(format!("{stem}.{it}")));
            environment.folders.iter().flat_map(in_folder).collect()
        };
        Self::load_by(environment, search, environment.variable("OS_CLIENT_SECURE_FILE"))
    }

    /// Upstream tries `.yaml` in every folder before `.yml`, and has no variable for secure.yaml.
    pub fn load_as_upstream(environment: &'a Environment) -> Result<Self> {
        let search: Search = |environment, stem| {
            let named = |name: String| environment.upstream_folders.iter().map(move |folder| folder.join(&name));
            named(format!("{stem}.yaml")).chain(named(format!("{stem}.yml"))).collect()
        };
        Self::load_by(environment, search, None)
    }

    fn load_by(environment: &'a Environment, search: Search, secure: Option<&str>) -> Result<Self> {
        let secure = find(environment, search, "secure", secure)?;
        let clouds = find(environment, search, "clouds", environment.variable(CLOUDS_VARIABLE))?;
        Ok(Self { environment, search, found: secure.into_iter().chain(clouds).collect() })
    }

    pub fn names(&self) -> Vec<&str> {
        let names: BTreeSet<_> = self.found.iter().flat_map(|file| file.entries.keys()).collect();
        names.into_iter().map(String::as_str).collect()
    }

    /// `origin` says who asked for `name`.
    pub fn cloud(&self, name: &str, origin: &dyn std::fmt::Display) -> Result<Cloud> {
        let mut sections: Vec<_> = self.found.iter().filter_map(|file| file.section("cloud", name)).collect();
        if sections.is_empty() {
            return Err(self.unknown(name, origin));
        }
        // `cloud` is the older name of `profile`.
        let named = |key| sections.iter().find_map(|section| section.entry.values.get(key)).cloned();
        let mut missing_profile = None;
        if let Some(profile) = named("profile").or_else(|| named("cloud")) {
            match find(self.environment, self.search, "clouds-public", None)?
                .and_then(|file| file.section("profile", &profile))
            {
                Some(section) => sections.push(section),
                None => missing_profile = Some(profile),
            }
        }
        Ok(Cloud { sections, missing_profile })
    }

    fn unknown(&self, name: &str, origin: &dyn std::fmt::Display) -> Error {
        let subject = format!("the cloud {name:?} (from {origin})");
        let missing =
            self.environment.variable(CLOUDS_VARIABLE).filter(|path| !file::expand_home(path.trim()).exists());
        let note = missing.map(|path| format!(" {CLOUDS_VARIABLE} names {path}, which does not exist."));
        let note = note.unwrap_or_default();
        if self.found.is_empty() {
            let folders = listed(self.environment.folders.iter());
            return mistake(format!("{subject} needs a clouds.yaml, and there is none that can be read"))
                .with_hint(format!("Put it in one of {folders}, or name it in {CLOUDS_VARIABLE}.{note}"));
        }
        let known = match self.names().as_slice() {
            [] => "There is no entry under `clouds:`.".to_owned(),
            names => format!("The clouds there are: {}.", names.join(", ")),
        };
        mistake(format!("{subject} is not in {}", listed(self.found.iter().map(|file| &file.path))))
            .with_hint(format!("{known} Only the first clouds.yaml found is read.{note}"))
    }
}

impl Cloud {
    /// Puts the `values` of `region` in front of everything else.
    pub fn select_region(&mut self, region: &str) {
        let values = |section: &Section| {
            let (_, entry) = section.entry.regions.iter().find(|(name, _)| name == region)?;
            let place = format!("{}, region {region:?}", section.place);
            Some(Section { path: section.path.clone(), place, entry: entry.clone() })
        };
        let regional: Vec<_> = self.sections.iter().filter_map(values).collect();
        self.sections.splice(..0, regional);
    }
}

impl File {
    fn section(&self, kind: &str, name: &str) -> Option<Section> {
        let entry = self.entries.get(name)?.clone().unwrap_or_default();
        Some(Section { path: self.path.clone(), place: format!("{kind} {name:?}"), entry })
    }
}

fn find(environment: &Environment, search: Search, stem: &str, first: Option<&str>) -> Result<Option<File>> {
    let first = first.map(|path| file::expand_home(path.trim()));
    for path in first.iter().cloned().chain(search(environment, stem)) {
        // Like openstacksdk, pass over another user's file, such as root's /etc/openstack/secure.yaml.
        let is_forbidden = || std::fs::File::open(&path).is_err_and(|error| error.kind() == PermissionDenied);
        if first.as_ref() != Some(&path) && is_forbidden() {
            continue;
        }
        let Some(text) = file::read_text_if_present(&path)? else { continue };
        let document =
            yaml::parse(&text).map_err(|cause| mistake(format!("cannot read {}: {cause}", path.display())))?;
        let entries = if stem == "clouds-public" { document.public_clouds } else { document.clouds };
        return Ok(Some(File { path, entries: entries.unwrap_or_default() }));
    }
    Ok(None)
}

fn listed<'a>(paths: impl Iterator<Item = &'a PathBuf>) -> String {
    paths.map(|path| path.display().to_string()).collect::<Vec<_>>().join(", ")
}
