//! Public Cloud's networking in API v1: private networks, subnets, gateways, load balancers and public addresses.

use std::net::Ipv4Addr;

use super::cloud_compute::{OPERATIONS, operate, project, region};
use crate::catalogue::stable_id;
use crate::table::prelude::*;

const VRACK: &str = "pn-10042";
const LOGS_SERVICE: &str = "ldp-ab-12345";
const LOG_OPERATIONS: Tasks = Tasks {
    pattern: "/dbaas/logs/ldp-ab-12345/operation",
    key: Key::Uuid("operationId"),
    status: ("state", ["RUNNING", "SUCCESS", "FAILURE"]),
    message: None,
    vanishes: false,
    shows: || json!({ "serviceName": LOGS_SERVICE, "createdAt": "$now" }),
};
const SUBNET_FIELDS: &str = "allocationPools cidr! dnsNameServers enableDhcp! enableGatewayIp! gatewayIp hostRoutes \
                             ipVersion! name! useDefaultPublicDNSResolver";

pub fn declare(api: &mut Table) {
    api.document("/cloud/project/*/vrack", json!({ "id": VRACK, "name": "backbone", "description": "" }));
    private_networks(api);
    regional_networks(api);
    gateways(api);
    load_balancers(api);
    public_addresses(api);
}

fn private_networks(api: &mut Table) {
    // Upstream repeats the path's parameters in its bodies, and the API lets that pass.
    api.collection("/cloud/project/*/network/private", Key::Given("id"))
        .takes("name! regions vlanId serviceName")
        .changes("name!")
        .hides("serviceName")
        .listed_whole()
        .shows(json!({ "type": "private", "vlanId": 0 }))
        .passes("status", ["BUILDING", "ACTIVE", "DELETING", "ACTIVE", "ERROR"])
        .on_create(|world, ask, network| {
            let mut regions = items(&network["regions"]).to_vec();
            if regions.is_empty() {
                regions = world.list(&format!("{}/region", project(ask))).iter().map(|it| it["name"].clone()).collect();
            }
            network["id"] = format!("{VRACK}_{}", world.next_number()).into();
            network["regions"] = json!([]);
            regions.iter().try_for_each(|name| reach(world, ask, network, text(name), "ACTIVE"))
        })
        .on_delete(|world, ask, network| {
            items(&network["regions"]).iter().for_each(|part| world.remove(&part_address(ask, part)));
            Ok(())
        });
    api.call("POST", "/cloud/project/*/network/private/*/region", |world, ask| {
        ask.check_body("region!")?;
        let (address, name) = (ask.above(1).to_owned(), text(&ask.body["region"]));
        let mut network = world.find(&address)?.clone();
        require(items(&network["regions"]).iter().all(|it| it["region"] != name), "Region already activated")?;
        reach(world, ask, &mut network, name, "BUILDING")?;
        world.merge(&address, &network);
        world.later(move |world, _| {
            let parts = world.find(&address).ok().and_then(|network| network["regions"].as_array_mut());
            parts.into_iter().flatten().for_each(|part| part["status"] = "ACTIVE".into());
        });
        Ok(network)
    });

    api.call("GET", "/cloud/project/*/network/private/*/subnet", |world, ask| {
        let parts = world.find(ask.above(1))?["regions"].clone();
        let subnets_of = |part| {
            let subnets = world.list(&format!("{}/subnet", part_address(ask, part)));
            subnets.into_iter().map(move |subnet| pooled(subnet, &part["region"]))
        };
        Ok(items(&parts).iter().flat_map(subnets_of).collect())
    });
    api.call("POST", "/cloud/project/*/network/private/*/subnet", |world, ask| {
        ask.check_body("dhcp! end! network! noGateway! region! start! serviceName networkId")?;
        let (body, network) = (&ask.body, world.find(ask.above(1))?.clone());
        let part = items(&network["regions"]).iter().find(|part| part["region"] == body["region"]);
        let part = part.ok_or_else(|| Reply::invalid("The network is not activated in this region"))?;
        let asked = json!({
            "cidr": body["network"], "enableDhcp": body["dhcp"], "enableGatewayIp": body["noGateway"] == false,
            "allocationPools": [{ "start": body["start"], "end": body["end"] }],
        });
        Ok(pooled(&add_subnet(world, &part_address(ask, part), &asked)?, &body["region"]))
    });
    api.call("DELETE", "/cloud/project/*/network/private/*/subnet/*", |world, ask| {
        let parts = world.find(ask.above(2))?["regions"].clone();
        let mut places = items(&parts).iter().map(|part| format!("{}/subnet/{}", part_address(ask, part), ask.wild[2]));
        let address = places.find(|it| world.get(it).is_some()).ok_or_else(|| Reply::no_object(&ask.wild[2]))?;
        world.remove(&address);
        Ok(Value::Null)
    });
}

/// Where a private network's part in one region is.
fn part_address(ask: &Ask, part: &Value) -> String {
    format!("{}/region/{}/network/{}", project(ask), text(&part["region"]), text(&part["openstackId"]))
}

fn reach(world: &mut World, ask: &Ask, network: &mut Value, name: &str, status: &str) -> Outcome {
    require(world.get(&format!("{}/region/{name}", project(ask))).is_some(), format!("Invalid region {name}"))?;
    let part = json!({ "region": name, "status": status, "openstackId": uuid() });
    world.keep(&part_address(ask, &part), regional_network(text(&part["openstackId"]), name, network));
    network["regions"] = [items(&network["regions"]), &[part]].concat().into();
    Ok(())
}

fn regional_network(id: &str, region: &str, asked: &Value) -> Value {
    json!({
        "id": id, "name": asked["name"], "region": region, "status": "ACTIVE", "subnetIds": [], "visibility": "private",
        "vlanId": asked["vlanId"].as_u64().unwrap_or(1),
    })
}

/// A subnet as the project-wide routes show it.
fn pooled(subnet: &Value, region: &Value) -> Value {
    let (cidr, dhcp) = (&subnet["cidr"], &subnet["dhcpEnabled"]);
    let pool =
        |it: &Value| json!({ "dhcp": dhcp, "start": it["start"], "end": it["end"], "network": cidr, "region": region });
    let pools: Value = items(&subnet["allocationPools"]).iter().map(pool).collect();
    json!({ "id": subnet["id"], "cidr": cidr, "dhcpEnabled": dhcp, "gatewayIp": subnet["gatewayIp"], "ipPools": pools })
}

/// The address at this position in a prefix.
fn host(cidr: &Value, position: u32) -> Outcome<Value> {
    let first = text(cidr).split_once('/').and_then(|(first, _)| first.parse::<Ipv4Addr>().ok());
    let first = first.ok_or_else(|| Reply::invalid("[cidr] Given data is not valid for type ipBlock"))?;
    Ok(Ipv4Addr::from_bits(first.to_bits().wrapping_add(position)).to_string().into())
}

fn add_subnet(world: &mut World, network: &str, asked: &Value) -> Outcome<Value> {
    let given_or = |name: &str, default: Value| match &asked[name] {
        Value::Null => default,
        Value::Array(list) if list.is_empty() => default,
        given => given.clone(),
    };
    let (id, cidr) = (uuid(), &asked["cidr"]);
    let resolvers = if asked["useDefaultPublicDNSResolver"] == false { json!([]) } else { json!(["198.51.100.53"]) };
    let subnet = json!({
        "id": id, "cidr": cidr, "name": text(&asked["name"]), "ipVersion": 4, "dhcpEnabled": asked["enableDhcp"],
        "gatewayIp": (asked["enableGatewayIp"] == true).then_some(given_or("gatewayIp", host(cidr, 1)?)),
        "allocationPools": given_or("allocationPools", json!([{ "start": host(cidr, 2)?, "end": host(cidr, 254)? }])),
        "dnsNameServers": given_or("dnsNameServers", resolvers), "hostRoutes": given_or("hostRoutes", json!([])),
    });
    world.add(&format!("{network}/subnet/{id}"), subnet.clone());
    Ok(subnet)
}

fn regional_networks(api: &mut Table) {
    api.collection("/cloud/project/*/region/*/network", Key::Uuid("id")).listed_whole().on_read(
        |world, ask, network| {
            let subnets = world.list(&format!("{}/network/{}/subnet", region(ask), text(&network["id"])));
            network["subnetIds"] = subnets.iter().map(|subnet| subnet["id"].clone()).collect();
            Ok(())
        },
    );
    api.call("POST", "/cloud/project/*/region/*/network", |world, ask| {
        ask.check_body("name! subnet vlanId")?;
        let (id, subnet) = (uuid(), ask.body["subnet"].clone());
        let (address, network) = (format!("{}/{id}", ask.address), regional_network(&id, &ask.wild[1], &ask.body));
        host(&subnet["cidr"], 0)?;
        Ok(operate(world, ask, "network#create", move |world| {
            world.add(&address, network);
            add_subnet(world, &address, &subnet).map(|_| json!({ "resourceId": id })).unwrap_or_default()
        }))
    });
    api.call("DELETE", "/cloud/project/*/region/*/network/*", |world, ask| {
        world.find(&ask.address)?;
        world.remove(&ask.address);
        let networks = format!("{}/network/private", project(ask));
        for network in world.list(&networks).into_iter().cloned().collect::<Vec<_>>() {
            let parts: Vec<_> =
                items(&network["regions"]).iter().filter(|it| it["openstackId"] != ask.wild[2]).collect();
            world.merge(&format!("{networks}/{}", text(&network["id"])), &json!({ "regions": parts }));
        }
        Ok(Value::Null)
    });
    api.collection("/cloud/project/*/region/*/network/*/subnet", Key::Uuid("id")).takes(SUBNET_FIELDS).listed_whole();
    api.call("POST", "/cloud/project/*/region/*/network/*/subnet", |world, ask| {
        ask.check_body(SUBNET_FIELDS)?;
        add_subnet(world, ask.above(1), &ask.body)
    });
}

/// A port at this position in a subnet of the request's region.
pub(super) fn port(world: &World, ask: &Ask, subnet_id: &str, position: u32) -> Outcome<Value> {
    for network in world.list(&format!("{}/network", region(ask))) {
        if let Some(subnet) = world.get(&format!("{}/network/{}/subnet/{subnet_id}", region(ask), text(&network["id"])))
        {
            let ip = host(&subnet["cidr"], position)?;
            return Ok(json!({ "id": uuid(), "ip": ip, "networkId": network["id"], "subnetId": subnet_id }));
        }
    }
    Err(Reply::invalid(format!("Subnet {subnet_id} could not be found")))
}

fn gateways(api: &mut Table) {
    api.collection("/cloud/project/*/region/*/gateway", Key::Uuid("id"))
        .changes("model! name!")
        .answers_updates()
        .listed_whole()
        .on_read(|world, ask, gateway| {
            let interfaces = world.list(&format!("{}/gateway/{}/interface", region(ask), text(&gateway["id"])));
            gateway["interfaces"] = json!(interfaces);
            Ok(())
        });
    api.call("POST", "/cloud/project/*/region/*/network/*/subnet/*/gateway", |world, ask| {
        ask.check_body("model! name!")?;
        let (id, interface) = (uuid(), port(world, ask, &ask.wild[3], 1)?);
        let address = format!("{}/gateway/{id}", region(ask));
        let gateway = json!({
            "id": id, "name": ask.body["name"], "model": ask.body["model"], "region": ask.wild[1], "status": "active",
            "type": "public",
            "externalInformation": {
                "ips": [{ "ip": "203.0.113.40", "subnetId": stable_id("public subnet") }],
                "networkId": stable_id("public network"), "snatEnabled": true,
            },
        });
        Ok(operate(world, ask, "gateway#create", move |world| {
            world.add(&address, gateway);
            world.keep(&format!("{address}/interface/{}", text(&interface["id"])), interface);
            json!({ "resourceId": id })
        }))
    });
    api.call("DELETE", "/cloud/project/*/region/*/gateway/*", |world, ask| {
        let address = world.find(&ask.address).map(|_| ask.address.clone())?;
        Ok(operate(world, ask, "gateway#delete", move |world| {
            world.remove(&address);
            Value::Null
        }))
    });
    api.collection("/cloud/project/*/region/*/gateway/*/interface", Key::Uuid("id"))
        .takes("subnetId!")
        .listed_whole()
        .on_create(|world, ask, interface| {
            *interface = port(world, ask, text(&interface["subnetId"]), 1)?;
            Ok(())
        });
}

fn load_balancers(api: &mut Table) {
    api.call("GET", "/cloud/project/*/region/*/loadbalancing/flavor", |_, ask| {
        let flavor =
            |name| json!({ "id": stable_id(&format!("{}/{name}", ask.wild[1])), "name": name, "region": ask.wild[1] });
        Ok(json!(["small", "medium"].map(flavor)))
    });
    api.collection("/cloud/project/*/region/*/loadbalancing/loadbalancer", Key::Uuid("id"))
        .takes("flavorId! listeners name network!")
        .hides("listeners network description")
        .listed_whole()
        .with_tasks(&OPERATIONS)
        .key_in_task("resourceId")
        .shows(json!({
            "name": "", "createdAt": "$now", "updatedAt": "$now", "region": "$2", "floatingIp": null,
            "operatingStatus": "online", "provisioningStatus": "active",
        }))
        .on_create(|world, ask, balancer| {
            let private = &ask.body["network"]["private"];
            let vip = port(world, ask, text(&private["network"]["subnetId"]), 20)?;
            for (shown, field) in [("vipAddress", "ip"), ("vipNetworkId", "networkId"), ("vipSubnetId", "subnetId")] {
                balancer[shown] = vip[field].clone();
            }
            if private["floatingIpCreate"].is_object() {
                balancer["floatingIp"] = json!({ "id": uuid(), "ip": "203.0.113.41" });
            }
            Ok(())
        });
    api.call("PUT", "/cloud/project/*/region/*/loadbalancing/loadbalancer/*", |world, ask| {
        ask.check_body("description flavorId name")?;
        let (address, mut changes) = (ask.address.clone(), ask.body.clone());
        let mut shown = world.find(&address).map(|balancer| {
            balancer["provisioningStatus"] = "updating".into();
            balancer.clone()
        })?;
        changes["provisioningStatus"] = "active".into();
        world.later(move |world, _| world.merge(&address, &changes));
        if let Some(fields) = shown.as_object_mut() {
            fields.retain(|name, _| !["listeners", "network", "description"].contains(&name.as_str()));
        }
        Ok(shown)
    });
    api.call("DELETE", "/cloud/project/*/region/*/loadbalancing/loadbalancer/*", |world, ask| {
        let address = ask.address.clone();
        world.find(&address)?["provisioningStatus"] = "deleting".into();
        world.later(move |world, _| world.remove(&address));
        Ok(Value::Null)
    });

    let subscriptions = "/cloud/project/*/region/*/loadbalancing/loadbalancer/*/log/subscription";
    api.tasks(&LOG_OPERATIONS);
    api.collection(subscriptions, Key::Uuid("subscriptionId"));
    api.call("POST", subscriptions, |world, ask| {
        ask.check_body("kind! streamId!")?;
        let (id, collection) = (uuid(), ask.address.clone());
        let subscription = json!({
            "subscriptionId": id, "kind": ask.body["kind"], "streamId": ask.body["streamId"], "createdAt": now(),
            "updatedAt": now(), "serviceName": LOGS_SERVICE, "resource": { "name": ask.wild[2], "type": "loadbalancer" },
        });
        Ok(announced(&world.start(&LOG_OPERATIONS, ask, move |world| {
            world.add(&format!("{collection}/{id}"), subscription);
            json!({ "subscriptionId": id })
        })))
    });
    api.call("DELETE", &format!("{subscriptions}/*"), |world, ask| {
        let address = world.find(&ask.address).map(|_| ask.address.clone())?;
        Ok(announced(&world.start(&LOG_OPERATIONS, ask, move |world| {
            world.remove(&address);
            Value::Null
        })))
    });
}

fn announced(operation: &Value) -> Value {
    json!({ "operationId": operation["operationId"], "serviceName": LOGS_SERVICE })
}

fn public_addresses(api: &mut Table) {
    api.collection("/cloud/project/*/region/*/floatingip", Key::Uuid("id")).listed_whole();
    let id = stable_id("floating ip");
    let floating = json!({
        "id": id, "ip": "203.0.113.42", "networkId": stable_id("public network"), "region": "GRA11", "status": "down",
        "associatedEntity": null,
    });
    api.seed(&format!("/cloud/project/{PROJECT}/region/GRA11/floatingip/{id}"), floating);

    api.collection("/cloud/project/*/ip/failover", Key::Given("id")).listed_whole();
    for ip in ["203.0.113.77", "203.0.113.78"] {
        let failover = json!({
            "id": stable_id(ip), "ip": ip, "block": format!("{ip}/32"), "continentCode": "EU", "geoloc": "FR",
            "progress": 0, "routedTo": "", "status": "ok", "subType": "cloud",
        });
        api.seed(&format!("/cloud/project/{PROJECT}/ip/failover/{}", stable_id(ip)), failover);
    }
    api.call("POST", "/cloud/project/*/ip/failover/*/attach", |world, ask| {
        ask.check_body("instanceId!")?;
        let (address, routed) =
            (ask.above(1).to_owned(), json!({ "status": "ok", "routedTo": ask.body["instanceId"] }));
        world.find(&address)?["status"] = "operationPending".into();
        world.later(move |world, _| world.merge(&address, &routed));
        world.find(ask.above(1)).cloned()
    });
}
