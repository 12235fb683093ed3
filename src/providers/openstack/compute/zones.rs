//! `openstack_compute_availability_zones_v2`

use crate::providers::openstack::shared::prelude::*;

/// Lists the availability zones in which instances can run.
#[derive(Model)]
pub struct ZonesLookup {
    #[tf(flatten)]
    zones: Zones,
}

impl DataSource for ZonesLookup {
    type Client = Session;

    const ABOUT: About =
        About::data_source("openstack_compute_availability_zones_v2", Upstream::Sdk, "compute/getAvailabilityZones");

    async fn read(&mut self, cx: &Cx) -> Result<()> {
        self.zones.list(ServiceType::Compute, cx).await
    }
}
