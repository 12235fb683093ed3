//! NAS-HA, Cloud Disk Array, Enterprise File Storage, and Public Cloud's shares in API v1.

use crate::table::prelude::*;

const NAS: &str = "zpool-128894";
const CEPH: &str = "94d8a3f0-6c1b-4e27-b5d9-0f7e2a4c8b63";
const SHARE_STATUSES: [&str; 5] = ["creating", "available", "deleting", "available", "error"];

static NAS_TASKS: Tasks = Tasks {
    pattern: "/dedicated/nasha/*/task",
    key: Key::Number("taskId"),
    status: ("status", ["doing", "done", "ovhError"]),
    message: Some("details"),
    vanishes: false,
    shows: || json!({ "operation": "clusterLeclercPartitionUpdate", "storageName": "$1", "todoDate": "$now" }),
};

static CEPH_TASKS: Tasks = Tasks {
    pattern: "/hidden/dedicated/ceph/*/task",
    key: Key::Uuid("id"),
    status: ("state", ["IN PROGRESS", "DONE", "FAILED"]),
    message: None,
    vanishes: false,
    shows: || json!({ "name": "acl update", "type": "ACL", "createDate": "$now" }),
};

static OPERATIONS: Tasks = Tasks {
    pattern: "/cloud/project/*/operation",
    key: Key::Uuid("id"),
    status: ("status", ["in-progress", "completed", "in-error"]),
    message: None,
    vanishes: false,
    shows: || json!({ "action": "share#update", "createdAt": "$now", "progress": 0, "regions": ["$2"] }),
};

pub fn declare(api: &mut Table) {
    nasha(api);
    ceph(api);
    efs(api);
    project_shares(api);
}

fn iam(kind: &str, name: &str) -> Value {
    json!({ "id": uuid(), "urn": format!("urn:v1:eu:resource:{kind}:{name}") })
}

fn nasha(api: &mut Table) {
    api.collection("/dedicated/nasha", Key::Given("serviceName"));
    api.seed(
        &format!("/dedicated/nasha/{NAS}"),
        json!({
            "serviceName": NAS, "customName": "shop", "canCreatePartition": true, "datacenter": "rbx",
            "diskType": "ssd", "ip": "192.0.2.40", "monitored": true, "zpoolCapacity": 12, "zpoolSize": 3000,
            "iam": iam("nasHA", NAS),
        }),
    );
    api.tasks(&NAS_TASKS);
    api.collection("/dedicated/nasha/*/partition", Key::Given("partitionName"))
        .takes("partitionName! partitionDescription protocol! size!")
        .shows(json!({ "partitionDescription": null, "partitionCapacity": 1, "usedBySnapshots": 0 }))
        .with_tasks(&NAS_TASKS);
    // Unlike the other writes, this one names no task, though the new size takes a while.
    api.call("PUT", "/dedicated/nasha/*/partition/*", |world, ask| {
        ask.check_body("partitionDescription size")?;
        let (address, change) = (ask.address.clone(), ask.body.clone());
        world.later(move |world, _| world.merge(&address, &change));
        Ok(Value::Null)
    });
    api.collection("/dedicated/nasha/*/partition/*/access", Key::Given("ip"))
        .takes("ip! type aclDescription")
        .shows(json!({ "type": "readwrite", "aclDescription": null }))
        .with_tasks(&NAS_TASKS)
        .on_create(|world, _, access| {
            access["accessId"] = world.next_number().into();
            Ok(())
        });
    api.collection("/dedicated/nasha/*/partition/*/snapshot", Key::Given("snapshotType"))
        .takes("snapshotType!")
        .with_tasks(&NAS_TASKS);
}

fn ceph(api: &mut Table) {
    api.collection("/dedicated/ceph", Key::Given("serviceName"));
    api.seed(
        &format!("/dedicated/ceph/{CEPH}"),
        json!({
            "serviceName": CEPH, "label": "shop", "cephMons": ["192.0.2.51", "192.0.2.52"], "cephVersion": "18.2.4",
            "crushTunables": "OPTIMAL", "region": "GRA", "size": 3, "state": "ACTIVE", "status": "INSTALLED",
            "createDate": now(), "updateDate": now(), "iam": iam("cephCDA", CEPH),
        }),
    );
    api.collection("/dedicated/ceph/*/acl", Key::Number("id")).listed_whole();
    api.call("POST", "/dedicated/ceph/*/acl", |world, ask| {
        ask.check_body("aclList!")?;
        let (network, netmask) = text(&ask.body["aclList"][0]).split_once('/').unwrap_or_default();
        require(!netmask.is_empty(), "aclList needs a network and its mask")?;
        let (id, family) = (world.next_number(), if network.contains(':') { "IPV6" } else { "IPV4" });
        let rule = json!({ "id": id, "network": network, "netmask": netmask, "family": family });
        let address = format!("{}/{id}", ask.address);
        Ok(world.start(&CEPH_TASKS, ask, move |world| json!(world.add(&address, rule)))["id"].take())
    });
    api.call("DELETE", "/dedicated/ceph/*/acl/*", |world, ask| {
        let address = ask.address.clone();
        Ok(world.start(&CEPH_TASKS, ask, move |world| json!(world.remove(&address)))["id"].take())
    });
    api.call("GET", "/dedicated/ceph/*/task/*", |world, ask| {
        let mut step = world.find(&format!("/hidden{}", ask.address))?.clone();
        step.as_object_mut().and_then(|fields| fields.remove("id"));
        Ok(json!([step]))
    });
}

fn efs(api: &mut Table) {
    api.collection("/storage/netapp/*/share", Key::Uuid("id"))
        .takes("protocol! size! name description mountPointName snapshotID")
        .changes("name description")
        .shows(json!({ "createdAt": "$now", "name": null, "description": null, "snapshotID": null }))
        .listed_whole()
        .answers_updates()
        .passes("status", SHARE_STATUSES)
        .on_create(|world, ask, share| {
            let id = uuid();
            if share["mountPointName"].is_null() {
                share["mountPointName"] = format!("share_{}", id.replace('-', "_")).into();
            }
            let (path_id, path) = (uuid(), format!("192.0.2.60:/{}", text(&share["mountPointName"])));
            let address = format!("{}/{id}/accessPath/{path_id}", ask.address);
            world.keep(&address, json!({ "id": path_id, "path": path, "preferred": true }));
            share["id"] = id.into();
            Ok(())
        });
    api.call("POST", "/storage/netapp/*/share/*/extend", |world, ask| resize(world, ask, "extending"));
    api.call("POST", "/storage/netapp/*/share/*/shrink", |world, ask| resize(world, ask, "shrinking"));
    api.collection("/storage/netapp/*/share/*/accessPath", Key::Uuid("id")).listed_whole();
    api.collection("/storage/netapp/*/share/*/acl", Key::Uuid("id"))
        .takes("accessLevel! accessTo!")
        .shows(json!({ "accessType": "ip", "createdAt": "$now" }))
        .listed_whole()
        .passes("status", ["queued_to_apply", "applying", "queued_to_deny", "active", "error"]);
    api.collection("/storage/netapp/*/share/*/snapshot", Key::Uuid("id"))
        .takes("name description")
        .changes("name description")
        .shows(json!({
            "createdAt": "$now", "name": null, "description": null, "type": "manual",
            "path": ".snapshot/share_snapshot_$id",
        }))
        .listed_whole()
        .answers_updates()
        .passes("status", SHARE_STATUSES);
}

fn resize(world: &mut World, ask: &Ask, status: &'static str) -> Outcome<Value> {
    ask.check_body("size!")?;
    let (address, size) = (ask.above(1).to_owned(), ask.body["size"].as_i64());
    let share = world.find(&address)?;
    require(share["status"] == "available", "The share must be available")?;
    let current = share["size"].as_i64();
    require(if status == "extending" { size > current } else { size < current }, "Invalid size")?;
    share["status"] = status.into();
    world.later(move |world, failure| {
        let ending = match failure {
            Some(_) => json!({ "status": format!("{status}_error") }),
            None => json!({ "status": "available", "size": size }),
        };
        world.merge(&address, &ending);
    });
    Ok(Value::Null)
}

/// Share networks are not in the published models, and follow upstream's calls.
fn project_shares(api: &mut Table) {
    api.tasks(&OPERATIONS);
    api.collection("/cloud/project/*/region/*/shareNetwork", Key::Uuid("id"))
        .takes("networkId! subnetId! name description availabilityZone")
        .shows(json!({
            "name": "", "description": "", "cidr": "10.0.0.0/24", "networkType": "vlan", "region": "$2",
            "createdAt": "$now", "updatedAt": "$now",
        }))
        .listed_whole();
    api.collection("/cloud/project/*/region/*/share", Key::Uuid("id"))
        .takes("type! name description size networkId subnetId shareNetworkId snapshotId availabilityZone")
        .changes("name description newSize")
        .shows(json!({
            "name": "", "description": "", "size": 150, "isPublic": false, "protocol": "NFS", "region": "$2",
            "status": "available", "createdAt": "$now",
        }))
        .hides("snapshotId newSize")
        .listed_whole()
        .with_tasks(&OPERATIONS)
        .key_in_task("resourceId")
        .on_create(|world, ask, share| {
            let Some(id) = share["shareNetworkId"].as_str() else {
                share["shareNetworkId"] = uuid().into();
                return require(share["networkId"].is_string(), "[networkId] Property is mandatory");
            };
            let network = world.find(&format!("{}/shareNetwork/{id}", ask.above(1)))?;
            (share["networkId"], share["subnetId"]) = (network["networkId"].clone(), network["subnetId"].clone());
            Ok(())
        })
        .on_update(|_, ask, share| {
            if ask.body["newSize"].is_number() {
                share["size"] = ask.body["newSize"].clone();
            }
            Ok(())
        });
}
