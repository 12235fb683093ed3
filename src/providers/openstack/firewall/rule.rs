//! `openstack_fw_rule_v2`

use super::{POLICIES, Part, RULES};
use crate::clients::openstack::neutron;
use crate::providers::openstack::networking::common::MARKED;
use crate::providers::openstack::networking::dialect::Neutron;
use crate::providers::openstack::shared::prelude::*;
use crate::transport::json::{items, text};

/// Allows or stops the packets that match it, in the policies that list it.
#[derive(Model)]
pub struct Rule {
    #[tf(flatten)]
    part: Part,
    /// What happens to a packet. `reject` tells the sender, and `deny` does not.
    #[tf(default = "deny", one_of_any_case = ["allow", "deny", "reject"], convert = Conversion::LOWER_CASE)]
    action: Field<String>,
    /// The packet's protocol.
    #[tf(default = "any", one_of_any_case = ["any", "icmp", "tcp", "udp"], convert = PROTOCOL)]
    protocol: Field<String>,
    /// The packet's IP version, 4 or 6.
    #[tf(default = 4, check = address::ip_version())]
    ip_version: Field<i64>,
    /// The address or network that it comes from.
    #[tf(optional, clear_with_null, check = address::ip_or_prefix(), same_as = address::same)]
    source_ip_address: Field<String>,
    /// The address or network that it goes to.
    #[tf(optional, clear_with_null, check = address::ip_or_prefix(), same_as = address::same)]
    destination_ip_address: Field<String>,
    /// The port that it comes from, or a range such as `1024:65535`.
    #[tf(optional, clear_with_null, requires = ["protocol"], same_as = same_ports)]
    source_port: Field<String>,
    /// The port that it goes to, or a range.
    #[tf(optional, clear_with_null, requires = ["protocol"], same_as = same_ports)]
    destination_port: Field<String>,
    /// Whether the rule is in force.
    #[tf(default = true)]
    enabled: Field<bool>,
}

/// To Neutron, any protocol is none.
const PROTOCOL: Conversion = Conversion {
    to_wire: |name| Some(text(&name).to_lowercase()).filter(|name| name != "any").into(),
    from_wire: |name| name,
};

/// Neutron shows a range of one port as that port.
fn same_ports(one: &str, other: &str) -> bool {
    one.split_once(':').unwrap_or((one, one)) == other.split_once(':').unwrap_or((other, other))
}

impl Managed for Rule {
    type Client = Session;

    const ABOUT: About = About::resource("openstack_fw_rule_v2", Upstream::Sdk, Loses::Nothing, "firewall/RuleV2");
    const REST: Rest = Rest::object(&Neutron::objects(RULES), MARKED);

    fn validate(&self, diagnostics: &mut Diagnostics) {
        self.part.validate(diagnostics);
    }

    fn take(&mut self, rule: &Json) -> Result<()> {
        self.absorb(rule)?;
        if self.protocol.non_empty().is_none() {
            self.protocol.set("any");
        }
        Ok(())
    }

    /// Neutron keeps a rule that a policy lists, and Terraform deletes it before it updates that policy.
    async fn delete(&self, cx: &Cx) -> Result<()> {
        let job = Job::open(self, Purpose::Delete, cx).await?;
        let (id, policies) = (job.id(self), self.collection_of(cx, POLICIES).await?);
        for policy in items(&job.remote.get(&id).await?["firewall_policy_id"]) {
            let request = neutron::action(&policies, text(policy), "remove_rule", &json!({"firewall_rule_id": id}))?;
            let is_pending = |refusal: &transport::Error| neutron::is_fault(refusal, &["FirewallGroupInPendingState"]);
            let remove = || policies.service().send(request.clone());
            match wait::while_busy("the rule's firewall groups to finish a change", is_pending, remove).await {
                Err(refusal) if neutron::is_fault(&refusal, &["FirewallRuleNotAssociatedWithPolicy"]) => {}
                outcome => drop(outcome.or_absent()?),
            }
        }
        job.remove(self).await
    }
}

/// Finds the one firewall rule that matches all arguments.
#[derive(Model)]
pub struct RuleLookup {
    #[tf(flatten, computed, filters = ["region", "name", "description", "tenant_id", "project_id", "shared", "enabled"])]
    #[tf(filters = ["action", "protocol", "ip_version", "source_ip_address", "destination_ip_address"])]
    #[tf(filters = ["source_port", "destination_port"], with = (["protocol"], Attribute::local))]
    // Neutron refuses to filter by these.
    #[tf(with = (["source_port", "destination_port"], Attribute::unsent))]
    rule: Rule,
    /// The rule's id.
    #[tf(optional, computed, wire = "id")]
    rule_id: Field<String>,
    /// The policies that list the rule. As an argument, some that must.
    #[tf(optional, computed)]
    firewall_policy_id: Field<Vec<String>>,
}

fn protocol_of(rule: &Json) -> &str {
    rule["protocol"].as_str().unwrap_or("any")
}

impl Lookup for RuleLookup {
    type Client = Session;

    const ABOUT: About = About::data_source("openstack_fw_rule_v2", Upstream::Sdk, "firewall/getRuleV2")
        .optional_upstream(&[
            "rule_id",
            "name",
            "description",
            "protocol",
            "action",
            "ip_version",
            "source_ip_address",
            "source_port",
            "destination_ip_address",
            "destination_port",
        ])
        .unfilled_upstream(&["rule_id"]);
    const DIALECT: &'static dyn Dialect = &Neutron::objects(RULES);

    fn matches(&self, rule: &Json) -> bool {
        self.rule.protocol.non_empty().is_none_or(|wanted| wanted.eq_ignore_ascii_case(protocol_of(rule)))
    }

    fn take(&mut self, found: Found) -> Result<()> {
        let rule = found.only()?;
        self.rule.protocol.set(protocol_of(&rule));
        Ok(self.absorb(&rule)?)
    }
}
