//! The Rancher simulator.

use serde_json::json;
use tetra_harness::{FaultProxy, Schedule};
use tetra_rancher_sim::{CLUSTER_ID, Options, PROJECT_ID, Release, Simulator, TOKEN};
use tetra_suite::Site;

use crate::key_pairs::KEY_PAIRS;
use crate::kubernetes::Kubernetes;

/// A `login` names the release, if it is not the latest. `fresh` is a server that nobody has logged in to.
pub fn site(login: &str, schedule: &Schedule) -> Site {
    let release = match login {
        "" | "2.13" | "fresh" => Release::V2_13,
        // Rancher takes one auth provider at a time, so each needs a server to itself.
        _ if login.starts_with("auth.") => Release::V2_13,
        "2.11" => Release::V2_11,
        other => panic!("the simulator has no login {other:?}"),
    };
    let server = Simulator::start(Options { release, ..Options::default() }).unwrap();
    let kubernetes = std::env::var_os("TETRA_CRDS").map(|folder| Kubernetes::behind(&server, folder.as_ref()));
    let key = if login == "fresh" {
        server.reinstall();
        "bootstrap = true".to_owned()
    } else {
        format!("token_key = \"{TOKEN}\"")
    };
    let proxy = FaultProxy::following(schedule, &server.url()).rewriting_backend_url();
    let provider = format!(
        r#"provider "rancher2" {{
          api_url   = "{}/v3"
          {key}
        }}"#,
        proxy.url()
    );
    let [(certificate, private_key), (next_certificate, next_private_key)] = &*KEY_PAIRS;
    let variables = json!({
        "cluster_id": CLUSTER_ID,
        "project_id": PROJECT_ID,
        "certificate": certificate,
        "private_key": private_key,
        "next_certificate": next_certificate,
        "next_private_key": next_private_key,
    });
    Site { provider, variables, running: Box::new((proxy, server, kubernetes)) }
}
