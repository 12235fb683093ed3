//! Finding volumes, snapshots and availability zones.

use super::volume::Volume;
use crate::clients::openstack::cinder;
use crate::providers::openstack::shared::prelude::*;

/// Which volumes to find.
#[derive(Model)]
pub struct VolumeFilter {
    /// The region to search. Defaults to the provider's.
    #[tf(optional, local)]
    region: Field<String>,
    /// The exact name.
    #[tf(optional)]
    name: Field<String>,
    /// The status, such as `available` or `in-use`.
    #[tf(optional)]
    status: Field<String>,
    /// Labels that the volume has, among others.
    #[tf(optional)]
    metadata: Field<Map>,
    /// `true` if a server can boot from it, and otherwise `false`.
    #[tf(optional, unsent, check = check::one_of(&["true", "false"], str::eq_ignore_ascii_case).or_empty())]
    bootable: Field<String>,
    /// The name of its type.
    #[tf(optional, unsent)]
    volume_type: Field<String>,
    /// The back end that stores it. Only administrators see this.
    #[tf(optional, unsent, reads = "os-vol-host-attr:host")]
    host: Field<String>,
}

impl VolumeFilter {
    pub fn by_metadata(&self) -> Option<(String, String)> {
        let labels = self.metadata.get().filter(|labels| !labels.is_empty())?;
        Some(("metadata".into(), json!(labels).to_string()))
    }
}

/// Finds the one volume that matches every argument.
#[derive(Model)]
pub struct VolumeLookup {
    /// The volume that it was cloned from.
    #[tf(reads = "source_volid")]
    source_volume_id: Field<String>,
    #[tf(flatten, each = Attribute::computed)]
    filter: VolumeFilter,
    #[tf(flatten, only = ["id", "size", "attachment"], computed)]
    found: Volume,
}

impl Lookup for VolumeLookup {
    type Client = Session;

    const ABOUT: About =
        About::data_source("openstack_blockstorage_volume_v3", Upstream::Sdk, "blockstorage/getVolumeV3");
    const DIALECT: &'static dyn Dialect = &cinder::VOLUMES;

    fn amend_query(&self, query: &mut Query) {
        query.extend(self.filter.by_metadata());
    }
}

/// Finds the one snapshot that matches every argument, or the newest of several.
#[derive(Model)]
pub struct SnapshotLookup {
    #[tf(flatten)]
    base: Base,
    /// The exact name.
    #[tf(optional, computed)]
    name: Field<String>,
    /// The status, such as `available`.
    #[tf(optional, computed)]
    status: Field<String>,
    /// The volume that it was taken of.
    #[tf(optional, computed)]
    volume_id: Field<String>,
    /// Takes the newest if several match, which is otherwise an error.
    #[tf(optional, local)]
    most_recent: Field<bool>,
    /// What the snapshot is for.
    description: Field<String>,
    /// The size in GiB.
    size: Field<i64>,
    /// Its labels.
    metadata: Field<Map>,
}

impl Lookup for SnapshotLookup {
    type Client = Session;

    const ABOUT: About =
        About::data_source("openstack_blockstorage_snapshot_v3", Upstream::Sdk, "blockstorage/getSnapshotV3");
    const DIALECT: &'static dyn Dialect = &cinder::SNAPSHOTS;

    fn take(&mut self, mut found: Found) -> Result<()> {
        if self.most_recent.is_true() {
            // Cinder's times are all in UTC and in one format, so they sort as text.
            found.keep_greatest("created_at");
        }
        let are_several = found.objects.len() > 1;
        let snapshot = found.only().map_err(|mut error| {
            error.cause.message += if are_several { " Or set `most_recent = true`." } else { "" };
            error
        })?;
        Ok(self.absorb(&snapshot)?)
    }
}

/// Lists the availability zones in which volumes can be stored.
#[derive(Model)]
pub struct ZonesLookup {
    #[tf(flatten)]
    zones: Zones,
}

impl DataSource for ZonesLookup {
    type Client = Session;

    const ABOUT: About = About::data_source(
        "openstack_blockstorage_availability_zones_v3",
        Upstream::Sdk,
        "blockstorage/getAvailabilityZonesV3",
    );

    async fn read(&mut self, cx: &Cx) -> Result<()> {
        self.zones.list(ServiceType::BlockStorage, cx).await
    }
}
