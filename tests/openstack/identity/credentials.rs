//! Application credentials, as an ordinary member.

use serde_json::{Value, json};
use tetra_harness::Action::{Create, Replace};
use tetra_harness::{Apply, Cli, Fault, Import, Rule, State};

use super::login_status;
use crate::support::Service::Identity;
use crate::support::{Project, User, lab, scenario};

const PLAIN: &str = "openstack_identity_application_credential_v3.plain";
const LIMITED: &str = "openstack_identity_application_credential_v3.limited";
const HIDDEN: &str = "openstack_identity_application_credential_v3.hidden";

/// What upstream can settle too: it cannot with an implied role, or an expiry that is not in UTC.
pub fn shared() -> String {
    credentials(r#"["reader"]"#, "2099-01-31T12:00:00Z")
}

fn credentials(roles: &str, expiry: &str) -> String {
    format!(
        r#"
        resource "openstack_identity_application_credential_v3" "plain" {{ name = "plain" }}
        resource "openstack_identity_application_credential_v3" "limited" {{
          name         = "limited"
          description  = "backups"
          secret       = "chosen-secret"
          roles        = {roles}
          expires_at   = "{expiry}"
          unrestricted = true
          dynamic "access_rules" {{
            for_each = ["GET", "POST"]
            content {{
              service = "compute"
              method  = access_rules.value
              path    = "/v2.1/servers"
            }}
          }}
        }}"#
    )
}

fn works(state: &State, address: &str, secret: &str) -> bool {
    login_status("application_credential", json!({"id": state.id(address), "secret": secret})) == 201
}

fn owned_by(user: &User, collection: &str) -> Value {
    user.api.get(Identity, &format!("/users/{}/{collection}", user.id))[collection].take()
}

#[test]
fn lifecycle() {
    let project = Project::new();
    let member = project.member();
    let (proxy, provider) = member.behind_proxy(Identity);
    let with_hidden = |version: u8| {
        let hidden = format!(
            r#"
            resource "openstack_identity_application_credential_v3" "hidden" {{
              name              = "hidden"
              secret_wo         = "hidden-secret-{version}"
              secret_wo_version = {version}
            }}"#
        );
        credentials(r#"["member"]"#, "2099-01-31T14:00:00+02:00") + &hidden
    };
    proxy.add(Rule::new("POST", "*/application_credentials", Fault::ResetAfter).times(3));
    scenario(provider)
        .secrets(["chosen-secret", "hidden-secret"])
        .step(
            Apply::config(with_hidden(1))
                .attr(PLAIN, "project_id", project.id.as_str())
                .attr(PLAIN, "roles", json!(["member", "reader"]))
                .not_in_state("hidden-secret")
                .check(|state| {
                    assert!(works(state, PLAIN, &state.string(PLAIN, "secret")));
                    assert!(works(state, LIMITED, "chosen-secret") && works(state, HIDDEN, "hidden-secret-1"));
                    let path = format!("/users/{}/application_credentials/{}", member.id, state.id(LIMITED));
                    let limited = member.api.get(Identity, &path)["application_credential"].take();
                    assert_eq!(limited["expires_at"], "2099-01-31T12:00:00.000000");
                    assert_eq!(limited["access_rules"].as_array().unwrap().len(), 2);
                }),
        )
        .step(
            Import::of([PLAIN, LIMITED])
                .ignoring(PLAIN, &["secret"])
                .ignoring(LIMITED, &["secret", "roles", "expires_at"])
                .then_updates(LIMITED),
        )
        .step(tetra_harness::Step::outside(|state| {
            member.api.delete(Identity, &format!("/users/{}/application_credentials/{}", member.id, state.id(PLAIN)));
        }))
        .step(
            Apply::config(with_hidden(2))
                .expect(PLAIN, Create)
                .expect(HIDDEN, Replace)
                .nothing_else()
                .check(|state| assert!(works(state, HIDDEN, "hidden-secret-2"))),
        )
        .run(Cli::Tofu);
    proxy.assert_all_fired();
    assert_eq!((owned_by(member, "application_credentials"), owned_by(member, "access_rules")), (json!([]), json!([])));
}

#[test]
fn ephemeral_credentials_and_tokens_log_in_and_leave_nothing() {
    let project = Project::new();
    let config = format!(
        r#"
        ephemeral "openstack_identity_application_credential_v3" "a" {{ roles = ["reader"] }}
        ephemeral "openstack_identity_application_credential_v3" "limited" {{
          access_rules {{
            service = "compute"
            method  = "GET"
            path    = "/**"
          }}
        }}
        ephemeral "openstack_identity_token_v3" "a" {{}}
        provider "openstack" {{
          alias                         = "credential"
          auth_url                      = "{0}"
          application_credential_id     = ephemeral.openstack_identity_application_credential_v3.a.id
          application_credential_secret = ephemeral.openstack_identity_application_credential_v3.a.secret
        }}
        provider "openstack" {{
          alias    = "token"
          auth_url = "{0}"
          token    = ephemeral.openstack_identity_token_v3.a.token
        }}
        data "openstack_identity_auth_scope_v3" "credential" {{
          provider = openstack.credential
          name     = "a"
        }}
        data "openstack_identity_auth_scope_v3" "token" {{
          provider = openstack.token
          name     = "a"
        }}"#,
        lab::auth_url()
    );
    let member = project.member();
    member
        .scenario()
        .step(
            Apply::config(config)
                .attr("data.openstack_identity_auth_scope_v3.credential", "roles.#", 1)
                .attr("data.openstack_identity_auth_scope_v3.credential", "roles.0.role_name", "reader")
                .attr("data.openstack_identity_auth_scope_v3.token", "project_id", project.id.as_str())
                .not_in_state("gAAAA"),
        )
        .run_both();
    assert_eq!((owned_by(member, "application_credentials"), owned_by(member, "access_rules")), (json!([]), json!([])));
}
