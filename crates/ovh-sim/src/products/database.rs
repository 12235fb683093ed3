//! Public Cloud's managed database clusters.

use crate::table::Collection;
use crate::table::prelude::*;

const ENGINES: &str =
    "clickhouse grafana kafka kafkaConnect kafkaMirrorMaker mongodb mysql opensearch postgresql valkey";
const STATUSES: [&str; 5] = ["CREATING", "UPDATING", "DELETING", "READY", "ERROR"];
/// The Logs Data Platform service that is taken to have every stream.
const LOGS_SERVICE: &str = "ldp-db-20417";

static LOG_OPERATIONS: Tasks = Tasks {
    pattern: "/dbaas/logs/ldp-db-20417/operation",
    key: Key::Uuid("operationId"),
    status: ("state", ["RUNNING", "SUCCESS", "FAILURE"]),
    message: None,
    vanishes: false,
    shows: || json!({ "serviceName": LOGS_SERVICE, "createdAt": "$now" }),
};

pub fn declare(api: &mut Table) {
    api.tasks(&LOG_OPERATIONS);
    api.document("/cloud/project/*/database/capabilities", capabilities());
    for engine in ENGINES.split(' ') {
        let is = |engines: &str| engines.split(' ').any(|it| it == engine);
        let at = |below: &str| format!("/cloud/project/*/database/{engine}/*/{below}");
        clusters(api, engine);
        api.collection(&at("node"), Key::Uuid("id"));
        log_subscriptions(api, &at("log/subscription"));
        if !is("kafkaMirrorMaker") {
            users(api, engine, &at("user"));
        }
        if !is("clickhouse mongodb") {
            api.document(&at("advancedConfiguration"), default_settings(engine));
            api.call("PUT", &at("advancedConfiguration"), change_settings);
        }
        if !is("grafana") {
            api.call("GET", &at("prometheus"), prometheus);
            api.call("POST", &at("prometheus/credentials/reset"), |world, ask| {
                require(world.find(ask.above(3))?["enablePrometheus"] == true, "Prometheus is not enabled")?;
                Ok(ask.fill(&json!({ "username": "prometheus", "password": "$secret" })))
            });
        }
        if !is("mongodb") {
            members(api, &at("integration"), "sourceServiceId! destinationServiceId! type parameters")
                .shows(json!({ "status": "READY", "type": "opensearchLogs", "parameters": null }));
        }
        if is("clickhouse mysql postgresql") {
            members(api, &at("database"), "name!").unique("name").shows(json!({ "default": false }));
        }
        if is("clickhouse kafka mysql postgresql") {
            api.document(&at("certificates"), json!({ "ca": pem("CERTIFICATE", "$2") }));
        }
    }

    let at = |below: &str| format!("/cloud/project/*/database/{below}");
    members(api, &at("kafka/*/acl"), "permission! topic! username!");
    members(api, &at("kafka/*/schemaRegistryAcl"), "permission! resource! username!");
    members(api, &at("kafka/*/topic"), "name! minInsyncReplicas partitions replication retentionBytes retentionHours")
        .changes("minInsyncReplicas partitions replication retentionBytes retentionHours")
        .answers_updates()
        .unique("name")
        .on_create(|_, _, topic| {
            let defaults = [
                ("minInsyncReplicas", 1),
                ("partitions", 1),
                ("replication", 3),
                ("retentionBytes", -1),
                ("retentionHours", 168),
            ];
            for (field, default) in defaults {
                topic[field] = topic[field].as_i64().filter(|given| *given != 0).unwrap_or(default).into();
            }
            Ok(())
        })
        .on_update(|world, ask, topic| {
            let before = world.find(&ask.address)?["partitions"].as_i64();
            require(topic["partitions"].as_i64() >= before, "The number of partitions cannot be lowered")
        });
    api.document(
        &at("kafka/*/user/*/access"),
        json!({ "cert": pem("CERTIFICATE", "$3"), "key": pem("PRIVATE KEY", "$secret") }),
    );
    members(api, &at("opensearch/*/pattern"), "pattern! maxIndexCount").shows(json!({ "maxIndexCount": 0 }));
    let uri = "postgres://$2.database.example.com:20186";
    members(api, &at("postgresql/*/connectionPool"), "databaseId! mode! name! size! userId")
        .changes("databaseId mode size userId")
        .answers_updates()
        .unique("name")
        .shows(json!({ "port": 20186, "sslMode": "require", "uri": uri, "userId": null }))
        .on_create(|world, ask, pool| {
            world.find(&format!("{}/database/{}", ask.above(1), text(&pool["databaseId"]))).map(drop)
        });
}

fn members<'a>(api: &'a mut Table, pattern: &str, fields: &'static str) -> &'a mut Collection {
    api.collection(pattern, Key::Uuid("id")).takes(fields)
}

fn engine_of(ask: &Ask) -> &str {
    ask.address.split('/').nth(5).unwrap_or_default()
}

fn pem(label: &str, content: &str) -> String {
    format!("-----BEGIN {label}-----\n{content}\n-----END {label}-----\n")
}

fn clusters(api: &mut Table, engine: &str) {
    macro_rules! common_and {
        ($own:literal) => {
            concat!(
                "backups deletionProtection description disk flavor ipRestrictions maintenanceTime nodeNumber plan ",
                "version ",
                $own
            )
        };
    }
    let mut cluster = json!({
        "engine": engine, "category": "operational", "capabilities": {}, "createdAt": "$now", "description": "",
        "deletionProtection": false, "enablePrometheus": false, "ipRestrictions": [], "maintenanceTime": "22:00:00",
        "networkId": null, "subnetId": null,
        "endpoints": [{
            "component": engine,
            "domain": "$id.database.example.com", "path": null, "port": 20184, "scheme": engine, "ssl": true,
            "sslMode": "require", "uri": format!("{engine}://$id.database.example.com:20184"),
        }],
    });
    // The published models name no component for these.
    if ["kafkaMirrorMaker", "valkey"].contains(&engine) {
        cluster["endpoints"] = json!([]);
    }
    let changes = match engine {
        "kafka" => {
            (cluster["restApi"], cluster["schemaRegistry"]) = (false.into(), false.into());
            common_and!("enablePrometheus restApi schemaRegistry")
        }
        "opensearch" => {
            cluster["aclsEnabled"] = false.into();
            common_and!("enablePrometheus aclsEnabled")
        }
        "grafana" => {
            take(&mut cluster, "enablePrometheus");
            common_and!("")
        }
        _ => common_and!("enablePrometheus"),
    };
    api.collection(&format!("/cloud/project/*/database/{engine}"), Key::Uuid("id"))
        .takes(
            "backups description disk ipRestrictions maintenanceTime networkId nodesPattern! plan! subnetId version!",
        )
        .changes(changes)
        .answers_updates()
        .shows(cluster)
        .passes("status", STATUSES)
        .on_create(create_cluster)
        .on_update(|world, ask, cluster| {
            let before = world.find(&ask.address)?.clone();
            if cluster["plan"] != before["plan"] {
                let least = match text(&cluster["plan"]) {
                    "business" => 2,
                    "enterprise" => 3,
                    _ => 1,
                };
                cluster["nodeNumber"] = cluster["nodeNumber"].as_u64().max(Some(least)).into();
            }
            complete(world, &ask.address, cluster, &before);
            Ok(())
        })
        .on_delete(|_, _, cluster| {
            require(cluster["deletionProtection"] != true, "The service is protected against deletion")
        });
}

fn take(object: &mut Value, field: &str) -> Value {
    object.as_object_mut().and_then(|fields| fields.remove(field)).unwrap_or_default()
}

fn create_cluster(world: &mut World, ask: &Ask, cluster: &mut Value) -> Outcome {
    let (pattern, id) = (take(cluster, "nodesPattern"), uuid());
    require(pattern["number"].as_u64() > Some(0) && pattern["region"].is_string(), "Invalid nodes pattern")?;
    let address = format!("{}/{id}", ask.address);
    cluster["id"] = id.into();
    cluster["flavor"] = pattern["flavor"].clone();
    cluster["nodeNumber"] = pattern["number"].clone();
    cluster["networkType"] = if cluster["networkId"].is_null() { "public" } else { "private" }.into();
    let region = text(&pattern["region"]).to_uppercase();
    let defaults = json!({
        "nodes": [{ "region": region }], "disk": { "size": 80, "type": "high-speed" },
        "backups": { "regions": [region], "time": "01:00:00" },
    });
    complete(world, &address, cluster, &defaults);

    let mut administrator = ask.fill(&new_user(engine_of(ask)));
    let (name, permissions) = match engine_of(ask) {
        "mongodb" => ("admin@admin", json!({ "roles": ["userAdminAnyDatabase@admin"] })),
        "valkey" => ("default", json!({ "categories": ["+@all"], "keys": ["*"] })),
        "postgresql" => ("avnadmin", json!({ "roles": ["replication"] })),
        _ => ("avnadmin", json!({})),
    };
    (administrator["id"], administrator["username"]) = (uuid().into(), name.into());
    let user = format!("{address}/user/{}", text(&administrator["id"]));
    world.keep(&user, administrator);
    world.merge(&user, &permissions);
    let id = uuid();
    world.keep(&format!("{address}/database/{id}"), json!({ "id": id, "name": "defaultdb", "default": true }));
    Ok(())
}

/// Fills in what a write left out from `before`, and makes the nodes.
fn complete(world: &mut World, address: &str, cluster: &mut Value, before: &Value) {
    for (part, field) in [("disk", "size"), ("disk", "type"), ("backups", "regions"), ("backups", "time")] {
        if cluster[part][field].is_null() {
            cluster[part][field] = before[part][field].clone();
        }
    }
    cluster["backupTime"] = cluster["backups"]["time"].clone();
    for rule in cluster["ipRestrictions"].as_array_mut().into_iter().flatten() {
        *rule = json!({ "ip": rule["ip"], "description": text(&rule["description"]), "status": "READY" });
    }
    let node = |number: u64| {
        json!({
            "id": uuid(), "name": format!("node{number}.database.example.com"), "port": 20184, "status": "READY",
            "flavor": cluster["flavor"], "region": before["nodes"][0]["region"], "createdAt": now(),
        })
    };
    let nodes: Vec<_> = (1..=cluster["nodeNumber"].as_u64().unwrap_or(1)).map(node).collect();
    world.remove(&format!("{address}/node"));
    for node in &nodes {
        world.keep(&format!("{address}/node/{}", text(&node["id"])), node.clone());
    }
    cluster["nodes"] = nodes.into();
}

fn default_settings(engine: &str) -> Value {
    if engine == "postgresql" { json!({ "pglookout.max_failover_replication_time_lag": "60" }) } else { json!({}) }
}

fn change_settings(world: &mut World, ask: &Ask) -> Outcome<Value> {
    require(ask.body.as_object().is_some_and(|all| all.values().all(Value::is_string)), "Settings must be texts")?;
    if world.get(&ask.address).is_none() {
        world.keep(&ask.address, default_settings(engine_of(ask)));
    }
    world.merge(&ask.address, &ask.body);
    world.find(&ask.address).cloned()
}

fn prometheus(world: &mut World, ask: &Ask) -> Outcome<Value> {
    if world.find(ask.above(1))?["enablePrometheus"] != true {
        return Err(Reply::no_object("prometheus"));
    }
    Ok(ask.fill(&match engine_of(ask) {
        "mongodb" => json!({ "username": "prometheus", "srvDomain": "$2.database.example.com" }),
        _ => json!({ "username": "prometheus", "targets": [{ "host": "$2.database.example.com", "port": 9273 }] }),
    }))
}

fn new_user(engine: &str) -> Value {
    let mut user = match engine {
        "clickhouse" | "mongodb" | "postgresql" => json!({ "roles": [] }),
        "opensearch" => json!({ "acls": [] }),
        "valkey" => json!({ "categories": [], "channels": ["*"], "commands": [], "keys": [] }),
        _ => json!({}),
    };
    (user["createdAt"], user["password"], user["status"]) = ("$now".into(), "$secret".into(), "READY".into());
    user
}

fn users(api: &mut Table, engine: &str, pattern: &str) {
    api.call("POST", &format!("{pattern}/*/credentials/reset"), |world, ask| {
        let user = ask.above(2).to_owned();
        world.merge(&user, &ask.fill(&json!({ "password": "$secret", "status": "UPDATING" })));
        world.later(move |world, failure| {
            world.merge(&user, &json!({ "status": failure.map_or("READY", |_| "ERROR") }))
        });
        world.find(ask.above(2)).cloned()
    });
    let users = api.collection(pattern, Key::Uuid("id"));
    users
        .shows(new_user(engine))
        .shows_once("password")
        .unique("username")
        .passes("status", STATUSES)
        .answers_updates();
    users.on_create(|_, ask, user| {
        let name = take(user, "name");
        let is_bare = engine_of(ask) == "mongodb" && !text(&name).contains('@');
        user["username"] = format!("{}{}", text(&name), if is_bare { "@admin" } else { "" }).into();
        Ok(())
    });
    match engine {
        "grafana" => users,
        "clickhouse" | "mongodb" | "postgresql" => users.takes("name! roles").changes("roles"),
        "opensearch" => users.takes("name! acls").changes("acls"),
        "valkey" => users.takes("name! categories channels commands keys").changes("categories channels commands keys"),
        _ => users.takes("name!"),
    };
}

fn log_subscriptions(api: &mut Table, pattern: &str) {
    fn reply(operation: &Value) -> Value {
        json!({ "operationId": operation["operationId"], "serviceName": LOGS_SERVICE })
    }
    api.collection(pattern, Key::Uuid("subscriptionId"));
    api.call("POST", pattern, |world, ask| {
        ask.check_body("kind! streamId!")?;
        let id = uuid();
        let (address, subscription) = (
            format!("{}/{id}", ask.address),
            json!({
                "subscriptionId": id, "kind": ask.body["kind"], "streamId": ask.body["streamId"], "createdAt": now(),
                "updatedAt": now(), "serviceName": LOGS_SERVICE,
                "resource": { "name": ask.wild[1], "type": "cloud-project-database" },
            }),
        );
        Ok(reply(&world.start(&LOG_OPERATIONS, ask, move |world| {
            world.add(&address, subscription);
            json!({ "subscriptionId": id })
        })))
    });
    api.call("DELETE", &format!("{pattern}/*"), |world, ask| {
        let address = ask.address.clone();
        Ok(reply(&world.start(&LOG_OPERATIONS, ask, move |world| json!(world.remove(&address)))))
    });
}

fn capabilities() -> Value {
    let lifecycle = json!({ "startDate": "2024-01-01", "status": "STABLE" });
    let size = |value: u32| json!({ "unit": "GB", "value": value });
    json!({
        "disks": ["high-speed"], "regions": ["GRA", "SBG"], "options": [{ "name": "backupTime", "type": "string" }],
        "engines": [{
            "name": "postgresql", "description": "A relational database", "category": "operational",
            "defaultVersion": "17", "versions": ["16", "17"], "sslModes": ["require"], "storage": "replicated",
        }],
        "flavors": [{
            "name": "db1-4", "core": 2, "memory": 4, "storage": 80, "order": 1, "tags": [], "lifecycle": lifecycle,
            "specifications": { "core": 2, "memory": size(4), "storage": size(80) },
        }],
        "plans": [{
            "name": "essential", "description": "One node", "backupRetention": "P2D", "order": 1, "tags": [],
            "lifecycle": lifecycle,
        }],
    })
}
