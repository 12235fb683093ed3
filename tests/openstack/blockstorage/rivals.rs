//! What others make and change meanwhile stays theirs.

use serde_json::{Value, json};
use tetra_harness::{Apply, Cli, Fail, Fault, Gate, Outcome, Rule, Step, Workspace, wait_until};

use super::{VOLUME, act, attach_to_host, count, make, show, volume};
use crate::support::Service::{Compute, Volume};
use crate::support::{Project, TETRA, lab, unique};

/// Applies `config`, and runs `rival` while the request that `rule` picks is held.
fn race(project: &Project, config: &str, rule: fn(Gate) -> Rule, rival: impl FnOnce()) -> (Workspace, Outcome) {
    let (proxy, provider) = project.member().behind_proxy(Volume);
    let (workspace, gate) = (Workspace::new(TETRA, Cli::Tofu, &["openstack"]), Gate::default());
    proxy.add(rule(gate.clone()));
    workspace.configure(provider + config);
    let mut apply = workspace.spawn(&["apply", "-auto-approve", "-json"]);
    apply.wait_until("the request is held", |_| gate.arrived() > 0);
    rival();
    gate.open();
    let outcome = apply.wait();
    (workspace, outcome)
}

#[test]
fn an_unnamed_volume_never_adopts_a_servers_root_disk() {
    let project = Project::new();
    let api = &project.member().api;
    let volumes = || api.get(Volume, "/volumes/detail")["volumes"].take();
    let disk = json!({
        "boot_index": 0, "source_type": "image", "uuid": lab::image_id(), "destination_type": "volume", "volume_size": 1,
    });
    let server = json!({"name": "theirs", "flavorRef": "1", "networks": "none", "block_device_mapping_v2": [disk]});
    let (mut root, mut booted) = (Value::Null, Value::Null);
    let config = volume(&format!("size = 1\nimage_id = \"{}\"", lab::image_id()));
    let (workspace, outcome) = race(
        &project,
        &config,
        |gate| Rule::new("POST", "*/volumes", Fault::Lost(503, gate)),
        || {
            let boot = api.call(Compute, "POST", "/servers").header("openstack-api-version", "compute 2.37");
            booted = boot.json(json!({"server": server})).succeed().json();
            wait_until("the root disk is attached", || volumes()[0]["status"] == "in-use");
            root = volumes()[0].take();
        },
    );
    let outcome = outcome.assert_error("503");
    assert!(!workspace.state().has(VOLUME) && !outcome.mentions(root["id"].as_str().unwrap()), "{outcome}");
    assert_eq!((count(api), &volumes()[0]["description"]), (1, &root["description"]));
    api.delete(Compute, &format!("/servers/{}", booted["server"]["id"].as_str().unwrap()));
}

#[test]
fn another_hosts_attachment_is_never_adopted() {
    let project = Project::new();
    let api = &project.member().api;
    let id = make(api, "volume", json!({"size": 1}));
    let config = format!(
        "resource \"openstack_blockstorage_volume_attach_v3\" \"a\" {{\n\
         volume_id = \"{id}\"\nhost_name = \"ours\"\ndevice = \"/dev/vdz\"\n}}"
    );
    let last_step = |gate| Rule::new("POST", "*/action", Fault::HoldBefore(gate)).skip(2);
    let (workspace, outcome) = race(&project, &config, last_step, || attach_to_host(api, &id, "theirs"));
    outcome.assert_error("already attached");
    assert!(workspace.state().managed().is_empty());
    assert_eq!(show(api, &id)["status"], "in-use");
}

#[test]
fn a_retype_since_the_plan_is_not_undone() {
    let project = Project::new();
    let api = &project.member().api;
    let (ours, theirs) = (unique("ours"), unique("theirs"));
    let [ours_id, _] =
        [&ours, &theirs].map(|name| lab::admin().create(Volume, "/types", "volume_type", json!({"name": name})));
    project
        .member()
        .scenario()
        .step(Apply::config(volume("size = 1")))
        .step(Step::outside(|state| {
            act(api, &state.id(VOLUME), json!({"os-retype": {"new_type": theirs}}));
            api.wait_for(Volume, &format!("/volumes/{}", state.id(VOLUME)), "/volume/volume_type", theirs.as_str());
        }))
        .step(
            Fail::apply(volume(&format!("size = 2\nvolume_type = \"{ours_id}\"")), "someone else")
                .arg("-refresh=false")
                .check(|state| assert_eq!(show(api, &state.id(VOLUME))["size"], 1)),
        )
        .step(Apply::again().check(|state| assert_eq!(show(api, &state.id(VOLUME))["volume_type"], ours)))
        // The id in state and the name that Cinder reports are no rival's change.
        .step(Apply::config(volume(&format!("size = 2\nvolume_type = \"{theirs}\""))))
        .run(Cli::Tofu);
}
