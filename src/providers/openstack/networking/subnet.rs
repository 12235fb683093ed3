//! `openstack_networking_subnet_v2`

use super::claims::Guessed;
use super::common::{Common, MARKED};
use super::dialect::Neutron;
use super::holders::{Ports, is_not_an_agents};
use crate::clients::openstack::neutron;
use crate::providers::openstack::shared::holders::Users;
use crate::providers::openstack::shared::prelude::*;

const IPV6_MODES: [&str; 3] = ["slaac", "dhcpv6-stateful", "dhcpv6-stateless"];
const PREFIX_LENGTH: Guessed = Guessed(&["prefix_length"]);

/// A range of IP addresses on a network.
#[derive(Model)]
pub struct Subnet {
    #[tf(flatten)]
    common: Common,
    /// The network that the subnet is on.
    #[tf(required, replace, non_empty)]
    network_id: Field<String>,
    /// The subnet's name. It need not be unique.
    #[tf(optional)]
    name: Field<String>,
    /// The subnet's addresses, such as `192.0.2.0/24`. A subnet pool can choose them.
    #[tf(optional, computed, replace, check = address::network().or_empty(), same_as = address::same)]
    cidr: Field<String>,
    /// The subnet pool that the addresses come from.
    #[tf(optional, computed, replace)]
    subnetpool_id: Field<String>,
    /// The size of the range to take from the subnet pool. Defaults to the pool's.
    #[tf(optional, replace, sends = "prefixlen", unreadable, range = 0..=128)]
    #[tf(conflicts_with = ["cidr"], requires = ["subnetpool_id"])]
    prefix_length: Field<i64>,
    /// 4 or 6.
    #[tf(default = 4, replace, check = address::ip_version())]
    ip_version: Field<i64>,
    /// The ranges from which ports get their addresses. Defaults to all but the gateway.
    #[tf(block, set, computed, wire = "allocation_pools")]
    allocation_pool: Field<Vec<AllocationPool>>,
    /// The default gateway. Defaults to the subnet's first address.
    #[tf(optional, computed, follows = ["no_gateway"], check = address::ip(), same_as = address::same)]
    gateway_ip: Field<String>,
    /// Gives the subnet no default gateway.
    #[tf(default = false, local, conflicts_with = ["gateway_ip"])]
    no_gateway: Field<bool>,
    /// Whether instances are told their addresses by DHCP.
    #[tf(default = true)]
    enable_dhcp: Field<bool>,
    /// The DNS servers that instances are told of, in order of preference.
    #[tf(optional, same_as = address::same)]
    dns_nameservers: Field<Vec<String>>,
    /// Whether the ports' addresses are published in the external DNS service.
    #[tf(optional, omit_empty)]
    dns_publish_fixed_ip: Field<bool>,
    /// How instances get IPv6 addresses: `slaac`, `dhcpv6-stateful` or `dhcpv6-stateless`.
    #[tf(optional, computed, replace, check = ipv6_mode())]
    ipv6_address_mode: Field<String>,
    /// What routers advertise: `slaac`, `dhcpv6-stateful` or `dhcpv6-stateless`.
    #[tf(optional, computed, replace, check = ipv6_mode())]
    ipv6_ra_mode: Field<String>,
    /// On a routed network, the segment that the subnet belongs to.
    #[tf(optional, clear_with_null, keep_if_absent)]
    segment_id: Field<String>,
    /// Keeps the subnet for ports with these device owners, such as `network:floatingip`.
    #[tf(optional, computed, unordered)]
    service_types: Field<Vec<String>>,
}

#[derive(Model)]
pub struct AllocationPool {
    /// The first address of the range.
    #[tf(required, check = check::ip_address(), same_as = address::same)]
    start: Field<String>,
    /// The last address of the range.
    #[tf(required, check = check::ip_address(), same_as = address::same)]
    end: Field<String>,
}

fn ipv6_mode() -> check::Check {
    check::one_of(&IPV6_MODES, |choice, text| choice == text).or_empty()
}

impl Subnet {
    /// Neutron picks a gateway only for a new subnet.
    fn restored_gateway(&self) -> Option<String> {
        let prefix = address::parse(self.cidr.text())?;
        prefix.hosts().find(|host| *host != prefix.network()).map(|host| host.to_string())
    }
}

impl Managed for Subnet {
    type Client = Session;

    const ABOUT: About =
        About::resource("openstack_networking_subnet_v2", Upstream::Sdk, Loses::Nothing, "networking/Subnet")
            .deleted_first()
            .timeouts(Timeouts::minutes(10))
            .adds(&["timeouts.update"])
            .optional_upstream(&["subnetpool_id"]);
    const REST: Rest = Rest::object(&Neutron::objects(neutron::SUBNETS), MARKED)
        .found_by(&["description"])
        .hooks_apply(&["no_gateway"])
        .held(Held::by(&[&Ports(
            Users::at(neutron::PORTS, "fixed_ips.subnet_id")
                .listed_by("network_id", "network_id")
                .only(is_not_an_agents),
        )]));

    fn take(&mut self, subnet: &Json) -> Result<()> {
        self.absorb(subnet)?;
        self.segment_id.set(self.segment_id.or_default());
        self.no_gateway.set(self.gateway_ip.non_empty().is_none());
        Ok(())
    }

    fn validate(&self, diagnostics: &mut Diagnostics) {
        if let (Some(version), Some(declared)) =
            (address::parse(self.cidr.text()).map(address::version), self.ip_version.get())
            && version != *declared
        {
            diagnostics.invalid("cidr", format!("This is an IPv{version} network, so `ip_version` must be {version}."));
        }
        let mut seen = std::collections::BTreeSet::new();
        if let Some(repeated) = self.dns_nameservers.items().iter().find(|server| !seen.insert(*server)) {
            diagnostics.invalid("dns_nameservers", format!("{repeated} is listed more than once."));
        }
    }

    async fn plan(&mut self, plan: &Plan<Self>) -> Result<()> {
        PREFIX_LENGTH.keep_until_configured(self, plan);
        Ok(())
    }

    fn amend_creation(&self, body: &mut Json) {
        if self.no_gateway.is_true() {
            body["gateway_ip"] = Json::Null;
        }
    }

    fn amend_update(&self, body: &mut Json, prior: &Self, _live: &Json, _call: &Call) {
        match (prior.no_gateway.is_true(), self.no_gateway.is_true()) {
            (false, true) => body["gateway_ip"] = Json::Null,
            (true, false) if self.gateway_ip.non_empty().is_none() => {
                body["gateway_ip"] = self.restored_gateway().into()
            }
            _ => {}
        }
    }

    async fn read(&mut self, cx: &Cx) -> Result<Presence> {
        let presence = engine::read(self, cx).await?;
        if cx.is_importing() && self.subnetpool_id.non_empty().is_some() {
            self.prefix_length = address::parse(self.cidr.text()).map(|prefix| i64::from(prefix.prefix_len())).into();
            PREFIX_LENGTH.note_import(cx);
        }
        Ok(presence)
    }
}
