//! Handshakes with OpenSSL, using the keys and certificates that it makes.

use std::process::{Command, Stdio};

use tempfile::TempDir;
use tetra_harness::{ChildGuard, block_on, free_port, tool, wait_for_port};

use super::{Options, Pem};
use crate::transport::http::{self, Anonymous, Method, Request};
use crate::transport::url;

/// A folder with the authority `ca`, in which OpenSSL runs.
struct OpenSsl(TempDir);

impl OpenSsl {
    fn with_authority(curve: &str) -> Self {
        let openssl = Self(TempDir::new().unwrap());
        std::fs::write(openssl.0.path().join("server.ext"), "subjectAltName = IP:127.0.0.1").unwrap();
        openssl.run(&format!("ecparam -genkey -name {curve} -out ca.key"));
        openssl.run("req -x509 -key ca.key -subj /CN=ca -out ca.pem");
        openssl
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(tool("openssl"));
        command.current_dir(&self.0).args(arguments.split_whitespace());
        command
    }

    fn run(&self, arguments: &str) -> String {
        let output = self.command(arguments).output().unwrap();
        assert!(output.status.success(), "{arguments}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    fn issue(&self, name: &str, curve: &str, options: &str) {
        self.run(&format!("ecparam -genkey -name {curve} -out {name}.key"));
        self.run(&format!("req -new -key {name}.key -subj /CN={name} -out {name}.csr"));
        self.run(&format!("x509 -req -in {name}.csr -CA ca.pem -CAkey ca.key -set_serial 2 -out {name}.pem {options}"));
    }

    /// `x509 -req` makes version 1 up to OpenSSL 3.1. Later ones have an option for it.
    fn issue_version_1(&self, name: &str, curve: &str) {
        self.issue(name, curve, "");
        let is_version_1 = || self.run(&format!("x509 -in {name}.pem -noout -text")).contains("Version: 1 ");
        if !is_version_1() {
            std::fs::write(self.0.path().join("empty.cnf"), "").unwrap();
            self.run(&format!("req -x509v1 -config empty.cnf -in {name}.csr -CA ca.pem -CAkey ca.key -out {name}.pem"));
        }
        assert!(is_version_1());
    }

    fn pem(&self, file: &str) -> Option<Pem> {
        Some(Pem::new(file, self.0.path().join(file).to_str().unwrap()))
    }

    /// The status page of a server with these options, or the error.
    fn get(&self, server_options: &str, client: Option<(&str, &str)>) -> String {
        let port = free_port();
        let options =
            format!("-accept 127.0.0.1:{port} -cert server.pem -key server.key -CAfile ca.pem {server_options}");
        let mut server = self.command(&format!("s_server -www {options}"));
        let _server = ChildGuard::spawn(server.stdout(Stdio::null()).stderr(Stdio::null()));
        wait_for_port(port);
        let (cert, key) = client.map_or((None, None), |(cert, key)| (self.pem(cert), self.pem(key)));
        let tls = Options { ca: self.pem("ca.pem"), cert, key, insecure: false };
        let reply = block_on(async {
            let request = Request::new(Method::GET, url::parse(&format!("https://127.0.0.1:{port}/")).unwrap());
            http::Client::new(http::Options { tls, ..http::Options::default() })?.send(&Anonymous, request).await
        });
        reply.map_or_else(|error| error.to_string(), |reply| reply.text().into_owned())
    }
}

#[track_caller]
fn assert_holds(text: &str, part: &str) {
    assert!(text.contains(part), "expected {part}, got {text}");
}

const PAGE: &str = "Ciphers supported in s_server";

#[test]
fn every_curve_works_with_every_hash() {
    for curve in ["prime256v1", "secp384r1", "secp521r1"] {
        let openssl = OpenSsl::with_authority(curve);
        for hash in ["SHA256", "SHA384", "SHA512"] {
            openssl.issue("server", curve, &format!("-extfile server.ext -{}", hash.to_lowercase()));
            assert_holds(&openssl.get(&format!("-tls1_2 -sigalgs ECDSA+{hash} -groups {curve}"), None), PAGE);
        }
        assert_holds(&openssl.get(&format!("-tls1_3 -groups {curve}"), None), PAGE);
    }
}

#[test]
fn another_authority_of_the_same_name_is_refused() {
    let [openssl, other] = ["secp521r1"; 2].map(OpenSsl::with_authority);
    openssl.issue("server", "secp521r1", "-extfile server.ext");
    std::fs::copy(other.0.path().join("ca.pem"), openssl.0.path().join("ca.pem")).unwrap();
    assert_holds(&openssl.get("", None), "BadSignature");
}

#[test]
fn client_certificates_may_be_version_1_and_on_p521() {
    let openssl = OpenSsl::with_authority("prime256v1");
    openssl.issue("server", "prime256v1", "-extfile server.ext");
    for (curve, version) in [("prime256v1", "-tls1_3"), ("secp521r1", "-tls1_2"), ("secp521r1", "-tls1_3")] {
        openssl.issue_version_1("client", curve);
        openssl.run("pkey -in client.key -out pkcs8.key");
        for key in ["client.key", "pkcs8.key"] {
            let page = openssl.get(&format!("{version} -Verify 1 -verify_return_error"), Some(("client.pem", key)));
            assert_holds(&page, "Subject: CN=client");
        }
    }
    assert_holds(&openssl.get("", Some(("client.pem", "server.key"))), "belongs to another certificate");
}

#[test]
fn a_refused_handshake_names_its_cause() {
    let openssl = OpenSsl::with_authority("prime256v1");
    openssl.issue("server", "prime256v1", "-extfile server.ext");
    let only_cbc = openssl.get("-tls1_2 -cipher ECDHE-ECDSA-AES128-SHA -Verify 1", None);
    assert!(only_cbc.contains("CBC suites") && !only_cbc.contains("client certificate"), "{only_cbc}");
    assert_holds(&openssl.get("-tls1_2 -Verify 1", None), "wants a client certificate");
}
