//! The Rancher simulator.

use serde_json::json;
use tetra_harness::{FaultProxy, Schedule};
use tetra_rancher_sim::{CLUSTER_ID, Options, Simulator, TOKEN};
use tetra_suite::Site;

pub fn site(login: &str, schedule: &Schedule) -> Site {
    assert_eq!(login, "", "the simulator has one login");
    let server = Simulator::start(Options::default()).unwrap();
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
