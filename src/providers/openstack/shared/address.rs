//! Addresses as people write them, which is not always as Neutron gives them back.

use std::net::IpAddr;

use ipnet::IpNet;

use crate::model::check::{self, Check};

/// A prefix, or an address as the prefix of one host.
pub fn parse(text: &str) -> Option<IpNet> {
    text.parse().ok().or_else(|| text.parse::<IpAddr>().ok().map(IpNet::from))
}

/// Whether two addresses or prefixes are the same, however IPv6 is shortened.
pub fn same(a: &str, b: &str) -> bool {
    a == b || parse(a).is_some_and(|a| Some(a) == parse(b))
}

/// The same for a server that clears the host bits of a prefix.
pub fn same_network(a: &str, b: &str) -> bool {
    a == b || parse(a).zip(parse(b)).is_some_and(|(a, b)| a.trunc() == b.trunc())
}

pub fn version(prefix: IpNet) -> i64 {
    if prefix.addr().is_ipv4() { 4 } else { 6 }
}

pub fn ip() -> Check {
    check::ip_address().or_empty()
}

pub fn ip_or_prefix() -> Check {
    check::text(|text| parse(text).ok_or_else(|| "is neither an IP address nor a network in CIDR notation".into()))
        .or_empty()
}

/// A network whose host bits are zero.
pub fn network() -> Check {
    check::text(|text| match text.parse::<IpNet>() {
        Ok(prefix) if prefix == prefix.trunc() => Ok(()),
        Ok(prefix) => Err(format!("has host bits set; the network is {}", prefix.trunc())),
        Err(_) => Err("is not a network in CIDR notation, such as 192.0.2.0/24".into()),
    })
}

pub fn dns_domain() -> Check {
    check::text(|text| if text.ends_with('.') { Ok(()) } else { Err("must end with a dot".into()) }).or_empty()
}

pub fn ip_version() -> Check {
    Check::new(|value| if matches!(value.as_integer(), Some(4 | 6)) { Ok(()) } else { Err("must be 4 or 6".into()) })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spelling_does_not_make_addresses_differ() {
        assert!(same("2001:DB8:0:0::/64", "2001:db8::/64"));
        assert!(same("192.0.2.1", "192.0.2.1/32"));
        assert!(!same("192.0.2.0/24", "192.0.2.0/25"));
        assert!(!same("one", "other"));
    }
}
