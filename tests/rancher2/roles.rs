//! Roles, their bindings, and the providers of logins.

use serde_json::{Value, json};
use tetra_harness::Action::{Delete, Update};
use tetra_harness::{Apply, Cli, Fail, Plan, Step};
use tetra_rancher_sim::{CLUSTER_ID, Kind, PROJECT_ID, Simulator};

use crate::support::*;

const GITHUB: &str = "rancher2_auth_config_github.a";
const LDAP: &str = "rancher2_auth_config_openldap.a";
const LOSS: &str = "the users who only ever logged in through it";

fn github(more: &str) -> String {
    resource(GITHUB, &format!(r#"client_id = "client"; client_secret = "app-secret"; {more}"#))
}

fn ldap(more: &str) -> String {
    let directory = r#"servers = ["ldap.test"]; user_search_base = "dc=test"; test_username = "ada"
        service_account_distinguished_name = "cn=rancher"; service_account_password = "service-secret""#;
    resource(LDAP, &format!("{directory}; {more}"))
}

fn object(server: &Simulator, kind: Kind, id: &str) -> Value {
    server.objects(kind).into_iter().find(|it| it["id"] == id).unwrap_or_default()
}

fn test_logins(server: &Simulator) -> Vec<Value> {
    let requests = server.take_requests().into_iter();
    let logins = requests.filter(|it| it.query.get("action").is_some_and(|action| action == "testAndApply"));
    logins.map(|it| it.body["password"].clone()).collect()
}

#[test]
fn data_sources_find_roles_and_bindings() {
    let server = server();
    let objects = hcl(&format!(
        r#"data "rancher2_role_template" "owner" {{; name = "Project Owner"; context = "project"; }}
        data "rancher2_global_role" "user" {{; name = "User"; }}
        data "rancher2_pod_security_admission_configuration_template" "a" {{; name = "rancher-restricted"; }}
        resource "rancher2_project_role_template_binding" "a" {{
          name = "a"; project_id = "{PROJECT_ID}"; user_principal_id = "github_user://1"
          role_template_id = data.rancher2_role_template.owner.id
        }}
        resource "rancher2_cluster_role_template_binding" "a" {{
          name = "a"; cluster_id = "{CLUSTER_ID}"; role_template_id = "cluster-member"
          user_id = rancher2_project_role_template_binding.a.user_id
        }}
        resource "rancher2_global_role_binding" "a" {{
          global_role_id = data.rancher2_global_role.user.id; user_id = rancher2_project_role_template_binding.a.user_id
        }}
        data "rancher2_project_role_template_binding" "a" {{
          name = rancher2_project_role_template_binding.a.name; project_id = "{PROJECT_ID}"
        }}
        data "rancher2_cluster_role_template_binding" "a" {{
          name = rancher2_cluster_role_template_binding.a.name; cluster_id = "{CLUSTER_ID}"
          role_template_id = "cluster-member"
        }}
        data "rancher2_global_role_binding" "a" {{; name = rancher2_global_role_binding.a.name; }}"#
    ));
    let pod_security = "data.rancher2_pod_security_admission_configuration_template.a";
    let apply = Apply::config(objects)
        .no_warnings()
        .attr("data.rancher2_role_template.owner", "default_role", true)
        .attr("data.rancher2_role_template.owner", "rules.0.resources", json!(["*"]))
        .attr("data.rancher2_global_role.user", "new_user_default", true)
        .attr(pod_security, "defaults.0.enforce", "restricted")
        .attr("data.rancher2_project_role_template_binding.a", "role_template_id", "project-owner")
        .attr("data.rancher2_global_role_binding.a", "global_role_id", "user")
        .check(|state| {
            let user = state.string("rancher2_project_role_template_binding.a", "user_id");
            assert_eq!(object(&server, Kind::User, &user)["principalIds"][0], "github_user://1");
            let principal = state.string("data.rancher2_cluster_role_template_binding.a", "user_principal_id");
            assert_eq!(principal, format!("local://{user}"));
        });
    scenario(&server).step(apply).run(Cli::Tofu);
}

#[test]
fn built_in_roles_change_little_and_stay() {
    let server = server();
    let roles = |name: &str| {
        hcl(&format!(
            r#"import {{; to = rancher2_global_role.a; id = "user"; }}
            import {{; to = rancher2_role_template.a; id = "read-only"; }}
            resource "rancher2_global_role" "a" {{; name = "User"; new_user_default = false; }}
            resource "rancher2_role_template" "a" {{; name = "{name}"; context = "project"; locked = true; }}"#
        ))
    };
    scenario(&server)
        .step(Apply::config(roles("Read-only")))
        .step(Fail::plan(roles("Reader"), "only `locked` and `default_role` change"))
        .step(Apply::config("").warns("The role stays on the server"))
        .run(Cli::Terraform);
    assert_eq!(object(&server, Kind::GlobalRole, "user")["newUserDefault"], false);
    assert_eq!(object(&server, Kind::RoleTemplate, "read-only")["locked"], true);
}

#[test]
fn disabling_a_provider_warns_and_settles_after_the_cleanup() {
    let server = server();
    let has_team = || !object(&server, Kind::GlobalRoleBinding, "team").is_null();
    let team = resource(
        "rancher2_global_role_binding.team",
        r#"name = "team"; global_role_id = "user"; group_principal_id = "github_team://1""#,
    );
    let forgotten = hcl("removed {; from = rancher2_global_role_binding.team; lifecycle {; destroy = false; }; }");
    scenario(&server)
        .secrets(["app-secret"])
        .step(Apply::config(github("") + &team).no_warnings())
        .step(Plan::config(&team).expect(GITHUB, Delete).warns(LOSS))
        .step(Fail::apply(github("") + &team + &ldap(r#"test_password = "p""#), "github is enabled"))
        .step(Step::outside(|_| assert!(has_team())))
        .step(Apply::config(github("enabled = false") + &forgotten).expect(GITHUB, Update).warns(LOSS))
        .step(Step::outside(|_| {
            assert!(!has_team());
            assert_eq!(object(&server, Kind::AuthConfig, "github")["clientSecret"], "app-secret");
        }))
        .step(Plan::config("").expect(GITHUB, Delete).no_warnings())
        .run(Cli::Terraform);
}

#[test]
fn a_provider_in_use_is_not_disabled_unannounced() {
    let server = server();
    assert!(server.edit(Kind::AuthConfig, "github", |it| {
        (it["enabled"], it["allowedPrincipalIds"]) = (true.into(), json!(["github_org://1"]));
        it["labels"] = json!({"earlier": "yes"});
    }));
    scenario(&server)
        .step(Fail::apply(github("enabled = false"), "Import it first"))
        .step(Apply::config(github("labels = {}")).attr(GITHUB, "id", "github"))
        .step(Step::custom(|workspace| crate::switching::disown(workspace)))
        .step(Fail::plan(github("enabled = false"), "TETRA_ACCEPT=rancher2_auth_config_github:github"))
        .run(Cli::Tofu);
}

#[test]
fn a_directory_is_tried_once_and_keeps_what_the_ui_set() {
    let server = server();
    assert!(server.edit(Kind::AuthConfig, "openldap", |it| it["userLoginFilter"] = "(ou=shop)".into()));
    let write_only = |version: u8| {
        ldap(&format!(r#"test_password_wo = "login-secret-{version}"; test_password_wo_version = {version}"#))
    };
    scenario(&server)
        .secrets(["service-secret", "login-secret"])
        .step(Fail::apply(ldap(r#"test_password = "wrong""#), "authentication failed").and("`test_username`"))
        .step(Apply::config(write_only(1)).not_in_state("login-secret"))
        .step(Apply::config(write_only(2)).expect(LDAP, Update))
        .step(Step::outside(|_| {
            assert_eq!(test_logins(&server), ["wrong", "login-secret-1", "login-secret-2"]);
            assert_eq!(object(&server, Kind::AuthConfig, "openldap")["userLoginFilter"], "(ou=shop)");
        }))
        .step(Apply::config(ldap(r#"test_password = "wrong"; enabled = false"#)).warns(LOSS))
        .run(Cli::Tofu);
}
