//! Logs Data Platform.

use crate::table::prelude::*;

const SERVICE: &str = "/dbaas/logs/ldp-ab-12345";
const CLUSTER: &str = "3f1c9a6e-7b52-4d08-a1e4-5c2d8e90b7f3";
const TWO_WEEKS: &str = "a4d2e8c0-1f36-4b79-8c5a-0e7b3d9f6214";

static OPERATIONS: Tasks = Tasks {
    pattern: "/dbaas/logs/*/operation",
    key: Key::Uuid("operationId"),
    status: ("state", ["RUNNING", "SUCCESS", "FAILURE"]),
    message: None,
    vanishes: false,
    shows: || json!({ "serviceName": "$1", "createdAt": "$now" }),
};

pub fn declare(api: &mut Table) {
    api.tasks(&OPERATIONS);
    service(api);
    access(api);
    streams(api);
    opensearch(api);
    inputs(api);
}

/// Objects whose writes are operations, and whose create's operation names them.
fn operated<'a>(api: &'a mut Table, below: &str, key: &'static str) -> &'a mut crate::table::Collection {
    api.collection(&format!("/dbaas/logs/*/{below}"), Key::Uuid(key)).with_tasks(&OPERATIONS).key_in_task(key)
}

fn operation(world: &mut World, ask: &Ask, work: impl FnOnce(&mut World) + Send + 'static) -> Outcome<Value> {
    Ok(world.start(&OPERATIONS, ask, |world| {
        work(world);
        Value::Null
    }))
}

/// The object with this id in a collection of the request's service, or the API's 404.
fn named(world: &mut World, ask: &Ask, collection: &str, id: &Value) -> Outcome<Value> {
    world.find(&format!("/dbaas/logs/{}/{collection}/{}", ask.wild[0], text(id))).cloned()
}

fn service(api: &mut Table) {
    api.collection("/dbaas/logs", Key::Given("serviceName"));
    api.seed(SERVICE, json!({ "serviceName": "ldp-ab-12345" }));

    operated(api, "cluster", "clusterId")
        .changes("archiveAllowedNetworks directInputAllowedNetworks queryAllowedNetworks");
    for (id, is_default) in [("8e5b0d47-c913-4a26-b7f8-2a6c1e4d9053", false), (CLUSTER, true)] {
        let cluster = json!({
            "clusterId": id, "isDefault": is_default, "isUnlocked": true, "clusterType": "DEDICATED", "region": "GRA",
            "certificationLevel": "STANDARD", "defaultRetentionId": TWO_WEEKS, "hostname": "gra9.logs.example.net",
            "dedicatedInputPEM": "dedicated input certificate", "directInputPEM": "direct input certificate",
            "archiveAllowedNetworks": ["0.0.0.0/0"], "directInputAllowedNetworks": ["0.0.0.0/0"],
            "queryAllowedNetworks": ["0.0.0.0/0"],
        });
        api.seed(&format!("{SERVICE}/cluster/{id}"), cluster);
    }

    api.collection("/dbaas/logs/*/cluster/*/retention", Key::Uuid("retentionId"));
    for (id, duration, kind, is_supported) in [
        ("0b7e4f12-96ad-4c35-8e01-d3a5c7f29b68", "P14D", "LOGS_INDEXING", false),
        ("5c90a3d7-2e48-4f61-9b3c-7a1d6e8f0425", "P14D", "METRICS_TENANT", true),
        (TWO_WEEKS, "P14D", "LOGS_INDEXING", true),
        ("e61f7b29-4d05-48ca-a392-b8c0d5e7143f", "P1Y", "LOGS_INDEXING", true),
    ] {
        let retention =
            json!({ "retentionId": id, "duration": duration, "retentionType": kind, "isSupported": is_supported });
        api.seed(&format!("{SERVICE}/cluster/{CLUSTER}/retention/{id}"), retention);
    }
}

fn access(api: &mut Table) {
    operated(api, "token", "tokenId")
        .takes("clusterId name!")
        .shows(json!({ "clusterId": CLUSTER, "createdAt": "$now", "updatedAt": null, "value": "$secret" }));
    // The models lack the PUT, which upstream sends.
    operated(api, "encryptionKey", "encryptionKeyId")
        .takes("content! fingerprint! title!")
        .changes("title!")
        .shows(json!({ "algorithm": "ECC25519", "createdAt": "$now", "isEditable": true, "uid": "logs@example.com" }));

    operated(api, "role", "roleId")
        .takes("description! name!")
        .changes("description! name!")
        .shows(json!({ "createdAt": "$now", "updatedAt": null, "nbMember": 0, "nbPermission": 0 }));
    api.collection("/dbaas/logs/*/role/*/permission", Key::Uuid("permissionId"));
    api.call("POST", "/dbaas/logs/*/role/*/permission/stream", |world, ask| {
        ask.check_body("streamId!")?;
        named(world, ask, "output/graylog/stream", &ask.body["streamId"])?;
        let permission =
            json!({ "permissionId": uuid(), "permissionType": "READ_ONLY", "streamId": ask.body["streamId"] });
        let address = format!("{}/{}", ask.above(1), text(&permission["permissionId"]));
        operation(world, ask, move |world| world.add(&address, permission))
    });
    api.call("DELETE", "/dbaas/logs/*/role/*/permission/*", remove);
}

fn remove(world: &mut World, ask: &Ask) -> Outcome<Value> {
    let address = ask.address.clone();
    operation(world, ask, move |world| world.remove(&address))
}

fn streams(api: &mut Table) {
    // The model of an update lacks `retentionId`, which upstream sends as null.
    operated(api, "output/graylog/stream", "streamId")
        .takes(
            "coldStorageCompression coldStorageContent coldStorageEnabled coldStorageNotifyEnabled \
             coldStorageRetention description! encryptionKeysIds indexingEnabled indexingMaxSize indexingNotifyEnabled \
             parentStreamId pauseIndexingOnMaxSize retentionId title! webSocketEnabled",
        )
        .changes(
            "coldStorageCompression coldStorageContent coldStorageEnabled coldStorageNotifyEnabled \
             coldStorageRetention description! encryptionKeysIds indexingEnabled indexingMaxSize indexingNotifyEnabled \
             pauseIndexingOnMaxSize retentionId title! webSocketEnabled",
        )
        .shows(json!({
            "canAlert": true, "clusterId": CLUSTER, "createdAt": "$now", "updatedAt": null, "isEditable": true,
            "nbAlertCondition": 0, "nbArchive": 0, "nbSubscription": 0, "retentionId": TWO_WEEKS,
            "coldStorageEnabled": false, "indexingEnabled": true, "webSocketEnabled": true,
        }))
        .on_create(|world, ask, stream| {
            let (id, rule) = (uuid(), uuid());
            let token = json!({ "ruleId": rule, "field": "X-OVH-TOKEN", "value": uuid() });
            world.keep(&format!("{}/{id}/rule/{rule}", ask.address), token);
            stream["streamId"] = id.into();
            Ok(())
        })
        .on_update(|world, ask, stream| {
            require(ask.body["retentionId"].is_null(), "The retention cannot be changed")?;
            stream["retentionId"] = world.find(&ask.address)?["retentionId"].clone();
            stream["updatedAt"] = now().into();
            Ok(())
        });
    api.collection("/dbaas/logs/*/output/graylog/stream/*/rule", Key::Uuid("ruleId"));
    api.document(
        "/dbaas/logs/*/output/graylog/stream/*/url",
        json!([{ "address": "gra9.logs.example.net:12202", "type": "TCP_TLS_GELF" }]),
    );
}

fn opensearch(api: &mut Table) {
    operated(api, "output/opensearch/index", "indexId")
        .takes("alertNotifyEnabled description! nbShard suffix!")
        .changes("alertNotifyEnabled description!")
        .shows(json!({
            "alertNotifyEnabled": false, "createdAt": "$now", "updatedAt": null, "currentSize": 0, "isEditable": true,
            "maxSize": 26_843_545_600_u64, "nbShard": 1,
        }))
        .hides("suffix")
        .on_create(|_, _, index| name(index, "i"));
    operated(api, "output/opensearch/alias", "aliasId")
        .takes("description! suffix!")
        .changes("description!")
        .shows(json!({ "createdAt": "$now", "updatedAt": null, "isEditable": true }))
        .hides("suffix")
        .on_create(|_, _, alias| name(alias, "a"))
        .on_read(|world, ask, alias| {
            alias["nbIndex"] = world.list(&format!("{}/index", ask.address)).len().into();
            alias["nbStream"] = world.list(&format!("{}/stream", ask.address)).len().into();
            Ok(())
        });
    for (kind, key) in [("index", "indexId"), ("stream", "streamId")] {
        let members = format!("/dbaas/logs/*/output/opensearch/alias/*/{kind}");
        api.collection(&members, Key::Given(key));
        api.call("DELETE", &format!("{members}/*"), remove);
        api.call("POST", &members, |world, ask| {
            let (key, collection) = match ask.address.ends_with("/index") {
                true => ("indexId", "output/opensearch/index"),
                false => ("streamId", "output/graylog/stream"),
            };
            ask.check_body(key)?;
            named(world, ask, collection, &ask.body[key])?;
            let (address, member) = (format!("{}/{}", ask.address, text(&ask.body[key])), ask.body.clone());
            operation(world, ask, move |world| world.add(&address, member))
        });
    }
}

fn name(object: &mut Value, kind: &str) -> Outcome {
    require(!text(&object["suffix"]).is_empty(), "The suffix must not be empty")?;
    object["name"] = format!("logs-ab-12345-{kind}-{}", text(&object["suffix"])).into();
    Ok(())
}

fn inputs(api: &mut Table) {
    api.collection("/dbaas/logs/*/input/engine", Key::Uuid("engineId"));
    for (id, name, version, is_deprecated) in [
        ("1d8f3b60-a7c2-4e95-b014-6f9e2c5a7d38", "LOGSTASH", "7.x", true),
        ("72c5e9a1-08db-4f43-96e7-c4b1a0d3f586", "LOGSTASH", "8.x", false),
        ("b93a6d04-5e17-42f8-8dc9-31f7e0a2c645", "FLOWGGER", "0.3", false),
    ] {
        let engine = json!({ "engineId": id, "name": name, "version": version, "isDeprecated": is_deprecated });
        api.seed(&format!("{SERVICE}/input/engine/{id}"), engine);
    }

    let fields = "allowedNetworks autoscale description! engineId! exposedPort maxScaleInstance minScaleInstance \
                  nbInstance scalingNotifyEnabled streamId! title!";
    let check = |world: &mut World, ask: &Ask, input: &mut Value| {
        named(world, ask, "input/engine", &input["engineId"])?;
        named(world, ask, "output/graylog/stream", &input["streamId"]).map(drop)
    };
    operated(api, "input", "inputId")
        .takes(fields)
        .changes(fields)
        .shows(json!({
            "allowedNetworks": [], "autoscale": false, "createdAt": "$now", "updatedAt": null, "exposedPort": "6514",
            "hostname": "$id.gra9.logs.example.net", "isRestartRequired": false, "nbInstance": 1,
            "publicAddress": "203.0.113.40", "sslCertificate": "input certificate", "status": "INIT",
        }))
        .on_create(check)
        .on_update(check)
        .on_delete(|_, _, input| require(input["status"] != "RUNNING", "The input must be stopped first"));

    api.document("/dbaas/logs/*/input/*/configuration/flowgger", json!({ "logFormat": "GELF", "logFraming": "NUL" }));
    api.document("/dbaas/logs/*/input/*/configuration/logstash", json!({ "inputSection": "" }));
    api.call("PUT", "/dbaas/logs/*/input/*/configuration/flowgger", |world, ask| {
        configure(world, ask, "logFormat! logFraming!")
    });
    api.call("PUT", "/dbaas/logs/*/input/*/configuration/logstash", |world, ask| {
        configure(world, ask, "filterSection inputSection! patternSection")
    });
    api.call("POST", "/dbaas/logs/*/input/*/start", |world, ask| switch(world, ask, false, "RUNNING"));
    api.call("POST", "/dbaas/logs/*/input/*/restart", |world, ask| switch(world, ask, true, "RUNNING"));
    api.call("POST", "/dbaas/logs/*/input/*/end", |world, ask| switch(world, ask, true, "PENDING"));
}

/// Settings are shown escaped for HTML, which upstream undoes.
fn configure(world: &mut World, ask: &Ask, fields: &str) -> Outcome<Value> {
    ask.check_body(fields)?;
    let escaped = |it: &Value| text(it).replace('&', "&amp;").replace('>', "&gt;").replace('<', "&lt;");
    let settings: Value = ask.body.as_object().into_iter().flatten().map(|(name, it)| (name, escaped(it))).collect();
    let (address, input) = (ask.address.clone(), ask.above(2).to_owned());
    operation(world, ask, move |world| {
        world.keep(&address, settings);
        world.merge(&input, &json!({ "isRestartRequired": true }));
    })
}

fn switch(world: &mut World, ask: &Ask, must_run: bool, status: &'static str) -> Outcome<Value> {
    let input = ask.above(1).to_owned();
    require((world.find(&input)?["status"] == "RUNNING") == must_run, "The input's status does not allow this")?;
    operation(world, ask, move |world| world.merge(&input, &json!({ "status": status, "isRestartRequired": false })))
}
