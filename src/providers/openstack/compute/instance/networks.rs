//! The `network` blocks, and which of an instance's interfaces each stands for.

use super::super::fixed_ips;
use super::Instance;
use super::interfaces::{Slots, close_gaps, slots};
use crate::clients::openstack::neutron;
use crate::clients::openstack::nova::{Details, Server};
use crate::providers::openstack::shared::prelude::*;
use crate::transport::json::text;

#[derive(Clone, PartialEq, Model)]
pub struct Network {
    /// The id of the network on which Nova makes a port.
    #[tf(optional, computed)]
    uuid: Field<String>,
    /// As `uuid`, by the network's name.
    #[tf(optional, computed)]
    name: Field<String>,
    /// The id of an existing port to use. It outlives the instance.
    #[tf(optional, computed)]
    pub port: Field<String>,
    /// The interface's IPv4 address. Neutron picks one by default.
    #[tf(optional, computed, check = check::parses::<std::net::Ipv4Addr>("an IPv4 address").or_empty())]
    fixed_ip_v4: Field<String>,
    /// The interface's IPv6 address. To choose both addresses, make the port yourself.
    #[tf(optional, computed, same_as = address::same)]
    #[tf(check = check::parses::<std::net::Ipv6Addr>("an IPv6 address").or_empty())]
    fixed_ip_v6: Field<String>,
    /// The interface's MAC address.
    pub mac: Field<String>,
    /// Makes this interface's addresses the instance's `access_ip_v4` and `access_ip_v6`.
    #[tf(default = false)]
    pub access_network: Field<bool>,
}

/// Signs that a block stands for an interface, the surest first.
const SIGNS: [fn(&Network, &Json) -> bool; 4] = [
    |network, interface| interface["port_id"] == network.port.text(),
    |network, interface| interface["mac_addr"] == network.mac.text(),
    |network, interface| {
        let is_wanted = |it| [&network.fixed_ip_v4, &network.fixed_ip_v6].iter().any(|ip| address::same(ip.text(), it));
        interface["net_id"] == network.uuid.text() && fixed_ips(interface).any(is_wanted)
    },
    |network, interface| interface["net_id"] == network.uuid.text(),
];

impl Network {
    fn arguments(&self) -> [&Field<String>; 5] {
        [&self.uuid, &self.name, &self.port, &self.fixed_ip_v4, &self.fixed_ip_v6]
    }

    /// Whether `existing` has all that this configured block asks for.
    pub fn describes(&self, existing: &Self) -> bool {
        self.arguments().into_iter().zip(existing.arguments()).all(|(wanted, actual)| match wanted.non_empty() {
            Some(wanted) => wanted == actual.text() || address::same(wanted, actual.text()),
            None => !wanted.is_unknown(),
        })
    }

    /// Whether this configured block asks Nova for more addresses than it takes.
    pub fn wants_two_addresses(&self) -> bool {
        let has_port = self.port.is_unknown() || self.port.non_empty().is_some();
        !has_port && self.fixed_ip_v4.non_empty().and(self.fixed_ip_v6.non_empty()).is_some()
    }

    /// For a new instance: `""` leaves the choice to the cloud.
    pub fn leave_empty_open(&mut self) {
        [&mut self.uuid, &mut self.name, &mut self.port, &mut self.fixed_ip_v4, &mut self.fixed_ip_v6]
            .into_iter()
            .for_each(super::plan::leave_open_if_empty);
    }

    /// This configured block, as it is planned for an instance that exists.
    pub fn to_attach(&self) -> Self {
        let open = |field: &Field<String>| field.non_empty().map_or(Field::Unknown, Field::from);
        let [uuid, name, port, fixed_ip_v4, fixed_ip_v6] = self.arguments().map(open);
        Self {
            uuid,
            name,
            port,
            fixed_ip_v4,
            fixed_ip_v6,
            mac: Field::Unknown,
            access_network: self.access_network.clone(),
        }
    }

    pub fn is_to_attach(&self) -> bool {
        self.mac.is_unknown()
    }

    pub fn label(&self) -> String {
        let address = self.fixed_ip_v4.non_empty().or(self.fixed_ip_v6.non_empty()).unwrap_or(self.mac.text());
        format!("{address} on the network {:?}", self.name.non_empty().unwrap_or(self.uuid.text()))
    }

    /// The block as Nova takes it. Fills in `uuid` where only the name is given.
    pub async fn request(&mut self, instance: &Base, cx: &Cx) -> Result<Json> {
        let mut request = json!({});
        if let Some(port) = self.port.non_empty() {
            request["port"] = port.into();
            for wanted in [&self.fixed_ip_v4, &self.fixed_ip_v6].into_iter().filter_map(Field::non_empty) {
                let found = instance.collection_of(cx, neutron::PORTS).await?.get(port).await?;
                if !fixed_ips(&found).any(|address| address::same(address, wanted)) {
                    return Err(Error::new(format!("Port {port} lacks the address {wanted}.\n\nSet it on the port.")));
                }
            }
        } else {
            if self.uuid.non_empty().is_none() {
                let query = vec![("name".to_owned(), self.name.or_default())];
                let found = instance.collection_of(cx, neutron::NETWORKS).await?.list(&query).await?;
                self.uuid.set(exactly_one(neutron::NETWORKS, found, &query)?["id"].as_str().unwrap_or_default());
            }
            request["uuid"] = self.uuid.text().into();
            if let Some(address) = self.fixed_ip_v4.non_empty().or(self.fixed_ip_v6.non_empty()) {
                request["fixed_ip"] = address.into();
            }
        }
        Ok(request)
    }

    /// Whether the server itself shows just what is known, which saves asking for its interfaces.
    fn is_shown_in(&self, details: &Details) -> bool {
        let mut shown: Vec<_> = details.addresses_of(self.mac.text()).map(|(_, address)| address).collect();
        shown.sort_by_key(|address| address.contains(':'));
        let known = [&self.fixed_ip_v4, &self.fixed_ip_v6].into_iter().filter_map(Field::non_empty);
        self.uuid.non_empty().is_some() && !shown.is_empty() && known.eq(shown)
    }

    pub fn take(&mut self, interface: &Json) {
        let text = |key: &str| interface[key].as_str().unwrap_or_default();
        if self.uuid.non_empty().is_some_and(|known| known != text("net_id")) {
            self.name = Field::Unknown;
        }
        self.uuid.set(text("net_id"));
        self.mac.set(text("mac_addr"));
        // Upstream's state has "" for a port that Nova made, and outputs must not change on a switch.
        if self.port.get().is_none_or(|port| !port.is_empty()) {
            self.port.set(text("port_id"));
        }
        for (field, is_v6) in [(&mut self.fixed_ip_v4, false), (&mut self.fixed_ip_v6, true)] {
            let addresses = fixed_ips(interface).filter(|address| address.contains(':') == is_v6);
            if !addresses.clone().any(|address| address::same(address, field.text())) {
                field.set(addresses.last().unwrap_or_default());
            }
        }
        self.access_network.set(self.access_network.is_true());
    }
}

pub fn validate(networks: &[Network], diagnostics: &mut Diagnostics) {
    for (index, network) in networks.iter().enumerate() {
        if ["uuid", "name", "port"].iter().all(|name| network.to_value().get(name).is_empty()) {
            diagnostics.invalid(format!("network.{index}"), "One of `uuid`, `name`, `port` must be set.");
        }
    }
}

/// The IPv4 and the IPv6 address to reach the instance by. Unknown unless a block has one, and none before it may get one.
pub fn access_addresses(networks: &[Network]) -> [Field<String>; 2] {
    let families: [fn(&Network) -> &Field<String>; 2] = [|it| &it.fixed_ip_v4, |it| &it.fixed_ip_v6];
    families.map(|address| {
        let preferred = networks.iter().rev().filter(|it| it.access_network.is_true());
        let first = preferred.chain(networks).map(address).find(|it| it.is_unknown() || it.non_empty().is_some());
        first.cloned().unwrap_or(Field::Unknown)
    })
}

/// A port, as Nova shows it.
pub fn interface_of(port: &Json) -> Json {
    json!({"port_id": port["id"], "net_id": port["network_id"], "mac_addr": port["mac_address"], "fixed_ips": port["fixed_ips"]})
}

/// Brings the blocks up to date, and leaves a gap for each whose interface is gone. Interfaces that were attached
/// later are not the instance's business, unless it never had a block.
fn pair(known: &[Option<Network>], mut interfaces: Vec<Json>) -> Slots {
    let known = if known.is_empty() { &vec![Some(Network::blank()); interfaces.len()] } else { known };
    let mut paired: Vec<Option<Json>> = vec![None; known.len()];
    let is_blank: fn(&Network, &Json) -> bool = |network, _| *network == Network::blank();
    for sign in SIGNS.into_iter().chain([is_blank]) {
        for (network, slot) in known.iter().zip(&mut paired).filter(|(_, slot)| slot.is_none()) {
            let at = network.as_ref().and_then(|network| interfaces.iter().position(|it| sign(network, it)));
            *slot = at.map(|at| interfaces.remove(at));
        }
    }
    let updated = |(network, interface): (&Option<Network>, Option<Json>)| {
        let mut network = network.clone()?;
        network.take(&interface?);
        Some(network)
    };
    known.iter().zip(paired).map(updated).collect()
}

impl Instance {
    /// Upstream never asks Nova for them, so some clouds' policy denies it. Neutron knows the same.
    pub(super) async fn interfaces(&self, server: &Server, cx: &Cx) -> Result<Vec<Json>> {
        match server.interfaces().list(NO_FILTER).await {
            Err(refusal) if refusal.is(ErrorKind::Forbidden) => {}
            other => return Ok(other?),
        }
        let ports = self.collection_of(cx, neutron::PORTS).await?.list(&[("device_id", server.id())]).await?;
        Ok(ports.iter().map(interface_of).collect())
    }

    pub(super) async fn take_networks(&mut self, server: &Server, details: &Details, cx: &Cx) -> Result<()> {
        let mut networks = self.network.or_default();
        // Nova shows the addresses from a cache, but the groups as the ports have them now.
        let may_have_no_port = !self.security_groups.items().is_empty() && details.json["security_groups"][0].is_null();
        if networks.is_empty() || may_have_no_port || !networks.iter().all(|network| network.is_shown_in(details)) {
            let interfaces = server.in_guest_order(self.interfaces(server, cx).await?).await?;
            // A failed build gives its ports back, which is not a change by anyone.
            if interfaces.is_empty() && details.status() == "ERROR" {
                return Ok(());
            }
            // With `network_mode`, no block is configured that could be restored.
            let has_none = networks.is_empty() && self.network_mode.non_empty().is_some();
            let known = if has_none { Vec::new() } else { slots(&networks, cx) };
            networks = close_gaps(&pair(&known, interfaces), cx);
        }
        // A known name is kept, or renaming a network would replace its instances.
        for network in networks.iter_mut().filter(|it| it.name.non_empty().is_none()) {
            let shown = details.addresses_of(network.mac.text()).next().map(|(name, _)| name.to_owned());
            if let Some(name) = shown {
                network.name.set(name);
            } else {
                let found = self.collection_of(cx, neutron::NETWORKS).await?.get(network.uuid.text()).await;
                network.name.set(found.or_absent()?.unwrap_or_default()["name"].as_str().unwrap_or_default());
            }
        }

        let [v4, v6] = access_addresses(&networks);
        let or_novas =
            |address: Field<String>, key: &str| address.non_empty().unwrap_or(text(&details.json[key])).into();
        (self.access_ip_v4, self.access_ip_v6) = (or_novas(v4, "accessIPv4"), or_novas(v6, "accessIPv6"));
        self.network.set(networks);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn interface(port: &str, address: &str) -> Json {
        json!({"port_id": port, "net_id": "net", "mac_addr": format!("mac-{port}"), "fixed_ips": [{"ip_address": address}]})
    }

    fn ports(known: &[Json]) -> Vec<String> {
        let known: Vec<_> = known.iter().map(|block| Some(Network::from_json(block).unwrap())).collect();
        let interfaces = vec![interface("a", "10.0.0.1"), interface("b", "10.0.0.2"), interface("c", "10.0.0.3")];
        pair(&known, interfaces).iter().flatten().map(|network| network.port.or_default()).collect()
    }

    #[test]
    fn a_vague_block_never_takes_the_interface_of_a_precise_one() {
        let blocks = [json!({"uuid": "net"}), json!({"uuid": "net", "fixed_ip_v4": "10.0.0.2"}), json!({"port": "a"})];
        assert_eq!(ports(&blocks), ["c", "b", "a"]);
    }

    #[test]
    fn other_interfaces_count_only_when_there_is_no_block() {
        assert_eq!(ports(&[json!({"port": "b"}), json!({"port": "detached"})]), ["b"]);
        assert_eq!(ports(&[]), ["a", "b", "c"]);
    }
}
