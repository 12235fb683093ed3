//! Whole prefixes and ranges.

use serde_json::json;
use tetra_harness::Action::{Create, Update};
use tetra_harness::{Apply, Cli, Fail, Import, Plan, Step};

use crate::server::{Etcd, Release};
use crate::{PAIRS, copy, key_prefix, resource, scenario};

#[test]
fn a_prefix_holds_exactly_its_keys_and_warns_of_strangers() {
    for (cli, release) in PAIRS {
        let etcd = Etcd::start(release);
        let bytes = resource("key_prefix", "bytes", r#"prefix = "b/"; keys {; key = "k"; value_base64 = "/w=="; }"#);
        let drift = |_: &_| {
            etcd.put("/p/a", "changed");
            etcd.put("/p/late", [0xff]);
        };
        etcd.put("/p/stray", "x");
        etcd.put("/p0", "neighbour");
        scenario(&etcd)
            .step(
                Apply::config(key_prefix("p", "{ a = 1, b = 2, c = 3 }") + &bytes)
                    .warns(r#""/p/stray""#)
                    .attr("etcd_key_prefix.p", "id", "/p/")
                    .check(|_| assert_eq!(etcd.get("b/k").unwrap(), [0xff])),
            )
            .step(
                Apply::config(key_prefix("p", "{ a = 1, b = 4 }"))
                    .expect("etcd_key_prefix.p", Update)
                    .check(|_| assert_eq!((etcd.dump("/p/"), etcd.commits("/p/")), ("a=1 b=4".into(), vec![1, 1]))),
            )
            .step(Step::outside(drift))
            .step(Plan::again().arg("-destroy").warns(r#""/p/late""#))
            .step(Apply::again().warns(r#""/p/late""#).check(|_| assert_eq!(etcd.dump("/p/"), "a=1 b=4")))
            .step(Plan::again().arg("-destroy").no_warnings())
            .check_destroyed(|_| assert_eq!(etcd.dump("/"), "p0=neighbour"))
            .run(cli);
    }
}

#[test]
fn keys_move_between_blocks_and_a_map_without_a_write() {
    const P: &str = "etcd_key_prefix.p";
    let etcd = Etcd::start(Release::Current);
    let mapped = |values: &str| resource("key_prefix", "p", &format!(r#"prefix = "/p/"; values = {values}"#));
    let (blocks, map) = (key_prefix("p", "{ a = 1, b = 2 }"), mapped("{ a = 1, b = 2, none = null }"));
    let mixed = mapped(r#"{ a = "" }; keys {; key = "b"; value = "2"; }"#);
    let revision = || etcd.call("kv/range", json!({"key": "AA=="}))["header"]["revision"].clone();
    let is_unwritten = |_: &_| assert_eq!(revision(), "2");
    let drift = |_: &_| {
        etcd.put("/p/a", [0xff]);
        etcd.put("/p/late", "x");
    };
    scenario(&etcd)
        .step(Apply::config(&blocks).check(is_unwritten))
        .step(Apply::config(&map).expect(P, Update).no_warnings().check(is_unwritten))
        .step(Plan::config("").no_warnings())
        .step(Apply::config(&blocks).no_warnings().check(is_unwritten).not_in_state("\"values\""))
        .step(Apply::config(mapped("{ a = 1, b = 2 }")).check(is_unwritten))
        .step(Import::all())
        .step(
            Apply::after_drift(drift).warns(r#"deletes "/p/late","#).check(|_| assert_eq!(etcd.dump("/p/"), "a=1 b=2")),
        )
        .step(Fail::validate(mapped(r#"{ b = 2 }; keys {; key = "b"; value = "2"; }"#), "in `values` and in a `keys`"))
        .step(Fail::validate(resource("key_prefix", "p", r#"prefix = "/p/""#), "Insufficient keys blocks"))
        .step(Apply::config(mixed).check(|_| assert_eq!(etcd.dump("/p/"), "a= b=2")))
        .step(Apply::config(mapped("{}")).check(|_| assert_eq!(etcd.dump("/p/"), "")))
        .run(Cli::Tofu);
}

#[test]
fn thousands_of_keys_commit_at_one_revision() {
    for (cli, release) in PAIRS {
        let etcd = Etcd::start(release);
        etcd.fill("/from/", 5000, "x");
        let config = key_prefix("p", "{ for i in range(200) : i => i }") + &copy("c", "/from/", "/to/", "onchange");
        scenario(&etcd)
            .step(Apply::config(config).no_warnings().check(|_| assert_eq!(etcd.commits("/p/"), [200])))
            .run(cli);
        assert_eq!(etcd.commits("/to/"), [5000]);
    }
}

#[test]
fn what_exceeds_a_servers_limits_goes_in_batches_with_a_warning() {
    for (cli, release) in PAIRS {
        let etcd = Etcd::with_flags(release, &["--max-txn-ops=8".into(), "--max-request-bytes=20000".into()]);
        (0..6).for_each(|index| etcd.put(&format!("/from/{index}"), "x".repeat(9000)));
        let config = key_prefix("p", "{ for i in range(40) : i => i }") + &copy("c", "/from/", "/to/", "once");
        let too_large = key_prefix("big", r#"{ a = 1, huge = format("%30000s", "") }"#);
        scenario(&etcd)
            .step(Apply::config(config).warns("not atomic").check(|_| assert_eq!(etcd.commits("/p/"), [16, 16, 8])))
            .step(Fail::apply(too_large, r#""/big/huge""#).and("--max-request-bytes").absent("etcd_key_prefix.big"))
            .run(cli);
        assert_eq!(etcd.dump("/to/"), etcd.dump("/from/"));
        assert_eq!(etcd.dump("/big/"), "");
    }
}

#[test]
fn copies_recur_as_asked() {
    for (cli, release) in PAIRS {
        let etcd = Etcd::start(release);
        let [once, onchange, always] = ["once", "onchange", "always"].map(|name| {
            (format!("etcd_synchronized_key_prefixes.{name}"), copy(name, "/from/", &format!("/{name}/"), name))
        });
        etcd.put("/from/a", "1");
        etcd.put("/onchange/stray", "x");
        scenario(&etcd)
            .step(Apply::config(once.1.clone() + &onchange.1).warns(r#""/onchange/stray""#).attr(
                &once.0,
                "id",
                r#"{"SourcePrefix":"/from/","DestinationPrefix":"/once/"}"#,
            ))
            .step(Import::of([&once.0]).with_id(&onchange.0, |_| {
                r#"{"SourcePrefix":"/from/","DestinationPrefix":"/onchange/","Recurrence":"onchange"}"#.into()
            }))
            .step(Apply::after_drift(|_| etcd.put("/from/a", "2")).expect(&onchange.0, Create).nothing_else())
            .step(Apply::config(&always.1).never_settles())
            .step(Plan::again().expect(&always.0, Create))
            .run(cli);
        assert_eq!(etcd.dump("/"), "always/a=2 from/a=2 once/a=1 onchange/a=2");
    }
}

#[test]
fn a_range_is_cleared_when_its_resource_comes_and_goes() {
    let etcd = Etcd::start(Release::Oldest);
    let kept = r#"key = "/k"; range_end = "/l"; clear_on_creation = false; clear_on_deletion = false"#;
    let config = resource("range_scoped_state", "r", r#"key = "/a"; range_end = "/c""#)
        + &resource("range_scoped_state", "kept", kept);
    ["/a", "/b", "/c", "/k"].into_iter().for_each(|key| etcd.put(key, "x"));
    scenario(&etcd)
        .step(
            Apply::config(config)
                .warns(r#""/a", "/b""#)
                .attr("etcd_range_scoped_state.r", "id", r#"{"Key":"/a","RangeEnd":"/c"}"#)
                .check(|_| assert_eq!(etcd.dump("/"), "c=x k=x")),
        )
        .step(Step::outside(|_| etcd.fill("/b", 7, "later")))
        .step(Plan::again().arg("-destroy").warns(r#""/b4" and 2 more"#))
        .check_destroyed(|_| assert_eq!(etcd.dump("/"), "c=x k=x"))
        .run(Cli::Tofu);
}
