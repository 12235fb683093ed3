//! `openstack_keymanager_container_v1`

use super::Guarded;
use super::dialect::CONTAINERS;
use crate::providers::openstack::shared::prelude::*;

/// Secrets that belong together, such as a certificate and its key. Deleting it leaves them.
#[derive(Model)]
pub struct Container {
    #[tf(flatten)]
    guarded: Guarded,
    /// What it holds, which decides the names that its secrets must have. Only a `generic` one can change.
    #[tf(required, replace, one_of = ["certificate", "generic", "rsa"])]
    r#type: Field<String>,
    /// A secret in the container.
    #[tf(block, set)]
    secret_refs: Field<Vec<Member>>,
    /// The container's address, by which other services refer to it.
    container_ref: Field<String>,
    /// What has told Barbican that it uses the container.
    consumers: Field<Vec<Consumer>>,
}

#[derive(Model)]
struct Member {
    /// The secret's name in the container, such as `certificate` or `private_key`.
    #[tf(optional, omit_empty)]
    name: Field<String>,
    /// The secret's address.
    #[tf(required)]
    secret_ref: Field<String>,
}

#[derive(Model)]
struct Consumer {
    /// The kind of user, such as `lbaas`.
    name: Field<String>,
    /// The address of the object that uses it.
    #[tf(wire = "URL")]
    url: Field<String>,
}

impl Managed for Container {
    type Client = Session;

    const ABOUT: About =
        About::resource("openstack_keymanager_container_v1", Upstream::Sdk, Loses::Nothing, "keymanager/ContainerV1")
            .timeouts(Timeouts::minutes(30));
    const REST: Rest = Rest::object(&CONTAINERS, Proof::None).set_later(&["acl"]);
}

/// Finds the one container of secrets that has this name.
#[derive(Model)]
pub struct ContainerLookup {
    #[tf(flatten, computed, filters = ["region", "name"])]
    container: Container,
}

impl Lookup for ContainerLookup {
    type Client = Session;

    const ABOUT: About =
        About::data_source("openstack_keymanager_container_v1", Upstream::Sdk, "keymanager/getContainer")
            .single_items(&["acl.read"])
            .optional_upstream(&["region", "name"]);
    const DIALECT: &'static dyn Dialect = &CONTAINERS;

    async fn search(&self, cx: &Cx) -> Result<Found> {
        engine::search_in_full(self, cx).await
    }
}
