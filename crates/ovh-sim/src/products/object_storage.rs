//! Object Storage's buckets. Their objects are written over S3, so tests put them there with a route of our own.

use crate::table::prelude::*;

const BUCKETS: &str = "/cloud/project/*/region/*/storage";
const SETTINGS: [&str; 6] = ["encryption", "lifecycle", "objectLock", "replication", "tags", "versioning"];
const PAGE_SIZE: usize = 1000;

pub fn declare(api: &mut Table) {
    api.collection(BUCKETS, Key::Given("name"))
        .takes("name! ownerId encryption lifecycle objectLock replication tags versioning")
        .changes("encryption lifecycle objectLock replication tags versioning")
        .listed_whole()
        .answers_updates()
        .shows(json!({
            "createdAt": "$now", "ownerId": 2041, "region": "$2", "tags": {}, "lifecycle": null,
            "encryption": { "sseAlgorithm": "plaintext" }, "versioning": { "status": "disabled" },
            "objectLock": { "status": "disabled", "rule": null }, "replication": { "rules": [] },
        }))
        .on_create(|_, ask, bucket| {
            let (name, region) = (text(&bucket["name"]), ask.wild[1].to_lowercase());
            bucket["virtualHost"] = format!("https://{name}.s3.{region}.io.cloud.ovh.net/").into();
            complete(bucket)
        })
        .on_update(|world, ask, bucket| {
            let before = world.find(&ask.address)?;
            require(before["objectLock"]["status"] == bucket["objectLock"]["status"], "the lock's status is fixed")?;
            let disables = ask.body["versioning"]["status"] == "disabled";
            require(!disables || before["versioning"]["status"] == "disabled", "versioning can only be suspended")?;
            complete(bucket)
        })
        .on_delete(|world, ask, _| match world.list(&format!("{}/object", ask.address)).is_empty() {
            true => Ok(()),
            false => Err(Reply::conflict("BucketNotEmpty", "The bucket is not empty")),
        })
        .on_read(show);

    let below = |route: &str| format!("{BUCKETS}/*/{route}");
    api.collection(&below("object"), Key::Given("key"));
    api.call("GET", &below("object"), |world, ask| Ok(listed(world, ask, ask.above(1), "keyMarker").into()));
    api.call("POST", &below("bulkDeleteObjects"), delete_objects);
    api.call("POST", &below("simulatedUpload"), |world, ask| {
        for given in items(&ask.body) {
            world.add(&format!("{}/object/{}", ask.above(1), escape(text(&given["key"]))), stored_object(given));
        }
        Ok(Value::Null)
    });

    api.call("GET", &below("lifecycle"), |world, ask| match &world.find(ask.above(1))?["lifecycle"] {
        Value::Null => Err(Reply::error(404, "Client::NotFound", "The lifecycle configuration does not exist")),
        lifecycle => Ok(lifecycle.clone()),
    });
    api.call("PUT", &below("lifecycle"), |world, ask| {
        ask.check_body("rules!")?;
        let mut lifecycle = ask.body.clone();
        name_rules(&mut lifecycle["rules"]);
        world.merge(ask.above(1), &json!({ "lifecycle": lifecycle }));
        Ok(lifecycle)
    });
    api.call("DELETE", &below("lifecycle"), |world, ask| {
        world.merge(ask.above(1), &json!({ "lifecycle": null }));
        Ok(Value::Null)
    });

    api.call("POST", &below("job/replication"), |world, ask| {
        ask.check_body("")?;
        require(
            !items(&world.find(ask.above(2))?["replication"]["rules"]).is_empty(),
            "the bucket has no replication",
        )?;
        Ok(json!({ "id": uuid(), "creationDate": now() }))
    });
    api.call("POST", &below("presign"), |world, ask| {
        ask.check_body("expire method object storageClass versionId")?;
        let (host, key) = (text(&world.find(ask.above(1))?["virtualHost"]), text(&ask.body["object"]));
        let url = format!("{host}{key}?X-Amz-Expires={}&X-Amz-Signature={}", ask.body["expire"], uuid());
        Ok(json!({ "method": ask.body["method"], "url": url, "signedHeaders": {} }))
    });

    // For the data sources of objects.
    let archive = format!("/cloud/project/{PROJECT}/region/SBG/storage/archive");
    let shown = json!({
        "name": "archive", "region": "SBG", "ownerId": 2041, "createdAt": now(),
        "virtualHost": "https://archive.s3.sbg.io.cloud.ovh.net/",
    });
    api.seed(&archive, shown);
    for key in ["reports/2030.csv", "robots.txt"] {
        api.seed(&format!("{archive}/object/{}", escape(key)), stored_object(&json!({ "key": key })));
    }
}

fn stored_object(given: &Value) -> Value {
    json!({
        "key": given["key"], "legalHold": given["legalHold"], "size": 512, "etag": "9a0364b9e99bb480dd25e1f0284c8555",
        "lastModified": "2030-01-31T12:00:00Z", "storageClass": "STANDARD", "versionId": null, "isLatest": true,
        "isDeleteMarker": false,
    })
}

/// Fills in and respells a bucket's settings as the API does.
fn complete(bucket: &mut Value) -> Outcome {
    let period = text(&bucket["objectLock"]["rule"]["period"]);
    let days = period.strip_prefix('P').and_then(|it| it.strip_suffix('D')?.parse::<u32>().ok());
    if let Some(days) = days.filter(|days| days % 7 == 0) {
        bucket["objectLock"]["rule"]["period"] = format!("P{}W", days / 7).into();
    }
    let is_versioned = bucket["versioning"]["status"] == "enabled";
    for rule in bucket["replication"]["rules"].as_array_mut().into_iter().flatten() {
        require(is_versioned, "replication needs versioning")?;
        let defaults =
            [("status", json!("enabled")), ("priority", json!(1)), ("deleteMarkerReplication", json!("disabled"))];
        for (field, default) in defaults {
            if rule[field].is_null() {
                rule[field] = default;
            }
        }
    }
    name_rules(&mut bucket["replication"]["rules"]);
    Ok(())
}

/// Gives each rule an id, and sorts them by it.
fn name_rules(rules: &mut Value) {
    let Some(rules) = rules.as_array_mut() else { return };
    rules.iter_mut().filter(|rule| text(&rule["id"]).is_empty()).for_each(|rule| rule["id"] = uuid().into());
    rules.sort_by(|one, other| text(&one["id"]).cmp(text(&other["id"])));
}

fn show(world: &mut World, ask: &Ask, bucket: &mut Value) -> Outcome {
    let is_own_route = ask.wild.len() > 2;
    let address = format!("{}/{}", ask.above(usize::from(is_own_route)), escape(text(&bucket["name"])));
    let objects = world.list(&format!("{address}/object"));
    bucket["objectsCount"] = objects.len().into();
    bucket["objectsSize"] = objects.iter().filter_map(|object| object["size"].as_u64()).sum::<u64>().into();
    bucket["objects"] = if is_own_route { listed(world, ask, &address, "marker").into() } else { json!([]) };
    if let Some(fields) = bucket.as_object_mut().filter(|_| !is_own_route && ask.method == "GET") {
        fields.retain(|name, _| !SETTINGS.contains(&name.as_str()));
    }
    Ok(())
}

/// One page of a bucket's objects, which starts after the key in the parameter `marker`.
fn listed(world: &World, ask: &Ask, bucket: &str, marker: &str) -> Vec<Value> {
    let [prefix, after] = ["prefix", marker].map(|name| ask.parameter(name).unwrap_or_default());
    let limit = ask.parameter("limit").and_then(|limit| limit.parse().ok()).unwrap_or(PAGE_SIZE);
    let mut objects = world.list(&format!("{bucket}/object"));
    objects.retain(|object| text(&object["key"]).starts_with(prefix) && text(&object["key"]) > after);
    objects.sort_by_key(|object| text(&object["key"]));
    let brief = |object: &Value| -> Value {
        let fields = object.as_object().into_iter().flatten().filter(|(name, _)| *name != "legalHold");
        fields.map(|(name, value)| (name.clone(), value.clone())).collect()
    };
    objects.into_iter().take(limit.min(PAGE_SIZE)).map(brief).collect()
}

fn delete_objects(world: &mut World, ask: &Ask) -> Outcome<Value> {
    ask.check_body("objects!")?;
    let (mut deleted, mut errors) = (Vec::new(), Vec::new());
    for key in items(&ask.body["objects"]).iter().map(|object| text(&object["key"])) {
        let address = format!("{}/object/{}", ask.above(1), escape(key));
        if world.get(&address).is_some_and(|object| object["legalHold"] == "on") {
            errors.push(json!({ "key": key, "code": "AccessDenied", "error": "The object is under a legal hold" }));
        } else {
            world.remove(&address);
            deleted.push(json!({ "key": key, "wasADeleteMarker": false }));
        }
    }
    Ok(json!({ "deleted": deleted, "errors": errors }))
}
