//! `ovh_cloud_security_group`.

use super::prelude::*;

/// Firewall rules for the interfaces of instances. OVHcloud adds rules of its own that let traffic out.
#[derive(Model)]
#[tf(camel_case)]
pub struct SecurityGroup {
    #[tf(flatten)]
    header: Header,
    #[tf(flatten, only = ["region"])]
    region: Region,
    /// The group's name.
    #[tf(required, non_empty)]
    name: Field<String>,
    /// Free text.
    #[tf(optional, omit_empty)]
    description: Field<String>,
    /// The traffic to allow. Order means nothing.
    #[tf(apply = spelling::list, unordered, wire = "rules")]
    rule: Field<Vec<Rule>>,
    /// The group as OVHcloud observes it.
    #[tf(volatile)]
    current_state: Field<Observed>,
}

#[derive(Model)]
#[tf(camel_case)]
struct Rule {
    /// Whether the rule is for traffic that comes in or goes out.
    #[tf(required, one_of = ["INGRESS", "EGRESS"])]
    direction: Field<String>,
    /// The version of IP.
    #[tf(required, one_of = ["IPV4", "IPV6"])]
    ethernet_type: Field<String>,
    /// A protocol in capitals, such as `TCP`, `UDP`, `ICMP` or `ICMPV6`. Any, if left out.
    #[tf(optional, omit_empty)]
    protocol: Field<String>,
    /// The first port. Any, if left out.
    #[tf(optional, exact, nullable, range = 0..=65_535)]
    port_range_min: Field<i64>,
    /// The last port.
    #[tf(optional, exact, nullable, range = 0..=65_535)]
    port_range_max: Field<i64>,
    /// Limits the other end to the members of this security group.
    #[tf(optional, omit_empty, wire = "remoteGroup.id")]
    remote_group_id: Field<String>,
    /// Limits the other end to this prefix, such as `192.0.2.0/24`.
    #[tf(optional, omit_empty, apply = spelling::address)]
    remote_ip_prefix: Field<String>,
    /// Free text.
    #[tf(optional, omit_empty)]
    description: Field<String>,
}

#[derive(Model)]
#[tf(camel_case)]
struct Observed {
    /// The name in effect.
    name: Field<String>,
    /// The description in effect.
    description: Field<String>,
    /// Where the group is.
    location: Field<Location>,
    /// The configured rules that are in effect.
    rules: Field<Vec<ObservedRule>>,
    /// The rules that OVHcloud added.
    default_rules: Field<Vec<ObservedRule>>,
}

#[derive(Model)]
struct ObservedRule {
    /// The rule's id.
    id: Field<String>,
    #[tf(flatten)]
    rule: Rule,
}

impl Kind for SecurityGroup {
    const ROUTE: Route = Route::enveloped("securityGroup").always_put(&["description"]);
    const ONE: About = source("ovh_cloud_security_group", "index/getCloudSecurityGroup")
        .adds(&["current_state.location.availability_zone", "location.availability_zone"]);
    const LIST: (About, &'static str) = (
        source("ovh_cloud_security_groups", "index/getCloudSecurityGroups").adds(&[
            "security_groups.current_state.location.availability_zone",
            "security_groups.location.availability_zone",
        ]),
        "security_groups",
    );
}

impl Managed for SecurityGroup {
    type Client = Api;

    const ABOUT: About = Self::ROUTE
        .about("ovh_cloud_security_group", Loses::Nothing, "index/CloudSecurityGroup")
        .adds(&["current_state.location.availability_zone", "timeouts"])
        .optional_upstream(&["rule"]);
    const REST: Rest = Rest::object(&Self::ROUTE, Proof::None);
    fn validate(&self, diagnostics: &mut Diagnostics) {
        for (position, rule) in self.rule.items().iter().enumerate() {
            if rule.remote_group_id.non_empty().is_some() && rule.remote_ip_prefix.non_empty().is_some() {
                diagnostics
                    .invalid(format!("rule.{position}"), "Set `remote_group_id` or `remote_ip_prefix`, not both.");
            }
        }
    }
}
