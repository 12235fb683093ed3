//! Neutron's objects, many of which it or another service makes unasked.

use std::net::IpAddr;

use super::of_project;
use crate::framework::adoption::{Census, Draft, Found, Rules, Verdict};
use crate::providers::openstack::shared::prelude::*;
use crate::transport::json::{items, text};

const PORT: &str = "networking_port_v2";
const SUBNET: &str = "networking_subnet_v2";
const ROUTER: &str = "networking_router_v2";
const GROUP: &str = "networking_secgroup_v2";
/// What is left of Ethernet's 1500 bytes on a plain network, and after the headers of GRE, VXLAN and Geneve.
const USUAL_MTUS: [i64; 4] = [1500, 1458, 1450, 1442];

pub fn rules(rules: &mut Rules) {
    rules
        .of("networking_port_v2 networking_subnet_v2 networking_router_v2 networking_floatingip_v2")
        .asking(of_project);
    rules.of("networking_secgroup_v2 networking_secgroup_rule_v2").asking(of_project);
    rules.of("networking_*").usually("shared external transparent_vlan distributed", false).unread_upstream("tags");
    rules
        .of("networking_network_v2")
        .omits("segments")
        .usually("port_security_enabled", true)
        .looked_up_by("name")
        .tidied_by(|draft, _, _| {
            draft.omit_if("mtu", &|mtu| mtu.as_integer().is_some_and(|it| USUAL_MTUS.contains(&it)))
        });
    rules.of(SUBNET).part_of("network_id", "networking_network_v2", "id").omits("prefix_length").tidied_by(tidy_subnet);
    rules
        .of(PORT)
        .consults(&["networking_subnet_v2", "networking_trunk_v2"])
        .except(is_clouds_port)
        .labelled(|it| format!("port {}", text(&it.json["fixed_ips"][0]["ip_address"])))
        .omits("mac_address binding.host_id")
        .usually("binding.profile", "{}")
        .usually("port_security_enabled", true)
        .unread_upstream("fixed_ip no_fixed_ip security_group_ids no_security_groups")
        .tidied_by(|draft, it, _| {
            // The instance, router, trunk or load balancer sets these when it takes the port.
            if text(&it.json["device_owner"]).contains(':') || it.json["device_owner"] == "Octavia" {
                ["device_owner", "device_id", "dns_name"].into_iter().for_each(|name| draft.omit(name));
            }
        });
    routers(rules);
    security(rules);

    let address = "networking_floatingip_v2";
    rules.of(address).omits("address").labelled(|it| format!("ip {}", it.text("address"))).tidied_by(
        |draft, it, all| {
            let port = all.with_id(PORT, &it.text("port_id"));
            draft.omit_if("fixed_ip", &|_| port.is_none_or(|port| items(&port.json["fixed_ips"]).len() == 1));
            draft.remarks.push(format!("The address is {}.", it.text("address")));
        },
    );
    rules.of(address).consults(&[PORT]);
    rules.of("networking_floatingip_associate_v2").alternative_to("networking_floatingip_v2");
    rules.of("networking_port_secgroup_associate_v2").unlisted("a port's own `security_group_ids` has the same");
    rules
        .of("networking_portforwarding_v2")
        .under("floatingip_id", address, "id")
        .when(|it| it.json["port_id"].is_null());
    rules.of("networking_qos_*_rule_v2").under("qos_policy_id", "networking_qos_policy_v2", "id");
    rules.of("bgpvpn_*_associate_v2").under("bgpvpn_id", "bgpvpn_v2", "id");
    // Neutron keeps a network's `shared` and `external` as such policies.
    rules.of("networking_rbac_policy_v2").except(|it, _| it.json["target_tenant"] == "*");
}

fn routers(rules: &mut Rules) {
    rules.of(ROUTER).omits("external_fixed_ip").usually("enable_snat", true).tidied_by(|draft, _, _| {
        if draft.state.get("external_network_id").is_empty() {
            draft.omit("enable_snat");
        }
    });
    rules.of(ROUTER).consults(&["networking_network_v2"]).unread_upstream("external_qos_policy_id");
    rules
        .of("networking_router_interface_v2")
        .under("router_id", ROUTER, "id")
        .consults(&[PORT])
        .except(|it, _| !is_interface(&it.json))
        .refers("port_id", PORT, "id")
        .unread_upstream("force_destroy")
        .tidied_by(|draft, it, all| {
            let has_own_port = is_users(all, PORT, it.value.get("id")) || draft.state.get("subnet_id").is_empty();
            draft.omit(if has_own_port { "subnet_id" } else { "port_id" });
        });
    rules
        .of("networking_router_route_v2")
        .under("router_id", ROUTER, "id")
        .when(|it| !items(&it.json["routes"]).is_empty())
        .held_by("networking_router_routes_v2", |stored, it| stored["router_id"] == it.text("router_id"));
    rules
        .of("networking_router_routes_v2")
        .under("router_id", ROUTER, "id")
        .alternative_to("networking_router_route_v2");
    rules
        .of("networking_subnet_route_v2")
        .under("subnet_id", SUBNET, "id")
        .when(|it| !items(&it.json["host_routes"]).is_empty());
    rules.of("networking_*_route_v2").labelled(|it| format!("to {}", it.text("destination_cidr")));
}

fn security(rules: &mut Rules) {
    rules
        .of(GROUP)
        .except(|it, _| it.json["name"] == "default" || is_load_balancers(it))
        .usually("stateful", true)
        .looked_up_by("name tenant_id")
        .tidied_by(|draft, it, _| {
            if !items(&it.json["security_group_rules"]).iter().any(allows_all_out) {
                draft.record("delete_default_rules", true);
            }
        });
    rules.of("networking_secgroup_rule_v2").part_of("security_group_id", GROUP, "id").labelled(describe_rule).except(
        |it, all| {
            let (rule, group) = (&it.json, all.parent_of(it));
            let is_among_members = rule["remote_group_id"] == rule["security_group_id"] && rule["protocol"].is_null();
            allows_all_out(rule)
                || group.is_some_and(|it| is_load_balancers(it) || it.json["name"] == "default" && is_among_members)
        },
    );
    rules.of("fw_*").except(|it, _| {
        let name = text(&it.json["name"]);
        name == "default" || name.starts_with("default ingress") || name.starts_with("default egress")
    });
}

/// Whether the id is that of an object which a user of the project has made.
pub fn is_users(census: &Census, kind: &'static str, id: &Value) -> bool {
    census.with_id(kind, &id.as_id_part()).is_some_and(|it| it.verdict == Verdict::Ours)
}

fn is_interface(port: &Json) -> bool {
    let owner = text(&port["device_owner"]);
    owner.starts_with("network:router_interface") || owner == "network:ha_router_replicated_interface"
}

fn is_clouds_port(found: &Found, census: &Census) -> bool {
    let (port, owner, name) = (&found.json, text(&found.json["device_owner"]), text(&found.json["name"]));
    let is_gateway = |ip: &Json| {
        census.with_id(SUBNET, text(&ip["subnet_id"])).is_none_or(|it| it.json["gateway_ip"] == ip["ip_address"])
    };
    if is_interface(port) {
        return items(&port["fixed_ips"]).iter().all(is_gateway);
    }
    // Nova does not tell which ports it has made, but it gives them none of these.
    let is_plain = ["name", "description"].iter().all(|key| text(&port[key]).is_empty())
        && ["tags", "allowed_address_pairs", "extra_dhcp_opts"].iter().all(|key| items(&port[key]).is_empty())
        && port["binding:vnic_type"].as_str().is_none_or(|kind| kind == "normal")
        && census.of("networking_trunk_v2").iter().all(|trunk| trunk.json["port_id"] != port["id"]);
    owner.starts_with("compute:") && is_plain
        || ["network:", "manila:", "neutron:", "ovn-lb-"].iter().any(|it| owner.starts_with(it))
        || ["octavia-lb-", "ovn-lb-"].iter().any(|it| name.starts_with(it))
}

fn is_load_balancers(group: &Found) -> bool {
    text(&group.json["name"]).strip_prefix("lb-").is_some_and(|id| uuid::Uuid::try_parse(id).is_ok())
}

/// As the rules that every new group gets.
fn allows_all_out(rule: &Json) -> bool {
    let limits = ["protocol", "remote_ip_prefix", "remote_group_id", "remote_address_group_id", "description"];
    rule["direction"] == "egress" && limits.iter().all(|key| text(&rule[key]).is_empty())
}

fn describe_rule(rule: &Found) -> String {
    let ports = Some(rule.text("port_range_min")).filter(|port| port != "0").unwrap_or_default();
    let version = if rule.text("ethertype") == "IPv6" { "v6" } else { "" };
    let words = [&*rule.text("direction"), &rule.text("protocol"), &ports, version].map(str::to_owned);
    words.into_iter().filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// Leaves out the gateway and the pool if they are what Neutron picks: the first address, and all the others.
fn tidy_subnet(draft: &mut Draft, subnet: &Found, _: &Census) {
    let Some(network) = address::parse(&subnet.text("cidr")) else { return };
    let is = |value: &Value, ip: Option<IpAddr>| ip.is_some() && value.as_id_part().parse::<IpAddr>().ok() == ip;
    let mut hosts = network.hosts().filter(|host| *host != network.network());
    let (first, second, last) = (hosts.next(), hosts.next(), hosts.next_back());
    if is(draft.state.get("gateway_ip"), first) {
        draft.omit("gateway_ip");
        draft.omit_if(
            "allocation_pool",
            &|pools| matches!(pools.items(), [only] if is(only.get("start"), second) && is(only.get("end"), last)),
        );
    }
}
