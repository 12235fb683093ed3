//! The Rancher simulator.

use serde_json::json;
use tetra_harness::{FaultProxy, Schedule};
use tetra_rancher_sim::{CLUSTER_ID, Options, Release, Simulator, TOKEN};
use tetra_suite::Site;

/// A `login` names the release, if it is not the latest.
pub fn site(login: &str, schedule: &Schedule) -> Site {
    let release = match login {
        "" | "2.13" => Release::V2_13,
        "2.11" => Release::V2_11,
        other => panic!("the simulator has no login {other:?}"),
    };
    let server = Simulator::start(Options { release, ..Options::default() }).unwrap();
    let proxy = FaultProxy::following(schedule, &server.url()).rewriting_backend_url();
    let provider = format!(
        r#"provider "rancher2" {{
          api_url   = "{}/v3"
          token_key = "{TOKEN}"
        }}"#,
        proxy.url()
    );
    Site { provider, variables: json!({"cluster_id": CLUSTER_ID}), running: Box::new((proxy, server)) }
}
