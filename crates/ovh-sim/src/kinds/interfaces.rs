//! An instance's network entries, and the addresses that they get.

use std::collections::BTreeMap;
use std::mem;
use std::net::{IpAddr, Ipv4Addr};

use serde_json::{Value, json};

use super::network::{FLOATING_IP, GATEWAY, prefix_of};
use super::{INSTANCE, lists_id};
use crate::catalogue::OWNED_ADDRESSES;
use crate::message::{Outcome, Reply, items, require, text};
use crate::store::{Object, Store};

/// Addresses at the start of a subnet that the platform keeps for itself.
const RESERVED_ADDRESSES: usize = 9;

fn address(entry: &Value) -> Option<IpAddr> {
    text(&entry["ip"]).parse().ok()
}

/// Checks the entries, sorts them by network id and leases their private addresses.
pub fn prepare(store: &Store, instance: &mut Object) -> Outcome {
    let mut entries = items(&instance.spec["networks"]).to_vec();
    entries.sort_by(|a, b| text(&a["id"]).cmp(text(&b["id"])));
    let is_automatic = |entry: &Value| entry["autoAssignPublicIp"] == true;
    require(entries.iter().filter(|entry| is_automatic(entry)).count() <= 1, "only one entry may ask for a public IP")?;
    let mut earlier = mem::take(&mut instance.leases);
    for entry in &entries {
        let (has_network, ip) = (!entry["id"].is_null(), address(entry));
        let is_taken = |other: &Object| items(&other.spec["networks"]).iter().any(|entry| address(entry) == ip);
        let is_free = || !store.near(&INSTANCE, instance).any(is_taken);
        let Some(subnet) = store.get(text(&entry["subnetId"])) else {
            require(!has_network, "a network entry with id needs subnetId")?;
            require(is_automatic(entry) != ip.is_some(), "a public entry takes either autoAssignPublicIp or ip")?;
            let is_usable = ip.is_none() || OWNED_ADDRESSES.contains(&text(&entry["ip"])) && is_free();
            require(is_usable, format!("{} is not a free public IP of this project", entry["ip"]))?;
            continue;
        };
        require(!is_automatic(entry), "autoAssignPublicIp must stand alone in its entry")?;
        require(!has_network || subnet.parent.as_deref() == entry["id"].as_str(), "the subnet is in another network")?;
        let prefix = prefix_of(subnet)?;
        let fixed = ip.filter(|ip| prefix.contains(ip));
        if ip.is_some() && fixed.is_none() {
            let is_floating = store.near(&FLOATING_IP, instance).any(|floating| entry["ip"] == floating.id);
            require(
                is_floating && is_free(),
                format!("{} is neither in {prefix} nor a free floating IP", entry["ip"]),
            )?;
        }
        let is_unleased = |ip: &IpAddr| {
            let mut leases = store.near(&INSTANCE, instance).flat_map(|other| &other.leases).chain(&instance.leases);
            !leases.any(|(id, leased)| *id == subnet.id && leased == ip)
        };
        let is_available = |ip: &IpAddr| is_unleased(ip) && entries.iter().all(|entry| address(entry) != Some(*ip));
        let kept = earlier.iter().filter(|(id, _)| *id == subnet.id).map(|(_, ip)| *ip);
        let leased = match fixed {
            Some(ip) => Some(ip).filter(is_unleased),
            None => kept.chain(prefix.hosts().skip(RESERVED_ADDRESSES)).find(is_available),
        };
        let leased =
            leased.ok_or_else(|| Reply::conflict("IpAlreadyInUse", format!("no such free address in {prefix}")))?;
        earlier.retain(|(_, ip)| *ip != leased);
        instance.leases.push((subnet.id.clone(), leased));
    }
    if !entries.is_empty() {
        instance.spec["networks"] = entries.into();
    }
    Ok(())
}

/// One entry for each private network, after one for all the public addresses.
pub fn observe(store: &Store, instance: &Object) -> Value {
    let [_, _, high, low] = instance.serial.to_be_bytes();
    let mut leases = instance.leases.iter();
    let mut networks: BTreeMap<_, (Option<&Object>, Vec<_>)> = BTreeMap::new();
    for entry in items(&instance.applied["networks"]) {
        let subnet = store.get(text(&entry["subnetId"]));
        let network = subnet.and_then(|subnet| subnet.parent.as_deref());
        let (_, addresses) = networks.entry(network).or_insert((subnet, Vec::new()));
        if subnet.is_some() {
            let fixed = leases.next().map(|(_, ip)| *ip);
            addresses.extend(fixed.map(|ip| ("FIXED", ip)));
            addresses.extend(address(entry).filter(|ip| Some(*ip) != fixed).map(|ip| ("FLOATING", ip)));
        } else {
            let automatic = ("FIXED", Ipv4Addr::new(198, 18, high, low).into());
            addresses.push(address(entry).map_or(automatic, |ip| ("ADDITIONAL", ip)));
        }
    }
    let rendered = networks.into_iter().enumerate().map(|(n, (network, (subnet, mut addresses)))| {
        addresses.sort();
        let mac = format!("fa:16:3e:{high:02x}:{low:02x}:{n:02x}");
        let addresses = addresses.into_iter().map(
            |(kind, ip)| json!({ "ip": ip, "mac": mac, "type": kind, "version": if ip.is_ipv4() { 4 } else { 6 } }),
        );
        let subnet = subnet.map(|subnet| &subnet.id);
        let gateway = store
            .near(&GATEWAY, instance)
            .find(|gateway| subnet.is_some_and(|id| lists_id(&gateway.applied["subnets"], id)))
            .map(|gateway| &gateway.id);
        json!({ "id": network, "subnetId": subnet, "gatewayId": gateway, "addresses": addresses.collect::<Value>() })
    });
    rendered.collect()
}
