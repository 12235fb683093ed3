//! The small commands, and the program's names.

use std::env::consts::EXE_SUFFIX;

use tetra_harness::{Cli, Running};

use crate::support::*;

#[test]
fn completions_cover_the_commands_and_their_options() {
    let workspace = bare_workspace(Cli::Tofu);
    for shell in ["bash", "zsh", "fish", "powershell"] {
        let script = tetra(&workspace, &["completions", shell]).assert_success().stdout;
        assert!(
            ["unuse", "exec", "check", "doctor", "install", "only"].iter().all(|word| script.contains(word)),
            "{script}"
        );
    }
}

#[test]
fn a_provider_started_by_hand_says_what_it_is() {
    let workspace = bare_workspace(Cli::Tofu);
    let plugin = workspace.path(&format!("../plugins/terraform-provider-etcd{EXE_SUFFIX}"));
    Running::start(&mut workspace.command(&plugin)).wait().assert_error("plugin");

    let misnamed = plugin.with_file_name(format!("terraform-provider-aws_v1.0.0{EXE_SUFFIX}"));
    std::fs::rename(plugin, &misnamed).unwrap();
    Running::start(&mut workspace.command(misnamed)).wait().assert_error(r#"there is no provider "aws""#);
}

#[test]
fn doctor_shows_origins_masks_secrets_and_tries_the_login() {
    let (etcd, mut workspace) = (Etcd::start(), bare_workspace(Cli::Tofu));
    workspace.set_env("ETCDCTL_ENDPOINTS", &etcd.endpoint);
    let healthy = tetra(&workspace, &["doctor", "--only", "etcd"]).assert_success();
    assert!(healthy.mentions(&format!("endpoints {} (ETCDCTL_ENDPOINTS) OK:", etcd.endpoint)), "{healthy}");

    workspace.set_env("ETCDCTL_ENDPOINTS", etcd.endpoint.replace("http:", "https:"));
    workspace.set_env("ETCDCTL_CACERT", "missing.pem");
    workspace.set_env("ETCDCTL_USERNAME", "alice");
    workspace.set_env("ETCDCTL_PASSWORD", "hunter2");
    let failed = tetra(&workspace, &["doctor", "--only", "etcd"]);
    assert_eq!(failed.status.code(), Some(1));
    assert!(failed.mentions("FAILED:") && failed.mentions("(ETCDCTL_PASSWORD)"), "{failed}");
    assert!(!failed.mentions("hunter2"), "{failed}");
}

#[test]
fn doctor_fails_when_nothing_is_configured() {
    let outcome = tetra(&bare_workspace(Cli::Tofu), &["doctor", "--only", "etcd"]);
    assert_eq!(outcome.status.code(), Some(1));
    assert!(outcome.stdout.starts_with("etcd: not configured\n"), "{outcome}");
}
