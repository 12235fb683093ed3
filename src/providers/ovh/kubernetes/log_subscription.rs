//! `ovh_cloud_project_kube_log_subscription` and its data source.

use super::InCluster;
use super::waiting::TIME_TO_BEGIN;
use crate::providers::ovh::flat::{Answer, Indirect};
use crate::providers::ovh::prelude::*;

const NAME: &str = "ovh_cloud_project_kube_log_subscription";
const SUBSCRIPTIONS: Flat = Flat::new("cloud/project/{service_name}/kube/{kube_id}/log/subscription", "subscriptionId");

/// Sends a cluster's logs to a stream of Logs Data Platform.
#[derive(Model)]
#[tf(camel_case)]
pub struct Subscription {
    #[tf(flatten, with = (["id"], |id: Attribute| id.reads("subscriptionId")))]
    cluster: InCluster,
    /// Which logs are sent, such as `audit`.
    #[tf(required, replace, non_empty)]
    kind: Field<String>,
    /// The id of the stream that gets them.
    #[tf(required, replace, non_empty)]
    stream_id: Field<String>,
    /// The subscription's id.
    subscription_id: Field<String>,
    /// What the logs come from, as a list of one.
    #[tf(list)]
    resource: Field<Source>,
    /// When it was created.
    created_at: Field<String>,
    /// When it last changed.
    updated_at: Field<String>,
}

#[derive(Model)]
struct Source {
    /// Its name.
    name: Field<String>,
    /// The kind of service that it is.
    r#type: Field<String>,
}

impl Managed for Subscription {
    type Client = Api;

    const ABOUT: About = About::resource(NAME, Upstream::Sdk, Loses::Nothing, "index/CloudProjectKubeLogSubscription")
        .identity(&[PROJECT, "kube_id", "id"])
        .timeouts(Timeouts { update: None, ..Timeouts::minutes(20) })
        .immutable();
    const REST: Rest = Rest::object(&Indirect::new(SUBSCRIPTIONS, Answer::LogOperation), Proof::None);

    async fn create(&mut self, cx: &Context<Api>) -> Result<()> {
        engine::create(self, cx).await?;
        self.cluster.redeployed(TIME_TO_BEGIN, cx).await
    }

    async fn delete(&self, cx: &Context<Api>) -> Result<()> {
        engine::delete(self, cx).await?;
        self.cluster.redeployed(TIME_TO_BEGIN, cx).await
    }
}

/// Reads a subscription to a cluster's logs.
#[derive(Model)]
pub struct SubscriptionLookup {
    #[tf(flatten, computed, filters = ["service_name"], with = (["kube_id", "subscription_id"], Attribute::required))]
    subscription: Subscription,
}

impl Lookup for SubscriptionLookup {
    type Client = Api;

    const ABOUT: About = About::data_source(NAME, Upstream::Sdk, "index/getCloudProjectKubeLogSubscription");
    const DIALECT: &'static dyn Dialect = &SUBSCRIPTIONS;
    const KEY: Option<&'static str> = Some("subscription_id");
}
