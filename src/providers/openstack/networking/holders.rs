//! The holders that take more than a list to find: ports, which stand for their devices, and a router's users.

use async_trait::async_trait;
use futures_util::future::join_all;

use crate::clients::openstack::{neutron, nova, octavia};
use crate::engine::{Holder, Holders, Remains};
use crate::providers::openstack::shared::holders::{Users, beside, holder};
use crate::providers::openstack::shared::prelude::*;
use crate::transport::json::{items, text};

/// Of further ports, it is enough to see whether they go.
const MOST_DEVICES_READ: usize = 10;
/// Neutron deletes these together with their network or subnet.
const AGENTS: [&str; 3] = ["network:dhcp", "network:distributed", "network:floatingip_agent_gateway"];

pub fn is_not_an_agents(port: &Json) -> bool {
    !AGENTS.contains(&text(&port["device_owner"]))
}

pub fn is_router_interface(port: &Json) -> bool {
    let owner = text(&port["device_owner"]);
    owner.starts_with("network:router_interface") || owner == "network:ha_router_replicated_interface"
}

/// Ports, each with the instance, load balancer or router that it belongs to.
pub struct Ports(pub Users);

#[async_trait]
impl Holders for Ports {
    async fn of(&self, object: &Value, call: &Call) -> Result<Vec<Holder>> {
        let mut ports = self.0.find(object, call).await?;
        ports.sort_by(|a, b| text(&a["id"]).cmp(text(&b["id"])));
        let devices = join_all(ports.iter().take(MOST_DEVICES_READ).map(|port| device(port, object, call))).await;
        let mut holders: Vec<_> = ports.iter().map(|port| holder("port", port)).collect();
        for (port, device) in holders.iter_mut().zip(devices) {
            if let Some(device) = device {
                port.description += &format!(" of {}", device.description);
                port.is_passing = device.is_passing;
            }
        }
        Ok(holders)
    }
}

async fn device(port: &Json, held: &Value, call: &Call) -> Option<Holder> {
    let (owner, id) = (text(&port["device_owner"]), text(&port["device_id"]));
    let (kind, noun, id) = match owner {
        _ if id.is_empty() => return None,
        // Manila takes a share server down after its share network is gone, and shows it only to administrators.
        "manila:share" => {
            return Some(Holder { is_passing: Remains::may_linger(), ..Holder::new("share server", id, "") });
        }
        "Octavia" => (octavia::LOAD_BALANCERS, "load balancer", id.trim_start_matches("lb-")),
        _ if owner.starts_with("compute:") => (nova::SERVERS, "instance", id),
        _ if owner.contains("router") => (neutron::ROUTERS, "router", id),
        _ => return Some(Holder::new("device", id, owner)),
    };
    let found = async { beside(kind, held, call).await.ok()?.get(id).await.ok() };
    Some(found.await.map_or_else(|| Holder::new(noun, id, ""), |device| holder(noun, &device)))
}

/// The floating IPs and routes that lead through a router's interface.
pub struct LedThrough;

#[async_trait]
impl Holders for LedThrough {
    async fn of(&self, interface: &Value, call: &Call) -> Result<Vec<Holder>> {
        let neutron = beside(neutron::PORTS, interface, call).await?.service().clone();
        let [port_id, subnet_id, router_id] = ["id", "subnet_id", "router_id"].map(|it| interface.get(it).as_id_part());
        let networks = networks_of(&neutron, &port_id, &subnet_id).await?;
        let is_behind =
            |it: &Json| address::parse(text(it)).is_some_and(|it| networks.iter().any(|net| net.contains(&it)));

        let addresses = neutron.collection(neutron::FLOATING_IPS).list(&[("router_id", &router_id)]).await?;
        let leads_here = |address: &&Json| {
            is_behind(&address["fixed_ip_address"])
                || items(&address["port_forwardings"]).iter().any(|it| is_behind(&it["internal_ip_address"]))
        };
        let address = |it: &Json| Holder::new("floating IP", text(&it["id"]), text(&it["floating_ip_address"]));
        let router = neutron.collection(neutron::ROUTERS).get(&router_id).await?;
        let routes = items(&router["routes"]).iter().filter(|route| is_behind(&route["nexthop"]));
        let route = |it: &Json| {
            Holder::new("route", &format!("to {} via {}", text(&it["destination"]), text(&it["nexthop"])), "")
        };
        Ok(addresses.iter().filter(leads_here).map(address).chain(routes.map(route)).collect())
    }
}

/// The addresses behind a router's interface: those of its subnet or, if it names none, of all that its port has.
pub async fn networks_of(service: &Service, port_id: &str, subnet_id: &str) -> Result<Vec<ipnet::IpNet>> {
    let port = service.collection(neutron::PORTS).get(port_id).await?;
    let subnets = items(&port["fixed_ips"]).iter().map(|it| text(&it["subnet_id"]));
    let mut networks = Vec::new();
    for id in subnets.filter(|id| subnet_id.is_empty() || *id == subnet_id) {
        networks.extend(address::parse(text(&service.collection(neutron::SUBNETS).get(id).await?["cidr"])));
    }
    Ok(networks)
}
