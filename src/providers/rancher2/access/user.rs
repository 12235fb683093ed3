//! `rancher2_user`, the resource and the data source.

use super::USERS;
use crate::clients::rancher2::Client;
use crate::engine::prelude::*;
use crate::providers::rancher2::dialect::{Common, Norman, as_stored};
use crate::transport::json::text;

const MUST_CHANGE: &str = "mustChangePassword";

/// A local user. It can do nothing until a `rancher2_global_role_binding` gives it a role.
#[derive(Model)]
#[tf(camel_case)]
pub struct User {
    /// The name to log in with, unique on the server.
    #[tf(required, replace, apply = as_stored)]
    username: Field<String>,
    /// The password, of at least 12 characters unless the setting `password-min-length` says otherwise. If the user
    /// changes it, that goes unseen.
    #[tf(required, secret, unreadable, unsent)]
    password: Field<String>,
    /// The name that is displayed.
    #[tf(optional, apply = as_stored)]
    name: Field<String>,
    /// Whether the user may log in, and use tokens.
    #[tf(default = true)]
    enabled: Field<bool>,
    /// Has the user choose a password of their own, at the first login and after each change of `password`.
    #[tf(default = false)]
    must_change_password: Field<bool>,
    /// The identities that stand for this user, such as `local://u-xxxxx`.
    principal_ids: Field<Vec<String>>,
    #[tf(flatten)]
    common: Common,
}

const DIALECT: Norman = Norman { progress: |_| Ok(Progress::Done(())), ..Norman::of(&USERS) };

impl Managed for User {
    type Client = Client;
    const ABOUT: About =
        About::resource("rancher2_user", Upstream::Sdk, Loses::Data("the user's tokens and roles"), "index/User")
            .deleted_first()
            .timeouts(Timeouts::minutes(5));
    const REST: Rest =
        Rest::object(&DIALECT, Proof::Unique(&["username"])).found_by(&["username"]).hooks_apply(&["password"]);

    fn amend_creation(&self, body: &mut Json) {
        body["password"] = self.password.text().into();
    }

    /// A user who has complied is not asked again because something else changes.
    fn amend_update(&self, body: &mut Json, prior: &Self, _: &Json, _: &Call) {
        if let Some(body) = body.as_object_mut().filter(|_| self.must_change_password == prior.must_change_password) {
            body.remove(MUST_CHANGE);
        }
    }

    /// Rancher clears the flag once the user has complied, which is no drift.
    fn take(&mut self, object: &Json) -> Result<()> {
        let was_demanded = self.must_change_password.is_true();
        self.absorb(object)?;
        self.must_change_password.set(was_demanded || object[MUST_CHANGE] == true);
        self.enabled.set(object["enabled"] != false);
        Ok(())
    }

    async fn update(&mut self, prior: &Self, cx: &Context<Client>) -> Result<()> {
        let mut job = Job::open_update(self, prior, cx).await?;
        let mut latest = job.send_update(self, prior).await?;
        if self.password != prior.password {
            let id = self.common.id.text();
            set_password(&cx.client, id, self.password.text()).await.at("password")?;
            // Setting a password clears the flag.
            if self.must_change_password.is_true() {
                latest = job.remote.update(id, &Json::Null, json!({MUST_CHANGE: true})).await?;
            }
        }
        job.finish(self, latest).await
    }
}

/// Needs no old password and revokes no token, so it can be repeated.
pub(super) async fn set_password(client: &Client, user_id: &str, password: &str) -> transport::Result<()> {
    let input = json!({"newPassword": password});
    client.objects(&USERS).act(Some(user_id), "setpassword", &input, true).await.map(drop)
}

/// Finds a user by login name, display name or both.
#[derive(Model)]
#[tf(at_least_one_of = ["username", "name"])]
pub struct UserLookup {
    /// With `name`, leaves out local users, who have a login name.
    #[tf(default = false, local)]
    is_external: Field<bool>,
    #[tf(flatten, except = ["password"], computed, filters = ["username", "name"])]
    found: User,
}

impl Lookup for UserLookup {
    type Client = Client;
    const ABOUT: About = About::data_source("rancher2_user", Upstream::Sdk, "index/getUser");
    const DIALECT: &'static dyn Dialect = &DIALECT;

    fn matches(&self, user: &Json) -> bool {
        let wants_external = self.is_external.is_true() && self.found.name.non_empty().is_some();
        !wants_external || text(&user["username"]).is_empty()
    }

    fn take(&mut self, found: Found) -> Result<()> {
        // Empty texts are no filters, and would find whoever is the only user.
        if self.found.username.non_empty().or(self.found.name.non_empty()).is_none() {
            return Err(Error::new("One of `username`, `name` must not be empty."));
        }
        Managed::take(&mut self.found, &found.only()?)
    }
}
