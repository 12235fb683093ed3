//! What saved plans and state files name.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::{env, fs};

use zip::ZipArchive;

use super::modules::Source;
use super::{MAX_FILE_MIB, MAX_STATE_MIB, Names, read_text};
use crate::model::Json;
use crate::transport::file::text_within;

/// A saved plan is a zip archive with a copy of every module. `None` if the file is anything else.
pub fn names_in_plan(file: &Path) -> Option<Names> {
    let mut archive = ZipArchive::new(File::open(file).ok()?).ok()?;
    archive.index_for_name("tfplan")?;
    let mut names = Names::default();
    for index in 0..archive.len() {
        let entry = archive.by_index(index).ok()?;
        if let Some(path) = entry.enclosed_name().filter(|path| path.starts_with("tfconfig") && path.iter().count() > 2)
        {
            names.add(&Source::parse(path, text_within(entry, MAX_FILE_MIB).map_err(Into::into)));
        }
    }
    Some(names)
}

/// Adds the attributes that the objects in a state have. False if the file is not a state that can be read.
pub fn add_state(names: &mut Names, file: &Path) -> bool {
    let state = read_json(file);
    let Some(resources) = state["resources"].as_array() else { return false };
    for resource in resources {
        let prefix = if resource["mode"] == "data" { "data." } else { "" };
        let subject = format!("{prefix}{}", resource["type"].as_str().unwrap_or_default());
        for instance in resource["instances"].as_array().into_iter().flatten() {
            names.add_stored(&subject, &instance["attributes"]);
        }
    }
    true
}

/// As [`add_state`], for the selected workspace. False if another backend than the local one has its state.
pub fn add_local_state(names: &mut Names, data_dir: &Path) -> bool {
    let is_read = |file: PathBuf| !fs::metadata(&file).is_ok_and(|found| found.len() > 0) || add_state(names, &file);
    local_state_file(data_dir).is_some_and(is_read)
}

/// Where the selected workspace has its state. `None` under another backend than the local one.
pub fn local_state_file(data_dir: &Path) -> Option<PathBuf> {
    let backend = &read_json(&data_dir.join("terraform.tfstate"))["backend"];
    if !backend.is_null() && backend["type"] != "local" {
        return None;
    }
    let setting = |name: &str, default| PathBuf::from(backend["config"][name].as_str().unwrap_or(default));
    Some(match workspace(data_dir).as_str() {
        "" | "default" => setting("path", "terraform.tfstate"),
        name => setting("workspace_dir", "terraform.tfstate.d").join(name).join("terraform.tfstate"),
    })
}

/// Empty if none was ever selected.
pub fn workspace(data_dir: &Path) -> String {
    let chosen = env::var("TF_WORKSPACE").ok().filter(|name| !name.is_empty());
    chosen.or_else(|| fs::read_to_string(data_dir.join("environment")).ok()).unwrap_or_default().trim().to_owned()
}

fn read_json(file: &Path) -> Json {
    read_text(file, MAX_STATE_MIB).ok().and_then(|text| serde_json::from_str(&text).ok()).unwrap_or_default()
}
