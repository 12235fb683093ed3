//! `ovh_cloud_network_private_vrack`.

use super::prelude::*;

/// A private network in the project's vRack.
#[derive(Model)]
#[tf(camel_case)]
pub struct Network {
    #[tf(flatten)]
    header: Header,
    #[tf(flatten, only = ["region"])]
    region: Region,
    /// The network's name.
    #[tf(required, non_empty)]
    name: Field<String>,
    /// Free text.
    #[tf(optional, replace, omit_empty)]
    description: Field<String>,
    /// The network's VLAN in the vRack. OVHcloud picks one by default.
    #[tf(optional, computed, replace, exact, nullable, range = 0..=4096)]
    vlan_id: Field<i64>,
    /// The network as OVHcloud observes it.
    #[tf(volatile)]
    current_state: Field<Observed>,
}

#[derive(Model)]
#[tf(camel_case)]
struct Observed {
    /// The name in effect.
    name: Field<String>,
    /// The description in effect.
    description: Field<String>,
    /// The VLAN in effect.
    #[tf(nullable)]
    vlan_id: Field<i64>,
    /// Where the network is.
    location: Field<Location>,
}

impl Kind for Network {
    const ROUTE: Route = Route::enveloped("network").observed_if_unsaid(&["/vlanId"]);
    const ONE: About = source("ovh_cloud_network_private_vrack", "index/getCloudNetworkPrivateVrack")
        .adds(&["current_state.location.availability_zone", "location.availability_zone"]);
    const LIST: (About, &'static str) = (
        source("ovh_cloud_network_private_vracks", "index/getCloudNetworkPrivateVracks")
            .adds(&["networks.current_state.location.availability_zone", "networks.location.availability_zone"]),
        "networks",
    );
}

impl Managed for Network {
    type Client = Api;

    const ABOUT: About = Self::ROUTE
        .about("ovh_cloud_network_private_vrack", Loses::Nothing, "index/CloudNetworkPrivateVrack")
        .adds(&["current_state.location.availability_zone", "timeouts"]);
    const REST: Rest = Rest::object(&Self::ROUTE, Proof::None);
}
