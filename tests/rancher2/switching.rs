//! The first plan after a switch, and drivers that somebody has turned off.

use serde_json::{Value, json};
use tetra_harness::{Apply, Cli, Fail, State, Step, Workspace};
use tetra_rancher_sim::{Kind, Release, Simulator};

use crate::support::*;

const GOOGLE: &str = r#"project = "p"; zone = "z"; machine_type = "t"; machine_image = "i"; disk_size = "10"
    disk_type = "d"; network = "n""#;
const AMAZON: &str = r#"ami = "a"; region = "r"; security_group = ["s"]; subnet_id = "s"; vpc_id = "v"; zone = "a""#;

/// Three machine configs. With `in_full` they have arguments that upstream never sends.
pub fn machine_configs(in_full: bool) -> String {
    let blocks = [
        ("google", GOOGLE, "preemptable = true; use_internal_ip_only = true"),
        ("amazonec2", AMAZON, r#"access_key = "AKIAEXAMPLE"; secret_key = "example-secret-key""#),
        ("azure", "", r#"docker_port = "2377""#),
    ];
    let config = |(driver, sent, unsent)| {
        let unsent = if in_full { unsent } else { "" };
        let body = format!(r#"generate_name = "a"; {driver}_config {{; {sent}; {unsent}; }}"#);
        resource(&format!("rancher2_machine_config_v2.{driver}"), &body)
    };
    blocks.map(config).concat()
}

/// Makes the state look as if upstream had stored it.
pub fn disown(workspace: &Workspace) {
    let mut state: Value = serde_json::from_str(&workspace.read("terraform.tfstate")).unwrap();
    for resource in state["resources"].as_array_mut().unwrap() {
        resource["instances"][0]["private"] = "bnVsbA==".into();
    }
    workspace.write("terraform.tfstate", state.to_string());
}

fn writes(server: &Simulator) -> usize {
    server.take_requests().iter().filter(|request| request.method != "GET").count()
}

/// The workspace holds upstream's state of [`machine_configs`].
pub fn assert_written_only_once_accepted(workspace: &mut Workspace, server: &Simulator) {
    workspace.configure(machine_configs(true));
    server.take_requests();
    let refused = workspace
        .apply()
        .assert_error("`preemptable`, `use_internal_ip_only`")
        .assert_error("`access_key`, `secret_key`")
        .assert_error("`docker_port`")
        .assert_error("TETRA_ACCEPT=rancher2_machine_config_v2:fleet-default/nc-a-");
    assert!(!refused.mentions("example-secret-key"), "{refused}");
    assert_eq!(writes(server), 0);

    workspace.set_env("TETRA_ACCEPT", "rancher2_machine_config_v2");
    workspace.apply().assert_success();
    workspace.remove_env("TETRA_ACCEPT");
    workspace.assert_empty_plan();
    assert_eq!(stored(server, &workspace.state(), "rancher2_machine_config_v2.google")["preemptible"], true);
}

#[test]
fn fields_that_upstream_never_sent_are_written_only_once_that_is_accepted() {
    let server = &server();
    let mut workspace = workspace(server, Cli::Tofu);
    workspace.configure(machine_configs(false));
    workspace.apply().assert_success();
    disown(&workspace);
    workspace.configure(machine_configs(false).replace(r#"zone = "z""#, r#"zone = "y""#));
    workspace.apply().assert_success();
    assert_written_only_once_accepted(&mut workspace, server);
}

#[test]
fn what_upstream_never_saw_in_a_template_is_undone_only_once_that_is_accepted() {
    let server = &server();
    let mut workspace = workspace(server, Cli::Tofu);
    workspace.configure(template("", r#"region = "ours""#));
    workspace.apply().assert_success();
    disown(&workspace);
    edit(server, &workspace.state(), TEMPLATE, |object| object["linodeConfig"]["region"] = "theirs".into());
    workspace.run(&["apply", "-auto-approve", "-refresh-only"]).assert_success();
    workspace.apply().assert_error("It writes `region`");
    workspace.configure(template("use_internal_ip_address = false", r#"region = "theirs""#));
    workspace.plan().assert_error("It replaces the object because of `use_internal_ip_address`");
    workspace.configure(template("", r#"region = "ours""#));

    workspace.set_env("TETRA_ACCEPT", "rancher2_node_template");
    workspace.apply().assert_success();
    assert_eq!(stored(server, &workspace.state(), TEMPLATE)["linodeConfig"]["region"], "ours");
}

#[test]
fn an_update_leaves_a_driver_turned_off() {
    let server = &server();
    let config = |description: &str| {
        let top = format!(r#"description = "{description}""#);
        credential(&top, r#"token = "t""#) + &template(&top, "")
    };
    let amazon = |key: &str| {
        let keys = format!(r#"access_key = "a"; secret_key = "{key}""#);
        resource("rancher2_cloud_credential.b", &format!(r#"name = "b"; amazonec2_credential_config {{; {keys}; }}"#))
    };
    let drivers = ["linode", "amazonec2"];
    let still_off = |_: &State| {
        let all = server.objects(Kind::NodeDriver);
        assert!(drivers.iter().all(|id| all.iter().any(|driver| driver["id"] == *id && driver["active"] == false)));
    };
    scenario(server)
        .step(Apply::config(config("one") + &amazon("one")))
        .step(Step::outside(|_| drivers.iter().for_each(|driver| switch_driver(server, driver, false))))
        // Rancher knows Amazon's credentials in any case.
        .step(Apply::config(config("one") + &amazon("two")).check(still_off))
        .step(Fail::apply(config("two") + &amazon("two"), "the node driver linode is turned off").check(still_off))
        .run(Cli::Tofu);
}

#[test]
fn a_google_credential_needs_no_cluster_driver() {
    let server = &server();
    server.upgrade(Release::V2_13);
    let block = format!("google_credential_config {{; auth_encoded_json = {}; }}", json!("{}"));
    scenario(server).step(Apply::config(resource(CREDENTIAL, &format!(r#"name = "a"; {block}"#)))).run(Cli::Tofu);
}
