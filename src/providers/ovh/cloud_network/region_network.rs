//! `ovh_cloud_project_region_network`.

use super::parts::{InRegion, take_keeping, without_update};
use super::regional_subnet::AddressRange;
use crate::providers::ovh::flat::{Answer, Indirect};
use crate::providers::ovh::prelude::*;
use crate::transport::json::{merged, text};

const NETWORKS: Indirect =
    Indirect::new(Flat::new("cloud/project/{service_name}/region/{region_name}/network", "id"), Answer::Operation);
const SUBNETS: Flat = Flat::new("cloud/project/{service_name}/region/{region_name}/network/{id}/subnet", "id");

/// A private network in one region, made together with its first subnet. Local Zones have only this kind.
#[derive(Model)]
#[tf(camel_case)]
pub struct RegionNetwork {
    #[tf(flatten)]
    place: InRegion,
    /// The network's name. A change that is made outside is not followed.
    #[tf(required, replace, non_empty)]
    name: Field<String>,
    /// The VLAN's number in the project's vRack. Leaving it out lets OVHcloud choose.
    #[tf(optional, computed, replace)]
    vlan_id: Field<i64>,
    /// The subnet that the network starts with. Changes that are made outside are not followed.
    #[tf(required, replace, unreadable)]
    subnet: Field<FirstSubnet>,
    /// The region that the network is in.
    region: Field<String>,
    /// `private` or `public`.
    visibility: Field<String>,
}

#[derive(Model)]
#[tf(camel_case)]
struct FirstSubnet {
    /// The subnet's prefix, such as `10.0.0.0/24`.
    #[tf(required)]
    cidr: Field<String>,
    /// `4` or `6`.
    #[tf(required)]
    ip_version: Field<i64>,
    /// Whether addresses are announced by DHCP.
    #[tf(required, reads = "dhcpEnabled")]
    enable_dhcp: Field<bool>,
    /// Whether the subnet has a gateway address, and so gives a default route.
    #[tf(required)]
    enable_gateway_ip: Field<bool>,
    /// The gateway's address. Defaults to the subnet's first.
    #[tf(optional, unreadable)]
    gateway_ip: Field<String>,
    /// The subnet's name.
    #[tf(optional, unreadable)]
    name: Field<String>,
    /// The name servers that DHCP announces.
    #[tf(optional, unreadable)]
    dns_name_servers: Field<Vec<String>>,
    /// Whether DHCP announces OVHcloud's resolver. Set it to `false` to use your own.
    #[tf(optional, exact, sends = "useDefaultPublicDNSResolver", unreadable)]
    use_default_public_dnsresolver: Field<bool>,
    /// The ranges from which addresses are given out. Without any, that is the whole subnet.
    #[tf(optional, unreadable)]
    allocation_pools: Field<Vec<Pool>>,
    /// The routes that DHCP announces.
    #[tf(optional, unreadable)]
    host_routes: Field<Vec<HostRoute>>,
}

#[derive(Model)]
struct Pool {
    #[tf(flatten, each = Attribute::optional)]
    range: AddressRange,
}

#[derive(Model)]
#[tf(camel_case)]
struct HostRoute {
    /// The prefix that the route leads to.
    #[tf(optional)]
    destination: Field<String>,
    /// The address of the router that takes its packets.
    #[tf(optional)]
    next_hop: Field<String>,
}

impl Managed for RegionNetwork {
    type Client = Api;

    const ABOUT: About = About::resource(
        "ovh_cloud_project_region_network",
        Upstream::Framework,
        Loses::Nothing,
        "CloudProject/RegionNetwork",
    )
    .identity(InRegion::IDENTITY)
    .optional_upstream(&[PROJECT])
    .timeouts(without_update(60))
    .adds(&["timeouts"])
    .immutable();
    const REST: Rest = Rest::object(&NETWORKS, Proof::None);

    fn take(&mut self, object: &Json) -> Result<()> {
        take_keeping(self, object, &["name"])
    }

    fn could_be(&self, object: &Json) -> bool {
        object["name"] == self.name.text()
    }

    /// An import takes the subnet if there is just one. Nothing tells which of several came with the network.
    async fn read(&mut self, cx: &Context<Api>) -> Result<Presence> {
        let presence = engine::read(self, cx).await?;
        if matches!(presence, Presence::Present) && self.subnet.is_null() {
            let subnets = SUBNETS.of(self, cx)?.objects.list(&[]).await?;
            if let [subnet] = subnets.as_slice() {
                let has_gateway = json!({ "enableGatewayIp": !text(&subnet["gatewayIp"]).is_empty() });
                self.subnet = FirstSubnet::from_json(&merged(has_gateway, subnet.clone()))?.into();
            }
        }
        Ok(presence)
    }
}
