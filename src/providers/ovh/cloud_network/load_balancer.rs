//! `ovh_cloud_project_loadbalancer` and its data sources.

use super::gateway::MODELS;
use super::listener::Listener;
use super::parts::{InRegion, Scope, until_shown};
use crate::providers::ovh::flat::{Answer, Indirect};
use crate::providers::ovh::prelude::*;

const PATH: &str = "cloud/project/{service_name}/region/{region_name}/loadbalancing/loadbalancer";
const STATUS: Status =
    Status { field: "provisioningStatus", ready: &["active"], failed: &["error"], gone: &["deleted"] };
const LOAD_BALANCERS: Indirect = Indirect::new(Flat::new(PATH, "id").status(STATUS), Answer::Operation);

/// A load balancer in a private network, made together with its listeners and pools.
#[derive(Model)]
#[tf(camel_case)]
pub struct LoadBalancer {
    #[tf(flatten)]
    place: InRegion,
    /// The load balancer's name.
    #[tf(optional, computed)]
    name: Field<String>,
    /// What the load balancer is for.
    #[tf(optional, unreadable)]
    description: Field<String>,
    /// Its size, from `ovh_cloud_project_loadbalancer_flavors`.
    #[tf(required, non_empty)]
    flavor_id: Field<String>,
    /// Where it is connected. What is made for it here stays when it is deleted.
    #[tf(required, replace)]
    network: Field<Network>,
    /// The ports that it serves. Changes that are made outside are not followed.
    #[tf(optional, replace, unreadable)]
    listeners: Field<Vec<Listener>>,
    /// Its public address, if it has one.
    floating_ip: Field<FloatingIp>,
    /// Its address in the private network.
    vip_address: Field<String>,
    /// The OpenStack id of that network.
    vip_network_id: Field<String>,
    /// The subnet that the address is in.
    vip_subnet_id: Field<String>,
    /// The region that it is in.
    region: Field<String>,
    /// How it serves: `online`, `offline`, `degraded`, `draining`, `noMonitor` or `error`.
    #[tf(volatile)]
    operating_status: Field<String>,
    /// `active`, `creating`, `updating`, `deleting` or `error`.
    #[tf(volatile)]
    provisioning_status: Field<String>,
    /// When it was created.
    created_at: Field<String>,
    /// When it last changed.
    #[tf(volatile)]
    updated_at: Field<String>,
}

#[derive(Model)]
struct FloatingIp {
    /// The floating IP's id.
    id: Field<String>,
    /// The address.
    ip: Field<String>,
}

#[derive(Model)]
struct Network {
    /// The private network, and the way from there to the internet.
    #[tf(required)]
    private: Field<Private>,
}

#[derive(Model)]
#[tf(camel_case)]
struct Private {
    /// The subnet that the load balancer gets its address in.
    #[tf(required)]
    network: Field<Attachment>,
    /// An existing floating IP to give it.
    #[tf(optional, unreadable)]
    floating_ip: Field<Existing>,
    /// Makes a floating IP for it.
    #[tf(optional, unreadable)]
    floating_ip_create: Field<NewFloatingIp>,
    /// The subnet's gateway, which a floating IP needs.
    #[tf(optional, unreadable)]
    gateway: Field<Existing>,
    /// Makes a gateway for the subnet.
    #[tf(optional, unreadable)]
    gateway_create: Field<NewGateway>,
}

#[derive(Model)]
#[tf(camel_case)]
pub struct Attachment {
    /// The network's OpenStack id in the region.
    #[tf(required)]
    id: Field<String>,
    /// The subnet's id.
    #[tf(required)]
    subnet_id: Field<String>,
}

#[derive(Model)]
pub struct Existing {
    /// Its id.
    #[tf(optional)]
    id: Field<String>,
}

#[derive(Model)]
pub struct NewFloatingIp {
    /// What the address is for.
    #[tf(optional)]
    description: Field<String>,
}

#[derive(Model)]
pub struct NewGateway {
    /// The gateway's name.
    #[tf(optional)]
    name: Field<String>,
    /// Its size, which decides its bandwidth.
    #[tf(optional, one_of = MODELS)]
    model: Field<String>,
}

impl Managed for LoadBalancer {
    type Client = Api;

    const ABOUT: About = About::resource(
        "ovh_cloud_project_loadbalancer",
        Upstream::Framework,
        Loses::Nothing,
        "CloudProject/LoadBalancer",
    )
    .identity(InRegion::IDENTITY)
    .optional_upstream(&[PROJECT])
    .timeouts(Timeouts::minutes(60))
    .adds(&["timeouts"]);
    const REST: Rest = Rest::object(&LOAD_BALANCERS, Proof::None);

    fn take(&mut self, object: &Json) -> Result<()> {
        self.absorb(object)?;
        if self.network.is_null() {
            let subnet = json!({ "id": self.vip_network_id.text(), "subnetId": self.vip_subnet_id.text() });
            self.network = Network::from_json(&json!({ "private": { "network": subnet } }))?.into();
        }
        Ok(())
    }

    /// Only an update takes a description, and only once the load balancer is ready.
    async fn create(&mut self, cx: &Context<Api>) -> Result<()> {
        let mut job = Job::open(self, Purpose::Create, cx).await?;
        let mut body = job.creation_body(self);
        let description = body.as_object_mut().and_then(|fields| fields.remove("description"));
        let latest = job.send_create_with(self, body).await?;
        if description.is_some() {
            let (id, whole) = (job.id(self), self.mutable_json());
            job.remote.finish(&id, Json::Null).await?;
            job.remote.edit(&id, &|_| Ok(Some(whole.clone()))).await?;
        }
        job.finish(self, latest).await
    }

    async fn update(&mut self, prior: &Self, cx: &Context<Api>) -> Result<()> {
        let job = Job::open_update(self, prior, cx).await?;
        job.send_update(self, prior).await?;
        let has_flavor = |live: &Json| live["flavorId"] == self.flavor_id.text();
        let live = until_shown(&*job.remote, &job.id(self), "its new flavor", has_flavor).await?;
        job.take(self, &live)
    }
}

#[derive(Model)]
struct Listed {
    #[tf(flatten, computed, except = [PROJECT, "region_name", "description", "network", "listeners"])]
    load_balancer: LoadBalancer,
}

/// Reads a load balancer.
#[derive(Model)]
pub struct LoadBalancerLookup {
    #[tf(flatten)]
    scope: Scope,
    #[tf(flatten, except = ["region"], with = (["id"], Attribute::required))]
    load_balancer: Listed,
}

impl Lookup for LoadBalancerLookup {
    type Client = Api;

    const ABOUT: About =
        About::data_source("ovh_cloud_project_loadbalancer", Upstream::Framework, "CloudProject/getLoadBalancer");
    const DIALECT: &'static dyn Dialect =
        &Reading::one("cloud/project/{service_name}/region/{region_name}/loadbalancing/loadbalancer/{id}");
}

/// Lists the load balancers of a region.
#[derive(Model)]
pub struct LoadBalancerList {
    #[tf(flatten)]
    scope: Scope,
    /// The load balancers.
    #[tf(set, reads = "items")]
    loadbalancers: Field<Vec<Listed>>,
}

impl Lookup for LoadBalancerList {
    type Client = Api;

    const ABOUT: About =
        About::data_source("ovh_cloud_project_loadbalancers", Upstream::Framework, "CloudProject/getLoadBalancers");
    const DIALECT: &'static dyn Dialect = &Reading::list(PATH);
}

#[derive(Model)]
struct Flavor {
    /// The value for a load balancer's `flavor_id`.
    id: Field<String>,
    /// The flavor's name, such as `small`.
    name: Field<String>,
    /// The region that offers it.
    region: Field<String>,
}

/// Lists the sizes of load balancer that a region offers.
#[derive(Model)]
pub struct FlavorList {
    #[tf(flatten)]
    scope: Scope,
    /// The flavors.
    #[tf(set, reads = "items")]
    flavors: Field<Vec<Flavor>>,
}

impl Lookup for FlavorList {
    type Client = Api;

    const ABOUT: About = About::data_source(
        "ovh_cloud_project_loadbalancer_flavors",
        Upstream::Framework,
        "CloudProject/getLoadBalancerFlavors",
    );
    const DIALECT: &'static dyn Dialect =
        &Reading::list("cloud/project/{service_name}/region/{region_name}/loadbalancing/flavor");
}
