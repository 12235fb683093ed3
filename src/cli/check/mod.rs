//! `tetra check`: reads a configuration and its state, says what in them tetra lacks, and has tetra validate them.

mod catalog;
mod configuration;
mod finding;
mod pulumi;
mod report;
mod state;
mod terragrunt;
mod validation;

use std::collections::BTreeSet;
use std::env;
use std::ffi::OsStr;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;

use self::catalog::Catalog;
use self::report::{Place, Report, Wrapper};
use super::{Selection, TROUBLE};
use crate::configuration::modules::Start;
use crate::configuration::{self as files, modules};
use crate::framework::ProviderDefinition;

#[derive(clap::Args)]
pub struct Args {
    /// The root module, a Terragrunt tree, or a file with the output of `pulumi stack export`
    #[arg(default_value = ".")]
    dir: PathBuf,
    #[command(flatten)]
    selection: Selection,
    /// Read this state, such as the output of `tofu state pull` or `pulumi stack export`, and not the local state files
    #[arg(long, value_name = "FILE")]
    state: Vec<PathBuf>,
    /// Validate with this program. By default `tofu` or `terraform`, whichever the folder was last used with
    #[arg(long, value_name = "PROGRAM")]
    cli: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

/// A root module.
struct Root {
    start: Start,
    /// Where the CLI runs.
    work: PathBuf,
    /// Where the user runs commands.
    unit: PathBuf,
    /// Whether `work` has all its files yet.
    is_whole: bool,
}

impl Root {
    fn plain(dir: &Path) -> Self {
        Self { start: Start::at(dir.into(), String::new()), work: dir.into(), unit: dir.into(), is_whole: true }
    }
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let catalog = Catalog::new(&args.selection.definitions());
    let report = examine(args, &catalog);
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
    let (catalog, mut report) = (Catalog::new(std::slice::from_ref(provider)), Report::default());
    check_modules(&catalog, Root::plain(dir).start, dir, data_dir, &mut report);
    check_states(&catalog, state::local_files(dir), &mut report);
    report.missing_types()
}

fn examine(args: &Args, catalog: &Catalog) -> Report {
    let (dir, mut report) = (&args.dir, Report::default());
    let is_file = dir.exists() && !dir.is_dir();
    check_states(catalog, is_file.then(|| dir.clone()).into_iter().chain(args.state.clone()), &mut report);
    let roots = if is_file || report.wrapper.is_some() { Vec::new() } else { find_roots(dir, &mut report) };
    if is_file && report.wrapper.is_none() && report.is_complete() {
        report.could_not_check(Place::file(dir), "give the root module's folder, and this state to --state".into());
    }

    let (mut folders, mut unfinished) = (BTreeSet::new(), Vec::new());
    for Root { start, work, unit, is_whole } in roots {
        check_modules(catalog, start, &work, env::var_os("TF_DATA_DIR").as_deref(), &mut report);
        if args.state.is_empty() {
            let states: BTreeSet<_> = state::local_files(&unit).into_iter().chain(state::local_files(&work)).collect();
            check_states(catalog, states, &mut report);
        }
        if is_whole {
            folders.insert(work);
        } else {
            unfinished.push(unit);
        }
    }
    if args.state.is_empty() {
        report.note_unread_backend();
    }
    folders.iter().for_each(|folder| validation::check(folder, args.cli.as_deref(), &mut report));
    if !report.ready().is_empty() {
        unfinished.iter().for_each(|it| report.could_not_validate(Place::file(it), terragrunt::INITIALISE.into()));
    }
    report
}

fn find_roots(dir: &Path, report: &mut Report) -> Vec<Root> {
    let is_pulumi_project = ["yaml", "yml", "json"].iter().any(|ending| dir.join(format!("Pulumi.{ending}")).exists());
    if is_pulumi_project && modules::files_of(dir).is_empty() {
        let advice = "it is a Pulumi project: run `pulumi stack export --file stack.json`, and check that file";
        report.could_not_check(Place::file(dir), advice.into());
        return Vec::new();
    }
    let units = terragrunt::files(dir);
    if units.is_empty() {
        return vec![Root::plain(dir)];
    }
    report.wrapper = Some(Wrapper::Terragrunt);
    terragrunt::roots(&units, report)
}

fn check_modules(catalog: &Catalog, start: Start, work: &Path, data_dir: Option<&OsStr>, report: &mut Report) {
    let mut unread = Vec::new();
    let mut complain = |file: &Path, line, cause| unread.push((Place::at(file, line), cause));
    modules::walk_from(vec![start], work, files::data_dir(data_dir), &mut complain, &mut |module| {
        configuration::check(module, catalog, report);
        let backend = module.within("terraform").find(|(_, setting)| matches!(&*setting.name, "backend" | "cloud"));
        backend.into_iter().for_each(|(file, backend)| report.backend_at(Place::line(file, backend.line)));
    });
    unread.into_iter().for_each(|(place, cause)| report.could_not_check(place, cause));
}

fn check_states(catalog: &Catalog, files: impl IntoIterator<Item = PathBuf>, report: &mut Report) {
    for file in files {
        if let Err(error) = state::check(&file, catalog, report) {
            report.could_not_check(Place::file(&file), format!("{error:#}"));
        }
    }
}
