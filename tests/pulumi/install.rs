//! `make pulumi-install` and `make pulumi-uninstall`.

use std::fs;
use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

use crate::stack::{CHECKOUT, TETRA, plugins, succeed, text_of};

fn install(action: &str, prefix: &Path) -> Command {
    let mut command = Command::new(Path::new(CHECKOUT).join("pulumi/install"));
    command.arg(action).arg(prefix).arg(plugins()).arg(TETRA);
    command
}

fn files_in(folder: &Path) -> Vec<String> {
    let entries = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter().map(Result::unwrap);
    entries.filter(|it| !it.file_type().is_dir()).map(|it| it.file_name().to_string_lossy().into_owned()).collect()
}

#[test]
fn installed_plugins_find_tetra_beside_them_and_can_be_removed() {
    let prefix = TempDir::with_prefix("a prefix").unwrap();
    assert!(succeed(&mut install("add", prefix.path())).contains("No Pulumi project uses tetra"));
    assert_eq!(files_in(&prefix.path().join("bin")), ["tetra", "tetra-pulumi"]);
    let project = TempDir::new().unwrap();
    fs::write(project.path().join("Pulumi.yml"), "name: shop").unwrap();
    succeed(Command::new(prefix.path().join("bin/tetra")).env_clear().args(["pulumi", "enable"]).arg(project.path()));
    succeed(Command::new(project.path().join(".tetra/pulumi/pulumi-resource-etcd")).env_clear().arg("--schema"));

    succeed(&mut install("add-everywhere", prefix.path()));
    assert!(succeed(&mut install("add", prefix.path())).contains("Every Pulumi project uses tetra"));
    let schema = succeed(Command::new(prefix.path().join("bin/pulumi-resource-etcd")).env_clear().arg("--schema"));
    assert!(schema.contains("etcd:index/key:Key"));
    succeed(&mut install("remove", prefix.path()));
    assert_eq!(files_in(prefix.path()), [""; 0]);
}

#[test]
fn another_plugin_of_the_same_name_is_left_alone() {
    let prefix = TempDir::new().unwrap();
    fs::create_dir(prefix.path().join("bin")).unwrap();
    fs::write(prefix.path().join("bin/pulumi-resource-ovh"), "official").unwrap();
    let refused = install("add-everywhere", prefix.path()).output().unwrap();
    assert!(!refused.status.success() && text_of(&refused).contains("is not tetra's"));
    succeed(&mut install("remove", prefix.path()));
    assert_eq!(files_in(prefix.path()), ["pulumi-resource-ovh"]);
}

#[test]
fn a_plugin_without_tetra_says_where_it_looked() {
    let output = Command::new(plugins().join("pulumi-resource-etcd")).env_clear().arg("--schema").output().unwrap();
    assert!(!output.status.success() && text_of(&output).contains("`tetra` is neither in"), "{}", text_of(&output));
}
