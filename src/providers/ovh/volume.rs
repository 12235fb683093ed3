//! `ovh_cloud_storage_block_volume`.

use super::prelude::*;

/// A disk that outlives the instances it is attached to.
#[derive(Model)]
#[tf(camel_case)]
pub struct Volume {
    #[tf(flatten, with = Header::OPTIONAL_PROJECT)]
    header: Header,
    #[tf(flatten, with = Region::EMPTY_ZONE)]
    region: Region,
    /// The volume's name.
    #[tf(required, non_empty)]
    name: Field<String>,
    /// Size in GB. It can grow in place, but not shrink.
    #[tf(required, range = 1..)]
    size: Field<i64>,
    /// The class of storage, such as `CLASSIC`, `HIGH_SPEED` or `HIGH_SPEED_GEN2`. A change migrates the volume
    /// in place.
    #[tf(optional, computed, nullable, omit_empty)]
    volume_type: Field<String>,
    /// Encryption at rest.
    #[tf(optional, computed, replace)]
    encryption: Field<Encryption>,
    /// What to fill a new volume with. One source at most.
    // The API need not tell it, and then an import must not plan to replace the volume.
    #[tf(optional, replace, unreadable, reads = "createFrom")]
    create_from: Field<Source>,
    /// The volume as OVHcloud observes it.
    #[tf(volatile)]
    current_state: Field<Observed>,
}

#[derive(Model)]
struct Encryption {
    /// Whether the volume is encrypted.
    #[tf(optional, computed)]
    enabled: Field<bool>,
}

#[derive(Model)]
#[tf(camel_case, each = Attribute::omit_empty)]
struct Source {
    /// A backup to restore.
    #[tf(optional)]
    backup_id: Field<String>,
    /// A snapshot to copy.
    #[tf(optional)]
    snapshot_id: Field<String>,
    /// An image to install, which makes the volume bootable. Needs `volume_type`.
    #[tf(optional)]
    image_id: Field<String>,
}

#[derive(Model)]
#[tf(camel_case)]
struct Observed {
    /// The name in effect.
    name: Field<String>,
    /// The present size in GB.
    size: Field<i64>,
    /// The present class of storage.
    volume_type: Field<String>,
    /// Whether an instance can boot from the volume.
    bootable: Field<bool>,
    /// The storage's own status, such as `AVAILABLE` or `IN_USE`.
    status: Field<String>,
    /// Encryption at rest.
    encryption: Field<Encryption>,
    /// The instances that the volume is attached to.
    attached_instances: Field<Vec<Reference>>,
    /// Where the volume is.
    location: Field<Location>,
}

impl Kind for Volume {
    const ROUTE: Route = Route::enveloped("storage/block/volume").observed_if_unsaid(&[
        "/location/availabilityZone",
        "/volumeType",
        "/encryption",
    ]);
    const ONE: About = source("ovh_cloud_storage_block_volume", "index/getCloudStorageBlockVolume")
        .adds(&["location.availability_zone"]);
    const LIST: (About, &'static str) = (
        source("ovh_cloud_storage_block_volumes", "index/getCloudStorageBlockVolumes")
            .adds(&["volumes.location.availability_zone"]),
        "volumes",
    );
    const FORM: Form = Form::Observed;
    const FILTERS: &'static [Filter] = &[Filter::REQUIRED_REGION];

    fn first_read(object: &Json) -> Result<Self> {
        let mut volume = Self::from_json(object)?;
        if let Some(observed) = volume.current_state.get_mut().filter(|it| it.attached_instances.is_null()) {
            observed.attached_instances.set(Vec::new());
        }
        Ok(volume)
    }
}

impl Managed for Volume {
    type Client = Api;

    const ABOUT: About = Self::ROUTE.about(
        "ovh_cloud_storage_block_volume",
        Loses::Data("the volume's data"),
        "index/CloudStorageBlockVolume",
    );
    const REST: Rest = Rest::object(&Self::ROUTE, Proof::None);

    fn validate(&self, diagnostics: &mut Diagnostics) {
        let Some(Source { backup_id, snapshot_id, image_id }) = self.create_from.get() else { return };
        if [backup_id, snapshot_id, image_id].iter().filter_map(|id| id.non_empty()).count() > 1 {
            diagnostics.invalid("create_from", "Set only one of `backup_id`, `snapshot_id` and `image_id`.");
        }
        if image_id.non_empty().is_some() && self.volume_type.is_null() {
            diagnostics.invalid("create_from.image_id", "A volume made from an image needs a `volume_type`.");
        }
    }

    async fn plan(&mut self, plan: &Plan<Self>) -> Result<()> {
        super::parts::warn_of_shrinking(self, plan);
        Ok(())
    }
}
