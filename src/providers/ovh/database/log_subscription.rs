//! `ovh_cloud_project_database_log_subscription` and its data source.

use async_trait::async_trait;

use super::parts::{ENGINES, IN_ENGINE, InEngine, engines};
use crate::clients::ovh::Client;
use crate::engine::Remote;
use crate::providers::ovh::flat::Opened;
use crate::providers::ovh::prelude::*;
use crate::transport::http::Method;

const KEY: &str = "subscriptionId";
const SUBSCRIPTIONS: Flat =
    Flat::new("cloud/project/{service_name}/database/{engine}/{cluster_id}/log/subscription", KEY);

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
    const REST: Rest = Rest::object(&SUBSCRIPTIONS, Proof::None);

    async fn create(&mut self, cx: &Context<Api>) -> Result<()> {
        let client = cx.client.0.clone()?;
        let remote = Subscribing { subscriptions: SUBSCRIPTIONS.of(self, cx)?, client: client.clone() };
        let mut job = Job::on(Box::new(remote), self, cx);
        let operation = job.send_create(self).await?;
        self.operation_id.set(operation["operationId"].as_str().unwrap_or_default());
        check_success(&follow(&client, &operation, |_| false).await?)?;
        let subscription = job.remote.get(self.id.text()).await?;
        job.finish(self, subscription).await
    }

    async fn delete(&self, cx: &Context<Api>) -> Result<()> {
        let (subscriptions, id) = (SUBSCRIPTIONS.of(self, cx)?, self.id.text());
        if let Some(operation) = subscriptions.objects.write(Method::DELETE, &[id], &Json::Null).await.or_absent()? {
            let ended = follow(&cx.client.0.clone()?, &operation, |_| false).await?;
            check_success(&ended)?;
        }
        Ok(subscriptions.gone(id).await?)
    }
}

/// A write is answered with an operation of the service that has the stream. Gives that once it has ended, or is
/// `enough`.
async fn follow(client: &Client, reply: &Json, enough: fn(&Json) -> bool) -> transport::Result<Json> {
    let (Some(service), Some(id)) = (reply["serviceName"].as_str(), reply["operationId"].as_str()) else {
        return Err(transport::Error::new(ErrorKind::Other, "OVHcloud's reply names no operation"));
    };
    let operations = client.collection("dbaas/logs/{service}/operation", "operationId", |_| service.to_owned())?;
    let poll = || async {
        let operation = operations.get(id).await?;
        let state = operation["state"].as_str().unwrap_or_default().to_owned();
        let is_over = ["SUCCESS", "FAILURE", "REVOKED"].contains(&state.as_str()) || enough(&operation);
        Ok(if is_over { Progress::Done(operation) } else { Progress::Pending(state) })
    };
    wait::until(&format!("operation {id} to end"), poll).await
}

fn check_success(operation: &Json) -> transport::Result<()> {
    let (id, state) = (&operation["operationId"], &operation["state"]);
    let failure = || format!("the operation {id} of Logs Data Platform ended in state {state}");
    if state == "SUCCESS" { Ok(()) } else { Err(transport::Error::new(ErrorKind::Other, failure())) }
}

/// Its create gives the operation, as soon as that names the subscription.
struct Subscribing {
    subscriptions: Opened,
    client: Client,
}

#[async_trait]
impl Remote for Subscribing {
    fn plain(&self) -> Option<&dyn Remote> {
        Some(&self.subscriptions)
    }

    fn id_of(&self, object: &Json) -> String {
        self.subscriptions.id_of(object)
    }

    fn created_at<'a>(&self, object: &'a Json) -> Option<&'a str> {
        self.subscriptions.created_at(object)
    }

    async fn create(&self, body: &Json) -> transport::Result<Json> {
        let reply = self.subscriptions.objects.post(body).await?;
        // The create was accepted, so unless the operation says that it failed, the subscription may exist.
        let operation = follow(&self.client, &reply.json()?, |operation| operation[KEY].is_string()).await;
        let operation = operation.map_err(|error| error.with_kind(ErrorKind::ReplyLost))?;
        if operation[KEY].is_string() {
            return Ok(operation);
        }
        check_success(&operation)?;
        Err(reply.unusable("its operation names no subscription"))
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
