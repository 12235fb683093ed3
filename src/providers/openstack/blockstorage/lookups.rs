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
    #[tf(optional, unsent, reads = HOST)]
    host: Field<String>,
}

const HOST: &str = "os-vol-host-attr:host";

impl Lookup for VolumeFilter {
    const KIND: Kind = cinder::VOLUMES;

    fn query(&self) -> Query {
        let metadata = self.metadata.get().filter(|labels| !labels.is_empty());
        scalars(&self.to_json()).chain(metadata.map(|labels| ("metadata".into(), json!(labels).to_string()))).collect()
    }

    /// Cinder drops a filter that its operator has not allowed, and so all are applied here.
    fn matches(&self, volume: &Json) -> bool {
        let bootable = Field::from(self.bootable.text().to_lowercase());
        let wanted = [
            ("name", &self.name),
            ("status", &self.status),
            ("bootable", &bootable),
            ("volume_type", &self.volume_type),
            (HOST, &self.host),
        ];
        has_all(volume, &wanted)
            && self.metadata.or_default().iter().all(|(key, label)| volume["metadata"][key] == **label)
    }
}

fn has_all(object: &Json, wanted: &[(&str, &Field<String>)]) -> bool {
    wanted.iter().all(|(key, text)| text.non_empty().is_none_or(|text| object[key] == text))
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
    const KIND: Kind = cinder::VOLUMES;

    fn query(&self) -> Query {
        self.filter.query()
    }

    fn matches(&self, volume: &Json) -> bool {
        self.filter.matches(volume)
    }
}

lookup_data_source!(
    VolumeLookup,
    About::data_source("openstack_blockstorage_volume_v3", Upstream::Sdk, "blockstorage/getVolumeV3")
);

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
    const KIND: Kind = cinder::SNAPSHOTS;

    fn matches(&self, snapshot: &Json) -> bool {
        has_all(snapshot, &[("name", &self.name), ("status", &self.status), ("volume_id", &self.volume_id)])
    }
}

impl DataSource for SnapshotLookup {
    type Client = Session;

    const ABOUT: About =
        About::data_source("openstack_blockstorage_snapshot_v3", Upstream::Sdk, "blockstorage/getSnapshotV3");

    async fn read(&mut self, cx: &Cx) -> Result<()> {
        self.pin_region(cx);
        let mut found = self.search(cx).await?;
        if self.most_recent.is_true() {
            // Cinder's times are all in UTC and in one format, so they sort as text.
            let newest = found.into_iter().max_by_key(|snapshot| snapshot["created_at"].as_str().map(str::to_owned));
            found = newest.into_iter().collect();
        }
        let are_several = found.len() > 1;
        let snapshot = exactly_one(Self::KIND, found, &self.query()).map_err(|mut error| {
            error.cause.message += if are_several { " Or set `most_recent = true`." } else { "" };
            error
        })?;
        self.take(&snapshot)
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
