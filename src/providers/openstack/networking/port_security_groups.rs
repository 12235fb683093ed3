//! `openstack_networking_port_secgroup_associate_v2`

use super::claims;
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
    /// Puts the `new` groups in place of the `old` ones, and gives the port.
    async fn write(&self, old: &[String], new: &[String], cx: &Cx) -> Result<Json> {
        let change = |port: &Json| {
            let shared = if self.enforce.is_true() { &Json::Null } else { &port["security_groups"] };
            Some(json!({"security_groups": claims::rewritten(shared, old, new)}))
        };
        Ok(neutron::edit(&self.collection(cx).await?, self.port_id.text(), change).await?)
    }
}

impl Rest for PortSecurityGroups {
    const KIND: Kind = neutron::PORTS;
}

impl Resource for PortSecurityGroups {
    type Client = Session;

    const ABOUT: About = About::resource(
        "openstack_networking_port_secgroup_associate_v2",
        Upstream::Sdk,
        Loses::Nothing,
        "networking/PortSecGroupAssociate",
    )
    .deleted_first()
    .import_id("PORT_ID")
    .timeouts(Timeouts::minutes(10));

    async fn create(&mut self, cx: &Cx) -> Result<()> {
        self.pin_region(cx);
        let port = self.write(&[], self.security_group_ids.items(), cx).await?;
        self.take(&port)
    }

    async fn read(&mut self, cx: &Cx) -> Result<Presence> {
        let presence = self.read_object(cx).await?;
        claims::refresh(&mut self.security_group_ids, &self.all_security_group_ids, cx);
        if self.enforce.is_true() {
            self.security_group_ids = self.all_security_group_ids.clone();
        }
        Ok(presence)
    }

    async fn update(&mut self, prior: &Self, cx: &Cx) -> Result<()> {
        let port = self.write(prior.security_group_ids.items(), self.security_group_ids.items(), cx).await?;
        self.take(&port)
    }

    async fn delete(&self, cx: &Cx) -> Result<()> {
        self.write(self.security_group_ids.items(), &[], cx).await.map(drop)
    }
}
