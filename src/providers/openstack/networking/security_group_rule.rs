//! `openstack_networking_secgroup_rule_v2`

use super::common::{Common, FIXED_TIMEOUTS};
use super::dialect::Neutron;
use crate::clients::openstack::neutron;
use crate::providers::openstack::shared::prelude::*;
use crate::transport::json::text;
use crate::transport::lock::{self, Turn};

const ICMP: u8 = 1;
const ICMPV6: u8 = 58;
/// The names that Neutron knows, with their IANA numbers.
const PROTOCOLS: [(&str, u8); 24] = [
    ("hopopt", 0),
    ("icmp", ICMP),
    ("igmp", 2),
    ("ipip", 4),
    ("tcp", 6),
    ("egp", 8),
    ("udp", 17),
    ("dccp", 33),
    ("ipv6-encap", 41),
    ("ipv6-route", 43),
    ("ipv6-frag", 44),
    ("rsvp", 46),
    ("gre", 47),
    ("esp", 50),
    ("ah", 51),
    ("ipv6-icmp", ICMPV6),
    ("icmpv6", ICMPV6),
    ("ipv6-nonxt", 59),
    ("ipv6-opts", 60),
    ("ospf", 89),
    ("vrrp", 112),
    ("pgm", 113),
    ("sctp", 132),
    ("udplite", 136),
];

/// Neutron refuses a rule that agrees with another in all of these.
const TRAFFIC: [&str; 9] = [
    "security_group_id",
    "direction",
    "ethertype",
    "protocol",
    "port_range_min",
    "port_range_max",
    "remote_ip_prefix",
    "remote_group_id",
    "remote_address_group_id",
];

/// Traffic that a security group allows. Any change replaces the rule.
#[derive(Model)]
#[tf(each = Attribute::replace, at_most_one_of = ["remote_ip_prefix", "remote_group_id", "remote_address_group_id"])]
pub struct SecurityGroupRule {
    #[tf(flatten, only = ["id", "region", "tenant_id", "description"], with = (["description"], Attribute::replace))]
    common: Common,
    /// The security group that the rule belongs to.
    #[tf(required, non_empty)]
    security_group_id: Field<String>,
    /// `ingress` or `egress`.
    #[tf(required, one_of = ["ingress", "egress"])]
    direction: Field<String>,
    /// `IPv4` or `IPv6`.
    #[tf(required, one_of_any_case = ["IPv4", "IPv6"])]
    ethertype: Field<String>,
    /// A name such as `tcp`, `udp` or `icmp`, or a number from 0 to 255. Without it, every protocol.
    #[tf(optional, check = check::text(protocol_number), same_as = same_protocol)]
    protocol: Field<String>,
    /// The lowest port, or the ICMP type. 0 means any.
    #[tf(optional, range = 0..=65535, requires = ["protocol", "port_range_max"])]
    port_range_min: Field<i64>,
    /// The highest port, or the ICMP code. 0 means any.
    #[tf(optional, range = 0..=65535, requires = ["protocol", "port_range_min"])]
    port_range_max: Field<i64>,
    /// The other end is in this network, written in CIDR notation.
    #[tf(optional, computed, check = address::ip_or_prefix(), same_as = address::same)]
    #[tf(respelled_upstream = str::to_lowercase)]
    remote_ip_prefix: Field<String>,
    /// The other end is a port with this security group.
    #[tf(optional, computed)]
    remote_group_id: Field<String>,
    /// The other end is in this address group.
    #[tf(optional, computed)]
    remote_address_group_id: Field<String>,
}

/// `None` stands for every protocol.
fn protocol_number(protocol: &str) -> Result<Option<u8>, String> {
    if matches!(protocol, "" | "any") {
        return Ok(None);
    }
    let named = PROTOCOLS.iter().find(|(name, _)| name.eq_ignore_ascii_case(protocol)).map(|(_, number)| *number);
    let number = named.or(protocol.parse().ok());
    number.map(Some).ok_or_else(|| "is neither a protocol's name, such as \"tcp\", nor a number from 0 to 255".into())
}

fn same_protocol(a: &str, b: &str) -> bool {
    protocol_number(a).is_ok_and(|a| Ok(a) == protocol_number(b))
}

impl SecurityGroupRule {
    /// Each change of a rule also writes to its group, and Neutron gives up on writes that keep colliding.
    async fn turn(&self) -> transport::Result<Turn> {
        lock::exclusive("rules of", self.security_group_id.text()).await
    }

    fn is_ipv6(&self) -> bool {
        self.ethertype.text().eq_ignore_ascii_case("IPv6")
    }

    /// Neutron stores the range of all ports as no range.
    fn spells_out_all_ports(&self) -> bool {
        (self.port_range_min.get(), self.port_range_max.get()) == (Some(&1), Some(&65535))
    }

    fn is_icmp(&self) -> bool {
        matches!(protocol_number(self.protocol.text()), Ok(Some(ICMP | ICMPV6)))
    }
}

impl Managed for SecurityGroupRule {
    type Client = Session;

    const ABOUT: About = About::resource(
        "openstack_networking_secgroup_rule_v2",
        Upstream::Sdk,
        Loses::Nothing,
        "networking/SecGroupRule",
    )
    .deleted_first()
    .timeouts(FIXED_TIMEOUTS)
    .adds(&["timeouts.create"]);
    const REST: Rest = Rest::object(&Neutron::objects(neutron::SECURITY_GROUP_RULES), Proof::Unique(&TRAFFIC))
        .found_by(&["security_group_id", "direction", "port_range_min", "port_range_max"]);

    fn take(&mut self, rule: &Json) -> Result<()> {
        // In an IPv6 rule, `icmp` is stored as `ipv6-icmp`.
        let is_icmp = matches!(protocol_number(text(&rule["protocol"])), Ok(Some(ICMP | ICMPV6)));
        let written = (self.is_ipv6() && self.is_icmp() && is_icmp).then(|| self.protocol.or_default());
        let all_ports = self.spells_out_all_ports() && rule["port_range_min"].is_null();
        self.absorb(rule)?;
        if all_ports {
            (self.port_range_min, self.port_range_max) = (1.into(), 65535.into());
        }
        // Zero values, so that an import matches a module that passes them.
        self.protocol.set(written.unwrap_or_else(|| self.protocol.or_default()));
        self.port_range_min.set(self.port_range_min.or_default());
        self.port_range_max.set(self.port_range_max.or_default());
        Ok(())
    }

    fn validate(&self, diagnostics: &mut Diagnostics) {
        if let (Some(min), Some(max)) = (self.port_range_min.get(), self.port_range_max.get())
            && min > max
            && self.protocol.is_known()
            && !self.is_icmp()
        {
            diagnostics.invalid("port_range_min", format!("The range starts at {min}, after its end at {max}."));
        }
        if let Some(version) = address::parse(self.remote_ip_prefix.text()).map(address::version)
            && self.ethertype.is_known()
            && self.is_ipv6() != (version == 6)
        {
            let problem = format!("This is an IPv{version} network, so `ethertype` must be \"IPv{version}\".");
            diagnostics.invalid("remote_ip_prefix", problem);
        }
    }

    /// An import, and upstream's state, have 0 to 0 for all ports.
    async fn plan(&mut self, plan: &Plan<Self>) -> Result<()> {
        if let Some(prior) = &plan.prior
            && self.spells_out_all_ports()
            && (prior.port_range_min.or_default(), prior.port_range_max.or_default()) == (0, 0)
        {
            (self.port_range_min, self.port_range_max) = (prior.port_range_min.clone(), prior.port_range_max.clone());
        }
        Ok(())
    }

    fn amend_creation(&self, body: &mut Json) {
        // As Neutron will store it, so that the rule is recognised after a lost reply.
        if let Some(prefix) = address::parse(self.remote_ip_prefix.text()) {
            body["remote_ip_prefix"] = prefix.to_string().into();
        }
        if let Some(fields) = body.as_object_mut().filter(|_| self.spells_out_all_ports()) {
            fields.retain(|name, _| !name.starts_with("port_range_"));
        }
        if self.is_ipv6() && self.is_icmp() {
            body["protocol"] = if self.protocol.text().parse::<u8>().is_ok() { "58" } else { "ipv6-icmp" }.into();
        }
    }

    async fn create(&mut self, cx: &Cx) -> Result<()> {
        let _turn = self.turn().await?;
        engine::create(self, cx).await.map_err(|error| {
            if !neutron::is_fault(&error.cause, &["SecurityGroupRuleExists"]) {
                return error;
            }
            let hint = "Import that rule. If it is one that every new group gets, set `delete_default_rules`.";
            error.cause.with_hint(hint).into()
        })
    }

    async fn delete(&self, cx: &Cx) -> Result<()> {
        let _turn = self.turn().await?;
        engine::delete(self, cx).await
    }
}
