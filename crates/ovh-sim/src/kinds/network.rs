//! Security groups, private networks, subnets, gateways and floating IPs.

use ipnet::IpNet;
use serde_json::{Value, json};

use super::{DESCRIPTION, Kind, LOCATION, NAME, PLAIN, applied_with, instances_where, keep_or, placement};
use crate::catalogue::stable_id;
use crate::message::{Outcome, Reply, items, require, text};
use crate::shape::Shape::{Address, Flag, Id, List, Number, Object as Fields, OneOf, Prefix};
use crate::shape::{optional, required};
use crate::store::{Object, Store};

const PROTOCOLS: [&str; 16] = [
    "AH", "DCCP", "EGP", "ESP", "GRE", "ICMP", "ICMPV6", "IGMP", "OSPF", "PGM", "RSVP", "SCTP", "TCP", "UDP",
    "UDPLITE", "VRRP",
];

pub static SECURITY_GROUP: Kind = Kind {
    noun: "SecurityGroup",
    route: "/securityGroup",
    fields: &[
        LOCATION,
        NAME.mutable(),
        DESCRIPTION.mutable(),
        optional(
            "rules",
            List(&Fields(&[
                required("direction", OneOf(&["INGRESS", "EGRESS"])),
                required("ethernetType", OneOf(&["IPV4", "IPV6"])),
                optional("protocol", OneOf(&PROTOCOLS)),
                optional("portRangeMin", Number(0, 65_535)),
                optional("portRangeMax", Number(0, 65_535)),
                optional("remoteGroup", Fields(&[required("id", Id(&SECURITY_GROUP))])),
                optional("remoteIpPrefix", Prefix),
                DESCRIPTION,
            ])),
        )
        .mutable(),
    ],
    prepare: |_, group, _| {
        let has_one_remote = |rule: &Value| rule["remoteGroup"].is_null() || rule["remoteIpPrefix"].is_null();
        require(items(&group.spec["rules"]).iter().all(has_one_remote), "remoteGroup excludes remoteIpPrefix")
    },
    observe: |_, group| {
        let with_id = |mut rule: Value| {
            rule["id"] = stable_id(&format!("{}{rule}", group.id)).into();
            rule
        };
        let rules: Value = items(&group.applied["rules"]).iter().cloned().map(with_id).collect();
        let defaults = ["IPV4", "IPV6"].map(|family| with_id(json!({ "direction": "EGRESS", "ethernetType": family })));
        applied_with(group, json!({ "rules": rules, "defaultRules": defaults }))
    },
    ..PLAIN
};

pub static NETWORK: Kind = Kind {
    noun: "Network",
    route: "/network",
    fields: &[LOCATION, DESCRIPTION, optional("vlanId", Number(0, 4096)), NAME.mutable()],
    prepare: |store, network, _| {
        let taken: Vec<_> = store.near(&NETWORK, network).map(|other| other.spec["vlanId"].clone()).collect();
        keep_or(network, None, "vlanId", (1..=4096).map(Value::from).find(|id| !taken.contains(id)).into());
        require(!taken.contains(&network.spec["vlanId"]), "the VLAN id is in use")
    },
    ..PLAIN
};

pub static SUBNET: Kind = Kind {
    noun: "Subnet",
    route: "/subnet",
    parent: Some(&NETWORK),
    fields: &[
        LOCATION,
        required("cidr", Prefix),
        NAME.mutable(),
        DESCRIPTION.mutable(),
        optional("dhcpEnabled", Flag).mutable(),
        optional("dnsNameservers", List(&Address)).mutable(),
        optional("gatewayIp", Address).mutable(),
        optional("allocationPools", List(&Fields(&[required("start", Address), required("end", Address)]))).mutable(),
    ],
    prepare: prepare_subnet,
    observe: |_, subnet| applied_with(subnet, json!({ "hostRoutes": [] })),
};

pub fn prefix_of(subnet: &Object) -> Outcome<IpNet> {
    text(&subnet.spec["cidr"]).parse().map_err(|_| Reply::invalid("cidr is malformed"))
}

fn prepare_subnet(store: &Store, subnet: &mut Object, before: Option<&Object>) -> Outcome {
    let prefix = prefix_of(subnet)?;
    for other in store.near(&SUBNET, subnet).filter(|other| other.parent == subnet.parent) {
        let other = prefix_of(other)?;
        require(!other.contains(&prefix) && !prefix.contains(&other), format!("{prefix} overlaps {other}"))?;
    }
    let mut hosts = prefix.hosts().filter(|ip| *ip != prefix.network());
    keep_or(subnet, before, "dhcpEnabled", true.into());
    keep_or(subnet, before, "gatewayIp", json!(hosts.next()));
    keep_or(subnet, before, "allocationPools", json!([{ "start": hosts.next(), "end": hosts.next_back() }]));
    let is_inside = |ip: &Value| text(ip).parse().is_ok_and(|ip: std::net::IpAddr| prefix.contains(&ip));
    let pools = items(&subnet.spec["allocationPools"]);
    let all_inside = pools.iter().all(|pool| is_inside(&pool["start"]) && is_inside(&pool["end"]));
    require(all_inside, format!("an allocation pool is outside {prefix}"))
}

pub static GATEWAY: Kind = Kind {
    noun: "Gateway",
    route: "/gateway",
    fields: &[
        LOCATION,
        NAME.mutable(),
        DESCRIPTION.mutable(),
        optional(
            "externalGateway",
            Fields(&[required("enabled", Flag), optional("model", OneOf(&["S", "M", "L", "XL", "2XL", "3XL"]))]),
        )
        .mutable(),
        optional("subnets", List(&Fields(&[required("id", Id(&SUBNET))]))).mutable(),
    ],
    observe: |_, gateway| {
        let address = (gateway.applied["externalGateway"]["enabled"] == true).then(|| public_address(gateway));
        applied_with(gateway, json!({ "status": "ACTIVE", "externalIp": address, "location": placement(gateway) }))
    },
    ..PLAIN
};

pub static FLOATING_IP: Kind = Kind {
    noun: "FloatingIp",
    route: "/publicIp/floating",
    fields: &[LOCATION, DESCRIPTION.mutable()],
    prepare: |_, floating, _| {
        floating.id = public_address(floating);
        Ok(())
    },
    observe: |store, floating| {
        let uses_it = |spec: &Value| items(&spec["networks"]).iter().any(|entry| entry["ip"] == floating.id);
        let user =
            instances_where(store, floating, uses_it).pop().map(|i| json!({ "id": i["id"], "type": "INSTANCE" }));
        applied_with(
            floating,
            json!({
                "id": stable_id(&floating.id), "ip": floating.id, "status": if user.is_some() { "ACTIVE" } else { "DOWN" },
                "network": { "id": stable_id(&floating.region) }, "associatedResource": user,
                "location": placement(floating),
            }),
        )
    },
    ..PLAIN
};

fn public_address(object: &Object) -> String {
    let [_, _, high, low] = object.serial.to_be_bytes();
    format!("198.19.{high}.{low}")
}
