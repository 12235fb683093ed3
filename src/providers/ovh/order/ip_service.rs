//! `ovh_ip_service` and its data source.

use super::prelude::*;

/// Orders an Additional IP, or a block of them. Destroying it gives the addresses back.
#[derive(Model)]
#[tf(camel_case)]
pub struct Block {
    #[tf(flatten)]
    terms: BlockTerms,
    /// The same as `service_name`.
    id: Field<String>,
    /// The name that OVHcloud gave it, such as `ip-203.0.113.77`.
    #[tf(local)]
    service_name: Field<String>,
    /// What the addresses are for.
    #[tf(optional, computed)]
    description: Field<String>,
    /// The addresses, in CIDR form.
    ip: Field<String>,
    /// The kind of block, such as `failover`.
    r#type: Field<String>,
    /// The country that the addresses are registered in.
    country: Field<String>,
    /// The organisation that they are registered to.
    organisation_id: Field<String>,
    /// Where their traffic goes.
    #[tf(list)]
    routed_to: Field<Destination>,
    /// Whether the block can be given back on its own.
    can_be_terminated: Field<bool>,
}

#[derive(Model)]
#[tf(camel_case)]
struct Destination {
    /// The service that receives the traffic.
    service_name: Field<String>,
}

impl Service for Block {
    const ABOUT: About = About::resource("ovh_ip_service", Upstream::Sdk, Loses::Data("its addresses"), "Ip/IpService")
        .timeouts(TIMEOUTS)
        .adds(ADDED_TIMEOUTS);
    const OFFER: &'static Offer = &Offer::new("IP block", "ip", "ip/service", "service_name");
}

/// Reads an Additional IP, or a block of them.
#[derive(Model)]
pub struct BlockLookup {
    #[tf(flatten, except = BlockTerms::NAMES, computed, with = (["service_name"], Attribute::required))]
    block: Block,
}

impl Lookup for BlockLookup {
    type Client = Api;

    const ABOUT: About = About::data_source("ovh_ip_service", Upstream::Sdk, "Ip/getService");
    const DIALECT: &'static dyn Dialect = &Reading::one("ip/service/{service_name}").id("{service_name}");
}
