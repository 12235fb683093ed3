//! `ovh_cloud_storage_file_share_snapshot`.

use super::prelude::*;

/// A file share as it was at one moment.
#[derive(Model)]
#[tf(camel_case)]
pub struct ShareSnapshot {
    #[tf(flatten)]
    header: Header,
    /// The `ovh_cloud_storage_file_share` to take the snapshot of.
    #[tf(required, replace, non_empty, wire = "share.id")]
    share_id: Field<String>,
    /// The snapshot's name. Removing the argument keeps the name.
    #[tf(optional, computed)]
    name: Field<String>,
    /// Free text. Removing the argument keeps the text, and `""` clears it.
    #[tf(optional, computed)]
    description: Field<String>,
    /// The snapshot as OVHcloud observes it.
    #[tf(volatile)]
    current_state: Field<Observed>,
}

#[derive(Model)]
struct Observed {
    /// The name in effect.
    name: Field<String>,
    /// The description in effect.
    description: Field<String>,
    /// The share that the snapshot is of.
    #[tf(wire = "share.id")]
    share_id: Field<String>,
    /// The snapshot's size in GB.
    size: Field<i64>,
    /// Where the snapshot is.
    location: Field<Location>,
}

impl Kind for ShareSnapshot {
    const ROUTE: Route = Route::enveloped("storage/file/snapshot");
    const ONE: About = source("ovh_cloud_storage_file_share_snapshot", "index/getCloudStorageFileShareSnapshot");
    const LIST: (About, &'static str) = (
        source("ovh_cloud_storage_file_share_snapshots", "index/getCloudStorageFileShareSnapshots"),
        "share_snapshots",
    );
    const FORM: Form = Form::AsDeclared;
}

impl Managed for ShareSnapshot {
    type Client = Api;

    const ABOUT: About = Self::ROUTE.about(
        "ovh_cloud_storage_file_share_snapshot",
        Loses::Data("the files in the snapshot"),
        "index/CloudStorageFileShareSnapshot",
    );
    const REST: Rest = Rest::object(&Self::ROUTE, Proof::None);

    /// `""` is not sent where the server may choose, and the API may keep what is left out.
    fn amend_update(&self, body: &mut Json, _prior: &Self, live: &Json, _call: &Call) {
        if self.description.text().is_empty() && live["description"].is_string() {
            (body["name"], body["description"]) = (self.name.text().into(), "".into());
        }
    }
}
