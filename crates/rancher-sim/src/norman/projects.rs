//! Projects, and the rules for their quotas.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::{Removal, Type, activate_later, namespaces, require_reference, secrets};
use crate::exchange::{Outcome, Reply, text};
use crate::world::{Kind, World};
use crate::{CLUSTER_ID, PROJECT_ID};

const FIELDS: &str = "name clusterId description resourceQuota:object namespaceDefaultResourceQuota:object \
    containerDefaultResourceLimit:object labels:map annotations:map";
const SYSTEM_LABEL: &str = "authz.management.cattle.io/system-project";

pub(super) static PROJECT: Type = Type {
    required: &["name", "clusterId"],
    fixed: &["clusterId"],
    seed: |world| {
        put_built_in(world, PROJECT_ID, "Default");
        put_built_in(world, &format!("{CLUSTER_ID}:p-sim02"), "System");
    },
    admit,
    name: |of, project| format!("{}:{}", text(&project["clusterId"]), of.generated_name()),
    created: |world, project| {
        let roles = json!({"required": ["project-owner"]}).to_string();
        project["annotations"]["authz.management.cattle.io/creator-role-bindings"] = roles.into();
        project["uuid"] = uuid().into();
        activate_later(world, Kind::Project, project);
    },
    deleted,
    ..Type::new(Kind::Project, "project", FIELDS)
};

/// Stores the `Default` or the `System` project of a cluster.
pub(crate) fn put_built_in(world: &mut World, id: &str, name: &str) {
    let label = format!("authz.management.cattle.io/{}-project", name.to_lowercase());
    let project = json!({
        "id": id,
        "uuid": uuid(),
        "clusterId": id.split(':').next(),
        "name": name,
        "description": format!("{name} project created for the cluster"),
        "state": "active",
        "labels": {label: "true"},
        "annotations": {},
    });
    world.put(Kind::Project, project);
}

fn uuid() -> String {
    [8, 4, 4, 4, 12].map(|length| (0..length).map(|_| fastrand::digit(16)).collect::<String>()).join("-")
}

fn admit(world: &World, sent: &mut Value, _: Option<&Value>) -> Outcome<()> {
    require_reference(world, sent, "clusterId", Kind::Cluster)?;
    match (&sent["resourceQuota"], &sent["namespaceDefaultResourceQuota"]) {
        (Value::Null, Value::Null) => Ok(()),
        (Value::Null, _) => Err(Reply::invalid_field("MissingRequired", "resourceQuota")),
        (quota, default) => require_same_limits(quota, default, "namespaceDefaultResourceQuota"),
    }
}

/// A namespace's share must limit exactly what the project's quota does.
pub(super) fn require_same_limits(quota: &Value, share: &Value, field: &str) -> Outcome<()> {
    if !share.is_null() && limited(&quota["limit"]) == limited(&share["limit"]) {
        return Ok(());
    }
    let mut refusal = Reply::invalid_field("MissingRequired", field);
    refusal.body["message"] = "does not have all fields defined on a project quota".into();
    Err(refusal)
}

pub(super) fn limited(limit: &Value) -> BTreeSet<&str> {
    let entries = limit.as_object().into_iter().flatten();
    entries.filter(|(_, amount)| !text(amount).is_empty()).map(|(name, _)| name.as_str()).collect()
}

fn deleted(world: &mut World, project: &Value) -> Outcome<Removal> {
    if project["labels"][SYSTEM_LABEL] == "true" {
        return Err(Reply::not_allowed("System Project cannot be deleted"));
    }
    let id = project["id"].clone();
    world.later(1, move |world| {
        let owned: Vec<_> = world.all(Kind::Namespace).filter(|it| it["projectId"] == id).cloned().collect();
        owned.iter().for_each(|namespace| namespaces::remove(world, namespace));
        secrets::remove_where(world, |secret| secret["projectId"] == id);
    });
    Ok(Removal::Lingering)
}
