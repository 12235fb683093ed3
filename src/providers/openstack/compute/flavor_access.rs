//! `openstack_compute_flavor_access_v2`

use crate::clients::openstack::nova;
use crate::providers::openstack::shared::link::Links;
use crate::providers::openstack::shared::prelude::*;

/// Lets a project use a private flavor. Needs an administrator.
#[derive(Model)]
pub struct FlavorAccess {
    #[tf(flatten)]
    base: Base,
    /// The private flavor.
    #[tf(required, replace, non_empty, local)]
    flavor_id: Field<String>,
    /// The project that may use it.
    #[tf(required, replace, non_empty, local)]
    tenant_id: Field<String>,
}

const ACCESS: Links = Links {
    noun: "flavor access",
    service: ServiceType::Compute,
    named_by: |service, it| {
        nova::flavor_access(service, &it.get("flavor_id").as_id_part(), &it.get("tenant_id").as_id_part())
    },
};

impl Managed for FlavorAccess {
    type Client = Session;

    const ABOUT: About =
        About::resource("openstack_compute_flavor_access_v2", Upstream::Sdk, Loses::Nothing, "compute/FlavorAccess")
            .deleted_first()
            .import_id("FLAVOR_ID/TENANT_ID")
            .immutable();
    const REST: Rest = Rest::link(&ACCESS, "{flavor_id}/{tenant_id}");
}
