//! Users, roles and the authentication switch.
//!
//! Each change succeeds when its goal already holds, so repeating it after a lost reply is safe.

use std::collections::BTreeSet;

use secrecy::{ExposeSecret, SecretString};

use super::wire::permission::Access;
use super::wire::{self, Call, Refusal, Tolerate};
use super::{Client, KeyRange};
use crate::transport::{Error, ErrorKind, Result};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Grant {
    pub range: KeyRange,
    pub access: Access,
}

/// What etcd makes of a name and a password.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Login {
    Accepted,
    Refused,
    AuthDisabled,
}

impl Client {
    pub async fn auth_enabled(&self) -> Result<bool> {
        match self.call(wire::AuthStatusRequest {}).await {
            Ok(status) => Ok(status.enabled),
            // etcd 3.4 lacks the call and some later ones keep it for root, but all tell anyone who
            // tries to log in. No user can have the empty name.
            Err(error)
                if matches!(error.kind, ErrorKind::Unsupported | ErrorKind::Forbidden | ErrorKind::Unauthorized) =>
            {
                Ok(self.try_login("", &"".into()).await? != Login::AuthDisabled)
            }
            Err(error) => Err(error),
        }
    }

    pub async fn set_auth_enabled(&self, enabled: bool) -> Result<()> {
        let outcome = match enabled {
            true => self.call(wire::AuthEnableRequest {}).await,
            false => self.call(wire::AuthDisableRequest {}).await,
        };
        let is_locked_out = |error: &Error| {
            error.is(ErrorKind::Unauthorized)
                || matches!(
                    Refusal::of(error),
                    Some(Refusal::LoginNeeded | Refusal::Outdated | Refusal::BadCredentials)
                )
        };
        match outcome {
            // Enabling locks out a provider without credentials, even from repeating the call.
            Err(error) if is_locked_out(&error) && enabled && self.auth_enabled().await? => Ok(()),
            outcome => outcome.map(drop),
        }
    }

    /// Checks a password without touching the provider's own login.
    pub async fn try_login(&self, name: &str, password: &SecretString) -> Result<Login> {
        let request = wire::AuthenticateRequest { name: name.into(), password: password.expose_secret().into() };
        match self.call_as(None, request).await {
            Ok(_) => Ok(Login::Accepted),
            Err(error) => match Refusal::of(&error) {
                Some(Refusal::BadCredentials) => Ok(Login::Refused),
                Some(Refusal::AuthDisabled) => Ok(Login::AuthDisabled),
                _ => Err(error),
            },
        }
    }

    pub async fn users(&self) -> Result<Vec<String>> {
        Ok(self.call(wire::AuthUserListRequest {}).await?.users)
    }

    pub async fn roles(&self) -> Result<Vec<String>> {
        Ok(self.call(wire::AuthRoleListRequest {}).await?.roles)
    }

    /// The user's roles, or `None` if there is no such user.
    pub async fn user_roles(&self, name: &str) -> Result<Option<BTreeSet<String>>> {
        let reply = self.call(wire::AuthUserGetRequest { name: name.into() }).await;
        Ok(self.unless_user_is_absent(name, reply).await?.map(|user| user.roles.into_iter().collect()))
    }

    pub async fn add_user(&self, name: &str, password: &SecretString) -> Result<()> {
        let request = wire::AuthUserAddRequest { name: name.into(), password: password.expose_secret().into() };
        if self.add(request).await? {
            return Ok(());
        }
        // The password must hold whichever attempt made the user. If that fails, the caller still has a user to record.
        self.set_password(name, password).await.map_err(|error| error.with_kind(ErrorKind::ReplyLost))
    }

    /// Adds something whose name was free. False if it turned up after an attempt whose reply was lost. Without such
    /// an attempt, what has the name is someone else's.
    async fn add(&self, request: impl Call) -> Result<bool> {
        match self.call(request).await {
            Err(error) if Refusal::of(&error) == Some(Refusal::AlreadyExists) => match error.kind {
                ErrorKind::ReplyLost => Ok(false),
                _ => {
                    Err(error.with_hint("Someone else has just created it. Import it, or plan again to take it over."))
                }
            },
            outcome => outcome.map(|_| true),
        }
    }

    pub async fn set_password(&self, name: &str, password: &SecretString) -> Result<()> {
        if let Some(session) = self.shared.session.as_ref().filter(|session| session.username == name) {
            session.expect_password(password.clone()).await;
        }
        let password = password.expose_secret().into();
        self.call(wire::AuthUserChangePasswordRequest { name: name.into(), password }).await.map(drop)
    }

    pub async fn delete_user(&self, name: &str) -> Result<()> {
        let reply = self.call(wire::AuthUserDeleteRequest { name: name.into() }).await;
        self.unless_user_is_absent(name, reply).await.map(drop)
    }

    /// etcd also says "user name not found" of a caller whose certificate names no user, so only
    /// the list of users settles it.
    async fn unless_user_is_absent<T>(&self, name: &str, reply: Result<T>) -> Result<Option<T>> {
        let reply = reply.tolerate(Refusal::UserNotFound)?;
        if reply.is_none() && self.users().await?.iter().any(|user| user == name) {
            return Err(Error::new(ErrorKind::Conflict, format!("someone else has just created the user {name:?}")));
        }
        Ok(reply)
    }

    pub async fn grant_role(&self, user: &str, role: &str) -> Result<()> {
        self.call(wire::AuthUserGrantRoleRequest { user: user.into(), role: role.into() }).await.map(drop)
    }

    pub async fn revoke_role(&self, user: &str, role: &str) -> Result<()> {
        let request = wire::AuthUserRevokeRoleRequest { name: user.into(), role: role.into() };
        self.call(request).await.tolerate(Refusal::NotGranted).map(drop)
    }

    /// The role's grants, or `None` if there is no such role. One range can appear more than once.
    pub async fn role_grants(&self, name: &str) -> Result<Option<Vec<Grant>>> {
        let role = self.call(wire::AuthRoleGetRequest { role: name.into() }).await.tolerate(Refusal::RoleNotFound)?;
        let grant =
            |held: wire::Permission| Grant { access: held.access(), range: KeyRange::new(held.key, held.range_end) };
        Ok(role.map(|role| role.permissions.into_iter().map(grant).collect()))
    }

    pub async fn add_role(&self, name: &str) -> Result<()> {
        self.add(wire::AuthRoleAddRequest { name: name.into() }).await.map(drop)
    }

    pub async fn delete_role(&self, name: &str) -> Result<()> {
        self.call(wire::AuthRoleDeleteRequest { role: name.into() }).await.tolerate(Refusal::RoleNotFound).map(drop)
    }

    pub async fn grant(&self, role: &str, grant: &Grant) -> Result<()> {
        let KeyRange { start: key, end: range_end } = grant.range.clone();
        let permission = Some(wire::Permission { access: grant.access.into(), key, range_end });
        self.call(wire::AuthRoleGrantPermissionRequest { name: role.into(), permission }).await.map(drop)
    }

    /// Removes every grant on exactly this range.
    pub async fn revoke(&self, role: &str, range: &KeyRange) -> Result<()> {
        let KeyRange { start: key, end: range_end } = range.clone();
        let request = wire::AuthRoleRevokePermissionRequest { role: role.into(), key, range_end };
        self.call(request).await.tolerate(Refusal::NotGranted).map(drop)
    }
}
