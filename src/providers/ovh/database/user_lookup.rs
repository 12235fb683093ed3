//! The data sources that find a user by its name.

use super::login;
use super::user::{ClickhouseUser, MongodbUser, OpensearchUser, PostgresqlUser, User, ValkeyUser, same_mongodb_name};
use crate::providers::ovh::prelude::*;

const SECRETS: [&str; 2] = ["password", "password_reset"];

/// For `each`: what names a user is required, and the project may come from the environment.
fn by_name(mut attribute: Attribute) -> Attribute {
    if attribute.name == "name" {
        attribute.description = "The user's name.".to_owned();
    }
    match attribute.name.as_str() {
        "engine" | "cluster_id" | "name" => attribute.required(),
        PROJECT => attribute.optional(),
        _ => attribute,
    }
}

/// Finds a user of a MySQL, Kafka, Kafka Connect or Grafana cluster.
#[derive(Model)]
pub struct UserLookup {
    #[tf(flatten, except = SECRETS, computed, each = by_name)]
    user: User,
}

impl Lookup for UserLookup {
    type Client = Api;

    const ABOUT: About =
        About::data_source("ovh_cloud_project_database_user", Upstream::Sdk, "CloudProjectDatabase/getUser");
    const DIALECT: &'static dyn Dialect = &login::ANY.flat;

    fn matches(&self, object: &Json) -> bool {
        object["username"] == self.user.account.name.text()
    }
}

/// Finds a user of a ClickHouse cluster.
#[derive(Model)]
pub struct ClickhouseUserLookup {
    #[tf(flatten, except = SECRETS, computed, each = by_name)]
    user: ClickhouseUser,
}

impl Lookup for ClickhouseUserLookup {
    type Client = Api;

    const ABOUT: About = About::data_source(
        "ovh_cloud_project_database_clickhouse_user",
        Upstream::Sdk,
        "index/getCloudProjectDatabaseClickhouseUser",
    );
    const DIALECT: &'static dyn Dialect = &login::CLICKHOUSE.flat;

    fn matches(&self, object: &Json) -> bool {
        object["username"] == self.user.account.name.text()
    }
}

/// Finds a user of a MongoDB cluster.
#[derive(Model)]
pub struct MongodbUserLookup {
    #[tf(flatten, except = SECRETS, computed, each = by_name)]
    user: MongodbUser,
}

impl Lookup for MongodbUserLookup {
    type Client = Api;

    const ABOUT: About =
        About::data_source("ovh_cloud_project_database_mongodb_user", Upstream::Sdk, "CloudProject/getMongoDbUser");
    const DIALECT: &'static dyn Dialect = &login::MONGODB.flat;

    fn matches(&self, object: &Json) -> bool {
        object["username"].as_str().is_some_and(|name| same_mongodb_name(name, self.user.name.text()))
    }
}

/// Finds a user of an OpenSearch cluster.
#[derive(Model)]
pub struct OpensearchUserLookup {
    #[tf(flatten, except = SECRETS, computed, each = by_name)]
    user: OpensearchUser,
}

impl Lookup for OpensearchUserLookup {
    type Client = Api;

    const ABOUT: About = About::data_source(
        "ovh_cloud_project_database_opensearch_user",
        Upstream::Sdk,
        "CloudProject/getOpenSearchUser",
    );
    const DIALECT: &'static dyn Dialect = &login::OPENSEARCH.flat;

    fn matches(&self, object: &Json) -> bool {
        object["username"] == self.user.account.name.text()
    }
}

/// Finds a user of a PostgreSQL cluster.
#[derive(Model)]
pub struct PostgresqlUserLookup {
    #[tf(flatten, except = SECRETS, computed, each = by_name)]
    user: PostgresqlUser,
}

impl Lookup for PostgresqlUserLookup {
    type Client = Api;

    const ABOUT: About = About::data_source(
        "ovh_cloud_project_database_postgresql_user",
        Upstream::Sdk,
        "CloudProjectDatabase/getPostgresSqlUser",
    );
    const DIALECT: &'static dyn Dialect = &login::POSTGRESQL.flat;

    fn matches(&self, object: &Json) -> bool {
        object["username"] == self.user.account.name.text()
    }
}

/// Finds a user of a Valkey cluster.
#[derive(Model)]
pub struct ValkeyUserLookup {
    #[tf(flatten, except = SECRETS, computed, each = by_name)]
    user: ValkeyUser,
}

impl Lookup for ValkeyUserLookup {
    type Client = Api;

    const ABOUT: About = About::data_source(
        "ovh_cloud_project_database_valkey_user",
        Upstream::Sdk,
        "index/getCloudProjectDatabaseValkeyUser",
    );
    const DIALECT: &'static dyn Dialect = &login::VALKEY.flat;

    fn matches(&self, object: &Json) -> bool {
        object["username"] == self.user.name.text()
    }
}
