//! What others stored is neither taken over nor overwritten.

use tetra_harness::{Apply, Cli, Fail, Fault, Gate, Plan, Rule, Step, Workspace};

use super::{CONTAINER, OBJECT, assert_headers, container, fetch, object, store};
use crate::support::Service::ObjectStore;
use crate::support::{Project, TETRA};

#[test]
fn what_existed_before_is_managed_only_once_imported() {
    let project = Project::new();
    let api = &project.member().api;
    store(api, "/shared", "");
    store(api, "/shared/a", "same");
    let public = container("shared", "container_read = \".r:*\"\nforce_destroy = true");
    let imported = format!("{public}import {{\nto = {CONTAINER}\nid = \"shared\"\n}}\n");
    let is_untouched = |_: &_| assert_headers(&fetch(api, "/shared"), &[("x-container-read", None)]);
    project
        .member()
        .scenario()
        .step(Fail::apply(&public, "exists already").and("id = \"shared\"").absent(CONTAINER).check(is_untouched))
        .step(
            Fail::apply(imported + &object("a", "content = \"same\""), "exists already")
                .and("id = \"shared/a\"")
                .absent(OBJECT)
                .attr(CONTAINER, "id", "shared"),
        )
        .check_destroyed(|_| assert_eq!(fetch(api, "/shared").status, 404))
        .run(Cli::Tofu);
}

#[test]
fn whoever_takes_the_name_first_keeps_it() {
    let project = Project::new();
    let api = &project.member().api;
    let (proxy, provider) = project.member().behind_proxy(ObjectStore);
    store(api, "/other", "");
    let gate = Gate::default();
    proxy.add(Rule::new("PUT", "*", Fault::HoldBefore(gate.clone())).times(2));
    let workspace = Workspace::new(TETRA, Cli::Tofu, &["openstack"]);
    let in_other = object("a", "content = \"same\"").replace(&format!("{CONTAINER}.name"), "\"other\"");
    workspace.configure(provider + &container("raced", "container_read = \".r:*\"") + &in_other);
    let mut apply = workspace.spawn(&["apply", "-auto-approve", "-json"]);
    apply.wait_until("both names were found free", |_| gate.arrived() == 2);
    store(api, "/raced", "");
    store(api, "/other/a", "same");
    gate.open();
    apply.wait().assert_error("\"raced\" exists already").assert_error("\"other/a\" exists already");
    assert!(workspace.state().managed().is_empty());
    assert_headers(&fetch(api, "/raced"), &[("x-container-read", None)]);
}

#[test]
fn nobody_is_overwritten_unseen() {
    let project = Project::new();
    let api = &project.member().api;
    let config = |settings: &str, arguments: &str| container("shared", settings) + &object("a", arguments);
    let holds = |content: &'static str| move |_: &_| assert_eq!(fetch(api, "/shared/a").text(), content);
    let post = |path: &'static str, name: &'static str, value: &'static str| {
        Step::outside(move |_| drop(api.call(ObjectStore, "POST", path).header(name, value).succeed()))
    };
    let stale = |config: String| Fail::apply(config, "since the plan").arg("-refresh=false");
    let (one, labelled) = ("content = \"one\"", "content = \"one\"\nmetadata = { team = \"a\" }");
    project
        .member()
        .scenario()
        .step(Apply::config(config("", one)))
        .step(Fail::apply(config("", "source = \"missing.txt\""), "missing.txt").attr(OBJECT, "content", "one"))
        .step(Fail::apply(config("", "source = \"main.tf\"\netag = md5(\"other\")"), "etag").check(holds("one")))
        .step(post("/shared", "x-container-read", "their:reader"))
        .step(stale(config("container_read = \".r:*\"", one)).and("container_read"))
        .step(post("/shared/a", "content-type", "text/theirs"))
        .step(stale(config("", "content = \"one\"\ncontent_type = \"text/ours\"")).and("content_type"))
        .step(post("/shared", "x-container-meta-team", "theirs"))
        .step(
            Apply::config(config("container_read = \"their:reader\"\nmetadata = { Team = \"a\" }", labelled))
                .arg("-refresh=false")
                .warns("\"Team\" was set outside")
                .check(|_| assert_headers(&fetch(api, "/shared/a"), &[("content-type", Some("text/theirs"))])),
        )
        .step(Step::outside(|_| store(api, "/shared/a", "newer")))
        .step(stale(config("", "content = \"two\"")).check(holds("newer")))
        .step(Plan::config(container("shared", "")).warns("will be deleted"))
        .run(Cli::Tofu);
}

#[test]
fn no_plan_prints_the_sync_key_and_a_container_without_one_is_not_marked() {
    for cli in Cli::BOTH {
        let project = Project::new();
        let workspace = Workspace::new(TETRA, cli, &["openstack"]).as_shipped();
        let apply = |settings: &str, more: &str| {
            workspace.configure(project.member().provider("") + &container("synced", settings) + more);
            workspace.run(&["apply", "-auto-approve", "-no-color"]).assert_success()
        };
        apply("", &format!("output \"whole\" {{ value = {CONTAINER} }}"));
        for settings in ["container_sync_key = \"first-secret\"", "container_sync_key = \"second-secret\"", ""] {
            let printed = apply(settings, "");
            assert!(printed.mentions("container_sync_key") && !printed.mentions("-secret"), "{printed}");
        }
        workspace.destroy().assert_success();
    }
}
