//! `tetra adopt`: writes what exists as configuration with import blocks.

mod choice;
mod folder;
mod references;
mod report;
mod survey;
mod writer;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};

use self::choice::Filters;
use self::folder::Folder;
use self::report::Report;
use self::survey::{Survey, System};
use self::writer::Output;
use super::Selection;
use crate::protocol::logging;

#[derive(clap::Args)]
pub struct Args {
    /// The root module to write into. What its local state and its import blocks have is left out
    #[arg(default_value = ".")]
    dir: PathBuf,
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    filters: Filters,
    /// Leave out what this state has, such as the output of `tofu state pull`; may be repeated
    #[arg(long, value_name = "FILE")]
    state: Vec<PathBuf>,
    /// Write the secrets that the servers tell into this new file of variables, which only you can read
    #[arg(long, value_name = "FILE")]
    secrets_file: Option<PathBuf>,
    /// Print the objects, one a line, and write no file
    #[arg(long, conflicts_with = "secrets_file")]
    list: bool,
    /// Print each type, and whether it is adopted; needs no credentials
    #[arg(long, conflicts_with_all = ["list", "secrets_file", "state", "name", "tag"])]
    list_types: bool,
}

/// Fails with 1 if something that was asked for could not be listed or written down.
pub async fn run(args: &Args) -> Result<ExitCode> {
    logging::init();
    let systems: Vec<_> = args.selection.definitions().into_iter().map(System::new).collect();
    args.filters.check(&systems)?;
    if args.list_types {
        report::print_types(&systems, &args.filters)?;
        return Ok(ExitCode::SUCCESS);
    }
    if let Some(file) = &args.secrets_file {
        ensure!(file.symlink_metadata().is_err(), "{} exists already, and is not overwritten", file.display());
    }
    let folder = Folder::read(&args.dir, &args.state)?;

    let mut connected = Vec::new();
    for system in systems.iter().filter(|system| !args.filters.kinds(system).is_empty()) {
        let is_configured = system.connect().await?;
        let name = system.definition.name;
        ensure!(is_configured || args.selection.only.is_empty(), "{name} is not configured; see `tetra doctor`");
        connected.extend(is_configured.then_some(system));
    }
    ensure!(!connected.is_empty(), "no system that has such types is configured; see `tetra doctor`");

    let (mut output, mut report) = (Output::new(&folder), Report::default());
    for system in connected {
        let survey = Survey::take(system, &args.filters, &folder, &mut report).await;
        if args.list {
            report::print_objects(&survey)?;
        } else {
            output.add(&survey, survey.draft(&mut report).await).await;
        }
    }
    if !args.list {
        output.save(args.secrets_file.as_deref())?;
    }
    Ok(report.finish())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_rules_name_only_what_is_declared() {
        let systems = crate::providers::all().into_iter().map(System::new);
        let faults: Vec<_> = systems.flat_map(|it| it.rules.faults(&it.session.catalog)).collect();
        assert!(faults.is_empty(), "{}", faults.join("\n"));
    }
}
