//! Namespaces, as Norman shows them: with a project, a quota and default limits.

use serde_json::{Value, json};

use super::projects::{limited, require_same_limits};
use super::{Removal, Scope, Type, require_reference, secrets};
use crate::exchange::{Outcome, Reply, Request, text};
use crate::steve;
use crate::world::{Kind, World};

const CONTAINER_LIMIT: &str = "containerDefaultResourceLimit";
const PROJECT_LABEL: &str = "field.cattle.io/projectId";
/// Each of these is kept whole in an annotation, so a PUT replaces it.
const FIELDS: &str =
    "name projectId description resourceQuota:any containerDefaultResourceLimit:any labels:map annotations:map";

pub(super) static NAMESPACE: Type = Type {
    scope: Scope::Cluster,
    required: &["name"],
    fixed: &["name", "projectId"],
    admit,
    name: Type::given_name,
    created,
    updated: |world, _, namespace| control_later(world, namespace),
    deleted: |world, namespace| {
        let namespace = namespace.clone();
        world.later(1, move |world| remove(world, &namespace));
        Ok(Removal::Lingering)
    },
    actions: |_| &["move"],
    act: |world, namespace, _, request| move_to_project(world, namespace, request),
    ..Type::new(Kind::Namespace, "namespace", FIELDS)
};

fn project_of<'a>(world: &'a World, namespace: &Value) -> &'a Value {
    world.get(Kind::Project, text(&namespace["projectId"])).unwrap_or(&Value::Null)
}

fn admit(world: &World, sent: &mut Value, stored: Option<&Value>) -> Outcome<()> {
    if !text(&sent["name"]).bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-')) {
        return Err(Reply::invalid_field("InvalidFormat", "name"));
    }
    require_reference(world, sent, "projectId", Kind::Project)?;
    let project = project_of(world, stored.unwrap_or(sent));
    if project["resourceQuota"].is_null() {
        return Ok(());
    }
    if !sent["resourceQuota"].is_null() {
        require_same_limits(&project["resourceQuota"], &sent["resourceQuota"], "resourceQuota")?;
    }
    // Only a project that has a quota hands on its default limits.
    if limited(&sent[CONTAINER_LIMIT]).is_empty() {
        sent[CONTAINER_LIMIT] = project[CONTAINER_LIMIT].clone();
    }
    Ok(())
}

fn created(world: &mut World, namespace: &mut Value) {
    namespace["state"] = "activating".into();
    namespace["labels"]["kubernetes.io/metadata.name"] = namespace["name"].clone();
    namespace["annotations"]["cattle.io/status"] = json!({"conditions": []}).to_string().into();
    in_kubernetes(namespace).put(world, json!({}));
    control_later(world, namespace);
}

fn in_kubernetes(namespace: &Value) -> steve::Place {
    steve::NAMESPACES.at(text(&namespace["clusterId"]), text(&namespace["name"]))
}

/// The controllers label a namespace with its project, and give it the project's default quota.
fn control_later(world: &mut World, namespace: &Value) {
    let project = project_of(world, namespace).clone();
    world.change_later(1, Kind::Namespace, text(&namespace["id"]), move |namespace| {
        if let Some((_, name)) = text(&project["id"]).split_once(':') {
            namespace["labels"][PROJECT_LABEL] = name.into();
        }
        if limited(&namespace["resourceQuota"]["limit"]).is_empty() {
            namespace["resourceQuota"] = project["namespaceDefaultResourceQuota"].clone();
        }
        if namespace["state"] == "activating" {
            namespace["state"] = "active".into();
        }
    });
}

fn move_to_project(world: &mut World, mut namespace: Value, request: &Request) -> Outcome {
    let had_quota = !project_of(world, &namespace)["resourceQuota"].is_null();
    namespace["projectId"] = request.body["projectId"].clone();
    let project = project_of(world, &namespace);
    if project.is_null() && !text(&namespace["projectId"]).is_empty() {
        return Err(Reply::error(500, "ServerError", "projects.management.cattle.io not found"));
    }
    if !project["resourceQuota"].is_null() {
        let message = format!("can't move namespace. Project {} has resource quota set", text(&project["name"]));
        return Err(Reply::error(500, "ServerError", message));
    }
    if had_quota {
        namespace["resourceQuota"] = Value::Null;
    }
    if let Some(labels) = namespace["labels"].as_object_mut() {
        labels.remove(PROJECT_LABEL);
    }
    control_later(world, &namespace);
    world.put(Kind::Namespace, namespace);
    Ok(Reply { status: 200, body: Value::Null })
}

/// Removes a namespace with all that is in it.
pub(super) fn remove(world: &mut World, namespace: &Value) {
    let cluster = format!("{}/", text(&namespace["clusterId"]));
    secrets::remove_where(world, |it| text(&it["id"]).starts_with(&cluster) && it["namespaceId"] == namespace["name"]);
    in_kubernetes(namespace).remove(world);
    world.remove(Kind::Namespace, text(&namespace["id"]));
}
