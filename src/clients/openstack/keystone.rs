//! Keystone, the identity service.

use serde_json::Value;

use super::ServiceType::Identity;
use super::{Collection, Kind, Service};
use crate::transport::{ErrorKind, OrAbsent, Result};

pub const PROJECTS: Kind = Kind::new(Identity, "projects", "project", "projects");
pub const USERS: Kind = Kind::new(Identity, "users", "user", "users");
pub const GROUPS: Kind = Kind::new(Identity, "groups", "group", "groups");
pub const ROLES: Kind = Kind::new(Identity, "roles", "role", "roles");
/// The projects in which a user has a role. Any user may list their own.
pub const USER_PROJECTS: Kind = Kind::new(Identity, "users/{user_id}/projects", "project", "projects");
pub const APPLICATION_CREDENTIALS: Kind =
    Kind::new(Identity, "users/{user_id}/application_credentials", "application_credential", "application_credentials");
pub const ACCESS_RULES: Kind = Kind::new(Identity, "users/{user_id}/access_rules", "access_rule", "access_rules");

/// A collection under the user who is logged in.
pub async fn own(service: &Service, kind: Kind) -> Result<Collection> {
    Ok(service.collection(kind).under(service.session().token().await?.user_id().unwrap_or_default()))
}

/// A relation that is nothing but its address, such as a membership or a role assignment.
pub struct Link<'a> {
    pub service: Service,
    pub path: Vec<&'a str>,
}

impl Link<'_> {
    pub async fn make(&self) -> Result<()> {
        self.service.put(&self.path, &Value::Null).await.map(drop)
    }

    /// Whether the link may be there after [`Self::make`] had this `outcome`.
    pub fn may_exist(outcome: &Result<()>) -> bool {
        outcome.as_ref().err().is_none_or(|error| error.is(ErrorKind::ReplyLost))
    }

    /// GET and not HEAD, because only a body shows that a 404 is about the link.
    pub async fn exists(&self) -> Result<bool> {
        Ok(self.service.get(&self.path).await.or_absent()?.is_some())
    }

    pub async fn remove(&self) -> Result<()> {
        self.service.delete(&self.path).await
    }
}
