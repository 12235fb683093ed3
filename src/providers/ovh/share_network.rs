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
    const ONE: About = About::data_source(
        "ovh_cloud_storage_file_share_network",
        Upstream::Framework,
        "index/getCloudStorageFileShareNetwork",
    );
    const LIST: (About, &'static str) = (
        About::data_source(
            "ovh_cloud_storage_file_share_networks",
            Upstream::Framework,
            "index/getCloudStorageFileShareNetworks",
        ),
        "share_networks",
    );
    const ROUTE: &'static str = "storage/file/network";
    const FILTERS: &'static [Filter] = &[Filter::REGION];
}

impl Enveloped for ShareNetwork {
    const ABOUT: About = About::resource(
        "ovh_cloud_storage_file_share_network",
        Upstream::Framework,
        Loses::Nothing,
        "index/CloudStorageFileShareNetwork",
    )
    .identity(Self::IDENTITY)
    .timeouts(Timeouts::minutes(60));
}
