//! IP blocks, and a Public Cloud project's public addresses and regions.

use std::net::IpAddr;

use ipnet::IpNet;

use crate::catalogue::{OWNED_ADDRESSES, PROJECTS, REGIONS, stable_id};
use crate::table::prelude::*;

const SEEDED_AT: &str = "2026-01-05T09:00:00Z";

static MOVES: Tasks = Tasks {
    pattern: "/ip/*/task",
    key: Key::Number("taskId"),
    status: ("status", ["doing", "done", "ovhError"]),
    message: Some("comment"),
    vanishes: false,
    shows: || json!({ "function": "genericMoveFloatingIp", "startDate": "$now", "comment": null }),
};

pub fn declare(api: &mut Table) {
    routing(api);
    protection(api);
    api.collection("/ip/*/reverse", Key::Given("ipReverse")).takes("ipReverse! reverse!").on_create(name_address);
    public_addresses(api);
    regions(api);
}

fn routing(api: &mut Table) {
    for (block, version) in [("203.0.113.0/28", 4), ("203.0.113.77/32", 4), ("2001:db8:100::/56", 6)] {
        let shown = json!({
            "ip": block, "version": version, "type": "failover", "isAdditionalIp": true, "bringYourOwnIp": false,
            "canBeTerminated": true, "country": "fr", "description": null, "organisationId": null,
            "routedTo": { "serviceName": null },
        });
        api.seed(&format!("/ip/{}", escape(block)), shown);
    }
    api.call("PUT", "/ip/*", |world, ask| {
        ask.check_body("description")?;
        world.merge(&ask.address, &ask.body);
        Ok(Value::Null)
    });
    api.tasks(&MOVES);
    api.call("POST", "/ip/*/move", |world, ask| ask.check_body("to! nexthop").and_then(|()| start_move(world, ask)));
    api.call("POST", "/ip/*/park", |world, ask| ask.check_body("").and_then(|()| start_move(world, ask)));
}

fn start_move(world: &mut World, ask: &Ask) -> Outcome<Value> {
    let (block, routed_to) = (ask.above(1).to_owned(), json!({ "serviceName": ask.body["to"] }));
    if world.list(&format!("{block}/task")).iter().any(|task| task["status"] == "doing") {
        return Err(Reply::conflict("AlreadyExists", "A move of this IP is already in progress"));
    }
    Ok(world.start(&MOVES, ask, move |world| {
        world.merge(&block, &json!({ "routedTo": routed_to }));
        json!({ "doneDate": now() })
    }))
}

fn protection(api: &mut Table) {
    let states = ["creationPending", "ok", "removalPending", "ok", "creationPending"];
    api.collection("/ip/*/firewall", Key::Given("ipOnFirewall"))
        .takes("ipOnFirewall!")
        .changes("enabled")
        .shows(json!({ "enabled": false, "state": "ok" }))
        .on_create(|_, ask, firewall| address_in_block(ask, &firewall["ipOnFirewall"]).map(drop))
        .on_update(|world, ask, firewall| {
            let pending = if firewall["enabled"] == true { "enableFirewallPending" } else { "disableFirewallPending" };
            firewall["state"] = pending.into();
            let address = ask.address.clone();
            world.later(move |world, _| world.merge(&address, &json!({ "state": "ok" })));
            Ok(())
        });
    api.collection("/ip/*/firewall/*/rule", Key::Given("sequence"))
        .takes("action! protocol! sequence! source sourcePort destinationPort tcpOption")
        .shows(json!({ "creationDate": "$now", "destination": "$2/32", "source": "any" }))
        .passes("state", states)
        .on_create(describe_rule);
    api.collection("/ip/*/mitigation", Key::Given("ipOnMitigation"))
        .takes("ipOnMitigation!")
        .shows(json!({ "auto": false, "permanent": true }))
        .passes("state", states)
        .on_create(|_, ask, mitigation| address_in_block(ask, &mitigation["ipOnMitigation"]).map(drop));

    // Unlike most deletes, these answer with something.
    api.call("DELETE", "/ip/*/firewall/*", |world, ask| {
        world.remove(&ask.address);
        Ok("The firewall is being removed".into())
    });
    api.call("DELETE", "/ip/*/firewall/*/rule/*", begin_removal);
    api.call("DELETE", "/ip/*/mitigation/*", begin_removal);
}

fn begin_removal(world: &mut World, ask: &Ask) -> Outcome<Value> {
    let address = ask.address.clone();
    world.merge(&address, &json!({ "state": "removalPending" }));
    world.later(move |world, _| world.remove(&address));
    world.find(&ask.address).cloned()
}

fn address_in_block(ask: &Ask, address: &Value) -> Outcome<IpAddr> {
    let block = ask.wild[0].replace("%2F", "/").parse::<IpNet>().ok();
    let is_inside = |address: &IpAddr| block.is_some_and(|block| block.contains(address));
    let inside = text(address).parse().ok().filter(is_inside);
    inside.ok_or_else(|| Reply::invalid(format!("{address} is not in {}", ask.wild[0])))
}

/// A rule is shown in other terms than it is written in.
fn describe_rule(_world: &mut World, ask: &Ask, rule: &mut Value) -> Outcome {
    let source = &ask.body["source"];
    require(source.is_null() || text(source).parse::<IpNet>().is_ok(), "[source] Given data is not a valid ipv4Block")?;
    for port in ["sourcePort", "destinationPort"] {
        rule[port] = json!(rule[port].as_u64().map(|number| format!("eq {number}")));
    }
    rule["fragments"] = (ask.body["tcpOption"]["fragments"] == true).into();
    rule["tcpOption"] = ask.body["tcpOption"]["option"].clone();
    let words = ["action", "protocol", "source", "sourcePort", "destination", "destinationPort", "tcpOption"];
    rule["rule"] = words.iter().filter_map(|field| rule[field].as_str()).collect::<Vec<_>>().join(" ").into();
    Ok(())
}

/// A new name takes the place of the address's earlier one, and is shown with a final dot.
fn name_address(world: &mut World, ask: &Ask, reverse: &mut Value) -> Outcome {
    let address = address_in_block(ask, &reverse["ipReverse"])?;
    let name = format!("{}.", text(&reverse["reverse"]).trim_end_matches('.'));
    require(!name.ends_with(".invalid."), format!("Cannot check if {name} resolves to {address}"))?;
    world.remove(&format!("{}/{address}", ask.address));
    *reverse = json!({ "ipReverse": address.to_string(), "reverse": name });
    Ok(())
}

/// Floating addresses are not in the table, so the list of all kinds lacks them.
fn public_addresses(api: &mut Table) {
    let [additional, external @ ..] = OWNED_ADDRESSES;
    let shown = |ip: &str| {
        json!({
            "id": ip, "checksum": stable_id(ip), "resourceStatus": "READY", "currentTasks": [],
            "currentState": { "id": stable_id(ip), "ip": ip, "location": { "region": "GRA11" } },
        })
    };
    let root = format!("/v2/publicCloud/project/{PROJECT}/publicIp");
    let mut address = shown(additional);
    address["currentState"]["ipBlock"] = "203.0.113.0/28".into();
    api.seed(&format!("{root}/additional/{additional}"), address);
    for ip in external {
        let mut address = shown(ip);
        (address["createdAt"], address["updatedAt"]) = (SEEDED_AT.into(), SEEDED_AT.into());
        api.seed(&format!("{root}/extNet/{ip}"), address);
    }
    api.collection("/v2/publicCloud/project/*/publicIp/additional", Key::Given("id"));
    api.collection("/v2/publicCloud/project/*/publicIp/extNet", Key::Given("id"));
    api.call("GET", "/v2/publicCloud/project/*/publicIp", |world, ask| {
        let of = |(route, kind): (&str, &'static str)| {
            let addresses = world.list(&format!("{}/{route}", ask.address));
            addresses.into_iter().map(move |address| json!({ "ip": address["id"], "type": kind }))
        };
        Ok([("additional", "ADDITIONAL_IP"), ("extNet", "EXT_NET_IP")].into_iter().flat_map(of).collect())
    });
}

fn regions(api: &mut Table) {
    api.collection("/v2/publicCloud/project/*/reference/region", Key::Given("name"));
    for project in PROJECTS {
        for (name, zones) in REGIONS {
            let region = json!({
                "name": name, "status": "ENABLED", "continent": "EU", "country": "FR", "availabilityZones": zones,
                "datacenterName": name.trim_end_matches(char::is_numeric),
                "services": ["instance", "network", "volume"],
            });
            api.seed(&format!("/v2/publicCloud/project/{project}/reference/region/{name}"), region);
        }
    }
}
