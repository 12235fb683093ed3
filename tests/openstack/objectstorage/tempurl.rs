//! Temporary URLs, which Swift itself must accept.

use std::cell::RefCell;

use tetra_harness::Action::*;
use tetra_harness::{Apply, Cli, Fail, Plan, State, Step, wait_until};

use super::{fetch, store};
use crate::support::Service::ObjectStore;
use crate::support::{Call, Project};

fn temp_url(mode: &str, label: &str, arguments: &str) -> String {
    format!(
        "{mode} \"openstack_objectstorage_tempurl_v1\" \"{label}\" {{\ncontainer = \"files\"\nobject = \"a b/é+%41\"\n{arguments}\n}}\n"
    )
}

const PATH: &str = "/files/a%20b/%C3%A9%2B%2541";

fn project_with_object() -> Project {
    let project = Project::new();
    store(&project.member().api, "/files", "");
    store(&project.member().api, PATH, "payload");
    project
}

#[test]
fn every_digest_and_source_of_the_key_is_accepted() {
    let project = project_with_object();
    let api = &project.member().api;
    let url = |state: &State, label: &str| state.string(&format!("openstack_objectstorage_tempurl_v1.{label}"), "url");
    let config = [
        temp_url("resource", "account", "ttl = 3600"),
        temp_url("resource", "given", "ttl = 3600\nkey = \"account-key\"\ndigest = \"sha256\""),
        temp_url("resource", "hidden", "ttl = 3600\nkey_wo = \"second-key\"\nkey_wo_version = 1\ndigest = \"sha512\""),
        temp_url("resource", "post", "ttl = 3600\nmethod = \"post\"\nsplit = \"/v1/AUTH_\""),
    ]
    .concat();
    let brief =
        temp_url("resource", "renewed", "ttl = 1\nregenerate = true") + &temp_url("resource", "stale", "ttl = 1");
    project
        .member()
        .scenario()
        .secrets(["account-key", "second-key"])
        .step(Fail::apply(temp_url("resource", "account", "ttl = 60"), "Temp-URL-Key"))
        .step(Step::outside(|_| {
            let post = api.call(ObjectStore, "POST", "").header("x-account-meta-temp-url-key", "account-key");
            post.header("x-account-meta-temp-url-key-2", "second-key").succeed();
        }))
        .step(Apply::config(&config).not_in_state("second-key").check(|state| {
            for label in ["account", "given", "hidden"] {
                assert_eq!(Call::new("GET", &url(state, label)).succeed().text(), "payload");
            }
            assert_eq!(Call::new("GET", &url(state, "post")).send().status, 401);
            Call::new("POST", &url(state, "post")).succeed();
        }))
        .step(Apply::config(config + &brief).never_settles().check(|state| {
            let expired = |label| Call::new("GET", &url(state, label)).send().status == 401;
            wait_until("the URLs have expired", || expired("renewed") && expired("stale"));
        }))
        .step(Plan::again().expect("openstack_objectstorage_tempurl_v1.renewed", Create).nothing_else())
        .run(Cli::Tofu);
}

#[test]
fn an_ephemeral_url_works_and_stays_out_of_state() {
    let project = project_with_object();
    let api = &project.member().api;
    api.call(ObjectStore, "POST", "/files").header("x-container-meta-temp-url-key", "container-key").succeed();
    let config = temp_url("ephemeral", "a", "ttl = 3600\nmethod = \"put\"")
        + r#"resource "terraform_data" "use" {
          provisioner "local-exec" {
            command     = "printf %s \"$URL\" > url"
            environment = { URL = ephemeral.openstack_objectstorage_tempurl_v1.a.url }
          }
        }"#;
    let uploads = RefCell::new(0);
    project
        .member()
        .scenario()
        .step(Apply::config(config).not_in_state("temp_url_sig"))
        .step(Step::custom(|workspace| {
            let content = format!("upload {}", uploads.replace_with(|count| *count + 1));
            Call::new("PUT", &workspace.read("url")).bytes(content.as_str()).succeed();
            assert_eq!(fetch(api, PATH).text(), content);
        }))
        .run_both();
}
