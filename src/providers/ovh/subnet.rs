//! `ovh_cloud_network_private_vrack_subnet`.

use super::kind::PROJECT;
use super::prelude::*;

/// A range of addresses in a private network.
#[derive(Model)]
#[tf(camel_case)]
pub struct Subnet {
    #[tf(flatten)]
    header: Header,
    #[tf(flatten)]
    tasks: Tasks,
    #[tf(flatten)]
    region: Region,
    /// The `ovh_cloud_network_private_vrack` that holds the subnet.
    #[tf(required, replace, local, non_empty)]
    network_id: Field<String>,
    /// The range, such as `10.0.0.0/24`.
    #[tf(required, replace, apply = spelling::address, check = check::cidr())]
    cidr: Field<String>,
    /// The subnet's name.
    #[tf(required, non_empty)]
    name: Field<String>,
    /// Free text.
    #[tf(optional, omit_empty)]
    description: Field<String>,
    /// Whether instances get their addresses by DHCP.
    #[tf(optional, computed, exact, nullable)]
    dhcp_enabled: Field<bool>,
    /// The name servers that DHCP announces, in order.
    #[tf(apply = spelling::list, apply = spelling::address, check = check::ip_address())]
    dns_nameservers: Field<Vec<String>>,
    /// The address of the default route. OVHcloud picks one by default.
    #[tf(optional, computed, nullable, omit_empty, apply = spelling::address, check = check::ip_address().or_empty())]
    gateway_ip: Field<String>,
    /// The parts of the range that OVHcloud may hand out.
    #[tf(optional, computed, unordered)]
    allocation_pools: Field<Vec<Pool>>,
    /// The subnet as OVHcloud observes it.
    #[tf(volatile)]
    current_state: Field<Observed>,
}

#[derive(Model)]
#[tf(each = spelling::address)]
struct Pool {
    /// The first address.
    #[tf(optional, computed, check = check::ip_address())]
    start: Field<String>,
    /// The last address.
    #[tf(optional, computed, check = check::ip_address())]
    end: Field<String>,
}

#[derive(Model)]
#[tf(camel_case)]
struct Observed {
    /// The name in effect.
    name: Field<String>,
    /// The description in effect.
    description: Field<String>,
    /// The range in effect.
    cidr: Field<String>,
    /// Whether DHCP is on.
    dhcp_enabled: Field<bool>,
    /// The name servers being announced.
    dns_nameservers: Field<Vec<String>>,
    /// The default route being announced.
    gateway_ip: Field<String>,
    /// The ranges that addresses are handed out from.
    allocation_pools: Field<Vec<Pool>>,
    /// Further routes being announced.
    host_routes: Field<Vec<Route>>,
    /// Where the subnet is.
    location: Field<Location>,
}

#[derive(Model)]
#[tf(camel_case)]
struct Route {
    /// The prefix that the route leads to.
    destination: Field<String>,
    /// The router to send its traffic to.
    next_hop: Field<String>,
}

impl Kind for Subnet {
    const ONE: About = About::data_source(
        "ovh_cloud_network_private_vrack_subnet",
        Upstream::Framework,
        "index/getCloudNetworkPrivateVrackSubnet",
    );
    const LIST: (About, &'static str) = (
        About::data_source(
            "ovh_cloud_network_private_vrack_subnets",
            Upstream::Framework,
            "index/getCloudNetworkPrivateVrackSubnets",
        ),
        "subnets",
    );
    const ROUTE: &'static str = "network/{}/subnet";
    const IDENTITY: &'static [&'static str] = &[PROJECT, "network_id", "id"];
}

impl Enveloped for Subnet {
    const ABOUT: About = About::resource(
        "ovh_cloud_network_private_vrack_subnet",
        Upstream::Framework,
        Loses::Nothing,
        "index/CloudNetworkPrivateVrackSubnet",
    )
    .deleted_first()
    .identity(Self::IDENTITY)
    .timeouts(Timeouts::minutes(60));
}
