//! Role templates, global roles and pod security templates.

use serde_json::{Value, json};

use super::{Removal, Type};
use crate::exchange::{Outcome, Reply, text};
use crate::world::{Kind, World};

pub(super) static ROLE_TEMPLATE: Type = Type {
    required: &["name"],
    seed: |world| {
        for (id, name, context) in [
            ("cluster-owner", "Cluster Owner", "cluster"),
            ("cluster-member", "Cluster Member", "cluster"),
            ("project-owner", "Project Owner", "project"),
            ("project-member", "Project Member", "project"),
            ("read-only", "Read-only", "project"),
        ] {
            let mut role = builtin(id, name);
            role["context"] = context.into();
            role[format!("{context}CreatorDefault")] = id.ends_with("owner").into();
            world.put(Kind::RoleTemplate, role);
        }
    },
    admit: |_, sent, stored| {
        if !matches!(text(&sent["context"]), "" | "cluster" | "project") {
            return Err(Reply::invalid_field("InvalidOption", "context"));
        }
        if sent["administrative"] == true && sent["context"] != "cluster" {
            return Err(Reply::error(500, "ServerError", "Only cluster roles can be administrative"));
        }
        protect_builtin(sent, stored, &["locked", "clusterCreatorDefault", "projectCreatorDefault"]);
        Ok(())
    },
    created: |_, role| role["annotations"]["cleanup.cattle.io/rtUpgradeCluster"] = "true".into(),
    deleted: refuse_inherited,
    ..Type::new(
        Kind::RoleTemplate,
        "roleTemplate",
        "name description context rules:any externalRules:any roleTemplateIds:list administrative:flag external:flag \
        hidden:flag locked:flag clusterCreatorDefault:flag projectCreatorDefault:flag labels:map annotations:map",
    )
};

pub(super) static GLOBAL_ROLE: Type = Type {
    required: &["name"],
    seed: |world| {
        for (id, name) in [("admin", "Admin"), ("user", "User"), ("user-base", "User Base")] {
            let mut role = builtin(id, name);
            (role["uuid"], role["newUserDefault"]) = (new_uid(), (id == "user").into());
            world.put(Kind::GlobalRole, role);
        }
    },
    admit: |_, sent, stored| {
        protect_builtin(sent, stored, &["newUserDefault"]);
        Ok(())
    },
    created: |_, role| role["uuid"] = new_uid(),
    deleted: |world, role| {
        if role["builtin"] == true {
            return Err(Reply::error(403, "PermissionDenied", "cannot delete builtin global roles"));
        }
        // It owns them.
        remove_where(world, Kind::GlobalRoleBinding, |binding| binding["globalRoleId"] == role["id"]);
        Ok(Removal::Lingering)
    },
    ..Type::new(
        Kind::GlobalRole,
        "globalRole",
        "name description rules:any inheritedClusterRoles:list newUserDefault:flag labels:map annotations:map",
    )
};

pub(super) static POD_SECURITY_TEMPLATE: Type = Type {
    fixed: &["name"],
    seed: |world| {
        for level in ["privileged", "restricted"] {
            let name = format!("rancher-{level}");
            let defaults = json!({
                "enforce": level, "enforce-version": "latest",
                "audit": level, "audit-version": "latest",
                "warn": level, "warn-version": "latest",
            });
            let template = json!({"id": name, "name": name, "configuration": {"defaults": defaults, "exemptions": {}}});
            world.put(Kind::PodSecurityAdmissionConfigurationTemplate, template);
        }
    },
    admit: |_, sent, _| require_dns_label(sent),
    name: Type::given_name,
    ..Type::new(
        Kind::PodSecurityAdmissionConfigurationTemplate,
        "podSecurityAdmissionConfigurationTemplate",
        "name description configuration:object labels:map annotations:map",
    )
};

fn builtin(id: &str, name: &str) -> Value {
    let rule = json!({"apiGroups": ["*"], "resources": ["*"], "verbs": ["get", "list", "watch"]});
    json!({"id": id, "name": name, "builtin": true, "rules": [rule]})
}

fn new_uid() -> Value {
    format!("{:08x}-0000-4000-8000-{:012x}", fastrand::u32(..), fastrand::u64(..1 << 48)).into()
}

/// An update of a built-in role loses all but the `changeable` fields, and succeeds.
fn protect_builtin(sent: &mut Value, stored: Option<&Value>, changeable: &[&str]) {
    if let Some(sent) = sent.as_object_mut().filter(|_| stored.is_some_and(|role| role["builtin"] == true)) {
        sent.retain(|name, _| changeable.contains(&name.as_str()));
    }
}

fn refuse_inherited(world: &mut World, role: &Value) -> Outcome<Removal> {
    let inherits = |other: &&Value| other["roleTemplateIds"].as_array().is_some_and(|ids| ids.contains(&role["id"]));
    let Some(heir) = world.all(Kind::RoleTemplate).find(inherits) else { return Ok(Removal::Lingering) };
    let (id, heir) = (text(&role["id"]), text(&heir["id"]));
    let message = format!("roletemplate [{id}] cannot be deleted because roletemplate [{heir}] inherits from it");
    Err(Reply::error(409, "Conflict", message))
}

/// For a type whose `name` is that of its Kubernetes object.
pub(super) fn require_dns_label(sent: &Value) -> Outcome<()> {
    let name = text(&sent["name"]);
    let is_allowed = |letter: char| matches!(letter, 'a'..='z' | '0'..='9' | '-');
    let is_label = name.len() <= 63 && name.chars().all(is_allowed) && name.trim_matches('-') == name;
    if is_label { Ok(()) } else { Err(Reply::invalid_field("InvalidFormat", "name")) }
}

pub(super) fn remove_where(world: &mut World, kind: Kind, is_doomed: impl Fn(&Value) -> bool) {
    let ids: Vec<_> = world.all(kind).filter(|it| is_doomed(it)).map(|it| text(&it["id"]).to_owned()).collect();
    for id in ids {
        world.remove(kind, &id);
    }
}
