//! `ovh_cloud_project_database_database` and its data source.

use super::parts::{CREATE_AND_DELETE, IN_ENGINE, InEngine, create_member, engines, members};
use crate::providers::ovh::prelude::*;

pub const ENGINES_WITH_DATABASES: &[&str] = &["clickhouse", "mysql", "postgresql"];
const DATABASES: Flat = members("cloud/project/{service_name}/database/{engine}/{cluster_id}/database");

/// A database in a ClickHouse, MySQL or PostgreSQL cluster.
#[derive(Model)]
pub struct Database {
    #[tf(flatten, with = engines(ENGINES_WITH_DATABASES))]
    place: InEngine,
    /// The database's name, unique in the cluster.
    #[tf(required, replace, non_empty)]
    name: Field<String>,
    /// Whether it is the one that came with the cluster.
    default: Field<bool>,
}

impl Managed for Database {
    type Client = Api;

    const ABOUT: About = About::resource(
        "ovh_cloud_project_database_database",
        Upstream::Sdk,
        Loses::Data("the database's tables and their data"),
        "CloudProjectDatabase/DatabaseInstance",
    )
    .identity(IN_ENGINE)
    .timeouts(CREATE_AND_DELETE)
    .immutable();
    const REST: Rest = Rest::object(&DATABASES, Proof::Unique(&["name"]));

    async fn create(&mut self, cx: &Context<Api>) -> Result<()> {
        create_member(self, cx).await
    }
}

/// Finds a database in a cluster by its name.
#[derive(Model)]
pub struct DatabaseLookup {
    #[tf(flatten, computed, filters = [PROJECT], with = (["engine", "cluster_id", "name"], Attribute::required))]
    database: Database,
}

impl Lookup for DatabaseLookup {
    type Client = Api;

    const ABOUT: About = About::data_source(
        "ovh_cloud_project_database_database",
        Upstream::Sdk,
        "CloudProjectDatabase/getDatabaseInstance",
    );
    const DIALECT: &'static dyn Dialect = &DATABASES;

    fn matches(&self, object: &Json) -> bool {
        object["name"] == self.database.name.text()
    }
}
