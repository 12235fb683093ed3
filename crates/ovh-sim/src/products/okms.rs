//! What a KMS holds: credentials, secrets and keys. No key is real.

use crate::table::prelude::*;

const KEY_FIELDS: &str = "context curve keys name! operations size type";

pub fn declare(api: &mut Table) {
    credentials(api);
    keys(api);
    secrets(api);
}

fn iam(ask: &Ask, kind: &str, name: &str) -> Value {
    let urn = format!("urn:v1:eu:resource:okms:{}/{kind}/{name}", ask.wild[0]);
    json!({ "id": "9c2e7a15-6b80-4d3f-a5c1-e04f8b7d2693", "urn": urn })
}

fn credentials(api: &mut Table) {
    api.collection("/v2/okms/resource/*/credential", Key::Uuid("id"))
        .takes("certificateType csr description identityURNs! name! validity")
        .shows(json!({
            "certificateType": "ECDSA", "createdAt": "$now", "expiredAt": "2099-01-01T00:00:00Z",
            "privateKeyPEM": "$secret",
        }))
        .hides("csr validity")
        .shows_once("privateKeyPEM")
        .passes("status", ["CREATING", "CREATING", "DELETING", "READY", "ERROR"])
        .on_create(|_, _, credential| {
            credential["fromCSR"] = credential["csr"].is_string().into();
            if credential["fromCSR"] == true {
                credential["privateKeyPEM"] = Value::Null;
            }
            Ok(())
        })
        .on_read(|_, _, credential| {
            if credential["status"] == "READY" {
                credential["certificatePEM"] = format!("certificate {}", text(&credential["id"])).into();
            }
            Ok(())
        });
}

fn keys(api: &mut Table) {
    api.collection("/v2/okms/resource/*/serviceKey", Key::Uuid("id"))
        .takes(KEY_FIELDS)
        .changes("deactivationReason name state")
        .hides("context deactivationReason jwk")
        .on_create(|_, ask, key| new_key(ask).map(|new| *key = new))
        .on_delete(|_, _, key| require(key["state"] != "ACTIVE", "An active key cannot be deleted"))
        .on_read(|_, ask, key| {
            if ask.method == "GET" {
                key["iam"] = iam(ask, "serviceKey", text(&key["id"]));
            }
            match ask.parameter("format") {
                Some("JWK") => key["keys"] = json!([key["jwk"]]),
                Some("PEM") => key["keysPEM"] = json!([{ "pem": format!("public key {}", text(&key["name"])) }]),
                _ => {}
            }
            Ok(())
        });
    // Upstream posts a JSON Web Key with a slash at the end.
    api.call("POST", "/v2/okms/resource/*/serviceKey/", |world, ask| {
        ask.check_body(KEY_FIELDS)?;
        let key = new_key(ask)?;
        world.add(&format!("{}{}", ask.address, text(&key["id"])), key.clone());
        Ok(without(key, "jwk"))
    });
}

fn new_key(ask: &Ask) -> Outcome<Value> {
    let (body, id) = (&ask.body, uuid());
    let made = json!({ "kty": body["type"], "key_ops": body["operations"], "crv": body["curve"] });
    let mut jwk = without(items(&body["keys"]).first().cloned().unwrap_or(made), "d dp dq k p q qi");
    require(jwk["kty"].is_string(), "A key needs a type")?;
    jwk["kid"] = id.clone().into();
    let size = body["size"].as_u64().or((jwk["kty"] == "oct").then_some(256));
    Ok(json!({
        "id": id, "name": body["name"], "createdAt": now(), "state": "ACTIVE", "type": jwk["kty"], "size": size,
        "curve": jwk["crv"], "operations": jwk["key_ops"], "jwk": jwk,
    }))
}

fn without(mut object: Value, fields: &str) -> Value {
    if let Some(object) = object.as_object_mut() {
        object.retain(|name, _| !fields.split(' ').any(|field| field == name));
    }
    object
}

fn secrets(api: &mut Table) {
    api.collection("/v2/okms/resource/*/secret", Key::Given("path"))
        .takes("metadata path! version!")
        .on_create(|world, ask, secret| {
            let address = format!("{}/{}", ask.address, escape(text(&secret["path"])));
            if world.get(&address).is_some() {
                return Err(Reply::conflict("AlreadyExists", "This secret already exists"));
            }
            let metadata = json!({
                "casRequired": false, "createdAt": now(), "currentVersion": 0, "deactivateVersionAfter": "0s",
                "maxVersions": 10, "oldestVersion": 1,
            });
            *secret = json!({ "path": secret["path"], "metadata": metadata });
            write_secret(world, &address, secret, &ask.body);
            Ok(())
        })
        .on_read(|world, ask, secret| {
            if ask.method == "GET" {
                let current = format!("{}/version/{}", ask.address, secret["metadata"]["currentVersion"]);
                secret["version"] = world.get(&current).map(|it| shown_version(ask, it.clone())).into();
                secret["iam"] = iam(ask, "secret", text(&secret["path"]));
            }
            Ok(())
        });
    api.call("PUT", "/v2/okms/resource/*/secret/*", |world, ask| {
        ask.check_body("metadata version")?;
        let mut secret = world.find(&ask.address)?.clone();
        let metadata = &secret["metadata"];
        match ask.parameter("cas") {
            Some(cas) => require(
                cas.parse().ok() == metadata["currentVersion"].as_u64(),
                "check-and-set parameter did not match the current version",
            )?,
            None => require(
                metadata["casRequired"] != true || ask.body["version"].is_null(),
                "check-and-set parameter required for this call",
            )?,
        }
        write_secret(world, &ask.address, &mut secret, &ask.body);
        world.merge(&ask.address, &secret);
        Ok(secret)
    });
    api.collection("/v2/okms/resource/*/secret/*/version", Key::Given("id")).on_read(|_, ask, version| {
        *version = shown_version(ask, version.take());
        Ok(())
    });
}

fn write_secret(world: &mut World, address: &str, secret: &mut Value, body: &Value) {
    let metadata = &mut secret["metadata"];
    for (name, value) in body["metadata"].as_object().into_iter().flatten() {
        metadata[name] = value.clone();
    }
    metadata["updatedAt"] = now().into();
    if body["version"].is_object() {
        let id = metadata["currentVersion"].as_u64().unwrap_or_default() + 1;
        let version = json!({ "id": id, "createdAt": now(), "state": "ACTIVE", "data": body["version"]["data"] });
        world.keep(&format!("{address}/version/{id}"), version);
        metadata["currentVersion"] = id.into();
    }
}

fn shown_version(ask: &Ask, version: Value) -> Value {
    let shows_data = ask.parameter("includeData") == Some("true") && version["state"] == "ACTIVE";
    if shows_data { version } else { without(version, "data") }
}
