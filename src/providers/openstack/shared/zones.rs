//! A list of availability zones. Nova and Cinder answer alike.

use super::prelude::*;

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

impl Zones {
    pub async fn list(&mut self, service: ServiceType, cx: &Cx) -> Result<()> {
        let service = self.locate(cx, service).await?;
        let zones = service.list(&["os-availability-zone"], "availabilityZoneInfo", NO_FILTER).await?;
        let available = self.state.text().eq_ignore_ascii_case("available");
        let wanted = zones.iter().filter(|zone| zone["zoneState"]["available"] == available);
        self.set_names(wanted.filter_map(|zone| zone["zoneName"].as_str()));
        Ok(())
    }

    pub fn set_names<'a>(&mut self, names: impl Iterator<Item = &'a str>) {
        let mut names: Vec<String> = names.map(Into::into).collect();
        names.sort();
        self.base.id.set(engine::list_id(&names.iter().flat_map(|name| [name, "-"]).collect::<String>()));
        self.names.set(names);
    }
}
