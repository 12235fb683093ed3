//! `ovh_ip_firewall_rule` and its data source.

use super::{Block, STATE, TIMEOUTS, split_id};
use crate::providers::ovh::prelude::*;

const RULES: Flat = Flat::new("ip/{ip}/firewall/{ip_on_firewall}/rule", "sequence").status(STATE);
/// What a rule without a source shows.
const ANY: &str = "any";

/// A port is sent as a number, and shown as `eq 22`. A range, which no argument can hold, is shown otherwise.
const PORT: Conversion = Conversion {
    to_wire: |port| port,
    from_wire: |shown| json!(shown.as_str().and_then(|text| text.strip_prefix("eq ")?.parse::<u16>().ok())),
};

/// A rule of an address's edge firewall. The first that matches a packet decides.
#[derive(Model)]
#[tf(camel_case)]
pub struct Rule {
    #[tf(flatten)]
    block: Block,
    /// The block, the address and the sequence number, joined by `/`.
    #[tf(local)]
    id: Field<String>,
    /// The address whose firewall has the rule.
    #[tf(required, replace, local, non_empty)]
    ip_on_firewall: Field<String>,
    /// The rule's place in the firewall, which no other may have. The lowest is tried first.
    #[tf(required, replace, range = 0..=19)]
    sequence: Field<i64>,
    /// What happens to a packet that matches.
    #[tf(required, replace, one_of = ["deny", "permit"])]
    action: Field<String>,
    /// The protocol to match. `ipv4` is all of them.
    #[tf(required, replace, one_of = ["ah", "esp", "gre", "icmp", "ipv4", "tcp", "udp"])]
    protocol: Field<String>,
    /// The network that packets come from, in CIDR notation. A rule that was created without one shows `any`.
    #[tf(optional, computed, replace, apply = spelling::address)]
    source: Field<String>,
    /// The TCP or UDP port that packets come from.
    #[tf(optional, computed, replace, convert = PORT)]
    source_port: Field<i64>,
    /// The TCP or UDP port that packets go to.
    #[tf(optional, computed, replace, convert = PORT)]
    destination_port: Field<i64>,
    /// Matches only the TCP packets that open a connection, or only those of one that is open.
    #[tf(optional, computed, replace, one_of = ["established", "syn"], sends = "tcpOption.option")]
    tcp_option: Field<String>,
    /// Whether it matches fragments of TCP packets.
    #[tf(optional, computed, replace, sends = "tcpOption.fragments")]
    fragments: Field<bool>,
    /// The source ports as the firewall writes them, such as `eq 53`.
    #[tf(reads = "sourcePort")]
    source_port_desc: Field<String>,
    /// The destination ports as the firewall writes them, such as `eq 22`.
    #[tf(reads = "destinationPort")]
    destination_port_desc: Field<String>,
    /// The address that packets go to.
    destination: Field<String>,
    /// The whole rule in one line.
    rule: Field<String>,
    /// When it was created.
    creation_date: Field<String>,
    /// `ok`, `creationPending` or `removalPending`.
    state: Field<String>,
}

impl Managed for Rule {
    type Client = Api;

    const ABOUT: About =
        About::resource("ovh_ip_firewall_rule", Upstream::Framework, Loses::Nothing, "Ip/FirewallRule")
            .import_id("IP|IP_ON_FIREWALL|SEQUENCE")
            .also_imports(|id| Some(id.replace('|', "/")))
            .timeouts(TIMEOUTS)
            .adds(&["timeouts"])
            .immutable()
            .deleted_first();
    const REST: Rest =
        Rest::object(&RULES, Proof::Address("sequence")).keyed_by("sequence").id("{ip}/{ip_on_firewall}/{sequence}");

    /// Configuration that was generated from an import has the source as it is shown, which the API does not take.
    fn amend_creation(&self, body: &mut Json) {
        if let Some(fields) = body.as_object_mut().filter(|_| self.source.text() == ANY) {
            fields.remove("source");
        }
    }

    fn import(&mut self) -> Result<()> {
        split_id(self, &["ip", "ip_on_firewall", "sequence"])
    }
}

/// Reads a rule of an address's edge firewall.
#[derive(Model)]
#[tf(camel_case)]
pub struct RuleLookup {
    #[tf(
        flatten,
        except = ["id", "source_port", "destination_port", "source_port_desc", "destination_port_desc"],
        computed,
        with = (["ip", "ip_on_firewall", "sequence"], Attribute::required)
    )]
    rule: Rule,
    /// The source ports as the firewall writes them, such as `eq 53`.
    source_port: Field<String>,
    /// The destination ports as the firewall writes them, such as `eq 22`.
    destination_port: Field<String>,
}

impl Lookup for RuleLookup {
    type Client = Api;

    const ABOUT: About = source("ovh_ip_firewall_rule", "Ip/getFirewallRule");
    const DIALECT: &'static dyn Dialect = &Reading::one("ip/{ip}/firewall/{ip_on_firewall}/rule/{sequence}");
}
