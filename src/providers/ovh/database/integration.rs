//! `ovh_cloud_project_database_integration` and its data source.

use super::parts::{CREATE_AND_DELETE, IN_ENGINE, InEngine, create_member, engines, members};
use crate::providers::ovh::prelude::*;

pub const ENGINES_WITH_INTEGRATIONS: &[&str] = &[
    "clickhouse",
    "grafana",
    "kafka",
    "kafkaConnect",
    "kafkaMirrorMaker",
    "mysql",
    "opensearch",
    "postgresql",
    "valkey",
];
const TYPES: [&str; 7] = [
    "grafanaDashboard",
    "grafanaDatasource",
    "kafkaConnect",
    "kafkaLogs",
    "kafkaMirrorMaker",
    "opensearchLogs",
    "postgresqlMetrics",
];
const INTEGRATIONS: Flat = members("cloud/project/{service_name}/database/{engine}/{cluster_id}/integration");

/// A link by which one cluster feeds another, such as with its logs or metrics.
#[derive(Model)]
#[tf(camel_case)]
pub struct Integration {
    #[tf(flatten, with = engines(ENGINES_WITH_INTEGRATIONS))]
    place: InEngine,
    /// The id of the cluster that sends.
    #[tf(required, replace, non_empty)]
    source_service_id: Field<String>,
    /// The id of the cluster that receives.
    #[tf(required, replace, non_empty)]
    destination_service_id: Field<String>,
    /// What is sent. OVHcloud chooses if the two engines allow only one kind.
    #[tf(optional, computed, replace, one_of = TYPES)]
    r#type: Field<String>,
    /// Settings that depend on the type.
    #[tf(optional, replace, omit_empty)]
    parameters: Field<Map>,
    /// `READY` once the link works.
    status: Field<String>,
}

impl Managed for Integration {
    type Client = Api;

    const ABOUT: About = About::resource(
        "ovh_cloud_project_database_integration",
        Upstream::Sdk,
        Loses::Nothing,
        "CloudProjectDatabase/Integration",
    )
    .identity(IN_ENGINE)
    .timeouts(CREATE_AND_DELETE)
    .immutable()
    .deleted_first();
    const REST: Rest = Rest::object(&INTEGRATIONS, Proof::None);

    async fn create(&mut self, cx: &Context<Api>) -> Result<()> {
        create_member(self, cx).await
    }
}

/// Reads a link between two clusters.
#[derive(Model)]
pub struct IntegrationLookup {
    #[tf(flatten, computed, filters = [PROJECT], with = (["engine", "cluster_id", "id"], Attribute::required))]
    integration: Integration,
}

impl Lookup for IntegrationLookup {
    type Client = Api;

    const ABOUT: About = About::data_source(
        "ovh_cloud_project_database_integration",
        Upstream::Sdk,
        "CloudProjectDatabase/getDatabaseIntegration",
    );
    const DIALECT: &'static dyn Dialect = &INTEGRATIONS;
    const KEY: Option<&'static str> = Some("id");
}
