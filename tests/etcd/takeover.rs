//! Creating what exists already, and deleting what others write.

use std::sync::Arc;

use serde_json::json;
use tetra_harness::Cli;

use crate::relay::{Reply, Traps};
use crate::server::{Etcd, Release};
use crate::{copy, key, key_prefix, provider, resource, workspace};

#[test]
fn a_create_overwrites_only_what_a_plan_has_warned_of() {
    for cli in Cli::BOTH {
        let etcd = Etcd::start(Release::Current);
        ["/k", "/p/stray", "/r1", "/to/stray"].into_iter().for_each(|key| etcd.put(key, "theirs"));
        etcd.call("auth/role/add", json!({"name": "r"}));
        etcd.grant("r", "/a", "", "READ");
        etcd.add_user("u", "theirs", "r");
        let config = provider("", "skip_tls = true").replace(r#"endpoints = """#, "")
            + &key("k", "1")
            + &key("free", "1")
            + &copy("c", "/from/", "/to/", "once")
            + &key_prefix("p", "{ a = 1 }")
            + &resource("range_scoped_state", "r", r#"key = "/r"; range_end = "/s""#)
            + &resource("role", "r", r#"name = "r""#)
            + &resource("user", "u", r#"username = "u""#);
        let mut workspace = workspace(cli, &config);
        workspace.set_env("ETCDCTL_ENDPOINTS", format!("127.0.0.1:{}", tetra_harness::free_port()));
        workspace.run(&["plan", "-out=blind"]).assert_success();
        workspace.set_env("ETCDCTL_ENDPOINTS", etcd.address());
        let refused = workspace.run(&["apply", "-json", "blind"]).assert_error("TETRA_ACCEPT=etcd_key:/k");
        assert_eq!(refused.errors().iter().filter(|error| error.mentions("would overwrite")).count(), 6, "{refused}");
        assert_eq!(etcd.dump("/"), "free=1 k=theirs p/stray=theirs r1=theirs to/stray=theirs");
        assert_eq!((etcd.grants("r").len(), workspace.state().managed()), (1, vec!["etcd_key.free"]));

        workspace.apply().assert_success();
        assert_eq!((etcd.dump("/"), etcd.grants("r").len()), ("free=1 k=1 p/a=1".into(), 0));
        assert_eq!(std::fs::read_dir(workspace.path("~/.local/state/tetra")).unwrap().count(), 0);
    }
}

#[test]
fn a_plan_from_another_machine_overwrites_what_is_accepted() {
    let etcd = Etcd::start(Release::Current);
    etcd.put("/k", "theirs");
    let config = provider(&etcd.address(), "skip_tls = true") + &key("k", "1");
    let [planner, mut applier] = [(); 2].map(|()| workspace(Cli::Tofu, &config));
    planner.run(&["plan", &format!("-out={}", applier.path("saved").display())]).assert_success();
    applier.set_env("TETRA_ACCEPT", "etcd_key:/k");
    applier.run(&["apply", "saved"]).assert_success();
    assert_eq!(etcd.dump("/"), "k=1");
}

#[test]
fn a_user_that_someone_else_adds_first_is_left_to_them() {
    let (etcd, traps) = (Arc::new(Etcd::start(Release::Current)), Traps::default());
    let rival = etcd.clone();
    traps.before("our-password", move |_| {
        rival.add_user("u", "theirs", "root");
        Reply::Delivered
    });
    let user = resource("user", "u", r#"username = "u"; password = "our-password""#);
    let workspace = workspace(Cli::Tofu, &(provider(&traps.relay(etcd.port), "skip_tls = true") + &user));
    workspace.apply().assert_error("Someone else has just created it");
    etcd.enable_auth();
    assert!(workspace.state().managed().is_empty() && etcd.login("u", "theirs").is_some());
}

#[test]
fn keys_that_an_application_keeps_writing_can_be_destroyed() {
    let etcd = Etcd::start(Release::Current);
    let config = provider(&etcd.address(), "skip_tls = true") + &key("k", "1") + &key_prefix("p", "{ a = 1 }");
    let workspace = workspace(Cli::Tofu, &config);
    let write = |new: &str| ["/k", new].into_iter().for_each(|key| etcd.put(key, "1"));
    workspace.apply().assert_success();
    write("/p/b");
    workspace.run(&["plan", "-destroy", "-out=saved"]).assert_success();
    write("/p/c");
    workspace.run(&["apply", "saved"]).assert_success();
    assert_eq!(etcd.dump("/"), "");
}
