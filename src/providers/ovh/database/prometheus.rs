//! A cluster's endpoint for Prometheus, and its data sources.

use super::cluster::CLUSTERS;
use super::parts::{InCluster, InEngine, Password, STATUS, engines, reset_password, set, wants_reset};
use crate::providers::ovh::prelude::*;

const MONGODB: Flat = Flat::new("cloud/project/{service_name}/database/mongodb", "id").status(STATUS);
const ENGINES_WITH_TARGETS: &[&str] =
    &["clickhouse", "kafka", "kafkaConnect", "kafkaMirrorMaker", "mysql", "opensearch", "postgresql", "valkey"];
const SWITCH: &str = "enablePrometheus";
const ENDPOINT: &str = "prometheus";

/// The rest of an endpoint's `Managed`, given the clusters that have it.
macro_rules! switched_on {
    ($clusters:ident) => {
        const REST: Rest = Rest::singleton(&$clusters, "cluster_id").hooks_apply(&["password_reset"]);

        fn removal(&self, live: &Json) -> Option<Json> {
            (live[SWITCH] != false).then(|| json!({ SWITCH: false }))
        }

        async fn create(&mut self, cx: &Context<Api>) -> Result<()> {
            enable(self, &$clusters, cx).await
        }

        async fn read(&mut self, cx: &Context<Api>) -> Result<Presence> {
            read(self, &$clusters, cx).await
        }

        async fn update(&mut self, prior: &Self, cx: &Context<Api>) -> Result<()> {
            if wants_reset(self, &prior.to_value()) { reset(self, &$clusters, cx).await } else { Ok(()) }
        }
    };
}

const fn about(name: &'static str, pulumi: &'static str) -> About {
    let timeouts = Timeouts { delete: Some(20), ..Timeouts::minutes(40) };
    About::resource(name, Upstream::Sdk, Loses::Nothing, pulumi).timeouts(timeouts).deleted_first()
}

async fn enable(endpoint: &mut impl Managed, clusters: &Flat, call: &Call) -> Result<()> {
    let job = Job::open(endpoint, Purpose::Create, call).await?;
    let id = job.id(endpoint);
    let latest = job.remote.edit(&id, &|live| Ok((live[SWITCH] != true).then(|| json!({ SWITCH: true })))).await?;
    set(endpoint, "id", id.as_str());
    job.remote.finish(&id, latest).await?;
    // Only a reset shows a password.
    reset(endpoint, clusters, call).await
}

async fn reset(endpoint: &mut impl Managed, clusters: &Flat, call: &Call) -> Result<()> {
    let id = endpoint.to_value().get("cluster_id").as_id_part();
    reset_password(endpoint, clusters, &[&id, ENDPOINT], call).await
}

async fn read(endpoint: &mut impl Managed, clusters: &Flat, call: &Call) -> Result<Presence> {
    let (clusters, id) = (clusters.of(endpoint, call)?.objects, endpoint.to_value().get("cluster_id").as_id_part());
    if clusters.get(&id).await.or_absent()?.is_none_or(|cluster| cluster[SWITCH] == false) {
        return Ok(Presence::Gone);
    }
    endpoint.absorb(&clusters.read(&[&id, ENDPOINT], &[]).await?)?;
    set(endpoint, "id", id);
    Ok(Presence::Present)
}

/// Lets Prometheus scrape a cluster's metrics. Creating it gives the endpoint a new password.
#[derive(Model)]
pub struct Prometheus {
    #[tf(flatten, with = engines(ENGINES_WITH_TARGETS))]
    place: InEngine,
    #[tf(flatten)]
    password: Password,
    /// The name that Prometheus logs in with.
    username: Field<String>,
    /// What to scrape.
    targets: Field<Vec<Target>>,
}

#[derive(Model)]
struct Target {
    /// The host name.
    host: Field<String>,
    /// The TCP port.
    port: Field<i64>,
}

impl Managed for Prometheus {
    type Client = Api;

    const ABOUT: About = about("ovh_cloud_project_database_prometheus", "CloudProjectDatabase/Prometheus").identity(&[
        "service_name",
        "engine",
        "cluster_id",
    ]);
    switched_on!(CLUSTERS);
}

/// Lets Prometheus scrape a MongoDB cluster's metrics. Creating it gives the endpoint a new password.
#[derive(Model)]
#[tf(camel_case)]
pub struct MongodbPrometheus {
    #[tf(flatten)]
    cluster: InCluster,
    #[tf(flatten)]
    password: Password,
    /// The name that Prometheus logs in with.
    username: Field<String>,
    /// The domain whose SRV records name what to scrape.
    srv_domain: Field<String>,
}

impl Managed for MongodbPrometheus {
    type Client = Api;

    const ABOUT: About =
        about("ovh_cloud_project_database_mongodb_prometheus", "CloudProjectDatabase/MongoDbPrometheus")
            .identity(&["service_name", "cluster_id"]);
    switched_on!(MONGODB);
}

/// Reads where Prometheus can scrape a cluster's metrics.
#[derive(Model)]
pub struct PrometheusLookup {
    #[tf(flatten, except = ["password", "password_reset"])]
    endpoint: Prometheus,
}

impl Lookup for PrometheusLookup {
    type Client = Api;

    const ABOUT: About =
        About::data_source("ovh_cloud_project_database_prometheus", Upstream::Sdk, "CloudProject/getPrometheus");
    const DIALECT: &'static dyn Dialect =
        &Reading::one("cloud/project/{service_name}/database/{engine}/{cluster_id}/prometheus").id("{cluster_id}");
}

/// Reads where Prometheus can scrape a MongoDB cluster's metrics.
#[derive(Model)]
pub struct MongodbPrometheusLookup {
    #[tf(flatten, except = ["password", "password_reset"])]
    endpoint: MongodbPrometheus,
}

impl Lookup for MongodbPrometheusLookup {
    type Client = Api;

    const ABOUT: About = About::data_source(
        "ovh_cloud_project_database_mongodb_prometheus",
        Upstream::Sdk,
        "CloudProject/getMongoDbPrometheus",
    );
    const DIALECT: &'static dyn Dialect =
        &Reading::one("cloud/project/{service_name}/database/mongodb/{cluster_id}/prometheus").id("{cluster_id}");
}
