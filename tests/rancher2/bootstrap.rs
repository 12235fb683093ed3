//! `rancher2_bootstrap`, which must never lock anyone out.

use std::fs;

use serde_json::Value;
use tetra_harness::Action::{Create, Replace, Update};
use tetra_harness::{Apply, Cli, Fail, FaultProxy, Gate, Interrupt, Plan, Rule, Scenario, State, Step, Workspace};
use tetra_rancher_sim::{Fault, Kind, Simulator};

use crate::support::*;

const ADMIN: &str = "rancher2_bootstrap.a";
const PASSWORD: &str = "a-long-password";

fn fresh_server() -> Simulator {
    let server = server();
    server.reinstall();
    server
}

fn first_login(url: &str) -> Scenario<'static> {
    let provider = format!(r#"provider "rancher2" {{; api_url = "{url}"; bootstrap = true; timeout = "1s"; }}"#);
    Scenario::new(TETRA, "rancher2").preamble(hcl(&provider))
}

fn password_on(server: &Simulator) -> Value {
    server.objects(Kind::User).into_iter().find(|user| user["username"] == "admin").unwrap()["password"].clone()
}

/// The server has the password and the token that state has, and no session or other token.
fn assert_agree(server: &Simulator, state: &State) {
    assert_eq!(password_on(server), state.get(ADMIN, "current_password"));
    let bearer = |token: Value| format!("{}:{}", token["id"].as_str().unwrap(), token["token"].as_str().unwrap());
    assert_eq!(server.objects(Kind::Token).into_iter().map(bearer).collect::<Vec<_>>(), [state.string(ADMIN, "token")]);
}

fn spare_passwords(workspace: &Workspace) -> usize {
    let files = fs::read_dir(workspace.path("~/.local/state/tetra")).into_iter().flatten().flatten();
    files.filter(|file| file.file_name().to_string_lossy().starts_with("rancher2-admin-")).count()
}

#[test]
fn a_second_alias_outlasts_the_token_and_the_server() {
    let server = &fresh_server();
    let config =
        hcl(&format!(
            r#"resource "terraform_data" "server" {{; input = "{}"; }}
        provider "rancher2" {{; alias = "first"; api_url = terraform_data.server.output; bootstrap = true; }}
        provider "rancher2" {{; api_url = {ADMIN}.url; token_key = {ADMIN}.token; }}"#,
            server.url()
        )) + &resource(ADMIN, &format!(r#"provider = rancher2.first; password = "{PASSWORD}"; telemetry = true"#))
            + &resource("rancher2_setting.a", r#"name = "ui-pl"; value = "Shop""#);
    let expire = |state: &State| edit_as(server, Kind::Token, &state.string(ADMIN, "token_id"), "expired", true);
    let agree = |state: &State| assert_agree(server, state);
    Scenario::new(TETRA, "rancher2")
        .as_shipped()
        .secrets([PASSWORD])
        .step(Apply::config(&config).warns("has no telemetry").attr(ADMIN, "url", server.url()).check(agree))
        .step(Step::outside(|state| {
            expire(state);
            server.take_requests();
        }))
        .step(Plan::again().expect(ADMIN, Update).nothing_else())
        .step(Step::outside(|_| assert!(server.take_requests().iter().all(|request| request.method == "GET"))))
        .step(Apply::config(config.replace("Shop", "Store")).expect("rancher2_setting.a", Update).check(agree))
        .step(Apply::after_drift(|_| server.reinstall()).expect(ADMIN, Update).check(agree))
        .run(Cli::Terraform);
}

#[test]
fn a_generated_password_survives_ctrl_c_a_lost_state_and_a_replacement() {
    let (server, gate) = (&fresh_server(), Gate::default());
    let proxy = FaultProxy::start(&server.url());
    proxy.add(Rule::new("POST", "/v3/users/*", tetra_harness::Fault::HoldAfter(gate.clone())));
    let has_password = |state: &State| assert_eq!(password_on(server), state.get(ADMIN, "password"));
    first_login(&proxy.url())
        .step(
            Interrupt::when(resource(ADMIN, ""), || gate.arrived() > 0)
                .once_stopping(|| gate.open())
                .check(|state| assert_agree(server, state)),
        )
        // As if the CLI had been killed before it stored the answer.
        .step(Step::custom(|workspace| fs::remove_file(workspace.path("terraform.tfstate")).unwrap()))
        .step(Apply::again().expect(ADMIN, Create).check(has_password))
        .step(Step::custom(|workspace| assert_eq!(spare_passwords(workspace), 0)))
        .step(Apply::again().arg(format!("-replace={ADMIN}")).expect(ADMIN, Replace).check(has_password))
        .run(Cli::Tofu);
}

#[test]
fn a_password_change_of_unknown_fate_is_made_good() {
    let server = &fresh_server();
    // Rancher stores the password first, and can still fail on the user.
    let fail_afterwards = || Step::outside(|_| server.inject(Fault::failure_after_effect("POST", "/v3/users/", 500)));
    let heal = || Step::outside(|_| server.clear_faults());
    let given = resource(ADMIN, &format!(r#"password_wo = "{PASSWORD}"; password_wo_version = 1"#));
    first_login(&server.url())
        .step(Fail::apply(resource(ADMIN, r#"initial_password = "wrong""#), "bootstrapPassword").absent(ADMIN))
        .step(fail_afterwards())
        .step(Fail::apply(&given, "both passwords will be tried").absent(ADMIN))
        .step(heal())
        .step(Step::outside(|_| {
            assert_eq!((password_on(server), server.objects(Kind::Token).len()), (PASSWORD.into(), 0))
        }))
        .step(Apply::again().not_in_state(PASSWORD))
        .step(Apply::config(""))
        .step(Step::outside(|_| server.reinstall()))
        .step(fail_afterwards())
        .step(Apply::config(resource(ADMIN, "")).never_settles().warns("may not have been set"))
        .step(heal())
        .step(Apply::again().expect(ADMIN, Update).check(|state| assert_agree(server, state)))
        .run(Cli::Tofu);
}
