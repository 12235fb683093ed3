//! `tetra pulumi`: makes one Pulumi project use tetra's plugin, or the official ones again.

mod project_file;

use std::env::consts::EXE_SUFFIX;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result, ensure};

use self::project_file::{LINKS, ProjectFile};
use super::Selection;
use crate::providers;

const PLUGIN: &str = "tetra-pulumi";
/// In the order in which Pulumi looks for them.
const PROJECT_FILES: [&str; 3] = ["Pulumi.json", "Pulumi.yaml", "Pulumi.yml"];

#[derive(clap::Subcommand)]
pub enum Command {
    /// Name tetra's plugin in the project's Pulumi.yaml, and link it into .tetra/pulumi
    Enable {
        #[command(flatten)]
        scope: Scope,
        /// The plugin [default: tetra-pulumi, beside tetra or on PATH]
        #[arg(long, value_name = "FILE")]
        plugin: Option<PathBuf>,
    },
    /// Return the project to the official plugins
    Disable(Scope),
}

#[derive(clap::Args)]
pub struct Scope {
    /// The project's folder, or one within it
    #[arg(default_value = ".")]
    dir: PathBuf,
    #[command(flatten)]
    selection: Selection,
}

pub fn run(command: &Command) -> Result<()> {
    let (Command::Enable { scope, .. } | Command::Disable(scope)) = command;
    let path = find_project(&scope.dir)?;
    let text = fs::read_to_string(&path).with_context(|| format!("cannot read {}", path.display()))?;
    let project = ProjectFile::parse(&text).with_context(|| format!("cannot read {}", path.display()))?;
    let links = path.with_file_name(LINKS);
    let selected: Vec<_> = scope.selection.definitions().iter().map(|provider| provider.name).collect();

    let edited = match command {
        Command::Enable { plugin, .. } => {
            add_links(&links, plugin.as_deref())?;
            // In a fresh clone only the links are missing: the team has chosen its packages.
            let is_chosen = scope.selection.only.is_empty() && !project.packages().is_empty();
            project.with(if is_chosen { &[] } else { &selected })
        }
        Command::Disable(_) => project.without(&selected),
    };
    let edited = edited.with_context(|| format!("{} is unchanged", path.display()))?;
    if edited.text() != text {
        fs::write(&path, edited.text()).with_context(|| format!("cannot write {}", path.display()))?;
    }

    let (mut out, packages) = (io::stdout().lock(), edited.packages());
    if packages.is_empty() {
        remove_links(&links).with_context(|| format!("cannot remove {}", links.display()))?;
        writeln!(out, "{} does not use tetra.", path.display())?;
    } else {
        writeln!(out, "{} uses tetra for {}.", path.display(), packages.join(", "))?;
    }
    match command {
        Command::Enable { .. } => writeln!(out, "Commit that file. Each clone needs `tetra pulumi enable` once.")?,
        Command::Disable(_) => {
            for ambient in selected.iter().filter_map(|name| search(&plugin_name(name), None)) {
                writeln!(out, "Pulumi will use {}, which is on PATH.", ambient.display())?;
            }
        }
    }
    Ok(())
}

fn find_project(dir: &Path) -> Result<PathBuf> {
    ensure!(dir.is_dir(), "{} is not a folder", dir.display());
    let dir = dir.canonicalize()?;
    let mut candidates = dir.ancestors().flat_map(|folder| PROJECT_FILES.map(|file| folder.join(file)));
    candidates
        .find(|path| path.is_file())
        .with_context(|| format!("there is no Pulumi.yaml in or above {}", dir.display()))
}

fn plugin_name(package: &str) -> String {
    format!("pulumi-resource-{package}")
}

fn executable(folder: &Path, program: &str) -> PathBuf {
    folder.join(format!("{program}{EXE_SUFFIX}"))
}

/// Looks in `first`, and then on PATH.
fn search(program: &str, first: Option<&Path>) -> Option<PathBuf> {
    let path = env::var_os("PATH").unwrap_or_default();
    let folders = first.map(Path::to_owned).into_iter().chain(env::split_paths(&path));
    folders.map(|folder| executable(&folder, program)).find(|file| file.is_file())
}

fn plugin_links(folder: &Path) -> impl Iterator<Item = PathBuf> {
    providers::all().into_iter().map(|provider| executable(folder, &plugin_name(provider.name)))
}

fn add_links(folder: &Path, plugin: Option<&Path>) -> Result<()> {
    let tetra = env::current_exe().and_then(fs::canonicalize).context("cannot find tetra's own file")?;
    let plugin = plugin.map(Path::to_owned).or_else(|| search(PLUGIN, tetra.parent())).with_context(|| {
        format!("{PLUGIN} is neither beside tetra nor on PATH: run `make pulumi-install`, or name it with --plugin")
    })?;
    ensure!(plugin.is_file(), "{} is not a file", plugin.display());
    let plugin = plugin.canonicalize()?;
    let add = || {
        fs::create_dir_all(folder)?;
        fs::write(folder.join(".gitignore"), "*\n")?;
        link(&tetra, &executable(folder, "tetra"))?;
        plugin_links(folder).try_for_each(|place| link(&plugin, &place))
    };
    add().with_context(|| format!("cannot write to {}", folder.display()))
}

/// In one step, so that Pulumi may be running.
fn link(program: &Path, place: &Path) -> io::Result<()> {
    let staged = place.with_extension("new");
    remove(&staged)?;
    #[cfg(unix)]
    std::os::unix::fs::symlink(program, &staged)?;
    // A symbolic link would need an administrator.
    #[cfg(not(unix))]
    fs::copy(program, &staged)?;
    fs::rename(staged, place)
}

fn remove(file: &Path) -> io::Result<()> {
    fs::remove_file(file).or_else(|error| if error.kind() == io::ErrorKind::NotFound { Ok(()) } else { Err(error) })
}

fn remove_links(folder: &Path) -> io::Result<()> {
    plugin_links(folder)
        .chain([executable(folder, "tetra"), folder.join(".gitignore")])
        .try_for_each(|it| remove(&it))?;
    // A folder that holds anything else stays.
    let _ = folder.ancestors().take(2).try_for_each(fs::remove_dir);
    Ok(())
}
