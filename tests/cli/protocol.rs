//! The parts of the protocol that no ordinary apply reaches.

use tetra_harness::{Cli, Workspace};

use crate::support::*;

fn provider(etcd: &Etcd) -> String {
    format!("provider \"etcd\" {{\n endpoints = {:?}\n skip_tls = true\n}}\n", etcd.endpoint)
}

fn key(name: &str) -> String {
    format!("resource \"etcd_key\" {name:?} {{\n key = \"/a\"\n value = \"one\"\n}}\n")
}

#[test]
fn a_moved_block_carries_an_object_over_from_another_providers_address() {
    for cli in Cli::BOTH {
        let (etcd, workspace) = (Etcd::start(), Workspace::new(TETRA, cli, &["etcd"]));
        workspace.configure(provider(&etcd) + &key("old"));
        workspace.apply().assert_success();

        tetra(&workspace, &["install", "--only", "etcd", "--dir", "mirror"]).assert_success();
        require(&workspace, "tetra.invalid/tetra/etcd", VERSION);
        workspace.configure(provider(&etcd) + &key("new") + "moved {\n from = etcd_key.old\n to = etcd_key.new\n}\n");
        exec(&workspace, &["init", "-plugin-dir=mirror"]).assert_success();
        let applied = exec(&workspace, &["apply", "-auto-approve", "-no-color"]).assert_success();
        assert!(applied.stdout.contains("0 added, 0 changed, 0 destroyed"), "{applied}");
        assert_eq!(workspace.state().id("etcd_key.new"), "/a");
        assert!(workspace.read("terraform.tfstate").contains("tetra.invalid/tetra/etcd"));
    }
}

#[test]
fn terraform_imports_by_identity_and_every_call_is_logged_with_its_time() {
    let (etcd, mut workspace) = (Etcd::start(), Workspace::new(TETRA, Cli::Terraform, &["etcd"]));
    workspace.configure(provider(&etcd) + &key("it"));
    workspace.apply().assert_success();
    workspace.run(&["state", "rm", "etcd_key.it"]).assert_success();

    workspace.enable_log();
    workspace.configure(provider(&etcd) + &key("it") + "import {\n to = etcd_key.it\n identity = { id = \"/a\" }\n}\n");
    let applied = workspace.run(&["apply", "-auto-approve", "-no-color"]).assert_success();
    assert!(applied.stdout.contains("1 imported, 0 added, 0 changed"), "{applied}");
    for call in ["configure etcd", "import etcd_key", "read etcd_key", "plan etcd_key"] {
        assert!(workspace.provider_log().contains(&format!("{call}: ok in ")), "{call} is not logged");
    }
}
