//! How a Norman type is declared, and the list of those that are served.

use serde_json::Value;

use super::{clusters, credentials, drivers, settings, templates};
use crate::exchange::{Outcome, Reply, Request, text};
use crate::world::{Kind, Release, World, random_suffix};

pub(super) static TYPES: &[&Type] = &[
    // Machines.
    &credentials::CLOUD_CREDENTIAL,
    &super::cluster_drivers::KONTAINER_DRIVER,
    &drivers::NODE_DRIVER,
    &templates::NODE_POOL,
    &templates::NODE_TEMPLATE,
    // Clusters.
    &clusters::CLUSTER,
    &clusters::NODE,
    &clusters::REGISTRATION_TOKEN,
    // Projects, and what is in them.
    &super::projects::PROJECT,
    &super::namespaces::NAMESPACE,
    &super::secrets::SECRET,
    &super::secrets::CERTIFICATE,
    &super::secrets::DOCKER_CREDENTIAL,
    &super::secrets::NAMESPACED_SECRET,
    &super::secrets::NAMESPACED_CERTIFICATE,
    &super::secrets::NAMESPACED_DOCKER_CREDENTIAL,
    // Roles and bindings.
    &super::auth_configs::ALL,
    &super::auth_configs::ACTIVE_DIRECTORY,
    &super::auth_configs::ADFS,
    &super::auth_configs::AZURE_AD,
    &super::auth_configs::FREE_IPA,
    &super::auth_configs::GENERIC_OIDC,
    &super::auth_configs::GITHUB,
    &super::auth_configs::GITHUB_APP,
    &super::auth_configs::KEYCLOAK,
    &super::auth_configs::OKTA,
    &super::auth_configs::OPEN_LDAP,
    &super::auth_configs::PING,
    &super::bindings::GLOBAL,
    &super::bindings::IN_CLUSTER,
    &super::bindings::IN_PROJECT,
    &super::roles::GLOBAL_ROLE,
    &super::roles::POD_SECURITY_TEMPLATE,
    &super::roles::ROLE_TEMPLATE,
    // Users, logins and settings.
    &settings::FEATURE,
    &settings::SETTING,
    &super::users::PRINCIPAL,
    &super::users::TOKEN,
    &super::users::USER,
];

#[derive(Clone, Copy, PartialEq)]
pub enum Scope {
    /// Under `/v3`.
    Global,
    /// Under `/v3/clusters/ID`. It is stored as `CLUSTER/ID`.
    Cluster,
    /// Under `/v3/projects/ID`. It is stored as `CLUSTER/ID`, with a `projectId`.
    Project,
}

/// What becomes of an object whose delete is accepted.
pub(crate) enum Removal {
    AtOnce,
    /// It has finalizers, and is `removing` for one step.
    Lingering,
}

/// A type: its fields, and a hook for each place where Rancher wraps Norman's store or runs a controller.
pub(crate) struct Type {
    pub kind: Kind,
    /// The schema's id, such as `nodePool`.
    pub id: &'static str,
    pub scope: Scope,
    /// The last release that has it.
    pub until: Release,
    /// Which of POST, PUT and DELETE it takes.
    pub writes: &'static [&'static str],
    /// What a request may set, as read by [`crate::catalogue::fields`].
    pub fields: &'static str,
    pub required: &'static [&'static str],
    /// Fields that a PUT silently leaves as they are.
    pub fixed: &'static [&'static str],
    /// Fields that are stored and never shown.
    pub passwords: &'static [&'static str],
    /// The maps within `:object` fields, by name. A PUT replaces these, and merges all else.
    pub maps: &'static [&'static str],
    /// Stores the objects that a new server has.
    pub seed: fn(&mut World),
    /// Checks or amends what a POST or a PUT has sent. For a PUT it also gets the stored object.
    pub admit: fn(&World, &mut Value, Option<&Value>) -> Outcome<()>,
    /// The id of a new object.
    pub name: fn(&Type, &Value) -> String,
    /// Completes a new object just before it is stored, and queues the controllers' work.
    pub created: fn(&mut World, &mut Value),
    /// The same for a merged object, given what it was before.
    pub updated: fn(&mut World, &Value, &mut Value),
    /// Refuses a delete, or removes what goes with the object.
    pub deleted: fn(&mut World, &Value) -> Outcome<Removal>,
    /// Amends an object on its way out.
    pub shown: fn(&World, &mut Value),
    /// The actions that an object offers at present.
    pub actions: fn(&Value) -> &'static [&'static str],
    pub collection_actions: &'static [&'static str],
    /// Carries out an action that is on offer, on a stored object or on null for the collection.
    pub act: fn(&mut World, Value, &str, &Request) -> Outcome,
    /// Answers a request in place of all the above. It gets the path after the collection.
    pub intercept: fn(&mut World, &Request, &[&str]) -> Option<Outcome>,
}

impl Type {
    /// A global type that takes every write, generates its ids and deletes at once.
    pub const fn new(kind: Kind, id: &'static str, fields: &'static str) -> Self {
        Self {
            kind,
            id,
            scope: Scope::Global,
            until: Release::V2_13,
            writes: &["POST", "PUT", "DELETE"],
            fields,
            required: &[],
            fixed: &[],
            passwords: &[],
            maps: &[],
            seed: |_| {},
            admit: |_, _, _| Ok(()),
            name: |of, _| of.generated_name(),
            created: |_, _| {},
            updated: |_, _, _| {},
            deleted: |_, _| Ok(Removal::AtOnce),
            shown: |_, _| {},
            actions: |_| &[],
            collection_actions: &[],
            act: |_, _, action, _| Err(invalid_action(action)),
            intercept: |_, _, _| None,
        }
    }

    pub const fn read_only(kind: Kind, id: &'static str) -> Self {
        Self { writes: &[], ..Self::new(kind, id, "") }
    }

    pub fn collection(&self) -> String {
        format!("{}s", self.id.to_lowercase())
    }

    /// What Kubernetes, which stores the objects, calls them in its errors.
    pub fn resource(&self) -> String {
        match (self.kind, self.scope) {
            (Kind::CloudCredential, _) | (_, Scope::Project) => "secrets".into(),
            (_, Scope::Cluster) => self.collection(),
            (_, Scope::Global) => format!("{}.management.cattle.io", self.collection()),
        }
    }

    /// The initials of the type's id and a random ending, as in `nd-x7k2p`.
    pub fn generated_name(&self) -> String {
        let initials = self.id.char_indices().filter(|(at, letter)| *at == 0 || letter.is_ascii_uppercase());
        format!("{}-{}", initials.map(|(_, it)| it.to_ascii_lowercase()).collect::<String>(), random_suffix())
    }

    /// The object's `name` if it has one, and else a generated one.
    pub fn given_name(&self, object: &Value) -> String {
        match text(&object["name"]) {
            "" => self.generated_name(),
            name => name.to_owned(),
        }
    }
}

pub(super) fn invalid_action(action: &str) -> Reply {
    Reply::error(422, "InvalidAction", format!("Invalid action: {action}"))
}
