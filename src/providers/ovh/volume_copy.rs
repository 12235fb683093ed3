//! `ovh_cloud_storage_block_volume_snapshot` and `ovh_cloud_storage_block_volume_backup`.

use super::prelude::*;

const BY_VOLUME: Filter = Filter { name: "volume_id", is_required: true, parameter: Some("volumeId") };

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
    const NAME: &'static str = "ovh_cloud_storage_block_volume_snapshot";
    const LIST: (&'static str, &'static str) = ("ovh_cloud_storage_block_volume_snapshots", "snapshots");
    const ROUTE: &'static str = "storage/block/snapshot";
    const FORM: Form = Form::Observed;
    const FILTERS: &'static [Filter] = &[Filter::REQUIRED_REGION, BY_VOLUME];
}

impl Enveloped for Snapshot {
    const AT_RISK: Option<&'static str> = Some("the data in the snapshot");
}

impl Kind for Backup {
    const NAME: &'static str = "ovh_cloud_storage_block_volume_backup";
    const LIST: (&'static str, &'static str) = ("ovh_cloud_storage_block_volume_backups", "backups");
    const ROUTE: &'static str = "storage/block/backup";
    const FORM: Form = Form::Observed;
    const FILTERS: &'static [Filter] = &[Filter::REQUIRED_REGION, BY_VOLUME];
}

impl Enveloped for Backup {
    const AT_RISK: Option<&'static str> = Some("the data in the backup");
}
