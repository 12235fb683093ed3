//! Projects, users, groups, roles, and the links between them.

use serde_json::json;
use tetra_harness::Action::{Create, Update};
use tetra_harness::{Apply, Cli, Fail, Implementation, Plan, State, Step};

use super::login_status;
use crate::support::Service::Identity;
use crate::support::{Project, lab, unique};

const DOMAIN: &str = "openstack_identity_project_v3.domain";
const PROJECT: &str = "openstack_identity_project_v3.a";
const USER: &str = "openstack_identity_user_v3.a";
const GROUP: &str = "openstack_identity_group_v3.a";
const ROLE: &str = "openstack_identity_role_v3.a";
const MEMBERSHIP: &str = "openstack_identity_user_membership_v3.a";
const USER_GRANT: &str = "openstack_identity_role_assignment_v3.user";
const GROUP_GRANT: &str = "openstack_identity_role_assignment_v3.group";

const FULL_PROJECT: &str = r#"
    description = "first"
    tags        = ["b", "a"]"#;
const FULL_USER: &str = r#"
    description            = "first"
    extra                  = { email = "ann@example.org", desk = "7" }
    ignore_password_expiry = true
    ignore_lockout_failure_attempts       = true
    ignore_change_password_upon_first_use = false
    multi_factor_auth_enabled             = false
    multi_factor_auth_rule { rule = ["password", "totp"] }
    multi_factor_auth_rule { rule = ["application_credential"] }"#;

/// One of each type in a new domain, with these further arguments for the project and the user.
fn directory(name: &str, suffix: &str, project: &str, user: &str) -> String {
    format!(
        r#"
        resource "openstack_identity_project_v3" "domain" {{
          name      = "{name}"
          is_domain = true
        }}
        resource "openstack_identity_project_v3" "a" {{
          name      = "web{suffix}"
          domain_id = {DOMAIN}.id
          {project}
        }}
        resource "openstack_identity_user_v3" "a" {{
          name               = "ann{suffix}"
          domain_id          = {DOMAIN}.id
          default_project_id = {PROJECT}.id
          {user}
        }}
        resource "openstack_identity_group_v3" "a" {{
          name      = "r&d {suffix}é"
          domain_id = {DOMAIN}.id
        }}
        resource "openstack_identity_role_v3" "a" {{ name = "{name}{suffix}" }}
        resource "openstack_identity_user_membership_v3" "a" {{
          user_id  = {USER}.id
          group_id = {GROUP}.id
        }}
        resource "openstack_identity_role_assignment_v3" "user" {{
          role_id    = {ROLE}.id
          user_id    = {USER}.id
          project_id = {PROJECT}.id
        }}
        resource "openstack_identity_role_assignment_v3" "group" {{
          role_id   = {ROLE}.id
          group_id  = {GROUP}.id
          domain_id = {DOMAIN}.id
        }}"#
    )
}

fn lookups() -> String {
    let in_domain = |kind: &str, address: &str| {
        format!(
            r#"
            data "openstack_identity_{kind}_v3" "a" {{
              name      = {address}.name
              domain_id = {DOMAIN}.id
            }}"#
        )
    };
    let others = format!(
        r#"
        data "openstack_identity_role_v3" "a" {{ name = {ROLE}.name }}
        data "openstack_identity_project_v3" "by_id" {{ project_id = {PROJECT}.id }}
        data "openstack_identity_project_ids_v3" "a" {{
          for_each   = {{ some = ["^w.b", "b"], other_name = ["^db", "b"], other_tag = ["^w.b", "c"] }}
          name_regex = each.value[0]
          domain_id  = {PROJECT}.domain_id
          tags       = ["a", each.value[1]]
        }}"#
    );
    [in_domain("project", PROJECT), in_domain("user", USER), in_domain("group", GROUP), others].concat()
}

fn path(state: &State, address: &str) -> String {
    let collection = address.split('_').nth(2).unwrap();
    format!("/{collection}s/{}", state.id(address))
}

fn can_log_in(state: &State, password: &str) -> bool {
    login_status("password", json!({"user": {"id": state.id(USER), "password": password}})) == 201
}

#[test]
fn lifecycle() {
    let (keystone, name) = (lab::admin(), unique("domain"));
    let first = directory(&name, "", FULL_PROJECT, &format!("{FULL_USER}\npassword = \"first-secret\""));
    let write_only = "password_wo = \"second-secret\"\npassword_wo_version = 1\nextra = { desk = \"8\" }";
    let second = directory(&name, "2", "enabled = false", write_only);
    let drift = |state: &State| {
        keystone.patch(Identity, &path(state, PROJECT), json!({"project": {"tags": ["x"], "enabled": true}}));
        keystone.patch(Identity, &path(state, USER), json!({"user": {"email": "x@example.org"}}));
        keystone.patch(Identity, &path(state, GROUP), json!({"group": {"description": "outside"}}));
        keystone.delete(Identity, &format!("{}{}", path(state, GROUP), path(state, USER)));
        keystone.delete(Identity, &path(state, ROLE));
    };
    Project::new()
        .admin()
        .scenario()
        .secrets(["first-secret", "second-secret", lab::PASSWORD])
        .step(Apply::config(first + &lookups()).attr(USER, "region", lab::REGION).check(|state| {
            let user = keystone.get(Identity, &path(state, USER))["user"].take();
            assert_eq!(user["email"], "ann@example.org");
            assert_eq!(
                user["options"]["multi_factor_auth_rules"],
                json!([["password", "totp"], ["application_credential"]])
            );
            assert!(can_log_in(state, "first-secret"));
            for address in [PROJECT, USER, GROUP, ROLE] {
                assert_eq!(state.id(&format!("data.{address}")), state.id(address));
            }
            assert_eq!(state.get("data.openstack_identity_project_v3.by_id", "tags"), json!(["a", "b"]));
            let ids = |key| state.get(&format!("data.openstack_identity_project_ids_v3.a[\"{key}\"]"), "ids");
            assert_eq!(
                ["some", "other_name", "other_tag"].map(ids),
                [json!([state.id(PROJECT)]), json!([]), json!([])]
            );
            assert_eq!(state.id(USER_GRANT), format!("/{}//{}/{}", state.id(PROJECT), state.id(USER), state.id(ROLE)));
        }))
        .step(
            Apply::config(second)
                .expect_all([PROJECT, USER, GROUP, ROLE], Update)
                .nothing_else()
                .not_in_state("-secret")
                .check(|state| assert!(can_log_in(state, "second-secret"))),
        )
        .step(
            Apply::after_drift(drift)
                .expect_all([PROJECT, USER, GROUP], Update)
                .expect_all([ROLE, MEMBERSHIP, USER_GRANT, GROUP_GRANT], Create),
        )
        .step(Apply::config(directory(&name, "2", "", "")).check(|state| assert!(can_log_in(state, "second-secret"))))
        .step(Plan::again().arg("-destroy").warns("every project, user and group in the domain"))
        .check_destroyed(|state| {
            for address in [DOMAIN, PROJECT, USER, GROUP, ROLE] {
                assert_eq!(keystone.find(Identity, &path(state, address)), None);
            }
        })
        .run(Cli::Tofu);
}

#[test]
fn mistakes_are_explained() {
    let project = Project::new();
    let invalid = r#"
        resource "openstack_identity_project_v3" "a" { tags = ["a,b"] }
        resource "openstack_identity_user_v3" "a" {
          name  = "a"
          extra = { enabled = "no" }
        }
        resource "openstack_identity_role_assignment_v3" "a" { role_id = "r" }
        data "openstack_identity_user_v3" "a" { password_expires_at = "soon" }"#;
    let unanswerable = r#"
        data "openstack_identity_group_v3" "none" { name = "nobody&x=1" }
        data "openstack_identity_user_v3" "many" { domain_id = "default" }
        resource "openstack_identity_user_membership_v3" "a" {
          user_id  = "u"
          group_id = "g"
        }
        import {
          to = openstack_identity_user_membership_v3.a
          id = "only-one-part"
        }"#;
    project
        .admin()
        .scenario()
        .step(Fail::validate(invalid, "Missing name").and("a comma").and("Reserved key").and("group_id").and("a colon"))
        .step(
            Fail::plan(unanswerable, r#"No group matches name = "nobody&x=1""#)
                .and("More than one user matches")
                .and("USER_ID/GROUP_ID"),
        )
        .run(Cli::Terraform);
}

#[test]
fn a_member_finds_their_project_and_may_create_nothing() {
    let project = Project::new();
    let lookup = format!(r#"data "openstack_identity_project_v3" "a" {{ name = "{}" }}"#, project.name);
    project
        .member()
        .scenario()
        .step(Apply::config(lookup).attr(&format!("data.{PROJECT}"), "id", project.id.as_str()))
        .step(
            Fail::apply(r#"resource "openstack_identity_group_v3" "a" { name = "a" }"#, "identity:create_group")
                .and("req-"),
        )
        .run(Cli::Tofu);
}

#[test]
#[ignore = "needs PEERS"]
fn peer_state_moves_both_ways() {
    let project = Project::new();
    for (cli, creator, heir) in [
        (Cli::Tofu, Implementation::Upstream, Implementation::Tetra),
        (Cli::Terraform, Implementation::Upstream, Implementation::Tetra),
        (Cli::Tofu, Implementation::Tetra, Implementation::Upstream),
        (Cli::Terraform, Implementation::Tetra, Implementation::Upstream),
    ] {
        let user = format!("{FULL_USER}\npassword = \"first-secret\"");
        let config = directory(&unique("domain"), "", FULL_PROJECT, &user) + &lookups() + &super::credentials::shared();
        project
            .admin()
            .scenario()
            .step(creator)
            .step(Apply::config(config))
            .step(heir)
            .step(Plan::empty())
            .step(Apply::again().nothing_else())
            .step(creator)
            .step(Plan::empty())
            .run(cli);
    }
}

#[test]
#[ignore = "needs PEERS"]
fn peer_what_upstream_never_applied_is_applied_only_once_accepted() {
    let (project, name) = (Project::new(), unique("inherited"));
    let config = |of_user: &str, of_role: &str| {
        format!(
            "resource \"openstack_identity_user_v3\" \"a\" {{\nname = \"{name}\"\n{of_user}\n}}\n\
             resource \"openstack_identity_role_v3\" \"a\" {{\nname = \"{name}\"\n{of_role}\n}}"
        )
    };
    let changed = config("", "domain_id = \"default\"");
    let types = "openstack_identity_user_v3,openstack_identity_role_v3";
    project
        .admin()
        .scenario()
        .step(Implementation::Upstream)
        .step(Apply::config(config("extra = { email = \"ann@example.org\" }", "")))
        .step(Implementation::Tetra)
        .step(Fail::plan(&changed, "clears [\"email\"]").and("a new `domain_id`"))
        .step(Step::custom(|workspace| workspace.set_env("TETRA_ACCEPT", types)))
        .step(Apply::config(&changed).expect(USER, Update).attr(ROLE, "domain_id", "default"))
        .run(Cli::Tofu);
}
