//! Faults that the campaign brought to light, each reduced to the requests that matter.

use tetra_harness::{Cli, Fault, FaultProxy, Rule, Workspace};
use tetra_ovh_sim::{ACCESS_TOKEN, Options, PROJECT, Simulator};

use crate::TETRA;

#[test]
fn a_poll_outlasts_a_few_server_errors() {
    let cloud = Simulator::start(Options::default()).unwrap();
    let (proxy, workspace) = (FaultProxy::start(&cloud.endpoint()), Workspace::new(TETRA, Cli::Tofu, &["ovh"]));
    proxy.add(Rule::new("GET", "*/network/*", Fault::status(500)).times(3));
    workspace.configure(format!(
        r#"provider "ovh" {{
          endpoint     = "{}/1.0"
          access_token = "{ACCESS_TOKEN}"
        }}
        resource "ovh_cloud_network_private_vrack" "it" {{
          service_name = "{PROJECT}"
          region       = "GRA11"
          name         = "it"
        }}"#,
        proxy.url()
    ));
    workspace.apply().assert_success();
    proxy.assert_all_fired();
}

#[test]
fn an_error_about_a_secret_does_not_make_the_cli_quote_it() {
    let workspace = Workspace::new(TETRA, Cli::Tofu, &["etcd"]);
    workspace.configure(
        r#"resource "etcd_user" "it" {
          username            = "ann"
          password            = "written-in-place"
          password_wo         = "written-in-place"
          password_wo_version = 1
        }"#,
    );
    let refused = workspace.run(&["validate", "-no-color"]);
    assert!(refused.mentions("`password` cannot be set") && !refused.mentions("written-in-place"), "{refused}");
}
