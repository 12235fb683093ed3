//! `openstack_compute_availability_zones_v2`

use crate::clients::openstack::nova;
use crate::providers::openstack::shared::prelude::*;

/// Lists the availability zones in which instances can run.
#[derive(Model)]
pub struct Zones {
    #[tf(flatten)]
    base: Base,
    /// Whether to list the zones that are `available` or those that are `unavailable`.
    #[tf(default = "available", one_of_any_case = ["available", "unavailable"])]
    state: Field<String>,
    /// The zones' names, sorted.
    names: Field<Vec<String>>,
}

impl DataSource for Zones {
    type Client = Session;

    const NAME: &'static str = "openstack_compute_availability_zones_v2";

    async fn read(&mut self, cx: &Cx) -> Result<()> {
        let zones = self.locate(cx, ServiceType::Compute).await?.collection(nova::ZONES).list(NO_FILTER).await?;
        let available = self.state.text().eq_ignore_ascii_case("available");
        let wanted = zones.iter().filter(|zone| zone["zoneState"]["available"] == available);
        let mut names: Vec<String> = wanted.filter_map(|zone| zone["zoneName"].as_str()).map(Into::into).collect();
        names.sort();
        self.base.id.set(hashed_id(&names.iter().flat_map(|name| [name, "-"]).collect::<String>()));
        self.names.set(names);
        Ok(())
    }
}
