//! What can be changed and read of a delivered service itself.

use super::contract;
use crate::table::prelude::*;

const SERVER: &str = "/dedicated/server/ns3001.ip-203-0-113.eu";

static REBUILDS: Tasks = Tasks {
    pattern: "/vps/*/tasks",
    key: Key::Number("id"),
    status: ("state", ["doing", "done", "error"]),
    message: None,
    vanishes: false,
    shows: || json!({ "type": "reinstallVm", "date": "$now", "progress": 0 }),
};

pub fn declare(api: &mut Table) {
    api.call("PUT", "/cloud/project/*", |world, ask| change(world, ask, "description manualQuota"));
    api.call("PUT", "/vrack/*", |world, ask| change(world, ask, "name description"));
    api.call("PUT", "/ipLoadbalancing/*", |world, ask| change(world, ask, "displayName sslConfiguration"));
    api.call("PUT", "/ip/service/*", |world, ask| change(world, ask, "description"));
    api.call("GET", "/ip/service", |world, ask| {
        let name = |block: &Value| format!("ip-{}", text(&block["ip"]).trim_end_matches("/32"));
        Ok(world.list(&ask.address).into_iter().map(name).collect())
    });
    api.call("PUT", "/storage/netapp/*", |world, ask| {
        change(world, ask, "name!")?;
        without_iam(world, ask)
    });
    api.call("PUT", "/services/*", |world, ask| {
        ask.check_body("displayName renew terminationPolicy")?;
        let (contract, name) = (contract(world, ask)?, ask.body["displayName"].clone());
        world.later(move |world, _| {
            if let Ok(service) = world.find(text(&contract["address"])) {
                service["iam"]["displayName"] = name;
            }
        });
        Ok(Value::Null)
    });
    api.call("PUT", "/v2/domain/name/*", |world, ask| {
        retarget(world, ask)?;
        without_iam(world, ask)
    });
    api.call("PUT", "/v2/vrackServices/resource/*", change_subnets);
    databases(api);
    virtual_servers(api);
    dedicated_servers(api);
}

fn change(world: &mut World, ask: &Ask, fields: &str) -> Outcome<Value> {
    ask.check_body(fields)?;
    world.merge(&ask.address, &ask.body);
    Ok(Value::Null)
}

fn without_iam(world: &mut World, ask: &Ask) -> Outcome<Value> {
    let mut service = world.find(&ask.address)?.clone();
    service.as_object_mut().and_then(|fields| fields.remove("iam"));
    Ok(service)
}

fn retarget(world: &mut World, ask: &Ask) -> Outcome {
    ask.check_body("checksum! targetSpec!")?;
    if world.find(&ask.address)?["checksum"] != ask.body["checksum"] {
        return Err(Reply::conflict("ChecksumMismatch", "the checksum does not match the current target spec"));
    }
    world.merge(&ask.address, &json!({ "targetSpec": ask.body["targetSpec"], "checksum": uuid() }));
    Ok(())
}

fn change_subnets(world: &mut World, ask: &Ask) -> Outcome<Value> {
    retarget(world, ask)?;
    world.merge(&ask.address, &json!({ "resourceStatus": "UPDATING", "updatedAt": now() }));
    let (address, mut subnets) = (ask.address.clone(), items(&ask.body["targetSpec"]["subnets"]).to_vec());
    for subnet in &mut subnets {
        let cidr = subnet["serviceRange"]["cidr"].take();
        subnet["serviceRange"] = json!({ "cidr": cidr, "remainingIps": 3, "reservedIps": 5, "usedIps": 0 });
        for endpoint in subnet["serviceEndpoints"].as_array_mut().into_iter().flatten() {
            endpoint["endpoints"] = json!([{ "description": "Nominal", "ip": "192.0.2.1" }]);
        }
    }
    world.later(move |world, failure| {
        if let Ok(gateway) = world.find(&address) {
            gateway["resourceStatus"] = if failure.is_some() { "ERROR" } else { "READY" }.into();
            gateway["currentState"]["subnets"] = subnets.into();
        }
    });
    without_iam(world, ask)
}

fn databases(api: &mut Table) {
    fn parameters() -> Value {
        let parameter = |(key, value): (&str, &str)| {
            json!({
                "key": key, "value": value, "defaultValue": value, "availableValues": [], "description": key,
                "type": "number", "lastUpdate": now(),
            })
        };
        let details = [("max_connections", "100"), ("log_min_duration_statement", "1000")].map(parameter);
        json!({ "status": "applied", "lastUpdate": now(), "details": details })
    }

    api.call("PUT", "/hosting/privateDatabase/*", |world, ask| change(world, ask, "displayName"));
    api.document("/hosting/privateDatabase/*/config", parameters());
    api.call("POST", "/hosting/privateDatabase/*/config/update", |world, ask| {
        ask.check_body("parameters!")?;
        let address = ask.above(1).to_owned();
        let mut config = world.get(&address).cloned().unwrap_or_else(parameters);
        for given in items(&ask.body["parameters"]) {
            let known = config["details"].as_array_mut().into_iter().flatten().find(|it| it["key"] == given["key"]);
            known.ok_or_else(|| Reply::invalid("There is no such parameter"))?["value"] = given["value"].clone();
        }
        config["status"] = "updating".into();
        world.keep(&address, config.clone());
        world.later(move |world, _| world.merge(&address, &json!({ "status": "applied" })));
        Ok(config)
    });
}

fn virtual_servers(api: &mut Table) {
    api.tasks(&REBUILDS);
    api.call("PUT", "/vps/*", |world, ask| change(world, ask, "displayName keymap netbootMode slaMonitoring"));
    api.document("/vps/*/ips", json!(["203.0.113.25", "2001:db8::25"]));
    api.document("/vps/*/datacenter", json!({ "country": "fr", "name": "gra", "longName": "Gravelines" }));
    api.call("POST", "/vps/*/rebuild", |world, ask| {
        ask.check_body("imageId! doNotSendPassword installRTM publicSshKey sshKey")?;
        let address = ask.above(1).to_owned();
        world.merge(&address, &json!({ "state": "installing" }));
        world.later(move |world, _| world.merge(&address, &json!({ "state": "running" })));
        Ok(world.start(&REBUILDS, ask, |_| json!({ "progress": 100 })))
    });
}

fn dedicated_servers(api: &mut Table) {
    api.call("PUT", "/dedicated/server/*", |world, ask| {
        let fields =
            "bootId bootScript efiBootloaderPath monitoring noIntervention rescueMail rescueSshKey rootDevice state";
        change(world, ask, fields)
    });
    api.document("/dedicated/server/*/ips", json!(["203.0.113.10/32"]));
    api.call("GET", "/dedicated/server/*/serviceInfos", |world, ask| {
        Ok(json!({
            "serviceId": contract(world, ask)?["id"], "domain": ask.wild[0], "status": "ok", "creation": "2025-03-04",
            "expiration": "2035-03-04", "renewalType": "automaticV2016", "canDeleteAtExpiration": true,
            "contactAdmin": "simulated-ovh", "contactBilling": "simulated-ovh", "contactTech": "simulated-ovh",
        }))
    });
    api.collection("/dedicated/server/*/virtualNetworkInterface", Key::Uuid("uuid"));
    for (last, mode) in [(1, "public"), (3, "vrack")] {
        let id = format!("9d4e7c20-51b6-4a83-b0f9-2c6e8a1d3f5{last}");
        let interface = json!({
            "uuid": id, "name": mode, "mode": mode, "enabled": true, "serverName": SERVER.rsplit('/').next(),
            "networkInterfaceController": [format!("00:00:5e:00:53:0{last}")], "vrack": null,
        });
        api.seed(&format!("{SERVER}/virtualNetworkInterface/{id}"), interface);
    }
}
