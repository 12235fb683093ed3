//! `tetra check`: reads a configuration and its state, says what in them tetra lacks, and has tetra validate them.

mod catalog;
mod configuration;
mod report;
mod state;
mod validation;

use std::env;
use std::ffi::OsStr;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;

use self::catalog::Catalog;
use self::report::{Place, Report};
use super::{Selection, TROUBLE};
use crate::configuration::{self as files, modules};
use crate::framework::ProviderDefinition;

#[derive(clap::Args)]
pub struct Args {
    /// The root module
    #[arg(default_value = ".")]
    dir: PathBuf,
    #[command(flatten)]
    selection: Selection,
    /// Read this state, such as the output of `tofu state pull`, and not the local state files
    #[arg(long, value_name = "FILE")]
    state: Vec<PathBuf>,
    /// Validate with this program. By default `tofu` or `terraform`, whichever the folder was last used with
    #[arg(long, value_name = "PROGRAM")]
    cli: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let catalog = Catalog::new(&args.selection.definitions());
    let mut report = check(&catalog, &args.dir, env::var_os("TF_DATA_DIR").as_deref(), &args.state);
    validation::check(&args.dir, args.cli.as_deref(), &mut report);
    if args.json {
        writeln!(io::stdout(), "{:#}", report.to_json())?;
    } else {
        write!(io::stdout(), "{report}")?;
    }
    Ok(ExitCode::from(match (report.all_can_switch(), report.is_complete() && report.has_findings()) {
        (true, _) => 0,
        (false, true) => 1,
        (false, false) => TROUBLE,
    }))
}

/// A line for each use in `dir` of a type that the provider does not have.
pub fn missing_types(provider: &ProviderDefinition, dir: &Path, data_dir: Option<&OsStr>) -> Vec<String> {
    check(&Catalog::new(std::slice::from_ref(provider)), dir, data_dir, &[]).missing_types()
}

fn check(catalog: &Catalog, dir: &Path, data_dir: Option<&OsStr>, given_states: &[PathBuf]) -> Report {
    let mut report = Report::default();
    let mut unread = Vec::new();
    let mut complain = |file: &Path, line, cause| unread.push((Place::at(file, line), cause));
    modules::walk(dir, files::data_dir(data_dir), &mut complain, &mut |module| {
        configuration::check(module, catalog, &mut report);
        let backend = module.within("terraform").find(|(_, setting)| matches!(&*setting.name, "backend" | "cloud"));
        if let (Some((file, backend)), []) = (backend, given_states) {
            let note = "the backend's state was not read: give the output of `tofu state pull` to --state";
            report.note(Place::line(file, backend.line), note.into());
        }
    });
    unread.into_iter().for_each(|(place, cause)| report.could_not_check(place, cause));
    for file in if given_states.is_empty() { state::local_files(dir) } else { given_states.to_vec() } {
        if let Err(error) = state::check(&file, catalog, &mut report) {
            report.could_not_check(Place::file(&file), format!("{error:#}"));
        }
    }
    report
}
