//! `ovh_ip_firewall` and its data source.

use super::{Block, STATE, split_id};
use crate::providers::ovh::prelude::*;

const FIREWALLS: Flat = Flat::new("ip/{ip}/firewall", "ipOnFirewall").status(STATE);

/// The firewall that OVHcloud runs at the edge of its network for one IPv4 address.
#[derive(Model)]
#[tf(camel_case)]
pub struct Firewall {
    #[tf(flatten)]
    block: Block,
    /// The block and the address, joined by `/`.
    id: Field<String>,
    /// The address in the block that the firewall protects.
    #[tf(required, replace, non_empty)]
    ip_on_firewall: Field<String>,
    /// Whether its rules are applied. A new firewall's are not, and leaving this out keeps it as it is.
    #[tf(optional, computed)]
    enabled: Field<bool>,
    /// `ok`, `enableFirewallPending` or `disableFirewallPending`.
    #[tf(volatile)]
    state: Field<String>,
}

impl Managed for Firewall {
    type Client = Api;

    const ABOUT: About = About::resource("ovh_ip_firewall", Upstream::Framework, Loses::Nothing, "Ip/Firewall")
        .import_id("IP/IP_ON_FIREWALL")
        .timeouts(Timeouts::minutes(10))
        .adds(&["timeouts"])
        .deleted_first();
    const REST: Rest = Rest::object(&FIREWALLS, Proof::Address("ip_on_firewall"))
        .keyed_by("ip_on_firewall")
        .id("{ip}/{ip_on_firewall}")
        .set_later(&["enabled"]);

    fn amend_creation(&self, body: &mut Json) {
        if let Some(fields) = body.as_object_mut().filter(|_| !self.enabled.is_true()) {
            fields.remove("enabled");
        }
    }

    fn import(&mut self) -> Result<()> {
        split_id(self, &["ip", "ip_on_firewall"])
    }
}

/// Reads the edge firewall of an IPv4 address.
#[derive(Model)]
pub struct FirewallLookup {
    #[tf(flatten, computed, with = (["ip", "ip_on_firewall"], Attribute::required))]
    firewall: Firewall,
}

impl Lookup for FirewallLookup {
    type Client = Api;

    const ABOUT: About = source("ovh_ip_firewall", "Ip/getFirewall");
    const DIALECT: &'static dyn Dialect =
        &Reading::one("ip/{ip}/firewall/{ip_on_firewall}").id("{ip}/{ip_on_firewall}");
}
