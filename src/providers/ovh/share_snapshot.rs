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
    const ONE: About = About::data_source(
        "ovh_cloud_storage_file_share_snapshot",
        Upstream::Framework,
        "index/getCloudStorageFileShareSnapshot",
    );
    const LIST: (About, &'static str) = (
        About::data_source(
            "ovh_cloud_storage_file_share_snapshots",
            Upstream::Framework,
            "index/getCloudStorageFileShareSnapshots",
        ),
        "share_snapshots",
    );
    const ROUTE: &'static str = "storage/file/snapshot";
    const FORM: Form = Form::AsDeclared;
}

impl Enveloped for ShareSnapshot {
    const ABOUT: About = About::resource(
        "ovh_cloud_storage_file_share_snapshot",
        Upstream::Framework,
        Loses::Data("the files in the snapshot"),
        "index/CloudStorageFileShareSnapshot",
    )
    .identity(Self::IDENTITY)
    .timeouts(Timeouts::minutes(60));
}
