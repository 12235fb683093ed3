//! `openstack_fw_group_v2`

use super::{GROUPS, Part};
use crate::providers::openstack::networking::common::MARKED;
use crate::providers::openstack::networking::dialect::Neutron;
use crate::providers::openstack::shared::prelude::*;
use crate::transport::json::items;

/// Applies a firewall policy for each direction to some ports.
#[derive(Model)]
pub struct Group {
    #[tf(flatten)]
    part: Part,
    /// The policy for incoming traffic.
    #[tf(optional, clear_with_null)]
    ingress_firewall_policy_id: Field<String>,
    /// The policy for outgoing traffic.
    #[tf(optional, clear_with_null)]
    egress_firewall_policy_id: Field<String>,
    /// Whether the policies are in force. If not, the ports pass no traffic.
    #[tf(default = true)]
    admin_state_up: Field<bool>,
    /// The ports: router interfaces, or those of instances. A port can be in one group.
    #[tf(optional, set)]
    ports: Field<Vec<String>>,
    /// `ACTIVE` once it has a policy and a port, and otherwise `INACTIVE` or `DOWN`.
    #[tf(volatile)]
    status: Field<String>,
}

impl Managed for Group {
    type Client = Session;

    const ABOUT: About = About::resource("openstack_fw_group_v2", Upstream::Sdk, Loses::Nothing, "firewall/GroupV2")
        .timeouts(Timeouts::minutes(10))
        .uses(&[
            ("ingress_firewall_policy_id", "openstack_fw_policy_v2"),
            ("egress_firewall_policy_id", "openstack_fw_policy_v2"),
        ]);
    const REST: Rest =
        Rest::object(&Neutron::objects(GROUPS).awaited_after(&[Purpose::Create, Purpose::Update]), MARKED);

    fn validate(&self, diagnostics: &mut Diagnostics) {
        self.part.validate(diagnostics);
    }

    /// Neutron refuses to delete a group that has ports.
    async fn delete(&self, cx: &Cx) -> Result<()> {
        let job = Job::open(self, Purpose::Delete, cx).await?;
        let release = |group: &Json| Ok((!items(&group["ports"]).is_empty()).then(|| json!({"ports": []})));
        job.remote.edit(&job.id(self), &release).await?;
        job.remove(self).await
    }
}

/// Finds the one firewall group that matches all arguments.
#[derive(Model)]
pub struct GroupLookup {
    #[tf(flatten, computed, except = ["ports"], filters = ["region", "name", "description", "tenant_id", "project_id"])]
    #[tf(filters = ["shared", "admin_state_up", "status", "ingress_firewall_policy_id", "egress_firewall_policy_id"])]
    group: Group,
    /// The group's id.
    #[tf(optional, computed, wire = "id")]
    group_id: Field<String>,
    /// The group's ports.
    ports: Field<Vec<String>>,
}

impl Lookup for GroupLookup {
    type Client = Session;

    const ABOUT: About = About::data_source("openstack_fw_group_v2", Upstream::Sdk, "firewall/getGroupV2")
        .optional_upstream(&[
            "name",
            "description",
            "group_id",
            "ingress_firewall_policy_id",
            "egress_firewall_policy_id",
        ])
        .unfilled_upstream(&["group_id"]);
    const DIALECT: &'static dyn Dialect = &Neutron::objects(GROUPS);
}
