//! `ovh_cloud_project_database_log_subscription` and its data source.

use super::parts::{ENGINES, IN_ENGINE, InEngine, engines};
use crate::providers::ovh::flat::{Answer, Indirect};
use crate::providers::ovh::prelude::*;
use crate::transport::json::text;

const SUBSCRIPTIONS: Flat =
    Flat::new("cloud/project/{service_name}/database/{engine}/{cluster_id}/log/subscription", "subscriptionId");

/// Sends a cluster's logs to a stream of Logs Data Platform.
#[derive(Model)]
#[tf(camel_case)]
pub struct Subscription {
    /// The id that OVHcloud gave the subscription.
    #[tf(reads = "subscriptionId")]
    id: Field<String>,
    #[tf(flatten, except = ["id"], with = engines(&ENGINES))]
    place: InEngine,
    /// The id of the stream that receives the logs.
    #[tf(required, replace, non_empty)]
    stream_id: Field<String>,
    /// Which logs are sent, such as `customer_logs`.
    #[tf(required, replace, non_empty)]
    kind: Field<String>,
    /// The Logs Data Platform service that has the stream.
    #[tf(sensitive, reads = "serviceName")]
    ldp_service_name: Field<String>,
    /// The id of that service's operation that made the subscription. Empty after an import.
    #[tf(unreadable)]
    operation_id: Field<String>,
    /// The name by which Logs Data Platform knows the cluster.
    #[tf(reads = "resource.name")]
    resource_name: Field<String>,
    /// The kind of product that it takes the cluster for.
    #[tf(reads = "resource.type")]
    resource_type: Field<String>,
    /// When the subscription was created.
    created_at: Field<String>,
    /// When it last changed.
    updated_at: Field<String>,
}

impl Managed for Subscription {
    type Client = Api;

    const ABOUT: About = About::resource(
        "ovh_cloud_project_database_log_subscription",
        Upstream::Sdk,
        Loses::Nothing,
        "CloudProjectDatabase/LogSubscription",
    )
    .identity(IN_ENGINE)
    .timeouts(Timeouts::minutes(20))
    .immutable();
    const REST: Rest = Rest::object(&Indirect::new(SUBSCRIPTIONS, Answer::LogOperation), Proof::None);

    async fn create(&mut self, cx: &Context<Api>) -> Result<()> {
        let mut job = Job::open(self, Purpose::Create, cx).await?;
        let latest = job.send_create(self).await?;
        self.operation_id.set(text(&latest["operationId"]));
        job.finish(self, latest).await
    }
}

/// Reads a subscription to a cluster's logs.
#[derive(Model)]
pub struct SubscriptionLookup {
    #[tf(flatten, except = ["operation_id"], computed, filters = [PROJECT])]
    #[tf(with = (["engine", "cluster_id", "id"], Attribute::required))]
    subscription: Subscription,
}

impl Lookup for SubscriptionLookup {
    type Client = Api;

    const ABOUT: About = About::data_source(
        "ovh_cloud_project_database_log_subscription",
        Upstream::Sdk,
        "CloudProjectDatabase/getDatabaseLogSubscription",
    );
    const DIALECT: &'static dyn Dialect = &SUBSCRIPTIONS;
    const KEY: Option<&'static str> = Some("id");
}
