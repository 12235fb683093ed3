//! The services that an account can have, and those that every new account has.

use crate::table::prelude::*;

pub struct Service {
    pub collection: &'static str,
    key: &'static str,
    /// Its names in a cart's routes.
    pub products: &'static [&'static str],
    /// What IAM calls its kind.
    kind: &'static str,
    seeded: &'static [&'static str],
    /// The name of a new one, given a serial number and what its order says.
    pub name: fn(u64, &Value) -> String,
    shows: fn(&str, &Value) -> Value,
}

impl Service {
    pub fn address(&self, name: &str) -> String {
        format!("{}/{}", self.collection, escape(name))
    }

    /// As it is when delivered. `settings` has the answers of its order by their labels.
    pub fn delivered(&self, name: &str, settings: &Value) -> Value {
        let mut service = (self.shows)(name, settings);
        if !self.key.is_empty() {
            service[self.key] = name.into();
        }
        service["iam"] = json!({
            "id": "3f0c9a54-7b1e-4d26-8c57-e2a4b6d8f091", "urn": format!("urn:v1:eu:resource:{}:{name}", self.kind),
            "displayName": name, "state": "OK",
        });
        service
    }

    /// What the billing API keeps of it.
    pub fn contract(&self, id: u64, name: &str) -> (String, Value) {
        (format!("{CONTRACTS}/{id}"), json!({ "id": id, "name": name, "address": self.address(name) }))
    }
}

pub const CONTRACTS: &str = "/hidden/services";
const CREATED: &str = "2025-03-04T09:30:00Z";

fn or<'a>(setting: &'a Value, default: &'a str) -> &'a str {
    setting.as_str().unwrap_or(default)
}

pub static SERVICES: [Service; 12] = [
    Service {
        collection: "/cloud/project",
        key: "project_id",
        products: &["cloud"],
        kind: "publicCloudProject",
        seeded: &[PROJECT, crate::OTHER_PROJECT],
        name: |_, _| uuid().replace('-', ""),
        shows: |_, _| {
            json!({
                "access": "full", "creationDate": CREATED, "description": "Shop", "manualQuota": false, "status": "ok",
                "planCode": "project.2018", "projectName": "4815162342", "unleash": false, "orderId": 9001,
            })
        },
    },
    Service {
        collection: "/dedicated/server",
        key: "name",
        products: &["baremetalServers", "eco"],
        kind: "dedicatedServer",
        seeded: &["ns3001.ip-203-0-113.eu"],
        name: |serial, _| format!("ns{serial}.ip-203-0-113.eu"),
        shows: |name, _| {
            json!({
                "availabilityZone": "eu-west-gra-a", "region": "eu-west-gra", "datacenter": "gra3", "rack": "G301A07",
                "bootId": 1, "commercialRange": "ADVANCE-1", "ip": "203.0.113.10", "linkSpeed": 1000, "reverse": name,
                "monitoring": true, "newUpgradeSystem": true, "noIntervention": false, "os": "none_64", "state": "ok",
                "powerState": "poweron", "professionalUse": false, "serverId": 3001, "supportLevel": "pro",
                "bootScript": null, "efiBootloaderPath": null, "rescueMail": null, "rescueSshKey": null,
                "rootDevice": null,
            })
        },
    },
    Service {
        collection: "/domain/zone",
        key: "name",
        products: &["dns"],
        kind: "dnsZone",
        seeded: &["example.com"],
        name: |_, settings| text(&settings["zone"]).to_owned(),
        shows: |_, _| {
            json!({
                "dnssecActivated": false, "dnssecSupported": true, "hasDnsAnycast": false, "lastUpdate": CREATED,
                "nameServers": ["dns1.example.net", "ns1.example.net"],
            })
        },
    },
    Service {
        collection: "/v2/domain/name",
        key: "id",
        products: &["domain"],
        kind: "domain",
        seeded: &["example.com"],
        name: |_, settings| text(&settings["domain"]).to_owned(),
        shows: |name, _| {
            let contact = json!({ "id": "simulated-ovh", "disclosurePolicy": { "visibleViaRdds": false } });
            let servers = ["dns1.example.net", "ns1.example.net"];
            json!({
                "checksum": "5d41402a", "resourceStatus": "READY", "currentTasks": [],
                "targetSpec": { "dnsConfiguration": { "nameServers": servers.map(|it| json!({ "nameServer": it })) } },
                "currentState": {
                    "name": name, "extension": name.rsplit('.').next(), "mainState": "OK", "additionalStates": [],
                    "protectionState": "PROTECTED", "suspensionState": "NOT_SUSPENDED", "authInfoSupported": true,
                    "createdAt": CREATED, "dnssecConfiguration": { "dnssecSupported": true },
                    "hostsConfiguration": { "hostSupported": true },
                    "contactsConfiguration": {
                        "contactAdministrator": contact, "contactBilling": contact, "contactOwner": contact,
                        "contactTechnical": contact,
                    },
                    "dnsConfiguration": {
                        "configurationType": "HOSTING", "dnssecSupported": true, "glueRecordIPv6Supported": true,
                        "hostSupported": true, "maxDNS": 8, "minDNS": 2,
                        "nameServers": servers.map(|it| json!({ "nameServer": it, "nameServerType": "HOSTING" })),
                    },
                },
            })
        },
    },
    Service {
        collection: "/hosting/privateDatabase",
        key: "serviceName",
        products: &["privateSQL"],
        kind: "webCloudDatabases",
        seeded: &["ab12345-001"],
        name: |serial, _| format!("ab{serial}-001"),
        shows: |name, _| {
            let megabytes = |value: u32| json!({ "unit": "MB", "value": value });
            json!({
                "capabilities": [], "cpu": 1, "datacenter": "gra3", "displayName": null, "infrastructure": "docker",
                "hostname": format!("{name}.example.net"), "hostnameFtp": "sftp.example.net", "port": 35432,
                "portFtp": 45022, "isUnderMaintenance": false, "lastCheck": CREATED, "offer": "public",
                "quotaSize": megabytes(8192), "quotaUsed": megabytes(40), "ram": megabytes(512), "server": "sql042",
                "state": "started", "type": "postgresql", "version": "postgresql_17", "versionLabel": "PostgreSQL 17",
                "versionNumber": 17,
            })
        },
    },
    Service {
        collection: "/ip/service",
        key: "",
        products: &["ip"],
        kind: "ip",
        seeded: &["ip-203.0.113.77"],
        name: |serial, _| format!("ip-198.51.100.{}", serial % 251),
        shows: |name, _| {
            json!({
                "ip": format!("{}/32", name.trim_start_matches("ip-")), "type": "failover", "country": "fr",
                "canBeTerminated": true, "description": null, "routedTo": { "serviceName": null },
            })
        },
    },
    Service {
        collection: "/ipLoadbalancing",
        key: "serviceName",
        products: &["ipLoadbalancing"],
        kind: "loadbalancer",
        seeded: &["loadbalancer-7f3a"],
        name: |serial, _| format!("loadbalancer-{serial:x}"),
        shows: |_, _| {
            json!({
                "displayName": null, "ipLoadbalancing": "203.0.113.40", "ipv4": "203.0.113.40", "ipv6": null,
                "metricsToken": "metrics-5e1f0c77b2", "offer": "lb1", "sslConfiguration": "intermediate", "state": "ok",
                "orderableZone": [{ "name": "rbx", "planCode": "iplb-zone-lb1-rbx" }], "zone": ["gra"],
                "vrackEligibility": true, "vrackName": null,
            })
        },
    },
    Service {
        collection: "/storage/netapp",
        key: "id",
        products: &["netapp"],
        kind: "storageNetApp",
        seeded: &["0e1f5a52-8c3d-4b7e-9a10-6d2c4f8b1e37"],
        name: |_, _| uuid(),
        shows: |name, settings| {
            json!({
                "name": name, "createdAt": CREATED, "performanceLevel": "premium", "quota": 1000, "status": "running",
                "product": "enterprise-file-storage-premium-1tb", "region": or(&settings["region"], "eu-west-gra"),
            })
        },
    },
    Service {
        collection: "/vps",
        key: "name",
        products: &["vps"],
        kind: "vps",
        seeded: &["vps-5d1c.vps.ovh.net"],
        name: |serial, _| format!("vps-{serial:x}.vps.ovh.net"),
        shows: |_, _| {
            json!({
                "cluster": "pcc-1", "displayName": null, "keymap": null, "memoryLimit": 8192, "netbootMode": "local",
                "lockStatus": { "locked": false, "reason": "abuse" }, "monitoringIpBlocks": ["192.0.2.0/28"],
                "offerType": "ssd", "slaMonitoring": false, "state": "running", "vcore": 4, "zoneType": "region",
                "zone": "Region OpenStack: os-gra7",
                "model": {
                    "name": "vps-2025-model1", "offer": "VPS-1", "version": "2025v1", "disk": 75, "memory": 8192,
                    "vcore": 4, "maximumAdditionnalIp": 16, "availableOptions": ["snapshot"], "datacenter": ["gra"],
                },
            })
        },
    },
    Service {
        collection: "/vrack",
        key: "serviceName",
        products: &["vrack"],
        kind: "vrack",
        seeded: &["pn-10042", "pn-10043"],
        name: |serial, _| format!("pn-{serial}"),
        shows: |_, _| json!({ "name": "", "description": "" }),
    },
    Service {
        collection: "/v2/okms/resource",
        key: "id",
        products: &["okms"],
        kind: "okms",
        seeded: &["6b7d0c1e-42aa-4f59-8d36-91c5e0a7b2f4"],
        name: |_, _| uuid(),
        shows: |_, settings| {
            json!({
                "region": or(&settings["region"], "eu-west-gra").to_lowercase().replace('_', "-"),
                "kmipEndpoint": "kms.example.net:5696", "restEndpoint": "https://kms.example.net",
                "swaggerEndpoint": "https://swagger.kms.example.net", "kmipObjectCount": 0, "secretCount": 0,
                "secretVersionCount": 0, "serviceKeyCount": 0,
            })
        },
    },
    Service {
        collection: "/v2/vrackServices/resource",
        key: "id",
        products: &["vrackServices"],
        kind: "vrackServices",
        seeded: &["vrs-a1b-c2d-e3f-g4h"],
        name: |serial, _| format!("vrs-a1b-c2d-{}-{:03}", serial / 1000, serial % 1000),
        shows: |_, settings| {
            let region = or(&settings["region_name"], "eu-west-gra");
            json!({
                "checksum": "7d793037", "createdAt": CREATED, "updatedAt": CREATED, "resourceStatus": "READY",
                "currentTasks": [], "targetSpec": { "subnets": [] },
                "currentState": { "productStatus": "DRAFT", "region": region, "subnets": [], "vrackId": null },
            })
        },
    },
];

pub fn declare(api: &mut Table) {
    let mut contracts = 7000..;
    for service in &SERVICES {
        let collection =
            api.collection(service.collection, Key::Given(if service.key.is_empty() { "name" } else { service.key }));
        if service.kind == "storageNetApp" {
            collection.listed_whole();
        }
        if service.kind == "okms" {
            collection.on_read(|_, ask, kms| {
                if ask.parameter("publicCA") == Some("true") {
                    kms["publicCA"] = "-----BEGIN CERTIFICATE-----\nc2ltdWxhdGVk\n-----END CERTIFICATE-----\n".into();
                }
                Ok(())
            });
        }
        for (name, id) in service.seeded.iter().zip(&mut contracts) {
            api.seed(&service.address(name), service.delivered(name, &Value::Null));
            let (address, contract) = service.contract(id, name);
            api.seed(&address, contract);
        }
    }
    api.collection("/domain", Key::Given("domain"));
    api.seed("/domain/example.com", json!({ "domain": "example.com" }));
    api.collection("/ip", Key::Given("ip"));
    for block in ["203.0.113.0/28", "203.0.113.77/32", "2001:db8:100::/56"] {
        let shown = json!({
            "ip": block, "type": "failover", "version": if block.contains(':') { 6 } else { 4 }, "description": null,
            "bringYourOwnIp": false, "canBeTerminated": true, "isAdditionalIp": true,
        });
        api.seed(&format!("/ip/{}", escape(block)), shown);
    }
}
