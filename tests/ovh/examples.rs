//! Everything under examples/ovh/scenarios applies, settles, imports and is destroyed.

use std::fs;

use serde_json::json;
use tetra_harness::{Apply, Cli, Scenario, State};
use tetra_ovh_sim::{OWNED_ADDRESSES, PROJECT, Simulator};

use crate::support::{import, scenario, simulator};

const ROUTER: &str = "ovh_cloud_instance.router";
const TRANSCODER: &str = "ovh_cloud_instance.transcoder";
const RESOURCES: [&str; 23] = [
    "ovh_cloud_floating_ip.router",
    "ovh_cloud_gateway.egress",
    "ovh_cloud_instance.archiver",
    "ovh_cloud_instance.bastion",
    "ovh_cloud_instance.database",
    "ovh_cloud_instance.from_volume",
    "ovh_cloud_instance.replica[0]",
    "ovh_cloud_instance.replica[1]",
    "ovh_cloud_instance.sealed",
    "ovh_cloud_instance.standby[\"SHELVED\"]",
    "ovh_cloud_instance.standby[\"SHUTOFF\"]",
    "ovh_cloud_instance.storefront",
    ROUTER,
    TRANSCODER,
    "ovh_cloud_instance_group.apart",
    "ovh_cloud_network_private_vrack.backend",
    "ovh_cloud_network_private_vrack_subnet.backend",
    "ovh_cloud_security_group.https",
    "ovh_cloud_ssh_key.operator",
    "ovh_cloud_storage_block_volume.archive[0]",
    "ovh_cloud_storage_block_volume.system",
    "ovh_cloud_storage_file_share.media[\"uploads\"]",
    "ovh_cloud_storage_file_share_network.backend",
];

/// The scenario files as one configuration, less the one named.
pub fn configuration(without: &str) -> String {
    let files = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/ovh/scenarios")).unwrap();
    let paths = files.map(|entry| entry.unwrap().path()).filter(|path| path.extension().is_some_and(|it| it == "tf"));
    let wanted = paths.filter(|path| !path.ends_with("versions.tf") && !path.ends_with(without));
    wanted.map(|path| fs::read_to_string(path).unwrap()).collect()
}

pub fn with_variables(cloud: &Simulator) -> Scenario<'_> {
    scenario(cloud).env("TF_VAR_project", PROJECT).env("TF_VAR_owned_ip", OWNED_ADDRESSES[0])
}

fn check_observed(state: &State) {
    let observed =
        |label: &str, path: &str| state.get(&format!("ovh_cloud_instance.{label}"), &format!("current_state.{path}"));
    assert_eq!(observed("bastion", "ssh_key_name"), "operator");
    assert_eq!(observed("bastion", "flavor.swap"), 0, "a number that the API leaves out is 0, as upstream has it");
    assert_eq!(observed("database", "networks.0.gateway_id"), state.id("ovh_cloud_gateway.egress"));
    assert_eq!(observed("from_volume", "image"), json!(null));
    assert_eq!(observed("from_volume", "volumes.0.name"), "system");
    assert_eq!(observed("archiver", "volumes.#"), 2);
    assert_eq!(observed("router", "networks.1.addresses.3.type"), "FLOATING");
    assert_eq!(observed("sealed", "security_groups"), json!([]));
    assert_eq!(observed("transcoder", "shares.1.access_level"), "READ_ONLY");
    assert_eq!(observed("standby[\"SHELVED\"]", "power_state"), "SHELVED");
    assert_eq!(observed("replica[1]", "group.id"), state.id("ovh_cloud_instance_group.apart"));
}

fn run(cli: Cli) {
    let cloud = simulator();
    with_variables(&cloud)
        .step(
            Apply::config(configuration("nothing"))
                .warns("inbound traffic")
                .attr(ROUTER, "networks.4.auto_assign_public_ip", true)
                .attr(TRANSCODER, "shares.0.access_level", json!(null))
                .check(check_observed),
        )
        // A gateway or an attachment that came later shows in `current_state` only after a refresh.
        .step(Apply::again().nothing_else())
        .step(import(RESOURCES))
        .run(cli);
}

#[test]
fn scenarios_work_under_opentofu() {
    run(Cli::Tofu);
}

#[test]
fn scenarios_work_under_terraform() {
    run(Cli::Terraform);
}
