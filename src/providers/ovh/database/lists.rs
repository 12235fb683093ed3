//! The data sources that list ids.

use super::integration::ENGINES_WITH_INTEGRATIONS;
use super::logical::ENGINES_WITH_DATABASES;
use super::parts::{ENGINES, InCluster, InEngine, engines};
use crate::providers::ovh::prelude::*;

const SORTED: Conversion = Conversion { to_wire: |ids| ids, from_wire: sorted };

fn sorted(mut ids: Json) -> Json {
    if let Some(ids) = ids.as_array_mut() {
        ids.sort_by(|a, b| a.as_str().cmp(&b.as_str()));
    }
    ids
}

/// Each entry has the struct with its list and the arguments that place it, then its names and its route in the
/// project.
macro_rules! id_lists {
    ($(
        #[$($doc:tt)*]
        $list:ident.$ids:ident in $place:ident($($option:tt)*): $name:literal, $pulumi:literal, $route:literal;
    )*) => {
        $(
            #[$($doc)*]
            #[derive(Model)]
            struct $list {
                /// A checksum of the ids.
                id: Field<String>,
                #[tf(flatten, except = ["id"], $($option)*)]
                place: $place,
                /// The ids, sorted.
                #[tf(reads = "items", convert = SORTED)]
                $ids: Field<Vec<String>>,
            }

            impl Lookup for $list {
                type Client = Api;

                const ABOUT: About = About::data_source($name, Upstream::Sdk, $pulumi);
                const DIALECT: &'static dyn Dialect =
                    &Reading::list(concat!("cloud/project/{service_name}/database/", $route)).checksum_id("id");
            }
        )*

        pub fn register(registry: &mut Registry<Api>) {
            $(registry.data_source::<$list>();)*
        }
    };
}

id_lists! {
    /// Lists a project's clusters of one engine.
    Clusters.cluster_ids in InEngine(except = ["cluster_id"], with = engines(&ENGINES)):
        "ovh_cloud_project_databases", "CloudProjectDatabase/getDatabases", "{engine}";
    /// Lists the users of a cluster.
    Users.user_ids in InEngine(with = engines(&ENGINES)):
        "ovh_cloud_project_database_users", "CloudProjectDatabase/getUsers", "{engine}/{cluster_id}/user";
    /// Lists the databases in a cluster.
    Databases.database_ids in InEngine(with = engines(ENGINES_WITH_DATABASES)):
        "ovh_cloud_project_database_databases", "CloudProjectDatabase/getDatabaseInstances",
        "{engine}/{cluster_id}/database";
    /// Lists the integrations of a cluster.
    Integrations.integration_ids in InEngine(with = engines(ENGINES_WITH_INTEGRATIONS)):
        "ovh_cloud_project_database_integrations", "CloudProjectDatabase/getDatabaseIntegrations",
        "{engine}/{cluster_id}/integration";
    /// Lists the log subscriptions of a cluster.
    Subscriptions.subscription_ids in InEngine(with = engines(&ENGINES)):
        "ovh_cloud_project_database_log_subscriptions", "CloudProjectDatabase/getDatabaseLogSubscriptions",
        "{engine}/{cluster_id}/log/subscription";
    /// Lists the topics of a Kafka cluster.
    Topics.topic_ids in InCluster():
        "ovh_cloud_project_database_kafka_topics", "CloudProjectDatabase/getKafkaTopics", "kafka/{cluster_id}/topic";
    /// Lists the rules of access to a Kafka cluster's topics.
    Acls.acl_ids in InCluster():
        "ovh_cloud_project_database_kafka_acls", "CloudProjectDatabase/getKafkaAcls", "kafka/{cluster_id}/acl";
    /// Lists the rules of access to a Kafka cluster's schema registry.
    RegistryAcls.acl_ids in InCluster():
        "ovh_cloud_project_database_kafka_schemaregistryacls", "CloudProjectDatabase/getKafkaSchemaRegistryAcls",
        "kafka/{cluster_id}/schemaRegistryAcl";
    /// Lists the index patterns of an OpenSearch cluster.
    Patterns.pattern_ids in InCluster():
        "ovh_cloud_project_database_opensearch_patterns", "CloudProject/getOpenSearchPatterns",
        "opensearch/{cluster_id}/pattern";
    /// Lists the connection pools of a PostgreSQL cluster.
    Pools.connection_pool_ids in InCluster():
        "ovh_cloud_project_database_postgresql_connection_pools",
        "CloudProjectDatabase/getDatabasePostgreSQLConnectionPools", "postgresql/{cluster_id}/connectionPool";
}
