//! Accounts.

use tetra_harness::Action::*;
use tetra_harness::{Apply, Cli, Import, Step};

use super::{assert_headers, fetch};
use crate::support::Project;
use crate::support::Service::ObjectStore;

const ACCOUNT: &str = "openstack_objectstorage_account_v1.a";

#[test]
fn only_the_configured_metadata_is_managed() {
    let project = Project::new();
    let api = &project.member().api;
    let account =
        |metadata: &str| format!(r#"resource "openstack_objectstorage_account_v1" "a" {{ metadata = {metadata} }}"#);
    let has = |[key, team, theirs]: [Option<&str>; 3]| {
        let expected =
            [("x-account-meta-temp-url-key", key), ("x-account-meta-team", team), ("x-account-meta-theirs", theirs)];
        assert_headers(&fetch(api, ""), &expected);
    };
    project
        .member()
        .scenario()
        .step(
            Apply::config(account(r#"{ Temp-URL-Key = "k", team = "a" }"#))
                .attr(ACCOUNT, "id", project.id.as_str())
                .attr(ACCOUNT, "headers.X-Account-Meta-Team", "a")
                .attr(ACCOUNT, "quota_bytes", 0)
                .check(|_| has([Some("k"), Some("a"), None])),
        )
        // An import leaves the key for temporary URLs out, so it is sent again.
        .step(Import::all().ignoring(ACCOUNT, &["metadata"]).then_updates(ACCOUNT))
        .step(
            Apply::after_drift(|_| {
                let post = api.call(ObjectStore, "POST", "").header("x-account-meta-team", "b");
                post.header("x-account-meta-theirs", "kept").succeed();
            })
            .expect(ACCOUNT, Update),
        )
        .step(Apply::config(account(r#"{ team = "a" }"#)).check(|_| has([None, Some("a"), Some("kept")])))
        .check_destroyed(|_| has([None, None, Some("kept")]))
        .run(Cli::Tofu);
}

#[test]
fn a_rivals_key_is_neither_overwritten_nor_printed_nor_removed() {
    let project = Project::new();
    let api = &project.member().api;
    let account = |key: &str| {
        format!(
            r#"resource "openstack_objectstorage_account_v1" "a" {{ metadata = {{ Temp-URL-Key = sensitive("{key}") }} }}"#
        )
    };
    project
        .member()
        .scenario()
        .step(Apply::config(account("first-secret")))
        .step(Step::custom(|workspace| {
            api.call(ObjectStore, "POST", "").header("x-account-meta-temp-url-key", "their-secret").succeed();
            workspace.configure(account("second-secret"));
            let refused =
                workspace.run(&["apply", "-auto-approve", "-json", "-refresh=false"]).assert_error("someone else");
            assert!(!refused.mentions("their-secret"), "{refused}");
        }))
        .step(Apply::config("").arg("-refresh=false"))
        .check_destroyed(|_| assert_headers(&fetch(api, ""), &[("x-account-meta-temp-url-key", Some("their-secret"))]))
        .run(Cli::Tofu);
}
