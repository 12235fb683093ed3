//! What the first plan after a switch does to keys that upstream stored.

use serde_json::{Value, json};
use tetra_harness::{Cli, Workspace};

use crate::server::{Etcd, Release};
use crate::{provider, resource, workspace};

/// A workspace with the state that upstream leaves for these attributes of `etcd_key.k`.
fn stored_by_upstream(cli: Cli, etcd: &Etcd, attributes: Value, body: &str) -> Workspace {
    let config = provider(&etcd.address(), "skip_tls = true") + &resource("key", "k", body);
    let workspace = workspace(cli, &config);
    let host = if cli == Cli::Tofu { "registry.opentofu.org" } else { "registry.terraform.io" };
    let key = json!({
        "mode": "managed", "type": "etcd_key", "name": "k",
        "provider": format!(r#"provider["{host}/ferlab-ste-justine/etcd"]"#),
        "instances": [{"schema_version": 0, "attributes": attributes, "private": "bnVsbA=="}],
    });
    let state = json!({"version": 4, "terraform_version": "1.5.0", "serial": 1, "lineage": "l", "resources": [key]});
    workspace.write("terraform.tfstate", state.to_string());
    workspace
}

/// The key was seeded with "changeme", and an application has set it since.
fn seeded(cli: Cli, etcd: &Etcd, arguments: &str) -> Workspace {
    etcd.put("/a b", "hunter2");
    let attributes = json!({"id": "/a b", "key": "/a b", "value": "changeme", "clear_on_deletion": true});
    stored_by_upstream(cli, etcd, attributes, &format!(r#"key = "/a b"; {arguments}"#))
}

#[track_caller]
fn run_discreetly(workspace: &Workspace, args: &[&str]) -> tetra_harness::Outcome {
    let outcome = workspace.run(args);
    assert!(!outcome.mentions("hunter") && !workspace.read("terraform.tfstate").contains("hunter"), "{outcome}");
    outcome
}

#[test]
fn a_key_that_an_application_has_set_is_overwritten_only_once_that_is_accepted() {
    for cli in Cli::BOTH {
        let etcd = Etcd::start(Release::Current);
        let mut workspace = seeded(cli, &etcd, r#"value = "changeme""#);
        run_discreetly(&workspace, &["apply", "-auto-approve", "-refresh-only"]).assert_success();
        workspace.set_env("TETRA_ACCEPT", "etcd_key:/another");
        let refused = run_discreetly(&workspace, &["apply", "-auto-approve", "-no-color"]);
        assert!(!refused.success() && refused.mentions("TETRA_ACCEPT=etcd_key:/a%20b"), "{refused}");
        assert_eq!(etcd.dump("/"), "a b=hunter2");

        workspace.set_env("TETRA_ACCEPT", "etcd_key:/a%20b");
        run_discreetly(&workspace, &["plan", "-out=saved"]).assert_success();
        workspace.remove_env("TETRA_ACCEPT");
        run_discreetly(&workspace, &["apply", "saved"]).assert_success();
        assert_eq!(etcd.dump("/"), "a b=changeme");

        etcd.put("/a b", "drift");
        workspace.apply().assert_success();
        assert_eq!(etcd.dump("/"), "a b=changeme");
    }
}

#[test]
fn what_upstream_would_do_to_such_a_key_needs_no_acceptance() {
    let etcd = Etcd::start(Release::Current);
    for (arguments, left) in
        [(r#"value = "new""#, "new"), (r#"value = "changeme"; lifecycle {; ignore_changes = [value]; }"#, "hunter2")]
    {
        let workspace = seeded(Cli::Terraform, &etcd, arguments);
        run_discreetly(&workspace, &["apply", "-auto-approve"]).assert_success();
        workspace.assert_empty_plan();
        assert_eq!(etcd.get("/a b").unwrap(), left.as_bytes());
    }
}
