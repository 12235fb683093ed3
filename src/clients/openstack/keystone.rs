//! Keystone, the identity service.

use super::Kind;
use super::ServiceType::Identity;

pub const PROJECTS: Kind = Kind::new(Identity, "projects", "project", "projects");
pub const USERS: Kind = Kind::new(Identity, "users", "user", "users");
pub const GROUPS: Kind = Kind::new(Identity, "groups", "group", "groups");
pub const ROLES: Kind = Kind::new(Identity, "roles", "role", "roles");
/// The projects in which a user has a role. Any user may list their own.
pub const USER_PROJECTS: Kind = Kind::new(Identity, "users/{}/projects", "project", "projects");
pub const APPLICATION_CREDENTIALS: Kind =
    Kind::new(Identity, "users/{}/application_credentials", "application_credential", "application_credentials");
pub const ACCESS_RULES: Kind = Kind::new(Identity, "users/{}/access_rules", "access_rule", "access_rules");
