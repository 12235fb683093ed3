//! Leaving the lock file as upstream's `init` would.
//!
//! A CLI neither installs nor locks an attached provider. So when its `init` has succeeded, it runs once more without
//! tetra, with everything but the installation of providers turned off. Where no registry answers only that run fails.

use std::cell::Cell;
use std::ffi::{OsStr, OsString};
use std::io::{self, IsTerminal, Read, Seek};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::{env, fs};

use anyhow::Result;

use super::attend::{self, Signals};
use super::{Launch, REATTACH, SERVED};
use crate::cli::{addresses, everyday};
use crate::configuration::{self, modules};

const LOCK_FILE: &str = ".terraform.lock.hcl";
/// How both CLIs begin when `-lockfile=readonly` does its job.
const LOCK_FILE_IS_STALE: &str = "Provider dependency changes detected";
/// Of two settings of an option the last counts, and those in `TF_CLI_ARGS` come first.
const ONLY_PROVIDERS: [&str; 7] = [
    "-get=false",
    "-from-module=",
    "-migrate-state=false",
    "-reconfigure=false",
    "-force-copy=false",
    "-input=false",
    "-no-color",
];

pub struct Completion {
    command: Command,
    dir: PathBuf,
    sources: Vec<&'static str>,
}

impl Completion {
    /// There is one if the command is an `init` that tetra serves.
    pub fn of(launch: &Launch) -> Option<Self> {
        let sources: Vec<_> = launch.served().map(|provider| provider.upstream_source).collect();
        let arguments = providers_only(&launch.arguments).filter(|_| launch.is_cli() && !sources.is_empty())?;
        let mut others = launch.reattach.clone();
        others.retain(|address, _| !sources.contains(&&*addresses::normalise(address)));
        let mut command = launch.bare_command();
        command.args(arguments).current_dir(&launch.started_in).stdin(Stdio::null());
        command.env(REATTACH, serde_json::Value::Object(others).to_string());
        command.env_remove(SERVED).env(everyday::VARIABLE, everyday::NONE);
        Some(Self { command, dir: launch.started_in.join(launch.dir()), sources })
    }

    /// Returns the status of the whole `init`.
    pub async fn run(mut self, signals: &mut Signals) -> Result<i32> {
        if !self.may_be_needed() {
            return Ok(0);
        }
        let lock_file = self.dir.join(LOCK_FILE);
        let (before, mut output) = (fs::read(&lock_file).ok(), tempfile::tempfile()?);
        self.command.stdout(output.try_clone()?).stderr(output.try_clone()?);
        let status = signals.wait_for(&mut tokio::process::Command::from(self.command).spawn()?).await?;
        if signals.has_come {
            return Ok(attend::code(status));
        }
        if !status.success() {
            let mut printed = Vec::new();
            output.rewind().and_then(|()| output.read_to_end(&mut printed))?;
            let cause = cause(&String::from_utf8_lossy(&printed));
            if cause.starts_with(LOCK_FILE_IS_STALE) {
                eprintln!("tetra: {LOCK_FILE} lacks upstream's providers.\n  {cause}");
                return Ok(attend::code(status));
            }
            eprintln!("tetra: upstream's providers were not installed or locked. Runs with tetra do not need them.");
            eprintln!("  {cause}");
        } else if io::stderr().is_terminal() && fs::read(&lock_file).ok() != before {
            // Only to a person: Terragrunt would show it as an error.
            eprintln!("tetra: {LOCK_FILE} now has upstream's providers too, for runs without tetra.");
        }
        Ok(0)
    }

    /// Spares other configurations a second look at providers that may be large.
    fn may_be_needed(&self) -> bool {
        let (variable, found) = (env::var_os("TF_DATA_DIR"), Cell::new(false));
        let data_dir = configuration::data_dir(variable.as_deref());
        modules::walk(&self.dir, data_dir, &mut |_, _, _| found.set(true), &mut |module| {
            let mut texts = module.sources.iter().map(|source| source.text.to_lowercase());
            found.set(found.get() || texts.any(|text| self.sources.iter().any(|source| text.contains(source))));
        });
        found.get()
    }
}

/// The arguments of the second run, if these are those of an `init`.
fn providers_only(arguments: &[OsString]) -> Option<Vec<OsString>> {
    let has = |names: &[&str]| arguments.iter().filter_map(|it| option_in(it)).any(|name| names.contains(&name));
    let command = arguments.iter().find(|argument| option_in(argument).is_none())?;
    if command != "init" || has(&["help", "h", "version", "v"]) {
        return None;
    }
    // The two are one option, and a CLI refuses to be given both.
    let no_backend = if has(&["cloud"]) { "-cloud=false" } else { "-backend=false" };
    let (mut kept, mut rest) = (Vec::new(), arguments.iter());
    while let Some(argument) = rest.next() {
        match option_in(argument) {
            Some("json-into") if !argument.as_encoded_bytes().contains(&b'=') => drop(rest.next()),
            Some("json" | "json-into") => {}
            _ => kept.push(argument.clone()),
        }
    }
    kept.extend(ONLY_PROVIDERS.into_iter().chain([no_backend]).map(OsString::from));
    Some(kept)
}

fn option_in(argument: &OsStr) -> Option<&str> {
    argument.to_str()?.strip_prefix('-')?.trim_start_matches('-').split('=').next()
}

/// The CLI's first error, on one line.
fn cause(printed: &str) -> String {
    let error = printed.split("Error: ").nth(1).unwrap_or(printed);
    let paragraphs = error.replace('\r', "");
    let paragraphs =
        paragraphs.trim().split("\n\n").take(2).map(|it| it.split_whitespace().collect::<Vec<_>>().join(" "));
    paragraphs.collect::<Vec<_>>().join(": ")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn second_run(line: &str) -> Option<String> {
        let arguments: Vec<_> = line.split(' ').map(OsString::from).collect();
        let line = providers_only(&arguments)?.join(" ".as_ref()).into_string().unwrap();
        Some(line.replace(&ONLY_PROVIDERS.join(" "), "…"))
    }

    #[test]
    fn the_second_run_keeps_what_steers_the_installation() {
        for (first, second) in [
            ("-chdir=init init -upgrade -var a=b", Some("-chdir=init init -upgrade -var a=b … -backend=false")),
            ("init --cloud=true -json", Some("init --cloud=true … -cloud=false")),
            ("init -json-into a -json-into=b -plugin-dir c", Some("init -plugin-dir c … -backend=false")),
            ("init -help", None),
            ("apply init", None),
            ("-version", None),
        ] {
            assert_eq!(second_run(first).as_deref(), second, "{first}");
        }
    }
}
