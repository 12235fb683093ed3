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

    const NAME: &'static str = "openstack_compute_availability_zones_v2";

    async fn read(&mut self, cx: &Cx) -> Result<()> {
        self.zones.list(ServiceType::Compute, cx).await
    }
}
