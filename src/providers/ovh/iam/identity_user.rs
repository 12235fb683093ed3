//! `ovh_me_identity_user` and its data sources.

use super::insist_on;
use crate::providers::ovh::prelude::*;

const USERS: Flat = Flat::new("me/identity/user", "login");

/// A user who logs in to the account under a name of their own.
#[derive(Model)]
#[tf(camel_case)]
pub struct User {
    /// The same as `login`.
    #[tf(reads = "login")]
    id: Field<String>,
    /// The name that follows the account's id at login, unique in the account.
    #[tf(required, replace, non_empty)]
    login: Field<String>,
    /// The first password. The API cannot change it, so another one replaces the user.
    #[tf(required, secret, replace, unreadable)]
    password: Field<String>,
    /// Where OVHcloud writes to the user.
    #[tf(required)]
    email: Field<String>,
    /// Who or what the user is.
    #[tf(optional)]
    description: Field<String>,
    /// The name of the user's main group.
    #[tf(default = "DEFAULT")]
    group: Field<String>,
    /// `OK`, `DISABLED` or `PASSWORD_CHANGE_REQUIRED`.
    status: Field<String>,
    /// The name by which policies refer to the user.
    urn: Field<String>,
    /// When the user was created.
    creation: Field<String>,
    /// When the user last changed.
    #[tf(volatile)]
    last_update: Field<String>,
    /// When the password last changed.
    password_last_update: Field<String>,
}

impl Managed for User {
    type Client = Api;

    const ABOUT: About = About::resource(
        "ovh_me_identity_user",
        Upstream::Sdk,
        Loses::Data("the user's access tokens and second factors"),
        "Me/IdentityUser",
    )
    .identity(&["login"])
    .pulumi_names(&[("urn", "UserURN")])
    .deleted_first();
    const REST: Rest = Rest::object(&USERS, Proof::Address("login")).keyed_by("login");

    async fn plan(&mut self, plan: &Plan<Self>) -> Result<()> {
        let same_user = plan.prior.as_ref().filter(|prior| prior.login.get() == self.login.get());
        if !self.password.is_null() && same_user.is_some_and(|prior| prior.password.get() != self.password.get()) {
            let what = "Another `password` replaces the user, where upstream only wrote it to state. To keep the \
                        user, add `password` to `ignore_changes`.";
            plan.require_acceptance("password", what);
        }
        Ok(())
    }

    fn amend_creation(&self, body: &mut Json) {
        insist_on(body, "description", json!(""));
    }

    fn amend_update(&self, body: &mut Json, _prior: &Self, _live: &Json, _call: &Call) {
        self.amend_creation(body);
    }
}

/// Reads one of the account's users.
#[derive(Model)]
pub struct UserLookup {
    /// The user's `login`.
    #[tf(required, local, non_empty)]
    user: Field<String>,
    #[tf(flatten, except = ["password"], computed)]
    found: User,
}

impl Lookup for UserLookup {
    type Client = Api;

    const ABOUT: About = About::data_source("ovh_me_identity_user", Upstream::Sdk, "Me/getIdentityUser")
        .pulumi_names(&[("urn", "UserURN")]);
    const DIALECT: &'static dyn Dialect = &USERS;
    const KEY: Option<&'static str> = Some("user");
}

/// Lists the account's users.
#[derive(Model)]
pub struct UserList {
    /// A checksum of the logins.
    id: Field<String>,
    /// The users' logins.
    #[tf(set, reads = "items")]
    users: Field<Vec<String>>,
}

impl Lookup for UserList {
    type Client = Api;

    const ABOUT: About = About::data_source("ovh_me_identity_users", Upstream::Sdk, "Me/getIdentityUsers");
    const DIALECT: &'static dyn Dialect = &Reading::list("me/identity/user").checksum_id("login");
}
