//! Cloud credentials.

use serde_json::{Map, Value};

use super::{Removal, Type, body};
use crate::exchange::{Outcome, Reply, text};
use crate::world::{Kind, World};

pub(super) static CLOUD_CREDENTIAL: Type = Type {
    admit,
    name: |of, _| format!("cattle-global-data:{}", of.generated_name()),
    created: |_, credential| {
        if credential["harvestercredentialConfig"].is_object() {
            credential["annotations"]["rancher.io/expiration-timestamp"] = "4102444800000".into();
        }
    },
    deleted,
    ..Type::new(Kind::CloudCredential, "cloudCredential", "name description labels:map annotations:map")
};

fn admit(_: &World, sent: &mut Value, _: Option<&Value>) -> Outcome<()> {
    body::config_name(sent)?;
    // These two are kept in annotations, so that writing one is writing that map.
    if ["name", "description"].iter().any(|name| sent.get(name).is_some()) && sent["annotations"].is_null() {
        sent["annotations"] = Map::new().into();
    }
    Ok(())
}

fn deleted(world: &mut World, credential: &Value) -> Outcome<Removal> {
    let (id, refusal) = (text(&credential["id"]), "Cloud credential is currently referenced by");
    if world.held.contains(id) {
        return Err(Reply::error(422, "InvalidAction", format!("{refusal} provisioning cluster simulated")));
    }
    match world.all(Kind::NodeTemplate).find(|template| template["cloudCredentialId"] == id) {
        Some(template) => Err(Reply::not_allowed(format!("{refusal} node template {}", text(&template["id"])))),
        None => Ok(Removal::AtOnce),
    }
}
