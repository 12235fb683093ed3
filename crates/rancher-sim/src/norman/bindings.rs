//! The bindings of roles to users and groups.

use serde_json::{Value, json};

use super::roles::require_dns_label;
use super::{Removal, Type};
use crate::exchange::{Outcome, Reply, text};
use crate::world::{Kind, World, random_suffix};

const FIXED: &[&str] = &[
    "name",
    "clusterId",
    "projectId",
    "globalRoleId",
    "roleTemplateId",
    "userId",
    "userPrincipalId",
    "groupId",
    "groupPrincipalId",
];

const fn binding(kind: Kind, id: &'static str, fields: &'static str) -> Type {
    Type { fixed: FIXED, deleted: |_, _| Ok(Removal::Lingering), ..Type::new(kind, id, fields) }
}

pub(super) static GLOBAL: Type = Type {
    required: &["globalRoleId"],
    admit: |world, sent, stored| if stored.is_none() { admit_global(world, sent) } else { Ok(()) },
    name: Type::given_name,
    created: |world, binding| {
        binding["annotations"]["cleanup.cattle.io/grbUpgradeCluster"] = "true".into();
        complete(world, Kind::GlobalRoleBinding, binding);
    },
    ..binding(
        Kind::GlobalRoleBinding,
        "globalRoleBinding",
        "name globalRoleId userId userPrincipalId groupPrincipalId labels:map annotations:map",
    )
};

pub(super) static IN_CLUSTER: Type = Type {
    required: &["clusterId", "roleTemplateId"],
    admit: |world, sent, stored| {
        if stored.is_some() {
            return Ok(());
        }
        admit_scoped(world, sent, "cluster")?;
        let id = text(&sent["clusterId"]);
        world.get(Kind::Cluster, id).map(drop).ok_or_else(|| Reply::not_found(format!("namespaces {id:?} not found")))
    },
    name: |of, binding| format!("{}:{}", text(&binding["clusterId"]), of.given_name(binding)),
    created: |world, binding| complete(world, Kind::ClusterRoleTemplateBinding, binding),
    ..binding(
        Kind::ClusterRoleTemplateBinding,
        "clusterRoleTemplateBinding",
        "name clusterId roleTemplateId userId userPrincipalId groupId groupPrincipalId labels:map annotations:map",
    )
};

pub(super) static IN_PROJECT: Type = Type {
    required: &["projectId", "roleTemplateId"],
    admit: |world, sent, stored| {
        if stored.is_some() {
            return Ok(());
        }
        admit_scoped(world, sent, "project")?;
        let id = text(&sent["projectId"]);
        let unknown = || Reply::error(500, "ServerError", format!("projects.management.cattle.io {id:?} not found"));
        world.get(Kind::Project, id).map(drop).ok_or_else(unknown)
    },
    // In the project's backing namespace.
    name: |of, binding| format!("{}:{}", text(&binding["projectId"]).replace(':', "-"), of.given_name(binding)),
    created: |world, binding| complete(world, Kind::ProjectRoleTemplateBinding, binding),
    ..binding(
        Kind::ProjectRoleTemplateBinding,
        "projectRoleTemplateBinding",
        "name projectId roleTemplateId userId userPrincipalId groupId groupPrincipalId labels:map annotations:map",
    )
};

fn is_set(object: &Value, field: &str) -> bool {
    !text(&object[field]).is_empty()
}

fn admit_global(world: &World, sent: &Value) -> Outcome<()> {
    require_dns_label(sent)?;
    if is_set(sent, "userId") == is_set(sent, "groupPrincipalId") {
        return Err(Reply::error(422, "InvalidBodyContent", "must contain field [groupPrincipalId] OR field [userId]"));
    }
    let role = text(&sent["globalRoleId"]);
    let unknown = || Reply::not_found(format!("globalroles.management.cattle.io {role:?} not found"));
    world.get(Kind::GlobalRole, role).map(drop).ok_or_else(unknown)
}

fn admit_scoped(world: &World, sent: &Value, context: &str) -> Outcome<()> {
    require_dns_label(sent)?;
    let role = world.get(Kind::RoleTemplate, text(&sent["roleTemplateId"]));
    let role = role.ok_or_else(|| Reply::error(500, "ServerError", "Error getting role template: not found"))?;
    let names = |subject: &str| is_set(sent, &format!("{subject}Id")) || is_set(sent, &format!("{subject}PrincipalId"));
    let problem = if role["locked"] == true {
        return Err(Reply::error(422, "InvalidState", "Role is locked and cannot be assigned"));
    } else if role["context"] != context {
        format!("Cannot reference context [{}] from [{context}] context", text(&role["context"]))
    } else if names("user") == names("group") {
        "must target a user [userId]/[userPrincipalId] OR a group [groupId]/[groupPrincipalId]".to_owned()
    } else {
        return Ok(());
    };
    Err(Reply::error(422, "InvalidBodyContent", problem))
}

/// A controller names the user in the other way too, and adds one for a principal that is new.
fn complete(world: &mut World, kind: Kind, binding: &mut Value) {
    let id = text(&binding["id"]).to_owned();
    binding["name"] = id.rsplit(':').next().into();
    let [user, principal] = ["userId", "userPrincipalId"].map(|field| text(&binding[field]).to_owned());
    world.later(1, move |world| {
        let (field, value) = match (user.as_str(), principal.as_str()) {
            ("", "") => return,
            ("", principal) => ("userId", ensure_user(world, principal)),
            (user, "") if world.get(Kind::User, user).is_some() => ("userPrincipalId", format!("local://{user}")),
            _ => return,
        };
        world.change(kind, &id, |binding| binding[field] = value.into());
    });
}

fn ensure_user(world: &mut World, principal: &str) -> String {
    let has_it = |user: &&Value| user["principalIds"].as_array().is_some_and(|ids| ids.contains(&principal.into()));
    if let Some(user) = world.all(Kind::User).find(has_it) {
        return text(&user["id"]).to_owned();
    }
    let id = format!("u-{}{}", random_suffix(), random_suffix());
    let principals = [principal, &format!("local://{id}")];
    world.put(Kind::User, json!({"id": id, "principalIds": principals, "enabled": true, "state": "active"}));
    id
}
