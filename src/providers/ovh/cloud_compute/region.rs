//! `ovh_cloud_project_region` and its data sources.

use crate::engine::Remote;
use crate::providers::ovh::prelude::*;
use crate::transport::json::{items, text};

const REGIONS: Flat = Flat::new("cloud/project/{service_name}/region", "name");

/// Enables a region in a project. That cannot be undone, so destroying this changes nothing at OVHcloud.
#[derive(Model)]
#[tf(camel_case)]
pub struct ProjectRegion {
    /// The region's name.
    #[tf(reads = "name")]
    id: Field<String>,
    #[tf(flatten, only = [PROJECT])]
    project: InProject,
    /// The region to enable, such as `SGP1`. It may be enabled already.
    #[tf(required, replace, non_empty)]
    region: Field<String>,
    /// The region's name.
    name: Field<String>,
    /// Always null. Use `name`.
    region_name: Field<String>,
    /// `region`, `region-3-az` or `localzone`.
    r#type: Field<String>,
    /// `UP`, `DOWN` or `MAINTENANCE`.
    status: Field<String>,
    /// The continent, such as `EU`.
    continent_code: Field<String>,
    /// The country, such as `fr`.
    country_code: Field<String>,
    /// The site, such as `GRA`.
    datacenter_location: Field<String>,
    /// The zones, in a region that has several.
    availability_zones: Field<Vec<String>>,
    /// The countries in which its Additional IPs can be located.
    ip_countries: Field<Vec<String>>,
    /// What the region offers.
    services: Field<Vec<Service>>,
}

#[derive(Model)]
struct Service {
    /// The service's name, such as `instance` or `network`.
    name: Field<String>,
    /// `UP` or `DOWN`.
    status: Field<String>,
    /// The URL of its API.
    endpoint: Field<String>,
}

impl Managed for ProjectRegion {
    type Client = Api;

    const ABOUT: About =
        About::resource("ovh_cloud_project_region", Upstream::Framework, Loses::Nothing, "CloudProject/ProjectRegion")
            .identity(&[PROJECT, "region"])
            .optional_upstream(&[PROJECT])
            .immutable();
    const REST: Rest = Rest::singleton(&REGIONS, "region");

    async fn create(&mut self, cx: &Context<Api>) -> Result<()> {
        let (regions, name, body) = (REGIONS.of(self, cx)?, self.region.text(), self.to_json());
        let search = || async {
            if regions.objects.list(&[]).await?.iter().any(|it| it == name) {
                regions.get(name).await.map(Search::Ours)
            } else {
                Ok(Search::Nothing)
            }
        };
        let region = match search().await? {
            Search::Ours(enabled) => enabled,
            _ => create_once(Twins::Refused, || regions.create(&body), search).await.at("region")?,
        };
        Ok(self.absorb(&region)?)
    }

    async fn delete(&self, _cx: &Context<Api>) -> Result<()> {
        Ok(())
    }
}

/// Reads a region that is enabled in a project.
#[derive(Model)]
pub struct RegionLookup {
    /// The project's id and the region's name, joined by `_`.
    id: Field<String>,
    #[tf(flatten, computed, except = ["region", "region_name"], filters = [PROJECT], with = (["name"], Attribute::required))]
    #[tf(with = (["availability_zones", "ip_countries", "services"], Attribute::set))]
    region: ProjectRegion,
}

impl Lookup for RegionLookup {
    type Client = Api;

    const ABOUT: About = About::data_source("ovh_cloud_project_region", Upstream::Sdk, "CloudProject/getRegion");
    const DIALECT: &'static dyn Dialect =
        &Reading::one("cloud/project/{service_name}/region/{name}").id("{service_name}_{name}");
}

/// Lists the regions that are enabled in a project.
#[derive(Model)]
pub struct RegionList {
    /// The project's id.
    id: Field<String>,
    #[tf(flatten, only = [PROJECT])]
    project: InProject,
    /// Only those in which at least one of these services is up, such as `network`.
    #[tf(optional, local)]
    has_services_up: Field<Vec<String>>,
    /// The regions' names.
    #[tf(set, reads = "items")]
    names: Field<Vec<String>>,
}

impl Lookup for RegionList {
    type Client = Api;

    const ABOUT: About = About::data_source("ovh_cloud_project_regions", Upstream::Sdk, "CloudProject/getRegions");
    const DIALECT: &'static dyn Dialect = &REGIONS;

    async fn search(&self, cx: &Context<Api>) -> Result<Found> {
        let (regions, wanted) = (REGIONS.of(self, cx)?.objects, self.has_services_up.items());
        let is_up = |it: &Json| it["status"] == "UP" && wanted.iter().any(|name| name == text(&it["name"]));
        let names = if wanted.is_empty() {
            regions.list(&[]).await?
        } else {
            let all = regions.list_whole(&[]).await?;
            all.iter().filter(|it| items(&it["services"]).iter().any(is_up)).map(|it| it["name"].clone()).collect()
        };
        Ok(Found::new("region", Query::new(), vec![json!({ "id": self.project.service_name.text(), "items": names })]))
    }
}
