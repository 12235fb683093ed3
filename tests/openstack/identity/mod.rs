//! Projects, users, groups, roles and application credentials.

mod credentials;
mod directory;
mod links;

use serde_json::json;

use crate::support::{Call, lab};

/// The status of a login with this `identity` section.
fn login_status(method: &str, details: serde_json::Value) -> u16 {
    let body = json!({"auth": {"identity": {"methods": [method], method: details}}});
    Call::new("POST", &format!("{}/auth/tokens", lab::auth_url())).json(body).send().status
}
