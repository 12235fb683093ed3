//! `openstack_networking_secgroup_v2`

use super::common::{Common, MARKED};
use super::dialect::Neutron;
use super::holders::Ports;
use super::search;
use crate::clients::openstack::neutron;
use crate::providers::openstack::shared::holders::Users;
use crate::providers::openstack::shared::prelude::*;
use crate::transport::json::{items, text};

const BY_NAME: &str =
    "An instance that gives the group by its name moves to a successor only if that has another name.";

/// A set of firewall rules for ports.
#[derive(Model)]
pub struct SecurityGroup {
    #[tf(flatten, except = ["value_specs"])]
    common: Common,
    /// The group's name. It need not be unique, and `default` is taken.
    #[tf(required)]
    name: Field<String>,
    /// What the group is for.
    #[tf(optional, computed)]
    description: Field<String>,
    /// Removes the rules that Neutron gives a new group, which usually allow all outgoing traffic.
    #[tf(optional, replace, unsent, unreadable)]
    delete_default_rules: Field<bool>,
    /// Whether replies to allowed traffic are allowed too. True by default.
    #[tf(optional, computed)]
    stateful: Field<bool>,
}

impl Managed for SecurityGroup {
    type Client = Session;

    const ABOUT: About =
        About::resource("openstack_networking_secgroup_v2", Upstream::Sdk, Loses::Nothing, "networking/SecGroup")
            .timeouts(Timeouts::minutes(10))
            .adds(&["timeouts.create", "timeouts.update"]);
    const REST: Rest = Rest::object(&Neutron::objects(neutron::SECURITY_GROUPS), MARKED)
        .held(Held::by(&[&Ports(Users::by(neutron::PORTS, "security_groups"))]).outlived().advising(BY_NAME));

    async fn create(&mut self, cx: &Cx) -> Result<()> {
        let mut job = Job::open(self, Purpose::Create, cx).await?;
        let group = job.send_create(self).await?;
        if self.delete_default_rules.is_true() {
            // Some back ends add their rules after they have made the reply.
            let current = job.remote.get(text(&group["id"])).await?;
            let rules = self.collection_of(cx, neutron::SECURITY_GROUP_RULES).await?;
            for rule in items(&current["security_group_rules"]) {
                rules.delete(text(&rule["id"])).await.or_absent().at("delete_default_rules")?;
            }
        }
        job.finish(self, group).await
    }
}

impl Listable for SecurityGroup {
    type Filter = search::Filter;

    async fn list(filter: Self::Filter, cx: &Cx) -> Result<Vec<Self>> {
        search::list(&filter, cx).await
    }
}

/// Finds the one security group that matches all arguments.
#[derive(Model)]
pub struct SecurityGroupLookup {
    #[tf(flatten, computed, except = ["delete_default_rules"], with = (["stateful"], Attribute::unsent))]
    #[tf(filters = ["region", "name", "description", "tenant_id", "tags", "stateful"])]
    group: SecurityGroup,
    /// The group's id.
    #[tf(optional, computed, wire = "id")]
    secgroup_id: Field<String>,
}

impl Lookup for SecurityGroupLookup {
    type Client = Session;

    const ABOUT: About =
        About::data_source("openstack_networking_secgroup_v2", Upstream::Sdk, "networking/getSecGroup")
            .optional_upstream(&["description", "name", "secgroup_id", "tags"])
            .unfilled_upstream(&["secgroup_id", "tags"]);
    const DIALECT: &'static dyn Dialect = &Neutron::objects(neutron::SECURITY_GROUPS);

    fn matches(&self, group: &Json) -> bool {
        // Without the extension, every group is stateful.
        search::flag_matches(&self.group.stateful, group.get("stateful").unwrap_or(&Json::Bool(true)))
    }
}
