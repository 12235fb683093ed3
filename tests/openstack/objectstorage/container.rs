//! Containers.

use serde_json::json;
use tetra_harness::Action::*;
use tetra_harness::{Apply, Cli, Fail, Fault, Import, Plan, Rule, Step};

use super::{CONTAINER, assert_headers, container, fetch, store};
use crate::support::Service::ObjectStore;
use crate::support::{Project, scenario};

#[test]
fn settings_are_applied_read_back_and_removed() {
    let project = Project::new();
    let api = &project.member().api;
    // Swift respells the ACL and the metadata keys.
    let full = r#"
        container_read     = ".referrer:*, .rlistings"
        container_write    = "other:writer"
        container_sync_to  = "http://127.0.0.1/v1/AUTH_other/copy"
        container_sync_key = "sync-secret"
        storage_policy     = "Silver"
        metadata           = { Team = "storage", cost_centre = "é 7" }
    "#;
    let (name, path) = ("logs & more?", "/logs%20&%20more%3F");
    let is_full = |_: &_| {
        assert_headers(
            &fetch(api, path),
            &[
                ("x-container-read", Some(".r:*,.rlistings")),
                ("x-container-write", Some("other:writer")),
                ("x-container-sync-key", Some("sync-secret")),
                ("x-storage-policy", Some("silver")),
                ("x-container-meta-team", Some("storage")),
                ("x-container-meta-cost-centre", Some("é 7")),
            ],
        );
    };
    let write_only = "container_sync_key_wo = \"sync-secret\"\ncontainer_sync_key_wo_version = 1\nforce_destroy = true";
    project
        .member()
        .scenario()
        .secrets(["sync-secret"])
        .step(Apply::config(container(name, full)).no_warnings().attr(CONTAINER, "id", name).check(is_full))
        .step(
            Apply::after_drift(|_| {
                let post = api.call(ObjectStore, "POST", path).header("x-remove-container-read", "x");
                post.header("x-container-meta-team", "other").header("x-container-meta-theirs", "kept").succeed();
            })
            .expect(CONTAINER, Update)
            .check(is_full),
        )
        .step(Apply::config(container(name, "")).expect(CONTAINER, Update).check(|_| {
            let removed = ["read", "write", "sync-to", "sync-key", "meta-team", "meta-cost-centre"];
            let reply = fetch(api, path);
            assert_eq!(removed.map(|name| reply.header(&format!("x-container-{name}"))), [const { None }; 6]);
            assert_headers(&reply, &[("x-container-meta-theirs", Some("kept"))]);
        }))
        .step(
            Apply::config(container(name, write_only))
                .not_in_state("sync-secret")
                .check(|_| assert_headers(&fetch(api, path), &[("x-container-sync-key", Some("sync-secret"))])),
        )
        .step(Plan::config(container("renamed", "")).expect(CONTAINER, Replace).warns("`name`").warns("every object"))
        .run(Cli::Terraform);
}

#[test]
fn versioning_changes_kind_and_force_destroy_takes_every_version() {
    let project = Project::new();
    let api = &project.member().api;
    store(api, "/old%20versions", "");
    let legacy = |kind: &str| {
        container("data", &format!("versioning_legacy {{\ntype = \"{kind}\"\nlocation = \"old versions\"\n}}"))
    };
    let has = |header: &'static str| {
        move |_: &_| {
            let reply = fetch(api, "/data");
            let kinds = ["x-versions-location", "x-history-location", "x-versions-enabled"];
            let active = kinds.into_iter().filter(|kind| reply.header(kind).is_some_and(|value| value != "False"));
            assert_eq!(active.collect::<Vec<_>>(), [header]);
        }
    };
    project
        .member()
        .scenario()
        .step(Apply::config(legacy("versions")).check(has("x-versions-location")))
        .step(Apply::config(legacy("History")).check(has("x-history-location")))
        .step(Apply::config(container("data", "versioning = true")).check(has("x-versions-enabled")))
        .step(Step::outside(|_| {
            for (name, content) in [("a", "1"), ("a", "2"), ("b/c%20d", "3"), ("gone", "4")] {
                store(api, &format!("/data/{name}"), content);
            }
            api.delete(ObjectStore, "/data/gone");
        }))
        .step(Fail::destroy("force_destroy"))
        .step(Apply::config(container("data", "force_destroy = true")).expect(CONTAINER, Update))
        .step(Step::outside(|_| store(api, "/data/unversioned", "5")))
        .check_destroyed(|_| assert_eq!(fetch(api, "/data").status, 404))
        .run(Cli::Tofu);
}

#[test]
fn force_destroy_deletes_in_bulk_where_the_cluster_can() {
    let names = ["plain", "%20padded%20", "a/b%0Aother/kept", "50%25", "%C3%BC%3F%23"];
    // The second is what Swift answers without the middleware, and the third with a lower limit.
    for (refusal, single_deletes) in [(None, 0), (Some(204), names.len()), (Some(413), names.len())] {
        let project = Project::new();
        let api = &project.member().api;
        let (proxy, provider) = project.member().behind_proxy(ObjectStore);
        store(api, "/other", "");
        store(api, "/other/kept", "");
        scenario(provider)
            .step(Apply::config(container("my data", "force_destroy = true")))
            .step(Step::outside(|_| {
                names.iter().for_each(|name| store(api, &format!("/my%20data/{name}"), "x"));
                refusal.iter().for_each(|status| proxy.add(Rule::new("POST", "*", Fault::status(*status))));
            }))
            .check_destroyed(|_| assert_eq!(fetch(api, "/my%20data").status, 404))
            .run(Cli::Tofu);
        assert_eq!(proxy.matching("DELETE", "*/my%20data/*").len(), single_deletes, "{refusal:?}");
        assert_eq!(fetch(api, "/other/kept").status, 200);
    }
}

#[test]
fn state_of_the_first_schema_version_is_upgraded() {
    let project = Project::new();
    let api = &project.member().api;
    api.call(ObjectStore, "PUT", "/archive").succeed();
    api.call(ObjectStore, "PUT", "/data").header("x-versions-location", "archive").succeed();
    let attributes = json!({
        "id": "data", "name": "data", "region": "RegionOne", "force_destroy": false, "storage_policy": "gold",
        "versioning": [{"type": "versions", "location": "archive"}],
    });
    let state = json!({"version": 4, "serial": 1, "lineage": "old", "terraform_version": "1.0.0", "resources": [{
        "mode": "managed", "type": "openstack_objectstorage_container_v1", "name": "a",
        "provider": format!("provider[\"{}\"]", tetra_harness::upstream_source("openstack")),
        "instances": [{"schema_version": 0, "attributes": attributes}],
    }]});
    let config = container("data", "versioning_legacy {\ntype = \"versions\"\nlocation = \"archive\"\n}");
    project
        .member()
        .scenario()
        .file("terraform.tfstate", state.to_string())
        .file("main.tf", config)
        .step(Plan::empty())
        .check_destroyed(|_| assert_eq!(fetch(api, "/data").status, 404))
        .run(Cli::Tofu);
}

#[test]
fn validate_names_each_mistake() {
    let config = r#"
        resource "openstack_objectstorage_container_v1" "a" {
          name       = "a/b"
          metadata   = { "two words" = "x" }
          versioning = true
          versioning_legacy {
            type     = "ancient"
            location = "x"
          }
        }
        resource "openstack_objectstorage_object_v1" "a" {
          container_name = "a"
          name           = "empty"
          delete_at      = "tomorrow"
          metadata       = { Team = "x", team = "y" }
        }
        resource "openstack_objectstorage_tempurl_v1" "a" {
          container = "a"
          object    = "b"
          ttl       = 0
          method    = "patch"
          digest    = "md5"
        }"#;
    let mistakes = ["two words", "versioning_legacy", "history", "RFC 3339", "same key", "ttl", "patch", "sha256"];
    scenario("").step(mistakes.into_iter().fold(Fail::validate(config, "slash"), Fail::and)).run(Cli::Tofu);
}

#[test]
fn secrets_that_were_set_outside_stay_there_and_out_of_state() {
    let project = Project::new();
    let api = &project.member().api;
    let set = |header: &'static str| {
        Step::outside(move |_| drop(api.call(ObjectStore, "POST", "/a").header(header, "theirs").succeed()))
    };
    project
        .member()
        .scenario()
        .step(Apply::config(container("a", "")))
        .step(set("x-container-meta-temp-url-key"))
        .step(Import::all())
        .step(set("x-container-sync-key"))
        .step(Apply::again().nothing_else().not_in_state("theirs"))
        .run(Cli::Tofu);
}
