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

fn admit(world: &World, sent: &mut Value, _: Option<&Value>) -> Outcome<()> {
    body::config_name(sent)?;
    check_kubeconfig(world, text(&sent["harvestercredentialConfig"]["kubeconfigContent"])).map_err(|problem| {
        Reply::error(500, "ServerError", format!("failed to process harvester cloud credential: {problem}"))
    })?;
    // These two are kept in annotations, so that writing one is writing that map.
    if ["name", "description"].iter().any(|name| sent.get(name).is_some()) && sent["annotations"].is_null() {
        sent["annotations"] = Map::new().into();
    }
    Ok(())
}

/// Rancher parses a Harvester kubeconfig as a YAML mapping, and looks up each of its own tokens in it.
fn check_kubeconfig(world: &World, kubeconfig: &str) -> Result<(), &'static str> {
    if !kubeconfig.is_empty() && !kubeconfig.contains(':') {
        return Err("failed to unmarshal kubeconfig");
    }
    let words = kubeconfig.split([' ', '\n', '"', '\'', ':']);
    let mut tokens = words.filter(|word| word.starts_with("kubeconfig-u-") || word.starts_with("kubeconfig-user-"));
    if tokens.all(|name| world.get(Kind::Token, name).is_some()) { Ok(()) } else { Err("failed to get token") }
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
