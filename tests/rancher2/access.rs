//! Users, tokens, and the server's own settings.

use serde_json::{Value, json};
use tetra_harness::Action::{Replace, Update};
use tetra_harness::{Apply, Cli, Fail, State, Step};
use tetra_rancher_sim::{CLUSTER_ID, Kind, Simulator};

use crate::support::*;

const USER: &str = "rancher2_user.a";
const PASSWORD: &str = "a-long-password";

fn user(more: &str) -> String {
    resource(USER, &format!(r#"username = "ci"; {more}"#))
}

fn object(server: &Simulator, kind: Kind, id: &str) -> Value {
    server.objects(kind).into_iter().find(|it| it["id"] == id).unwrap_or_default()
}

#[test]
fn tokens_are_renewed_by_an_apply_and_never_by_a_refresh() {
    let server = &server();
    let renewed = ["rancher2_token.own", "rancher2_custom_user_token.scoped", "rancher2_custom_user_token.unstored"];
    let login = format!("username = {USER}.username");
    let write_only = format!(r#"{login}; password_wo = "{PASSWORD}"; password_wo_version = 1"#);
    let config = [
        user(&format!(r#"password = "{PASSWORD}""#)),
        resource(renewed[0], "ttl = 99999999"),
        resource(renewed[1], &format!(r#"{login}; password = "{PASSWORD}"; cluster_id = "{CLUSTER_ID}""#)),
        resource(renewed[2], &write_only),
        resource("rancher2_token.kept", r#"renew = false; labels = { team = "shop" }"#),
    ]
    .concat();
    let expire_all = |state: &State| {
        for address in renewed.iter().chain(&["rancher2_token.kept"]) {
            edit_as(server, Kind::Token, &state.id(address), "expired", true);
        }
    };
    let derived = || server.objects(Kind::Token).iter().map(|token| token["isDerived"].clone()).collect::<Vec<_>>();
    scenario(server)
        .secrets([PASSWORD])
        .step(
            Apply::config(&config)
                .warns("expires sooner than asked")
                .warns("Rancher ignores a token's labels")
                .check(|_| assert_eq!(derived(), [true; 5])),
        )
        .step(Apply::after_drift(expire_all).expect_all(renewed, Replace).nothing_else().warns("no longer works"))
        .step(Fail::plan(
            resource(renewed[2], &write_only.replace(&login, r#"username = "a"; cluster_id = "c""#)),
            "Use `password`",
        ))
        .run(Cli::Tofu);
    assert_eq!(derived(), [true], "only the provider's own is left");
}

#[test]
fn an_ephemeral_token_works_and_is_revoked() {
    let server = &server();
    let config = hcl(&format!(
        r#"ephemeral "rancher2_token" "a" {{; description = "brief"; }}
        provider "rancher2" {{; alias = "brief"; api_url = "{}"; token_key = ephemeral.rancher2_token.a.token; }}"#,
        server.url()
    )) + &resource("rancher2_setting.a", r#"provider = rancher2.brief; name = "ui-pl"; value = "Shop""#);
    let check = |_: &State| {
        assert_eq!(object(server, Kind::Setting, "ui-pl")["value"], "Shop");
        let minted = server.take_requests().into_iter().find(|it| it.method == "POST" && it.path == "/v3/tokens");
        assert_eq!(minted.unwrap().body, json!({"description": "brief", "ttl": 3_600_000}));
        assert_eq!(server.objects(Kind::Token).len(), 1);
    };
    scenario(server).step(Apply::config(config).check(check)).run(Cli::Terraform);
    assert_eq!(object(server, Kind::Setting, "ui-pl")["value"], "");
}

#[test]
fn a_user_who_has_changed_the_password_is_not_asked_again() {
    let server = &server();
    let config = |name: &str, password: &str| {
        user(&format!(r#"name = "{name}"; password = "{password}"; must_change_password = true"#))
    };
    let login = |state: &State| {
        let user = object(server, Kind::User, &state.id(USER));
        json!([user["password"], user["mustChangePassword"]])
    };
    scenario(server)
        .step(Apply::config(config("a", PASSWORD)))
        .step(Step::outside(|state| {
            edit_as(server, Kind::User, &state.id(USER), "password", "their-own");
            edit_as(server, Kind::User, &state.id(USER), "mustChangePassword", false);
        }))
        .step(
            Apply::config(config("b", PASSWORD))
                .expect(USER, Update)
                .check(|it| assert_eq!(login(it), json!(["their-own", false]))),
        )
        .step(
            Apply::config(config("b", "a-new-password"))
                .check(|it| assert_eq!(login(it), json!(["a-new-password", true]))),
        )
        .run(Cli::Tofu);
}

#[test]
fn lookups_find_the_right_one_and_settings_go_back() {
    let server = &server();
    let data = |kind: &str, body: &str| {
        hcl(&format!(r#"data "rancher2_{kind}" "a" {{; {body}; depends_on = [{USER}, rancher2_user.b]; }}"#))
    };
    let objects = [
        user(&format!(r#"name = "Builds"; password = "{PASSWORD}""#)),
        resource("rancher2_user.b", &format!(r#"username = "ci-2"; password = "{PASSWORD}""#)),
        resource("rancher2_setting.new", r#"name = "contact"; value = "shop""#),
        resource("rancher2_setting.empty", r#"name = "ui-pl"; value = """#),
    ]
    .concat();
    let lookups = [
        data("user", r#"name = "Builds""#),
        data("principal", r#"name = "CI""#),
        data("setting", r#"name = "agent-tls-mode""#),
    ];
    let check = |state: &State| {
        assert_eq!(state.id("data.rancher2_user.a"), state.id(USER));
        assert_eq!(state.get("data.rancher2_principal.a", "id"), state.get(USER, "principal_ids.0"));
    };
    let missing =
        [data("user", r#"name = "Builds"; is_external = true"#), data("principal", r#"name = "ci"; type = "group""#)];
    scenario(server)
        .step(
            Apply::config(objects.clone() + &lookups.concat())
                .attr("data.rancher2_setting.a", "value", "strict")
                .attr("data.rancher2_user.a", "username", "ci")
                .check(check),
        )
        .step(Fail::plan(objects + &missing.concat(), "No user matches").and("No group matches"))
        .run(Cli::Tofu);
    assert_eq!(object(server, Kind::Setting, "contact"), Value::Null);
}
