//! Manila.

use serde_json::json;
use tetra_harness::{Apply, Cli};

use crate::support::Project;
use crate::support::Service::SharedFileSystem;

#[test]
fn a_share_is_made_from_a_snapshot_that_is_looked_up() {
    let project = Project::new();
    let api = &project.member().api;
    let share = api.create(SharedFileSystem, "/shares", "share", json!({"share_proto": "NFS", "size": 2}));
    api.wait_for(SharedFileSystem, &format!("/shares/{share}"), "/share/status", "available");
    let [nightly, _] = ["nightly", "weekly"].map(|name| {
        let id = api.create(SharedFileSystem, "/snapshots", "snapshot", json!({"share_id": share, "name": name}));
        api.wait_for(SharedFileSystem, &format!("/snapshots/{id}"), "/snapshot/status", "available");
        id
    });
    let config = r#"
        data "openstack_sharedfilesystem_snapshot_v2" "it" {
          name = "nightly"
        }
        resource "openstack_sharedfilesystem_share_v2" "it" {
          name        = "restored"
          share_proto = data.openstack_sharedfilesystem_snapshot_v2.it.share_proto
          size        = data.openstack_sharedfilesystem_snapshot_v2.it.share_size
          snapshot_id = data.openstack_sharedfilesystem_snapshot_v2.it.id
        }"#;
    let restored = "openstack_sharedfilesystem_share_v2.it";
    let apply = Apply::config(config).attr(restored, "snapshot_id", nightly).attr(restored, "size", 2);
    project.member().scenario().step(apply).run(Cli::Tofu);
}
