//! Provider settings: TLS, credentials, variables and endpoints.

use std::net::TcpListener;

use tetra_harness::{Apply, Authority, Cli, Identity, Running, Scenario, free_port};

use crate::server::{Etcd, ROOT_PASSWORD, Release};
use crate::{PAIRS, TETRA, key, provider, resource, workspace};

/// A provider alias, and a key that is written through it.
fn writer(alias: &str, endpoints: &str, settings: &str) -> String {
    provider(endpoints, &format!("alias = \"{alias}\"\n{}", settings.replace(';', "\n")))
        + &resource("key", alias, &format!(r#"provider = etcd.{alias}; key = "/{alias}"; value = 1"#))
}

fn presenting(identity: &Identity) -> String {
    format!("cert = {:?}; key = {:?};", identity.cert_path, identity.key_path)
}

#[test]
fn tls_works_with_every_kind_of_credentials() {
    for (cli, release) in PAIRS {
        let authority = Authority::generate();
        let [open, strict] =
            [false, true].map(|wants_certificate| Etcd::with_tls(release, &authority, wants_certificate));
        open.enable_auth();
        strict.enable_auth();
        let ca = format!("ca_cert = {:?};", authority.cert_path);
        let password = format!(r#"username = "root"; password = "{ROOT_PASSWORD}";"#);
        let config = writer("password", &open.tls_address(), &format!("{ca}{password}"))
            + &writer("system", &format!("https://{}/", open.tls_address()), &password)
            + &writer("cert", &strict.tls_address(), &(presenting(&authority.client("root")) + &ca))
            + &writer("both", &strict.tls_address(), &(presenting(&authority.client("nobody")) + &ca + &password));
        Scenario::new(TETRA, "etcd")
            .env("SSL_CERT_FILE", &authority.cert_path)
            .secrets([ROOT_PASSWORD, "PRIVATE KEY"])
            .step(Apply::config(config).check(|_| {
                assert_eq!([open.dump("/"), strict.dump("/")], ["password=1 system=1", "both=1 cert=1"]);
            }))
            .run(cli);
    }
}

#[test]
fn variables_stand_in_for_every_setting_that_has_one() {
    let authority = Authority::generate();
    let (etcd, identity) = (Etcd::with_tls(Release::Current, &authority, true), authority.client("nobody"));
    etcd.enable_auth();
    Scenario::new(TETRA, "etcd")
        .envs([("ETCDCTL_ENDPOINTS", etcd.tls_address().as_str()), ("ETCDCTL_USERNAME", "root")])
        .envs([("ETCDCTL_CERT", &identity.cert_path), ("ETCDCTL_KEY", &identity.key_path)])
        .env("ETCDCTL_PASSWORD", ROOT_PASSWORD)
        .env("ETCDCTL_CACERT", &authority.cert_path)
        .step(Apply::config(key("k", "1")).check(|_| assert_eq!(etcd.dump("/"), "k=1")))
        .run(Cli::Tofu);
}

#[test]
fn failures_to_connect_name_their_cause() {
    let (authority, stranger) = (Authority::generate(), Authority::generate());
    let etcd = Etcd::with_tls(Release::Current, &authority, true);
    let closed = format!("127.0.0.1:{}", free_port());
    let config = writer("untrusted", &etcd.tls_address(), &format!("ca_cert = {:?}", stranger.cert_path))
        + &writer("anonymous", &etcd.tls_address(), &format!("ca_cert = {:?}", authority.cert_path))
        + &writer("closed", &closed, r#"skip_tls = true; connection_timeout = "1s""#);
    let failed = workspace(Cli::Tofu, &config).apply();
    failed
        .assert_error("UnknownIssuer")
        .assert_error("client certificate is missing")
        .assert_error(&format!("http://{closed}"));
    assert_eq!(etcd.dump("/"), "");
}

/// etcd answers "user name not found" when it does not know the caller, too.
#[test]
fn an_unknown_caller_does_not_make_users_vanish() {
    let authority = Authority::generate();
    let etcd = Etcd::with_tls(Release::Oldest, &authority, true);
    etcd.enable_auth();
    let config = |caller: &str| {
        let settings = format!("{}ca_cert = {:?}", presenting(&authority.client(caller)), authority.cert_path);
        provider(&etcd.tls_address(), &settings.replace(';', "\n")) + &resource("user", "u", r#"username = "u""#)
    };
    let workspace = workspace(Cli::Tofu, &config("root"));
    workspace.apply().assert_success();
    workspace.configure(config("nobody"));
    workspace.run(&["refresh", "-json"]).assert_error("the one the provider acts as");
    assert!(workspace.state().has("etcd_user.u"));
}

#[test]
fn dead_and_silent_endpoints_are_passed_over_and_unknown_ones_awaited() {
    for (cli, release) in PAIRS {
        let etcd = Etcd::start(release);
        let silent = TcpListener::bind("127.0.0.1:0").unwrap();
        let list = format!(" [::1]:{} , {}, localhost:{} ", free_port(), silent.local_addr().unwrap(), etcd.port);
        let config = writer("list", &list, "skip_tls = true")
            + &writer("late", "${terraform_data.server.output}", "skip_tls = true")
            + &format!(r#"resource "terraform_data" "server" {{ input = "{}" }}"#, etcd.address());
        workspace(cli, &config).apply().assert_success();
        assert_eq!(etcd.dump("/"), "late=1 list=1");
    }
}

#[test]
fn doctor_tells_who_we_are_or_why_not() {
    let etcd = Etcd::start(Release::Oldest);
    etcd.enable_auth();
    let workspace = workspace(Cli::Tofu, "");
    let doctor = |username: &str, password: &str| {
        let mut command = workspace.command(TETRA);
        command.args(["doctor", "--only", "etcd"]).env("ETCDCTL_ENDPOINTS", format!("http://{}", etcd.address()));
        Running::start(command.env("ETCDCTL_USERNAME", username).env("ETCDCTL_PASSWORD", password)).wait()
    };
    let healthy = doctor("root", ROOT_PASSWORD).assert_success();
    assert!(healthy.mentions("root on etcd 3.4") && !healthy.mentions(ROOT_PASSWORD), "{healthy}");
    for (failed, reason) in [(doctor("root", "wrong"), "authentication failed"), (doctor("", ""), "user name is empty")]
    {
        assert!(!failed.success() && failed.mentions(reason), "{failed}");
    }
}
