//! What an administrator manages: volume types, who may use them, their QoS, and quotas.

use serde_json::json;
use tetra_harness::Action::*;
use tetra_harness::{Apply, Cli, Fail, Step};

use crate::support::Service::Volume;
use crate::support::{Project, lab, unique};

const TYPE: &str = "openstack_blockstorage_volume_type_v3.a";
const QOS: &str = "openstack_blockstorage_qos_v3.a";
const QUOTAS: &str = "openstack_blockstorage_quotaset_v3.a";

fn config(name: &str, project: &str, of_type: &str, of_qos: &str) -> String {
    format!(
        r#"
        resource "openstack_blockstorage_volume_type_v3" "a" {{
          name = "{name}"
          {of_type}
        }}
        resource "openstack_blockstorage_volume_type_access_v3" "a" {{
          volume_type_id = {TYPE}.id
          project_id     = "{project}"
        }}
        resource "openstack_blockstorage_qos_v3" "a" {{
          name = "{name}"
          {of_qos}
        }}
        resource "openstack_blockstorage_qos_association_v3" "a" {{
          qos_id         = {QOS}.id
          volume_type_id = {TYPE}.id
        }}
        "#
    )
}

#[test]
fn access_to_a_type_that_was_made_public_is_gone() {
    let project = Project::new();
    let api = &project.admin().api;
    let make_public = |state: &tetra_harness::State| {
        api.put(Volume, &format!("/types/{}", state.id(TYPE)), json!({"volume_type": {"is_public": true}}));
    };
    project
        .admin()
        .scenario()
        .step(Apply::config(config(&unique("tier"), &project.id, "", "")).attr(TYPE, "is_public", false))
        .step(Step::outside(make_public))
        .step(Apply::config("").arg("-refresh=false").expect("openstack_blockstorage_volume_type_access_v3.a", Delete))
        .run(Cli::Tofu);
}

#[test]
fn quotas_are_set_by_an_administrator_and_read_by_a_member() {
    let project = Project::new();
    let path = format!("/os-quota-sets/{}", project.id);
    let quota = |name: &str| lab::admin().get(Volume, &path)["quota_set"][name].take();
    let quotas = |arguments: &str| {
        format!(
            "resource \"openstack_blockstorage_quotaset_v3\" \"a\" {{\nproject_id = \"{}\"\n{arguments}\n}}",
            project.id
        )
    };
    let all = "volumes = 5\nsnapshots = 0\ngigabytes = -1\nper_volume_gigabytes = 7\nbackups = 8\nbackup_gigabytes = 9\n\
               groups = 3\nvolume_type_quota = { volumes_multiattach = 2 }";
    let found = "data.openstack_blockstorage_quotaset_v3.a";
    project
        .admin()
        .scenario()
        .step(Apply::config(quotas("volumes = 4")).attr(QUOTAS, "id", format!("{}/{}", project.id, lab::REGION)))
        .step(Apply::config(quotas(all)).expect(QUOTAS, Update).check(|_| {
            assert_eq!(["volumes", "snapshots", "gigabytes", "volumes_multiattach"].map(quota), [5, 0, -1, 2]);
        }))
        .step(
            Apply::after_drift(|_| {
                drop(lab::admin().put(Volume, &path, json!({"quota_set": {"volumes_multiattach": 6}})))
            })
            .check(|_| assert_eq!(quota("volumes_multiattach"), 2)),
        )
        .step(Step::custom(|workspace| workspace.write("preamble.tf", project.member().provider(""))))
        .step(Fail::apply(quotas("volumes = 50"), "403").attr(QUOTAS, "volumes", 5))
        .step(
            Apply::config(format!(
                r#"data "openstack_blockstorage_quotaset_v3" "a" {{ project_id = "{}" }}"#,
                project.id
            ))
            .attr(found, "volumes", 5)
            .attr(found, "groups", 3)
            .attr(found, "volume_type_quota.volumes_multiattach", "2"),
        )
        .run(Cli::Tofu);
}
