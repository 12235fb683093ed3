//! Where a folder's notes are kept, and which state they are about.

use std::path::{Path, PathBuf};
use std::{env, fs};

use super::fingerprint;
use crate::model::Json;
use crate::transport::file::state_folder;

const DEFAULT_DATA_DIR: &str = ".terraform";
const DEFAULT_WORKSPACE: &str = "default";

/// The settings by which the backends tell one state from another. The rest, such as credentials, change between runs.
const STATE_LOCATORS: [&str; 13] = [
    "address",
    "bucket",
    "container_name",
    "key",
    "namespace",
    "organization",
    "path",
    "prefix",
    "schema_name",
    "secret_suffix",
    "storage_account_name",
    "workspace_dir",
    "workspaces",
];

#[derive(Clone)]
pub struct Place {
    /// The root module, or the Pulumi project.
    pub dir: PathBuf,
    /// Notes go to the first that can be written, and are read from all.
    pub(super) folders: Vec<PathBuf>,
    /// Begins the name of each file that is about this state.
    pub(super) scope: String,
    pub state: LocalState,
}

#[derive(Clone)]
pub enum LocalState {
    File(PathBuf),
    /// A backend has it, or Pulumi.
    Elsewhere,
}

impl Place {
    /// The selected workspace of the root module in `dir`.
    pub fn of_terraform(dir: &Path) -> Self {
        let dir = resolved(dir);
        let data_dir = dir.join(variable("TF_DATA_DIR").unwrap_or_else(|| DEFAULT_DATA_DIR.into()));
        let selected = || fs::read_to_string(data_dir.join("environment")).ok().filter(|it| !it.trim().is_empty());
        let workspace = env::var("TF_WORKSPACE").ok().filter(|it| !it.is_empty()).or_else(selected);
        let workspace = workspace.as_deref().map_or(DEFAULT_WORKSPACE, str::trim);

        let initialised = fs::read(data_dir.join("terraform.tfstate")).unwrap_or_default();
        let initialised: Json = serde_json::from_slice(&initialised).unwrap_or_default();
        let (kind, settings) = (&initialised["backend"]["type"], &initialised["backend"]["config"]);
        let kind = kind.as_str().unwrap_or("local");
        let path = |setting: &str, default: &str| dir.join(settings[setting].as_str().unwrap_or(default));
        let state = match (kind, workspace) {
            ("local", DEFAULT_WORKSPACE) => LocalState::File(path("path", "terraform.tfstate")),
            ("local", _) => {
                LocalState::File(path("workspace_dir", "terraform.tfstate.d").join(workspace).join("terraform.tfstate"))
            }
            _ => LocalState::Elsewhere,
        };

        // A data folder within the module moves with it. One outside may serve other modules too.
        let module = (!resolved(&data_dir).starts_with(&dir)).then(|| dir.to_string_lossy());
        let locators = STATE_LOCATORS.map(|name| &settings[name]);
        let scope = fingerprint(&serde_json::json!([module, workspace, kind, locators]).to_string());
        let folders = std::iter::once(data_dir.join("tetra")).chain(users_folder(&dir)).collect();
        Self { dir, folders, scope, state }
    }

    /// Every stack of the Pulumi project in `dir`, in which Pulumi keeps no data of its own.
    pub fn of_pulumi(dir: &Path) -> Self {
        let dir = resolved(dir);
        let folders = users_folder(&dir).into_iter().collect();
        Self { dir, folders, scope: "pulumi".to_owned(), state: LocalState::Elsewhere }
    }

    /// Removes the folders that held nothing but notes.
    pub fn remove_empty_folders(&self) {
        for folder in &self.folders {
            if fs::remove_dir(folder).is_ok()
                && let Some(parent) =
                    folder.parent().filter(|it| it.ends_with(DEFAULT_DATA_DIR) || it.ends_with("tetra"))
            {
                let _ = fs::remove_dir(parent);
            }
        }
    }
}

fn variable(name: &str) -> Option<PathBuf> {
    env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from)
}

fn resolved(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| path.to_owned())
}

/// The folder for `dir` among the user's own files.
fn users_folder(dir: &Path) -> Option<PathBuf> {
    Some(state_folder()?.join(fingerprint(&dir.to_string_lossy())))
}
