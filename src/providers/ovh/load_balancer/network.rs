//! `ovh_iploadbalancing_vrack_network` and its data sources, and the addresses that servers see traffic come from.

use super::{Part, Service};
use crate::providers::ovh::prelude::*;
use crate::transport::http::Method;

const PATH: &str = "ipLoadbalancing/{service_name}/vrack/network";
const NETWORKS: Flat = Flat::new(PATH, "vrackNetworkId");

/// A private network in the load balancer's vRack, through which farms reach their servers.
#[derive(Model)]
#[tf(camel_case)]
pub struct Network {
    #[tf(flatten)]
    part: Part,
    /// The service name and the network's number, joined by `_`.
    #[tf(local)]
    id: Field<String>,
    /// The network's number.
    vrack_network_id: Field<i64>,
    /// The network's addresses, in CIDR notation.
    #[tf(required, replace, check = check::cidr())]
    subnet: Field<String>,
    /// The part of `subnet` that is set aside for the load balancer to connect from.
    #[tf(required, check = check::cidr())]
    nat_ip: Field<String>,
    /// The network's VLAN, or 0 for none. Leaving it out keeps the present one.
    #[tf(optional, computed)]
    vlan: Field<i64>,
    /// The numbers of farms to attach, besides those that name the network in their own `vrack_network_id`. Only for
    /// farms that are managed elsewhere, or that ignore changes to that argument.
    #[tf(optional, unordered, unsent, unreadable)]
    farm_id: Field<Vec<i64>>,
}

impl Managed for Network {
    type Client = Api;

    const ABOUT: About = About::resource(
        "ovh_iploadbalancing_vrack_network",
        Upstream::Sdk,
        Loses::Nothing,
        "IpLoadBalancing/VrackNetwork",
    )
    .identity(&["service_name", "vrack_network_id"])
    .deleted_first();
    const REST: Rest = Rest::object(&NETWORKS, Proof::None)
        .keyed_by("vrack_network_id")
        .id("{service_name}_{vrack_network_id}")
        .hooks_apply(&["farm_id"]);

    fn amend_creation(&self, body: &mut Json) {
        if !self.farm_id.items().is_empty() {
            body["farmId"] = self.farm_id.items().into();
        }
    }

    fn take(&mut self, network: &Json) -> Result<()> {
        self.absorb(network)?;
        if let Some(listed) = self.farm_id.get_mut() {
            let attached = attached_farms(network);
            listed.retain(|farm| attached.contains(farm));
        }
        Ok(())
    }

    async fn plan(&mut self, plan: &Plan<Self>) -> Result<()> {
        let Some(prior) = &plan.prior else { return Ok(()) };
        if self.subnet.is_known() && self.subnet.text() != prior.subnet.text() {
            let what = "This plan replaces the network, where upstream ignores `subnet`. To keep it, write its own.";
            plan.require_acceptance("subnet", what);
        }
        if self.farm_id.items().iter().any(|farm| !prior.farm_id.items().contains(farm)) {
            let what = "This plan attaches farms, where upstream ignores `farm_id`. To leave them be, remove it.";
            plan.require_acceptance("farm_id", what);
        }
        Ok(())
    }

    async fn update(&mut self, prior: &Self, cx: &Context<Api>) -> Result<()> {
        let mut job = Job::open_update(self, prior, cx).await?;
        let latest = job.send_update(self, prior).await?;
        let (id, wanted) = (job.id(self), self.farm_id.items());
        if wanted != prior.farm_id.items() {
            // The call replaces the whole list, in which other farms must stay.
            let mut farms = attached_farms(&job.remote.get(&id).await?);
            farms.retain(|farm| !prior.farm_id.items().contains(farm) && !wanted.contains(farm));
            farms.extend(wanted);
            NETWORKS.of(self, cx)?.act(Method::POST, &[&id, "updateFarmId"], &json!({ "farmId": farms })).await?;
        }
        job.finish(self, latest).await
    }
}

fn attached_farms(network: &Json) -> Vec<i64> {
    network["farmId"].as_array().into_iter().flatten().filter_map(|farm| farm["id"].as_i64()).collect()
}

/// Reads a private network of a load balancer.
#[derive(Model)]
pub struct NetworkLookup {
    /// The service name and the network's number, joined by `/`.
    id: Field<String>,
    #[tf(
        flatten,
        except = ["id", "farm_id"],
        computed,
        with = (["service_name", "vrack_network_id"], Attribute::required)
    )]
    network: Network,
}

impl Lookup for NetworkLookup {
    type Client = Api;

    const ABOUT: About =
        About::data_source("ovh_iploadbalancing_vrack_network", Upstream::Sdk, "IpLoadBalancing/getVrackNetwork");
    const DIALECT: &'static dyn Dialect =
        &Reading::one("ipLoadbalancing/{service_name}/vrack/network/{vrack_network_id}")
            .id("{service_name}/{vrack_network_id}");
}

/// Lists the private networks of a load balancer.
#[derive(Model)]
pub struct NetworkList {
    #[tf(flatten)]
    service: Service,
    /// The arguments, joined by `_`.
    id: Field<String>,
    /// Lists only those with these addresses, in CIDR notation.
    #[tf(optional, unreadable, check = check::cidr())]
    subnet: Field<String>,
    /// Lists only those in this VLAN.
    #[tf(optional, exact, unreadable, sends = "vlan")]
    vlan_id: Field<i64>,
    /// The networks' numbers.
    #[tf(reads = "items")]
    result: Field<Vec<i64>>,
}

impl Lookup for NetworkList {
    type Client = Api;

    const ABOUT: About =
        About::data_source("ovh_iploadbalancing_vrack_networks", Upstream::Sdk, "index/getVrackNetworks");
    const DIALECT: &'static dyn Dialect =
        &Reading::list(PATH).parameters(&["subnet", "vlan"]).id("{service_name}_{subnet}_{vlan_id}");
}

/// Lists the addresses from which a load balancer connects to servers outside a vRack, for their firewalls.
#[derive(Model)]
pub struct NatAddresses {
    #[tf(flatten)]
    service: Service,
    /// The addresses of each zone.
    #[tf(set, reads = "items")]
    nat_ips: Field<Vec<ZoneAddresses>>,
}

#[derive(Model)]
struct ZoneAddresses {
    /// The zone, such as `gra`.
    zone: Field<String>,
    /// Its networks, in CIDR notation.
    ip: Field<Vec<String>>,
}

impl Lookup for NatAddresses {
    type Client = Api;

    const ABOUT: About = source("ovh_iploadbalancing_nat_ips", "index/getIploadbalancingNatIps");
    const DIALECT: &'static dyn Dialect = &Reading::list("ipLoadbalancing/{service_name}/natIp");
}
