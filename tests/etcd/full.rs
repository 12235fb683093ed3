//! A cluster that has run out of space.

use serde_json::json;
use tetra_harness::{Apply, Fail, Step};

use crate::server::{Etcd, Release, encode};
use crate::{PAIRS, key, key_prefix, scenario};

#[test]
fn a_full_cluster_takes_no_keys_and_lets_them_be_destroyed() {
    for (cli, release) in PAIRS {
        let etcd = Etcd::with_flags(release, &["--quota-backend-bytes=2000000".into()]);
        let config = key("k", "1") + &key_prefix("p", "{ a = 1 }");
        // Only the alarm stops small writes until the file itself has outgrown the quota.
        let fill = |_: &_| {
            let put =
                |size| etcd.post("kv/put", None, json!({"key": encode("filler"), "value": encode(vec![0; size])}));
            tetra_harness::wait_until("the alarm", || put(900_000).is_err());
        };
        scenario(&etcd)
            .step(Apply::config(&config))
            .step(Step::outside(fill))
            .step(Fail::apply(config + &key_prefix("many", "{ for i in range(200) : i => i }"), "space exceeded"))
            .check_destroyed(|_| assert_eq!(etcd.dump("/"), ""))
            .run(cli);
    }
}

#[test]
fn a_cluster_whose_file_exceeds_its_quota_lets_keys_be_destroyed() {
    for (cli, release) in PAIRS {
        let mut etcd = Etcd::start(release);
        let config =
            crate::provider(&etcd.address(), "skip_tls = true") + &key("k", "1") + &key_prefix("p", "{ a = 1 }");
        let workspace = crate::workspace(cli, &config);
        workspace.apply().assert_success();
        etcd.restart_with("--quota-backend-bytes=1");
        let refusal = etcd.post("kv/txn", None, json!({"success": [{"request_delete_range": {"key": encode("x")}}]}));
        assert_eq!(refusal.is_err(), release == Release::Oldest, "only old servers refuse transactions: {refusal:?}");
        workspace.destroy().assert_success();
        assert_eq!(etcd.dump("/"), "");
    }
}
