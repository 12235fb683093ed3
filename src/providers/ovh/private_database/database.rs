//! `ovh_hosting_privatedatabase_database` and its data source.

use super::{CREATE_AND_DELETE, InService, about, with_tasks};
use crate::providers::ovh::prelude::*;

const DATABASES: Flat = with_tasks("hosting/privateDatabase/{service_name}/database", "databaseName");

/// A database in a Web Cloud Databases service.
#[derive(Model)]
#[tf(camel_case)]
pub struct Database {
    #[tf(flatten)]
    service: InService,
    /// The database's name, unique in the service.
    #[tf(required, replace, non_empty)]
    database_name: Field<String>,
}

impl Managed for Database {
    type Client = Api;

    const ABOUT: About = about(
        "ovh_hosting_privatedatabase_database",
        Loses::Data("the database's tables and their data"),
        "Hosting/PrivateDatabaseDb",
    )
    .timeouts(CREATE_AND_DELETE)
    .import_id("SERVICE_NAME/DATABASE_NAME")
    .immutable();
    const REST: Rest = Rest::object(&DATABASES, Proof::Address("database_name"))
        .keyed_by("database_name")
        .id("{service_name}/{database_name}");
}

/// Reads a database of a Web Cloud Databases service.
#[derive(Model)]
#[tf(camel_case)]
pub struct DatabaseLookup {
    /// The service's name.
    id: Field<String>,
    #[tf(flatten, except = ["id"])]
    database: Database,
    /// When its daily backup is made.
    backup_time: Field<String>,
    /// When it was created.
    creation_date: Field<String>,
    /// The space that it takes, in the unit that OVHcloud reports.
    #[tf(reads = "quotaUsed.value")]
    quota_used: Field<i64>,
    /// The users who have a grant on it.
    #[tf(set)]
    users: Field<Vec<Grantee>>,
}

#[derive(Model)]
#[tf(camel_case)]
struct Grantee {
    /// The user's name.
    user_name: Field<String>,
    /// `admin`, `rw`, `ro` or `none`.
    grant_type: Field<String>,
}

impl Lookup for DatabaseLookup {
    type Client = Api;

    const ABOUT: About =
        About::data_source("ovh_hosting_privatedatabase_database", Upstream::Sdk, "Hosting/getPrivateDatabaseDb");
    const DIALECT: &'static dyn Dialect =
        &Reading::one("hosting/privateDatabase/{service_name}/database/{database_name}").id("{service_name}");
}
