//! `ovh_cloud_storage_block_volume_snapshot` and `ovh_cloud_storage_block_volume_backup`.

use super::prelude::*;

const BY_VOLUME: Filter = Filter { name: "volume_id", is_required: true, wire: ("volumeId", "volumeId") };

/// A volume as it was at one moment, kept on the same storage as the volume.
#[derive(Model)]
pub struct Snapshot {
    #[tf(flatten)]
    copy: VolumeCopy,
}

/// A copy of a volume that is kept apart from it, and outlives it.
#[derive(Model)]
pub struct Backup {
    #[tf(flatten)]
    copy: VolumeCopy,
}

#[derive(Model)]
#[tf(camel_case)]
struct VolumeCopy {
    #[tf(flatten, with = Header::OPTIONAL_PROJECT)]
    header: Header,
    #[tf(flatten, only = ["region"])]
    region: Region,
    /// The `ovh_cloud_storage_block_volume` to copy.
    #[tf(required, replace, non_empty)]
    volume_id: Field<String>,
    /// The copy's name.
    #[tf(required, non_empty)]
    name: Field<String>,
    /// Free text. Removing the argument keeps the text, and `""` clears it.
    #[tf(optional, computed)]
    description: Field<String>,
    /// The copy as OVHcloud observes it.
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
    /// The volume that was copied.
    volume_id: Field<String>,
    /// The copy's size in GB.
    size: Field<i64>,
    /// Where the copy is.
    location: Field<Location>,
}

impl Kind for Snapshot {
    const ROUTE: Route =
        Route::enveloped("storage/block/snapshot").parameters(&["volumeId"]).always_put(&["description"]);
    const ONE: About = source("ovh_cloud_storage_block_volume_snapshot", "index/getCloudStorageBlockVolumeSnapshot")
        .adds(&["location.availability_zone"]);
    const LIST: (About, &'static str) = (
        source("ovh_cloud_storage_block_volume_snapshots", "index/getCloudStorageBlockVolumeSnapshots")
            .adds(&["snapshots.location.availability_zone"]),
        "snapshots",
    );
    const FORM: Form = Form::Observed;
    const FILTERS: &'static [Filter] = &[Filter::REQUIRED_REGION, BY_VOLUME];
}

impl Managed for Snapshot {
    type Client = Api;

    const ABOUT: About = Self::ROUTE
        .about(
            "ovh_cloud_storage_block_volume_snapshot",
            Loses::Data("the data in the snapshot"),
            "index/CloudStorageBlockVolumeSnapshot",
        )
        .adds(&["current_state.location.availability_zone", "timeouts"]);
    const REST: Rest = Rest::object(&Self::ROUTE, Proof::None);
}

impl Kind for Backup {
    const ROUTE: Route =
        Route::enveloped("storage/block/backup").parameters(&["volumeId"]).always_put(&["description"]);
    const ONE: About = source("ovh_cloud_storage_block_volume_backup", "index/getCloudStorageBlockVolumeBackup")
        .adds(&["location.availability_zone"]);
    const LIST: (About, &'static str) = (
        source("ovh_cloud_storage_block_volume_backups", "index/getCloudStorageBlockVolumeBackups")
            .adds(&["backups.location.availability_zone"]),
        "backups",
    );
    const FORM: Form = Form::Observed;
    const FILTERS: &'static [Filter] = &[Filter::REQUIRED_REGION, BY_VOLUME];
}

impl Managed for Backup {
    type Client = Api;

    const ABOUT: About = Self::ROUTE
        .about(
            "ovh_cloud_storage_block_volume_backup",
            Loses::Data("the data in the backup"),
            "index/CloudStorageBlockVolumeBackup",
        )
        .adds(&["current_state.location.availability_zone", "timeouts"]);
    const REST: Rest = Rest::object(&Self::ROUTE, Proof::None);
}
