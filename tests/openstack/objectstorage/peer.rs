//! State that moves between upstream and tetra.

use tetra_harness::{Apply, Cli, Fail, Implementation, Plan, Step};

use super::{OBJECT, container, fetch, object, store};
use crate::support::Service::ObjectStore;
use crate::support::{Project, each_hand_over};

fn hand_over(from: Implementation, to: Implementation, cli: Cli) {
    let project = Project::new();
    let settings = r#"
        container_read     = ".r:*"
        container_sync_to  = "http://127.0.0.1/v1/AUTH_other/copy"
        content_type       = "application/json"
        metadata           = { Temp-URL-Key = "k", cost-centre = "7" }
    "#;
    let config = [
        container("site", settings),
        object("a", "content = \"one\"\nmetadata = { Owner = \"docs\" }\ndelete_at = \"2099-01-01T02:00:00+02:00\""),
        object("file", "source = \"page.html\"\netag = filemd5(\"page.html\")\ndelete_after = 3600"),
        object("copy", &format!("copy_from = {OBJECT}.id")),
        object("whole", &format!("object_manifest = {OBJECT}.id")),
        format!(
            r#"
            resource "openstack_objectstorage_container_v1" "versioned" {{
              name          = "versioned"
              versioning    = true
              force_destroy = true
            }}
            resource "openstack_objectstorage_container_v1" "legacy" {{
              name = "legacy"
              versioning_legacy {{
                type     = "history"
                location = {OBJECT}.container_name
              }}
            }}
            resource "openstack_objectstorage_account_v1" "a" {{
              metadata = {{ team = "storage" }}
            }}
            resource "openstack_objectstorage_tempurl_v1" "a" {{
              container = {OBJECT}.container_name
              object    = "a"
              ttl       = 3600
            }}"#
        ),
    ];
    project
        .member()
        .scenario()
        .file("page.html", "<p>one</p>")
        .step(from)
        .step(Apply::config(config.concat()))
        .step(to)
        .step(Plan::empty())
        .check_destroyed(|_| assert_eq!(fetch(&project.member().api, "/site").status, 404))
        .run(cli);
}

#[test]
#[ignore = "needs PEERS"]
fn peer_state_moves_both_ways() {
    each_hand_over(hand_over);
}

#[test]
#[ignore = "needs PEERS"]
fn peer_what_upstream_left_alone_is_undone_only_once_accepted() {
    let project = Project::new();
    let api = &project.member().api;
    let config = |name| container(name, "container_read = \".r:*\"") + &object("a", "content = \"seed\"");
    let types = "openstack_objectstorage_container_v1,openstack_objectstorage_object_v1";
    project
        .member()
        .scenario()
        .step(Implementation::Upstream)
        .step(Apply::config(config("site")))
        .step(Implementation::Tetra)
        .step(Fail::plan(config("renamed"), "ignores a new `name`"))
        .step(Step::outside(|_| store(api, "/site/a", "theirs")))
        .step(Fail::plan(config("site"), "content was changed outside"))
        .step(Step::outside(|_| {
            api.call(ObjectStore, "POST", "/site").header("x-remove-container-read", "x").succeed();
        }))
        .step(Fail::plan(config("site"), "`container_read` was changed outside"))
        .step(Step::custom(|workspace| workspace.set_env("TETRA_ACCEPT", types)))
        .step(Apply::config(config("site")).check(|_| assert_eq!(fetch(api, "/site/a").text(), "seed")))
        .run(Cli::Tofu);
}
