//! Public Cloud's compute in API v1: regions, operations, instances, volumes, and the copies that are kept of them.

use super::cloud_network::port;
use crate::catalogue::{self, PROJECTS, stable_id};
use crate::table::prelude::*;

const ENABLED_REGIONS: [&str; 11] =
    ["GRA11", "GRA", "GRA9", "SBG5", "BHS5", "DE1", "UK1", "WAW1", "EU-WEST-PAR", "RBX-A", "SBG"];
const FURTHER_REGIONS: [&str; 2] = ["SGP1", "SYD1"];
/// These have only object storage.
const STORAGE_REGIONS: [&str; 2] = ["GRA", "SBG"];

pub(super) const OPERATIONS: Tasks = Tasks {
    pattern: "/cloud/project/*/operation",
    key: Key::Uuid("id"),
    status: ("status", ["in-progress", "completed", "in-error"]),
    message: None,
    vanishes: false,
    shows: || json!({ "action": "create", "createdAt": "$now", "progress": 0, "regions": ["$2"], "resourceId": null }),
};

pub fn declare(api: &mut Table) {
    api.collection(OPERATIONS.pattern, OPERATIONS.key).listed_whole();
    regions(api);
    catalogues(api);
    instances(api);
    volumes(api);
    backups(api);
}

pub(super) fn project(ask: &Ask) -> String {
    format!("/cloud/project/{}", ask.wild[0])
}

pub(super) fn region(ask: &Ask) -> String {
    format!("{}/region/{}", project(ask), ask.wild[1])
}

/// Starts an operation in the request's region.
pub(super) fn operate(
    world: &mut World,
    ask: &Ask,
    action: &str,
    work: impl FnOnce(&mut World) -> Value + Send + 'static,
) -> Value {
    let mut operation = world.start(&OPERATIONS, ask, work);
    operation["action"] = action.into();
    world.merge(&format!("{}/operation/{}", project(ask), text(&operation["id"])), &operation);
    operation
}

/// The address of what a project-wide route names, in whichever region it is.
fn locate(world: &World, ask: &Ask, collection: &str) -> Outcome<String> {
    let regions = format!("{}/region", project(ask));
    let address = |region: &&Value| format!("{regions}/{}/{collection}/{}", text(&region["name"]), ask.wild[1]);
    let found = world.list(&regions).iter().map(address).find(|address| world.get(address).is_some());
    found.ok_or_else(|| Reply::no_object(&ask.wild[1]))
}

fn region_in(address: &str) -> &str {
    address.split('/').nth(5).unwrap_or_default()
}

fn regions(api: &mut Table) {
    fn described(name: &str) -> Value {
        let zones = catalogue::zones(name).unwrap_or_default();
        let services: &[&str] = if STORAGE_REGIONS.contains(&name) { &["storage"] } else { &["instance", "network"] };
        let service =
            |it: &&str| json!({ "name": it, "status": "UP", "endpoint": format!("https://{it}.example.com/") });
        json!({
            "name": name, "availabilityZones": zones, "continentCode": "EU", "countryCode": "fr", "ipCountries": ["fr"],
            "datacenterLocation": name.trim_end_matches(char::is_numeric), "status": "UP",
            "services": services.iter().map(service).collect::<Value>(),
            "type": if zones.is_empty() { "region" } else { "region-3-az" },
        })
    }
    api.collection("/cloud/project/*/region", Key::Given("name"));
    for project in PROJECTS {
        for name in ENABLED_REGIONS {
            api.seed(&format!("/cloud/project/{project}/region/{name}"), described(name));
        }
    }
    api.call("GET", "/cloud/project/*/regionAvailable", |world, ask| {
        let is_enabled = |name: &str| world.get(&format!("/cloud/project/{}/region/{name}", ask.wild[0])).is_some();
        let offered = |name: &str| {
            let site = name.trim_end_matches(char::is_numeric);
            json!({ "name": name, "continentCode": "ASIA", "datacenterLocation": site, "type": "region" })
        };
        Ok(FURTHER_REGIONS.into_iter().filter(|name| !is_enabled(name)).map(offered).collect())
    });
    api.call("POST", "/cloud/project/*/region", |world, ask| {
        ask.check_body("region!")?;
        let name = text(&ask.body["region"]);
        let address = format!("{}/{name}", ask.address);
        require(FURTHER_REGIONS.contains(&name) && world.get(&address).is_none(), "This region is not available")?;
        world.keep(&address, described(name));
        Ok(described(name))
    });
}

fn image(id: &str, name: &Value, region: &str) -> Value {
    json!({
        "id": id, "name": name, "region": region, "creationDate": "2026-01-05T09:00:00Z", "flavorType": null,
        "minDisk": 0, "minRam": 0, "planCode": null, "size": 2.5, "status": "active", "tags": [], "type": "linux",
        "user": "admin", "visibility": "public",
    })
}

fn catalogues(api: &mut Table) {
    api.collection("/cloud/project/*/flavor", Key::Uuid("id")).listed_whole();
    for it in catalogue::flavors() {
        let flavor = json!({
            "id": it["id"], "name": it["name"], "region": it["location"]["region"], "vcpus": it["vcpus"],
            "ram": it["ram"], "disk": it["disk"], "inboundBandwidth": 500, "outboundBandwidth": 500, "available": true,
            "quota": 20, "osType": "linux", "type": "ovh.ssd.eg", "capabilities": [{ "name": "resize", "enabled": true }],
            "planCodes": { "hourly": format!("{}.consumption", text(&it["name"])), "monthly": null },
        });
        api.seed(&format!("/cloud/project/{PROJECT}/flavor/{}", text(&it["id"])), flavor);
    }
    api.collection("/cloud/project/*/image", Key::Uuid("id")).listed_whole();
    for it in catalogue::images() {
        let (id, region) = (text(&it["id"]), text(&it["location"]["region"]));
        api.seed(&format!("/cloud/project/{PROJECT}/image/{id}"), image(id, &it["name"], region));
    }
}

fn instances(api: &mut Table) {
    api.collection("/cloud/project/*/sshkey", Key::Uuid("id"))
        .takes("name! publicKey! region")
        .hides("region")
        .listed_whole()
        .on_create(|_, _, key| {
            key["publicKey"] = text(&key["publicKey"]).trim().into();
            key["fingerPrint"] = stable_id(text(&key["publicKey"])).replace('-', ":").into();
            key["regions"] = if key["region"].is_null() { json!(ENABLED_REGIONS) } else { json!([key["region"]]) };
            Ok(())
        });
    api.call("GET", "/cloud/project/*/sshkey", |world, ask| {
        let is_there = |key: &&Value| ask.parameter("region").is_none_or(|it| items(&key["regions"]).contains(&it.into()));
        let listed = |it: &Value| json!({ "id": it["id"], "name": it["name"], "publicKey": it["publicKey"], "regions": it["regions"] });
        Ok(world.list(&ask.address).into_iter().filter(is_there).map(listed).collect())
    });

    api.collection("/cloud/project/*/region/*/instance", Key::Uuid("id")).listed_whole();
    api.call("POST", "/cloud/project/*/region/*/instance", create_instance);
    api.call("DELETE", "/cloud/project/*/instance/*", |world, ask| {
        let address = locate(world, ask, "instance")?;
        world.merge(&address, &json!({ "status": "DELETING", "taskState": "deleting" }));
        world.later(move |world, _| world.remove(&address));
        Ok(Value::Null)
    });
}

fn create_instance(world: &mut World, ask: &Ask) -> Outcome<Value> {
    ask.check_body(
        "autobackup availabilityZone billingPeriod! bootFrom! bulk flavor! group name network! sshKey sshKeyCreate userData",
    )?;
    let (id, body) = (uuid(), &ask.body);
    let flavor = catalogue::find(catalogue::flavors(), &body["flavor"]["id"], &ask.wild[1]);
    let flavor = flavor.ok_or_else(|| Reply::invalid("Flavor could not be found"))?;
    let mut addresses = Vec::new();
    if body["network"]["public"] == true {
        addresses.push(json!({ "ip": "203.0.113.50", "version": 4 }));
    }
    if let Some(subnet) = body["network"]["private"]["network"]["subnetId"].as_str() {
        addresses.push(json!({ "ip": port(world, ask, subnet, 30)?["ip"], "version": 4 }));
    }
    let instance = json!({
        "id": id, "name": body["name"], "region": ask.wild[1], "regionType": "region", "addresses": addresses,
        "attachedVolumes": [], "availabilityZone": body["availabilityZone"], "flavorId": flavor["id"],
        "flavorName": flavor["name"], "imageId": body["bootFrom"]["imageId"], "status": "BUILD", "taskState": "",
        "sshKey": body["sshKey"]["name"].as_str().unwrap_or(text(&body["sshKeyCreate"]["name"])),
    });
    let address = format!("{}/{id}", ask.address);
    Ok(operate(world, ask, "instance#create", move |world| {
        world.add(&address, instance);
        world.later(move |world, _| world.merge(&address, &json!({ "status": "ACTIVE" })));
        let step = |action, id| json!({ "id": uuid(), "action": action, "resourceId": id, "progress": 100, "status": "completed" });
        json!({ "subOperations": [step("network#create", uuid()), step("instance#create", id)] })
    }))
}

fn volumes(api: &mut Table) {
    api.collection("/cloud/project/*/region/*/volume", Key::Uuid("id"))
        .takes("availabilityZone description encryption imageId instanceId name size snapshotId type")
        .undeletable()
        .hides("description encryption imageId instanceId snapshotId")
        .listed_whole()
        .with_tasks(&OPERATIONS)
        .key_in_task("resourceId")
        .shows(json!({ "name": "", "description": "", "size": 10, "type": "classic", "availabilityZone": null }))
        .on_create(|_, ask, volume| {
            attach(volume, &ask.body["instanceId"]);
            if volume["encryption"]["encrypted"] == true && !text(&volume["type"]).ends_with("-luks") {
                volume["type"] = format!("{}-luks", text(&volume["type"])).into();
            }
            Ok(())
        });
    api.call("GET", "/cloud/project/*/volume/*", |world, ask| change_volume(world, ask, "", |_, _| Ok(())));
    api.call("PUT", "/cloud/project/*/volume/*", |world, ask| {
        change_volume(world, ask, "description name", |volume, body| {
            body.as_object().into_iter().flatten().for_each(|(name, value)| volume[name] = value.clone());
            Ok(())
        })
    });
    api.call("POST", "/cloud/project/*/volume/*/upsize", |world, ask| {
        let shown = change_volume(world, ask, "size!", |volume, body| {
            require(body["size"].as_u64() > volume["size"].as_u64(), "New size must be greater than the current size")
        })?;
        let (address, size) = (locate(world, ask, "volume")?, ask.body.clone());
        world.later(move |world, _| world.merge(&address, &size));
        Ok(shown)
    });
    api.call("POST", "/cloud/project/*/volume/*/attach", |world, ask| {
        change_volume(world, ask, "instanceId!", |volume, body| {
            require(volume["status"] == "available", "The volume must be available")?;
            attach(volume, &body["instanceId"]);
            Ok(())
        })
    });
    api.call("POST", "/cloud/project/*/volume/*/detach", |world, ask| {
        change_volume(world, ask, "instanceId!", |volume, body| {
            require(
                volume["attachedTo"][0]["id"] == body["instanceId"],
                "The volume is not attached to this instance",
            )?;
            attach(volume, &Value::Null);
            Ok(())
        })
    });
    api.call("DELETE", "/cloud/project/*/volume/*", |world, ask| {
        let address = locate(world, ask, "volume")?;
        let volume = world.find(&address)?;
        require(volume["status"] != "in-use", "The volume must not be attached")?;
        volume["status"] = "deleting".into();
        world.later(move |world, _| world.remove(&address));
        Ok(Value::Null)
    });
}

fn attach(volume: &mut Value, instance: &Value) {
    volume["attachedTo"] = if instance.is_null() { json!([]) } else { json!([{ "id": instance }]) };
    volume["status"] = if instance.is_null() { "available" } else { "in-use" }.into();
}

/// Serves a project-wide route of a volume. Those show it in another form than its region's.
fn change_volume(
    world: &mut World,
    ask: &Ask,
    fields: &str,
    change: fn(&mut Value, &Value) -> Outcome,
) -> Outcome<Value> {
    ask.check_body(fields)?;
    let address = locate(world, ask, "volume")?;
    let volume = world.find(&address)?;
    change(volume, &ask.body)?;
    let instances: Vec<_> = items(&volume["attachedTo"]).iter().map(|it| &it["id"]).collect();
    let mut shown =
        json!({ "attachedTo": instances, "bootable": false, "creationDate": now(), "region": region_in(&address) });
    for name in ["id", "name", "description", "size", "status", "type"] {
        shown[name] = volume[name].clone();
    }
    Ok(shown)
}

fn backups(api: &mut Table) {
    api.collection("/cloud/project/*/snapshot", Key::Uuid("id")).listed_whole();
    api.call("POST", "/cloud/project/*/instance/*/snapshot", |world, ask| {
        ask.check_body("snapshotName!")?;
        let (id, instance) = (uuid(), locate(world, ask, "instance")?);
        let address = format!("{}/snapshot/{id}", project(ask));
        world.add(&address, image(&id, &ask.body["snapshotName"], region_in(&instance)));
        world.merge(&address, &json!({ "status": "queued", "visibility": "private", "creationDate": now() }));
        world.later(move |world, failure| {
            world.merge(&address, &json!({ "status": failure.map_or("active", |_| "killed") }))
        });
        Ok(json!({ "snapshotId": id }))
    });
    api.call("DELETE", "/cloud/project/*/snapshot/*", |world, ask| {
        let snapshot = world.find(&ask.address)?.clone();
        world.remove(&ask.address);
        Ok(snapshot)
    });
    api.collection("/cloud/project/*/region/*/volumeBackup", Key::Uuid("id"))
        .takes("name volumeId!")
        .listed_whole()
        .shows(json!({ "name": "", "creationDate": "$now", "region": "$2" }))
        .passes("status", ["creating", "ok", "deleting", "ok", "error"])
        .on_create(|world, ask, backup| {
            backup["size"] =
                world.find(&format!("{}/volume/{}", region(ask), text(&backup["volumeId"])))?["size"].clone();
            Ok(())
        });
    api.collection("/cloud/project/*/region/*/workflow/backup", Key::Uuid("id"))
        .takes("cron! instanceId! maxExecutionCount name! rotation!")
        .hides("maxExecutionCount")
        .listed_whole()
        .shows(json!({ "createdAt": "$now", "nextExecutionTime": "$now" }))
        .on_create(|_, _, workflow| {
            workflow["backupName"] = workflow["name"].clone();
            Ok(())
        });
}
