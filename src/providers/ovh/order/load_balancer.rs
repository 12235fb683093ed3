//! `ovh_iploadbalancing` and its data sources.

use super::prelude::*;

/// Orders an IP load balancer. Destroying it terminates the service.
#[derive(Model)]
#[tf(camel_case)]
pub struct Balancer {
    #[tf(flatten)]
    terms: BlockTerms,
    /// The same as `service_name`.
    #[tf(reads = "serviceName")]
    id: Field<String>,
    /// The name that OVHcloud gave it.
    service_name: Field<String>,
    /// The name that the control panel shows.
    #[tf(optional, computed)]
    display_name: Field<String>,
    /// Which TLS clients it accepts: `modern`, or `intermediate` for older ones too.
    #[tf(optional, computed, one_of_any_case = ["intermediate", "modern"], convert = Conversion::LOWER_CASE)]
    ssl_configuration: Field<String>,
    /// Its main address.
    ip_loadbalancing: Field<String>,
    /// Its IPv4 address.
    ipv4: Field<String>,
    /// Its IPv6 address.
    ipv6: Field<String>,
    /// The token that reads its metrics.
    #[tf(sensitive)]
    metrics_token: Field<String>,
    /// The offer that it runs on.
    offer: Field<String>,
    /// The zones that it runs in.
    zone: Field<Vec<String>>,
    /// The zones that can be added.
    #[tf(set)]
    orderable_zone: Field<Vec<Zone>>,
    /// `ok`, `free`, `suspended`, `quarantined`, `blacklisted` or `deleted`.
    state: Field<String>,
    /// Whether it can join a vRack.
    vrack_eligibility: Field<bool>,
    /// The vRack that it is in.
    vrack_name: Field<String>,
    /// The name by which policies refer to it.
    #[tf(reads = "iam.urn")]
    urn: Field<String>,
}

#[derive(Model)]
#[tf(camel_case)]
struct Zone {
    /// The zone's name.
    name: Field<String>,
    /// The option that orders it.
    plan_code: Field<String>,
}

impl Service for Balancer {
    const ABOUT: About = About::resource(
        "ovh_iploadbalancing",
        Upstream::Sdk,
        Loses::Data("its address, configuration and certificates"),
        "IpLoadBalancing/LoadBalancer",
    )
    .timeouts(TIMEOUTS)
    .adds(ADDED_TIMEOUTS)
    .pulumi_names(&[("urn", "LoadBalancerURN")]);
    const OFFER: &'static Offer = &Offer::new("load balancer", "ipLoadbalancing", "ipLoadbalancing", "service_name");
}

const FILTERS: [&str; 11] = [
    "display_name",
    "ip_loadbalancing",
    "ipv4",
    "ipv6",
    "offer",
    "service_name",
    "ssl_configuration",
    "state",
    "vrack_eligibility",
    "vrack_name",
    "zone",
];

/// Finds the one IP load balancer that has all the given values.
#[derive(Model)]
pub struct BalancerLookup {
    #[tf(flatten, except = BlockTerms::NAMES, computed, filters = FILTERS, with = (["zone"], Attribute::set))]
    balancer: Balancer,
}

impl Lookup for BalancerLookup {
    type Client = Api;

    const ABOUT: About = About::data_source("ovh_iploadbalancing", Upstream::Sdk, "IpLoadBalancing/getIpLoadBalancing");
    const DIALECT: &'static dyn Dialect = &Flat::new("ipLoadbalancing", "serviceName");
    const KEY: Option<&'static str> = Some("service_name");

    fn matches(&self, object: &Json) -> bool {
        let zones = self.balancer.zone.items();
        zones.is_empty() || object["zone"].as_array().is_some_and(|all| all.len() == zones.len())
    }
}

/// Lists the account's IP load balancers.
#[derive(Model)]
pub struct BalancerList {
    /// Their service names.
    #[tf(reads = "items")]
    iploadbalancings: Field<Vec<String>>,
}

impl Lookup for BalancerList {
    type Client = Api;

    const ABOUT: About = About::data_source("ovh_iploadbalancings", Upstream::Framework, "index/getIploadbalancings");
    const DIALECT: &'static dyn Dialect = &Reading::list("ipLoadbalancing");
}
