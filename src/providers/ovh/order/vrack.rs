//! `ovh_vrack` and its data sources.

use super::prelude::*;

/// Orders a vRack: a private network that joins services across regions. Destroying it terminates the vRack.
#[derive(Model)]
pub struct Vrack {
    #[tf(flatten)]
    terms: BlockTerms,
    /// The same as `service_name`.
    id: Field<String>,
    /// The name that OVHcloud gave it, such as `pn-10042`.
    service_name: Field<String>,
    /// The name that the control panel shows.
    #[tf(optional, computed)]
    name: Field<String>,
    /// What the vRack is for.
    #[tf(optional, computed)]
    description: Field<String>,
    /// The name by which policies refer to it.
    #[tf(reads = "iam.urn")]
    urn: Field<String>,
}

impl Service for Vrack {
    const ABOUT: About = About::resource("ovh_vrack", Upstream::Sdk, Loses::Nothing, "Vrack/Vrack")
        .timeouts(TIMEOUTS)
        .adds(ADDED_TIMEOUTS)
        .pulumi_names(&[("urn", "VrackURN")]);
    const OFFER: &'static Offer = &Offer::new("vRack", "vrack", "vrack", "service_name");
}

/// Reads a vRack.
#[derive(Model)]
pub struct VrackLookup {
    #[tf(flatten, only = ["name", "description"], computed)]
    vrack: Vrack,
    /// The name that OVHcloud gave it, such as `pn-10042`.
    #[tf(required, local)]
    service_name: Field<String>,
    /// What access policies know it by.
    iam: Field<Iam>,
}

impl Lookup for VrackLookup {
    type Client = Api;

    const ABOUT: About = About::data_source("ovh_vrack", Upstream::Framework, "index/getVrack");
    const DIALECT: &'static dyn Dialect = &Reading::one("vrack/{service_name}");
}

/// Lists the account's vRacks.
#[derive(Model)]
pub struct VrackList {
    #[tf(flatten)]
    names: Names,
}

impl Lookup for VrackList {
    type Client = Api;

    const ABOUT: About = About::data_source("ovh_vracks", Upstream::Sdk, "Vrack/getVracks");
    const DIALECT: &'static dyn Dialect = &Reading::list("vrack").checksum_id("serviceName");
}
