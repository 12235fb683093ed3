//! Links, singletons and list entries outlive the resources that held them before.

use tetra_harness::{Cli, Workspace};

use crate::support::{Project, Service};

const TETRA: &str = env!("CARGO_BIN_EXE_tetra");

const BASE: &str = r#"
    resource "openstack_networking_network_v2" "it" {}
    resource "openstack_networking_subnet_v2" "it" {
      network_id = openstack_networking_network_v2.it.id
      cidr       = "10.7.0.0/24"
    }
    resource "openstack_networking_port_v2" "it" {
      network_id = openstack_networking_subnet_v2.it.network_id
    }
    resource "openstack_networking_secgroup_v2" "it" {
      count = 3
      name  = "group-${count.index}"
    }
"#;

/// Holds the groups, and the account's keys, of these numbers.
fn holders(name: &str, numbers: &str) -> String {
    format!(
        r#"resource "openstack_networking_port_secgroup_associate_v2" "{name}" {{
          port_id            = openstack_networking_port_v2.it.id
          security_group_ids = [for n in {numbers} : openstack_networking_secgroup_v2.it[n].id]
          lifecycle {{ create_before_destroy = true }}
        }}
        resource "openstack_objectstorage_account_v1" "{name}" {{
          metadata = {{ for n in {numbers} : "key${{n}}" => "on" }}
          lifecycle {{ create_before_destroy = true }}
        }}"#
    )
}

#[test]
fn only_what_no_successor_holds_is_removed() {
    let project = Project::new();
    let user = project.member();
    let workspace = Workspace::new(TETRA, Cli::Tofu, &["openstack"]);
    let apply = |holders: String, options: &[&str]| {
        workspace.configure(format!("{}\n{BASE}{holders}", user.provider("")));
        workspace.run(&[&["apply", "-auto-approve"], options].concat()).assert_success();
        let state = workspace.state();
        let port =
            user.api.get(Service::Network, &format!("/v2.0/ports/{}", state.id("openstack_networking_port_v2.it")));
        let account = user.api.call(Service::ObjectStore, "HEAD", "").succeed();
        [0, 1, 2].map(|n| {
            let group = state.id(&format!("openstack_networking_secgroup_v2.it[{n}]"));
            let is_on_port = port["port"]["security_groups"].as_array().unwrap().contains(&group.into());
            assert_eq!(account.header(&format!("x-account-meta-key{n}")).is_some(), is_on_port, "number {n}");
            is_on_port
        })
    };

    assert_eq!(apply(holders("old", "[0, 1]"), &[]), [true, true, false]);
    let replace = [
        "-replace=openstack_networking_port_secgroup_associate_v2.old",
        "-replace=openstack_objectstorage_account_v1.old",
    ];
    assert_eq!(apply(holders("old", "[0, 1]"), &replace), [true, true, false]);
    assert_eq!(apply(holders("new", "[1, 2]"), &[]), [false, true, true]);
    workspace.destroy().assert_success();
}
