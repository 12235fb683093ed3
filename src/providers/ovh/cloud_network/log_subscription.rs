//! `ovh_cloud_project_region_loadbalancer_log_subscription` and its data sources.

use super::parts::{InRegion, without_update};
use crate::providers::ovh::flat::{Answer, Indirect};
use crate::providers::ovh::prelude::*;

const PATH: &str =
    "cloud/project/{service_name}/region/{region_name}/loadbalancing/loadbalancer/{loadbalancer_id}/log/subscription";
const SUBSCRIPTIONS: Indirect = Indirect::new(Flat::new(PATH, "subscriptionId"), Answer::LogOperation);

/// Sends a load balancer's logs to a stream of the Logs Data Platform.
#[derive(Model)]
#[tf(camel_case)]
pub struct Subscription {
    /// The subscription's id.
    #[tf(reads = "subscriptionId")]
    id: Field<String>,
    #[tf(flatten, except = ["id"])]
    place: InRegion,
    /// The load balancer's id.
    #[tf(required, replace, local, non_empty)]
    loadbalancer_id: Field<String>,
    /// Which logs are sent, such as `haproxy`.
    #[tf(required, replace, non_empty)]
    kind: Field<String>,
    /// The id of the stream that receives them.
    #[tf(required, replace, non_empty)]
    stream_id: Field<String>,
    /// The subscription's id.
    subscription_id: Field<String>,
    /// The Logs Data Platform service that the stream belongs to.
    #[tf(reads = "serviceName")]
    ldp_service_name: Field<String>,
    /// The operation of that service that made the subscription. An import does not know it.
    #[tf(local)]
    operation_id: Field<String>,
    /// What the logs' source is called.
    #[tf(reads = "resource.name")]
    resource_name: Field<String>,
    /// What kind of thing the source is.
    #[tf(reads = "resource.type")]
    resource_type: Field<String>,
    /// When the subscription was made.
    created_at: Field<String>,
    /// When it last changed.
    updated_at: Field<String>,
}

impl Managed for Subscription {
    type Client = Api;

    const ABOUT: About = About::resource(
        "ovh_cloud_project_region_loadbalancer_log_subscription",
        Upstream::Sdk,
        Loses::Nothing,
        "CloudProject/RegionLoadBalancerLogSubscription",
    )
    .identity(&[PROJECT, "region_name", "loadbalancer_id", "id"])
    .timeouts(without_update(20))
    .adds(&["timeouts"])
    .immutable();
    const REST: Rest = Rest::object(&SUBSCRIPTIONS, Proof::None);

    async fn create(&mut self, cx: &Context<Api>) -> Result<()> {
        let mut job = Job::open(self, Purpose::Create, cx).await?;
        let latest = job.send_create(self).await?;
        self.operation_id = transport::json::text(&latest["operationId"]).into();
        job.finish(self, latest).await
    }
}

/// Reads a subscription to a load balancer's logs.
#[derive(Model)]
pub struct SubscriptionLookup {
    #[tf(flatten, computed, except = ["operation_id"], filters = [PROJECT])]
    #[tf(with = (["region_name", "loadbalancer_id", "subscription_id"], Attribute::required))]
    subscription: Subscription,
}

impl Lookup for SubscriptionLookup {
    type Client = Api;

    const ABOUT: About = About::data_source(
        "ovh_cloud_project_region_loadbalancer_log_subscription",
        Upstream::Sdk,
        "CloudProject/getRegionLoadBalancerLogSubscription",
    );
    const DIALECT: &'static dyn Dialect = &SUBSCRIPTIONS;
    const KEY: Option<&'static str> = Some("subscription_id");
}

/// Lists the subscriptions to a load balancer's logs.
#[derive(Model)]
pub struct SubscriptionList {
    /// A checksum of the ids.
    id: Field<String>,
    #[tf(flatten, only = [PROJECT, "region_name", "loadbalancer_id"])]
    subscription: Subscription,
    /// Only those to this kind of log.
    #[tf(optional, local, sends = "kind")]
    kind: Field<String>,
    /// The subscriptions' ids, sorted.
    #[tf(reads = "items")]
    subscription_ids: Field<Vec<String>>,
}

impl Lookup for SubscriptionList {
    type Client = Api;

    const ABOUT: About = About::data_source(
        "ovh_cloud_project_region_loadbalancer_log_subscriptions",
        Upstream::Sdk,
        "CloudProject/getRegionLoadBalancerLogSubscriptions",
    );
    const DIALECT: &'static dyn Dialect = &Reading::list(PATH).checksum_id("subscriptionId").parameters(&["kind"]);

    fn take(&mut self, found: Found) -> Result<()> {
        self.absorb(&found.only()?)?;
        if let Some(ids) = self.subscription_ids.get_mut() {
            ids.sort();
        }
        Ok(())
    }
}
