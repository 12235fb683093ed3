//! What is attached to a vRack. The routing priorities are not in the published models, and follow upstream's calls.

use crate::table::prelude::*;

const DATACENTER: &str = "pcc-192-0-2-10_datacenter1042";

static TASKS: Tasks = Tasks {
    pattern: "/vrack/*/task",
    key: Key::Number("id"),
    status: ("status", ["doing", "done", "cancelled"]),
    message: None,
    vanishes: true,
    shows: || json!({ "function": "updateVrack", "serviceName": "$1", "lastUpdate": "$now", "todoDate": "$now" }),
};

pub fn declare(api: &mut Table) {
    api.tasks(&TASKS);
    for (route, key, fields) in [
        ("cloudProject", "project", "project!"),
        ("dedicatedCloud", "dedicatedCloud", "dedicatedCloud!"),
        ("dedicatedServer", "dedicatedServer", "dedicatedServer!"),
        ("dedicatedServerInterface", "dedicatedServerInterface", "dedicatedServerInterface!"),
        ("ipLoadbalancing", "ipLoadbalancing", "ipLoadbalancing!"),
        ("ovhCloudConnect", "ovhCloudConnect", "ovhCloudConnect!"),
        ("vrackServices", "vrackServices", "vrackServices!"),
    ] {
        api.collection(&format!("/vrack/*/{route}"), Key::Given(key))
            .takes(fields)
            .shows(json!({ "vrack": "$1" }))
            .with_tasks(&TASKS);
    }
    blocks(api);
    datacenters(api);
    api.collection("/vrack/*/publicRoutingPriority", Key::Uuid("priorityId"))
        .takes("region! availabilityZones!")
        .changes("availabilityZones!")
        .shows(json!({ "vrack": "$1", "type": "custom" }))
        .with_tasks(&TASKS)
        .on_read(|_, _, priority| {
            let mut zones = items(&priority["availabilityZones"]).to_vec();
            zones.sort_by_key(|zone| zone["priority"].as_i64());
            priority["availabilityZones"] = zones.into();
            Ok(())
        });
}

fn blocks(api: &mut Table) {
    api.collection("/vrack/*/ip", Key::Given("ip"))
        .takes("block! region")
        .shows(json!({ "region": "eu-west-rbx", "zone": "rbx", "gateway": "203.0.113.14" }))
        .hides("block")
        .with_tasks(&TASKS)
        .on_create(|_, _, block| {
            block["ip"] = block["block"].clone();
            Ok(())
        });
    api.collection("/vrack/*/ipv6", Key::Given("ipv6"))
        .takes("block!")
        .shows(json!({ "region": "eu-west-rbx" }))
        .hides("block")
        .with_tasks(&TASKS)
        .on_create(|world, ask, block| {
            block["ipv6"] = block["block"].clone();
            let name = text(&block["block"]);
            let start = name.split('/').next().unwrap_or_default();
            let subrange = format!("{start}/64");
            let address = format!("{}/{}/bridgedSubrange/{}", ask.address, escape(name), escape(&subrange));
            if world.get(&address).is_none() {
                let gateway = format!("{start}1");
                world.keep(&address, json!({ "bridgedSubrange": subrange, "gateway": gateway, "slaac": "disabled" }));
            }
            Ok(())
        });
    api.collection("/vrack/*/ipv6/*/bridgedSubrange", Key::Given("bridgedSubrange"))
        .changes("slaac")
        .with_tasks(&TASKS);
    api.collection("/vrack/*/ipv6/*/routedSubrange", Key::Given("routedSubrange"))
        .takes("nexthop! routedSubrange!")
        .with_tasks(&TASKS);
}

fn datacenters(api: &mut Table) {
    api.collection("/vrack/*/dedicatedCloudDatacenter", Key::Given("datacenter"));
    api.seed(
        &format!("/vrack/pn-10043/dedicatedCloudDatacenter/{DATACENTER}"),
        json!({ "datacenter": DATACENTER, "dedicatedCloud": "pcc-192-0-2-10", "vrack": "pn-10043" }),
    );
    api.call("GET", "/vrack/*/dedicatedCloudDatacenter/*/allowedVrack", |world, ask| {
        let vracks = world.list("/vrack").into_iter().map(|vrack| text(&vrack["serviceName"]));
        Ok(vracks.filter(|name| *name != ask.wild[0]).collect())
    });
    api.call("POST", "/vrack/*/dedicatedCloudDatacenter/*/move", |world, ask| {
        ask.check_body("targetServiceName!")?;
        let (from, target) = (ask.above(1).to_owned(), text(&ask.body["targetServiceName"]));
        world.find(&format!("/vrack/{target}"))?;
        let to = format!("/vrack/{target}/dedicatedCloudDatacenter/{}", ask.wild[1]);
        let mut datacenter = world.find(&from)?.clone();
        datacenter["vrack"] = target.into();
        Ok(world.start(&TASKS, ask, move |world| {
            world.remove(&from);
            world.keep(&to, datacenter);
            Value::Null
        }))
    });
}
