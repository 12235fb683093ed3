//! `etcd_user`.

use std::collections::BTreeSet;

use secrecy::SecretString;
use uuid::Uuid;

use super::wording::{changed_by_others, warn_of_adoption};
use super::{Cx, client_before_create, may_have_happened, takeover};
use crate::clients::etcd::{Client, Login};
use crate::framework::prelude::*;

/// Private: the user is known not to accept the empty password, which upstream sets when none is configured.
const REFUSES_EMPTY: &str = "refuses_empty_password";

/// A user, with all its roles.
#[derive(Model)]
pub struct User {
    /// The user's name.
    id: Field<String>,
    /// The name to log in with, or the common name of the user's certificate.
    #[tf(required, non_empty, replace)]
    username: Field<String>,
    /// The password. Without one, only a client certificate can log in as the user.
    #[tf(optional, non_empty, secret, unreadable)]
    password: Field<String>,
    /// Change this number to set `password_wo` again.
    #[tf(optional, exact, unreadable)]
    password_wo_version: Field<i64>,
    /// The names of the user's roles. Roles that are not listed are revoked.
    #[tf(optional, set, non_empty)]
    roles: Field<Vec<String>>,
}

impl Resource for User {
    type Client = Client;
    const ABOUT: About =
        About::resource("etcd_user", Upstream::Sdk, Loses::Nothing, "index/User").deleted_first().import_id("USERNAME");

    async fn plan(&mut self, plan: &Plan<Self>) -> Result<()> {
        let Some(name) = self.username.get() else { return Ok(()) };
        let exists = match client_before_create(plan).await {
            Some(client) => matches!(client.user_roles(name).await, Ok(Some(_))),
            None => false,
        };
        if exists {
            warn_of_adoption(plan, "username", "user", name);
        }
        takeover::note_warning(plan, name, exists);
        Ok(())
    }

    async fn create(&mut self, cx: &Cx) -> Result<()> {
        let held = cx.client.user_roles(self.username.text()).await?;
        let overwritten = match &held {
            Some(held) => self.overwritten(&cx.client, held).await?,
            None => None,
        };
        takeover::check::<Self>(cx, self.username.text(), overwritten)?;
        // A user that was there before gets its id last: a failure would taint it, and so delete it.
        if held.is_none() {
            let added = cx.client.add_user(self.username.text(), &self.password_to_set()).await;
            if may_have_happened(&added) {
                self.id = self.username.clone();
            }
            added?;
            cx.remember(REFUSES_EMPTY, true);
        } else if self.has_password() {
            self.set_password(cx).await?;
        }
        self.set_roles(&cx.client, held.unwrap_or_default()).await.at("roles")?;
        self.id = self.username.clone();
        Ok(())
    }

    async fn read(&mut self, cx: &Cx) -> Result<Presence> {
        let Some(held) = cx.client.user_roles(self.id.text()).await? else { return Ok(Presence::Gone) };
        self.username = self.id.clone();
        self.roles = Field::Known(held.into_iter().collect());
        if !self.has_password() && cx.recall(REFUSES_EMPTY) != Some(true) {
            self.check_for_empty_password(cx).await;
        }
        Ok(Presence::Present)
    }

    async fn update(&mut self, prior: &Self, cx: &Cx) -> Result<()> {
        let held = cx.client.user_roles(self.username.text()).await?.unwrap_or_default();
        let (before, wanted) = (prior.roles.items(), self.roles.items());
        let is_undone = |role: &String| {
            held.contains(role) != before.contains(role) && held.contains(role) != wanted.contains(role)
        };
        if held.iter().chain(before).any(is_undone) {
            return Err(changed_by_others(&format!("the roles of the user {:?}", self.username.text())).into());
        }
        if self.password.text() != prior.password.text() || self.has_password() != prior.has_password() {
            self.set_password(cx).await?;
        }
        self.set_roles(&cx.client, held).await.at("roles")
    }

    async fn delete(&self, cx: &Cx) -> Result<()> {
        Ok(cx.client.delete_user(self.id.text()).await?)
    }
}

impl User {
    fn has_password(&self) -> bool {
        self.password.non_empty().is_some() || self.password_wo_version.is_known()
    }

    /// What taking over a user with the roles `held` would lose.
    async fn overwritten(&self, client: &Client, held: &BTreeSet<String>) -> Result<Option<String>> {
        let name = self.username.text();
        if held.iter().any(|role| !self.roles.items().contains(role)) {
            return Ok(Some(format!("the roles of the user {name:?}")));
        }
        let is_kept = !self.has_password() || client.try_login(name, &self.password_to_set()).await? == Login::Accepted;
        Ok((!is_kept).then(|| format!("the password of the user {name:?}")))
    }

    /// "No password" is one that nobody knows. etcd's own option for it can never be taken back,
    /// so giving such a user a password later would mean deleting the user.
    fn password_to_set(&self) -> SecretString {
        let unguessable = || format!("{}{}", Uuid::new_v4().simple(), Uuid::new_v4().simple());
        self.password.non_empty().map_or_else(unguessable, str::to_owned).into()
    }

    async fn set_password(&self, cx: &Cx) -> Result<()> {
        let (name, password) = (self.username.text(), self.password_to_set());
        cx.client.set_password(name, &password).await.at("password")?;
        cx.remember(REFUSES_EMPTY, true);
        if self.has_password() && cx.client.try_login(name, &password).await? == Login::Refused {
            return Err(Error::new(format!(
                "etcd ignores the password of {name:?}, as it does for a user that was added with --no-password. \
                 Delete the user, or use `-replace` if it is in state."
            ))
            .at("password"));
        }
        Ok(())
    }

    /// Tries once, when authentication is enabled; a refusal is remembered.
    async fn check_for_empty_password(&self, cx: &Cx) {
        let name = self.username.text();
        match cx.client.try_login(name, &"".into()).await {
            Ok(Login::Refused) => cx.remember(REFUSES_EMPTY, true),
            Ok(Login::Accepted) => {
                let detail = format!("Anyone can log in as {name:?}. Give the user a password, or use `-replace`.");
                cx.warn("password", "An etcd user has an empty password", detail);
            }
            Ok(Login::AuthDisabled) | Err(_) => {}
        }
    }

    async fn set_roles(&self, client: &Client, held: BTreeSet<String>) -> transport::Result<()> {
        let (name, wanted) = (self.username.text(), self.roles.items().iter().cloned().collect::<BTreeSet<_>>());
        for role in wanted.difference(&held) {
            client.grant_role(name, role).await.map_err(|error| error.context(format!("granting {role:?}")))?;
        }
        for role in held.difference(&wanted) {
            client.revoke_role(name, role).await.map_err(|error| error.context(format!("revoking {role:?}")))?;
        }
        Ok(())
    }
}
