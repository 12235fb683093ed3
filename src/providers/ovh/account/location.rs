//! `ovh_location`.

use crate::providers::ovh::prelude::*;

/// Reads where one of OVHcloud's regions is.
#[derive(Model)]
#[tf(camel_case)]
pub struct Site {
    /// The region's name, such as `eu-west-par`.
    #[tf(required, non_empty)]
    name: Field<String>,
    /// Its short code.
    code: Field<String>,
    /// Its place, in words.
    location: Field<String>,
    /// `REGION-1-AZ`, `REGION-3-AZ` or `LOCAL-ZONE`.
    r#type: Field<String>,
    /// What it is for: `STANDARD`, `BACKUP`, `LZ` or `SNC`.
    specific_type: Field<String>,
    /// The names of its zones.
    availability_zones: Field<Vec<String>>,
    /// The year in which it opened.
    opening_year: Field<i64>,
    /// The name of its part of the world.
    geography_name: Field<String>,
    /// The code of its part of the world.
    geography_code: Field<String>,
    /// Where it lies within that, such as `WEST`.
    cardinal_point: Field<String>,
    /// The name of its country.
    country_name: Field<String>,
    /// The ISO code of its country.
    country_code: Field<String>,
    /// The name of its city.
    city_name: Field<String>,
    /// The code of its city.
    city_code: Field<String>,
    /// The city's latitude in degrees.
    city_latitude: Field<f64>,
    /// The city's longitude in degrees.
    city_longitude: Field<f64>,
}

impl Lookup for Site {
    type Client = Api;

    const ABOUT: About = source("ovh_location", "index/getLocation");
    const DIALECT: &'static dyn Dialect = &Flat::new("v2/location", "name");
    const KEY: Option<&'static str> = Some("name");
}
