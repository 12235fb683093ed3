//! Creating, merging and deleting Norman objects, with each type's own checks.

use serde_json::{Map, Value};

use super::types::Type;
use super::{body, drivers};
use crate::exchange::{Outcome, Reply, text};
use crate::world::{CREATOR, Kind, World, random_suffix};

const CREATOR_KEY: &str = "field.cattle.io/creatorId";

pub(super) fn create(world: &mut World, of: &Type, sent: &Value) -> Outcome<Value> {
    let mut object = body::accept(world, of, sent, true)?;
    check(world, of.kind, &mut object)?;
    let id = match (of.kind, text(&object["name"])) {
        (Kind::CloudCredential, _) => format!("cattle-global-data:cc-{}", random_suffix()),
        (Kind::NodeTemplate, _) => format!("cattle-global-nt:nt-{}", random_suffix()),
        (Kind::NodePool, "") => format!("{}:np-{}", text(&object["clusterId"]), random_suffix()),
        (Kind::NodePool, name) => format!("{}:{name}", text(&object["clusterId"])),
        _ => format!("nd-{}", random_suffix()),
    };
    if world.get(of.kind, &id).is_some() {
        return Err(Reply::error(409, "AlreadyExists", format!("{} \"{id}\" already exists", of.collection())));
    }
    object["id"] = id.as_str().into();
    object["labels"]["cattle.io/creator"] = "norman".into();
    object["annotations"][CREATOR_KEY] = CREATOR.into();
    match of.kind {
        Kind::NodeDriver => drivers::reconcile(world, of.kind, &mut object),
        Kind::NodeTemplate | Kind::NodePool => {
            object["state"] = "initializing".into();
            world.change_later(1, of.kind, &id, |object| object["state"] = "active".into());
        }
        _ => {}
    }
    if of.kind == Kind::NodeTemplate {
        world.change_later(1, of.kind, &id, |object| object["annotations"]["ownerBindingsCreated"] = "true".into());
    }
    if object["harvestercredentialConfig"].is_object() {
        object["annotations"]["rancher.io/expiration-timestamp"] = "4102444800000".into();
    }
    Ok(world.put(of.kind, object))
}

pub(super) fn update(world: &mut World, of: &Type, mut stored: Value, sent: &Value) -> Outcome<Value> {
    let mut changes = body::accept(world, of, sent, false)?;
    check(world, of.kind, &mut changes)?;
    // A credential keeps these two in annotations, so that writing one is writing that map.
    let writes_annotations = ["name", "description"].iter().any(|name| changes.get(name).is_some());
    if of.kind == Kind::CloudCredential && writes_annotations && changes["annotations"].is_null() {
        changes["annotations"] = Map::new().into();
    }
    let source = |driver: &Value| ["active", "url", "checksum"].map(|name| driver[name].clone());
    let source_before = source(&stored);
    for (name, value) in changes.as_object().into_iter().flatten() {
        match (name.as_str(), &mut stored[name], value) {
            ("labels" | "annotations", Value::Object(old), Value::Object(new)) => merge_metadata(old, new),
            ("labels" | "annotations", _, Value::Null) => {}
            (_, Value::Object(old), Value::Object(new)) if name.ends_with("Config") => old.extend(new.clone()),
            (_, old, new) => *old = new.clone(),
        }
    }
    if of.kind == Kind::NodeDriver && source(&stored) != source_before {
        drivers::reconcile(world, of.kind, &mut stored);
    }
    Ok(world.put(of.kind, stored))
}

/// Returns the object if it lingers in `removing`.
pub(super) fn delete(world: &mut World, of: &Type, mut stored: Value) -> Outcome<Option<Value>> {
    let (kind, id) = (of.kind, text(&stored["id"]).to_owned());
    let user = |kind, field| world.all(kind).find(|object| object[field] == id).map(|object| text(&object["id"]));
    match kind {
        Kind::NodeTemplate if user(Kind::NodePool, "nodeTemplateId").is_some() => {
            return Err(Reply::not_allowed("Template is in use by a node pool."));
        }
        Kind::NodeTemplate if world.held.contains(&id) => {
            return Err(Reply::not_allowed("Template is in use by a node."));
        }
        Kind::CloudCredential => {
            let refusal = "Cloud credential is currently referenced by";
            if world.held.contains(&id) {
                return Err(Reply::error(422, "InvalidAction", format!("{refusal} provisioning cluster simulated")));
            }
            if let Some(template) = user(Kind::NodeTemplate, "cloudCredentialId") {
                return Err(Reply::not_allowed(format!("{refusal} node template {template}")));
            }
            world.remove(kind, &id);
            return Ok(None);
        }
        _ => {}
    }
    stored["state"] = "removing".into();
    world.later(1, move |world| {
        world.remove(kind, &id);
    });
    Ok(Some(world.put(kind, stored)))
}

/// Runs on what was sent, not on the merged object: so every PUT of a template must repeat its config.
fn check(world: &World, kind: Kind, sent: &mut Value) -> Outcome<()> {
    if kind == Kind::NodePool {
        for (field, target) in [("clusterId", Kind::Cluster), ("nodeTemplateId", Kind::NodeTemplate)] {
            if sent[field].as_str().is_some_and(|id| world.get(target, id).is_none()) {
                return Err(Reply::invalid_field("InvalidReference", field));
            }
        }
    }
    if !matches!(kind, Kind::NodeTemplate | Kind::CloudCredential) {
        return Ok(());
    }
    let is_given = |name: &String| kind == Kind::CloudCredential || sent[name] != Value::from(Map::new());
    let config = body::config_name(sent).filter(is_given);
    let config = config.ok_or_else(|| Reply::error(422, "MissingRequired", "a Config field must be set"))?;
    if kind == Kind::NodeTemplate {
        let driver = config.trim_end_matches("Config");
        sent["driver"] = driver.into();
        strip_credential(world, driver, sent)?;
    }
    Ok(())
}

/// A template does not store the fields that its credential supplies.
fn strip_credential(world: &World, driver: &str, template: &mut Value) -> Outcome<()> {
    let id = text(&template["cloudCredentialId"]);
    if id.is_empty() {
        return Ok(());
    }
    let credential =
        world.get(Kind::CloudCredential, id).ok_or_else(|| Reply::not_found("cloud credential not found"))?;
    let supplied = &credential[format!("{driver}credentialConfig")];
    if let Some(config) = template[format!("{driver}Config")].as_object_mut() {
        config.retain(|name, _| supplied.get(name).is_none());
    }
    Ok(())
}

fn merge_metadata(stored: &mut Map<String, Value>, sent: &Map<String, Value>) {
    let reserved = |key: &str| key.contains("cattle.io/");
    let writable = |key: &str| !reserved(key) || (key.starts_with("field.cattle.io/") && key != CREATOR_KEY);
    stored.retain(|key, _| reserved(key));
    stored.extend(sent.clone().into_iter().filter(|(key, _)| writable(key)));
}
