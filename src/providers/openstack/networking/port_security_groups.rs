//! `openstack_networking_port_secgroup_associate_v2`

use super::claims;
use super::dialect::Neutron;
use crate::clients::openstack::neutron;
use crate::providers::openstack::shared::prelude::*;

/// Security groups on a port that something else made, such as an instance or a load balancer.
#[derive(Model)]
pub struct PortSecurityGroups {
    #[tf(flatten)]
    base: Base,
    /// The port.
    #[tf(required, replace, non_empty, reads = "id")]
    port_id: Field<String>,
    /// The security groups that the port must have.
    #[tf(required, set, local)]
    security_group_ids: Field<Vec<String>>,
    /// Removes every other security group from the port, and on destroy all of them.
    #[tf(default = false, local)]
    enforce: Field<bool>,
    /// Every security group of the port, whoever added it.
    #[tf(set, reads = "security_groups", follows = ["security_group_ids", "enforce"])]
    all_security_group_ids: Field<Vec<String>>,
}

impl PortSecurityGroups {
    /// The update that puts the `new` groups in place of the `old` ones.
    fn rewriting(&self, port: &Json, old: &[String], new: &[String]) -> Json {
        let shared = if self.enforce.is_true() { &Json::Null } else { &port["security_groups"] };
        json!({"security_groups": claims::rewritten(shared, old, new)})
    }
}

impl Managed for PortSecurityGroups {
    type Client = Session;

    const ABOUT: About = About::resource(
        "openstack_networking_port_secgroup_associate_v2",
        Upstream::Sdk,
        Loses::Nothing,
        "networking/PortSecGroupAssociate",
    )
    .deleted_first()
    .import_id("PORT_ID")
    .holds(Holds::Items("security_group_ids"))
    .timeouts(Timeouts::minutes(10))
    .adds(&["timeouts"])
    .uses(&[("security_group_ids", "openstack_networking_secgroup_v2")]);
    const REST: Rest = Rest::singleton(&Neutron::parents(neutron::PORTS), "port_id")
        .id("{port_id}")
        .hooks_apply(&["security_group_ids", "enforce"]);

    fn amend_update(&self, body: &mut Json, prior: &Self, port: &Json, _call: &Call) {
        *body = self.rewriting(port, prior.security_group_ids.items(), self.security_group_ids.items());
    }

    fn removal(&self, port: &Json) -> Option<Json> {
        Some(self.rewriting(port, self.security_group_ids.items(), &[]))
    }

    async fn read(&mut self, cx: &Cx) -> Result<Presence> {
        let presence = engine::read(self, cx).await?;
        claims::refresh(&mut self.security_group_ids, &self.all_security_group_ids, cx);
        if self.enforce.is_true() {
            self.security_group_ids = self.all_security_group_ids.clone();
        }
        Ok(presence)
    }

    async fn delete(&self, cx: &Cx) -> Result<()> {
        // Enforcing would take a successor's groups too.
        let enforce = (self.enforce.is_true() && cx.spared().is_empty()).into();
        engine::delete(&Self { enforce, ..Self::from_value(&self.to_value()) }, cx).await
    }
}
