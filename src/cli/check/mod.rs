//! `tetra check`: reads a configuration and its state, and says what in them tetra lacks.

mod catalog;
mod configuration;
mod modules;
mod report;
mod state;
mod syntax;

use std::env;
use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result};

use self::catalog::Catalog;
use self::report::{Place, Report};
use super::{Selection, TROUBLE};
use crate::framework::ProviderDefinition;
use crate::transport::file::text_within;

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
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let catalog = Catalog::new(&args.selection.definitions());
    let report = check(&catalog, &args.dir, env::var_os("TF_DATA_DIR").as_deref(), &args.state);
    if args.json {
        writeln!(io::stdout(), "{:#}", report.to_json())?;
    } else {
        write!(io::stdout(), "{report}")?;
    }
    Ok(ExitCode::from(if report.is_complete() { u8::from(!report.all_can_switch()) } else { TROUBLE }))
}

/// A line for each use in `dir` of a type that the provider does not have.
pub fn missing_types(provider: &ProviderDefinition, dir: &Path, data_dir: Option<&OsStr>) -> Vec<String> {
    check(&Catalog::new(std::slice::from_ref(provider)), dir, data_dir, &[]).missing_types()
}

fn check(catalog: &Catalog, dir: &Path, data_dir: Option<&OsStr>, given_states: &[PathBuf]) -> Report {
    let mut report = Report::default();
    let data_dir = data_dir.filter(|name| !name.is_empty()).unwrap_or(".terraform".as_ref());
    modules::walk(dir, data_dir.as_ref(), &mut report, |module, report| {
        configuration::check(module, catalog, report);
        let backend = module.within("terraform").find(|(_, setting)| matches!(&*setting.name, "backend" | "cloud"));
        if let (Some((file, backend)), []) = (backend, given_states) {
            let note = "the backend's state was not read: give the output of `tofu state pull` to --state";
            report.note(Place::line(file, backend.line), note.into());
        }
    });
    for file in if given_states.is_empty() { state::local_files(dir) } else { given_states.to_vec() } {
        if let Err(error) = state::check(&file, catalog, &mut report) {
            report.could_not_check(Place::file(&file), format!("{error:#}"));
        }
    }
    report
}

fn read_text(path: &Path, max_mib: u64) -> Result<String> {
    Ok(text_within(File::open(path).context("cannot read it")?, max_mib)?)
}
