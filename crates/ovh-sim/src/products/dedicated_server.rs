//! What is done to a dedicated server and read of it, and the VMware offers.

use crate::table::prelude::*;

const SERVER: &str = "/dedicated/server/ns3001.ip-203-0-113.eu";

const fn tasks(shows: fn() -> Value) -> Tasks {
    Tasks {
        pattern: "/dedicated/server/*/task",
        key: Key::Number("taskId"),
        status: ("status", ["doing", "done", "ovhError"]),
        message: Some("comment"),
        vanishes: false,
        shows,
    }
}

static REBOOTS: Tasks = tasks(|| task("hardReboot", "Reboot asked"));
static REINSTALLS: Tasks = tasks(|| task("reinstallServer", "Installation asked"));

fn task(function: &str, comment: &str) -> Value {
    json!({ "function": function, "comment": comment, "startDate": "$now", "needSchedule": false })
}

fn ended() -> Value {
    json!({ "lastUpdate": now(), "doneDate": now() })
}

pub fn declare(api: &mut Table) {
    actions(api);
    networking(api);
    catalogue(api);
    specifications(api);
    vmware(api);
}

fn actions(api: &mut Table) {
    api.tasks(&REBOOTS);
    api.call("POST", "/dedicated/server/*/reboot", |world, ask| {
        ask.check_body("")?;
        Ok(world.start(&REBOOTS, ask, |_| ended()))
    });
    api.call("POST", "/dedicated/server/*/reinstall", |world, ask| {
        ask.check_body("operatingSystem! customizations properties storage")?;
        let (server, change) = (ask.above(1).to_owned(), json!({ "os": ask.body["operatingSystem"] }));
        let mut task = world.start(&REINSTALLS, ask, move |world| {
            world.merge(&server, &change);
            ended()
        });
        task.as_object_mut().and_then(|fields| fields.remove("needSchedule"));
        Ok(task)
    });
}

/// This route is not in the published models, and follows upstream's calls.
fn networking(api: &mut Table) {
    fn default_bonds() -> Value {
        json!([
            { "type": "public", "macs": ["00:00:5e:00:53:01", "00:00:5e:00:53:02"] },
            { "type": "vrack", "macs": ["00:00:5e:00:53:03", "00:00:5e:00:53:04"] },
        ])
    }

    fn deploy(world: &mut World, ask: &Ask, bonds: Value) -> Outcome<Value> {
        let (address, deploying) = (ask.address.clone(), json!({ "status": "deploying", "description": "Deploying" }));
        require(world.find(&address)?["status"] == "active", "A change is being deployed")?;
        world.merge(&address, &deploying);
        let active = json!({ "status": "active", "description": "Deployed", "interfaces": bonds });
        world.later(move |world, _| world.merge(&address, &active));
        // Upstream cannot decode any other reply.
        Ok(Value::Null)
    }

    let route = "/dedicated/server/*/networking";
    api.document(route, json!({ "status": "active", "description": "Deployed", "interfaces": default_bonds() }));
    api.call("POST", route, |world, ask| {
        ask.check_body("interfaces!")?;
        deploy(world, ask, ask.body["interfaces"].clone())
    });
    api.call("DELETE", route, |world, ask| deploy(world, ask, default_bonds()));
}

fn catalogue(api: &mut Table) {
    api.collection("/dedicated/server/*/boot", Key::Number("bootId"));
    for (id, kind, kernel) in
        [(1, "harddisk", "hd"), (230_242, "rescue", "rescue12-customer"), (46_371, "rescue", "ipxe-shell")]
    {
        let boot = json!({ "bootId": id, "bootType": kind, "kernel": kernel, "description": kernel });
        api.seed(&format!("{SERVER}/boot/{id}"), boot);
    }
    api.document(
        "/dedicated/server/*/orderable/bandwidth",
        json!({ "orderable": true, "platinum": [1000], "premium": [1000, 2000], "ultimate": null }),
    );
    api.document("/dedicated/server/*/orderable/bandwidthvRack", json!({ "orderable": true, "vrack": [1000, 3000] }));

    api.collection("/dedicated/installationTemplate", Key::Given("templateName"));
    for version in ["13", "12"] {
        let name = format!("debian{version}_64");
        let template = json!({
            "templateName": name, "description": format!("Debian {version}"), "bitFormat": 64, "category": "basic",
            "distribution": "debian", "family": "linux", "subfamily": "debian", "endOfInstall": "2030-06-30",
            "filesystems": ["ext4", "swap", "xfs"], "lvmReady": true, "noPartitioning": false,
            "softRaidOnlyMirroring": false,
            "inputs": [{
                "name": "sshKey", "type": "sshPubKey", "description": "SSH public key", "default": "", "enum": [],
                "mandatory": false,
            }],
            "license": { "os": { "name": ["GPL-2.0-only"], "url": "https://example.com/licence" }, "usage": null },
            "project": { "usage": null, "os": {
                "name": "Debian", "version": version, "url": "https://example.com", "governance": ["Debian"],
                "releaseNotes": "https://example.com/notes",
            } },
        });
        api.seed(&format!("/dedicated/installationTemplate/{name}"), template);
    }
}

fn specifications(api: &mut Table) {
    let amount = |value: u64, unit: &str| json!({ "value": value, "unit": unit });
    api.document(
        "/dedicated/server/*/specifications/hardware",
        json!({
            "bootMode": "uefi", "description": "ADVANCE-1", "formFactor": "1u", "motherboard": "B650D4U",
            "processorName": "EPYC4244P", "processorArchitecture": "x86_64", "numberOfProcessors": 1,
            "coresPerProcessor": 6, "threadsPerProcessor": 12, "memorySize": amount(32768, "MB"),
            "defaultHardwareRaidSize": null, "defaultHardwareRaidType": null, "usbKeys": null,
            "expansionCards": [{ "type": "gpu", "description": "L4" }],
            "diskGroups": [{
                "diskGroupId": 1, "description": "2 X Disk NVME 960 GB, JBOD", "diskSize": amount(960, "GB"),
                "diskType": "NVME", "numberOfDisks": 2, "raidController": null,
            }],
        }),
    );
    let gigabit = amount(1000, "Mbps");
    api.document(
        "/dedicated/server/*/specifications/network",
        json!({
            "bandwidth": { "InternetToOvh": gigabit, "OvhToInternet": gigabit, "OvhToOvh": gigabit, "type": "included" },
            "connection": amount(25000, "Mbps"),
            "ola": { "available": true, "supportedModes": ["vrack_aggregation"], "availableModes": [{
                "name": "vrack(2)", "default": false,
                "interfaces": [{ "aggregation": true, "count": 2, "type": "vrack" }],
            }] },
            "routing": {
                "ipv4": { "ip": "203.0.113.10", "gateway": "203.0.113.254", "network": "203.0.113.0/24" },
                "ipv6": null,
            },
            "switching": { "name": "rbx8-sd12" },
            "traffic": { "isThrottled": false, "inputQuotaSize": null, "outputQuotaUsed": amount(12, "GB") },
            "vmac": { "supported": true, "quota": 32 },
            "vrack": { "bandwidth": gigabit, "type": "standard" },
        }),
    );
}

fn vmware(api: &mut Table) {
    let iam = |kind: &str, name: &str| json!({ "id": uuid(), "urn": format!("urn:v1:eu:resource:{kind}:{name}") });
    api.collection("/dedicatedCloud", Key::Given("serviceName"));
    api.seed(
        "/dedicatedCloud/pcc-192-0-2-10",
        json!({
            "serviceName": "pcc-192-0-2-10", "description": "shop", "state": "delivered", "location": "pcc_rbx2",
            "advancedSecurity": false, "bandwidth": "10 Gbps", "billingType": "monthly", "canMigrateToVCD": true,
            "commercialRange": "premier", "generation": "2.0", "managementInterface": "vcsa", "spla": false,
            "productReference": "EPCC", "userAccessPolicy": "filtered", "userLimitConcurrentSession": 10,
            "userLogoutPolicy": "first", "userSessionTimeout": 3600, "vScopeUrl": "https://pcc.example.com/vScope",
            "webInterfaceUrl": "https://pcc.example.com", "certifiedInterfaceUrl": "https://pcc.example.com/secure",
            "version": { "major": "8.0", "minor": "U3", "build": "24322831" },
            "iam": iam("pccVMware", "pcc-192-0-2-10"),
        }),
    );

    let id = "org-5c2e7b90-3d41-4f8a-a6b7-1e9d0c4f2a58";
    api.collection("/v2/vmwareCloudDirector/organization", Key::Given("id"));
    api.seed(
        &format!("/v2/vmwareCloudDirector/organization/{id}"),
        json!({
            "id": id, "resourceStatus": "READY", "updatedAt": now(), "currentTasks": [],
            "iam": iam("vmwareCloudDirector", id),
            "targetSpec": { "fullName": "Shop", "description": "The shop's machines" },
            "currentState": {
                "fullName": "Shop", "description": "The shop's machines", "name": "org-shop", "region": "eu-west-rbx",
                "billingType": "MONTHLY", "spla": false, "apiUrl": "https://vcd.example.com/api",
                "webInterfaceUrl": "https://vcd.example.com",
            },
        }),
    );
    let id = format!("{id}-veeam-backup");
    api.collection("/v2/vmwareCloudDirector/backup", Key::Given("id"));
    api.seed(
        &format!("/v2/vmwareCloudDirector/backup/{id}"),
        json!({
            "id": id, "resourceStatus": "READY", "createdAt": now(), "updatedAt": now(), "currentTasks": [],
            "iam": iam("vmwareCloudDirectorBackup", &id),
            "targetSpec": { "offers": [{ "name": "SILVER", "quotaInTB": 100 }] },
            "currentState": { "azName": "eu-west-rbx-a", "offers": [{
                "name": "SILVER", "quotaInTB": 100, "status": "READY", "usedSpaceInGB": 12.5,
                "protectionPrimaryRegion": "eu-west-rbx", "protectionReplicatedRegion": "eu-west-sbg",
            }] },
        }),
    );
}
