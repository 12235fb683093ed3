//! `openstack_vpnaas_endpoint_group_v2`

use super::CONNECTIONS;
use super::{Part, about, parts};
use crate::clients::openstack::neutron;
use crate::providers::openstack::networking::common::MARKED;
use crate::providers::openstack::shared::holders::Users;
use crate::providers::openstack::shared::prelude::*;

/// The networks at one end of a site connection.
#[derive(Model)]
pub struct EndpointGroup {
    #[tf(flatten)]
    part: Part,
    /// What the endpoints are: `subnet` for the local end, and `cidr` for the peer's.
    #[tf(optional, computed, replace, one_of = ["cidr", "network", "router", "subnet", "vlan"])]
    r#type: Field<String>,
    /// The subnets' ids, or the networks in CIDR notation.
    #[tf(optional, replace, set)]
    endpoints: Field<Vec<String>>,
}

impl Managed for EndpointGroup {
    type Client = Session;

    const ABOUT: About = about("openstack_vpnaas_endpoint_group_v2", "vpnaas/EndpointGroup");
    const REST: Rest = Rest::object(&parts("vpn/endpoint-groups", "endpoint_group", "endpoint_groups"), MARKED).held(
        Held::by(&[&Users::by(CONNECTIONS, "local_ep_group_id"), &Users::by(CONNECTIONS, "peer_ep_group_id")])
            .refused(|it| neutron::is_fault(it, &["EndpointGroupInUse"])),
    );
}
