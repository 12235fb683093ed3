//! The users of each engine.

use super::login;
use super::parts::{IN_CLUSTER, IN_ENGINE, InCluster, InEngine, Password, engines};
use crate::providers::ovh::prelude::*;
use crate::transport::json::text;

/// The rest of a user's `Managed`, given its engine's [`login::Users`].
macro_rules! among {
    ($users:path) => {
        const REST: Rest = Rest::object(&$users.flat, Proof::Unique(&["name"])).hooks_apply(&["password_reset"]);

        async fn plan(&mut self, plan: &Plan<Self>) -> Result<()> {
            $users.plan(self, plan);
            Ok(())
        }

        fn take(&mut self, object: &Json) -> Result<()> {
            $users.take(self, object)
        }

        async fn create(&mut self, cx: &Context<Api>) -> Result<()> {
            $users.create(self, cx).await
        }

        async fn update(&mut self, prior: &Self, cx: &Context<Api>) -> Result<()> {
            $users.update(self, prior, cx).await
        }

        async fn delete(&self, cx: &Context<Api>) -> Result<()> {
            $users.delete(self, cx).await
        }
    };
}

const fn about(name: &'static str, pulumi: &'static str) -> About {
    let about = About::resource(name, Upstream::Sdk, Loses::Nothing, pulumi);
    about.identity(IN_CLUSTER).timeouts(Timeouts::minutes(20)).deleted_first()
}

#[derive(Model)]
#[tf(camel_case)]
pub struct Account {
    /// The user's name. `avnadmin` is the cluster's own administrator, which is taken over with a new password and
    /// never deleted.
    #[tf(required, replace, non_empty, reads = "username")]
    pub name: Field<String>,
    #[tf(flatten)]
    password: Password,
    /// `READY`, or what is being done to the user.
    #[tf(volatile)]
    status: Field<String>,
    /// When the user was created.
    created_at: Field<String>,
}

/// A user of a MySQL, Kafka, Kafka Connect or Grafana cluster. Grafana has only `avnadmin`.
#[derive(Model)]
pub struct User {
    #[tf(flatten, with = engines(&["grafana", "kafka", "kafkaConnect", "mysql"]))]
    place: InEngine,
    #[tf(flatten)]
    pub account: Account,
}

impl Managed for User {
    type Client = Api;

    const ABOUT: About = about("ovh_cloud_project_database_user", "CloudProjectDatabase/User").identity(IN_ENGINE);
    among!(login::ANY);

    fn validate(&self, diagnostics: &mut Diagnostics) {
        if self.place.engine.text() == "grafana" && self.account.name.get().is_some_and(|name| name != "avnadmin") {
            diagnostics.error("name", "Grafana has only one user", "Its name is \"avnadmin\".");
        }
    }
}

/// A user of a ClickHouse cluster.
#[derive(Model)]
pub struct ClickhouseUser {
    #[tf(flatten)]
    cluster: InCluster,
    #[tf(flatten)]
    pub account: Account,
    /// The roles that the user has.
    #[tf(set)]
    roles: Field<Vec<String>>,
}

impl Managed for ClickhouseUser {
    type Client = Api;

    const ABOUT: About =
        about("ovh_cloud_project_database_clickhouse_user", "index/CloudProjectDatabaseClickhouseUser");
    among!(login::CLICKHOUSE);
}

/// A user of a PostgreSQL cluster.
#[derive(Model)]
pub struct PostgresqlUser {
    #[tf(flatten)]
    cluster: InCluster,
    #[tf(flatten)]
    pub account: Account,
    /// The roles that the user has, such as `replication`.
    #[tf(optional, computed, set, omit_empty)]
    roles: Field<Vec<String>>,
}

impl Managed for PostgresqlUser {
    type Client = Api;

    const ABOUT: About = about("ovh_cloud_project_database_postgresql_user", "CloudProjectDatabase/PostgresSqlUser");
    among!(login::POSTGRESQL);
}

/// A user of a MongoDB cluster.
#[derive(Model)]
pub struct MongodbUser {
    #[tf(flatten)]
    cluster: InCluster,
    /// The user's name, to which OVHcloud adds `@admin`. `admin` is the cluster's own administrator, which is taken
    /// over with a new password and never deleted.
    #[tf(required, replace, non_empty, reads = "username", same_as = same_mongodb_name)]
    #[tf(respelled_upstream = |name| format!("{}@admin", bare_name(name)), convert = SENT_BARE)]
    pub name: Field<String>,
    #[tf(flatten, except = ["name"])]
    account: Account,
    /// The roles that the user has, each with its database: `readWrite@shop`, `backup@admin`.
    #[tf(optional, set, check = check::text(role_with_database))]
    roles: Field<Vec<String>>,
}

const SENT_BARE: Conversion = Conversion { to_wire: |name| bare_name(text(&name)).into(), from_wire: |name| name };

fn bare_name(name: &str) -> &str {
    name.strip_suffix("@admin").unwrap_or(name)
}

pub fn same_mongodb_name(one: &str, other: &str) -> bool {
    bare_name(one) == bare_name(other)
}

fn role_with_database(role: &str) -> Result<(), String> {
    if role.contains('@') { Ok(()) } else { Err("must name a database, as in \"read@admin\"".to_owned()) }
}

impl Managed for MongodbUser {
    type Client = Api;

    const ABOUT: About = about("ovh_cloud_project_database_mongodb_user", "CloudProjectDatabase/MongoDbUser");
    among!(login::MONGODB);

    fn amend_creation(&self, body: &mut Json) {
        body["roles"] = json!(self.roles.items());
    }
}

/// A user of an OpenSearch cluster.
#[derive(Model)]
pub struct OpensearchUser {
    #[tf(flatten)]
    cluster: InCluster,
    #[tf(flatten)]
    pub account: Account,
    /// What the user may do, once the cluster has `opensearch_acls_enabled`.
    #[tf(block, set)]
    acls: Field<Vec<IndexAcl>>,
}

#[derive(Model)]
struct IndexAcl {
    /// The indexes that the rule covers, such as `logs-*`.
    #[tf(required)]
    pattern: Field<String>,
    /// `admin`, `read`, `write`, `readwrite` or `deny`.
    #[tf(required)]
    permission: Field<String>,
}

impl Managed for OpensearchUser {
    type Client = Api;

    const ABOUT: About = about("ovh_cloud_project_database_opensearch_user", "CloudProjectDatabase/OpensearchUser");
    among!(login::OPENSEARCH);
}

/// A user of a Valkey cluster.
#[derive(Model)]
pub struct ValkeyUser {
    #[tf(flatten)]
    cluster: InCluster,
    /// The user's name. `default` is the cluster's own administrator, which is taken over with a new password and never
    /// deleted.
    #[tf(required, replace, non_empty, reads = "username")]
    pub name: Field<String>,
    #[tf(flatten, except = ["name"])]
    account: Account,
    /// Categories of commands to allow or deny, such as `+@read` or `-@dangerous`.
    #[tf(optional, set, omit_empty)]
    categories: Field<Vec<String>>,
    /// Single commands to allow or deny, such as `+get` or `-flushall`.
    #[tf(optional, set, omit_empty)]
    commands: Field<Vec<String>>,
    /// Patterns of the keys that the user may reach.
    #[tf(optional, set, omit_empty)]
    keys: Field<Vec<String>>,
    /// Patterns of the channels that the user may publish and subscribe to.
    #[tf(optional, computed, set, omit_empty)]
    channels: Field<Vec<String>>,
}

impl Managed for ValkeyUser {
    type Client = Api;

    const ABOUT: About = about("ovh_cloud_project_database_valkey_user", "index/CloudProjectDatabaseValkeyUser");
    among!(login::VALKEY);
}
