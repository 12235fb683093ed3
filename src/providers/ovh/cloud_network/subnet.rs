//! `ovh_cloud_project_network_private_subnet` and its data source.

use super::parts::Scope;
use crate::engine::Remains;
use crate::providers::ovh::prelude::*;
use crate::transport::json::merged;

const PATH: &str = "cloud/project/{service_name}/network/private/{network_id}/subnet";
const SUBNETS: Flat = Flat::new(PATH, "id").listed_only();

/// A range of addresses in one region of a private network.
#[derive(Model)]
#[tf(camel_case)]
pub struct Subnet {
    #[tf(flatten)]
    project: InProject,
    /// The private network's id, such as `pn-10042_12`.
    #[tf(required, replace, local, non_empty)]
    network_id: Field<String>,
    #[tf(flatten, each = Attribute::replace)]
    #[tf(with = (["region", "network", "start", "end"], Attribute::required), with = (["dhcp"], |it| it.default(false)))]
    pool: Pool,
    /// Leaves the subnet without a gateway address, so that it gives no default route.
    #[tf(default = false, replace)]
    no_gateway: Field<bool>,
    /// The gateway's address, if there is one.
    gateway_ip: Field<String>,
    /// The subnet's prefix.
    cidr: Field<String>,
    /// The ranges from which addresses are given out.
    #[tf(set)]
    ip_pools: Field<Vec<Pool>>,
}

#[derive(Model)]
struct Pool {
    /// The region, which the network must reach.
    #[tf(non_empty)]
    region: Field<String>,
    /// The prefix that the range lies in, such as `10.0.0.0/24`.
    #[tf(check = check::cidr(), apply = spelling::address)]
    network: Field<String>,
    /// The first address to give out.
    #[tf(check = check::ip_address(), apply = spelling::address)]
    start: Field<String>,
    /// The last address to give out.
    #[tf(check = check::ip_address(), apply = spelling::address)]
    end: Field<String>,
    /// Whether addresses are announced by DHCP.
    dhcp: Field<bool>,
}

impl Managed for Subnet {
    type Client = Api;

    const ABOUT: About = About::resource(
        "ovh_cloud_project_network_private_subnet",
        Upstream::Sdk,
        Loses::Nothing,
        "CloudProject/NetworkPrivateSubnet",
    )
    .identity(&[PROJECT, "network_id", "id"])
    .timeouts(Timeouts { delete: Some(5), ..Timeouts::NONE })
    .adds(&["timeouts"])
    .immutable();
    /// The ports of what has just been deleted stay for a while, and the API says no more of that than 400.
    const REST: Rest = Rest::object(&SUBNETS, Proof::None)
        .held(Held::by(&[&Remains]).refused(|it| matches!(it.status, Some(400 | 409))));

    /// The arguments come back as a pool. Other tools may have put further ones before it.
    fn take(&mut self, object: &Json) -> Result<()> {
        let pools = transport::json::items(&object["ipPools"]);
        let pool = pools.iter().find(|it| it["start"] == self.pool.start.text()).or(pools.first());
        let lacks_gateway = transport::json::text(&object["gatewayIp"]).is_empty();
        let arguments = merged(json!({ "noGateway": lacks_gateway }), pool.cloned().unwrap_or_default());
        Ok(self.absorb(&merged(arguments, object.clone()))?)
    }
}

#[derive(Model)]
#[tf(camel_case)]
struct Listed {
    #[tf(flatten, computed, only = ["id", "cidr", "gateway_ip"])]
    subnet: Subnet,
    /// Whether addresses are announced by DHCP.
    dhcp_enabled: Field<bool>,
    /// The ranges from which addresses are given out.
    ip_pools: Field<Vec<Pool>>,
}

/// Lists the subnets of a private network, in all its regions.
#[derive(Model)]
pub struct SubnetList {
    #[tf(flatten, only = [PROJECT])]
    scope: Scope,
    /// The private network's id, such as `pn-10042_12`.
    #[tf(required, local, non_empty)]
    network_id: Field<String>,
    /// The subnets.
    #[tf(set, reads = "items")]
    subnets: Field<Vec<Listed>>,
}

impl Lookup for SubnetList {
    type Client = Api;

    const ABOUT: About = About::data_source(
        "ovh_cloud_project_network_private_subnets",
        Upstream::Framework,
        "CloudProject/getNetworkPrivateSubnets",
    );
    const DIALECT: &'static dyn Dialect = &Reading::list(PATH);
}
