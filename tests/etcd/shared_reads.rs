//! Batched reads, through the client itself, because a CLI cannot be made to ask at one instant.

use std::time::Duration;

use futures_util::future::join_all;
use serde_json::json;
use tetra::clients::etcd::{Client, Endpoint, Settings};
use tetra::transport::{ErrorKind, tls};
use tetra_harness::{block_on, http_client};

use crate::server::{Etcd, Release};

/// The values of `/k0` to `/k{count - 1}`, all asked for before any is sent.
fn read_together(etcd: &Etcd, count: usize) -> Vec<Result<Option<Vec<u8>>, ErrorKind>> {
    let settings = Settings {
        endpoints: Endpoint::parse_list(&etcd.address(), false).unwrap(),
        tls: tls::Options::default(),
        login: Some(("reader".into(), "pw".into())),
        connection_timeout: Duration::from_secs(60),
        request_timeout: Duration::from_secs(60),
        retry_interval: Duration::ZERO,
        retries: Some(0),
    };
    let client = &Client::new(settings).unwrap();
    let read = |index| async move {
        let entry = client.get(&format!("/k{index}")).await.map_err(|error| error.kind)?;
        Ok(entry.map(|entry| entry.value))
    };
    let one_thread = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    one_thread.block_on(join_all((0..count).map(read)))
}

fn calls_served(etcd: &Etcd, method: &str) -> u64 {
    let request = http_client().get(format!("http://{}/metrics", etcd.address()));
    let metrics = block_on(async { request.send().await.unwrap().text().await.unwrap() });
    let counter = format!(r#"grpc_server_started_total{{grpc_method="{method}","#);
    metrics.lines().find(|line| line.starts_with(&counter)).unwrap().rsplit(' ').next().unwrap().parse().unwrap()
}

#[test]
fn simultaneous_reads_share_one_request() {
    let etcd = Etcd::start(Release::Oldest);
    (0..9).for_each(|index| etcd.put(&format!("/k{index}"), [index]));
    let calls = || calls_served(&etcd, "Range") + calls_served(&etcd, "Txn");
    let before = calls();
    assert_eq!(read_together(&etcd, 10), (0..10).map(|index| Ok((index < 9).then(|| vec![index]))).collect::<Vec<_>>());
    assert_eq!(calls() - before, 1);
}

#[test]
fn one_forbidden_key_does_not_fail_its_batch() {
    let etcd = Etcd::start(Release::Current);
    etcd.fill("/k", 2, "x");
    etcd.call("auth/role/add", json!({"name": "r"}));
    etcd.grant("r", "/k0", "", "READ");
    etcd.add_user("reader", "pw", "r");
    etcd.enable_auth();
    assert_eq!(read_together(&etcd, 2), [Ok(Some(b"x".to_vec())), Err(ErrorKind::Forbidden)]);
}
