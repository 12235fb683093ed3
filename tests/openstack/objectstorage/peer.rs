//! Taking over what upstream has left.

use tetra_harness::{Apply, Cli, Fail, Implementation, Step};

use super::{container, fetch, object, store};
use crate::support::Project;
use crate::support::Service::ObjectStore;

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
