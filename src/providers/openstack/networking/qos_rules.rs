//! The three kinds of rule in a QoS policy, as resources and data sources.

use super::common::FIXED_TIMEOUTS;
use super::dialect::Neutron;
use crate::providers::openstack::shared::prelude::*;

const BANDWIDTH_LIMITS: Neutron =
    rules("qos/policies/{qos_policy_id}/bandwidth_limit_rules", "bandwidth_limit_rule", "bandwidth_limit_rules");
const DSCP_MARKINGS: Neutron =
    rules("qos/policies/{qos_policy_id}/dscp_marking_rules", "dscp_marking_rule", "dscp_marking_rules");
const MINIMUM_BANDWIDTHS: Neutron =
    rules("qos/policies/{qos_policy_id}/minimum_bandwidth_rules", "minimum_bandwidth_rule", "minimum_bandwidth_rules");

const fn rules(path: &'static str, singular: &'static str, plural: &'static str) -> Neutron {
    Neutron::objects(Kind::new(ServiceType::Network, path, singular, plural))
}

const fn about(name: &'static str, pulumi: &'static str) -> About {
    About::resource(name, Upstream::Sdk, Loses::Nothing, pulumi)
        .deleted_first()
        .import_id("QOS_POLICY_ID/RULE_ID")
        .timeouts(FIXED_TIMEOUTS)
}

/// A policy has one rule of a kind for each value of the `unique` attributes.
const fn rest(dialect: &'static Neutron, unique: &'static [&'static str]) -> Rest {
    Rest::object(dialect, Proof::Unique(unique)).id("{qos_policy_id}/{id}")
}

#[derive(Model)]
struct Rule {
    #[tf(flatten)]
    base: Base,
    /// The policy that holds the rule.
    #[tf(required, replace, non_empty, local)]
    qos_policy_id: Field<String>,
}

/// Gives a data source the one match, under the id that its resource would have.
fn take_rule(lookup: &mut impl Model, found: Found) -> Result<()> {
    lookup.absorb(&found.only()?)?;
    lookup.set_text("id", &format!("{}/{}", lookup.text_of("qos_policy_id"), lookup.text_of("id")));
    Ok(())
}

/// Limits the bandwidth of a QoS policy's ports in one direction.
#[derive(Model)]
pub struct BandwidthLimit {
    #[tf(flatten)]
    rule: Rule,
    /// The highest rate, in kilobits a second.
    #[tf(required, range = 0..)]
    max_kbps: Field<i64>,
    /// How many kilobits may pass in a burst above that rate.
    #[tf(optional, range = 0..)]
    max_burst_kbps: Field<i64>,
    /// The direction, as the instance sees it.
    #[tf(default = "egress", one_of = ["egress", "ingress"])]
    direction: Field<String>,
}

impl Managed for BandwidthLimit {
    type Client = Session;

    const ABOUT: About = about("openstack_networking_qos_bandwidth_limit_rule_v2", "networking/QosBandwidthLimitRule");
    const REST: Rest = rest(&BANDWIDTH_LIMITS, &["direction"]);
}

/// Marks the packets that leave a QoS policy's ports.
#[derive(Model)]
pub struct DscpMarking {
    #[tf(flatten)]
    rule: Rule,
    /// The differentiated services code point.
    #[tf(required, range = 0..=63)]
    dscp_mark: Field<i64>,
}

impl Managed for DscpMarking {
    type Client = Session;

    const ABOUT: About = about("openstack_networking_qos_dscp_marking_rule_v2", "networking/QosDscpMarkingRule");
    const REST: Rest = rest(&DSCP_MARKINGS, &[]);
}

/// Guarantees a QoS policy's ports some bandwidth in one direction.
#[derive(Model)]
pub struct MinimumBandwidth {
    #[tf(flatten)]
    rule: Rule,
    /// The lowest rate, in kilobits a second.
    #[tf(required, range = 0..)]
    min_kbps: Field<i64>,
    /// The direction, as the instance sees it.
    #[tf(default = "egress", one_of = ["egress", "ingress"])]
    direction: Field<String>,
}

impl Managed for MinimumBandwidth {
    type Client = Session;

    const ABOUT: About =
        about("openstack_networking_qos_minimum_bandwidth_rule_v2", "networking/QosMinimumBandwidthRule");
    const REST: Rest = rest(&MINIMUM_BANDWIDTHS, &["direction"]);
}

/// Finds the one bandwidth limit of a QoS policy that matches all arguments.
#[derive(Model)]
pub struct BandwidthLimitLookup {
    #[tf(flatten, computed, filters = ["region", "max_kbps", "max_burst_kbps"], with = (["qos_policy_id"], Attribute::required))]
    rule: BandwidthLimit,
}

impl Lookup for BandwidthLimitLookup {
    type Client = Session;

    const ABOUT: About = About::data_source(
        "openstack_networking_qos_bandwidth_limit_rule_v2",
        Upstream::Sdk,
        "networking/getQosBandwidthLimitRule",
    );
    const DIALECT: &'static dyn Dialect = &BANDWIDTH_LIMITS;

    fn take(&mut self, found: Found) -> Result<()> {
        take_rule(self, found)
    }
}

/// Finds the one DSCP marking rule of a QoS policy that matches all arguments.
#[derive(Model)]
pub struct DscpMarkingLookup {
    #[tf(flatten, computed, filters = ["region", "dscp_mark"], with = (["qos_policy_id"], Attribute::required))]
    rule: DscpMarking,
}

impl Lookup for DscpMarkingLookup {
    type Client = Session;

    const ABOUT: About = About::data_source(
        "openstack_networking_qos_dscp_marking_rule_v2",
        Upstream::Sdk,
        "networking/getQosDscpMarkingRule",
    );
    const DIALECT: &'static dyn Dialect = &DSCP_MARKINGS;

    fn take(&mut self, found: Found) -> Result<()> {
        take_rule(self, found)
    }
}

/// Finds the one minimum bandwidth rule of a QoS policy that matches all arguments.
#[derive(Model)]
pub struct MinimumBandwidthLookup {
    #[tf(flatten, computed, filters = ["region", "min_kbps", "direction"], with = (["qos_policy_id"], Attribute::required))]
    rule: MinimumBandwidth,
}

impl Lookup for MinimumBandwidthLookup {
    type Client = Session;

    const ABOUT: About = About::data_source(
        "openstack_networking_qos_minimum_bandwidth_rule_v2",
        Upstream::Sdk,
        "networking/getQosMinimumBandwidthRule",
    )
    .unfilled_upstream(&["direction"]);
    const DIALECT: &'static dyn Dialect = &MINIMUM_BANDWIDTHS;

    fn take(&mut self, found: Found) -> Result<()> {
        take_rule(self, found)
    }
}
