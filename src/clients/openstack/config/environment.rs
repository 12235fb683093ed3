//! The process's surroundings as a value, so that precedence can be tested without changing them.

use std::collections::BTreeMap;
use std::path::PathBuf;

#[derive(Clone, Default)]
pub struct Environment {
    pub variables: BTreeMap<String, String>,
    /// Where clouds.yaml and its companions are looked for, in order.
    pub folders: Vec<PathBuf>,
    /// The fewer folders in which upstream looks.
    pub upstream_folders: Vec<PathBuf>,
}

impl Environment {
    pub fn of_process() -> Self {
        let text = |(name, value): (std::ffi::OsString, std::ffi::OsString)| {
            Some((name.into_string().ok()?, value.to_string_lossy().into_owned()))
        };
        let mut environment = Self { variables: std::env::vars_os().filter_map(text).collect(), ..Self::default() };
        environment.folders = environment.search_path();
        let in_home = std::env::home_dir().map(|home| home.join(".config/openstack"));
        environment.upstream_folders =
            std::env::current_dir().into_iter().chain(in_home).chain(["/etc/openstack".into()]).collect();
        environment
    }

    /// An empty variable is unset. An openrc file saved with CRLF leaves a carriage return on each value.
    pub fn variable(&self, name: &str) -> Option<&str> {
        self.variables.get(name).map(|value| value.trim_end_matches('\r')).filter(|value| !value.trim().is_empty())
    }

    /// openstacksdk's: this folder, then the user's and the machine's, each in its native and its Unix place.
    fn search_path(&self) -> Vec<PathBuf> {
        let folder = |name| self.variable(name).map(PathBuf::from);
        let home = folder("SNAP_REAL_HOME").or_else(std::env::home_dir);
        let in_home = |path| home.as_ref().map(|home| home.join(path));
        let (user, machine): (_, Vec<PathBuf>) = if cfg!(windows) {
            let vendor = |name| folder(name).map(|folder| folder.join("OpenStack"));
            (vendor("LOCALAPPDATA"), vendor("PROGRAMDATA").into_iter().collect())
        } else if cfg!(target_os = "macos") {
            let user = folder("XDG_CONFIG_HOME").or_else(|| in_home("Library/Application Support"));
            (user, vec!["/Library/Application Support".into()])
        } else {
            let machine = self.variable("XDG_CONFIG_DIRS").unwrap_or("/etc/xdg");
            (folder("XDG_CONFIG_HOME"), std::env::split_paths(machine).collect())
        };
        let roots = user.into_iter().chain(in_home(".config")).chain(machine).chain(["/etc".into()]);
        let mut folders = Vec::from_iter(std::env::current_dir());
        folders.extend(roots.map(|root| root.join("openstack")));
        folders.dedup();
        folders
    }
}
