//! `openstack_networking_quota_v2`

use crate::clients::openstack::neutron;
use crate::providers::openstack::shared::prelude::*;
use crate::providers::openstack::shared::quota::{self, Holder};

/// A project's network quotas; -1 is unlimited. A quota that is not named stays as it is, also when it is removed from
/// the configuration or the resource is destroyed. Needs an administrator.
#[derive(Model)]
pub struct Quota {
    #[tf(flatten)]
    holder: Holder,
    /// How many floating IPs it may have.
    #[tf(apply = quota::limit)]
    floatingip: Field<i64>,
    /// How many networks it may have.
    #[tf(apply = quota::limit)]
    network: Field<i64>,
    /// How many ports it may have.
    #[tf(apply = quota::limit)]
    port: Field<i64>,
    /// How many RBAC policies it may have.
    #[tf(apply = quota::limit)]
    rbac_policy: Field<i64>,
    /// How many routers it may have.
    #[tf(apply = quota::limit)]
    router: Field<i64>,
    /// How many security groups it may have.
    #[tf(apply = quota::limit)]
    security_group: Field<i64>,
    /// How many security group rules it may have.
    #[tf(apply = quota::limit)]
    security_group_rule: Field<i64>,
    /// How many subnets it may have.
    #[tf(apply = quota::limit)]
    subnet: Field<i64>,
    /// How many subnet pools it may have.
    #[tf(apply = quota::limit)]
    subnetpool: Field<i64>,
}

impl Managed for Quota {
    type Client = Session;

    const ABOUT: About = quota::about("openstack_networking_quota_v2", "networking/QuotaV2");
    const REST: Rest = quota::rest(&neutron::QUOTAS);

    fn import(&mut self) -> Result<()> {
        self.holder.import()
    }
}

/// A project's network quotas; -1 is unlimited. A member can read those of their own project.
#[derive(Model)]
pub struct QuotaLookup {
    #[tf(flatten, computed, filters = ["region"], with = (["project_id"], Attribute::required))]
    quota: Quota,
}

impl Lookup for QuotaLookup {
    type Client = Session;

    const ABOUT: About = About::data_source("openstack_networking_quota_v2", Upstream::Sdk, "networking/getQuotaV2");
    const DIALECT: &'static dyn Dialect = &neutron::QUOTAS;
    const KEY: Option<&'static str> = Some("project_id");

    fn take(&mut self, found: Found) -> Result<()> {
        self.quota.holder.name();
        Ok(self.absorb(&found.only()?)?)
    }
}
