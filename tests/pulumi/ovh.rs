use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use serde_json::{Value, json};
use tetra_harness::wait_until;
use tetra_ovh_sim::{self as sim, Effect, Fault, Options, Simulator};

use crate::stack::{Stack, id_of};

const INSTANCES: &str = "/compute/instance";
const PUBLIC_KEY: &str = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIOMqqnkVzrm0SdG6UOoqKLsabgH5C9okWi0dh2l9GKJl operator";

pub fn start() -> (Simulator, Stack) {
    let cloud = Simulator::start(Options::default()).unwrap();
    let settings = [
        ("ovh:endpoint", &*cloud.endpoint()),
        ("ovh:applicationKey", sim::APPLICATION_KEY),
        ("project", sim::PROJECT),
        ("publicKey", PUBLIC_KEY),
        ("flavorId", &sim::flavor_id("GRA11", "b3-8")),
        ("imageId", &sim::image_id("GRA11", "Debian 13")),
    ];
    let secrets = [("ovh:applicationSecret", sim::APPLICATION_SECRET), ("ovh:consumerKey", sim::CONSUMER_KEY)];
    let stack = Stack::new("ovh", &settings, &secrets);
    (cloud, stack)
}

#[track_caller]
fn only_instance(cloud: &Simulator) -> Value {
    let [instance] = cloud.list(INSTANCES).try_into().unwrap();
    instance
}

#[test]
fn an_instance() {
    let (cloud, stack) = start();
    stack.up("").does(&["create operator", "create web"]);
    assert_eq!(stack.export("status"), "READY");
    stack.assert_settled();

    let (id, image) = (stack.id("web"), sim::image_id("GRA11", "Ubuntu 24.04"));
    let preview = stack.preview(&format!("--diff --config imageId={image}"));
    preview.does(&["update web"]).warns_once("loses data");
    assert!(preview.text.contains("~ imageId") && !preview.text.contains("currentState"), "{}", preview.text);
    stack.up(&format!("--config imageId={image}")).does(&["update web"]);
    assert_eq!(cloud.root_disk(&id), Some((None, 1)));

    let other_flavor = json!({"flavor": {"id": sim::flavor_id("GRA11", "b3-16")}});
    assert!(cloud.edit(&format!("{INSTANCES}/{id}"), &other_flavor).0 < 300);
    stack.up(&format!("--config imageId={}", sim::image_id("GRA11", "Debian 13"))).fails_with("run `pulumi refresh`");
    stack.refresh();
    assert_eq!(stack.resources()["web"]["outputs"]["flavorId"], other_flavor["flavor"]["id"]);
    stack.up(&format!("--config flavorId={}", sim::flavor_id("GRA11", "b3-16"))).does(&["update web"]);
    assert_eq!(cloud.root_disk(&id), Some((None, 2)));

    stack.import_afresh("2.22.0", |state| format!("{}/{}", sim::PROJECT, id_of(state)));
    stack.assert_settled();
    stack.destroy();
    assert_eq!(cloud.leftovers(), [""; 0]);
}

#[test]
fn an_instance_is_deleted_first_only_if_its_name_is_needed_again() {
    let (cloud, stack) = start();
    let write_program = |key: &str| {
        stack.write_program(&format!(
            r#"
import pulumi, pulumi_ovh as ovh
config = pulumi.Config()
# The SDK's former name for CloudSSHKey.
key = ovh.ClousSSHKey("{key}", service_name=config.get("project"), public_key=config.get("publicKey"))
for resource, name in dict(automatic=None, named="web", renamed="{key}").items():
    ovh.CloudInstance(
        resource, name=name, service_name=config.get("project"), region="GRA11", ssh_key_name=key.name,
        flavor_id=config.get("flavorId"), image_id=config.get("imageId"), networks=[dict(auto_assign_public_ip=True)],
    )
"#
        ));
    };
    write_program("key1");
    stack.up("").succeeds();
    write_program("key2");
    stack.up("").does(&[
        "create-replacement automatic",
        "delete-replaced automatic",
        "delete key1",
        "create key2",
        "delete-replaced named",
        "create-replacement named",
        "create-replacement renamed",
        "delete-replaced renamed",
    ]);
    assert_eq!(cloud.list(INSTANCES).len(), 3);
}

#[test]
fn a_create_that_fails_times_out_or_is_interrupted_is_recorded_and_replaced() {
    let (cloud, stack) = start();
    let assert_recorded = || assert_eq!(only_instance(&cloud)["id"], stack.id("web"));

    cloud.inject(Fault::on("POST", INSTANCES, Effect::FailTasks(vec!["no host has room".into()])));
    stack.up("").fails_with("no host has room");
    assert_recorded();

    cloud.inject(Fault::on("POST", INSTANCES, Effect::Stall));
    stack.up("--config patience=5s").fails_with("5s");
    cloud.heal();
    assert_recorded();

    cloud.inject(Fault::on("POST", INSTANCES, Effect::Stall));
    let earlier = stack.id("web");
    let pulumi = stack.start("up --yes --skip-preview --config patience=1h");
    wait_until("the third instance", || cloud.list(INSTANCES).iter().any(|it| it["id"] != earlier));
    kill(Pid::from_raw(pulumi.id().try_into().unwrap()), Signal::SIGINT).unwrap();
    stack.finish(pulumi).fails_with("interrupted by the user");
    cloud.heal();
    assert_recorded();

    stack.refresh();
    stack.up("").does(&["delete-replaced web", "create-replacement web"]).warns_once("Its creation failed");
    assert_recorded();
    stack.assert_settled();
}

#[test]
fn an_input_from_a_later_release_is_refused_not_dropped() {
    let (_cloud, stack) = start();
    let program = r#"
import pulumi_ovh as ovh
ovh.CloudStorageBlockVolume("v", service_name="p", region="GRA11", size=10, encryption={"enabled": True, "kms": {}})
"#;
    stack.write_program(program);
    stack.preview("").fails_with("tetra does not support `encryption.kms`");
}
