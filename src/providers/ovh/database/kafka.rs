//! A Kafka cluster's topics and rules of access, and their data sources.

use super::parts::{CREATE_AND_DELETE, IN_CLUSTER, InCluster, create_member, members};
use crate::providers::ovh::prelude::*;

const TOPICS: Flat = members("cloud/project/{service_name}/database/kafka/{cluster_id}/topic");
const ACLS: Flat = members("cloud/project/{service_name}/database/kafka/{cluster_id}/acl");
const REGISTRY_ACLS: Flat = members("cloud/project/{service_name}/database/kafka/{cluster_id}/schemaRegistryAcl");

/// A topic of a Kafka cluster.
#[derive(Model)]
#[tf(camel_case)]
pub struct Topic {
    #[tf(flatten)]
    cluster: InCluster,
    /// The topic's name, unique in the cluster.
    #[tf(required, replace, non_empty)]
    name: Field<String>,
    /// How many partitions it has. Kafka cannot remove any, so a lower number replaces the topic.
    #[tf(optional, computed, range = 1..)]
    partitions: Field<i64>,
    /// How many copies of each partition there are.
    #[tf(optional, computed, range = 2..)]
    replication: Field<i64>,
    /// How many copies must have a message before it counts as written.
    #[tf(optional, computed, range = 1..)]
    min_insync_replicas: Field<i64>,
    /// How many bytes each partition keeps, or -1 for no limit.
    #[tf(optional, computed)]
    retention_bytes: Field<i64>,
    /// How many hours messages are kept, or -1 for no limit.
    #[tf(optional, computed, range = -1..)]
    retention_hours: Field<i64>,
}

/// A negative limit is none.
fn is_lowered(from: &Field<i64>, to: &Field<i64>) -> bool {
    from.get().zip(to.get()).is_some_and(|(from, to)| *to >= 0 && (*from < 0 || to < from))
}

impl Managed for Topic {
    type Client = Api;

    const ABOUT: About = About::resource(
        "ovh_cloud_project_database_kafka_topic",
        Upstream::Sdk,
        Loses::Data("the topic's messages"),
        "CloudProjectDatabase/KafkaTopic",
    )
    .identity(IN_CLUSTER)
    .timeouts(Timeouts::minutes(20))
    .adds(&["timeouts.update"])
    .deleted_first();
    // To prove that a name was free, each create would have to read every topic of the cluster.
    const REST: Rest = Rest::object(&TOPICS, Proof::None);

    async fn plan(&mut self, plan: &Plan<Self>) -> Result<()> {
        let Some(prior) = &plan.prior else { return Ok(()) };
        if is_lowered(&prior.partitions, &self.partitions) {
            plan.replace("partitions");
            return Ok(());
        }
        for (name, from, to) in [
            ("retention_bytes", &prior.retention_bytes, &self.retention_bytes),
            ("retention_hours", &prior.retention_hours, &self.retention_hours),
        ] {
            if is_lowered(from, to) {
                let detail = format!("Kafka will delete the messages of {:?} that are beyond it.", self.name.text());
                plan.loses(name, format!("A lower `{name}` loses data"), detail);
            }
        }
        Ok(())
    }

    async fn create(&mut self, cx: &Context<Api>) -> Result<()> {
        create_member(self, cx).await
    }
}

/// A rule that gives users access to topics of a Kafka cluster.
#[derive(Model)]
pub struct Acl {
    #[tf(flatten)]
    cluster: InCluster,
    /// The user's name, or a pattern with `*`.
    #[tf(required, replace, non_empty)]
    username: Field<String>,
    /// The topic's name, or a pattern with `*`.
    #[tf(required, replace, non_empty)]
    topic: Field<String>,
    /// `admin`, `read`, `write` or `readwrite`.
    #[tf(required, replace, non_empty)]
    permission: Field<String>,
}

impl Managed for Acl {
    type Client = Api;

    const ABOUT: About = About::resource(
        "ovh_cloud_project_database_kafka_acl",
        Upstream::Sdk,
        Loses::Nothing,
        "CloudProjectDatabase/KafkaAcl",
    )
    .identity(IN_CLUSTER)
    .timeouts(CREATE_AND_DELETE)
    .immutable();
    const REST: Rest = Rest::object(&ACLS, Proof::None);

    async fn create(&mut self, cx: &Context<Api>) -> Result<()> {
        create_member(self, cx).await
    }
}

/// A rule that gives users access to the schema registry of a Kafka cluster.
#[derive(Model)]
pub struct RegistryAcl {
    #[tf(flatten)]
    cluster: InCluster,
    /// The user's name, or a pattern with `*`.
    #[tf(required, replace, non_empty)]
    username: Field<String>,
    /// `Config:`, or `Subject:` and a subject's name or a pattern.
    #[tf(required, replace, non_empty)]
    resource: Field<String>,
    /// `schema_registry_read` or `schema_registry_write`.
    #[tf(required, replace, non_empty)]
    permission: Field<String>,
}

impl Managed for RegistryAcl {
    type Client = Api;

    const ABOUT: About = About::resource(
        "ovh_cloud_project_database_kafka_schemaregistryacl",
        Upstream::Sdk,
        Loses::Nothing,
        "CloudProjectDatabase/KafkaSchemaRegistryAcl",
    )
    .identity(IN_CLUSTER)
    .timeouts(CREATE_AND_DELETE)
    .immutable();
    const REST: Rest = Rest::object(&REGISTRY_ACLS, Proof::None);

    async fn create(&mut self, cx: &Context<Api>) -> Result<()> {
        create_member(self, cx).await
    }
}

/// Reads a topic of a Kafka cluster.
#[derive(Model)]
pub struct TopicLookup {
    #[tf(flatten, computed, filters = [PROJECT], with = (["cluster_id", "id"], Attribute::required))]
    topic: Topic,
}

impl Lookup for TopicLookup {
    type Client = Api;

    const ABOUT: About = About::data_source(
        "ovh_cloud_project_database_kafka_topic",
        Upstream::Sdk,
        "CloudProjectDatabase/getKafkaTopic",
    );
    const DIALECT: &'static dyn Dialect = &TOPICS;
    const KEY: Option<&'static str> = Some("id");
}

/// Reads a rule of access to a Kafka cluster's topics.
#[derive(Model)]
pub struct AclLookup {
    #[tf(flatten, computed, filters = [PROJECT], with = (["cluster_id", "id"], Attribute::required))]
    acl: Acl,
}

impl Lookup for AclLookup {
    type Client = Api;

    const ABOUT: About =
        About::data_source("ovh_cloud_project_database_kafka_acl", Upstream::Sdk, "CloudProjectDatabase/getKafkaAcl");
    const DIALECT: &'static dyn Dialect = &ACLS;
    const KEY: Option<&'static str> = Some("id");
}

/// Reads a rule of access to a Kafka cluster's schema registry.
#[derive(Model)]
pub struct RegistryAclLookup {
    #[tf(flatten, computed, filters = [PROJECT], with = (["cluster_id", "id"], Attribute::required))]
    acl: RegistryAcl,
}

impl Lookup for RegistryAclLookup {
    type Client = Api;

    const ABOUT: About = About::data_source(
        "ovh_cloud_project_database_kafka_schemaregistryacl",
        Upstream::Sdk,
        "CloudProjectDatabase/getKafkaSchemaRegistryAcl",
    );
    const DIALECT: &'static dyn Dialect = &REGISTRY_ACLS;
    const KEY: Option<&'static str> = Some("id");
}
