//! `ovh_cloud_storage_file_share_network`.

use super::prelude::*;

/// Makes file shares reachable from a private subnet.
#[derive(Model)]
#[tf(camel_case)]
pub struct ShareNetwork {
    #[tf(flatten)]
    header: Header,
    #[tf(flatten, only = ["region"])]
    region: Region,
    /// The share network's name.
    #[tf(required, replace, non_empty)]
    name: Field<String>,
    /// Free text.
    #[tf(optional, computed, replace)]
    description: Field<String>,
    /// The `ovh_cloud_network_private_vrack` to serve.
    #[tf(required, replace, non_empty, wire = "network.id")]
    network_id: Field<String>,
    /// The subnet in which the shares get their addresses.
    #[tf(required, replace, non_empty, wire = "subnet.id")]
    subnet_id: Field<String>,
    /// The share network as OVHcloud observes it.
    current_state: Field<Observed>,
}

#[derive(Model)]
struct Observed {
    /// The name in effect.
    name: Field<String>,
    /// The description in effect.
    description: Field<String>,
    /// The network being served.
    #[tf(wire = "network.id")]
    network_id: Field<String>,
    /// The subnet being served.
    #[tf(wire = "subnet.id")]
    subnet_id: Field<String>,
    /// Where the share network is.
    location: Field<Location>,
}

impl Kind for ShareNetwork {
    const ROUTE: Route = Route::enveloped("storage/file/network");
    const ONE: About = source("ovh_cloud_storage_file_share_network", "index/getCloudStorageFileShareNetwork");
    const LIST: (About, &'static str) =
        (source("ovh_cloud_storage_file_share_networks", "index/getCloudStorageFileShareNetworks"), "share_networks");
    const FILTERS: &'static [Filter] = &[Filter::REGION];
}

impl Managed for ShareNetwork {
    type Client = Api;

    const ABOUT: About = Self::ROUTE
        .about("ovh_cloud_storage_file_share_network", Loses::Nothing, "index/CloudStorageFileShareNetwork")
        .immutable();
    const REST: Rest = Rest::object(&Self::ROUTE, Proof::None);
}
