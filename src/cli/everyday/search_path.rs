//! Putting the shims first on `PATH` for later shells and CI steps, and taking them off again.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{env, fs};

const POSIX: &str = r#"export PATH="$HOME/.tetra/shims:$PATH""#;
const FISH: &str = r#"set -gx PATH "$HOME/.tetra/shims" $PATH"#;
const POWERSHELL: &str = r#"$env:Path = "$HOME\.tetra\shims;$env:Path" # Put it in your $PROFILE too."#;
/// Ends each line that tetra adds.
const SIGNATURE: &str = "# added by `tetra use`";
/// bash reads the first that exists. Other shells read the last.
const LOGIN_FILES: [&str; 3] = [".bash_profile", ".bash_login", ".profile"];

/// A file that sets `PATH`.
pub struct PathFile {
    pub path: PathBuf,
    /// None in GitHub Actions' list, which has bare folders.
    command: Option<&'static str>,
}

/// What switches the user's shell at once.
pub fn command() -> &'static str {
    match &*shell() {
        "fish" => FISH,
        "" if cfg!(windows) => POWERSHELL,
        _ => POSIX,
    }
}

/// Those that the user's shell reads, as a login shell or not.
pub fn files_to_edit(home: &Path) -> Vec<PathFile> {
    if let Some(path) = variable("GITHUB_PATH") {
        return vec![PathFile { path, command: None }];
    }
    let profile = home.join(".profile");
    let paths = match &*shell() {
        "" if cfg!(windows) => Vec::new(),
        "fish" => vec![fish_file(home)],
        "zsh" => vec![zsh_file(home)],
        "bash" => {
            let login = LOGIN_FILES.iter().map(|name| home.join(name)).find(|file| file.exists());
            vec![home.join(".bashrc"), login.unwrap_or(profile)]
        }
        _ => vec![profile],
    };
    paths.into_iter().map(|path| PathFile { path, command: Some(command()) }).collect()
}

/// Every start-up file that tetra may have edited, whichever shell the user had then.
pub fn all_files(home: &Path) -> impl Iterator<Item = PathFile> {
    let paths = LOGIN_FILES.iter().chain(&[".bashrc"]).map(|name| home.join(name));
    paths.chain([zsh_file(home), fish_file(home)]).map(|path| PathFile { path, command: None })
}

impl PathFile {
    /// The line goes last, also if it is there already, to come before whatever a version manager puts first.
    pub fn add(&self, shims: &Path) -> io::Result<()> {
        self.remove()?;
        let line = self.command.map_or_else(|| shims.display().to_string(), |it| format!("{it} {SIGNATURE}"));
        let is_line_open = self.read()?.last().is_some_and(|last| *last != b'\n');
        self.path.parent().map_or(Ok(()), fs::create_dir_all)?;
        let mut file = fs::OpenOptions::new().create(true).append(true).open(&self.path)?;
        writeln!(file, "{}{line}", if is_line_open { "\n" } else { "" })
    }

    /// Returns whether the line was there.
    pub fn remove(&self) -> io::Result<bool> {
        let text = self.read()?;
        let lines = text.split_inclusive(|byte| *byte == b'\n');
        let rest =
            lines.filter(|line| !line.trim_ascii_end().ends_with(SIGNATURE.as_bytes())).collect::<Vec<_>>().concat();
        if rest == text {
            return Ok(false);
        }
        if rest.is_empty() && !self.path.is_symlink() {
            return fs::remove_file(&self.path).map(|()| true);
        }
        // It may be a link into a repository of such files, and a full disk must not empty it.
        let target = fs::canonicalize(&self.path)?;
        let mut staged = tempfile::NamedTempFile::new_in(target.parent().unwrap_or(&target))?;
        staged.write_all(&rest)?;
        staged.as_file().set_permissions(fs::metadata(&target)?.permissions())?;
        staged.persist(target)?;
        Ok(true)
    }

    fn read(&self) -> io::Result<Vec<u8>> {
        match fs::read(&self.path) {
            Err(error) if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) => Ok(vec![]),
            read => read,
        }
    }
}

fn shell() -> String {
    variable("SHELL").and_then(|shell| Some(shell.file_stem()?.to_str()?.to_owned())).unwrap_or_default()
}

fn zsh_file(home: &Path) -> PathBuf {
    variable("ZDOTDIR").unwrap_or_else(|| home.to_owned()).join(".zshrc")
}

fn fish_file(home: &Path) -> PathBuf {
    variable("XDG_CONFIG_HOME").unwrap_or_else(|| home.join(".config")).join("fish/config.fish")
}

fn variable(name: &str) -> Option<PathBuf> {
    env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from)
}
