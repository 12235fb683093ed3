//! `ovh_cloud_project_database_postgresql_connection_pool` and its data source.

use super::parts::{IN_CLUSTER, InCluster, create_member, is_busy, members};
use crate::providers::ovh::prelude::*;

const POOLS: Flat =
    members("cloud/project/{service_name}/database/postgresql/{cluster_id}/connectionPool").busy_when(is_early);

/// A cluster may refuse a pool with 403 for a while. The gateway's refusals, which last, are about grants and
/// credentials.
fn is_early(error: &transport::Error) -> bool {
    let is_about_access = ["grant", "credential"].iter().any(|word| error.message.to_lowercase().contains(word));
    is_busy(error) || error.status == Some(403) && error.code.is_some() && !is_about_access
}

/// A pool through which many clients share a few connections to a PostgreSQL database.
#[derive(Model)]
#[tf(camel_case)]
pub struct Pool {
    #[tf(flatten)]
    cluster: InCluster,
    /// The pool's name, which clients give in place of the database's.
    #[tf(required, replace, non_empty)]
    name: Field<String>,
    /// The id of the database.
    #[tf(required, non_empty)]
    database_id: Field<String>,
    /// For how long a client holds a connection.
    #[tf(required, one_of = ["session", "statement", "transaction"])]
    mode: Field<String>,
    /// How many connections to the database it keeps at most.
    #[tf(required)]
    size: Field<i64>,
    /// The id of the only user who may connect. Without one, all may.
    #[tf(optional, computed)]
    user_id: Field<String>,
    /// The pool's TCP port.
    port: Field<i64>,
    /// The TLS mode that clients should ask for.
    ssl_mode: Field<String>,
    /// The pool's whole address.
    #[tf(follows = ["user_id"])]
    uri: Field<String>,
}

impl Managed for Pool {
    type Client = Api;

    const ABOUT: About = About::resource(
        "ovh_cloud_project_database_postgresql_connection_pool",
        Upstream::Sdk,
        Loses::Nothing,
        "CloudProjectDatabase/PostgresSqlConnectionPool",
    )
    .identity(IN_CLUSTER)
    .timeouts(Timeouts::minutes(20));
    const REST: Rest = Rest::object(&POOLS, Proof::Unique(&["name"]));

    async fn create(&mut self, cx: &Context<Api>) -> Result<()> {
        create_member(self, cx).await
    }
}

/// Finds a connection pool of a PostgreSQL cluster by its name.
#[derive(Model)]
pub struct PoolLookup {
    #[tf(flatten, computed, filters = [PROJECT], with = (["cluster_id", "name"], Attribute::required))]
    pool: Pool,
}

impl Lookup for PoolLookup {
    type Client = Api;

    const ABOUT: About = About::data_source(
        "ovh_cloud_project_database_postgresql_connection_pool",
        Upstream::Sdk,
        "CloudProjectDatabase/getPostgresSqlConnectionPool",
    );
    const DIALECT: &'static dyn Dialect = &POOLS;

    fn matches(&self, object: &Json) -> bool {
        object["name"] == self.pool.name.text()
    }
}
