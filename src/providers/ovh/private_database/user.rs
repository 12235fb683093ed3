//! The users of a Web Cloud Databases service, their grants, and the data sources of both.

use super::{CREATE_AND_DELETE, InService, about, with_tasks};
use crate::providers::ovh::prelude::*;
use crate::transport::http::Method;

const USERS: Flat = with_tasks("hosting/privateDatabase/{service_name}/user", "userName");
const GRANTS: Flat = with_tasks("hosting/privateDatabase/{service_name}/user/{user_name}/grant", "databaseName");

/// A user of a Web Cloud Databases service.
#[derive(Model)]
#[tf(camel_case)]
pub struct User {
    #[tf(flatten)]
    service: InService,
    /// The user's name, unique in the service.
    #[tf(required, replace, non_empty)]
    user_name: Field<String>,
    /// The user's password. Changing it keeps the user and its grants.
    #[tf(required, secret, unreadable, non_empty)]
    password: Field<String>,
}

impl Managed for User {
    type Client = Api;

    const ABOUT: About = about("ovh_hosting_privatedatabase_user", Loses::Nothing, "Hosting/PrivateDatabaseUser")
        .import_id("SERVICE_NAME/USER_NAME");
    const REST: Rest =
        Rest::object(&USERS, Proof::Address("user_name")).keyed_by("user_name").id("{service_name}/{user_name}");

    async fn update(&mut self, prior: &Self, cx: &Context<Api>) -> Result<()> {
        if let Some(password) = self.password.non_empty().filter(|_| self.password != prior.password) {
            let (route, body) = ([self.user_name.text(), "changePassword"], json!({ "password": password }));
            USERS.of(self, cx)?.act(Method::POST, &route, &body).await.at("password")?;
        }
        Ok(())
    }
}

/// What a user of a Web Cloud Databases service may do in one database.
#[derive(Model)]
#[tf(camel_case)]
pub struct Grant {
    #[tf(flatten)]
    service: InService,
    /// The user's name.
    #[tf(required, replace, local, non_empty)]
    user_name: Field<String>,
    /// The database's name.
    #[tf(required, replace, non_empty)]
    database_name: Field<String>,
    /// The user's rights: everything, reading and writing, reading, or nothing.
    #[tf(required, replace, one_of = ["admin", "rw", "ro", "none"])]
    grant: Field<String>,
}

impl Managed for Grant {
    type Client = Api;

    const ABOUT: About =
        about("ovh_hosting_privatedatabase_user_grant", Loses::Nothing, "Hosting/PrivateDatabaseUserGrant")
            .timeouts(CREATE_AND_DELETE)
            .import_id("SERVICE_NAME/USER_NAME/DATABASE_NAME/GRANT")
            .immutable();
    const REST: Rest = Rest::object(&GRANTS, Proof::Address("database_name"))
        .keyed_by("database_name")
        .id("{service_name}/{user_name}/{database_name}/{grant}");
}

/// Reads a user of a Web Cloud Databases service.
#[derive(Model)]
#[tf(camel_case)]
pub struct UserLookup {
    #[tf(flatten, except = ["password"])]
    user: User,
    /// When the user was created.
    creation_date: Field<String>,
    /// The databases on which the user has a grant.
    #[tf(set)]
    databases: Field<Vec<Granted>>,
}

#[derive(Model)]
#[tf(camel_case)]
struct Granted {
    /// The database's name.
    database_name: Field<String>,
    /// `admin`, `rw`, `ro` or `none`.
    grant_type: Field<String>,
}

impl Lookup for UserLookup {
    type Client = Api;

    const ABOUT: About =
        About::data_source("ovh_hosting_privatedatabase_user", Upstream::Sdk, "Hosting/getPrivateDatabaseUser");
    const DIALECT: &'static dyn Dialect =
        &Reading::one("hosting/privateDatabase/{service_name}/user/{user_name}").id("{service_name}/{user_name}");
}

/// Reads what a user of a Web Cloud Databases service may do in one database.
#[derive(Model)]
#[tf(camel_case)]
pub struct GrantLookup {
    #[tf(flatten, computed, with = (["service_name", "user_name", "database_name"], Attribute::required))]
    grant: Grant,
    /// When the grant was made.
    creation_date: Field<String>,
}

impl Lookup for GrantLookup {
    type Client = Api;

    const ABOUT: About = About::data_source(
        "ovh_hosting_privatedatabase_user_grant",
        Upstream::Sdk,
        "Hosting/getPrivateDatabaseUserGrant",
    );
    const DIALECT: &'static dyn Dialect =
        &Reading::one("hosting/privateDatabase/{service_name}/user/{user_name}/grant/{database_name}");

    fn take(&mut self, found: Found) -> Result<()> {
        self.absorb(&found.only()?)?;
        let Grant { service, user_name, database_name, grant } = &mut self.grant;
        let id = [&service.service_name, &*user_name, &*database_name, &*grant].map(Field::text).join("/");
        service.id.set(id);
        Ok(())
    }
}
