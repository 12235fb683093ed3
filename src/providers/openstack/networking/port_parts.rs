//! The nested blocks of a port, and how each is read and changed.

use crate::providers::openstack::shared::prelude::*;
use crate::transport::json::{items, merged, text};

const VNIC_TYPES: [&str; 10] = [
    "normal",
    "direct",
    "direct-physical",
    "macvtap",
    "baremetal",
    "virtio-forwarder",
    "remote-managed",
    "smart-nic",
    "vdpa",
    "accelerator-direct",
];

#[derive(Clone, PartialEq, Model)]
#[tf(each = Attribute::omit_empty)]
pub struct FixedIp {
    /// The subnet that the address is in.
    #[tf(optional)]
    subnet_id: Field<String>,
    /// The address. Neutron picks a free one by default, which `all_fixed_ips` shows.
    #[tf(optional, check = address::ip(), same_as = address::same)]
    ip_address: Field<String>,
}

impl FixedIp {
    pub fn is_blank(&self) -> bool {
        self.to_value().children().all(Value::is_empty)
    }

    fn is_met_by(&self, actual: &Self) -> bool {
        let open_or = |wanted: &Field<String>, same: bool| !wanted.is_unknown() && (wanted.text().is_empty() || same);
        open_or(&self.subnet_id, self.subnet_id == actual.subnet_id)
            && open_or(&self.ip_address, address::same(self.ip_address.text(), actual.ip_address.text()))
    }

    /// Those of `wanted` that each have an address of their own among `actual`.
    pub fn met(wanted: &[Self], actual: &[Self]) -> Vec<Self> {
        let mut unused: Vec<_> = actual.iter().collect();
        let mut wanted: Vec<_> = wanted.iter().enumerate().collect();
        // A block that names only a subnet must not take the address that another one names.
        wanted.sort_by_key(|(_, ip)| ip.ip_address.text().is_empty());
        wanted.retain(|(_, ip)| {
            ip.is_blank() || unused.iter().position(|it| ip.is_met_by(it)).map(|found| unused.remove(found)).is_some()
        });
        wanted.sort_by_key(|(position, _)| *position);
        wanted.into_iter().map(|(_, ip)| ip.clone()).collect()
    }
}

#[derive(PartialEq, Model)]
pub struct AddressPair {
    /// An address, or a network in CIDR notation, that the port may also send from.
    #[tf(required, check = address::ip_or_prefix(), same_as = address::same)]
    ip_address: Field<String>,
    /// The MAC address that goes with it. Defaults to the port's.
    #[tf(optional, omit_empty, same_as = str::eq_ignore_ascii_case)]
    mac_address: Field<String>,
}

impl AddressPair {
    fn has_ip_of(&self, pair: &Json) -> bool {
        address::same(self.ip_address.text(), text(&pair["ip_address"]))
    }

    /// The list to write: the `new` pairs, and any that someone added since the `old` ones were read.
    pub fn rewritten(port: &Json, old: &[Self], new: &[Self]) -> Json {
        let is_foreign = |pair: &&Json| !old.iter().chain(new).any(|ours| ours.has_ip_of(pair));
        let foreign = items(&port["allowed_address_pairs"]).iter().filter(is_foreign);
        let foreign = foreign.map(|pair| json!({"ip_address": pair["ip_address"], "mac_address": pair["mac_address"]}));
        new.iter().map(Self::to_json).chain(foreign).collect()
    }
}

#[derive(PartialEq, Model)]
pub struct DhcpOption {
    /// The option's name or number, such as `bootfile-name`.
    #[tf(required, wire = "opt_name")]
    name: Field<String>,
    /// The option's value.
    #[tf(required, wire = "opt_value")]
    value: Field<String>,
    /// 4 for DHCP, 6 for DHCPv6.
    #[tf(default = 4, check = address::ip_version())]
    ip_version: Field<i64>,
}

impl DhcpOption {
    /// Neutron merges options by name and IP version, and removes those whose value is null.
    pub fn changes(old: &[Self], new: &[Self]) -> Json {
        let is_removed = |old: &&Self| !new.iter().any(|it| it.name == old.name && it.ip_version == old.ip_version);
        let removals = old.iter().filter(is_removed).map(|it| merged(it.to_json(), json!({"opt_value": null})));
        new.iter().map(Self::to_json).chain(removals).collect()
    }
}

#[derive(Model)]
pub struct Binding {
    /// The host that the port is bound to. Usually only an administrator can set or see it.
    #[tf(optional, computed, keep_if_absent, wire = "binding:host_id")]
    host_id: Field<String>,
    /// Settings for the host's network driver, as a JSON object.
    #[tf(optional, omit_empty, keep_if_absent, wire = "binding:profile", convert = PROFILE)]
    #[tf(check = check::text(parse_profile), same_as = same_profile)]
    profile: Field<String>,
    /// The kind of virtual interface, such as `normal`, or `direct` for SR-IOV.
    #[tf(default = "normal", keep_if_absent, wire = "binding:vnic_type", one_of_any_case = VNIC_TYPES)]
    #[tf(convert = Conversion::LOWER_CASE)]
    vnic_type: Field<String>,
    /// The mechanism that plugs the port in, such as `ovs`, or `unbound`.
    #[tf(wire = "binding:vif_type", follows = ["host_id", "profile", "vnic_type"])]
    vif_type: Field<String>,
    /// What the network driver tells the host about the port.
    #[tf(wire = "binding:vif_details", follows = ["host_id", "profile", "vnic_type"])]
    vif_details: Field<Map>,
}

const PROFILE: Conversion = Conversion {
    to_wire: |profile| Json::Object(parse_profile(text(&profile)).unwrap_or_default()),
    from_wire: |profile| profile,
};

fn parse_profile(profile: &str) -> Result<serde_json::Map<String, Json>, String> {
    let object = if profile.is_empty() { Ok(None) } else { serde_json::from_str::<Option<_>>(profile) };
    object.map(Option::unwrap_or_default).map_err(|error| format!("is not a JSON object: {error}"))
}

fn same_profile(a: &str, b: &str) -> bool {
    parse_profile(a).is_ok_and(|a| Ok(a) == parse_profile(b))
}

/// The port as its blocks show it: the binding's fields together, and no MAC address in a pair that
/// only has the port's, unless one of the `written` pairs spells that out.
pub fn with_blocks(port: &Json, written: &[AddressPair]) -> Json {
    let own_mac = text(&port["mac_address"]);
    let shown = |pair: &Json| {
        let spells_it = |it: &AddressPair| it.has_ip_of(pair) && it.mac_address.text().eq_ignore_ascii_case(own_mac);
        let is_implied = pair["mac_address"] == own_mac && !written.iter().any(spells_it);
        if is_implied { json!({"ip_address": pair["ip_address"]}) } else { pair.clone() }
    };
    let pairs: Json = items(&port["allowed_address_pairs"]).iter().map(shown).collect();
    merged(port.clone(), json!({"binding": port, "allowed_address_pairs": pairs}))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_fixed_ip_block_needs_an_address_of_its_own() {
        let ip = |address: &str| FixedIp { subnet_id: "s".into(), ip_address: address.into() };
        let wanted = [ip(""), ip("10.0.0.1")];
        assert!(FixedIp::met(&wanted, &[ip("10.0.0.1"), ip("10.0.0.2")]) == wanted);
        assert!(FixedIp::met(&wanted, &[ip("10.0.0.1")]) == [ip("10.0.0.1")]);
        assert!(FixedIp::met(&wanted, &[ip("10.0.0.2")]) == [ip("")]);
    }
}
