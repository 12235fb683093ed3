//! Public Cloud's key manager. OVHcloud publishes no model of it, so this follows what upstream sends and expects.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;

use crate::shape::Shape::{List, Number, Object, OneOf, Text};
use crate::shape::{self, Field, optional, required};
use crate::table::prelude::*;

const ROOT: &str = "/v2/publicCloud/project/*/keyManager";
const LOCATION: Field = required("location", Object(&[required("region", Text), optional("availabilityZone", Text)]));
const MEMBER: &[Field] = &[required("name", Text), required("secret", Object(&[required("id", Text)]))];
const CONTAINER: &[Field] = &[
    LOCATION,
    required("name", Text),
    required("type", OneOf(&["CERTIFICATE", "GENERIC", "RSA"])),
    optional("secretRefs", List(&Object(MEMBER))),
];
const SECRET: &[Field] = &[
    LOCATION,
    required("name", Text),
    required("secretType", OneOf(&["SYMMETRIC", "PUBLIC", "PRIVATE", "PASSPHRASE", "CERTIFICATE", "OPAQUE"])),
    optional("payload", Text),
    optional("payloadContentType", Text),
    optional("algorithm", Text),
    optional("bitLength", Number(1, 8192)),
    optional("mode", OneOf(&["CBC", "CTR"])),
    optional("expiration", Text),
];

pub fn declare(api: &mut Table) {
    for kind in ["secret", "container"] {
        api.collection(&format!("{ROOT}/{kind}"), Key::Uuid("id"))
            .takes("targetSpec!")
            .changes("checksum targetSpec!")
            .passes("resourceStatus", ["CREATING", "UPDATING", "DELETING", "READY", "ERROR"])
            .shows(json!({ "checksum": "$uuid", "createdAt": "$now", "updatedAt": "$now", "currentTasks": [] }))
            .on_create(check_spec)
            .on_update(change)
            .on_read(observe);
        api.collection(&format!("{ROOT}/{kind}/*/consumer"), Key::Given("id"))
            .takes("service! resourceType! resourceId!")
            .on_create(|_, _, consumer| {
                let parts = ["service", "resourceType", "resourceId"].map(|field| text(&consumer[field]));
                consumer["id"] = URL_SAFE_NO_PAD.encode(parts.join(":")).into();
                Ok(())
            });
    }
    api.call("POST", &format!("{ROOT}/secret/*/payload"), |world, ask| {
        Ok(json!({ "payload": text(&world.find(ask.above(1))?["targetSpec"]["payload"]) }))
    });
}

fn is_secret(ask: &Ask) -> bool {
    ask.address.contains("/keyManager/secret")
}

fn check_spec(_: &mut World, ask: &Ask, object: &mut Value) -> Outcome {
    let mut spec = object["targetSpec"].clone();
    if let Some(fields) = spec.as_object_mut().filter(|_| is_secret(ask)) {
        fields.remove("metadata");
    }
    let fields: Vec<_> = if is_secret(ask) { SECRET } else { CONTAINER }.iter().collect();
    shape::check_object(&fields, &spec, "targetSpec")?;
    require(spec["payload"].is_null() || spec["payloadContentType"].is_string(), "a payload needs a content type")
}

/// Each kind has one field that can change.
fn change(world: &mut World, ask: &Ask, object: &mut Value) -> Outcome {
    let (before, wanted) = (world.find(&ask.address)?, &ask.body["targetSpec"]);
    let field = if is_secret(ask) { "metadata" } else { "secretRefs" };
    require(wanted.as_object().is_some_and(|it| it.keys().eq([field])), format!("only {field} can change"))?;
    if ask.body["checksum"] != before["checksum"] {
        return Err(crate::faults::reply_with(409));
    }
    object["targetSpec"] = before["targetSpec"].clone();
    object["targetSpec"][field] = wanted[field].clone();
    (object["checksum"], object["updatedAt"]) = (uuid().into(), now().into());
    Ok(())
}

fn observe(_: &mut World, ask: &Ask, object: &mut Value) -> Outcome {
    if let Some(spec) = object["targetSpec"].as_object_mut() {
        spec.remove("payload");
    }
    if object["resourceStatus"] != "CREATING" {
        let (kind, mut current) = (if is_secret(ask) { "secret" } else { "container" }, object["targetSpec"].clone());
        current[format!("{kind}Ref")] =
            format!("https://key-manager.example.com/v1/{kind}s/{}", text(&object["id"])).into();
        current["status"] = "ACTIVE".into();
        object["currentState"] = current;
    }
    Ok(())
}
