//! `ovh_ip_mitigation` and its data source.

use super::{Block, STATE, TIMEOUTS, split_id};
use crate::providers::ovh::prelude::*;

const MITIGATIONS: Flat = Flat::new("ip/{ip}/mitigation", "ipOnMitigation").status(STATE);

/// Sends an IPv4 address's traffic through OVHcloud's DDoS filters.
#[derive(Model)]
#[tf(camel_case)]
pub struct Mitigation {
    #[tf(flatten)]
    block: Block,
    /// The block and the address, joined by `/`.
    id: Field<String>,
    /// The address in the block whose traffic is filtered.
    #[tf(required, replace, non_empty)]
    ip_on_mitigation: Field<String>,
    /// Whether the traffic is filtered outside attacks too. Setting it changes nothing.
    #[tf(optional, computed, recorded, unsent, deprecated = "It has no effect, and can be removed.")]
    permanent: Field<bool>,
    /// Whether OVHcloud itself started the filtering, on seeing an attack.
    auto: Field<bool>,
    /// `ok`, `creationPending` or `removalPending`.
    state: Field<String>,
}

impl Managed for Mitigation {
    type Client = Api;

    const ABOUT: About = About::resource("ovh_ip_mitigation", Upstream::Framework, Loses::Nothing, "Ip/Mitigation")
        .import_id("IP/IP_ON_MITIGATION")
        .timeouts(TIMEOUTS)
        .adds(&["timeouts"])
        .immutable()
        .deleted_first();
    const REST: Rest = Rest::object(&MITIGATIONS, Proof::Address("ip_on_mitigation"))
        .keyed_by("ip_on_mitigation")
        .id("{ip}/{ip_on_mitigation}");

    /// A configured `permanent` stays, since no apply could make the server agree.
    fn take(&mut self, mitigation: &Json) -> Result<()> {
        let recorded = self.permanent.get().copied();
        self.absorb(mitigation)?;
        if let Some(permanent) = recorded {
            self.permanent.set(permanent);
        }
        Ok(())
    }

    fn import(&mut self) -> Result<()> {
        split_id(self, &["ip", "ip_on_mitigation"])
    }
}

/// Reads the DDoS filtering of an IPv4 address.
#[derive(Model)]
pub struct MitigationLookup {
    #[tf(flatten, computed, with = (["ip", "ip_on_mitigation"], Attribute::required))]
    mitigation: Mitigation,
}

impl Lookup for MitigationLookup {
    type Client = Api;

    const ABOUT: About = source("ovh_ip_mitigation", "Ip/getMitigation");
    const DIALECT: &'static dyn Dialect =
        &Reading::one("ip/{ip}/mitigation/{ip_on_mitigation}").id("{ip}/{ip_on_mitigation}");
}
