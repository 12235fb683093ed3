//! A user who must give a one-time code as well as a password.

use std::time::UNIX_EPOCH;

use hmac::{Hmac, Mac};
use serde_json::json;
use tetra_harness::{Apply, Cli, Fail, Step};

use super::{as_user, login, scope};
use crate::support::Service::Identity;
use crate::support::{Project, lab, scenario};

const SEED: &[u8] = b"12345678901234567890";
const SEED_IN_BASE32: &str = "GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ";

/// RFC 6238, with Keystone's six digits and 30 s.
fn passcode() -> String {
    let mut mac = Hmac::<sha1::Sha1>::new_from_slice(SEED).unwrap();
    mac.update(&(UNIX_EPOCH.elapsed().unwrap().as_secs() / 30).to_be_bytes());
    let digest = mac.finalize().into_bytes();
    let start = usize::from(digest[19] & 0xf);
    format!("{:06}", (u32::from_be_bytes(digest[start..start + 4].try_into().unwrap()) & 0x7fff_ffff) % 1_000_000)
}

#[test]
fn a_passcode_goes_with_the_password() {
    let (project, keystone) = (Project::new(), lab::admin());
    let user = project.member();
    let credential = json!({"type": "totp", "user_id": user.id, "blob": SEED_IN_BASE32});
    keystone.create(Identity, "/credentials", "credential", credential);
    let options = json!({"multi_factor_auth_enabled": true, "multi_factor_auth_rules": [["password", "totp"]]});
    keystone.patch(Identity, &format!("/users/{}", user.id), json!({"user": {"options": options}}));
    let config = login("mfa", &as_user(user, lab::auth_url()));
    scenario("")
        .step(Fail::plan(&config, "401"))
        .step(Step::custom(|workspace| workspace.set_env("OS_PASSCODE", passcode())))
        .step(Apply::config(&config).check(|state| assert_eq!(scope(state, "mfa", "user_id"), user.id)))
        .run(Cli::Tofu);
}

#[test]
fn clouds_yaml_names_the_factors() {
    let project = Project::new();
    let user = project.member();
    let credential = json!({"type": "totp", "user_id": user.id, "blob": SEED_IN_BASE32});
    lab::admin().create(Identity, "/credentials", "credential", credential);
    let options = json!({"multi_factor_auth_enabled": true, "multi_factor_auth_rules": [["totp"]]});
    lab::admin().patch(Identity, &format!("/users/{}", user.id), json!({"user": {"options": options}}));
    let auth = format!("auth_url: '{}', user_id: '{}', project_id: '{}'", lab::auth_url(), user.id, project.id);
    let clouds = format!(
        "clouds:
           code: {{auth_type: v3totp, auth: {{{auth}}}}}
           both:
             auth_type: v3multifactor
             auth_methods: [v3password, v3totp]
             auth: {{{auth}, password: '{}'}}",
        lab::PASSWORD
    );
    let (code, both) = (login("code", "cloud = \"code\""), login("both", "cloud = \"both\""));
    scenario("")
        .step(Step::custom(|workspace| workspace.write("clouds.yaml", &clouds)))
        .step(Fail::plan(&code, "needs `passcode`"))
        .step(Step::custom(|workspace| workspace.set_env("OS_PASSCODE", passcode())))
        .step(Apply::config(code + &both).check(|state| {
            assert_eq!([scope(state, "code", "user_id"), scope(state, "both", "user_id")], [user.id.as_str(); 2]);
        }))
        .run(Cli::Tofu);
}
