//! `tetra install`: lays the providers out as a filesystem mirror.

use std::env::consts::{ARCH, EXE_SUFFIX, OS};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result};

use super::Selection;
use super::addresses::OWN_NAMESPACE;

const VERSION: &str = env!("CARGO_PKG_VERSION");

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    selection: Selection,
    /// The mirror's folder [default: one that OpenTofu and Terraform search unasked]
    #[arg(long, value_name = "DIR")]
    dir: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<()> {
    let mirror = args.dir.clone().or_else(implied_mirror).context("there is no home folder: give one with --dir")?;
    let mirror = std::path::absolute(mirror)?;
    let program = env::current_exe().context("cannot find tetra's own file")?;
    let mut first_copy = None;
    let mut requirements = String::new();
    for provider in args.selection.definitions() {
        let name = provider.name;
        let folder = mirror.join(OWN_NAMESPACE).join(name).join(VERSION).join(platform());
        let file = format!("terraform-provider-{name}_v{VERSION}{EXE_SUFFIX}");
        place(&program, first_copy.as_deref(), &folder, &file)
            .with_context(|| format!("cannot install into {}", folder.display()))?;
        first_copy.get_or_insert(folder.join(file));
        requirements += &format!("    {name} = {{ source = \"{OWN_NAMESPACE}/{name}\" }}\n");
    }

    let mut out = io::stdout().lock();
    writeln!(out, "Installed tetra {VERSION} in {}. Require it like this:\n", mirror.display())?;
    writeln!(out, "terraform {{\n  required_providers {{\n{requirements}  }}\n}}\n")?;
    let case =
        if args.dir.is_some() { "Name" } else { "If your CLI configuration has a provider_installation block, name" };
    writeln!(out, "{case} the mirror in the CLI configuration:\n")?;
    let (path, ours) = (serde_json::to_string(&mirror)?, format!("[\"{OWN_NAMESPACE}/*\"]"));
    writeln!(
        out,
        "provider_installation {{\n  filesystem_mirror {{\n    path    = {path}\n    include = {ours}\n  }}"
    )?;
    writeln!(out, "  direct {{\n    exclude = {ours}\n  }}\n}}")?;
    Ok(())
}

/// Puts the program in place in one step, so that an earlier copy may be running. Providers share one copy if they can.
fn place(program: &Path, first_copy: Option<&Path>, folder: &Path, file: &str) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    let staging = tempfile::tempdir_in(folder)?;
    let staged = staging.path().join(file);
    if first_copy.is_none_or(|copy| fs::hard_link(copy, &staged).is_err()) {
        fs::copy(program, &staged)?;
    }
    fs::rename(staged, folder.join(file))
}

/// Not `~/.terraform.d/plugins`: once `~/.terraform.d` exists, OpenTofu stops reading `$XDG_CONFIG_HOME/opentofu`.
fn implied_mirror() -> Option<PathBuf> {
    let absolute = |variable| env::var_os(variable).map(PathBuf::from).filter(|path| path.is_absolute());
    let data = match OS {
        "windows" => absolute("APPDATA")?.join("HashiCorp/Terraform"),
        "macos" => env::home_dir()?.join("Library/Application Support/io.terraform"),
        _ => absolute("XDG_DATA_HOME").or_else(|| Some(env::home_dir()?.join(".local/share")))?.join("terraform"),
    };
    Some(data.join("plugins"))
}

/// As Go names it.
fn platform() -> String {
    let os = if OS == "macos" { "darwin" } else { OS };
    let arch = match ARCH {
        "x86_64" => "amd64",
        "aarch64" => "arm64",
        "x86" => "386",
        other => other,
    };
    format!("{os}_{arch}")
}
