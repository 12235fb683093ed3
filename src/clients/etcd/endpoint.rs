//! Endpoints as people type them.

use std::fmt;
use std::net::Ipv6Addr;

use url::{Host, Url};

const DEFAULT_PORT: u16 = 2379;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Endpoint {
    pub address: Address,
    pub tls: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Address {
    Tcp(Host, u16),
    /// The path of a unix socket.
    Socket(String),
}

impl Endpoint {
    /// Reads a list separated by commas or spaces. As in etcd's own client, a scheme overrules `tls`.
    pub fn parse_list(text: &str, tls: bool) -> Result<Vec<Self>, String> {
        let entries = text.split([',', '\n']).map(str::trim).flat_map(|part| {
            // A path may hold spaces.
            let is_one_socket = part.starts_with("unix") && part.rfind(':') == part.find(':') && part.contains(":/");
            part.split(move |c: char| c.is_whitespace() && !is_one_socket).filter(|entry| !entry.is_empty())
        });
        let endpoints = entries.map(|entry| Self::parse(entry, tls)).collect::<Result<Vec<_>, _>>()?;
        if endpoints.is_empty() { Err("No endpoint is given.".into()) } else { Ok(endpoints) }
    }

    fn parse(entry: &str, tls: bool) -> Result<Self, String> {
        if let Some((scheme @ ("unix" | "unixs"), path)) = entry.split_once(':') {
            let address = Address::Socket(path.strip_prefix("//").unwrap_or(path).into());
            return Ok(Self { address, tls: tls || scheme == "unixs" });
        }
        if entry.contains('@') {
            return Err("An endpoint cannot hold credentials. Use `username` and `password`.".into());
        }
        let refuse = |reason: &dyn fmt::Display| {
            format!("{entry:?} is not host:port, or an http(s) or unix(s) address: {reason}.")
        };
        let (tls, address) = match entry.split_once("://") {
            None => (tls, entry),
            Some((scheme, address)) if scheme.eq_ignore_ascii_case("https") => (true, address),
            Some((scheme, address)) if scheme.eq_ignore_ascii_case("http") => (false, address),
            Some(_) => return Err(refuse(&"unknown scheme")),
        };
        if let Ok(ip) = address.parse::<Ipv6Addr>() {
            return Ok(Self { address: Address::Tcp(Host::Ipv6(ip), DEFAULT_PORT), tls });
        }
        // A scheme with no default port of its own, so that an explicit 80 or 443 is kept.
        let url = Url::parse(&format!("etcd://{address}")).map_err(|error| refuse(&error))?;
        if !matches!(url.path(), "" | "/") || url.query().is_some() || url.fragment().is_some() {
            return Err(refuse(&"it has a path"));
        }
        let host = Host::parse(url.host_str().unwrap_or_default()).map_err(|error| refuse(&error))?;
        Ok(Self { address: Address::Tcp(host, url.port().unwrap_or(DEFAULT_PORT)), tls })
    }

    /// The name that the server's certificate must have. As in etcd's own client, that of a socket is its file's name
    /// without a port.
    pub fn server_name(&self) -> String {
        match &self.address {
            Address::Tcp(Host::Ipv6(ip), _) => ip.to_string(),
            Address::Tcp(host, _) => host.to_string(),
            Address::Socket(path) => {
                let file = path.rsplit('/').next().unwrap_or_default();
                file.split(':').next().unwrap_or_default().into()
            }
        }
    }
}

impl fmt::Display for Endpoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let secure = if self.tls { "s" } else { "" };
        match &self.address {
            Address::Tcp(host, port) => write!(f, "http{secure}://{host}:{port}"),
            Address::Socket(path) => write!(f, "unix{secure}://{path}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_what_people_type() {
        let typed = " a:1 , HTTP://B.example:80/,\r\n[::1]:2,::1 10.0.0.1,https://c:443,";
        let parsed: Vec<_> = Endpoint::parse_list(typed, true).unwrap().iter().map(ToString::to_string).collect();
        assert_eq!(
            parsed.join(" "),
            "https://a:1 http://b.example:80 https://[::1]:2 https://[::1]:2379 https://10.0.0.1:2379 https://c:443"
        );
    }

    #[test]
    fn reads_sockets_as_etcd_does() {
        let parsed = Endpoint::parse_list("unix:///run/my etcd@1, unix:here unixs://a/localhost:1", false).unwrap();
        let shown: Vec<_> = parsed.iter().map(ToString::to_string).collect();
        assert_eq!(shown, ["unix:///run/my etcd@1", "unix://here", "unixs://a/localhost:1"]);
        assert_eq!(parsed[2].server_name(), "localhost");
    }

    #[test]
    fn names_what_is_wrong() {
        for (typed, reason) in [
            (" , ", "No endpoint"),
            ("a:port", "invalid port"),
            ("a:70000", "invalid port"),
            ("ftp://a", "unknown scheme"),
            ("https://a/v3", "has a path"),
            (":2379", "empty host"),
            ("https://root:hunter2@a", "cannot hold credentials"),
        ] {
            let message = Endpoint::parse_list(typed, true).unwrap_err();
            assert!(message.contains(reason) && !message.contains("hunter2"), "{message}");
        }
    }
}
