//! `ovh_cloud_project_kube_log_subscription` and its data source.

use async_trait::async_trait;

use super::InCluster;
use super::waiting::TIME_TO_BEGIN;
use crate::clients::ovh::{Client, id_text};
use crate::engine::{Errand, Remote};
use crate::model::Object;
use crate::providers::ovh::flat::Opened;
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
    const REST: Rest = Rest::object(&Subscriptions, Proof::None);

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

/// A create answers with an operation of the stream's service, and only that names the subscription.
struct Subscriptions;

#[async_trait]
impl Dialect for Subscriptions {
    async fn open(&self, errand: Errand<'_>) -> Result<Box<dyn Remote>> {
        let client = errand.call.connected::<Api>()?.0.clone()?;
        Ok(Box::new(Subscribing { plain: SUBSCRIPTIONS.opened(errand)?, client }))
    }

    fn locate(&self, object: &mut Value, call: &Call) -> Result<()> {
        SUBSCRIPTIONS.locate(object, call)
    }

    fn plan(&self, schema: &Object, planned: &mut Value, prior: &Value, call: &Call) -> Result<()> {
        SUBSCRIPTIONS.plan(schema, planned, prior, call)
    }
}

struct Subscribing {
    plain: Opened,
    client: Client,
}

#[async_trait]
impl Remote for Subscribing {
    fn plain(&self) -> Option<&dyn Remote> {
        Some(&self.plain)
    }

    async fn create(&self, body: &Json) -> transport::Result<Json> {
        let reply = self.plain.objects.post(body).await?;
        let started: Json = reply.json()?;
        let named = id_text(&started["serviceName"]).zip(id_text(&started["operationId"]));
        let (service, id) = named.ok_or_else(|| reply.unusable("it names no operation"))?;
        let operations =
            self.client.collection("dbaas/logs/{service}/operation", "operationId", |_| service.clone())?;
        let poll = || async {
            let operation = operations.get(&id).await?;
            let state = operation["state"].as_str().unwrap_or_default();
            let has_ended = ["SUCCESS", "FAILURE", "REVOKED"].contains(&state);
            Ok(if has_ended { Progress::Done(operation) } else { Progress::Pending(state.to_owned()) })
        };
        // The create was accepted, so unless the operation says that it failed, the subscription may exist.
        let ended = wait::until(&format!("operation {id} of {service} to end"), poll).await;
        let ended = ended.map_err(|error| error.with_kind(ErrorKind::ReplyLost))?;
        if ended["state"] != "SUCCESS" {
            let message = format!("operation {id} of {service} ended in state {}", ended["state"]);
            return Err(transport::Error::new(ErrorKind::Other, message));
        }
        if self.id_of(&ended).is_empty() {
            Err(reply.unusable("its operation names no subscription"))
        } else {
            Ok(ended)
        }
    }

    fn id_of(&self, object: &Json) -> String {
        self.plain.id_of(object)
    }

    fn created_at<'a>(&self, object: &'a Json) -> Option<&'a str> {
        self.plain.created_at(object)
    }

    async fn finish(&self, id: &str, _latest: Json) -> transport::Result<Json> {
        self.get(id).await
    }
}
