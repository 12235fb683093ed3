//! `ovh_domain_zone` and its data source.

use super::prelude::*;

/// Orders a DNS zone, which the plan's `zone` setting names. Destroying it terminates the zone.
#[derive(Model)]
#[tf(camel_case)]
pub struct Zone {
    #[tf(flatten)]
    terms: BlockTerms,
    /// The zone's name.
    #[tf(reads = "name")]
    id: Field<String>,
    /// The zone's name, such as `example.com`.
    name: Field<String>,
    /// The servers that answer for it.
    name_servers: Field<Vec<String>>,
    /// Whether it can be signed.
    dnssec_supported: Field<bool>,
    /// Whether it is served by anycast.
    has_dns_anycast: Field<bool>,
    /// When its records last changed.
    last_update: Field<String>,
    /// The name by which policies refer to it.
    #[tf(reads = "iam.urn")]
    urn: Field<String>,
}

impl Service for Zone {
    const ABOUT: About = About::resource("ovh_domain_zone", Upstream::Sdk, Loses::Data("its records"), "Domain/Zone")
        .timeouts(TIMEOUTS)
        .adds(ADDED_TIMEOUTS)
        .pulumi_names(&[("urn", "ZoneURN")])
        .deleted_first();
    const OFFER: &'static Offer = &Offer::new("DNS zone", "dns", "domain/zone", "name");
}

/// Reads a DNS zone.
#[derive(Model)]
pub struct ZoneLookup {
    #[tf(flatten, except = BlockTerms::NAMES, with = (["name"], Attribute::required))]
    #[tf(with = (["name_servers"], Attribute::set))]
    zone: Zone,
}

impl Lookup for ZoneLookup {
    type Client = Api;

    const ABOUT: About =
        About::data_source("ovh_domain_zone", Upstream::Sdk, "Domain/getZone").pulumi_names(&[("urn", "ZoneURN")]);
    const DIALECT: &'static dyn Dialect = &Reading::one("domain/zone/{name}");
}
