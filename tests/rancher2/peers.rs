//! The upstream binaries against the simulator, and state moving between them and tetra.

use tetra_harness::{Apply, Implementation, Plan, Scenario};

use crate::fields::{CREDENTIALS, Field, MACHINES, TEMPLATES, config, samples};
use crate::resources::{full_stack, lookups};
use crate::support::*;
use crate::switching::{assert_written_only_once_accepted, machine_configs};

/// Upstream creates and tetra plans nothing; tetra changes and upstream plans nothing; upstream changes and destroys.
fn both_ways<'a>(scenario: Scenario<'a>, upstream: Implementation, config: impl Fn(usize) -> String) -> Scenario<'a> {
    scenario
        .step(upstream)
        .step(Apply::config(config(1)))
        .step(Implementation::Tetra)
        .step(Plan::empty())
        .step(Apply::config(config(2)))
        .step(upstream)
        .step(Plan::empty())
        .step(Apply::config(config(1)))
}

/// Upstream never settles on a field that it fails to send or to read, nor on one that the server fills in.
fn settles_upstream(field: &Field) -> bool {
    let broken = [
        "amazonec2_config.access_key",
        "amazonec2_config.secret_key",
        "google_config.username",
        "google_config.user_data",
    ];
    !field.is_dropped() && !broken.contains(&field.path)
}

#[test]
#[ignore = "needs PEERS"]
fn peer_machine_configs_credentials_and_drivers() {
    let server = &server();
    let mut machines = samples(MACHINES);
    // Upstream loses Azure's `docker_port` and four of Google's fields, whatever is configured.
    machines.retain(|sample| !matches!(&*sample.name, "azure" | "google"));
    let config = |round| {
        // Upstream activates no driver for a machine config, but does for a credential.
        config(&machines, round, settles_upstream)
            .replace("generate_name", "depends_on = [rancher2_cloud_credential.openstack]\ngenerate_name")
            + &config(&samples(CREDENTIALS), round, |_| true)
            + &driver(DRIVER, "hetzner", &format!(r#"name = "hetzner"; active = true; description = "{round}""#))
    };
    both_ways(scenario(server), Implementation::Upstream, config).run_both();
}

#[test]
#[ignore = "needs PEERS"]
fn peer_fields_that_upstream_never_sent() {
    let server = &server();
    switch_driver(server, "google", true);
    let mut workspace = workspace(server, tetra_harness::Cli::Tofu);
    workspace.switch_to(Implementation::Upstream);
    workspace.configure(machine_configs(true));
    workspace.apply().assert_success();
    workspace.switch_to(Implementation::Tetra);
    assert_written_only_once_accepted(&mut workspace, server);
}

#[test]
#[ignore = "needs PEERS"]
fn peer_node_templates() {
    let server = &server();
    let config = |round| {
        // Upstream diffs on the annotation that Rancher adds whenever any is configured, and never sends `docker_port`.
        let stack =
            full_stack(["one", "two"][round - 1]).replace("annotations =", "#").replace("hetzner", "opennebula");
        let mut samples = samples(TEMPLATES);
        samples.retain(|sample| sample.name != "opennebula");
        stack
            + &lookups().replace("hetzner", "opennebula")
            + &config(&samples, round, |field| field.path != "azure_config.docker_port")
    };
    both_ways(scenario(server), Implementation::UpstreamVersion("8.5.0"), config).run_both();
}
