//! Public Cloud's managed database clusters, and what lives in them.

mod catalogue;
mod cluster;
mod cluster_plan;
mod integration;
mod kafka;
mod lists;
mod log_subscription;
mod logical;
mod login;
mod opensearch;
mod parts;
mod pool;
mod prometheus;
mod user;
mod user_lookup;

pub use self::parts::ENGINES;
use super::prelude::*;

pub fn register(registry: &mut Registry<Api>) {
    registry.resource::<cluster::Cluster>().data_source::<cluster::ClusterLookup>();
    registry.resource::<logical::Database>().data_source::<logical::DatabaseLookup>();
    registry.resource::<integration::Integration>().data_source::<integration::IntegrationLookup>();
    registry.resource::<log_subscription::Subscription>().data_source::<log_subscription::SubscriptionLookup>();
    registry.resource::<pool::Pool>().data_source::<pool::PoolLookup>();
    registry.resource::<opensearch::Pattern>().data_source::<opensearch::PatternLookup>();
    registry.resource::<kafka::Topic>().data_source::<kafka::TopicLookup>();
    registry.resource::<kafka::Acl>().data_source::<kafka::AclLookup>();
    registry.resource::<kafka::RegistryAcl>().data_source::<kafka::RegistryAclLookup>();
    registry.resource::<prometheus::Prometheus>().data_source::<prometheus::PrometheusLookup>();
    registry.resource::<prometheus::MongodbPrometheus>().data_source::<prometheus::MongodbPrometheusLookup>();

    registry.resource::<user::User>().data_source::<user_lookup::UserLookup>();
    registry.resource::<user::ClickhouseUser>().data_source::<user_lookup::ClickhouseUserLookup>();
    registry.resource::<user::MongodbUser>().data_source::<user_lookup::MongodbUserLookup>();
    registry.resource::<user::OpensearchUser>().data_source::<user_lookup::OpensearchUserLookup>();
    registry.resource::<user::PostgresqlUser>().data_source::<user_lookup::PostgresqlUserLookup>();
    registry.resource::<user::ValkeyUser>().data_source::<user_lookup::ValkeyUserLookup>();

    registry.data_source::<catalogue::Capabilities>().data_source::<catalogue::Certificates>();
    registry.data_source::<catalogue::KafkaAccess>();
    lists::register(registry);
}
