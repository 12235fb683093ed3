//! `openstack_networking_port_v2`

use super::claims::{self, Guessed};
use super::common::{Common, MARKED};
use super::dialect::Neutron;
use super::port_parts::{AddressPair, Binding, DhcpOption, FixedIp, with_blocks};
use super::search;
use crate::clients::openstack::neutron;
use crate::providers::openstack::shared::holders::Users;
use crate::providers::openstack::shared::prelude::*;
use crate::transport::json::{items, merge};

/// Private: the configuration names security groups, even while drift has left none of them in state.
const NAMES_GROUPS: &str = "names_groups";
const GROUPS: Guessed = Guessed(&["security_group_ids", "no_security_groups"]);
const ADDRESSES: Guessed = Guessed(&["fixed_ip", "no_fixed_ip"]);

/// What else puts security groups on a port, and would put them back.
const OTHER_OWNERS_OF_GROUPS: [(&str, &str); 3] = [
    ("openstack_networking_port_secgroup_associate_v2", "port_id"),
    ("openstack_compute_instance_v2", "security_groups"),
    ("openstack_lb_loadbalancer_v2", "vip_port_id"),
];

/// A connection to a network, with its addresses and security groups.
#[derive(Model)]
pub struct Port {
    #[tf(flatten)]
    common: Common,
    /// The network that the port is on.
    #[tf(required, replace, non_empty)]
    network_id: Field<String>,
    /// The port's name. It need not be unique.
    #[tf(optional)]
    name: Field<String>,
    /// Whether the port carries traffic. True by default.
    #[tf(optional, computed)]
    admin_state_up: Field<bool>,
    /// The port's MAC address. Neutron makes one up by default.
    #[tf(optional, computed, replace, same_as = str::eq_ignore_ascii_case)]
    mac_address: Field<String>,
    /// The kind of thing that uses the port, such as `compute:nova`.
    #[tf(optional, computed, replace)]
    device_owner: Field<String>,
    /// The id of the instance, router or other thing that uses the port.
    #[tf(optional, computed, replace)]
    device_id: Field<String>,
    /// Security groups that the port must have. Without any, it gets the project's default group.
    #[tf(optional, set, local)]
    security_group_ids: Field<Vec<String>>,
    /// Gives the port no security group, not even the default one.
    #[tf(optional, local, conflicts_with = ["security_group_ids"])]
    no_security_groups: Field<bool>,
    /// Every security group of the port, whoever added it.
    #[tf(set, reads = "security_groups", follows = ["security_group_ids", "no_security_groups"])]
    all_security_group_ids: Field<Vec<String>>,
    /// Whether security groups and protection from spoofing apply. Defaults to the network's setting.
    #[tf(optional, computed)]
    port_security_enabled: Field<bool>,
    /// An address for the port. Without any, Neutron picks one of each IP version.
    #[tf(block, local)]
    fixed_ip: Field<Vec<FixedIp>>,
    /// Gives the port no address.
    #[tf(optional, local, conflicts_with = ["fixed_ip"])]
    no_fixed_ip: Field<bool>,
    /// Every address of the port.
    #[tf(reads = "fixed_ips[].ip_address", follows = ["fixed_ip", "no_fixed_ip"])]
    all_fixed_ips: Field<Vec<String>>,
    /// Further addresses that the port may send from, such as a virtual IP.
    #[tf(block, set)]
    allowed_address_pairs: Field<Vec<AddressPair>>,
    /// A DHCP option for this port alone.
    #[tf(block, set, wire = "extra_dhcp_opts")]
    extra_dhcp_option: Field<Vec<DhcpOption>>,
    /// How the port is plugged in on its host.
    #[tf(block, computed, unsent)]
    binding: Field<Binding>,
    /// The port's host name in DNS.
    #[tf(optional, computed, same_as = str::eq_ignore_ascii_case)]
    dns_name: Field<String>,
    /// The `hostname`, `ip_address` and `fqdn` of each address.
    #[tf(follows = ["dns_name", "fixed_ip", "no_fixed_ip"])]
    dns_assignment: Field<Vec<Map>>,
    /// The port's QoS policy.
    #[tf(optional, computed)]
    qos_policy_id: Field<String>,
}

impl Port {
    fn address_fields(&self) -> Json {
        if self.fixed_ip.items().is_empty() && !self.no_fixed_ip.is_true() {
            return json!({});
        }
        let wanted = self.fixed_ip.items().iter().filter(|ip| !ip.is_blank());
        json!({"fixed_ips": wanted.map(FixedIp::to_json).collect::<Json>()})
    }

    /// The security groups that this update takes away, if it changes any.
    fn dropped_groups<'a>(&self, prior: &'a Self, cx: &Call) -> Option<&'a [String]> {
        let (old, new) = (prior.security_group_ids.items(), self.security_group_ids.items());
        // The first groups that are named take the place of the default one.
        let had_default =
            old.is_empty() && !prior.no_security_groups.is_true() && cx.recall(NAMES_GROUPS) != Some(true);
        let is_stripped = self.all_security_group_ids.get().is_some_and(Vec::is_empty)
            && !prior.all_security_group_ids.items().is_empty();
        let starts_afresh = had_default && !new.is_empty()
            || self.no_security_groups.is_true() && (is_stripped || !prior.no_security_groups.is_true());
        if starts_afresh { Some(prior.all_security_group_ids.items()) } else { (old != new).then_some(old) }
    }
}

impl Managed for Port {
    type Client = Session;

    const ABOUT: About =
        About::resource("openstack_networking_port_v2", Upstream::Sdk, Loses::Nothing, "networking/Port")
            .timeouts(Timeouts::minutes(10))
            .adds(&["timeouts.update"])
            .uses(&[
                ("security_group_ids", "openstack_networking_secgroup_v2"),
                ("qos_policy_id", "openstack_networking_qos_policy_v2"),
                ("fixed_ip.subnet_id", "openstack_networking_subnet_v2"),
            ]);
    const REST: Rest = Rest::object(&Neutron::objects(neutron::PORTS), MARKED)
        .found_by(&["description"])
        .hooks_apply(&["security_group_ids", "no_security_groups", "fixed_ip", "no_fixed_ip", "binding"])
        .held(Held::by(&[&Users::by(neutron::TRUNKS, "port_id"), &Users::at(neutron::TRUNKS, "sub_ports.port_id")]));

    fn take(&mut self, port: &Json) -> Result<()> {
        let actual = items(&port["fixed_ips"]).iter().map(FixedIp::from_json).collect::<Result<Vec<_>, _>>()?;
        let is_import = self.network_id.is_null();
        self.fixed_ip.set(if is_import { actual } else { FixedIp::met(self.fixed_ip.items(), &actual) });
        Ok(self.absorb(&with_blocks(port, self.allowed_address_pairs.items()))?)
    }

    async fn plan(&mut self, plan: &Plan<Self>) -> Result<()> {
        GROUPS.keep_until_configured(self, plan);
        ADDRESSES.keep_until_configured(self, plan);
        if let Some(prior) = plan.prior.as_ref().filter(|prior| !prior.all_security_group_ids.items().is_empty())
            && prior.no_security_groups.is_true()
            && plan.config.no_security_groups.is_true()
            && !OTHER_OWNERS_OF_GROUPS.iter().any(|(owner, argument)| plan.may_be_configured(owner, argument))
        {
            self.all_security_group_ids.set([]);
            let what =
                "It removes the security groups that the port has gained. To keep them, drop `no_security_groups`.";
            plan.require_acceptance("no_security_groups", what);
        }
        // Blocks that say less than state does, as after an import, or in another order, ask for nothing new.
        if let (Some(wanted), Some(known)) = (self.fixed_ip.get(), plan.prior.as_ref().map(|it| it.fixed_ip.items()))
            && wanted.len() == known.len()
            && FixedIp::met(wanted, known) == *wanted
        {
            self.fixed_ip.set(known);
        }
        Ok(())
    }

    fn amend_creation(&self, body: &mut Json) {
        merge(body, self.address_fields());
        merge(body, self.binding.get().map(Binding::to_json).unwrap_or_default());
        if self.no_security_groups.is_true() || !self.security_group_ids.items().is_empty() {
            body["security_groups"] = self.security_group_ids.items().into();
        }
    }

    /// Others may have added to the `current` port's lists since the plan.
    fn amend_update(&self, body: &mut Json, prior: &Self, current: &Json, cx: &Call) {
        if let Some(dropped) = self.dropped_groups(prior, cx) {
            let groups = claims::rewritten(&current["security_groups"], dropped, self.security_group_ids.items());
            body["security_groups"] = groups.into();
        }
        let (old, new) = (prior.allowed_address_pairs.items(), self.allowed_address_pairs.items());
        if old != new {
            body["allowed_address_pairs"] = AddressPair::rewritten(current, old, new);
        }
        let (old, new) = (prior.extra_dhcp_option.items(), self.extra_dhcp_option.items());
        if old != new {
            body["extra_dhcp_opts"] = DhcpOption::changes(old, new);
        }
        if self.fixed_ip.items() != prior.fixed_ip.items() || self.no_fixed_ip.is_true() != prior.no_fixed_ip.is_true()
        {
            merge(body, self.address_fields());
        }
        let blank = Binding::blank();
        let binding = self.binding.get().and_then(|new| new.changes_json(prior.binding.get().unwrap_or(&blank)));
        merge(body, binding.unwrap_or_default());
    }

    async fn read(&mut self, cx: &Cx) -> Result<Presence> {
        let presence = engine::read(self, cx).await?;
        if !self.security_group_ids.items().is_empty() {
            cx.remember(NAMES_GROUPS, true);
        }
        claims::refresh(&mut self.security_group_ids, &self.all_security_group_ids, cx);
        let has_no_address = self.all_fixed_ips.items().is_empty();
        if cx.is_importing() || self.no_fixed_ip.is_true() {
            self.no_fixed_ip.set(has_no_address);
        }
        if cx.is_importing() {
            self.no_security_groups.set(self.all_security_group_ids.items().is_empty());
        }
        GROUPS.note_import(cx);
        ADDRESSES.note_import(cx);
        Ok(presence)
    }

    async fn update(&mut self, prior: &Self, cx: &Cx) -> Result<()> {
        engine::update(self, prior, cx).await?;
        cx.forget(NAMES_GROUPS);
        Ok(())
    }
}

/// Narrows a query for ports.
#[derive(Model)]
pub struct PortQuery {
    #[tf(flatten)]
    common: search::Filter,
    /// Only ports on this network.
    #[tf(optional)]
    network_id: Field<String>,
    /// Only the ports of this instance or router.
    #[tf(optional)]
    device_id: Field<String>,
}

impl Listable for Port {
    type Filter = PortQuery;

    async fn list(filter: PortQuery, cx: &Cx) -> Result<Vec<Self>> {
        search::list(&filter, cx).await
    }
}
