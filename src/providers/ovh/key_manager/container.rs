//! `ovh_cloud_key_manager_container` and its data sources.

use super::{Located, Placement, Project, read_leaving, repair, show};
use crate::providers::ovh::prelude::*;

const CONTAINERS: Route = Route::enveloped("keyManager/container");

/// Secrets that belong together, such as a certificate and its key. Destroying it keeps them.
#[derive(Model)]
#[tf(camel_case)]
pub struct Container {
    #[tf(flatten)]
    header: Header,
    #[tf(flatten)]
    placement: Placement,
    /// The container's name.
    #[tf(required, replace, non_empty)]
    name: Field<String>,
    /// `CERTIFICATE`, `RSA` or `GENERIC`.
    #[tf(required, replace, non_empty)]
    r#type: Field<String>,
    /// The secrets in it.
    #[tf(optional, unordered)]
    secret_refs: Field<Vec<Member>>,
    /// The container as OVHcloud observes it.
    #[tf(volatile)]
    current_state: Field<Observed>,
}

#[derive(Model)]
struct Member {
    /// The secret's role in the container, such as `certificate` or `private_key`.
    #[tf(required)]
    name: Field<String>,
    /// The id of the `ovh_cloud_key_manager_secret`.
    #[tf(required, wire = "secret.id")]
    secret_id: Field<String>,
}

#[derive(Model)]
struct ObservedMember {
    #[tf(flatten, computed)]
    member: Member,
}

#[derive(Model)]
#[tf(camel_case)]
struct Observed {
    /// The container's name.
    name: Field<String>,
    /// What kind of container it is.
    r#type: Field<String>,
    /// The secrets in it.
    secret_refs: Field<Vec<ObservedMember>>,
    /// The URL by which OpenStack's services refer to it.
    container_ref: Field<String>,
    /// `ACTIVE` once it can be used.
    status: Field<String>,
    #[tf(flatten)]
    located: Located,
}

impl Managed for Container {
    type Client = Api;

    const ABOUT: About =
        CONTAINERS.about("ovh_cloud_key_manager_container", Loses::Nothing, "index/CloudKeyManagerContainer");
    const REST: Rest = Rest::object(&CONTAINERS, Proof::None);

    fn amend_update(&self, body: &mut Json, _prior: &Self, live: &Json, _call: &Call) {
        repair(body, live, "secretRefs", json!([]));
    }

    async fn read(&mut self, cx: &Context<Api>) -> Result<Presence> {
        read_leaving(self, &["availability_zone"], cx).await
    }
}

#[derive(Model)]
struct Shown {
    #[tf(flatten, except = [PROJECT])]
    header: Header,
    #[tf(flatten, only = ["name", "type", "current_state"], computed)]
    container: Container,
    #[tf(flatten)]
    located: Located,
}

#[derive(Model)]
pub struct OfContainer {
    #[tf(flatten)]
    project: Project,
    /// The id of the `ovh_cloud_key_manager_container`.
    #[tf(required, replace, local, non_empty)]
    container_id: Field<String>,
}

/// Reads a container of secrets.
#[derive(Model)]
pub struct ContainerLookup {
    #[tf(flatten)]
    of: OfContainer,
    #[tf(flatten)]
    shown: Shown,
}

impl Lookup for ContainerLookup {
    type Client = Api;

    const ABOUT: About = source("ovh_cloud_key_manager_container", "index/getCloudKeyManagerContainer");
    const DIALECT: &'static dyn Dialect = &CONTAINERS;
    const KEY: Option<&'static str> = Some("container_id");

    fn take(&mut self, found: Found) -> Result<()> {
        show(self, &found.only()?)
    }
}

/// Lists a project's containers of secrets.
#[derive(Model)]
pub struct ContainerList {
    #[tf(flatten)]
    project: Project,
    /// The containers of all regions.
    containers: Field<Vec<Shown>>,
}

impl Lookup for ContainerList {
    type Client = Api;

    const ABOUT: About = source("ovh_cloud_key_manager_containers", "index/getCloudKeyManagerContainers");
    const DIALECT: &'static dyn Dialect = &CONTAINERS;

    fn take(&mut self, found: Found) -> Result<()> {
        show(self, &json!({ "containers": found.objects }))
    }
}
