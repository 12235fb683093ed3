//! Which binary answers for a provider.

use std::path::{Path, PathBuf};
use std::{env, fs};

/// The program behind the providers of a workspace. As a step, it switches to that program and keeps the state.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Implementation {
    Tetra,
    /// The newest `terraform-provider-NAME_vX.Y.Z` in the folder that `TETRA_PEERS` names.
    Upstream,
    /// The same, at this version, such as `"8.5.0"`.
    UpstreamVersion(&'static str),
}

impl Implementation {
    fn binary(self, provider: &str, tetra: &Path) -> PathBuf {
        match self {
            Self::Tetra => tetra.to_owned(),
            Self::Upstream => upstream_binary(provider, None),
            Self::UpstreamVersion(version) => upstream_binary(provider, Some(version)),
        }
    }
}

/// The source address under which users know a provider.
pub fn upstream_source(provider: &str) -> &'static str {
    match provider {
        "etcd" => "ferlab-ste-justine/etcd",
        "openstack" => "terraform-provider-openstack/openstack",
        "ovh" => "ovh/ovh",
        "rancher2" => "rancher/rancher2",
        other => panic!("{other} is not one of tetra's providers"),
    }
}

/// The `terraform` block that the harness writes for the root module. A child module needs one of its own.
pub fn required_providers(providers: &[impl AsRef<str>]) -> String {
    let entry = |name: &str| format!("    {name} = {{ source = \"{}\" }}\n", upstream_source(name));
    let entries: String = providers.iter().map(|name| entry(name.as_ref())).collect();
    format!("terraform {{\n  required_providers {{\n{entries}  }}\n}}\n")
}

/// An upstream provider's binaries in `$TETRA_PEERS`, the newest first.
pub fn upstream_binaries(provider: &str) -> Vec<PathBuf> {
    let folder = env::var_os("TETRA_PEERS").expect("this test needs upstream binaries: run `make interop PEERS=DIR`");
    let folder = fs::canonicalize(&folder).unwrap_or_else(|error| panic!("TETRA_PEERS={folder:?}: {error}"));
    let prefix = format!("terraform-provider-{provider}_v");
    let version = |entry: fs::DirEntry| Some(entry.file_name().to_str()?.strip_prefix(&prefix)?.to_owned());
    let mut versions: Vec<_> = fs::read_dir(&folder).unwrap().flatten().filter_map(version).collect();
    versions.sort_by_key(|found| found.split('.').map(|part| part.parse::<u32>().ok()).collect::<Vec<_>>());
    versions.iter().rev().map(|found| folder.join(format!("{prefix}{found}"))).collect()
}

/// The one of the given version, or else the newest.
pub fn upstream_binary(provider: &str, version: Option<&str>) -> PathBuf {
    let name = format!("terraform-provider-{provider}_v{}", version.unwrap_or("X.Y.Z"));
    let found = upstream_binaries(provider).into_iter().find(|binary| version.is_none() || binary.ends_with(&name));
    found.unwrap_or_else(|| panic!("TETRA_PEERS has no {name}"))
}

/// Links each provider's binary into `folder`, and returns a CLI configuration that uses those and no registry.
///
/// Development overrides need neither `init` nor a lock file, so the binary can change between two commands.
pub(crate) fn install(folder: &Path, providers: &[String], tetra: &Path, implementation: Implementation) -> String {
    fs::create_dir_all(folder).unwrap();
    let mut overrides = String::new();
    for provider in providers {
        let binary = implementation.binary(provider, tetra);
        let link = folder.join(format!("terraform-provider-{provider}{}", env::consts::EXE_SUFFIX));
        let _ = fs::remove_file(&link);
        #[cfg(unix)]
        std::os::unix::fs::symlink(binary, link).unwrap();
        #[cfg(not(unix))]
        fs::copy(binary, link).unwrap();
        overrides += &format!("    {:?} = {folder:?}\n", upstream_source(provider));
    }
    format!("provider_installation {{\n  dev_overrides {{\n{overrides}  }}\n}}\n")
}
