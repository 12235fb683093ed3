//! The rules of the HTTP stack, against a server behind a proxy that injects faults.

use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

use tetra_harness::{Authority, Fault as Injected, FaultProxy, Gate, Identity, Rule, TlsProxy, block_on, wait_until};
use tokio_util::sync::CancellationToken;

use super::*;
use crate::transport::shared_reads::{SharedReads, scouting};
use crate::transport::tls::Pem;

/// Numbers its attempts in a credential header, renews after a 401, and speaks JSON.
#[derive(Default)]
struct Example(AtomicUsize);

#[async_trait]
impl Api for Example {
    async fn authenticate(&self, _request: &Request, headers: &mut HeaderMap) -> Result<()> {
        set_header(headers, "x-token", &self.0.fetch_add(1, SeqCst).to_string())
    }

    async fn renew(&self, refusal: &Error, _sent: &HeaderMap) -> bool {
        refusal.is(ErrorKind::Unauthorized)
    }

    fn fault(&self, reply: &Reply) -> Option<Fault> {
        Some(Fault { message: reply.json().ok()?, ..Fault::default() })
    }

    fn request_id_headers(&self) -> &'static [&'static str] {
        &["x-id"]
    }
}

fn backend() -> String {
    let address = block_on(async {
        let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
        let address = listener.local_addr().unwrap();
        let endless = || async {
            axum::body::Body::from_stream(futures_util::stream::repeat_with(|| std::io::Result::Ok(vec![0u8; 1 << 20])))
        };
        let app = axum::Router::new().route("/endless", axum::routing::get(endless));
        tokio::spawn(async { axum::serve(listener, app.fallback(|_: bytes::Bytes| async { "a whole reply" })).await });
        address
    });
    format!("http://{address}")
}

fn server() -> FaultProxy {
    FaultProxy::start(&backend())
}

fn impatient() -> Options {
    let delay = Duration::from_millis(1);
    Options {
        retry: retry::Policy { retries: Some(2), first_delay: delay, longest_delay: delay },
        ..Options::default()
    }
}

fn to(method: Method, address: &str) -> Request {
    Request::new(method, url::parse(address).unwrap())
}

fn send(options: Options, request: Request) -> Result<Reply> {
    block_on(async { Client::new(options)?.send(&Example::default(), request).await })
}

#[test]
fn only_what_is_safe_to_repeat_is_repeated() {
    use ErrorKind::*;
    let server = server();
    let answer = |status, body: &str| Injected::answer(status, &[], body);
    // The fault lasts, so each row shows how many attempts are made and what the caller is told.
    for (method, fault, attempts, kind) in [
        (Method::GET, Injected::ResetBefore, 3, Unavailable),
        (Method::GET, Injected::Truncate, 3, Unavailable),
        (Method::GET, Injected::status(503), 3, Unavailable),
        (Method::GET, Injected::status(500), 1, Other),
        (Method::GET, Injected::status(401), 2, Unauthorized),
        (Method::GET, Injected::status(403), 1, Forbidden),
        (Method::GET, answer(404, "\"gone\""), 1, NotFound),
        (Method::GET, answer(404, "<h1>nginx</h1>"), 1, Other),
        (Method::GET, Injected::answer(429, &[("retry-after", "86400")], ""), 1, Unavailable),
        (Method::GET, answer(200, "<h1>Back soon</h1>"), 3, Unavailable),
        (Method::DELETE, answer(200, "<h1>Back soon</h1>"), 3, ReplyLost),
        (Method::POST, answer(200, "<h1>Back soon</h1>"), 1, ReplyLost),
        (Method::POST, Injected::status(498), 3, Unavailable),
        (Method::DELETE, Injected::ResetAfter, 3, ReplyLost),
        (Method::POST, Injected::status(429), 3, Unavailable),
        (Method::POST, Injected::status(401), 2, Unauthorized),
        (Method::POST, Injected::ResetAfter, 1, ReplyLost),
        (Method::POST, Injected::Truncate, 1, ReplyLost),
        (Method::POST, Injected::StatusAfter(504), 1, ReplyLost),
        (Method::POST, Injected::StatusAfter(500), 1, ReplyLost),
    ] {
        server.clear();
        server.add(Rule::new("*", "*", fault).always());
        let error = send(impatient(), to(method, &server.url())).err().unwrap();
        assert_eq!((server.requests().len(), error.kind), (attempts, kind), "{error}");
    }
    let unreachable = to(Method::POST, &format!("http://127.0.0.1:{}", tetra_harness::free_port()));
    let error = send(impatient(), unreachable).err().unwrap();
    assert!(error.is(Unavailable) && error.message.contains("tried 3 times"), "{error}");
}

#[test]
fn an_error_has_the_servers_words_and_no_secrets() {
    let server = server();
    server.add(Rule::new("*", "*", Injected::answer(409, &[("x-id", "req-1")], r#""in \u001buse""#)));
    let error = send(impatient(), to(Method::PUT, &format!("{}/a?sig=hunter2", server.url()))).err().unwrap();
    assert_eq!(
        error.to_string(),
        format!("PUT {}/a?sig=… answered 409 Conflict: in use\nRequest id: req-1", server.url())
    );
    let error = send(impatient(), to(Method::GET, &server.url()).header("x-a", "hunter2\r\nx-b: 1")).err().unwrap();
    assert!(error.is(ErrorKind::Invalid) && !error.message.contains("hunter2"), "{error}");
}

#[test]
fn retry_after_is_read_in_both_forms() {
    let server = server();
    for (value, seconds) in [("7", Some(7)), ("Sun, 06 Nov 1994 08:49:37 GMT", Some(37)), ("soon", None)] {
        let headers = [("retry-after", value), ("date", "Sun, 06 Nov 1994 08:49:00 GMT")];
        server.add(Rule::new("*", "*", Injected::answer(200, &headers, "")));
        let reply = send(impatient(), to(Method::GET, &server.url())).unwrap();
        assert_eq!(reply.retry_after(), seconds.map(Duration::from_secs));
    }
}

#[test]
fn credentials_stay_on_their_origin() {
    let (home, away) = (server(), server());
    let redirect =
        |location: &str| home.add(Rule::new("*", "/old", Injected::answer(307, &[("location", location)], "")));
    let request = || to(Method::GET, &format!("{}/old", home.url())).header("authorization", "secret");
    redirect("/new");
    send(impatient(), request()).unwrap();
    assert_eq!(home.matching("GET", "/new")[0].header("x-token"), Some("1"));
    redirect(&away.url());
    assert!(send(impatient(), request()).err().unwrap().message.contains("another origin"));
    redirect(&away.url());
    send(impatient(), request().redirect_anywhere()).unwrap();
    let [arrived] = &away.requests()[..] else { panic!("expected one request") };
    assert_eq!((arrived.header("x-token"), arrived.header("authorization")), (None, None));
    home.add(Rule::new("*", "*", Injected::answer(302, &[("location", "/old")], "")).always());
    assert!(send(impatient(), request()).err().unwrap().message.contains("more than 10 redirects"));
}

#[test]
fn stopping_abandons_a_read_and_finishes_a_write() {
    let server = server();
    for (method, expected) in [(Method::GET, Some(ErrorKind::Interrupted)), (Method::POST, None)] {
        let (gate, stop) = (Gate::default(), CancellationToken::new());
        server.add(Rule::new("*", "*", Injected::HoldAfter(gate.clone())));
        let (client, request) = (Client::new(impatient()).unwrap(), to(method, &server.url()));
        let work = operation::run(stop.clone(), async move { client.send(&Anonymous, request).await });
        let sending = std::thread::spawn(|| block_on(work));
        wait_until("the request", || gate.arrived() == 1);
        stop.cancel();
        if expected.is_none() {
            gate.open();
        }
        assert_eq!(sending.join().unwrap().err().map(|error| error.kind), expected);
    }
}

#[test]
fn silence_and_endless_replies_are_given_up() {
    let server = server();
    let endless = to(Method::GET, &format!("{}/endless", backend()));
    assert!(send(impatient(), endless).err().unwrap().message.contains("larger than the limit of 128 MiB"));
    server.add(Rule::new("*", "*", Injected::HoldBefore(Gate::default())));
    let options = Options { patience: Some(Duration::from_millis(50)), ..impatient() };
    assert!(send(options, to(Method::POST, &server.url())).err().unwrap().is(ErrorKind::ReplyLost));
}

#[test]
fn the_deadline_ends_a_stalled_request_and_a_storm() {
    let server = server();
    for (method, fault, kind) in [
        (Method::GET, Injected::HoldBefore(Gate::default()), ErrorKind::Timeout),
        (Method::POST, Injected::HoldBefore(Gate::default()), ErrorKind::ReplyLost),
        (Method::GET, Injected::status(503), ErrorKind::Timeout),
    ] {
        server.clear();
        server.add(Rule::new("*", "*", fault).always());
        let (client, request) = (Client::new(Options::default()).unwrap(), to(method, &server.url()));
        let sending = operation::within(Duration::from_millis(300), client.send(&Anonymous, request));
        let error = block_on(sending).err().unwrap();
        assert!(error.is(kind) && error.message.contains("timed out after 300ms"), "{error}");
    }
}

#[test]
fn files_travel_whole_after_a_fault() {
    let (server, folder) = (server(), tempfile::tempdir().unwrap());
    let (path, content) = (folder.path().join("file"), "0123456789".repeat(100_000));
    std::fs::write(&path, &content).unwrap();
    server.add(Rule::new("PUT", "*", Injected::StatusAfter(502)));
    send(impatient(), to(Method::PUT, &server.url()).file(&path)).unwrap();
    assert!(server.requests().iter().map(|request| &request.body).eq([&content, &content]));
    server.add(Rule::new("GET", "*", Injected::Truncate));
    block_on(Client::new(impatient()).unwrap().download(&Anonymous, to(Method::GET, &server.url()), &path)).unwrap();
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "a whole reply");
    server.assert_all_fired();
}

#[test]
fn tls_settings() {
    let (server, authority) = (server(), Authority::generate());
    let outcome = |address: &str, tls| match send(Options { tls, ..impatient() }, to(Method::GET, address)) {
        Ok(reply) => reply.text().into_owned(),
        Err(error) => error.to_string(),
    };
    let pem = |text: &str| Some(Pem::new("setting", text));
    let trusting = |text: &str| tls::Options { ca: pem(text), ..tls::Options::default() };
    let (client, stranger) = (authority.client("me"), authority.client("other"));
    let showing =
        |cert: &str, key: &str| tls::Options { cert: pem(cert), key: pem(key), ..trusting(&authority.cert_pem) };

    // What `openssl req -x509` makes: a server certificate that is its own authority.
    let key = rcgen::KeyPair::generate().unwrap();
    let mut params = rcgen::CertificateParams::new(["127.0.0.1".to_owned()]).unwrap();
    params.is_ca = rcgen::IsCa::Ca(rcgen::BasicConstraints::Unconstrained);
    let own =
        Identity { cert_pem: params.self_signed(&key).unwrap().pem(), key_pem: key.serialize_pem(), ..client.clone() };

    let plain = TlsProxy::start(server.port(), &authority.server(), None);
    let mutual = TlsProxy::start(server.port(), &authority.server(), Some(&authority));
    let misnamed = TlsProxy::start(server.port(), &authority.issue("x", &["x.example"]), None);
    let self_signed = TlsProxy::start(server.port(), &own, None);
    for (proxy, tls, expected) in [
        (&plain, tls::Options::default(), "UnknownIssuer"),
        (&plain, tls::Options { insecure: true, ..tls::Options::default() }, "a whole reply"),
        (&plain, trusting(authority.cert_path.to_str().unwrap()), "a whole reply"),
        (&plain, trusting(&authority.cert_pem.replace('\n', "\r\n    ")), "a whole reply"),
        (&plain, trusting("/no/such.pem"), "setting: cannot read /no/such.pem"),
        (&plain, trusting(&client.key_pem), "holds no PEM certificate"),
        (&misnamed, trusting(&authority.cert_pem), "not valid for name"),
        (&self_signed, trusting(&own.cert_pem), "a whole reply"),
        (&self_signed, trusting(&authority.cert_pem), "UnknownIssuer"),
        (&mutual, showing(&client.cert_pem, client.key_path.to_str().unwrap()), "a whole reply"),
        (&mutual, showing(&client.cert_pem, &stranger.key_pem), "belongs to another certificate"),
    ] {
        let actual = outcome(&proxy.url(), tls);
        assert!(actual.contains(expected), "expected {expected}, got {actual}");
    }
}

#[test]
fn a_scout_may_read_and_never_writes() {
    let (server, client, reads) = (server(), Client::new(impatient()).unwrap(), SharedReads::default());
    for (method, is_sent) in [(Method::GET, true), (Method::POST, false), (Method::DELETE, false)] {
        let sending = reads.send(&client, &Anonymous, to(method, &server.url()));
        assert_eq!(block_on(scouting(sending)).is_ok(), is_sent);
    }
    assert_eq!(server.requests().len(), 1);
}
