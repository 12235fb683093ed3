//! A create takes over what exists, and deleting the old resource must not undo that.

use tetra_harness::{Cli, wait_until};

use crate::server::{Etcd, Release};
use crate::{PAIRS, key, key_prefix, provider, resource, workspace};

const CREATE_FIRST: &str = "lifecycle {; create_before_destroy = true; }";

fn connected(etcd: &Etcd, resources: &[String]) -> String {
    provider(&etcd.address(), "skip_tls = true") + &resources.concat()
}

fn prefix(path: &str, key: &str) -> String {
    let keys = format!(r#"keys {{; key = "{key}"; value = "2"; }}"#);
    resource("key_prefix", "it", &format!(r#"prefix = "{path}"; {keys}; {CREATE_FIRST}"#))
}

#[test]
fn replacing_with_create_before_destroy_keeps_the_object() {
    for (cli, release) in PAIRS {
        let etcd = Etcd::start(release);
        let resources = [
            resource("key", "it", &format!(r#"key = "/key"; value = "1"; {CREATE_FIRST}"#)),
            resource("user", "it", &format!(r#"username = "shop"; {CREATE_FIRST}"#)),
            resource("role", "it", &format!(r#"name = "shop"; {CREATE_FIRST}"#)),
            prefix("/prefix/", "a"),
        ];
        let workspace = workspace(cli, &connected(&etcd, &resources));
        workspace.apply().assert_success();

        let replace = ["key", "user", "role", "key_prefix"].map(|kind| format!("-replace=etcd_{kind}.it"));
        workspace.run(&[&["apply".to_owned(), "-auto-approve".to_owned()], &replace[..]].concat()).assert_success();
        workspace.assert_empty_plan();
        assert_eq!(etcd.dump("/"), "key=1 prefix/a=2");

        workspace.destroy().assert_success();
        assert_eq!(etcd.dump("/"), "");
    }
}

#[test]
fn a_prefix_can_move_into_itself_and_out_again() {
    let etcd = Etcd::start(Release::Current);
    let workspace = workspace(Cli::Tofu, "");
    for (path, key, stored) in [("/a/", "x", "a/x=2"), ("/a/m/", "y", "a/m/y=2"), ("/a/", "m/y", "a/m/y=2")] {
        workspace.configure(connected(&etcd, &[prefix(path, key)]));
        workspace.apply().assert_success();
        assert_eq!(etcd.dump("/"), stored);
    }
}

/// The CLI destroys the old and creates the new in no particular order.
#[test]
fn renamed_resources_keep_their_keys() {
    let etcd = Etcd::start(Release::Current);
    let many = |name| resource("key", name, r#"count = 20; key = "/many/${count.index}"; value = "1""#);
    let workspace =
        workspace(Cli::Tofu, &connected(&etcd, &[many("old"), key_prefix("split", r#"{ a = "1", b = "2" }"#)]));
    workspace.apply().assert_success();

    let from_the_prefix = resource("key", "a", r#"key = "/split/a"; value = "1""#);
    workspace.configure(connected(&etcd, &[many("new"), from_the_prefix]));
    workspace.run(&["apply", "-auto-approve", "-parallelism=50"]).assert_success();
    workspace.assert_empty_plan();
    assert_eq!(etcd.dump("/split/"), "a=1");
}

#[test]
fn an_old_object_that_a_failed_run_left_does_not_take_its_successor_along() {
    for (cli, release) in PAIRS {
        let etcd = Etcd::start(release);
        let it = resource("key", "it", &format!(r#"key = "/it"; value = "1"; {CREATE_FIRST}"#));
        // The old object is deleted only after all that depends on the new one.
        let failing = r#"resource "terraform_data" "failing" {
          depends_on = [etcd_key.it]
          provisioner "local-exec" { command = "exit 1" }
        }"#;
        let workspace = workspace(cli, &connected(&etcd, std::slice::from_ref(&it)));
        workspace.apply().assert_success();
        workspace.configure(connected(&etcd, &[it.clone(), failing.to_owned()]));
        assert!(!workspace.run(&["apply", "-auto-approve", "-replace=etcd_key.it"]).success());
        assert!(workspace.state().text().contains("deposed"));

        workspace.configure(connected(&etcd, &[it, key("other", "2")]));
        workspace.run(&["plan", "-out=saved"]).assert_success();
        workspace.run(&["apply", "saved"]).assert_success();
        assert!(!workspace.state().text().contains("deposed"));
        assert_eq!(etcd.dump("/"), "it=1 other=2");
        wait_until("the notes to be removed", || !workspace.path(".terraform/tetra").exists());

        workspace.destroy().assert_success();
        assert_eq!(etcd.dump("/"), "");
    }
}
