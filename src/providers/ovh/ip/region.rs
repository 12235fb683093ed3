//! `ovh_cloud_region` and `ovh_cloud_regions`.

use crate::providers::ovh::prelude::*;

#[derive(Model)]
#[tf(camel_case)]
struct Details {
    /// The region's name, such as `GRA11`.
    name: Field<String>,
    /// `ENABLED`, `DISABLED` or `MAINTENANCE`.
    status: Field<String>,
    /// The code of its continent.
    continent: Field<String>,
    /// The code of its country.
    country: Field<String>,
    /// The name of the data centre that it is in.
    datacenter_name: Field<String>,
    /// Its zones, if it has several.
    availability_zones: Field<Vec<String>>,
    /// The OpenStack services that it offers.
    services: Field<Vec<String>>,
}

/// Reads a region of a Public Cloud project.
#[derive(Model)]
pub struct RegionLookup {
    #[tf(flatten, only = [PROJECT])]
    project: Header,
    #[tf(flatten, with = (["name"], Attribute::required))]
    region: Details,
}

impl Lookup for RegionLookup {
    type Client = Api;

    const ABOUT: About = source("ovh_cloud_region", "index/getCloudRegion");
    const DIALECT: &'static dyn Dialect =
        &Reading::one("v2/publicCloud/project/{service_name}/reference/region/{name}");
}

/// Lists the regions of a Public Cloud project.
#[derive(Model)]
pub struct RegionList {
    #[tf(flatten, only = [PROJECT])]
    project: Header,
    /// The regions.
    #[tf(reads = "items")]
    regions: Field<Vec<Details>>,
}

impl Lookup for RegionList {
    type Client = Api;

    const ABOUT: About = source("ovh_cloud_regions", "index/getCloudRegions");
    const DIALECT: &'static dyn Dialect = &Reading::list("v2/publicCloud/project/{service_name}/reference/region");
}
