//! Keystone, the identity service.

use super::ServiceType::Identity;
use super::link::Evidence;
use super::{Collection, Kind, Link, Service};
use crate::transport::Result;
use crate::transport::http::{Method, StatusCode};

pub const PROJECTS: Kind = Kind::new(Identity, "projects", "project", "projects");
pub const USERS: Kind = Kind::new(Identity, "users", "user", "users");
pub const GROUPS: Kind = Kind::new(Identity, "groups", "group", "groups");
pub const ROLES: Kind = Kind::new(Identity, "roles", "role", "roles");
/// The projects in which a user has a role. Any user may list their own.
pub const USER_PROJECTS: Kind = Kind::new(Identity, "users/{user_id}/projects", "project", "projects");
pub const APPLICATION_CREDENTIALS: Kind =
    Kind::new(Identity, "users/{user_id}/application_credentials", "application_credential", "application_credentials");
pub const ACCESS_RULES: Kind = Kind::new(Identity, "users/{user_id}/access_rules", "access_rule", "access_rules");
pub const EC2_CREDENTIALS: Kind =
    Kind::new(Identity, "users/{user_id}/credentials/OS-EC2", "credential", "credentials")
        .identified_by("access")
        .vague_when_gone();
pub const CREDENTIALS: Kind = Kind::new(Identity, "credentials", "credential", "credentials");
pub const SERVICES: Kind = Kind::new(Identity, "services", "service", "services");
pub const ENDPOINTS: Kind = Kind::new(Identity, "endpoints", "endpoint", "endpoints");
pub const LIMITS: Kind = Kind::new(Identity, "limits", "limit", "limits");
pub const REGISTERED_LIMITS: Kind = Kind::new(Identity, "registered_limits", "registered_limit", "registered_limits");

/// A collection under the user who is logged in.
pub async fn own(service: &Service, kind: Kind) -> Result<Collection> {
    Ok(service.collection(kind).under(service.session().token().await?.user_id().unwrap_or_default()))
}

/// A relation that is nothing but its address, such as a membership or a role assignment.
pub fn link(service: Service, path: &[&str]) -> Result<Link> {
    Ok(Link {
        make: service.request(Method::PUT, path)?,
        remove: service.request(Method::DELETE, path)?,
        success: StatusCode::NO_CONTENT,
        // Not HEAD, because only a body shows that a 404 is about the link.
        evidence: Evidence::Address(Box::new(service.request(Method::GET, path)?)),
        service,
    })
}
