//! `openstack_lb_member_v2`

use super::common::Common;
use super::dialect::Octavia;
use crate::clients::openstack::octavia;
use crate::providers::openstack::shared::prelude::*;

/// Where a member is, and how it is checked.
#[derive(Model)]
pub struct Backend {
    /// The server's IP address.
    #[tf(required, check = check::ip_address(), same_as = address::same)]
    pub address: Field<String>,
    /// The port that the server listens on.
    #[tf(required, range = 1..=65535)]
    pub protocol_port: Field<i64>,
    /// The subnet through which the server is reached. Defaults to that of the virtual IP.
    #[tf(optional, omit_empty)]
    subnet_id: Field<String>,
    /// Whether the server gets connections only when all others are down.
    #[tf(optional, omit_empty)]
    backup: Field<bool>,
    /// The address that the health monitor checks, if not `address`.
    #[tf(optional, clear_with_null, check = address::ip(), same_as = address::same)]
    monitor_address: Field<String>,
    /// The port that the health monitor checks, if not `protocol_port`.
    #[tf(optional, clear_with_null, range = 0..=65535)]
    monitor_port: Field<i64>,
}

/// One server in a pool.
#[derive(Model)]
pub struct Member {
    #[tf(flatten, except = ["description"])]
    common: Common,
    /// The pool.
    #[tf(required, replace, non_empty, local)]
    pool_id: Field<String>,
    #[tf(flatten, with = (["address", "protocol_port", "subnet_id"], Attribute::replace))]
    backend: Backend,
    /// The server's share of the connections, 1 by default. With 0 it gets no new ones.
    #[tf(optional, computed, range = 0..=256)]
    weight: Field<i64>,
}

impl Managed for Member {
    type Client = Session;

    const ABOUT: About =
        About::resource("openstack_lb_member_v2", Upstream::Sdk, Loses::Nothing, "loadbalancer/Member")
            .deleted_first()
            .identity(&["pool_id", "id"])
            .import_id("POOL_ID/MEMBER_ID")
            .timeouts(Timeouts::minutes(10));
    const REST: Rest = Rest::object(
        &Octavia { kind: octavia::MEMBERS, anchors: &[("pool_id", octavia::POOLS)] },
        Proof::Unique(&["address", "protocol_port"]),
    )
    .found_by(&["protocol_port"]);
}
