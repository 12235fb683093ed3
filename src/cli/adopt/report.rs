//! What `tetra adopt` says besides the files: progress, lists, and all that it could not do.

use std::collections::BTreeMap;
use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use super::choice::Filters;
use super::survey::{Survey, System};
use crate::framework::adoption::{Census, Rule, Standing};
use crate::transport::{self, ErrorKind};

/// A line on standard error, with a count where that is a terminal.
pub struct Progress(String);

impl Progress {
    pub fn start(work: String) -> Self {
        eprint!("{work}");
        Self(work)
    }

    pub fn show(&self, done: usize, all: usize) {
        if io::stderr().is_terminal() {
            eprint!("\r{}: {}%", self.0, done * 100 / all.max(1));
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        eprintln!();
    }
}

/// The gaps in the result, kept for the end so that they are the last thing read.
#[derive(Default)]
pub struct Report {
    gaps: Vec<String>,
}

impl Report {
    pub fn note_failures(&mut self, system: &System, census: &Census) {
        let (absent, failed): (Vec<_>, Vec<_>) = census.failures.iter().partition(|it| it.is_absence());
        let mut absent: Vec<_> = absent.iter().filter(|it| census.of(it.kind).is_empty()).map(|it| it.kind).collect();
        absent.dedup();
        if !absent.is_empty() {
            eprintln!("{}: not offered here: {}", system.definition.name, absent.join(", "));
        }
        let by_kind: BTreeMap<_, _> = failed.iter().rev().map(|it| (it.kind, &it.error)).collect();
        for (kind, error) in by_kind {
            let outcome = if error.is(ErrorKind::Forbidden) { "was refused" } else { "failed" };
            let has_parts = system.rules.iter().any(|(_, rule)| rule.is_within(kind));
            let parts = if has_parts { ", so what lies under them is missing too" } else { "" };
            self.gaps.push(format!("Listing {} {outcome}{parts}: {}", system.type_name(kind), first_line(error)));
        }
    }

    pub fn note_omission(&mut self, object: &str, error: &transport::Error) {
        self.gaps.push(format!("{object} is left out: {}", first_line(error)));
    }

    pub fn finish(self) -> ExitCode {
        eprintln!("Some types cannot be listed, or are adopted only on request: see `tetra adopt --list-types`.");
        if self.gaps.is_empty() {
            return ExitCode::SUCCESS;
        }
        eprintln!("\nThe result is not complete:");
        self.gaps.iter().for_each(|gap| eprintln!("  {}", printable(gap)));
        ExitCode::FAILURE
    }
}

fn first_line(error: &transport::Error) -> String {
    error.to_string().lines().next().unwrap_or_default().to_owned()
}

/// Names are other people's text, which must not start a line or steer a terminal.
fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

pub fn standing(rule: &Rule) -> String {
    let prefix = rule.type_name.and_then(|name| name.split('_').next()).unwrap_or_default();
    match rule.standing() {
        Standing::Usual => "adopted".to_owned(),
        Standing::OnRequest(reason) => format!("with --type: {reason}"),
        Standing::Alternative(kind) if rule.can_list() => format!("if named in full: {prefix}_{kind} has the same"),
        Standing::Alternative(kind) => format!("not listed: {prefix}_{kind} has the same"),
        Standing::Unlisted(reason) => format!("not listed: {reason}"),
    }
}

pub fn print_types(systems: &[System], filters: &Filters) -> io::Result<()> {
    let rules = systems.iter().flat_map(|system| system.rules.iter());
    let types: Vec<_> =
        rules.filter_map(|(_, it)| Some((it.type_name.filter(|it| filters.admits_type(it))?, it))).collect();
    let width = types.iter().map(|(name, _)| name.len()).max().unwrap_or_default();
    types.iter().try_for_each(|(name, rule)| writeln!(io::stdout(), "{name:width$}  {}", standing(rule)))
}

/// The type, the import id and the name, separated by tabs.
pub fn print_objects(survey: &Survey) -> io::Result<()> {
    survey.chosen.iter().map(|at| &survey.census.all[*at]).try_for_each(|found| {
        let (id, label) = (printable(&found.import_id), printable(&survey.label(found)));
        writeln!(io::stdout(), "{}\t{id}\t{label}", survey.system.type_name(found.kind))
    })
}
