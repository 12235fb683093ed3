//! A new project for each test, so that tests run together, and again and again, on one lab.

use std::sync::OnceLock;

use serde_json::json;
use tetra_harness::{FaultProxy, Scenario};

use super::{Api, Service, lab, scenario};

/// A name that no other test or run has, for things that belong to the whole cloud.
pub fn unique(prefix: &str) -> String {
    format!("{prefix}-{:010x}", fastrand::u64(..1 << 40))
}

/// It stays on the lab after the test, whose data lasts only until the next start anyway.
pub struct Project {
    pub id: String,
    pub name: String,
    member: OnceLock<User>,
    admin: OnceLock<User>,
}

impl Default for Project {
    fn default() -> Self {
        Self::new()
    }
}

impl Project {
    pub fn new() -> Self {
        let name = unique("test");
        let id = lab::admin().create(Service::Identity, "/projects", "project", json!({"name": name}));
        Self { id, name, member: OnceLock::new(), admin: OnceLock::new() }
    }

    /// An ordinary user of this project.
    pub fn member(&self) -> &User {
        self.member.get_or_init(|| self.add_user("member"))
    }

    /// An administrator of the whole cloud, who works in this project.
    pub fn admin(&self) -> &User {
        self.admin.get_or_init(|| self.add_user("admin"))
    }

    /// A further user, with a role such as `reader`.
    pub fn add_user(&self, role: &str) -> User {
        let (keystone, name) = (lab::admin(), unique(role));
        let id = keystone.create(Service::Identity, "/users", "user", json!({"name": name, "password": lab::PASSWORD}));
        let role = lab::first_id(&keystone.get(Service::Identity, &format!("/roles?name={role}"))["roles"]);
        keystone.call(Service::Identity, "PUT", &format!("/projects/{}/users/{id}/roles/{role}", self.id)).succeed();
        User { api: Api::login(&name, &self.name), id, name, project_id: self.id.clone() }
    }
}

pub struct User {
    pub id: String,
    pub name: String,
    pub project_id: String,
    pub api: Api,
}

impl User {
    /// A scenario whose provider logs in as this user.
    pub fn scenario<'a>(&self) -> Scenario<'a> {
        scenario(self.provider(""))
    }

    /// A provider block that logs in as this user, with `more` settings in it.
    pub fn provider(&self, more: &str) -> String {
        format!(
            r#"
            provider "openstack" {{
              auth_url         = "{}"
              region           = "{}"
              user_name        = "{}"
              password         = "{}"
              user_domain_name = "Default"
              tenant_id        = "{}"
              {more}
            }}
            "#,
            lab::auth_url(),
            lab::REGION,
            self.name,
            lab::PASSWORD,
            self.project_id,
        )
    }

    /// A fault proxy in front of one service, and a provider block that goes through it.
    pub fn behind_proxy(&self, service: Service) -> (FaultProxy, String) {
        let origin = self.api.origin(service);
        let proxy = FaultProxy::start(&origin).rewriting_backend_url();
        // An override names the versioned root, which these catalog entries leave out.
        let version = match service {
            Service::Image | Service::LoadBalancer => "/v2",
            Service::Network => "/v2.0",
            _ => "",
        };
        let endpoint = self.api.endpoint(service).replace(&origin, &proxy.url());
        let overrides = format!(r#"endpoint_overrides = {{ "{}" = "{endpoint}{version}/" }}"#, service.catalog_type());
        (proxy, self.provider(&overrides))
    }
}
