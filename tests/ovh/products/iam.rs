//! A token's secret and expiry, and a user's password.

use serde_json::Value;
use tetra_harness::Action::{Replace, Update};
use tetra_harness::{Apply, Cli, Plan};

use crate::support::{scenario, sent, simulator};

const TOKEN: &str = "ovh_me_identity_user_token.ci";

fn config(password: &str, description: &str, seconds: u32) -> String {
    format!(
        r#"resource "ovh_me_identity_user" "ci" {{
          login    = "ci"
          email    = "ci@example.com"
          password = "{password}"
        }}
        resource "ovh_me_identity_user_token" "ci" {{
          user_login  = ovh_me_identity_user.ci.login
          name        = "ci"
          description = "{description}"
          expires_in  = {seconds}
        }}"#
    )
}

#[test]
fn a_token_keeps_its_secret_and_its_expiry_and_a_new_password_warns() {
    let cloud = simulator();
    let assert_lifetime_sent = |seconds: Value| assert_eq!(sent(&cloud, "PUT")[0]["expiresIn"], seconds);
    scenario(&cloud)
        .step(Apply::config(config("first", "Builds", 600)))
        .step(
            Apply::config(config("first", "Tests", 600))
                .expect(TOKEN, Update)
                .known(TOKEN, "expires_at")
                .check(|_| assert_lifetime_sent(Value::Null)),
        )
        .step(Apply::config(config("first", "Tests", 900)).unknown(TOKEN, "expires_at").check(|state| {
            assert_lifetime_sent(900.into());
            assert!(state.string(TOKEN, "token").starts_with("pw"));
        }))
        .step(Plan::config(config("second", "Tests", 900)).expect("ovh_me_identity_user.ci", Replace).warns("tokens"))
        .run(Cli::Tofu);
}
