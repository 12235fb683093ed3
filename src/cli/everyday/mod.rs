//! `tetra use` and `tetra unuse`, after which plain `tofu` and `terraform` run with tetra, or no longer do.
//!
//! It is done with shims. A mirror would put tetra's checksums into the lock file. `dev_overrides` cannot be set for
//! one project, makes every plan warn, and keeps Terraform's `init` from locking upstream.

mod choice;
mod search_path;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};
use choice::Choice;
pub use choice::{NONE, VARIABLE};

use super::Selection;
use super::exec::{Launch, shims};

#[derive(clap::Args)]
pub struct Scope {
    /// The project's folder. Those below it are included
    #[arg(default_value = ".", conflicts_with = "user", value_hint = clap::ValueHint::DirPath)]
    dir: PathBuf,
    /// For all your projects, apart from those that have chosen for themselves
    #[arg(long)]
    user: bool,
}

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    scope: Scope,
    #[command(flatten)]
    selection: Selection,
    /// Leave your shell's start-up files alone, and put ~/.tetra/shims first on PATH yourself
    #[arg(long)]
    no_modify_path: bool,
}

pub fn switch_on(args: &Args) -> Result<()> {
    let (home, mut out) = (Home::find()?, io::stdout().lock());
    let own_file = args.scope.file(&home)?;
    let is_installed = shims::CLIS.iter().any(|name| shims::real(name).is_some());
    ensure!(is_installed, "neither `tofu` nor `terraform` is on PATH: install one, and then run this again");

    // A checkout may come with its team's choice, which a teammate or a CI job only has to put into effect.
    let standing = match own_file.parent() {
        _ if !args.selection.only.is_empty() => None,
        Some(dir) if !args.scope.user => Choice::nearest(dir)?,
        _ => Choice::read(&own_file)?,
    };
    let choice = match standing.filter(|choice| !choice.providers.is_empty()) {
        Some(choice) => choice,
        None => Choice::write(own_file, args.selection.definitions())?,
    };
    home.keep_choices(|files| files.push(choice.file.clone()))?;
    let folder = home.shims();
    let clis = shims::place(&folder).with_context(|| format!("cannot write to {}", folder.display()))?;

    let names: Vec<_> = choice.providers.iter().map(|provider| provider.name).collect();
    writeln!(out, "Chose tetra for {} in {}.", names.join(", "), choice.file.display())?;
    writeln!(out, "Put shims for {} in {}.", clis.join(" and "), folder.display())?;
    if !args.no_modify_path {
        for file in search_path::files_to_edit(&home.user) {
            match file.add(&folder) {
                Ok(()) => writeln!(out, "Put that folder first on PATH in {}.", file.path.display())?,
                Err(error) => writeln!(out, "Cannot edit {}, so add the line below: {error}", file.path.display())?,
            }
        }
    }
    let is_found = |name: &&str| which::which(name).is_ok_and(|file| file.parent() == Some(&folder));
    if !clis.iter().all(is_found) {
        writeln!(out, "\nThis shell still runs upstream. To switch it too:\n\n  {}", search_path::command())?;
    }
    Ok(())
}

pub fn switch_off(scope: &Scope) -> Result<()> {
    let (home, mut out) = (Home::find()?, io::stdout().lock());
    let own_file = scope.file(&home)?;
    let was_chosen = own_file.is_file();
    if was_chosen {
        fs::remove_file(&own_file).with_context(|| format!("cannot remove {}", own_file.display()))?;
        writeln!(out, "Removed {}.", own_file.display())?;
    }
    let left = home.keep_choices(|_| {})?;
    if let Some(dir) = own_file.parent().filter(|_| !scope.user)
        && let Some(wider) = Choice::nearest(dir)?.map_or_else(|| Choice::read(&home.choice()), |it| Ok(Some(it)))?
        && !wider.providers.is_empty()
    {
        let (wider, own) = (wider.file.display(), choice::FILE);
        let advice = format!("{wider} still chooses tetra for this folder. An empty {own} here keeps it on upstream");
        if !was_chosen {
            bail!(advice);
        }
        return Ok(writeln!(out, "{advice}.")?);
    }
    if !left.is_empty() {
        writeln!(out, "The shims stay, for:")?;
        return Ok(left.iter().try_for_each(|file| writeln!(out, "  {}", file.display()))?);
    }
    for file in search_path::all_files(&home.user) {
        if file.remove().with_context(|| format!("cannot edit {}", file.path.display()))? {
            writeln!(out, "Took the shims off PATH in {}.", file.path.display())?;
        }
    }
    home.remove().with_context(|| format!("cannot remove {}", home.own.display()))?;
    Ok(writeln!(out, "No shims are left, so every project runs upstream. In a shell that is open, run `hash -r`.")?)
}

/// Runs the real CLI, with tetra if that is chosen where it works, if this process was started under a CLI's name.
pub fn run_if_shim() -> Option<Result<ExitCode>> {
    let mut line = env::args_os();
    let name = shims::cli_named(&line.next()?)?;
    Some(Launch::new(name.as_ref(), &line.collect::<Vec<_>>()).and_then(|mut launch| {
        if !launch.is_served_already() {
            launch.serve(choice::in_effect(&launch.dir(), Home::find().ok().map(|home| home.choice()))?);
        }
        launch.run()
    }))
}

impl Scope {
    fn file(&self, home: &Home) -> Result<PathBuf> {
        if self.user {
            return Ok(home.choice());
        }
        let dir = choice::resolve(&self.dir).ok().filter(|dir| dir.is_dir());
        Ok(dir.with_context(|| format!("{} is not a folder", self.dir.display()))?.join(choice::FILE))
    }
}

/// `~/.tetra`. No variable moves it, so that one line puts it on `PATH` anywhere.
struct Home {
    user: PathBuf,
    own: PathBuf,
}

impl Home {
    fn find() -> Result<Self> {
        let user = env::home_dir().filter(|dir| dir.is_absolute()).context("there is no home folder: set HOME")?;
        Ok(Self { own: user.join(".tetra"), user })
    }

    fn shims(&self) -> PathBuf {
        self.own.join("shims")
    }

    fn choice(&self) -> PathBuf {
        self.own.join("providers")
    }

    fn list(&self) -> PathBuf {
        self.own.join("choices.json")
    }

    /// Edits the list of the choices that the shims are there for, and returns those that still exist.
    fn keep_choices(&self, edit: impl FnOnce(&mut Vec<PathBuf>)) -> Result<Vec<PathBuf>> {
        let list = self.list();
        let text = crate::transport::file::read_text_if_present(&list)?.unwrap_or_else(|| "[]".into());
        let mut files: Vec<PathBuf> =
            serde_json::from_str(&text).with_context(|| format!("{} is damaged: delete it", list.display()))?;
        edit(&mut files);
        files.retain(|file| file.is_file());
        files.sort();
        files.dedup();
        if !files.is_empty() {
            write(&list, serde_json::to_string_pretty(&files)?)?;
        }
        Ok(files)
    }

    fn remove(&self) -> io::Result<()> {
        for outcome in [fs::remove_dir_all(self.shims()), fs::remove_file(self.list())] {
            outcome.or_else(|error| if error.kind() == io::ErrorKind::NotFound { Ok(()) } else { Err(error) })?;
        }
        // It stays if it holds anything else.
        let _ = fs::remove_dir(&self.own);
        Ok(())
    }
}

fn write(file: &Path, text: String) -> Result<()> {
    let written = file.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(file, text));
    written.with_context(|| format!("cannot write {}", file.display()))
}
