//! `openstack_taas_tap_mirror_v2`

use super::common::{Common, MARKED};
use super::dialect::Neutron;
use crate::providers::openstack::shared::prelude::*;

const MIRRORS: Kind = Kind::new(ServiceType::Network, "taas/tap_mirrors", "tap_mirror", "tap_mirrors");

/// Sends a copy of a port's traffic through a tunnel to an outside address.
#[derive(Model)]
pub struct TapMirror {
    #[tf(flatten, only = ["id", "region", "description", "tenant_id"])]
    common: Common,
    /// The mirror's name. It need not be unique.
    #[tf(optional)]
    name: Field<String>,
    /// The port whose traffic is copied.
    #[tf(required, replace, non_empty)]
    port_id: Field<String>,
    /// The kind of tunnel.
    #[tf(required, replace, one_of = ["erspanv1", "gre"])]
    mirror_type: Field<String>,
    /// The far end of the tunnel.
    #[tf(required, replace, check = check::ip_address(), same_as = address::same)]
    remote_ip: Field<String>,
    /// Which traffic is copied, and under which tunnel ids. No two mirrors may share one.
    #[tf(required, block, replace)]
    directions: Field<Directions>,
    /// The project that owns the mirror.
    project_id: Field<String>,
}

#[derive(Model)]
#[tf(at_least_one_of = ["in", "out"])]
struct Directions {
    /// The tunnel id for traffic into the port.
    #[tf(optional, replace, omit_empty, wire = "IN", convert = TUNNEL_ID)]
    r#in: Field<i64>,
    /// The tunnel id for traffic out of the port.
    #[tf(optional, replace, omit_empty, wire = "OUT", convert = TUNNEL_ID)]
    out: Field<i64>,
}

/// Neutron gives back what it was sent, and upstream can read only text.
const TUNNEL_ID: Conversion = Conversion {
    to_wire: |id| id.as_i64().map_or(id, |number| number.to_string().into()),
    from_wire: |id| id.as_str().and_then(|text| text.parse::<i64>().ok()).map_or(id, Json::from),
};

impl Managed for TapMirror {
    type Client = Session;

    const ABOUT: About =
        About::resource("openstack_taas_tap_mirror_v2", Upstream::Sdk, Loses::Nothing, "index/TaasTapMirrorV2")
            .deleted_first();
    const REST: Rest = Rest::object(&Neutron::objects(MIRRORS), MARKED).found_by(&["port_id"]);
}
