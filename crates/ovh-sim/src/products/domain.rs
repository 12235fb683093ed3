//! DNS zones, what a domain's registry is told, and mailboxes.

use crate::table::prelude::*;

static ZONE_TASKS: Tasks = Tasks {
    pattern: "/domain/zone/*/task",
    key: Key::Number("id"),
    status: ("status", ["doing", "done", "error"]),
    message: Some("comment"),
    vanishes: false,
    shows: || {
        json!({
            "canAccelerate": false, "canCancel": false, "canRelaunch": false, "function": "ZoneImport",
            "creationDate": "$now", "todoDate": "$now",
        })
    },
};

static DOMAIN_TASKS: Tasks = Tasks {
    pattern: "/domain/*/task",
    shows: || {
        json!({
            "canAccelerate": false, "canCancel": false, "canRelaunch": false, "function": "DomainDnsUpdate",
            "creationDate": "$now", "lastUpdate": "$now", "todoDate": "$now", "type": "domain",
        })
    },
    ..ZONE_TASKS
};

const DEFAULT_RECORDS: &str = "@ IN NS dns1.example.net.\n@ IN NS dns2.example.net.\n";

pub fn declare(api: &mut Table) {
    // A second zone, for an import, which takes the place of every record.
    api.seed("/domain/zone/example.org", json!({ "name": "example.org" }));
    records(api);
    whole_zones(api);
    delegation(api);
    mailboxes(api);
}

fn records(api: &mut Table) {
    api.collection("/domain/zone/*/record", Key::Number("id"))
        .takes("fieldType! subDomain target! ttl")
        .changes("subDomain target ttl")
        .shows(json!({ "zone": "$1", "subDomain": "", "ttl": 0 }))
        .on_create(quote_text)
        .on_update(quote_text);
    // The model of an update lacks `subDomain`, but upstream sends it.
    api.collection("/domain/zone/*/redirection", Key::Number("id"))
        .takes("description keywords subDomain target! title type!")
        .changes("description keywords subDomain target title type")
        .shows(json!({ "zone": "$1", "subDomain": "", "description": null, "keywords": null, "title": null }));
    api.call("POST", "/domain/zone/*/refresh", |_, _| Ok(Value::Null));

    api.collection("/domain/zone/*/dynHost/record", Key::Number("id"))
        .takes("ip! subDomain")
        .changes("ip subDomain")
        .shows(json!({ "zone": "$1", "subDomain": "", "ttl": 60 }));
    api.collection("/domain/zone/*/dynHost/login", Key::Given("login"))
        .takes("loginSuffix! password! subDomain!")
        .changes("subDomain")
        .shows(json!({ "zone": "$1" }))
        .hides("loginSuffix password")
        .on_create(|_, ask, login| {
            login["login"] = format!("{}-{}", ask.wild[0], text(&login["loginSuffix"])).into();
            Ok(())
        });
    api.call("POST", "/domain/zone/*/dynHost/login/*/changePassword", |_, ask| {
        ask.check_body("password!").map(|()| Value::Null)
    });
}

fn quote_text(_: &mut World, _: &Ask, record: &mut Value) -> Outcome {
    if record["fieldType"] == "TXT" && !text(&record["target"]).starts_with('"') {
        record["target"] = format!("\"{}\"", text(&record["target"])).into();
    }
    Ok(())
}

fn whole_zones(api: &mut Table) {
    api.document("/domain/zone/*/dnssec", json!({ "status": "disabled" }));
    api.call("POST", "/domain/zone/*/dnssec", |world, ask| switch_dnssec(world, ask, "enable"));
    api.call("DELETE", "/domain/zone/*/dnssec", |world, ask| switch_dnssec(world, ask, "disable"));

    api.tasks(&ZONE_TASKS);
    api.document("/domain/zone/*/export", export(1, DEFAULT_RECORDS));
    api.call("POST", "/domain/zone/*/import", |world, ask| {
        ask.check_body("zoneFile!")?;
        let (zone, file) = (ask.above(1).to_owned(), text(&ask.body["zoneFile"]).to_owned());
        Ok(world.start(&ZONE_TASKS, ask, move |world| refill(world, &zone, &file)))
    });
    api.call("POST", "/domain/zone/*/reset", |world, ask| {
        ask.check_body("DnsRecords minimized")?;
        Ok(refill(world, ask.above(1), DEFAULT_RECORDS))
    });
}

fn switch_dnssec(world: &mut World, ask: &Ask, verb: &'static str) -> Outcome<Value> {
    let address = ask.address.clone();
    let status = world.get(&address).map_or("disabled", |it| text(&it["status"]));
    require(!status.starts_with(verb), format!("DNSSEC is already {verb}d"))?;
    world.keep(&address, json!({ "status": format!("{verb}InProgress") }));
    world.later(move |world, _| world.merge(&address, &json!({ "status": format!("{verb}d") })));
    Ok(Value::Null)
}

/// The records of an import are shown by the export alone.
fn refill(world: &mut World, zone: &str, file: &str) -> Value {
    world.remove(&format!("{zone}/record"));
    let serial = world.next_number();
    world.keep(&format!("{zone}/export"), export(serial, file));
    Value::Null
}

fn export(serial: u64, file: &str) -> Value {
    let records = file.lines().filter(|line| !line.starts_with('$') && !line.contains("SOA"));
    let records: Vec<_> = records.map(|line| line.split_whitespace().collect::<Vec<_>>().join("\t")).collect();
    let soa = format!("@\tIN SOA dns1.example.net. tech.example.net. ({serial} 86400 3600 3600000 60)");
    format!("$TTL 3600\n{soa}\n{}\n", records.join("\n")).into()
}

fn delegation(api: &mut Table) {
    let contact = json!({ "id": "simulated-ovh" });
    let domain = json!({
        "domain": "example.net", "contactAdmin": contact, "contactBilling": contact, "contactOwner": contact,
        "contactTech": contact, "dnssecState": "disabled", "dnssecSupported": true, "expirationDate": now(),
        "glueRecordIpv6Supported": true, "glueRecordMultiIpSupported": true, "hostSupported": true,
        "lastUpdate": now(), "nameServerType": "hosted", "nameServers": [], "offer": "gold", "owoSupported": true,
        "renewalDate": now(), "renewalState": "automatic_renew", "serviceId": 4711, "state": "ok",
        "suspensionState": "not_suspended", "transferLockStatus": "locked", "whoisOwner": "4711",
    });
    api.seed("/domain/example.net", domain);
    api.tasks(&DOMAIN_TASKS);

    api.collection("/domain/*/nameServer", Key::Number("id"));
    api.call("POST", "/domain/*/nameServers/update", |world, ask| {
        ask.check_body("nameServers!")?;
        let (domain, servers) = (ask.above(2).to_owned(), ask.body["nameServers"].clone());
        Ok(world.start(&DOMAIN_TASKS, ask, move |world| delegate(world, &domain, "external", &servers)))
    });
    api.call("PUT", "/domain/*", |world, ask| {
        ask.check_body("nameServerType transferLockStatus")?;
        if ask.body["nameServerType"] == "hosted" {
            let (domain, servers) =
                (ask.address.clone(), json!([{ "host": "dns1.ovh.example" }, { "host": "ns1.ovh.example" }]));
            world.later(move |world, _| drop(delegate(world, &domain, "hosted", &servers)));
        }
        world.find(&ask.address).cloned()
    });

    api.collection("/domain/*/dsRecord", Key::Number("id"));
    api.call("POST", "/domain/*/dsRecord", |world, ask| {
        ask.check_body("keys!")?;
        // Upstream writes `publickey`.
        let stored = |key: &Value| {
            json!({
                "algorithm": key["algorithm"], "flags": key["flags"], "tag": key["tag"], "status": "active",
                "publicKey": key.get("publicKey").or(key.get("publickey")),
            })
        };
        let (address, keys) = (ask.address.clone(), items(&ask.body["keys"]).iter().map(stored).collect());
        Ok(world.start(&DOMAIN_TASKS, ask, move |world| replace_all(world, &address, keys)))
    });
}

fn delegate(world: &mut World, domain: &str, kind: &str, servers: &Value) -> Value {
    let stored = |it: &Value| json!({ "host": it["host"], "ip": it["ip"], "isUsed": true, "toDelete": false });
    world.merge(domain, &json!({ "nameServerType": kind }));
    replace_all(world, &format!("{domain}/nameServer"), items(servers).iter().map(stored).collect())
}

fn replace_all(world: &mut World, collection: &str, objects: Vec<Value>) -> Value {
    world.remove(collection);
    for mut object in objects {
        object["id"] = world.next_number().into();
        world.keep(&format!("{collection}/{}", object["id"]), object);
    }
    Value::Null
}

fn mailboxes(api: &mut Table) {
    api.collection("/email/domain", Key::Given("domain"));
    api.seed("/email/domain/example.com", json!({ "domain": "example.com" }));
    api.collection("/email/domain/*/account", Key::Given("accountName")).changes("description size");
    api.call("POST", "/email/domain/*/account", |world, ask| {
        ask.check_body("accountName! description password! size")?;
        let (name, domain) = (text(&ask.body["accountName"]), &ask.wild[0]);
        let address = format!("{}/{}", ask.address, escape(name));
        if world.get(&address).is_some() {
            return Err(Reply::conflict("AlreadyExists", "This account already exists"));
        }
        let account = json!({
            "accountName": name, "description": text(&ask.body["description"]), "domain": domain, "isBlocked": false,
            "email": format!("{name}@{domain}"), "size": ask.body["size"].as_u64().unwrap_or(5_000_000_000),
        });
        world.add(&address, account);
        Ok(mail_task(world, ask, "addAccount", name))
    });
    api.call("POST", "/email/domain/*/account/*/changePassword", |world, ask| {
        ask.check_body("password!")?;
        Ok(mail_task(world, ask, "changePassword", &ask.wild[1]))
    });
    api.call("DELETE", "/email/domain/*/account/*", |world, ask| {
        let address = ask.address.clone();
        world.later(move |world, _| world.remove(&address));
        Ok(mail_task(world, ask, "deleteAccount", &ask.wild[1]))
    });
}

fn mail_task(world: &mut World, ask: &Ask, action: &str, name: &str) -> Value {
    json!({ "action": action, "date": now(), "domain": ask.wild[0], "id": world.next_number(), "name": name })
}
