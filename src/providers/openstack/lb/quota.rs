//! `openstack_lb_quota_v2`

use crate::clients::openstack::octavia;
use crate::providers::openstack::shared::prelude::*;
use crate::providers::openstack::shared::quota::{self, Holder};

/// A project's load balancer quotas; -1 is unlimited. A quota that is not named stays as it is, also when it is removed
/// from the configuration or the resource is destroyed. Needs an administrator.
#[derive(Model)]
pub struct Quota {
    #[tf(flatten)]
    holder: Holder,
    /// How many load balancers it may have.
    #[tf(apply = quota::limit, wire = "load_balancer")]
    loadbalancer: Field<i64>,
    /// How many listeners it may have.
    #[tf(apply = quota::limit)]
    listener: Field<i64>,
    /// How many pools it may have.
    #[tf(apply = quota::limit)]
    pool: Field<i64>,
    /// How many members it may have.
    #[tf(apply = quota::limit)]
    member: Field<i64>,
    /// How many health monitors it may have.
    #[tf(apply = quota::limit)]
    health_monitor: Field<i64>,
    /// How many L7 policies it may have.
    #[tf(apply = quota::limit, wire = "l7policy")]
    l7_policy: Field<i64>,
    /// How many L7 rules it may have.
    #[tf(apply = quota::limit, wire = "l7rule")]
    l7_rule: Field<i64>,
}

impl Managed for Quota {
    type Client = Session;

    const ABOUT: About = quota::about("openstack_lb_quota_v2", "loadbalancer/Quota");
    const REST: Rest = quota::rest(&octavia::QUOTAS);

    fn import(&mut self) -> Result<()> {
        self.holder.import()
    }
}
