//! Provider settings: TLS, credentials, variables and endpoints.

use std::io::{self, BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::mpsc;
use std::thread;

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

/// Its certificate is self-signed, and on P-521.
#[test]
fn a_server_with_auto_tls_is_reached() {
    for (cli, release) in PAIRS {
        let etcd = Etcd::with_flags(release, &["--auto-tls".into()]);
        let ca = format!("ca_cert = {:?}", etcd.path("m0.etcd/fixtures/client/cert.pem"));
        workspace(cli, &writer("auto", &etcd.tls_address(), &ca)).apply().assert_success();
        assert_eq!(etcd.dump("/"), "auto=1");
    }
}

#[test]
#[cfg(unix)]
fn sockets_are_endpoints() {
    use crate::server::SOCKET;

    let etcd = Etcd::start(Release::Current);
    let config = writer("absolute", &format!("unix://{}", etcd.path(SOCKET).display()), "skip_tls = true")
        + &writer("relative", "unix:link", "skip_tls = true");
    let workspace = workspace(Cli::Tofu, &config);
    std::os::unix::fs::symlink(etcd.path(SOCKET), workspace.path("link")).unwrap();
    workspace.apply().assert_success();
    assert_eq!(etcd.dump("/"), "absolute=1 relative=1");
}

#[test]
fn a_member_is_reached_through_the_proxy_that_the_environment_names() {
    let (etcd, proxy) = (Etcd::start(Release::Current), TcpListener::bind("127.0.0.1:0").unwrap());
    let mut workspace = workspace(Cli::Tofu, &writer("far", "etcd.invalid", "skip_tls = true"));
    workspace.set_env("HTTPS_PROXY", format!("me:p%40ss@{}", proxy.local_addr().unwrap()));
    let ((heard, requests), address) = (mpsc::channel(), etcd.address());
    thread::spawn(move || {
        for mut client in proxy.incoming().flatten() {
            let head = BufReader::new(&client).lines().map(Result::unwrap).take_while(|line| !line.is_empty());
            heard.send(head.collect::<String>()).unwrap();
            let server = TcpStream::connect(&address).unwrap();
            client.write_all(b"HTTP/1.1 200 OK\r\n\r\n").unwrap();
            let [mut client_too, mut server_too] = [&client, &server].map(|stream| stream.try_clone().unwrap());
            thread::spawn(move || io::copy(&mut client, &mut &server));
            thread::spawn(move || io::copy(&mut server_too, &mut client_too));
        }
    });
    workspace.apply().assert_success();
    let request = requests.try_recv().unwrap();
    assert!(request.starts_with("CONNECT etcd.invalid:2379 ") && request.contains("Basic bWU6cEBzcw=="), "{request}");
    assert_eq!(etcd.dump("/"), "far=1");
}

/// Every new role outdates the requests that wait behind it.
#[test]
fn a_login_by_certificate_survives_its_own_changes_to_roles() {
    let authority = Authority::generate();
    let etcd = Etcd::with_tls(Release::Current, &authority, true);
    etcd.enable_auth();
    let settings = format!("{}ca_cert = {:?}", presenting(&authority.client("root")), authority.cert_path);
    let role = format!(r#"count = 30; name = "r${{count.index}}"; {}"#, crate::permission("/a", "/b", "read"));
    let config = provider(&etcd.tls_address(), &settings.replace(';', "\n"))
        + &resource("key", "k", r#"count = 60; key = "/${count.index}"; value = 1"#)
        + &resource("role", "r", &role);
    workspace(Cli::Tofu, &config).run(&["apply", "-auto-approve", "-parallelism=30"]).assert_success();
    assert_eq!((etcd.entries("/").len(), etcd.names("role").len()), (60, 30));
}

#[test]
fn a_password_needs_no_usable_certificate() {
    let authority = Authority::generate();
    let etcd = Etcd::with_tls(Release::Current, &authority, false);
    etcd.enable_auth();
    let settings = format!(
        r#"ca_cert = {:?}; cert = "gone.pem"; username = "root"; password = "{ROOT_PASSWORD}""#,
        authority.cert_path
    );
    let applied = workspace(Cli::Tofu, &writer("k", &etcd.tls_address(), &settings)).apply().assert_success();
    assert!(applied.mentions("gone.pem") && etcd.dump("/") == "k=1", "{applied}");
}
