//! A real etcd server.

#[expect(dead_code, reason = "written for the etcd tests")]
#[path = "../etcd/server.rs"]
mod server;

use serde_json::json;
use server::{Etcd, ROOT_PASSWORD, Release};
use tetra_harness::{GrpcFaultProxy, Schedule};
use tetra_suite::Site;

/// The provider logs in as root. With the login `open`, root exists but authentication is off.
pub fn site(login: &str, schedule: &Schedule) -> Site {
    let etcd = Etcd::start(Release::Current);
    match login {
        "" => etcd.enable_auth(),
        "open" => etcd.add_user("root", ROOT_PASSWORD, "root"),
        other => panic!("etcd has no login {other:?}"),
    }
    let proxy = GrpcFaultProxy::following(schedule, etcd.port);
    let provider = format!(
        r#"provider "etcd" {{
          endpoints = "{}"
          skip_tls  = true
          username  = "root"
          password  = "{ROOT_PASSWORD}"
        }}"#,
        proxy.address()
    );
    Site { provider, variables: json!({}), running: Box::new((proxy, etcd)) }
}
