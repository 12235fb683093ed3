//! `ovh_cloud_storage_file_share`.

use super::prelude::*;

/// A file system that instances mount over a private network.
#[derive(Model)]
#[tf(camel_case)]
pub struct Share {
    #[tf(flatten)]
    header: Header,
    #[tf(flatten, with = Region::EMPTY_ZONE)]
    region: Region,
    /// How the share is mounted: `NFS`.
    #[tf(required, replace, non_empty)]
    protocol: Field<String>,
    /// The class of storage, such as `STANDARD_1AZ`.
    #[tf(required, replace, non_empty)]
    share_type: Field<String>,
    /// The `ovh_cloud_storage_file_share_network` through which the share is reached.
    #[tf(required, replace, non_empty, wire = "shareNetwork.id")]
    share_network_id: Field<String>,
    /// The share's name.
    #[tf(required, non_empty)]
    name: Field<String>,
    /// Size in GB. It can grow in place, but not shrink.
    #[tf(required, range = 1..)]
    size: Field<i64>,
    /// Free text. Removing the argument keeps the text, and `""` clears it.
    #[tf(optional, computed)]
    description: Field<String>,
    /// The share as OVHcloud observes it.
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
    /// The present size in GB.
    size: Field<i64>,
    /// The protocol being served.
    protocol: Field<String>,
    /// The present class of storage.
    share_type: Field<String>,
    /// The share network in use.
    #[tf(wire = "shareNetwork.id")]
    share_network_id: Field<String>,
    /// Where the share is.
    location: Field<Location>,
    /// The paths at which the share can be mounted.
    export_locations: Field<Vec<Export>>,
    /// What can be done with this share.
    capabilities: Field<Vec<Capability>>,
}

#[derive(Model)]
struct Export {
    /// The server and path to give to `mount`.
    path: Field<String>,
    /// Whether OVHcloud recommends this path over the others.
    preferred: Field<bool>,
}

#[derive(Model)]
struct Capability {
    /// The feature.
    name: Field<String>,
    /// Whether the share has it.
    enabled: Field<bool>,
    /// Why it does not.
    reason: Field<String>,
}

impl Kind for Share {
    const ROUTE: Route = Route::enveloped("storage/file/share")
        .observed_if_unsaid(&["/location/availabilityZone"])
        .always_put(&["description"]);
    const ONE: About = source("ovh_cloud_storage_file_share", "index/getCloudStorageFileShare");
    const LIST: (About, &'static str) =
        (source("ovh_cloud_storage_file_shares", "index/getCloudStorageFileShares"), "file_shares");
    const FILTERS: &'static [Filter] = &[Filter::REGION];
}

impl Managed for Share {
    type Client = Api;

    const ABOUT: About = Self::ROUTE.about(
        "ovh_cloud_storage_file_share",
        Loses::Data("the share's files"),
        "index/CloudStorageFileShare",
    );
    const REST: Rest = Rest::object(&Self::ROUTE, Proof::None);

    async fn plan(&mut self, plan: &Plan<Self>) -> Result<()> {
        super::parts::warn_of_shrinking(self, plan);
        Ok(())
    }
}
