//! `openstack_db_database_v1` and `openstack_db_user_v1`. They go by name, and the server's agent makes them later.

use async_trait::async_trait;

use super::timeouts;
use crate::engine::{Errand, Refusal, Remote};
use crate::providers::openstack::shared::dialect::Refined;
use crate::providers::openstack::shared::prelude::*;
use crate::providers::openstack::shared::roster::{Changes, Roster, Step};
use crate::transport::http::{Method, StatusCode};
use crate::transport::json::text;

const DATABASES: Refined = contents("instances/{instance_id}/databases", "database", "databases");
const USERS: Refined = contents("instances/{instance_id}/users", "user", "users");

const fn contents(path: &'static str, singular: &'static str, plural: &'static str) -> Refined {
    Refined(Kind::new(ServiceType::Database, path, singular, plural), Contents::open)
}

const fn about(name: &'static str, loses: Loses, pulumi: &'static str) -> About {
    About::resource(name, Upstream::Sdk, loses, pulumi)
        .deleted_first()
        .import_id("INSTANCE_ID/NAME")
        .timeouts(timeouts(10))
}

const fn rest(dialect: &'static Refined) -> Rest {
    Rest::object(dialect, Proof::Address("name")).keyed_by("name").id("{instance_id}/{name}")
}

/// A database on a Trove server.
#[derive(Model)]
pub struct Database {
    #[tf(flatten)]
    base: Base,
    /// The server.
    #[tf(required, replace, non_empty, local)]
    instance_id: Field<String>,
    /// Its name on the server.
    #[tf(required, replace, non_empty)]
    name: Field<String>,
}

impl Managed for Database {
    type Client = Session;

    const ABOUT: About =
        about("openstack_db_database_v1", Loses::Data("all of its tables"), "database/Database").immutable();
    const REST: Rest = rest(&DATABASES);
}

/// A user of a Trove server.
#[derive(Model)]
pub struct User {
    #[tf(flatten)]
    named: Database,
    /// The user's password.
    #[tf(required, replace, secret, unreadable)]
    password: Field<String>,
    /// The host from which the user may connect. Any by default.
    #[tf(optional, replace, omit_empty, unreadable)]
    host: Field<String>,
    /// The databases that the user may use.
    #[tf(optional, computed, set, wire = "databases[].name")]
    databases: Field<Vec<String>>,
}

impl Managed for User {
    type Client = Session;

    const ABOUT: About = about("openstack_db_user_v1", Loses::Nothing, "database/User");
    const REST: Rest = rest(&USERS);
}

const GRANTS: Roster = Roster::new("databases", |users, user, step, databases| match step {
    Step::Add => Ok(vec![users.request(Method::PUT, &[user, "databases"])?.json(&json!({"databases": databases}))]),
    Step::Remove => {
        databases.iter().map(|it| users.request(Method::DELETE, &[user, "databases", text(&it["name"])])).collect()
    }
});

/// A server that is being built, or whose agent has not yet reported.
pub(super) fn refusal(error: &transport::Error) -> Refusal {
    if error.status == Some(422) && error.message.contains("is not ready") { Refusal::Busy } else { Refusal::Final }
}

struct Contents {
    all: Collection,
    /// For a user. Empty for any.
    host: String,
}

impl Contents {
    fn open(all: Collection, errand: Errand<'_>) -> Box<dyn Remote> {
        Box::new(Self { all, host: errand.object.get("host").as_id_part() })
    }

    /// A user is `NAME@HOST`. Trove decodes that twice.
    fn address(&self, object: &Json) -> String {
        let name = text(&object["name"]);
        object["host"].as_str().map_or(name.to_owned(), |host| format!("{name}@{host}").replace('%', "%25"))
    }
}

#[async_trait]
impl Remote for Contents {
    fn plain(&self) -> Option<&dyn Remote> {
        Some(&self.all)
    }

    /// Of several users with this name and no host given, it is the one for any host.
    async fn get(&self, name: &str) -> transport::Result<Json> {
        let listed = self.all.list(NO_FILTER).await?.into_iter();
        let named = listed.filter(|it| it["name"] == name && (self.host.is_empty() || it["host"] == self.host));
        let absent = || transport::Error::new(ErrorKind::NotFound, format!("there is no {} {name:?}", self.noun()));
        named.min_by_key(|it| it["host"] != "%").ok_or_else(absent)
    }

    async fn create(&self, body: &Json) -> transport::Result<Json> {
        let name = text(&body["name"]);
        // For a database, Trove would answer as if it had made it.
        if self.get(name).await.or_absent()?.is_some_and(|live| self.host == text(&live["host"]) || live["host"] == "%")
        {
            let taken =
                transport::Error::new(ErrorKind::Conflict, format!("the {} {name:?} exists already", self.noun()));
            return Err(taken.with_hint("To manage it, import it as INSTANCE_ID/NAME."));
        }
        let request = self.all.request(Method::POST, &[])?.json(&json!({self.all.kind().plural: [body]}));
        self.all.service().send_expecting(StatusCode::ACCEPTED, request).await?;
        Ok(json!({"name": name, "is_awaited": true}))
    }

    async fn update(&self, name: &str, live: &Json, mut body: Json) -> transport::Result<Json> {
        Changes::take(&[GRANTS], &self.all, &self.address(live), live, &mut body)?.send(&self.all).await?;
        self.get(name).await
    }

    async fn delete(&self, name: &str) -> transport::Result<()> {
        self.all.delete(&self.address(&self.get(name).await?)).await
    }

    fn refusal(&self, error: &transport::Error) -> Refusal {
        refusal(error)
    }

    fn id_of(&self, object: &Json) -> String {
        text(&object["name"]).to_owned()
    }

    async fn finish(&self, name: &str, latest: Json) -> transport::Result<Json> {
        if latest["is_awaited"].is_null() {
            return Ok(latest);
        }
        let goal = format!("the server to make the {}", self.noun());
        wait::while_busy(&goal, |error| error.is(ErrorKind::NotFound), || self.get(name)).await
    }
}
