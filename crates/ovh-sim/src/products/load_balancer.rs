//! The parts of an OVHcloud Load Balancer, and the refresh that puts them into service.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use sha1::{Digest, Sha1};

use crate::table::Collection;
use crate::table::prelude::*;

const ROOT: &str = "/ipLoadbalancing/*";
const PROTOCOLS: [&str; 3] = ["http", "tcp", "udp"];

static REFRESHES: Tasks = Tasks {
    pattern: "/ipLoadbalancing/*/task",
    key: Key::Number("id"),
    status: ("status", ["doing", "done", "error"]),
    message: None,
    vanishes: false,
    shows: || json!({ "action": "refreshIplb", "creationDate": "$now", "progress": 0, "zones": ["gra"] }),
};

pub fn declare(api: &mut Table) {
    farms(api);
    frontends(api);
    routes(api);
    part(api, "ssl", "id")
        .takes("certificate! key! chain displayName")
        .changes("displayName")
        .hides("certificate key chain")
        .shows(json!({
            "displayName": null, "expireDate": "2036-01-01T00:00:00Z", "san": ["shop.example.com"], "serial": "1F",
            "subject": "CN=shop.example.com", "type": "custom",
        }))
        .on_create(|world, ask, certificate| {
            certificate["fingerprint"] = fingerprint(text(&certificate["certificate"])).into();
            note_change(world, ask, certificate)
        });
    networks(api);
    api.document("/ipLoadbalancing/*/natIp", json!([{ "zone": "gra", "ip": ["10.108.0.0/14"] }]));

    api.tasks(&REFRESHES);
    api.call("GET", "/ipLoadbalancing/*/pendingChanges", |world, ask| {
        Ok(world.get(&pending(ask)).into_iter().map(|number| json!({ "zone": "gra", "number": number })).collect())
    });
    api.call("POST", "/ipLoadbalancing/*/refresh", |world, ask| {
        ask.check_body("zone")?;
        let pending = pending(ask);
        Ok(world.start(&REFRESHES, ask, move |world| {
            world.remove(&pending);
            json!({ "progress": 100, "doneDate": now() })
        }))
    });
}

/// A collection whose every change waits for a refresh.
fn part<'a>(api: &'a mut Table, path: &str, key: &'static str) -> &'a mut Collection {
    let collection = api.collection(&format!("{ROOT}/{path}"), Key::Number(key));
    collection.on_create(note_change).on_update(note_change).on_delete(note_change)
}

fn pending(ask: &Ask) -> String {
    format!("/hidden{}/pendingChanges", service(ask))
}

fn service(ask: &Ask) -> String {
    format!("/ipLoadbalancing/{}", escape(&ask.wild[0]))
}

fn note_change(world: &mut World, ask: &Ask, _part: &mut Value) -> Outcome {
    let earlier = world.get(&pending(ask)).and_then(Value::as_u64).unwrap_or_default();
    world.keep(&pending(ask), (earlier + 1).into());
    Ok(())
}

fn farms(api: &mut Table) {
    for protocol in ["http", "tcp"] {
        let fields = "zone! balance displayName port probe stickiness vrackNetworkId";
        part(api, &format!("{protocol}/farm"), "farmId")
            .takes(fields)
            .changes("zone balance displayName port probe stickiness vrackNetworkId")
            .shows(json!({
                "balance": null, "displayName": null, "port": null, "stickiness": null, "vrackNetworkId": null,
            }))
            .on_read(show_probe);
        let fields =
            "address! status! backup chain displayName onMarkedDown port probe proxyProtocolVersion ssl weight";
        part(api, &format!("{protocol}/farm/*/server"), "serverId").takes(fields).changes(fields).shows(json!({
            "backendId": "#2", "backup": false, "chain": null, "displayName": null, "onMarkedDown": null, "port": null,
            "probe": false, "proxyProtocolVersion": null, "serverState": [], "ssl": false, "weight": 1,
        }));
    }
    part(api, "udp/farm", "farmId")
        .takes("zone! port! displayName vrackNetworkId")
        .changes("port displayName vrackNetworkId")
        .shows(json!({ "displayName": null, "vrackNetworkId": null }));
    part(api, "udp/farm/*/server", "serverId")
        .takes("address! status! displayName port")
        .changes("status displayName port")
        .shows(json!({ "backendId": "#2", "displayName": null, "port": null }));
}

/// A probe is shown with every field, even if the farm has none.
fn show_probe(_world: &mut World, _ask: &Ask, farm: &mut Value) -> Outcome {
    let mut probe = farm["probe"].take();
    if !probe.is_null() && probe["match"].is_null() {
        probe["match"] = "default".into();
    }
    let fields = ["forceSsl", "interval", "match", "method", "negate", "pattern", "port", "type", "url"];
    farm["probe"] = fields.into_iter().map(|field| (field, probe[field].clone())).collect();
    Ok(())
}

fn frontends(api: &mut Table) {
    let udp = "port! zone! dedicatedIpfo defaultFarmId disabled displayName";
    let tcp =
        "port! zone! dedicatedIpfo defaultFarmId disabled displayName allowedSource deniedSource defaultSslId ssl";
    let http = "port! zone! dedicatedIpfo defaultFarmId disabled displayName allowedSource deniedSource defaultSslId \
                ssl hsts httpHeader redirectLocation";
    for (protocol, fields) in PROTOCOLS.into_iter().zip([http, tcp, udp]) {
        let unset =
            |field| (field, if ["disabled", "hsts", "ssl"].contains(&field) { json!(false) } else { Value::Null });
        let template = fields.split_whitespace().filter(|field| !field.ends_with('!')).map(unset).collect();
        part(api, &format!("{protocol}/frontend"), "frontendId").takes(fields).changes(fields).shows(template);
    }
}

fn routes(api: &mut Table) {
    for protocol in ["http", "tcp"] {
        let fields = "action! displayName frontendId weight";
        part(api, &format!("{protocol}/route"), "routeId")
            .takes(fields)
            .changes(fields)
            .shows(json!({ "displayName": null, "frontendId": null, "rules": [], "status": "ok", "weight": 0 }))
            .on_read(|world, ask, route| {
                let mut rules: Vec<_> = world.list(&format!("{}/rule", ask.address)).into_iter().cloned().collect();
                for rule in rules.iter_mut().filter_map(Value::as_object_mut) {
                    rule.remove("displayName");
                }
                route["rules"] = rules.into();
                Ok(())
            });
        let fields = "field! match! displayName negate pattern subField";
        part(api, &format!("{protocol}/route/*/rule"), "ruleId")
            .takes(fields)
            .changes(fields)
            .shows(json!({ "displayName": null, "negate": false, "pattern": null, "subField": null }));
    }
}

fn networks(api: &mut Table) {
    part(api, "vrack/network", "vrackNetworkId")
        .takes("natIp! subnet! displayName farmId vlan")
        .changes("natIp displayName vlan")
        .shows(json!({ "displayName": null, "vlan": 0 }))
        .on_create(|world, ask, network| {
            network["vrackNetworkId"] = world.next_number().into();
            attach_farms(world, ask, network)
        })
        .on_read(show_farms);
    api.call("POST", "/ipLoadbalancing/*/vrack/network/*/updateFarmId", |world, ask| {
        ask.check_body("farmId!")?;
        let mut network = world.find(ask.above(1))?.clone();
        attach_farms(world, ask, &mut network)?;
        show_farms(world, ask, &mut network).map(|()| network)
    });
}

/// Every farm of the service, after its protocol.
fn all_farms(world: &World, ask: &Ask) -> Vec<(&'static str, Value)> {
    let of = |protocol| {
        let farms = world.list(&format!("{}/{protocol}/farm", service(ask)));
        farms.into_iter().map(move |farm| (protocol, farm.clone()))
    };
    PROTOCOLS.into_iter().flat_map(of).collect()
}

/// Leaves the network with exactly the farms that the request names.
fn attach_farms(world: &mut World, ask: &Ask, network: &mut Value) -> Outcome {
    let (farms, wanted, id) = (all_farms(world, ask), items(&ask.body["farmId"]), &network["vrackNetworkId"]);
    require(wanted.iter().all(|id| farms.iter().any(|(_, farm)| farm["farmId"] == *id)), "[farmId] Unknown farm")?;
    for (protocol, farm) in farms {
        let is_wanted = wanted.contains(&farm["farmId"]);
        if is_wanted || farm["vrackNetworkId"] == *id {
            let address = format!("{}/{protocol}/farm/{}", service(ask), farm["farmId"]);
            world.merge(&address, &json!({ "vrackNetworkId": is_wanted.then_some(id) }));
        }
    }
    note_change(world, ask, network)
}

fn show_farms(world: &mut World, ask: &Ask, network: &mut Value) -> Outcome {
    let mut farms = all_farms(world, ask);
    farms.retain(|(_, farm)| farm["vrackNetworkId"] == network["vrackNetworkId"]);
    network["farmId"] =
        farms.iter().map(|(protocol, farm)| json!({ "id": farm["farmId"], "type": protocol })).collect();
    Ok(())
}

/// Any text passes for a certificate, and has its own hash.
fn fingerprint(pem: &str) -> String {
    let body: String = pem.lines().skip(1).take_while(|line| !line.starts_with("-----")).collect();
    let der = STANDARD.decode(body).ok().filter(|der| !der.is_empty()).unwrap_or_else(|| pem.into());
    Sha1::digest(der).iter().map(|byte| format!("{byte:02X}")).collect::<Vec<_>>().join(":")
}
