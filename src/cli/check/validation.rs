//! Has a CLI validate the configuration with tetra, because only a CLI can evaluate it.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use anyhow::{Context, Result, anyhow};

use super::catalog::Kind;
use super::report::{Key, Place, Report, switched};
use crate::model::Json;

const CLIS: [(&str, &str); 2] = [("tofu", "registry.opentofu.org"), ("terraform", "registry.terraform.io")];

/// Validates with the providers that lack nothing, as the user would then run them, until one run has no error.
pub fn check(dir: &Path, given_cli: Option<&Path>, report: &mut Report) {
    while let ready @ [_, ..] = &report.ready()[..] {
        let errors = match errors(dir, given_cli, &switched(ready)) {
            Ok(errors) if errors.is_empty() => return,
            Ok(errors) => errors,
            Err(error) => return report.could_not_validate(Place::file(dir), format!("{error:#}")),
        };
        let mut others = Vec::new();
        for error in &errors {
            let line = error["range"]["start"]["line"].as_u64().and_then(|line| line.try_into().ok());
            let place = Place::at(&dir.join(error["range"]["filename"].as_str().unwrap_or_default()), line);
            let words = ["summary", "detail"].map(|part| error[part].as_str().unwrap_or_default());
            let message = words.join(": ").split_whitespace().collect::<Vec<_>>().join(" ");
            match block_of(error, ready, report) {
                Some((provider, kind, type_name)) => report.refuses(provider, place, kind, type_name, message),
                None => others.push((place, message)),
            }
        }
        // An error keeps the CLI from validating what depends on it, so the remaining providers need another run.
        if others.len() == errors.len() {
            others.into_iter().for_each(|(place, message)| report.could_not_validate(place, message));
        }
    }
}

/// The block that an error is in, if it is one of these providers'.
fn block_of<'a>(error: &'a Json, providers: &[Key], report: &Report) -> Option<(Key, Kind, &'a str)> {
    // In JSON syntax, the steps to a block may include indexes.
    let is_label = |word: &&str| !word.is_empty() && !word.ends_with(']');
    let mut words = error["snippet"]["context"].as_str()?.split([' ', '"', '.', '[']).filter(is_label);
    let (keyword, type_name) = (words.next()?, words.next()?);
    let kind = Kind::DECLARED.into_iter().chain([Kind::Provider]).find(|kind| kind.keyword() == keyword)?;
    let name = if kind == Kind::Provider { "" } else { words.next()? };
    Some((report.owner(kind, type_name, name, providers)?, kind, type_name))
}

/// With tetra answering for the `switched` providers, which may be none.
fn errors(dir: &Path, given_cli: Option<&Path>, switched: &str) -> Result<Vec<Json>> {
    let cli = match given_cli {
        // It is run in the configuration's folder.
        Some(path) if path.components().count() > 1 => std::path::absolute(path)?,
        Some(name) => name.to_owned(),
        None => find_cli(dir).context("neither `tofu` nor `terraform` is on PATH: name one with --cli")?,
    };
    let mut command = Command::new(if switched.is_empty() { cli.clone() } else { env::current_exe()? });
    if !switched.is_empty() {
        command.args(["exec", "--only", switched, "--"]).arg(&cli);
    }
    let output = command
        .args(["validate", "-json"])
        .current_dir(dir)
        .env("CHECKPOINT_DISABLE", "1")
        .stdin(Stdio::null())
        .output()
        .with_context(|| format!("cannot run {}", cli.display()))?;
    // Warnings about the CLI's own settings may come first.
    let printed = String::from_utf8_lossy(&output.stdout);
    let result: Json = serde_json::from_str(&printed[printed.find("{\n").unwrap_or(0)..]).unwrap_or_default();
    let diagnostics = result["diagnostics"].as_array().into_iter().flatten();
    let errors: Vec<_> = diagnostics.filter(|it| it["severity"] == "error").cloned().collect();
    if errors.is_empty() && result["valid"] != true {
        return Err(anyhow!("`{} validate` failed: {}", cli.display(), String::from_utf8_lossy(&output.stderr).trim()));
    }
    Ok(errors)
}

/// Each CLI finds only the providers that it installed, so the one whose registry the lock file names comes first.
fn find_cli(dir: &Path) -> Option<PathBuf> {
    let (lock, mut clis) = (fs::read_to_string(dir.join(".terraform.lock.hcl")).unwrap_or_default(), CLIS);
    clis.sort_by_key(|(_, registry)| !lock.contains(registry));
    let folders: Vec<_> = env::split_paths(&env::var_os("PATH")?).collect();
    let files = clis.iter().flat_map(|(name, _)| {
        folders.iter().map(move |folder| folder.join(format!("{name}{}", env::consts::EXE_SUFFIX)))
    });
    files.filter(|file| file.is_file()).find_map(|file| std::path::absolute(file).ok())
}
