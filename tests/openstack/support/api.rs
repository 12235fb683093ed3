//! A small blocking client for changing and checking the cloud behind the provider's back.

use std::collections::{BTreeMap, BTreeSet};

use reqwest::header::HeaderMap;
use serde_json::{Value, json};
use tetra_harness::{block_on, http_client, wait_until};

use super::lab;

/// Paths are relative to the catalog's endpoint. Those of `Image` start with `/v2`, of `Network` with `/v2.0`, and of
/// `LoadBalancer` with `/v2/lbaas`; the other endpoints include their version.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Service {
    Identity,
    Volume,
    Image,
    Network,
    Compute,
    ObjectStore,
    LoadBalancer,
    ContainerInfra,
    Database,
    Dns,
    KeyManager,
    Orchestration,
    SharedFileSystem,
    Workflow,
}

impl Service {
    /// Its type in the catalog, which is also its key in `endpoint_overrides`.
    pub fn catalog_type(self) -> &'static str {
        match self {
            Self::Identity => "identity",
            Self::Volume => "volumev3",
            Self::Image => "image",
            Self::Network => "network",
            Self::Compute => "compute",
            Self::ObjectStore => "object-store",
            Self::LoadBalancer => "load-balancer",
            Self::ContainerInfra => "container-infra",
            Self::Database => "database",
            Self::Dns => "dns",
            Self::KeyManager => "key-manager",
            Self::Orchestration => "orchestration",
            Self::SharedFileSystem => "sharev2",
            Self::Workflow => "workflowv2",
        }
    }
}

fn origin_of(url: &str) -> String {
    url.split('/').take(3).collect::<Vec<_>>().join("/")
}

/// One login. Every method but [`Api::call`] panics unless the server answers with success.
pub struct Api {
    pub token: String,
    endpoints: BTreeMap<String, String>,
}

impl Api {
    /// Logs in with the lab's password. Both names are in the default domain.
    pub fn login(user: &str, project: &str) -> Self {
        let domain = json!({"id": "default"});
        let user = json!({"name": user, "domain": domain, "password": lab::PASSWORD});
        let identity = json!({"methods": ["password"], "password": {"user": user}});
        let body = json!({"auth": {"identity": identity, "scope": {"project": {"name": project, "domain": domain}}}});
        let reply = Call::new("POST", &format!("{}/auth/tokens", lab::auth_url())).json(body).succeed();
        let text = |value: &Value| value.as_str().unwrap().to_owned();
        let catalog = reply.json()["token"]["catalog"].take();
        let services = catalog.as_array().unwrap().iter().filter(|service| service["endpoints"][0].is_object());
        let endpoints = services.map(|service| (text(&service["type"]), text(&service["endpoints"][0]["url"])));
        Self { token: reply.header("x-subject-token").unwrap(), endpoints: endpoints.collect() }
    }

    /// Swift's v1.0 login, which reaches only [`Service::ObjectStore`]. All tests share its account.
    pub fn swauth() -> Self {
        let login = Call::new("GET", &format!("{}auth/v1.0", lab::swauth_url()));
        let reply = login.header("x-auth-user", lab::SWAUTH_USER).header("x-auth-key", lab::PASSWORD).succeed();
        let endpoint = (Service::ObjectStore.catalog_type().to_owned(), reply.header("x-storage-url").unwrap());
        Self { token: reply.header("x-auth-token").unwrap(), endpoints: [endpoint].into() }
    }

    pub fn endpoint(&self, service: Service) -> &str {
        let found = self.endpoints.get(service.catalog_type());
        found.unwrap_or_else(|| panic!("the lab was started without {service:?}: see OPENSTACK_LAB_SERVICES"))
    }

    /// `http://127.0.0.1:PORT`
    pub fn origin(&self, service: Service) -> String {
        origin_of(self.endpoint(service))
    }

    /// The origin of each service that the lab was started with, Keystone's first.
    pub fn origins(&self) -> Vec<String> {
        let keystone = self.origin(Service::Identity);
        let others: BTreeSet<_> =
            self.endpoints.values().map(|it| origin_of(it)).filter(|it| *it != keystone).collect();
        [keystone].into_iter().chain(others).collect()
    }

    pub fn has(&self, service: Service) -> bool {
        self.endpoints.contains_key(service.catalog_type())
    }

    /// Any request, to be given headers or a body and then sent.
    pub fn call(&self, service: Service, method: &str, path: &str) -> Call {
        Call::new(method, &format!("{}{path}", self.endpoint(service))).header("x-auth-token", &self.token)
    }

    #[track_caller]
    pub fn get(&self, service: Service, path: &str) -> Value {
        self.call(service, "GET", path).succeed().json()
    }

    /// `None` for a 404.
    #[track_caller]
    pub fn find(&self, service: Service, path: &str) -> Option<Value> {
        let reply = self.call(service, "GET", path).send();
        if reply.status == 404 { None } else { Some(reply.assert_success().json()) }
    }

    #[track_caller]
    pub fn post(&self, service: Service, path: &str, body: Value) -> Value {
        self.call(service, "POST", path).json(body).succeed().json()
    }

    /// Posts `{kind: fields}` and gives the new object's id.
    #[track_caller]
    pub fn create(&self, service: Service, path: &str, kind: &str, fields: Value) -> String {
        self.post(service, path, json!({kind: fields}))[kind]["id"].as_str().unwrap().to_owned()
    }

    #[track_caller]
    pub fn put(&self, service: Service, path: &str, body: Value) -> Value {
        self.call(service, "PUT", path).json(body).succeed().json()
    }

    #[track_caller]
    pub fn patch(&self, service: Service, path: &str, body: Value) -> Value {
        self.call(service, "PATCH", path).json(body).succeed().json()
    }

    #[track_caller]
    pub fn delete(&self, service: Service, path: &str) {
        self.call(service, "DELETE", path).succeed();
    }

    /// Waits until the object has this value at a JSON pointer, such as `/volume/status`.
    #[track_caller]
    pub fn wait_for(&self, service: Service, path: &str, pointer: &str, value: impl Into<Value>) {
        let value = value.into();
        let reached = || self.get(service, path).pointer(pointer) == Some(&value);
        wait_until(&format!("{path} has {pointer} = {value}"), reached);
    }

    #[track_caller]
    pub fn wait_until_gone(&self, service: Service, path: &str) {
        // In the lab, a read that meets the deletion's last commit can fail in other ways.
        wait_until(&format!("{path} is gone"), || self.call(service, "GET", path).send().status == 404);
    }
}

#[must_use = "a call does nothing until it is sent"]
pub struct Call {
    request: reqwest::RequestBuilder,
    label: String,
}

impl Call {
    /// A request with no token.
    pub fn new(method: &str, url: &str) -> Self {
        Self { request: http_client().request(method.parse().unwrap(), url), label: format!("{method} {url}") }
    }

    pub fn header(self, name: &str, value: &str) -> Self {
        Self { request: self.request.header(name, value), ..self }
    }

    /// Sets the content type too, unless a header has already.
    pub fn json(self, body: Value) -> Self {
        Self { request: self.request.json(&body), ..self }
    }

    pub fn bytes(self, body: impl Into<Vec<u8>>) -> Self {
        let body = body.into();
        Self { request: self.request.header("content-length", body.len()).body(body), ..self }
    }

    /// Gives the reply, whatever its status.
    #[track_caller]
    pub fn send(self) -> Reply {
        let Self { request, label } = self;
        let exchange = block_on(async {
            let response = request.send().await?;
            reqwest::Result::Ok((response.status().as_u16(), response.headers().clone(), response.bytes().await?))
        });
        let (status, headers, body) = exchange.unwrap_or_else(|error| panic!("{label} failed: {error:?}"));
        Reply { status, body: body.into(), headers, label }
    }

    #[track_caller]
    pub fn succeed(self) -> Reply {
        self.send().assert_success()
    }
}

pub struct Reply {
    pub status: u16,
    pub body: Vec<u8>,
    headers: HeaderMap,
    label: String,
}

impl Reply {
    #[track_caller]
    pub fn assert_success(self) -> Self {
        assert!((200..300).contains(&self.status), "{} gave {}: {}", self.label, self.status, self.text());
        self
    }

    pub fn header(&self, name: &str) -> Option<String> {
        self.headers.get(name).map(|value| String::from_utf8_lossy(value.as_bytes()).into_owned())
    }

    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.body).into_owned()
    }

    /// Null when the body is not JSON, as that of many a 202 is not.
    pub fn json(&self) -> Value {
        serde_json::from_slice(&self.body).unwrap_or_default()
    }
}
