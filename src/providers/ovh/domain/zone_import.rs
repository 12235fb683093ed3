//! `ovh_domain_zone_import`.

use async_trait::async_trait;

use crate::providers::ovh::flat::{Habits, Opened, Refined};
use crate::providers::ovh::prelude::*;
use crate::transport::http::Method;

const FILES: Refined<Files> = Refined(Flat::new("domain/zone", "name").tasks("domain/zone/{zone_name}/task"), Files);

/// Sets all the records of a DNS zone from a file. Destroying it resets the zone to OVHcloud's default records.
#[derive(Model)]
pub struct ZoneImport {
    /// The zone's name.
    #[tf(local)]
    id: Field<String>,
    /// The name of the zone to fill.
    #[tf(required, replace, local, non_empty)]
    zone_name: Field<String>,
    /// The records, as a BIND zone file.
    #[tf(required, non_empty, wire = "zoneFile", erases = "every record of the zone that the file lacks")]
    zone_file: Field<String>,
    /// The zone as OVHcloud wrote it out after the import. A zone that differs from this is imported again.
    #[tf(follows = ["zone_file"])]
    exported_content: Field<String>,
}

impl Managed for ZoneImport {
    type Client = Api;

    const ABOUT: About = About::resource(
        "ovh_domain_zone_import",
        Upstream::Framework,
        Loses::Data("all the zone's records"),
        "Domain/ZoneImport",
    )
    .timeouts(Timeouts::minutes(60))
    .adds(&["timeouts"])
    .deleted_first();
    const REST: Rest = Rest::singleton(&FILES, "zone_name").id("{zone_name}");

    async fn plan(&mut self, plan: &Plan<Self>) -> Result<()> {
        if plan.prior.is_none() {
            let detail = "The file takes the place of all that the zone holds: every record that it lacks is deleted.";
            plan.loses("zone_file", "Importing a zone file loses the zone's records", detail);
        }
        Ok(())
    }

    /// OVHcloud rewrites a file, so only two of its exports can be compared.
    fn take(&mut self, export: &Json) -> Result<()> {
        let export = export["value"].as_str().ok_or_else(|| Error::new("the zone's export is no text"))?;
        let has_drifted = self.exported_content.get().is_some_and(|known| words(known) != words(export));
        if has_drifted || self.zone_file.is_null() {
            self.zone_file.set(export);
        }
        if !self.exported_content.is_known() {
            self.exported_content.set(export);
        }
        Ok(())
    }

    fn removal(&self, _live: &Json) -> Option<Json> {
        Some(json!({ "minimized": false }))
    }
}

/// The words of a zone file but for its serial, which moves whenever the zone is refreshed.
fn words(file: &str) -> Vec<&str> {
    let words: Vec<_> = file.split_whitespace().collect();
    let serial = words.iter().position(|word| *word == "SOA").map(|soa| soa + 3);
    words.into_iter().enumerate().filter(|(index, _)| Some(*index) != serial).map(|(_, word)| word).collect()
}

#[derive(Clone, Copy)]
struct Files;

#[async_trait]
impl Habits for Files {
    async fn get(&self, plain: &Opened, zone: &str) -> transport::Result<Json> {
        Ok(json!({ "value": plain.objects.read(&[zone, "export"], &[]).await? }))
    }

    /// The task is waited for here, before anything is recorded: a tainted import would have the zone reset.
    async fn update(&self, plain: &Opened, zone: &str, _live: &Json, body: Json) -> transport::Result<Json> {
        let action = if body["zoneFile"].is_null() { "reset" } else { "import" };
        plain.act(Method::POST, &[zone, action], &body).await
    }
}
