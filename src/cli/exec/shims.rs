//! Shims: tetra under a CLI's name, in a folder that comes before the real CLI's on `PATH`.

use std::env::consts::EXE_SUFFIX;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::{env, fs, io};

/// Terragrunt needs none: it runs one of these.
pub const CLIS: [&str; 2] = ["tofu", "terraform"];
/// The file by which any copy of tetra knows a folder of shims.
const MARK: &str = ".tetra-shims";

pub fn cli_named(program: &OsStr) -> Option<&'static str> {
    let file = Path::new(program).file_name()?.to_str()?.to_lowercase();
    CLIS.into_iter().find(|name| *name == file.strip_suffix(".exe").unwrap_or(&file))
}

/// `PATH` without folders of shims, if it has any.
pub fn path_without_them() -> Option<OsString> {
    let path = env::var_os("PATH")?;
    let (ours, others): (Vec<_>, Vec<_>) = env::split_paths(&path).partition(|folder| folder.join(MARK).exists());
    env::join_paths(others).ok().filter(|_| !ours.is_empty())
}

/// What the name would run without shims: the CLI itself, or a version manager's stand-in.
pub fn real(name: &str) -> Option<PathBuf> {
    which::which_in_global(name, path_without_them().or_else(|| env::var_os("PATH"))).ok()?.next()
}

/// Fills a folder with a shim for each CLI that is installed, and returns their names. Terragrunt and scripts choose
/// a CLI by which names exist, so there is none for the other.
pub fn place(folder: &Path) -> io::Result<Vec<&'static str>> {
    fs::create_dir_all(folder)?;
    fs::write(folder.join(MARK), "")?;
    let (tetra, staging) = (own_file()?, tempfile::tempdir_in(folder)?);
    let installed: Vec<_> = CLIS.into_iter().filter(|name| real(name).is_some()).collect();
    for name in &installed {
        let file = format!("{name}{EXE_SUFFIX}");
        let staged = staging.path().join(&file);
        #[cfg(unix)]
        std::os::unix::fs::symlink(&tetra, &staged)?;
        // Links need a privilege there.
        #[cfg(windows)]
        fs::copy(&tetra, &staged)?;
        fs::rename(staged, folder.join(file))?;
    }
    Ok(installed)
}

/// By its name on `PATH` if it has one, which outlasts an upgrade where a package manager's file does not.
fn own_file() -> io::Result<PathBuf> {
    let own = fs::canonicalize(env::current_exe()?)?;
    let is_own = |file: &PathBuf| file.is_absolute() && fs::canonicalize(file).is_ok_and(|file| file == own);
    Ok(which::which("tetra").ok().filter(is_own).unwrap_or(own))
}
