//! `ovh_cloud_floating_ip`.

use super::prelude::*;

/// A public address that can move between instances. Its `id` is the address, and an instance takes it through the
/// `ip` of a network entry.
#[derive(Model)]
#[tf(camel_case)]
pub struct FloatingIp {
    #[tf(flatten, with = Header::OPTIONAL_PROJECT)]
    header: Header,
    #[tf(flatten)]
    tasks: Tasks,
    #[tf(flatten)]
    region: Region,
    /// Free text.
    #[tf(optional, omit_empty)]
    description: Field<String>,
    /// The address as OVHcloud observes it.
    #[tf(volatile)]
    current_state: Field<Observed>,
}

#[derive(Model)]
#[tf(camel_case)]
struct Observed {
    /// OpenStack's id for the address.
    id: Field<String>,
    /// The address.
    ip: Field<String>,
    /// `ACTIVE`, `DOWN` or `ERROR`.
    status: Field<String>,
    /// The description in effect.
    description: Field<String>,
    /// The public network that the address belongs to.
    network: Field<Reference>,
    /// What the address leads to. Null while it is free.
    associated_resource: Field<User>,
    /// Where the address is.
    location: Field<Location>,
}

#[derive(Model)]
struct User {
    /// Its id.
    id: Field<String>,
    /// What kind of object it is.
    r#type: Field<String>,
}

impl Kind for FloatingIp {
    const ROUTE: Route = Route::enveloped("publicIp/floating").always_put(&["description"]);
    const NULL_ZONE: bool = true;
    const ONE: About = source("ovh_cloud_floating_ip", "index/getCloudFloatingIp");
    const LIST: (About, &'static str) = (source("ovh_cloud_floating_ips", "index/getCloudFloatingIps"), "floating_ips");
}

impl Managed for FloatingIp {
    type Client = Api;

    const ABOUT: About = Self::ROUTE
        .about("ovh_cloud_floating_ip", Loses::Data("its public address"), "index/CloudFloatingIp")
        .optional_upstream(&["availability_zone"]);
    const REST: Rest = Rest::object(&Self::ROUTE, Proof::None);
}
