//! The data sources for shares, snapshots and availability zones.

use super::share::{SHARES, Share};
use super::{Common, SNAPSHOTS, ZONES};
use crate::providers::openstack::shared::prelude::*;

/// Finds the one share that matches all arguments.
#[derive(Model)]
pub struct ShareLookup {
    #[tf(flatten, computed, filters = ["region", "name", "description", "snapshot_id", "share_network_id", "is_public"])]
    #[tf(except = ["share_type", "metadata", "all_metadata", "has_replicas", "replication_type", "host", "share_server_id"])]
    share: Share,
    /// The share's status, such as `available`.
    #[tf(optional, computed)]
    status: Field<String>,
    /// The share's metadata. As an argument, entries that it must have.
    #[tf(optional, computed)]
    metadata: Field<Map>,
    /// An address at which it can be mounted.
    #[tf(optional, unreadable)]
    export_location_path: Field<String>,
}

impl Lookup for ShareLookup {
    type Client = Session;

    const ABOUT: About =
        About::data_source("openstack_sharedfilesystem_share_v2", Upstream::Sdk, "sharedfilesystem/getShare");
    const DIALECT: &'static dyn Dialect = &SHARES;

    async fn search(&self, cx: &Cx) -> Result<Found> {
        engine::search_in_full(self, cx).await
    }
}

/// Finds the one snapshot of a share that matches all arguments.
#[derive(Model)]
pub struct SnapshotLookup {
    #[tf(flatten, computed, filters = ["region", "name", "description"])]
    common: Common,
    /// The share that it was taken of.
    #[tf(optional, computed)]
    share_id: Field<String>,
    /// The snapshot's status, such as `available`.
    #[tf(optional, computed)]
    status: Field<String>,
    /// Its size, in GiB.
    size: Field<i64>,
    /// The share's protocol.
    share_proto: Field<String>,
    /// The share's size at the time, in GiB.
    share_size: Field<i64>,
}

impl Lookup for SnapshotLookup {
    type Client = Session;

    const ABOUT: About =
        About::data_source("openstack_sharedfilesystem_snapshot_v2", Upstream::Sdk, "sharedfilesystem/getSnapshot");
    const DIALECT: &'static dyn Dialect = &SNAPSHOTS;
}

/// The availability zones in which shares can be made.
#[derive(Model)]
pub struct ZonesLookup {
    #[tf(flatten, except = ["state"])]
    zones: Zones,
}

impl DataSource for ZonesLookup {
    type Client = Session;

    const ABOUT: About = About::data_source(
        "openstack_sharedfilesystem_availability_zones_v2",
        Upstream::Sdk,
        "sharedfilesystem/getAvailbilityZones",
    );

    async fn read(&mut self, cx: &Cx) -> Result<()> {
        let manila = self.locate(cx, ServiceType::SharedFileSystem).await?;
        let zones = manila.negotiated(ZONES).await?.list(NO_FILTER).await?;
        self.zones.set_names(zones.iter().filter_map(|zone| zone["name"].as_str()));
        Ok(())
    }
}
