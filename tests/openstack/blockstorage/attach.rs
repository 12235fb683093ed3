//! Attachments to hosts outside Nova.

use serde_json::{Value, json};
use tetra_harness::Action::*;
use tetra_harness::{Apply, Cli, Fail, Fault, Gate, Import, Interrupt, Matcher, Rule, Step};

use super::{VOLUME, act, count, detach_all, make, show, volume};
use crate::support::Service::Volume;
use crate::support::{Project, lab, scenario};

const ATTACH: &str = "openstack_blockstorage_volume_attach_v3.a";

fn attach(volume_id: &str, more: &str) -> String {
    format!(
        r#"resource "openstack_blockstorage_volume_attach_v3" "a" {{
          volume_id = {volume_id}
          host_name = "Metal_1"
          {more}
        }}"#
    )
}

/// The connectors with which Cinder made this call to its back end.
fn connectors(call: &str, volume_id: &str) -> Vec<Value> {
    let start = format!("{call}_connection {volume_id} ");
    let connector = |line: &String| serde_json::from_str(line.split_once(&start).unwrap().1).unwrap();
    lab::log_lines("cinder", &start).iter().map(connector).collect()
}

#[test]
fn a_member_attaches_with_every_argument() {
    let project = Project::new();
    let api = &project.member().api;
    let arguments = r#"
        device      = "/dev/vdc"
        attach_mode = "ro"
        ip_address  = "192.0.2.10"
        initiator   = "iqn.2026-01.test.lab:metal"
        os_type     = "linux2"
        platform    = "x86_64"
        multipath   = true
        wwpn        = ["2100001b32000001", "2100001b32000002"]
        wwnn        = "2000001b32000001"
    "#;
    let connector = json!({
        "host": "Metal_1", "ip": "192.0.2.10", "initiator": "iqn.2026-01.test.lab:metal", "os_type": "linux2",
        "platform": "x86_64", "multipath": true,
        "wwpns": ["2100001b32000001", "2100001b32000002"], "wwnns": ["2000001b32000001"],
    });
    let config = |more: &str| volume("size = 1") + &attach(&format!("{VOLUME}.id"), &format!("{arguments}{more}"));
    project
        .member()
        .scenario()
        .secrets(["chap-secret"])
        .step(
            Apply::config(config(""))
                .attr(ATTACH, "driver_volume_type", "iscsi")
                .attr(ATTACH, "data.target_lun", "1")
                .attr(ATTACH, "data.target_discovered", "false")
                .attr(ATTACH, "data.auth_password", "chap-secret")
                .check(|state| {
                    let id = state.id(VOLUME);
                    let found = show(api, &id);
                    let attachment = &found["attachments"][0];
                    assert_eq!(state.id(ATTACH), format!("{id}/{}", attachment["attachment_id"].as_str().unwrap()));
                    assert_eq!(
                        (&attachment["device"], &found["metadata"]["attached_mode"]),
                        (&json!("/dev/vdc"), &json!("ro"))
                    );
                    assert_eq!(connectors("initialize", &id), std::slice::from_ref(&connector));
                }),
        )
        .step(
            Apply::config(config("omit_credentials = true"))
                .expect(ATTACH, Update)
                .attr(ATTACH, "data.target_lun", "1")
                .not_in_state("chap-secret"),
        )
        .step(
            Apply::after_drift(|state| detach_all(api, &state.id(VOLUME)))
                .expect(ATTACH, Create)
                .not_in_state("chap-secret"),
        )
        .check_destroyed(|state| {
            assert_eq!(connectors("terminate", &state.id(VOLUME)), std::slice::from_ref(&connector));
            assert_eq!(count(api), 0);
        })
        .run(Cli::Terraform);
}

#[test]
fn an_attachment_is_imported_without_being_remade() {
    let project = Project::new();
    let api = &project.admin().api;
    let id = make(api, "volume", json!({"size": 1}));
    let config = attach(&format!("{id:?}"), "initiator = \"iqn.2026-01.test.lab:metal\"");
    let attachment = || format!("{id}/{}", show(api, &id)["attachments"][0]["attachment_id"].as_str().unwrap());
    project
        .admin()
        .scenario()
        // No `device`, though Cinder insists on a mount point.
        .step(Apply::config(&config))
        .step(
            Import::all()
                .ignoring(
                    ATTACH,
                    &["device", "host_name", "initiator", "data", "driver_volume_type", "mount_point_base"],
                )
                .then_updates(ATTACH),
        )
        .step(Step::custom(|workspace| {
            workspace.run(&["state", "rm", ATTACH]).assert_success();
            workspace.run(&["import", ATTACH, &attachment()]).assert_success();
        }))
        .step(Apply::again().expect(ATTACH, Update).attr(ATTACH, "data.target_lun", "1"))
        .step(Step::outside(|_| {
            detach_all(api, &id);
            api.delete(Volume, &format!("/volumes/{id}"));
            api.wait_until_gone(Volume, &format!("/volumes/{id}"));
        }))
        // A deleted volume breaks neither a plan nor, without a refresh, a destroy.
        .step(tetra_harness::Plan::again().expect(ATTACH, Create))
        .step(Apply::config("").arg("-refresh=false").expect(ATTACH, Delete))
        .run(Cli::Tofu);
}

#[test]
fn a_failed_attach_is_undone_and_a_lost_reply_is_not_a_failure() {
    let project = Project::new();
    let api = &project.member().api;
    let (proxy, provider) = project.member().behind_proxy(Volume);
    let id = make(api, "volume", json!({"size": 1}));
    let config = attach(&format!("{id:?}"), "");
    let is_undone = |times: usize| {
        assert_eq!(show(api, &id)["status"], "available");
        assert_eq!((connectors("initialize", &id).len(), connectors("terminate", &id).len()), (times, times));
    };
    let set_read_only = |flag: bool| act(api, &id, json!({"os-update_readonly_flag": {"readonly": flag}}));
    let gate = Gate::default();
    scenario(provider)
        .step(Step::outside(|_| set_read_only(true)))
        .step(Fail::apply(&config, "Invalid attaching mode").absent(ATTACH).check(|_| is_undone(1)))
        .step(Step::outside(|_| {
            set_read_only(false);
            proxy.add(Rule::new("POST", "*/action", Fault::HoldAfter(gate.clone())).skip(1));
        }))
        // Whether or not the stop arrives before the next step, nothing may be left that is not in state.
        .step(Interrupt::when(&config, || gate.arrived() > 0).once_stopping(|| gate.open()).check(|state| {
            if !state.has(ATTACH) {
                is_undone(2);
            }
        }))
        .step(Apply::config(""))
        // The replies to reserving, connecting and attaching are each lost once.
        .step(Step::outside(|_| {
            proxy.add(Rule::new("POST", "*/action", Fault::ResetAfter).times(2));
            proxy.add(Rule::new("POST", "*/action", Fault::ResetAfter).skip(1));
        }))
        .step(Apply::config(&config).attr(ATTACH, "id", Matcher::contains(id.as_str())).check(|_| {
            assert_eq!(show(api, &id)["attachments"].as_array().unwrap().len(), 1);
        }))
        .check_destroyed(|_| assert_eq!(show(api, &id)["status"], "available"))
        .run(Cli::Tofu);
    proxy.assert_all_fired();
}

#[test]
fn hosts_share_a_multiattach_volume_and_leave_one_by_one() {
    let project = Project::new();
    let api = &project.member().api;
    let id = make(api, "volume", json!({"size": 1, "volume_type": lab::MULTIATTACH_TYPE}));
    let hosts = |hosts: &str| {
        format!(
            r#"resource "openstack_blockstorage_volume_attach_v3" "each" {{
              for_each  = {hosts}
              volume_id = "{id}"
              host_name = each.value
              device    = "/dev/${{each.key}}"
            }}"#
        )
    };
    let devices = || {
        let attachments = show(api, &id)["attachments"].take();
        let mut devices: Vec<_> = attachments.as_array().unwrap().iter().map(|one| one["device"].to_string()).collect();
        devices.sort();
        devices.join(" ").replace('"', "")
    };
    let closed = || connectors("terminate", &id).iter().map(|connector| connector["host"].clone()).collect::<Vec<_>>();
    project
        .member()
        .scenario()
        .step(Apply::config(hosts(r#"{ a = "one", b = "two", c = "three" }"#)).check(|_| {
            assert_eq!(devices(), "/dev/a /dev/b /dev/c");
        }))
        .step(Apply::config(hosts(r#"{ a = "one", b = "two" }"#)).warns("three").check(|_| {
            assert_eq!(devices(), "/dev/a /dev/b");
        }))
        .step(Apply::config(hosts(r#"{ b = "two" }"#)).no_warnings().check(|_| {
            assert_eq!((devices().as_str(), closed()), ("/dev/b", vec![json!("one")]));
        }))
        .step(Fail::apply(hosts(r#"{ b = "two", again = "two" }"#), "attached to two already").check(|_| {
            assert_eq!((devices().as_str(), closed().len()), ("/dev/b", 1));
        }))
        .check_destroyed(|_| assert_eq!(show(api, &id)["status"], "available"))
        .run(Cli::Tofu);
}
