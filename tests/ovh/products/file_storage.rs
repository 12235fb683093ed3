//! What guards the files of partitions and shares.

use serde_json::{Value, json};
use tetra_harness::Action::Replace;
use tetra_harness::{Apply, Cli, Fail, Plan, Step};
use tetra_ovh_sim::{Effect, Fault};

use crate::support::*;

const EFS: &str = "0e1f5a52-8c3d-4b7e-9a10-6d2c4f8b1e37";
const SHARE: &str = "ovh_storage_efs_share.it";

fn storage(name: &str) -> String {
    format!(
        r#"resource "ovh_dedicated_nasha_partition" "it" {{
          service_name = "zpool-128894"
          name         = "{name}"
          protocol     = "NFS"
          size         = 20
        }}
        resource "ovh_storage_efs_share" "it" {{
          service_name     = "{EFS}"
          mount_point_name = "{name}"
          snapshot_id      = "9c3e6a18-5b2f-4d70-8e41-a7d0f2c5b396"
          protocol         = "NFS"
          size             = 100
        }}"#
    )
}

fn ceph_rule(label: &str) -> String {
    format!(
        r#"resource "ovh_dedicated_ceph_acl" "{label}" {{
          service_name = "94d8a3f0-6c1b-4e27-b5d9-0f7e2a4c8b63"
          network      = "203.0.113.0"
          netmask      = "255.255.255.0"
        }}
        "#
    )
}

#[test]
fn files_are_not_lost_unannounced() {
    let cloud = simulator();
    let as_if_upstream_stored_it = Step::custom(|workspace| {
        let mut state: Value = serde_json::from_str(&workspace.read("terraform.tfstate")).unwrap();
        for resource in state["resources"].as_array_mut().unwrap() {
            resource["instances"][0].as_object_mut().unwrap().remove("private");
        }
        workspace.write("terraform.tfstate", state.to_string());
    });
    scenario(&cloud)
        .step(Apply::config(storage("media")))
        .step(Step::outside(|state| {
            cloud.alter(&format!("/storage/netapp/{EFS}/share/{}", state.id(SHARE)), &json!({ "snapshotID": null }));
        }))
        .step(Plan::empty())
        .step(
            Plan::config(storage("films"))
                .expect(SHARE, Replace)
                .warns("the share's files will be lost")
                .warns("the partition's files and snapshots will be lost"),
        )
        .step(as_if_upstream_stored_it)
        .step(Fail::plan(storage("films"), "Upstream never applied such a change"))
        .step(Plan::config(""))
        .run(Cli::Tofu);
}

#[test]
fn a_ceph_rule_reports_its_task_and_takes_over_no_other() {
    let cloud = simulator();
    scenario(&cloud)
        .step(arm(&cloud, [Fault::on("POST", "/acl", Effect::FailTasks(Vec::new()))]))
        .step(Fail::apply(ceph_rule("first"), "ended in status FAILED"))
        .step(Apply::again())
        .step(Fail::apply(ceph_rule("first") + &ceph_rule("second"), "exists already"))
        .run(Cli::Tofu);
}
