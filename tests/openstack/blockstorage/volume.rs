//! Volumes, and looking them up.

use serde_json::json;
use tetra_harness::Action::*;
use tetra_harness::{Apply, Cli, Fail, Import, Plan, Step};

use super::{VOLUME, attach_to_host, count, detach_all, make, show, volume};
use crate::support::Service::{Compute, Volume};
use crate::support::{Project, lab, scenario, unique};

#[test]
fn plans_warn_before_a_volumes_data_is_lost() {
    let project = Project::new();
    let api = &project.member().api;
    let second = "size = 2\nname = \" two \"";
    project
        .member()
        .scenario()
        .step(Apply::config(volume(second)).no_warnings().attr(VOLUME, "volume_type", "__DEFAULT__"))
        .step(
            Plan::config(volume(&format!("{second}\nimage_id = \"{}\"", lab::image_id())))
                .expect(VOLUME, Replace)
                .warns("image_id")
                .warns("data"),
        )
        .step(Plan::config(volume("size = 1")).expect(VOLUME, Update).warns("data is lost"))
        .step(Fail::apply(volume("size = 1"), "cannot shrink").attr(VOLUME, "size", 2).attr(VOLUME, "name", " two "))
        .check_destroyed(|_| assert_eq!(count(api), 0))
        .run(Cli::Terraform);
}

#[test]
fn volumes_come_from_every_source_and_are_found_again() {
    let project = Project::new();
    let member = project.member();
    let api = &member.api;
    let image = lab::image_id();
    let origin =
        make(api, "volume", json!({"size": 1, "name": "origin", "imageRef": image, "metadata": {"a:b": "it's a&b"}}));
    make(api, "snapshot", json!({"volume_id": origin, "name": "nightly"}));
    let newest = make(api, "snapshot", json!({"volume_id": origin, "name": "nightly", "description": "newest"}));
    let backup = make(api, "backup", json!({"volume_id": origin}));
    let config = format!(
        r#"
        data "openstack_blockstorage_availability_zones_v3" "all" {{}}
        data "openstack_blockstorage_snapshot_v3" "newest" {{
          name        = "nightly"
          most_recent = true
        }}
        data "openstack_blockstorage_volume_v3" "origin" {{
          metadata = {{ "a:b" = "it's a&b" }}
          bootable = true
        }}
        resource "openstack_blockstorage_volume_v3" "image" {{
          size              = 1
          image_id          = "{image}"
          availability_zone = data.openstack_blockstorage_availability_zones_v3.all.names[0]
        }}
        resource "openstack_blockstorage_volume_v3" "snapshot" {{
          size        = 1
          snapshot_id = data.openstack_blockstorage_snapshot_v3.newest.id
        }}
        resource "openstack_blockstorage_volume_v3" "clone" {{
          size          = 2
          source_vol_id = data.openstack_blockstorage_volume_v3.origin.id
        }}
        resource "openstack_blockstorage_volume_v3" "backup" {{
          size      = 1
          backup_id = "{backup}"
          metadata  = {{ restored = "yes" }}
        }}
        resource "openstack_blockstorage_volume_v3" "hinted" {{
          size = 1
          scheduler_hints {{
            same_host             = ["{origin}"]
            additional_properties = {{ rack = "7" }}
          }}
        }}
        "#
    );
    let (proxy, provider) = member.behind_proxy(Volume);
    let (found, hinted) = ("data.openstack_blockstorage_volume_v3.origin", "openstack_blockstorage_volume_v3.hinted");
    let ambiguous = r#"
        data "openstack_blockstorage_snapshot_v3" "two" { name = "nightly" }
        data "openstack_blockstorage_volume_v3" "none" {
          name        = "origin"
          volume_type = "multiattach"
        }"#;
    scenario(provider)
        .step(Fail::plan(ambiguous, "most_recent").and("No volume"))
        .step(
            Apply::config(config)
                .attr("data.openstack_blockstorage_snapshot_v3.newest", "id", newest.as_str())
                .attr("data.openstack_blockstorage_snapshot_v3.newest", "description", "newest")
                .attr(found, "name", "origin")
                .attr(found, "size", 1)
                .check(|state| {
                    let made = |name: &str| show(api, &state.id(&format!("openstack_blockstorage_volume_v3.{name}")));
                    assert_eq!(made("image")["volume_image_metadata"]["image_id"], image);
                    assert_eq!(made("snapshot")["snapshot_id"], newest);
                    assert_eq!(made("clone")["source_volid"], origin);
                    assert_eq!(made("backup")["metadata"], json!({"restored": "yes", "src_backup_id": backup}));
                    let sent = proxy.matching("POST", "*/volumes");
                    let hints: Vec<_> =
                        sent.iter().filter_map(|post| post.json().get("OS-SCH-HNT:scheduler_hints").cloned()).collect();
                    assert_eq!(hints, [json!({"same_host": [origin], "rack": "7"})]);
                }),
        )
        // Cinder does not keep hints, so they are recorded in place: never a reason to replace an imported volume.
        .step(Import::all().ignoring(hinted, &["scheduler_hints"]).then_updates(hinted))
        .check_destroyed(|_| assert_eq!(count(api), 1))
        .run(Cli::Tofu);
}

/// B14
#[test]
fn an_attached_volume_grows_in_place_when_allowed() {
    let project = Project::new();
    let api = &project.member().api;
    let (proxy, provider) = project.member().behind_proxy(Volume);
    let sized = |size: u8, more: &str| volume(&format!("size = {size}\nmetadata = {{ a = \"1\" }}\n{more}"));
    scenario(provider)
        .step(Apply::config(sized(1, "")))
        .step(Step::outside(|state| attach_to_host(api, &state.id(VOLUME), "elsewhere")))
        .step(Fail::apply(sized(2, ""), "enable_online_resize").attr(VOLUME, "size", 1))
        .step(
            Apply::config(sized(2, "enable_online_resize = true"))
                .expect(VOLUME, Update)
                .attr(VOLUME, "attachment.0.device", "/dev/vdz")
                .check(|state| {
                    let found = show(api, &state.id(VOLUME));
                    assert_eq!((&found["size"], &found["status"]), (&json!(2), &json!("in-use")));
                    let sent = proxy.matching("POST", "*/action");
                    assert_eq!(sent[0].header("openstack-api-version"), Some("volume 3.42"));
                }),
        )
        .step(Fail::destroy("attached to a host"))
        .step(Step::outside(|state| detach_all(api, &state.id(VOLUME))))
        .run(Cli::Tofu);
}

/// B15
#[test]
fn a_new_type_is_applied_in_place_or_refused() {
    let project = Project::new();
    let api = &project.member().api;
    let new_type = |name: &str, backend: &str| {
        let fields = json!({"name": name, "extra_specs": {"volume_backend_name": backend}});
        lab::admin().create(Volume, "/types", "volume_type", fields)
    };
    let (fast, homeless) = (unique("fast"), unique("homeless"));
    let fast_id = new_type(&fast, "lab");
    new_type(&homeless, "nowhere");
    let typed = |name: &str| volume(&format!("size = 1\nvolume_type = \"{name}\""));
    let is_fast = |state: &tetra_harness::State| assert_eq!(show(api, &state.id(VOLUME))["volume_type"], fast);
    project
        .member()
        .scenario()
        .step(Apply::config(volume("size = 1")))
        // By id, though Cinder reports the name.
        .step(Apply::config(typed(&fast_id)).expect(VOLUME, Update).check(is_fast))
        .step(Fail::apply(typed(&homeless), "would not retype").and("volume_retype_policy").check(is_fast))
        .step(Plan::again().expect(VOLUME, Update))
        .check_destroyed(|_| assert_eq!(count(api), 0))
        .run(Cli::Tofu);
}

#[test]
fn destroying_a_volume_detaches_it_from_its_server() {
    let project = Project::new();
    let api = &project.member().api;
    let server = json!({"server": {"name": "host", "flavorRef": "1", "imageRef": lab::image_id(), "networks": "none"}});
    let created = api.call(Compute, "POST", "/servers").header("openstack-api-version", "compute 2.37").json(server);
    let server = format!("/servers/{}", created.succeed().json()["server"]["id"].as_str().unwrap());
    project
        .member()
        .scenario()
        .step(Apply::config(volume("size = 1")))
        .step(Step::outside(|state| {
            let id = state.id(VOLUME);
            api.wait_for(Compute, &server, "/server/status", "ACTIVE");
            api.post(
                Compute,
                &format!("{server}/os-volume_attachments"),
                json!({"volumeAttachment": {"volumeId": id}}),
            );
            api.wait_for(Volume, &format!("/volumes/{id}"), "/volume/status", "in-use");
        }))
        .check_destroyed(|_| assert_eq!(count(api), 0))
        .run(Cli::Tofu);
    api.delete(Compute, &server);
}

#[test]
fn validate_names_each_mistake() {
    let config = r#"
        resource "openstack_blockstorage_volume_v3" "a" {
          size                 = 0
          volume_retype_policy = "sometimes"
          image_id             = "x"
          snapshot_id          = "y"
        }
        resource "openstack_blockstorage_volume_attach_v3" "a" {
          volume_id   = "x"
          host_name   = "h"
          attach_mode = "append"
        }
        resource "openstack_blockstorage_qos_v3" "a" {
          name     = "q"
          consumer = "nobody"
          specs    = { name = "other" }
        }
        resource "openstack_blockstorage_quotaset_v3" "a" {
          project_id        = "p"
          volumes           = -2
          volume_type_quota = { volumes_ssd = "many" }
        }"#;
    let mistakes = ["on-demand", "snapshot_id", "attach_mode", "front-end", "specs", "-2", "volumes_ssd"];
    scenario("").step(mistakes.into_iter().fold(Fail::validate(config, "size"), Fail::and)).run(Cli::Tofu);
}

#[test]
fn terraform_query_finds_volumes() {
    let project = Project::new();
    let api = &project.member().api;
    let wanted = make(api, "volume", json!({"size": 1, "name": "wanted", "metadata": {"team": "a"}}));
    make(api, "volume", json!({"size": 1, "metadata": {"team": "b"}}));
    let query = r#"
        list "openstack_blockstorage_volume_v3" "ours" {
          provider         = openstack
          include_resource = true
          config { metadata = { team = "a" } }
        }"#;
    project
        .member()
        .scenario()
        .file("find.tfquery.hcl", query)
        .step(Step::custom(|workspace| {
            let found = workspace.run(&["query", "-json"]).assert_success().events("list_resource_found");
            let [found] = found.as_slice() else { panic!("expected one volume: {found:?}") };
            assert_eq!(found["list_resource_found"]["identity"]["id"], wanted);
            assert_eq!(found["list_resource_found"]["resource_object"]["name"], "wanted");
        }))
        .run(Cli::Terraform);
}
