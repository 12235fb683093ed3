//! The harness must fail when it should, or every test that rests on it proves nothing.
//! The CLIs' built-in `terraform_data` stands in for a provider.

use axum::Router;
use axum::http::header::HOST;

use crate::runtime::Server;
use crate::*;

const DATA: &str = "terraform_data.a";

fn data(body: &str) -> String {
    format!("resource \"terraform_data\" \"a\" {{\n{body}\n}}")
}

#[test]
fn every_kind_of_step_passes_on_a_well_behaved_resource() {
    let provisioner = |command| data(&format!("provisioner \"local-exec\" {{ command = {command:?} }}"));
    let folder = tempfile::tempdir().unwrap();
    let started = folder.path().join("started");
    Scenario::default()
        .step(Apply::config(data("")).expect(DATA, Action::Create).unknown(DATA, "id"))
        .step(Import::all())
        .step(Plan::config(data("input = 1")).expect(DATA, Action::Update).planned(DATA, "input", 1))
        .step(Fail::validate(data("nonsense = 1"), "Unsupported argument"))
        .step(Apply::config("").absent(DATA))
        .step(Fail::apply(provisioner("exit 3".to_owned()), "exit status 3").tainted(DATA))
        .steps(cfg!(unix).then(|| {
            let config = provisioner(format!("touch {}; exec sleep 600", started.display()));
            Interrupt::when(config, || started.exists()).once_stopping(|| std::fs::remove_file(&started).unwrap())
        }))
        .run_both();
}

#[test]
#[should_panic(expected = "the plan should be empty")]
fn an_apply_that_does_not_settle_fails() {
    Scenario::default().step(Apply::config(data("input = timestamp()"))).run(Cli::Tofu);
}

#[test]
#[should_panic(expected = "wrong action")]
fn an_unexpected_action_fails() {
    Scenario::default().step(Plan::config(data("")).expect(DATA, Action::Update)).run(Cli::Tofu);
}

#[test]
#[should_panic(expected = "import and apply disagree")]
fn an_import_that_reads_something_else_fails() {
    let import = Import::default().with_id(DATA, |_| "another".into());
    Scenario::default().step(Apply::config(data(""))).step(import).run(Cli::Tofu);
}

/// Answers with the `Host` that it was asked for.
fn backend() -> Server {
    let echo = Router::new().fallback(async |headers: axum::http::HeaderMap| headers[HOST].as_bytes().to_vec());
    Server::start(|listener| async { axum::serve(listener, echo).await.unwrap() })
}

#[test]
fn the_fault_proxy_spoils_matching_requests_in_order() {
    let backend = backend();
    let proxy = FaultProxy::start(&format!("http://{}", backend.address));
    for fault in [Fault::status(429), Fault::ResetBefore, Fault::ResetAfter, Fault::Truncate] {
        proxy.add(Rule::new("GET", "/things/*", fault));
    }
    let get = |path: &str| block_on(http_client().get(proxy.url() + path).send());

    assert_eq!(get("/other").unwrap().status(), 200);
    assert_eq!(get("/things/1?q").unwrap().status(), 429);
    assert!(get("/things/1").is_err());
    assert!(get("/things/1").is_err());
    assert!(block_on(get("/things/1").unwrap().bytes()).is_err());
    proxy.rewrite("127.0.0.1", "localhost");
    assert_eq!(block_on(get("/things/1").unwrap().text()).unwrap(), format!("localhost:{}", proxy.port()));
    proxy.assert_all_fired();
    assert_eq!(proxy.matching("GET", "/things/*").len(), 5);
}

#[test]
fn the_tls_proxy_admits_only_the_authoritys_clients() {
    let (backend, authority) = (backend(), Authority::generate());
    let proxy = TlsProxy::start(backend.address.port(), &authority.server(), Some(&authority));

    let _ = crate::runtime::crypto().install_default();
    let get = |Identity { cert_pem, key_pem, .. }| {
        let client = reqwest::Client::builder()
            .no_proxy()
            .tls_certs_only([reqwest::Certificate::from_pem(authority.cert_pem.as_bytes()).unwrap()])
            .identity(reqwest::Identity::from_pem((cert_pem + &key_pem).as_bytes()).unwrap());
        block_on(client.build().unwrap().get(proxy.url()).send())
    };
    assert_eq!(get(authority.client("alice")).unwrap().status(), 200);
    assert!(get(Authority::generate().client("mallory")).is_err());
}
