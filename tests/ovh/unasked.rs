//! Nothing is replaced or reinstalled because of an unknown value, a null, a status or a failed apply.

use serde_json::{Value, json};
use tetra_harness::Action::{Replace, Update};
use tetra_harness::{Apply, Cli, Fail, Plan, State, Step, Workspace};
use tetra_ovh_sim::{Effect, Fault, PROJECT};

use crate::support::*;

const GROUP: &str = "ovh_cloud_instance_group.it";
const VOLUME: &str = "ovh_cloud_storage_block_volume.system";

fn system_volume() -> String {
    volume("system", &format!(r#"volume_type = "CLASSIC"; create_from = {{ image_id = "{}" }}"#, image("Debian 13")))
}

fn group_member() -> String {
    resource("instance_group", "it", r#"name = "g"; policy = "AFFINITY""#)
        + &resource("ssh_key", "it", r#"name = "key"; public_key = "ssh-ed25519 AAAA me""#)
        + &instance("web", &format!("group_id = {GROUP}.id; ssh_key_name = ovh_cloud_ssh_key.it.name"))
}

fn import_again(workspace: &mut Workspace, address: &str) {
    let id = format!("{PROJECT}/{}", workspace.state().id(address));
    workspace.run(&["state", "rm", address]).assert_success();
    workspace.run(&["import", address, &id]).assert_success();
}

#[test]
fn a_failed_apply_after_an_import_does_not_reinstall() {
    let cloud = simulator();
    let config = instance("web", r#"user_data_wo = "b25l"; user_data_wo_version = 1"#);
    let is_untouched = |state: &State| assert_eq!(cloud.root_disk(&state.id(WEB)), Some((Some("b25l".into()), 0)));
    scenario(&cloud)
        .step(Apply::config(&config))
        .step(Step::custom(|workspace| import_again(workspace, WEB)))
        .step(arm(&cloud, [Fault::on("GET", INSTANCES, Effect::Status(403))]))
        .step(Fail::apply(&config, "403").arg("-refresh=false"))
        .step(Apply::again().warns("recorded, not applied").check(is_untouched))
        .step(Step::outside(|_| assert_eq!(sent(&cloud, "PUT"), [Value::Null; 0])))
        .run(Cli::Tofu);
}

#[test]
fn unknown_values_keep_an_instance_that_boots_from_a_volume() {
    let cloud = simulator();
    let config = |count: u8, arguments: &str| {
        let web = format!(r#"name = "web"; flavor_id = "{}"; {arguments}"#, flavor("b3-8"));
        let late =
            format!("locals {{\nids = compact(concat([{VOLUME}.id], ovh_cloud_storage_block_volume.data[*].id))\n}}\n");
        system_volume() + &volume("data", &format!("count = {count}")) + &late + &resource("instance", "web", &web)
    };
    let keeps = |arguments: &str| Plan::config(config(2, arguments)).expect(WEB, Update).warns("not known yet");
    scenario(&cloud)
        .step(Apply::config(config(0, "volume_ids = local.ids")).no_warnings())
        .step(Apply::config(config(1, "volume_ids = local.ids")).expect(WEB, Update).attr(
            WEB,
            "current_state.volumes.#",
            2,
        ))
        .step(keeps("volume_ids = [local.ids[0]]"))
        .step(keeps("volumes = [for id in local.ids : { id = id }]"))
        .step(keeps(r#"volumes = [{ id = local.ids[0], role = "BOOT" }]"#))
        .step(keeps(&format!(r#"volume_ids = [{VOLUME}.id]; image_id = substr(local.ids[0], 0, 0)"#)))
        .step(keeps(&format!(r#"volume_ids = [{VOLUME}.id]; user_data = substr(local.ids[0], 0, 0)"#)))
        .step(Apply::config(config(1, &format!("volumes = [{{ id = {VOLUME}.id }}]"))).expect(WEB, Update))
        .step(Plan::config(config(1, "volume_ids = ovh_cloud_storage_block_volume.data[*].id")).expect(WEB, Replace))
        .run(Cli::Tofu);
}

#[test]
fn no_status_replaces_and_only_out_of_sync_is_repaired() {
    let cloud = simulator();
    let set = |status: &'static str| {
        let cloud = &cloud;
        move |state: &State| [WEB, GROUP].iter().for_each(|it| cloud.set_status(&state.id(it), status))
    };
    scenario(&cloud)
        .step(Apply::config(group_member()))
        .step(Step::outside(set("ERROR")))
        .step(Plan::empty().warns("is in status ERROR"))
        .step(Apply::after_drift(set("OUT_OF_SYNC")).expect(WEB, Update).nothing_else().attr(
            WEB,
            "resource_status",
            "READY",
        ))
        .run(Cli::Terraform);
}

#[test]
fn a_spec_that_does_not_tell_what_an_object_was_made_from_changes_nothing() {
    let cloud = simulator();
    let mask = |text: Value, object: Value| {
        let cloud = &cloud;
        Step::outside(move |state| {
            cloud.mask(&state.id(WEB), "sshKeyName", text.clone());
            cloud.mask(&state.id(WEB), "group", object.clone());
            cloud.mask(&state.id(VOLUME), "createFrom", object.clone());
        })
    };
    scenario(&cloud)
        .step(Apply::config(group_member() + &system_volume()))
        .step(mask(json!(""), json!({ "id": null, "imageId": null })))
        .step(Plan::empty())
        .step(mask(Value::Null, Value::Null))
        .step(Plan::empty())
        .step(Step::custom(|workspace| [WEB, VOLUME].iter().for_each(|it| import_again(workspace, it))))
        .step(Apply::again().expect(VOLUME, Update).nothing_else().warns("recorded, not applied"))
        .step(Step::outside(|state| cloud.mask(&state.id(WEB), "image", Value::Null)))
        .step(Plan::empty())
        .run(Cli::Tofu);
}

#[test]
fn another_zone_is_refused_for_a_subnet_and_does_not_replace_it() {
    const SUBNET: &str = "ovh_cloud_network_private_vrack_subnet.it";
    let cloud = simulator();
    let config = |zone: &str| {
        let zoned = format!("availability_zone = \"eu-west-par-{zone}\"\ncidr =");
        network("it", "10.0.0.0/24").replace("GRA11", "EU-WEST-PAR").replace("cidr =", &zoned)
    };
    scenario(&cloud)
        .step(Apply::config(config("b")).attr(SUBNET, "current_state.location.availability_zone", "eu-west-par-b"))
        .step(Plan::config(config("c")).expect(SUBNET, Update))
        .step(Fail::apply(config("c"), "cannot move to another zone"))
        .run(Cli::Tofu);
}
