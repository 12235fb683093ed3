//! State and configurations that work on upstream.

use serde_json::{Value, json};
use tetra_harness::{Apply, Cli, Step, Workspace};

use crate::server::{Etcd, Release};
use crate::{PAIRS, block, copy, permission, provider, resource, scenario, workspace};

/// A workspace with the state that upstream leaves for these attributes of `etcd_key.k`.
fn stored_by_upstream(cli: Cli, etcd: &Etcd, attributes: Value, body: &str) -> Workspace {
    let config = provider(&etcd.address(), "skip_tls = true") + &resource("key", "k", body);
    let workspace = workspace(cli, &config).as_shipped();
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

#[test]
fn a_key_stored_without_clear_on_deletion_is_deleted_only_after_an_apply() {
    let etcd = Etcd::start(Release::Current);
    for (flag, applies, left) in [("clear_on_deletion = false", false, "k=1"), ("", false, "k=1"), ("", true, "")] {
        etcd.put("/k", "1");
        let attributes = json!({"id": "/k", "key": "/k", "value": "1"});
        let workspace = stored_by_upstream(Cli::Tofu, &etcd, attributes, &format!(r#"key = "/k"; value = 1; {flag}"#));
        if applies {
            workspace.apply().assert_success();
        }
        workspace.destroy().assert_success();
        assert_eq!(etcd.dump("/"), left);
    }
}

#[test]
fn what_upstream_accepts_by_oversight_is_only_warned_of() {
    for (cli, release) in PAIRS {
        let etcd = Etcd::start(release);
        ["/a", "/from/x", "/p/k"].into_iter().for_each(|key| etcd.put(key, "1"));
        let config = |more: &str| {
            let twice = r#"prefix = "/p/"; keys {; key = "k"; value = 1; }; keys {; key = "k"; value = 2; };"#;
            resource("key_prefix", "twice", &format!(r#"{twice} keys {{; key = "more"; value = {more}; }}"#))
                + &resource("range_scoped_state", "same", r#"key = "/a"; range_end = "/a""#)
                + &block(r#"data "etcd_key_range" "back""#, r#"key = "/c"; range_end = "/a""#)
                + &copy("nested", "/from/", "/from/old/", "once")
        };
        scenario(&etcd)
            .step(Apply::config(config("1")).warns("holds no key").warns("is given twice").warns("overlap"))
            .step(Apply::config(config("2")).check(|_| assert_eq!(etcd.dump("/p/"), "k=1 more=2")))
            .check_destroyed(|_| assert_eq!(etcd.dump("/"), "a=1 from/old/x=1 from/x=1"))
            .run(cli);
    }
}

#[test]
fn a_permission_that_ends_at_its_key_grants_that_key_unless_upstream_stored_it() {
    for (cli, release) in PAIRS {
        let etcd = Etcd::start(release);
        let config = |other: &str| {
            let permissions = permission("/a", "/a", "read") + &permission("/x", other, "read");
            resource("role", "r", &format!(r#"name = "r"; {permissions}"#))
        };
        let granted = |_: &_| assert_eq!(etcd.grants("r"), ["READ /a..", "READ /x../y"]);
        let mut scenario = scenario(&etcd).step(Apply::config(config("/y")).no_warnings().check(granted));
        if release == Release::Oldest {
            let as_upstream = |_: &_| {
                etcd.call("auth/role/revoke", json!({"role": "r", "key": crate::server::encode("/a")}));
                etcd.grant("r", "/a", "/a", "READ");
            };
            let not_widened = |_: &_| assert_eq!(etcd.grants("r"), ["READ /a../a", "READ /x../z"]);
            scenario = scenario.step(Step::outside(as_upstream)).step(Apply::config(config("/z")).check(not_widened));
        }
        scenario.run(cli);
    }
}
