//! While no addition is used, state and mocks are as upstream's.

use std::cell::RefCell;
use std::collections::BTreeSet;

use serde_json::{Value, json};
use tetra_harness::{Apply, Cli, Implementation, Import, Plan, State, Step, Workspace};

use crate::cluster::example;
use crate::support::{Project, TETRA, unique};

const NETWORK: &str = "openstack_networking_network_v2.it";
const SDK_TIMEOUTS: &str = "e2bfb730-ecaa-11e6-8f88-34363bc7c4c0";

fn sdk_timeouts(state: &State, address: &str) -> Value {
    use base64::prelude::{BASE64_STANDARD, Engine};
    let private = BASE64_STANDARD.decode(state.instance(address)["private"].as_str().unwrap_or_default()).unwrap();
    serde_json::from_slice::<Value>(&private).unwrap_or_default()[SDK_TIMEOUTS].take()
}

#[test]
fn mocks_leave_unset_arguments_null() {
    let config = r#"
        resource "openstack_blockstorage_volume_v3" "it" { size = 1 }
        resource "openstack_compute_instance_v2" "it" { name = "it" }
        data "openstack_networking_network_v2" "it" { name = "it" }"#;
    let test = r#"
        mock_provider "openstack" {}
        run "unset" {
          assert {
            condition = alltrue([
              openstack_blockstorage_volume_v3.it.snapshot_id == null,
              openstack_compute_instance_v2.it.user_data == null,
              openstack_compute_instance_v2.it.key_pair == null,
              openstack_compute_instance_v2.it.force_delete == null,
              data.openstack_networking_network_v2.it.status == null,
            ])
            error_message = "an unset argument has a value"
          }
        }"#;
    for cli in Cli::BOTH {
        let workspace = Workspace::new(TETRA, cli, &["openstack"]).as_shipped();
        workspace.configure(config);
        workspace.write("unset.tftest.hcl", test);
        assert!(workspace.run(&["test", "-no-color"]).assert_success().stdout.contains("1 passed"));
    }
}

#[test]
fn unset_arguments_are_stored_alike_and_no_spelling_of_them_is_a_change() {
    let config = |more: &str| {
        format!(
            r#"resource "openstack_networking_network_v2" "it" {{
              timeouts {{ delete = "3m" }}
              {more}
            }}
            resource "openstack_networking_subnet_v2" "it" {{
              network_id = openstack_networking_network_v2.it.id
              cidr       = "10.9.0.0/24"
              gateway_ip = ""
            }}
            output "whole" {{ value = [openstack_networking_subnet_v2.it, {NETWORK}.tags] }}"#
        )
    };
    let project = Project::new();
    project
        .member()
        .scenario()
        .as_shipped()
        .step(
            Apply::config(config(""))
                .attr(NETWORK, "description", "")
                .attr(NETWORK, "tags", Value::Null)
                .attr("openstack_networking_subnet_v2.it", "gateway_ip", "10.9.0.1")
                .check(|state| {
                    let limits = json!({"create": 600_000_000_000_u64, "delete": 180_000_000_000_u64});
                    assert_eq!(sdk_timeouts(state, NETWORK), limits);
                }),
        )
        .step(Apply::config(config("description = \"\"\ntags = []\nvalue_specs = {}")).nothing_else())
        .step(Apply::config(config("description = \"text\"")))
        .step(Apply::config(config("")).attr(NETWORK, "description", ""))
        .step(Import::of(["openstack_networking_subnet_v2.it"]))
        .run_both();
}

/// The paths at which two values differ in a way that `counts`.
fn differences(path: &str, pair: [&Value; 2], counts: &dyn Fn(&Value, &Value) -> bool, found: &mut BTreeSet<String>) {
    match pair {
        [Value::Object(theirs), Value::Object(ours)] if theirs.keys().eq(ours.keys()) => {
            theirs
                .iter()
                .for_each(|(name, it)| differences(&format!("{path}.{name}"), [it, &ours[name]], counts, found));
        }
        [Value::Array(theirs), Value::Array(ours)] if theirs.len() == ours.len() => {
            theirs.iter().zip(ours).for_each(|(theirs, ours)| differences(path, [theirs, ours], counts, found));
        }
        [theirs, ours] if counts(theirs, ours) => drop(found.insert(format!("{path}: {theirs}, and in tetra {ours}"))),
        _ => {}
    }
}

fn compare(theirs: &State, ours: &State, addresses: Vec<&str>, counts: &dyn Fn(&Value, &Value) -> bool) {
    let mut found = BTreeSet::new();
    for address in addresses {
        differences(address, [theirs, ours].map(|it| &it.instance(address)["attributes"]), counts, &mut found);
    }
    // It has a key for every volume type on the cloud, which other tests make.
    found.retain(|line| !line.contains("volume_type_quota"));
    // Keystone lists them in the order of a hash set, and tetra by name.
    found.retain(|line| !line.contains("auth_scope_v3.it.roles.role_"));
    assert!(found.is_empty(), "{found:#?}");
}

#[test]
#[ignore = "needs PEERS"]
fn peer_stores_the_same_values_for_a_whole_stack() {
    let config = [include_str!("cluster/other_types.tf"), include_str!("cluster/storage_and_lookups.tf")].concat();
    let refresh = |workspace: &Workspace, implementation| {
        workspace.switch_to(implementation);
        workspace.run(&["apply", "-refresh-only", "-auto-approve", "-json"]).assert_success();
        workspace.state()
    };
    let created = RefCell::new(Vec::new());
    for maker in [Implementation::Upstream, Implementation::Tetra] {
        let project = Project::new();
        example(project.admin())
            .as_shipped()
            .envs([("TF_VAR_name", &*unique("like")), ("TF_VAR_controllers", "1"), ("TF_VAR_workers", "1")])
            .file("disk.raw", "boot me")
            .step(maker)
            .step(Apply::config(config.clone()).never_settles())
            .step(Step::custom(|workspace| {
                created.borrow_mut().push(workspace.state());
                let theirs = refresh(workspace, Implementation::Upstream);
                let ours = refresh(workspace, Implementation::Tetra);
                compare(&theirs, &ours, theirs.addresses(), &|theirs, ours| theirs != ours);
                workspace.switch_to(Implementation::Upstream);
                workspace.run(&["show", "-json"]).assert_success();
                workspace.switch_to(Implementation::Tetra);
            }))
            .step(Plan::empty())
            .run(Cli::Terraform);
    }
    let created = created.borrow();
    compare(&created[0], &created[1], created[0].managed(), &|theirs, ours| theirs.is_null() != ours.is_null());
}
