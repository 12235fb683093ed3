//! Endpoints as people type them.

use std::fmt;
use std::net::Ipv6Addr;

use url::{Host, Url};

const DEFAULT_PORT: u16 = 2379;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Endpoint {
    pub host: Host,
    pub port: u16,
    pub tls: bool,
}

impl Endpoint {
    /// Reads a list separated by commas or spaces. As in etcd's own client, a scheme overrules `tls`.
    pub fn parse_list(text: &str, tls: bool) -> Result<Vec<Self>, String> {
        let entries = text.split(|c: char| c == ',' || c.is_whitespace()).filter(|entry| !entry.is_empty());
        let endpoints = entries.map(|entry| Self::parse(entry, tls)).collect::<Result<Vec<_>, _>>()?;
        if endpoints.is_empty() { Err("No endpoint is given.".into()) } else { Ok(endpoints) }
    }

    fn parse(entry: &str, tls: bool) -> Result<Self, String> {
        if entry.contains('@') {
            return Err("An endpoint cannot hold credentials. Use `username` and `password`.".into());
        }
        let refuse = |reason: &dyn fmt::Display| format!("{entry:?} is not host:port or an http(s) address: {reason}.");
        let (tls, address) = match entry.split_once("://") {
            None => (tls, entry),
            Some((scheme, address)) if scheme.eq_ignore_ascii_case("https") => (true, address),
            Some((scheme, address)) if scheme.eq_ignore_ascii_case("http") => (false, address),
            Some(_) => return Err(refuse(&"unknown scheme")),
        };
        if let Ok(ip) = address.parse::<Ipv6Addr>() {
            return Ok(Self { host: Host::Ipv6(ip), port: DEFAULT_PORT, tls });
        }
        // A scheme with no default port of its own, so that an explicit 80 or 443 is kept.
        let url = Url::parse(&format!("etcd://{address}")).map_err(|error| refuse(&error))?;
        if !matches!(url.path(), "" | "/") || url.query().is_some() || url.fragment().is_some() {
            return Err(refuse(&"it has a path"));
        }
        let host = Host::parse(url.host_str().unwrap_or_default()).map_err(|error| refuse(&error))?;
        Ok(Self { host, port: url.port().unwrap_or(DEFAULT_PORT), tls })
    }

    /// The host as resolvers and certificates spell it, without brackets.
    pub fn bare_host(&self) -> String {
        match &self.host {
            Host::Ipv6(ip) => ip.to_string(),
            host => host.to_string(),
        }
    }
}

impl fmt::Display for Endpoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}://{}:{}", if self.tls { "https" } else { "http" }, self.host, self.port)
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
