//! What an administrator manages: volume types, who may use them, their QoS, and quotas.

use serde_json::json;
use tetra_harness::Action::*;
use tetra_harness::{Apply, Cli, Fail, Fault, Import, Rule, State, Step};

use crate::support::Service::Volume;
use crate::support::{Project, lab, scenario, unique};

const TYPE: &str = "openstack_blockstorage_volume_type_v3.a";
const ACCESS: &str = "openstack_blockstorage_volume_type_access_v3.a";
const QOS: &str = "openstack_blockstorage_qos_v3.a";
const ASSOCIATION: &str = "openstack_blockstorage_qos_association_v3.a";
const QUOTAS: &str = "openstack_blockstorage_quotaset_v3.a";

pub fn config(name: &str, project: &str, of_type: &str, of_qos: &str) -> String {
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
fn types_with_their_access_and_qos() {
    let project = Project::new();
    let api = &project.admin().api;
    let (proxy, provider) = project.admin().behind_proxy(Volume);
    let name = unique("tier");
    let first =
        config(&name, &project.id, r#"extra_specs = { a = "1", "b:c" = "2" }"#, r#"specs = { x = "1", y = "2" }"#);
    let second = config(
        &name,
        &project.id,
        "description = \"Tier\"\nextra_specs = { a = \"3\", d = \"4\" }",
        "consumer = \"front-end\"\nspecs = { x = \"3\", z = \"4\" }",
    );
    let type_path = |state: &State| format!("/types/{}", state.id(TYPE));
    let qos_path = |state: &State| format!("/qos-specs/{}", state.id(QOS));
    let is_second = |state: &State| {
        let found = api.get(Volume, &type_path(state))["volume_type"].take();
        assert_eq!((&found["description"], &found["extra_specs"]), (&json!("Tier"), &json!({"a": "3", "d": "4"})));
        assert_eq!(found["qos_specs_id"], state.id(QOS));
        assert!(project.member().api.find(Volume, &type_path(state)).is_some());
        let qos = api.get(Volume, &qos_path(state))["qos_specs"].take();
        assert_eq!((&qos["consumer"], &qos["specs"]), (&json!("front-end"), &json!({"x": "3", "z": "4"})));
    };
    for path in ["*/types", "*/qos-specs", "*/action"] {
        proxy.add(Rule::new("POST", path, Fault::ResetAfter));
    }
    scenario(provider)
        .step(Apply::config(first).attr(TYPE, "is_public", false).attr(QOS, "consumer", "back-end"))
        .step(Apply::config(second).expect_all([TYPE, QOS], Update).nothing_else().check(is_second))
        .step(Import::all())
        .step(
            Apply::after_drift(|state| {
                api.post(Volume, &(type_path(state) + "/extra_specs"), json!({"extra_specs": {"e": "5"}}));
                api.post(
                    Volume,
                    &(type_path(state) + "/action"),
                    json!({"removeProjectAccess": {"project": project.id}}),
                );
                api.put(Volume, &qos_path(state), json!({"qos_specs": {"consumer": "both"}}));
                api.get(Volume, &(qos_path(state) + "/disassociate_all"));
            })
            .expect_all([TYPE, QOS], Update)
            .expect_all([ACCESS, ASSOCIATION], Create)
            .check(is_second),
        )
        .check_destroyed(|state| {
            assert_eq!((api.find(Volume, &type_path(state)), api.find(Volume, &qos_path(state))), (None, None));
        })
        .run(Cli::Tofu);
    proxy.assert_all_fired();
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
        // An import cannot know which types the configuration names, so it reads them all.
        .step(Import::all().ignoring(QUOTAS, &["volume_type_quota"]))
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
