//! Secrets, on Barbican.

mod container;
mod dialect;
mod order;
mod secret;
mod secret_lookup;

use super::shared::prelude::*;

pub fn register(registry: &mut Registry<Session>) {
    registry.resource::<secret::Secret>().data_source::<secret_lookup::SecretLookup>();
    registry.ephemeral::<secret_lookup::SecretLookup>();
    registry.resource::<container::Container>().data_source::<container::ContainerLookup>();
    registry.resource::<order::Order>();
}

/// What secrets and containers have in common.
#[derive(Model)]
struct Guarded {
    #[tf(flatten)]
    base: Base,
    /// A name for people. It need not be unique.
    #[tf(optional, replace, omit_empty)]
    name: Field<String>,
    /// Who may do what, beyond the project's roles. If it is left out, the list stays as it is.
    #[tf(block, computed, keep_if_absent)]
    acl: Field<Acl>,
    /// The user who created the object.
    creator_id: Field<String>,
    /// The object's status, such as `ACTIVE`.
    status: Field<String>,
    #[tf(flatten, with = (["created_at"], |it: Attribute| it.wire("created")))]
    #[tf(with = (["updated_at"], |it: Attribute| it.wire("updated")))]
    times: time::Times,
}

#[derive(Model)]
struct Acl {
    /// Who may read the object.
    #[tf(block, computed)]
    read: Field<Readers>,
}

#[derive(Model)]
struct Readers {
    /// Whether the project's users may, as far as their roles allow.
    #[tf(default = true, wire = "project-access")]
    project_access: Field<bool>,
    /// The ids of users who may, whatever their project.
    #[tf(optional, set)]
    users: Field<Vec<String>>,
    /// When the list was first set.
    #[tf(wire = "created", convert = time::TO_THE_SECOND, follows = ["project_access", "users"])]
    created_at: Field<String>,
    /// When it last changed.
    #[tf(wire = "updated", convert = time::TO_THE_SECOND, follows = ["project_access", "users"])]
    updated_at: Field<String>,
}

const PAYLOAD_TYPES: [&str; 5] = [
    "text/plain",
    "text/plain;charset=utf-8",
    "text/plain; charset=utf-8",
    "application/octet-stream",
    "application/pkcs8",
];

/// When a secret stops being readable.
fn payload_type() -> check::Check {
    check::one_of(&PAYLOAD_TYPES, str::eq_ignore_ascii_case).or_empty()
}

fn expiry(attribute: Attribute) -> Attribute {
    attribute
        .optional()
        .replace()
        .omit_empty()
        .check(time::rfc3339().or_empty())
        .convert(time::ZONELESS)
        .same_as(time::same_instant)
}
