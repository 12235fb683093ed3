//! Objects.

use tetra_harness::Action::*;
use tetra_harness::{Apply, Cli, Fail, Fault, Import, Matcher, Rule, Step};

use super::{OBJECT, assert_headers, container, fetch, object, store};
use crate::support::Service::ObjectStore;
use crate::support::{Api, Project, lab, scenario, unique};

#[test]
fn content_and_settings_change_without_disturbing_each_other() {
    let project = Project::new();
    let api = &project.member().api;
    let (proxy, provider) = project.member().behind_proxy(ObjectStore);
    let config =
        |arguments: &str| container("site", "") + &object("a", &format!("name = \"docs/ü #1?.txt\"\n{arguments}"));
    let path = "/site/docs/%C3%BC%20%231%3F.txt";
    let dressed = r#"
        content             = "one"
        content_type        = "text/markdown"
        content_disposition = "attachment"
        content_encoding    = "identity"
        delete_at           = "2099-01-01T02:00:00+02:00"
        metadata            = { Owner = "docs" }
    "#;
    let holds = |content: &'static str| {
        move |_: &_| {
            let reply = fetch(api, path);
            assert_eq!(reply.text(), content);
            assert_headers(
                &reply,
                &[
                    ("content-type", Some("text/markdown")),
                    ("content-disposition", Some("attachment")),
                    ("x-delete-at", Some("4070908800")),
                    ("x-object-meta-owner", Some("docs")),
                ],
            );
        }
    };
    let uploads = || proxy.matching("PUT", "*/site/docs/*").len();
    proxy.add(Rule::new("PUT", "*/site/docs/*", Fault::ResetAfter));
    scenario(provider)
        .step(
            Apply::config(config("content = \"one\""))
                .attr(OBJECT, "id", "site/docs/ü #1?.txt")
                .attr(OBJECT, "etag", "f97c5d29941bfb1b2fdab0874906ab82")
                .attr(OBJECT, "content_type", "text/plain")
                .attr(OBJECT, "content_length", 3)
                .check(|_| proxy.clear()),
        )
        .step(
            Apply::config(config(dressed))
                .expect(OBJECT, Update)
                .check(holds("one"))
                .check(|_| assert_eq!(uploads(), 0)),
        )
        .step(Apply::config(config(&dressed.replace("one", "two"))).expect(OBJECT, Update).check(holds("two")))
        .step(Apply::after_drift(|_| store(api, path, "theirs")).warns("changed outside").check(holds("two")))
        // Swift has the content, but cannot say which argument gave it.
        .step(
            Import::of([OBJECT])
                .ignoring(OBJECT, &["content", "delete_at", "metadata", "date", "trans_id"])
                .then_updates(OBJECT),
        )
        .check_destroyed(|_| assert_eq!(fetch(api, "/site").status, 404))
        .run(Cli::Tofu);
}

#[test]
fn every_kind_of_content_through_swauth() {
    let api = &Api::swauth();
    let name = unique("swauth");
    let provider = format!(
        "provider \"openstack\" {{\nswauth = true\nauth_url = \"{}\"\nuser_name = \"{}\"\npassword = \"{}\"\n}}",
        lab::swauth_url(),
        lab::SWAUTH_USER,
        lab::PASSWORD
    );
    let file = "openstack_objectstorage_object_v1.file";
    let config = |lifetime: &str| {
        [
            container(&name, "metadata = { Temp-URL-Key = \"k\" }"),
            object("file", "source = \"~/page.html\"\netag = filemd5(\"~/page.html\")"),
            object("part", &format!("name = \"parts/1\"\ncontent = \"segment\"\n{lifetime}")),
            object("empty", "name = \"empty.json\"\ncontent = \"\"\ndetect_content_type = true"),
            object("copy", &format!("copy_from = {file}.id\nmetadata = {{ copied = \"yes\" }}")),
            object("whole", &format!("object_manifest = \"{name}/parts/\"\ndepends_on = [openstack_objectstorage_object_v1.part]")),
            format!(
                "resource \"openstack_objectstorage_tempurl_v1\" \"a\" {{\ncontainer = {file}.container_name\nobject = \"file\"\nttl = 3600\n}}"
            ),
        ]
        .concat()
    };
    let get = |object: &str| fetch(api, &format!("/{name}/{object}"));
    scenario(provider)
        .file("~/page.html", "<p>one</p>")
        .step(
            Apply::config(config("delete_after = 3600"))
                .attr("openstack_objectstorage_object_v1.part", "delete_at", Matcher::NotEmpty)
                .attr("openstack_objectstorage_object_v1.empty", "content_type", "application/json")
                .check(|state| {
                    let contents = ["file", "copy", "whole", "empty.json"].map(|name| get(name).text());
                    assert_eq!(contents, ["<p>one</p>", "<p>one</p>", "segment", ""]);
                    assert_headers(&get("copy"), &[("x-object-meta-copied", Some("yes"))]);
                    let url = state.string("openstack_objectstorage_tempurl_v1.a", "url");
                    assert_eq!(crate::support::Call::new("GET", &url).succeed().text(), "<p>one</p>");
                }),
        )
        .step(Step::custom(|workspace| workspace.write("~/page.html", "<p>two</p>")))
        .step(Apply::config(config("")).expect(file, Update).check(|_| {
            assert_eq!(get("file").text(), "<p>two</p>");
            assert_headers(&get("parts/1"), &[("x-delete-at", None)]);
        }))
        .check_destroyed(|_| assert_eq!(fetch(api, &format!("/{name}")).status, 404))
        .run(Cli::Terraform);
}

#[test]
fn content_that_no_argument_gives_is_left_as_it_is() {
    let project = Project::new();
    let api = &project.member().api;
    let config = |arguments: &str| container("site", "") + &object("a", arguments);
    let is_kept = |_: &_| assert_eq!(fetch(api, "/site/a").text(), "one");
    project
        .member()
        .scenario()
        .step(Fail::plan(config(""), "no content to write"))
        .step(Apply::config(config("content = \"one\"")))
        .step(Apply::config(config("content_type = \"text/css\"")).expect(OBJECT, Update).check(is_kept))
        .step(Fail::apply(config("etag = md5(\"\")"), "no content to write").check(is_kept))
        .run(Cli::Tofu);
}
