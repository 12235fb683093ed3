//! Which proxy a request takes, by the rules of Go's `httpproxy`, which every upstream provider follows.

use std::io;
use std::net::IpAddr;
use std::sync::LazyLock;

use hyper_util::client::legacy::connect::proxy::Tunnel;
use hyper_util::rt::TokioIo;
use ipnet::IpNet;
use percent_encoding::percent_decode_str;
use tokio::net::TcpStream;
use tower::Service;
use url::{Host, Url};

use super::http::basic_authorization;

static RULES: LazyLock<Rules> = LazyLock::new(|| Rules::from(|name| std::env::var(name).ok()));

pub fn for_http() -> reqwest::Proxy {
    RULES.for_http()
}

/// Connects as Go's gRPC does: through `HTTPS_PROXY` if that applies, also for plain text.
pub async fn connect(host: &Host, port: u16) -> io::Result<TcpStream> {
    let target = format!("https://{host}:{port}");
    let Some(proxy) = Url::parse(&target).ok().and_then(|target| RULES.proxy_for(&target)) else {
        return TcpStream::connect(format!("{host}:{port}")).await;
    };
    let address = format!("{}:{}", proxy.host_str().unwrap_or_default(), proxy.port_or_known_default().unwrap_or(1080));
    let failed = |error: &dyn std::error::Error| io::Error::other(format!("the proxy at {address} failed: {error}"));
    let mut stream = Some(TokioIo::new(TcpStream::connect(&address).await.map_err(|error| failed(&error))?));
    let opened =
        tower::service_fn(move |_| std::future::ready(stream.take().ok_or_else(|| io::Error::other("it was closed"))));
    let mut tunnel = Tunnel::new(http::Uri::default(), opened);
    if !proxy.username().is_empty() {
        let [user, password] = [proxy.username(), proxy.password().unwrap_or_default()]
            .map(|it| percent_decode_str(it).decode_utf8_lossy());
        tunnel = tunnel.with_auth(basic_authorization(&user, &password).parse().map_err(io::Error::other)?);
    }
    let tunnelled = tunnel.call(target.parse().map_err(io::Error::other)?).await;
    tunnelled.map(TokioIo::into_inner).map_err(|error| failed(&error))
}

struct Rules {
    http: Option<Url>,
    https: Option<Url>,
    /// In lower case.
    exceptions: String,
}

impl Rules {
    fn from(variable: impl Fn(&str) -> Option<String>) -> Self {
        let setting =
            |name: &str| [name, &name.to_lowercase()].into_iter().filter_map(&variable).find(|it| !it.is_empty());
        Self {
            http: setting("HTTP_PROXY").and_then(|text| parse_proxy(&text)),
            https: setting("HTTPS_PROXY").and_then(|text| parse_proxy(&text)),
            exceptions: setting("NO_PROXY").unwrap_or_default().to_lowercase(),
        }
    }

    fn for_http(&'static self) -> reqwest::Proxy {
        reqwest::Proxy::custom(|url| self.proxy_for(url).cloned())
    }

    fn proxy_for(&self, url: &Url) -> Option<&Url> {
        let proxy = if url.scheme() == "https" { &self.https } else { &self.http };
        let (host, port) = (url.host_str()?, url.port_or_known_default()?);
        let is_local = host == "localhost" || parse_ip(host).is_some_and(|ip| ip.is_loopback());
        let is_excepted = self.exceptions.split(',').any(|entry| covers(entry.trim(), host, port));
        proxy.as_ref().filter(|_| !is_local && !is_excepted)
    }
}

fn parse_proxy(text: &str) -> Option<Url> {
    let text = match text.trim().split_once("://") {
        None => format!("http://{}", text.trim()),
        // Go leaves names to a SOCKS proxy under either scheme.
        Some((scheme, rest)) if scheme.eq_ignore_ascii_case("socks5") => format!("socks5h://{rest}"),
        Some(_) => text.to_owned(),
    };
    Url::parse(&text).ok()
}

fn parse_ip(text: &str) -> Option<IpAddr> {
    Some(text.trim_matches(['[', ']']).parse::<IpAddr>().ok()?.to_canonical())
}

/// Whether one entry of `NO_PROXY` names this host and port.
fn covers(entry: &str, host: &str, port: u16) -> bool {
    if entry == "*" {
        return true;
    }
    if let Ok(network) = entry.parse::<IpNet>() {
        return parse_ip(host).is_some_and(|ip| network.contains(&ip));
    }
    let (name, only_port) = entry.rsplit_once(':').filter(|_| parse_ip(entry).is_none()).unwrap_or((entry, ""));
    if !only_port.is_empty() && only_port != port.to_string() {
        return false;
    }
    if let Some(ip) = parse_ip(host) {
        return parse_ip(name) == Some(ip);
    }
    let parent = name.strip_prefix("*.").or_else(|| name.strip_prefix('.'));
    let Ok(Host::Domain(domain)) = Host::parse(parent.unwrap_or(name)) else { return false };
    host.strip_suffix(&domain).is_some_and(|rest| rest.ends_with('.') || rest.is_empty() && parent.is_none())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn proxy(variables: &[(&str, &str)], url: &str) -> Option<String> {
        let rules = Rules::from(|name| variables.iter().find(|(key, _)| *key == name).map(|(_, it)| (*it).to_owned()));
        rules.proxy_for(&url.parse().unwrap()).map(Url::to_string)
    }

    #[test]
    fn each_scheme_has_its_own_variable() {
        let both = [("HTTP_PROXY", "a:1"), ("http_proxy", "b:2"), ("HTTPS_PROXY", ""), ("https_proxy", "socks5://c")];
        assert_eq!(proxy(&both, "http://x").unwrap(), "http://a:1/");
        assert_eq!(proxy(&both, "https://x").unwrap(), "socks5h://c");
        assert_eq!(proxy(&[("HTTP_PROXY", "a:1"), ("ALL_PROXY", "a:1")], "https://x"), None);
    }

    #[tokio::test]
    async fn a_request_goes_to_the_proxy_with_its_credentials() {
        let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
        let address = format!("me:p%40ss@{}", listener.local_addr().unwrap());
        let echo =
            |uri: http::Uri, sent: http::HeaderMap| async move { format!("{uri} {:?}", sent["proxy-authorization"]) };
        tokio::spawn(async move { axum::serve(listener, axum::Router::new().fallback(echo)).await });
        let rules = Box::leak(Box::new(Rules::from(|name| (name == "http_proxy").then(|| address.clone()))));
        let tls = crate::transport::tls::Options::default().client_config().unwrap();
        let client = reqwest::Client::builder().tls_backend_preconfigured(tls).proxy(rules.for_http()).build().unwrap();
        let reply = client.get("http://api.invalid/v1").send().await.unwrap().text().await.unwrap();
        assert_eq!(reply, r#"http://api.invalid/v1 "Basic bWU6cEBzcw==""#);
    }

    #[test]
    fn exceptions_match_as_in_go() {
        for (exceptions, direct, proxied) in [
            ("", "localhost:1 127.0.0.9 [::1]", "corp corp."),
            ("x, *", "corp 10.0.0.1", ""),
            (" CORP ,", "corp a.b.corp:5000", "xcorp corp.x"),
            ("*.corp", "a.corp", "corp"),
            (".corp:443", "a.corp", "corp a.corp:5000"),
            ("host:5000", "host:5000 a.host:5000", "host"),
            ("10.1.2.3/8,fd00::/8", "10.0.0.1:5 [fd00::1]", "11.0.0.1 corp"),
            ("10.0.0.1:5,fd00::1,[fd00::2]:5", "10.0.0.1:5 [fd00::1]:9 [fd00::2]:5", "10.0.0.1 [fd00::2]"),
            (".1,:443", "", "10.0.0.1 corp"),
            ("bücher.corp", "xn--bcher-kva.corp", "bucher.corp"),
        ] {
            let variables = [("HTTPS_PROXY", "proxy:3128"), ("no_proxy", exceptions)];
            for (hosts, is_proxied) in [(direct, false), (proxied, true)] {
                for host in hosts.split_whitespace() {
                    assert_eq!(
                        proxy(&variables, &format!("https://{host}")).is_some(),
                        is_proxied,
                        "{exceptions} {host}"
                    );
                }
            }
        }
    }
}
