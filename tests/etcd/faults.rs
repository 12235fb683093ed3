//! Lost members, lost replies and concurrent writers.

use std::sync::Arc;

use serde_json::json;
use tetra_harness::{Apply, Cli, Scenario};

use crate::relay::{Reply, Traps};
use crate::server::{Etcd, Release, encode};
use crate::{PAIRS, TETRA, copy, key, key_prefix, permission, provider, resource, workspace};

fn through(traps: &Traps, etcd: &Etcd) -> String {
    provider(&traps.relay(etcd.port), "skip_tls = true")
}

#[test]
fn an_apply_outlives_the_member_that_serves_it() {
    for (cli, release) in PAIRS {
        let (members, traps) = (Arc::new(Etcd::cluster(release)), Traps::default());
        let mut order: Vec<_> = members.iter().collect();
        // The leader comes first, because losing it also forces an election.
        order.sort_by_cached_key(|member| {
            let status = member.call("maintenance/status", json!({}));
            status["leader"] != status["header"]["member_id"]
        });
        let endpoints: Vec<_> = order.iter().map(|member| traps.relay(member.port)).collect();
        let victims = members.clone();
        traps.before("value-20", move |port| {
            victims.iter().filter(|member| member.port == port).for_each(Etcd::kill);
            Reply::Delivered
        });
        let config = resource("key", "k", r#"count = 40; key = "/${count.index}"; value = "value-${count.index}""#);
        let survivor =
            || members.iter().find(|member| member.post("maintenance/status", None, json!({})).is_ok()).unwrap();
        Scenario::new(TETRA, "etcd")
            .preamble(provider(&endpoints.join(","), "skip_tls = true"))
            .step(Apply::config(config).check(|_| {
                traps.assert_all_sprung();
                let entries = survivor().entries("/");
                assert_eq!(entries.values().filter(|entry| entry["version"] == "1").count(), 40, "each written once");
            }))
            .check_destroyed(|_| assert_eq!(survivor().dump("/"), ""))
            .run(cli);
    }
}

#[test]
fn a_member_that_falls_silent_is_left() {
    let (etcd, traps) = (Etcd::start(Release::Current), Traps::default());
    traps.before("key-value", |_| {
        loop {
            std::thread::park();
        }
    });
    let config =
        provider(&traps.relay(etcd.port), "skip_tls = true\nrequest_timeout = \"2s\"") + &key("k", "key-value");
    workspace(Cli::Tofu, &config).apply().assert_success();
    traps.assert_all_sprung();
    assert_eq!(etcd.dump("/"), "k=key-value");
}

#[test]
fn an_outage_that_outlasts_the_connection_timeout_is_waited_out() {
    let (etcd, traps) = (Etcd::start(Release::Current), Traps::default());
    let relay = traps.clone();
    traps.before("key-value", move |_| {
        // The provider dials four times a second at most.
        relay.turn_away(16);
        Reply::Lost
    });
    let config =
        provider(&traps.relay(etcd.port), "skip_tls = true\nconnection_timeout = \"3s\"") + &key("k", "key-value");
    workspace(Cli::Tofu, &config).apply().assert_success();
    traps.assert_all_sprung();
    assert_eq!(etcd.dump("/"), "k=key-value");
}

#[test]
fn a_lost_reply_neither_fails_nor_repeats_a_write() {
    let (etcd, traps) = (Etcd::start(Release::Current), Traps::default());
    for marker in ["key-value", "prefix-value", "user-password", "/granted"] {
        traps.before(marker, |_| Reply::Lost);
    }
    let config = key("k", "key-value")
        + &key_prefix("p", r#"{ a = "prefix-value" }"#)
        + &resource("user", "u", r#"username = "u"; password = "user-password""#)
        + &resource("role", "r", &format!(r#"name = "r"; {}"#, permission("/granted", "/h", "read")));
    Scenario::new(TETRA, "etcd")
        .preamble(through(&traps, &etcd))
        .step(Apply::config(config).parallelism(1).no_warnings().check(|_| {
            traps.assert_all_sprung();
            assert_eq!(etcd.entries("/").values().filter(|entry| entry["version"] == "1").count(), 2);
            assert_eq!(etcd.grants("r"), ["READ /granted../h"]);
        }))
        .run(Cli::Tofu);
}

#[test]
fn a_lost_create_reaches_state_though_what_follows_is_refused() {
    let user = resource("user", "u", r#"username = "u"; password = "marker""#);
    // The repeat of a key's write is refused. That of a user's is answered, and the call after it is refused.
    for (config, answered_repeats) in [(key("k", "marker"), 0), (user, 1)] {
        let (etcd, traps) = (Arc::new(Etcd::start(Release::Current)), Traps::default());
        etcd.enable_auth();
        etcd.add_user("deployer", "first", "root");
        let (admin, later) = (etcd.clone(), traps.clone());
        traps.before("marker", move |_| {
            lock_out_after(answered_repeats, later, admin);
            Reply::Lost
        });
        let settings = "skip_tls = true\nusername = \"deployer\"\npassword = \"first\"";
        let workspace = workspace(Cli::Tofu, &(provider(&traps.relay(etcd.port), settings) + &config));
        workspace.apply().assert_error("authentication failed");
        assert!(etcd.get("/k").is_some() || etcd.names("user").contains(&"u".into()));
        assert_eq!(workspace.state().managed().len(), 1, "{config}");
    }
}

/// Changes the provider's password, which also revokes its token.
fn lock_out_after(requests: usize, traps: Traps, etcd: Arc<Etcd>) {
    traps.clone().before("marker", move |_| {
        match requests {
            0 => drop(etcd.call("auth/user/changepw", json!({"name": "deployer", "password": "second"}))),
            _ => lock_out_after(requests - 1, traps, etcd),
        }
        Reply::Delivered
    });
}

#[test]
fn a_write_that_races_the_commit_is_kept() {
    let (etcd, traps) = (Arc::new(Etcd::start(Release::Oldest)), Traps::default());
    etcd.put("/from/a", "copied-value");
    for (marker, key) in [("key-value", "/k"), ("prefix-value", "/p/theirs"), ("/to/a", "/to/a")] {
        let etcd = etcd.clone();
        traps.before(marker, move |_| {
            etcd.put(key, "theirs");
            Reply::Delivered
        });
    }
    let config = through(&traps, &etcd)
        + &key("k", "key-value")
        + &key_prefix("p", r#"{ a = "prefix-value" }"#)
        + &copy("c", "/from/", "/to/", "once");
    let workspace = workspace(Cli::Tofu, &config);
    let refused = workspace.apply();
    refused.assert_error(r#"written "/k""#).assert_error(r#"written "/p/theirs""#).assert_error(r#"written "/to/a""#);
    assert_eq!(etcd.dump("/"), "from/a=copied-value k=theirs p/theirs=theirs to/a=theirs");
    assert!(workspace.state().managed().is_empty(), "destroying a tainted resource would delete their keys");
}

#[test]
fn pages_show_one_revision_and_start_over_after_a_compaction() {
    for compacts in [false, true] {
        let (etcd, traps) = (Arc::new(Etcd::start(Release::Current)), Traps::default());
        etcd.fill("/r/key", 300, "old");
        let writer = etcd.clone();
        // Only the request for the second page names a key.
        traps.before("/r/key", move |_| {
            writer.put("/r/key0", "new");
            let written = writer.call("kv/put", json!({"key": encode("/r/key99"), "value": encode("new")}));
            if compacts {
                writer.call("kv/compaction", json!({"revision": written["header"]["revision"]}));
            }
            Reply::Delivered
        });
        let range = crate::block(r#"data "etcd_key_range" "r""#, r#"key = "/r/"; range_end = "/r0""#);
        let workspace = workspace(Cli::Tofu, &(through(&traps, &etcd) + &range));
        workspace.apply().assert_success();
        traps.assert_all_sprung();
        let ends =
            [0, 299].map(|index| workspace.state().string("data.etcd_key_range.r", &format!("results.{index}.value")));
        assert_eq!(ends, [if compacts { "new" } else { "old" }; 2]);
    }
}
