//! `ovh_cloud_project_network_private_subnet_v2`.

use super::parts::take_keeping;
use crate::engine::Remains;
use crate::providers::ovh::prelude::*;
use crate::transport::json::{merged, text};

const SUBNETS: Flat = Flat::new("cloud/project/{service_name}/region/{region}/network/{network_id}/subnet", "id");

/// An IPv4 subnet of a private network in one region, with its own routes and name servers.
#[derive(Model)]
#[tf(camel_case)]
pub struct RegionalSubnet {
    #[tf(flatten)]
    project: InProject,
    /// The region, which the network must reach.
    #[tf(required, replace, local, non_empty)]
    region: Field<String>,
    /// The network's OpenStack id in that region, as in its `regions_openstack_ids`.
    #[tf(required, replace, local, non_empty)]
    network_id: Field<String>,
    /// The subnet's name. A change that is made outside is not followed.
    #[tf(required, replace)]
    name: Field<String>,
    /// The subnet's prefix, such as `10.0.0.0/24`.
    #[tf(required, replace, check = check::cidr())]
    cidr: Field<String>,
    /// Whether addresses are announced by DHCP.
    #[tf(default = true, replace, sends = "enableDhcp", reads = "dhcpEnabled")]
    dhcp: Field<bool>,
    /// Whether the subnet has a gateway address, and so gives a default route.
    #[tf(default = true, replace)]
    enable_gateway_ip: Field<bool>,
    /// The gateway's address. Defaults to the subnet's first.
    #[tf(optional, computed, replace, check = check::ip_address())]
    gateway_ip: Field<String>,
    /// The name servers that DHCP announces. Defaults to OVHcloud's.
    #[tf(optional, computed, replace, wire = "dnsNameServers", check = check::ip_address())]
    dns_nameservers: Field<Vec<String>>,
    /// Whether DHCP announces OVHcloud's resolver. Set it to `false` to use your own.
    #[tf(optional, replace, exact, nullable, sends = "useDefaultPublicDNSResolver", unreadable)]
    use_default_public_dns_resolver: Field<bool>,
    /// A range from which addresses are given out. Without any, that is the whole subnet.
    #[tf(block, replace, unreadable)]
    allocation_pools: Field<Vec<AddressRange>>,
    /// A route that DHCP announces.
    #[tf(block, replace, sends = "hostRoutes", unreadable)]
    host_route: Field<Vec<HostRoute>>,
}

#[derive(Model)]
pub struct AddressRange {
    /// The first address.
    #[tf(required, check = check::ip_address())]
    start: Field<String>,
    /// The last address.
    #[tf(required, check = check::ip_address())]
    end: Field<String>,
}

#[derive(Model)]
struct HostRoute {
    /// The prefix that the route leads to.
    #[tf(required, check = check::cidr())]
    destination: Field<String>,
    /// The address of the router that takes its packets.
    #[tf(required, wire = "nextHop", check = check::ip_address())]
    nexthop: Field<String>,
}

impl Managed for RegionalSubnet {
    type Client = Api;

    const ABOUT: About = About::resource(
        "ovh_cloud_project_network_private_subnet_v2",
        Upstream::Sdk,
        Loses::Nothing,
        "CloudProject/NetworkPrivateSubnetV2",
    )
    .identity(&[PROJECT, "region", "network_id", "id"])
    .timeouts(Timeouts { delete: Some(5), ..Timeouts::NONE })
    .adds(&["timeouts"])
    .immutable();
    /// The ports of what has just been deleted stay for a while.
    const REST: Rest =
        Rest::object(&SUBNETS, Proof::None).held(Held::by(&[&Remains]).refused(|it| it.is(ErrorKind::Conflict)));

    fn amend_creation(&self, body: &mut Json) {
        body["ipVersion"] = 4.into();
    }

    fn take(&mut self, object: &Json) -> Result<()> {
        let has_gateway = json!({ "enableGatewayIp": !text(&object["gatewayIp"]).is_empty() });
        take_keeping(self, &merged(has_gateway, object.clone()), &["name"])
    }

    fn could_be(&self, object: &Json) -> bool {
        object["name"] == self.name.text()
    }
}
