//! `ovh_cloud_floating_ip`.

use super::prelude::*;
use crate::clients::ovh::Envelope;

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
    const ONE: About = About::data_source("ovh_cloud_floating_ip", Upstream::Framework, "index/getCloudFloatingIp");
    const LIST: (About, &'static str) = (
        About::data_source("ovh_cloud_floating_ips", Upstream::Framework, "index/getCloudFloatingIps"),
        "floating_ips",
    );
    const ROUTE: &'static str = "publicIp/floating";
}

impl Enveloped for FloatingIp {
    const ABOUT: About = About::resource(
        "ovh_cloud_floating_ip",
        Upstream::Framework,
        Loses::Data("its public address"),
        "index/CloudFloatingIp",
    )
    .identity(Self::IDENTITY)
    .timeouts(Timeouts::minutes(60));

    /// This PUT requires a description, even an empty one.
    fn complete_put(&self, spec: &mut Json, _live: &Envelope) {
        spec["description"] = self.description.text().into();
    }
}
