//! `openstack_networking_subnetpool_v2`

use crate::providers::openstack::shared::holders::Users;
use ipnet::IpNet;

use super::common::{Common, FIXED_TIMEOUTS, MARKED, Revision};
use super::dialect::Neutron;
use crate::clients::openstack::neutron;
use crate::providers::openstack::shared::prelude::*;

/// Address ranges from which Neutron gives out subnets that do not overlap.
#[derive(Model)]
pub struct SubnetPool {
    #[tf(flatten, except = ["tenant_id"])]
    common: Common,
    #[tf(flatten)]
    owner: Owner,
    /// The pool's name. It need not be unique.
    #[tf(required)]
    name: Field<String>,
    /// The ranges, in CIDR notation and of one IP version. A pool can grow, but not shrink.
    #[tf(required, check = address::ip_or_prefix(), same_if = cover_the_same)]
    prefixes: Field<Vec<String>>,
    /// The IP version of `prefixes`.
    #[tf(optional, computed, unsent, recorded, check = address::ip_version())]
    ip_version: Field<i64>,
    /// The prefix length of a subnet that asks for none. Defaults to `min_prefixlen`.
    #[tf(optional, computed)]
    default_prefixlen: Field<i64>,
    /// The shortest prefix that a subnet may have: by default 8, or 64 for IPv6.
    #[tf(optional, computed)]
    min_prefixlen: Field<i64>,
    /// The longest prefix that a subnet may have: by default 32, or 128 for IPv6.
    #[tf(optional, computed)]
    max_prefixlen: Field<i64>,
    /// How much one project may take: a number of IPv4 addresses, or of IPv6 /64 networks.
    #[tf(optional, range = 0..)]
    default_quota: Field<i64>,
    /// The address scope that the pool is in.
    #[tf(optional, clear_with_null)]
    address_scope_id: Field<String>,
    /// Whether all projects may use the pool. Needs an administrator, and Neutron refuses to change it later.
    #[tf(optional, computed, optional_upstream)]
    shared: Field<bool>,
    /// Whether it is the cloud's default pool for its IP version. Needs an administrator.
    #[tf(optional, omit_empty)]
    is_default: Field<bool>,
    #[tf(flatten)]
    revision: Revision,
}

/// Neutron sorts the ranges and joins neighbours.
fn cover_the_same(one: &Value, other: &Value) -> bool {
    let joined = |prefixes: &Value| {
        let parsed: Option<Vec<_>> = prefixes.items().iter().map(|it| address::parse(it.as_str()?)).collect();
        parsed.map(|prefixes| IpNet::aggregate(&prefixes))
    };
    joined(one).is_some_and(|one| Some(one) == joined(other))
}

impl Managed for SubnetPool {
    type Client = Session;

    const ABOUT: About =
        About::resource("openstack_networking_subnetpool_v2", Upstream::Sdk, Loses::Nothing, "networking/SubnetPool")
            .timeouts(FIXED_TIMEOUTS)
            .uses(&[("address_scope_id", "openstack_networking_addressscope_v2")]);
    const REST: Rest = Rest::object(&Neutron::objects(neutron::SUBNET_POOLS), MARKED).held(
        Held::by(&[&Users::by(neutron::SUBNETS, "subnetpool_id")])
            .refused(|it| neutron::is_fault(it, &["SubnetPoolDeleteError"])),
    );

    fn validate(&self, diagnostics: &mut Diagnostics) {
        let mut versions = self.prefixes.items().iter().filter_map(|it| address::parse(it)).map(address::version);
        if self.ip_version.get().is_some_and(|stated| versions.any(|version| version != *stated)) {
            diagnostics.invalid("ip_version", "`ip_version` is not that of the `prefixes`.");
        }
    }
}

/// Finds the one subnet pool that matches all arguments.
#[derive(Model)]
pub struct SubnetPoolLookup {
    #[tf(flatten, computed, except = ["value_specs"], with = (["prefixes"], Attribute::set))]
    #[tf(filters = ["region", "name", "description", "project_id", "tags", "shared", "is_default", "ip_version"])]
    #[tf(filters = ["address_scope_id", "default_quota", "default_prefixlen", "min_prefixlen", "max_prefixlen"])]
    pool: SubnetPool,
}

impl Lookup for SubnetPoolLookup {
    type Client = Session;

    const ABOUT: About =
        About::data_source("openstack_networking_subnetpool_v2", Upstream::Sdk, "networking/getSubnetPool")
            .optional_upstream(&["tags"])
            .unfilled_upstream(&["tags"]);
    const DIALECT: &'static dyn Dialect = &Neutron::objects(neutron::SUBNET_POOLS);
}
