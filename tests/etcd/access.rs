//! Users, roles and the authentication switch.

use serde_json::json;
use tetra_harness::Action::Update;
use tetra_harness::{Apply, Authority, Cli, Fail, Import, Scenario, Step};

use crate::server::{Etcd, ROOT_PASSWORD, Release, encode};
use crate::{PAIRS, TETRA, key, key_prefix, permission, provider, resource, workspace};

fn login(etcd: &Etcd, username: &str, password: &str) -> String {
    provider(&format!("http://{}", etcd.address()), &format!("username = \"{username}\"\npassword = \"{password}\""))
}

fn as_root<'a>(etcd: &Etcd) -> Scenario<'a> {
    Scenario::new(TETRA, "etcd").preamble(login(etcd, "root", ROOT_PASSWORD)).secrets(["s3cret"])
}

fn user(name: &str, body: &str) -> String {
    resource("user", name, &format!(r#"username = "{name}"; {body}"#))
}

fn role(name: &str, body: &str) -> String {
    resource("role", name, &format!(r#"name = "{name}"; {body}"#))
}

#[test]
fn authentication_is_bootstrapped_and_switched_off() {
    for (cli, release) in PAIRS {
        let etcd = Etcd::start(release);
        let config = |enabled: bool| {
            role("root", "")
                + &user("root", &format!(r#"password = "{ROOT_PASSWORD}"; roles = [etcd_role.root.name]"#))
                + &resource("auth", "it", &format!("enabled = {enabled}; depends_on = [etcd_user.root]"))
                + &resource("key", "after", r#"key = "/k"; value = etcd_auth.it.enabled"#)
        };
        let is_enabled = || etcd.login("root", ROOT_PASSWORD).is_some();
        as_root(&etcd)
            .step(Fail::apply(resource("auth", "it", "enabled = true"), "Create the user `root`"))
            .step(Apply::config(config(true)).attr("etcd_auth.it", "id", "auth").check(|_| assert!(is_enabled())))
            .step(Import::of(["etcd_role.root"]))
            .step(Apply::config(config(false)).check(|_| assert!(!is_enabled())))
            .check_destroyed(|_| assert!(etcd.names("user").is_empty() && etcd.names("role").is_empty()))
            .run(cli);
    }
}

#[test]
fn passwords_change_only_when_asked() {
    for (cli, release) in PAIRS {
        let etcd = Etcd::start(release);
        etcd.enable_auth();
        let accepts = |name: &str, password: &str| etcd.login(name, password).is_some();
        let first = role("r", "")
            + &user("ann", r#"password = "ann-s3cret""#)
            + &user("bob", r#"password_wo = "bob-s3cret"; password_wo_version = 1"#)
            + &user("cert", "roles = [etcd_role.r.name]")
            + &user("dan", r#"password = "dan-s3cret""#);
        let second = role("r", "")
            + &user("ann", r#"password = "ann-s3cret"; roles = [etcd_role.r.name]"#)
            + &user("bob", r#"password_wo = "new-s3cret"; password_wo_version = 2"#)
            + &user("cert", r#"password = "cert-s3cret"; roles = []"#)
            + &user("dan", "");
        as_root(&etcd)
            .step(Apply::config(first).not_in_state("bob-s3cret").check(|_| {
                assert!(accepts("ann", "ann-s3cret") && accepts("bob", "bob-s3cret") && !accepts("cert", ""));
            }))
            .step(Step::outside(|_| {
                drop(etcd.call("auth/user/changepw", json!({"name": "ann", "password": "her own"})))
            }))
            .step(Apply::config(second).expect("etcd_user.cert", Update).check(|_| {
                assert!(accepts("ann", "her own") && accepts("bob", "new-s3cret") && accepts("cert", "cert-s3cret"));
                assert!(!accepts("dan", "dan-s3cret") && !accepts("dan", ""));
                assert_eq!(etcd.call("auth/user/get", json!({"name": "ann"}))["roles"], json!(["r"]));
            }))
            .check_destroyed(|_| assert_eq!(etcd.names("user"), ["root"]))
            .run(cli);
    }
}

#[test]
fn a_failed_create_records_a_new_user_but_never_taints_an_adopted_one() {
    let etcd = Etcd::start(Release::Current);
    etcd.enable_auth();
    etcd.add_user("old", "theirs", "root");
    etcd.call("auth/user/add", json!({"name": "certonly", "options": {"no_password": true}}));
    let config = user("new", r#"roles = ["typo"]"#)
        + &user("old", r#"roles = ["typo"]"#)
        + &user("certonly", r#"password = "s3cret""#);
    as_root(&etcd)
        .step(Fail::apply(config, r#""typo""#).and("--no-password").tainted("etcd_user.new").absent("etcd_user.old"))
        .run(Cli::Tofu);
    assert_eq!(etcd.names("user"), ["certonly", "old", "root"]);
    assert!(etcd.login("old", "theirs").is_some());
}

/// Also the field reports on two ranges with one start, and on granting every key.
#[test]
fn a_role_holds_exactly_its_permissions() {
    for (cli, release) in PAIRS {
        let etcd = Etcd::start(release);
        etcd.enable_auth();
        let config = |later: &str| {
            let short = r#"permissions {; key = "/one"; permission = "read"; }; permissions {; key = "/w"; range_end = "/x"; }"#;
            role("two", &(permission("/a", "/b", "readwrite") + &permission("/a", "/c", later)))
                + &role("short", short)
                + &role("all", &permission(r"\u0000", r"\u0000", "read"))
                + &user("reader", r#"password = "s3cret"; roles = [etcd_role.all.name]"#)
        };
        let lowered = |_: &_| assert_eq!(etcd.grants("two"), ["READ /a../c", "READWRITE /a../b"]);
        let drift = |_: &_| {
            etcd.grant("two", "/a", "/c", "WRITE");
            etcd.grant("two", "/z", "", "READ");
        };
        as_root(&etcd)
            .step(Apply::config(config("readwrite")).check(|_| {
                assert_eq!(etcd.grants("short"), ["READ /one..", "WRITE /w../x"]);
                etcd.post("kv/range", etcd.login("reader", "s3cret").as_deref(), json!({"key": encode("any")}))
                    .unwrap();
            }))
            .step(Apply::config(config("read")).expect("etcd_role.two", Update).nothing_else().check(lowered))
            .step(Apply::after_drift(drift).expect("etcd_role.two", Update).check(lowered))
            .check_destroyed(|_| assert!(etcd.names("role").is_empty()))
            .run(cli);
    }
}

/// The field report on JWT: every new user outdates the token with which the keys are being written.
#[test]
fn outdated_tokens_are_renewed() {
    for (cli, release) in PAIRS {
        let authority = Authority::generate();
        let secret = authority.server().key_path;
        let etcd =
            Etcd::with_flags(release, &[format!("--auth-token=jwt,priv-key={},sign-method=HS256", secret.display())]);
        etcd.enable_auth();
        let config = resource("user", "u", r#"count = 12; username = "u${count.index}""#)
            + &resource("key", "k", r#"count = 12; key = "/${count.index}"; value = etcd_user.u[count.index].id"#)
            + &resource("key", "alongside", r#"count = 12; key = "/x${count.index}"; value = 1"#);
        as_root(&etcd).step(Apply::config(config).check(|_| assert_eq!(etcd.entries("/").len(), 24))).run(cli);
    }
}

#[test]
fn the_provider_survives_changing_its_own_password() {
    let etcd = Etcd::start(Release::Current);
    etcd.enable_auth();
    etcd.add_user("me", "old", "root");
    let config = login(&etcd, "me", "old")
        + &user("me", r#"password = "new"; roles = ["root"]"#)
        + &resource("key", "after", r#"key = "/k"; value = etcd_user.me.id"#);
    workspace(Cli::Tofu, &config).apply().assert_success();
    assert_eq!(etcd.dump("/"), "k=me");
}

#[test]
fn a_refusal_drops_nothing_from_state_and_nesting_grants_no_rights() {
    let etcd = Etcd::start(Release::Oldest);
    etcd.call("auth/role/add", json!({"name": "r"}));
    etcd.grant("r", "/p/", "/p0", "READ");
    etcd.grant("r", "/open", "", "READWRITE");
    etcd.add_user("reader", "pw", "r");
    etcd.enable_auth();
    let keys = key("open", "1") + &key("closed", "1");
    let workspace = workspace(Cli::Tofu, &(login(&etcd, "root", ROOT_PASSWORD) + &keys));
    workspace.apply().assert_success();

    workspace.configure(login(&etcd, "reader", "pw") + &keys + &key_prefix("p", "{ for i in range(200) : i => i }"));
    let refused = workspace.apply().assert_error("permission denied").assert_error("/closed");
    assert_eq!((refused.errors().len(), workspace.state().managed().len()), (1, 2));
    workspace.run(&["apply", "-auto-approve", "-json", "-refresh=false"]).assert_error("permission denied");
    assert_eq!(etcd.dump("/p/"), "");

    workspace.configure(login(&etcd, "reader", "wrong") + &keys);
    workspace.plan().assert_error(r#"logging in as "reader""#);
}
