//! `ovh_cloud_network_private_vrack_subnet`.

use super::prelude::*;

/// A range of addresses in a private network.
#[derive(Model)]
#[tf(camel_case)]
pub struct Subnet {
    #[tf(flatten)]
    header: Header,
    #[tf(flatten)]
    tasks: Tasks,
    #[tf(flatten, with = (["availability_zone"], fixed_zone))]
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
    #[tf(nullable)]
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
    host_routes: Field<Vec<HostRoute>>,
    /// Where the subnet is.
    #[tf(apply = Location::with_nulls)]
    location: Field<Location>,
}

#[derive(Model)]
#[tf(camel_case)]
struct HostRoute {
    /// The prefix that the route leads to.
    destination: Field<String>,
    /// The router to send its traffic to.
    next_hop: Field<String>,
}

/// Upstream does not replace a subnet for its zone, and stores a changed one that it never sends.
fn fixed_zone(mut zone: Attribute) -> Attribute {
    zone.description = "The zone, in a region that has several. It cannot be changed.".into();
    zone.forces_replacement = false;
    zone.unsent()
}

impl Kind for Subnet {
    const ROUTE: Route = Route::enveloped("network/{network_id}/subnet").identity(&[PROJECT, "network_id", "id"]);
    const ONE: About = source("ovh_cloud_network_private_vrack_subnet", "index/getCloudNetworkPrivateVrackSubnet")
        .adds(&["current_state.location.availability_zone", "current_tasks", "location.availability_zone"]);
    const LIST: (About, &'static str) = (
        source("ovh_cloud_network_private_vrack_subnets", "index/getCloudNetworkPrivateVrackSubnets").adds(&[
            "subnets.current_state.location.availability_zone",
            "subnets.current_tasks",
            "subnets.location.availability_zone",
        ]),
        "subnets",
    );
}

impl Managed for Subnet {
    type Client = Api;

    const ABOUT: About = Self::ROUTE
        .about("ovh_cloud_network_private_vrack_subnet", Loses::Nothing, "index/CloudNetworkPrivateVrackSubnet")
        .deleted_first()
        .optional_upstream(&["availability_zone", "dns_nameservers"]);
    const REST: Rest = Rest::object(&Self::ROUTE, Proof::None).hooks_apply(&["availability_zone"]);

    fn amend_creation(&self, body: &mut Json) {
        if let Some(zone) = self.region.availability_zone.non_empty() {
            body["location"]["availabilityZone"] = zone.into();
        }
    }

    fn take(&mut self, object: &Json) -> Result<()> {
        let stored = self.region.availability_zone.non_empty().map(str::to_owned);
        self.absorb(object)?;
        stored.into_iter().for_each(|zone| self.region.availability_zone.set(zone));
        Ok(())
    }

    async fn update(&mut self, prior: &Self, cx: &Context<Api>) -> Result<()> {
        let [from, to] = [prior, self].map(|subnet| subnet.region.availability_zone.non_empty());
        if to.is_some() && to != from {
            let problem = "A subnet cannot move to another zone. Keep the zone, or make a new subnet with `-replace`.";
            return Err(Error::new(problem).at("availability_zone"));
        }
        engine::update(self, prior, cx).await
    }
}
