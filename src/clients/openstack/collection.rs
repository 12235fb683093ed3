//! The calls that all ordinary REST collections share.

use async_trait::async_trait;
use serde_json::{Value, json};

use super::{Service, ServiceType};
use crate::transport::Result;
use crate::transport::http::{Method, Reply, Request};
use crate::transport::paging::Page;
use crate::transport::shared_reads::Source;

/// Keeps a filter by ids well within the 8 KB that servers allow a URL.
const MOST_IDS_IN_FILTER: usize = 100;

/// Describes a collection: `const PORTS: Kind = Kind::new(ServiceType::Network, "ports", "port", "ports");`
#[derive(Clone, Copy, Debug)]
pub struct Kind {
    pub service: ServiceType,
    /// Below the endpoint. Each `{}` stands for a parent's id: `lbaas/pools/{}/members`.
    pub path: &'static str,
    /// The key that wraps one object.
    pub singular: &'static str,
    /// The key that holds a list.
    pub plural: &'static str,
    wrapped: bool,
    detailed: bool,
    listed_in_full: bool,
    beside: Option<&'static str>,
}

impl Kind {
    pub const fn new(service: ServiceType, path: &'static str, singular: &'static str, plural: &'static str) -> Self {
        Self { service, path, singular, plural, wrapped: true, detailed: false, listed_in_full: false, beside: None }
    }

    /// Whole objects are listed at `PATH/detail`, as Nova and Cinder have it.
    pub const fn detailed(self) -> Self {
        Self { detailed: true, ..self }
    }

    /// The list shows each object exactly as its own GET does, so that many reads can share one list.
    pub const fn listed_in_full(self) -> Self {
        Self { listed_in_full: true, ..self }
    }

    /// This key of an object is sent beside its wrapper, as scheduler hints are.
    pub const fn beside(self, key: &'static str) -> Self {
        Self { beside: Some(key), ..self }
    }

    /// Single objects travel without a wrapper, as Glance has it.
    pub const fn unwrapped(self) -> Self {
        Self { wrapped: false, ..self }
    }
}

/// Objects go in and come out without their wrapper.
#[derive(Clone)]
pub struct Collection {
    service: Service,
    kind: Kind,
    parents: Vec<String>,
}

impl Service {
    pub fn collection(&self, kind: Kind) -> Collection {
        Collection { service: self.clone(), kind, parents: Vec::new() }
    }
}

impl Collection {
    /// Fills the next `{}` of the path.
    pub fn under(mut self, parent_id: &str) -> Self {
        self.parents.push(parent_id.to_owned());
        self
    }

    pub fn service(&self) -> &Service {
        &self.service
    }

    pub fn kind(&self) -> Kind {
        self.kind
    }

    pub async fn get(&self, id: &str) -> Result<Value> {
        if self.kind.listed_in_full {
            return self.service.session().shared_reads().get(self, id).await;
        }
        self.one(id).await
    }

    /// Every page. A name may occur in `query` more than once.
    pub async fn list(&self, query: &[(impl AsRef<str>, impl AsRef<str>)]) -> Result<Vec<Value>> {
        self.service.list(&self.list_path(), self.kind.plural, query).await
    }

    pub(super) async fn first_page(&self, query: &[(impl AsRef<str>, impl AsRef<str>)]) -> Result<Vec<Value>> {
        let address = self.service.first_page(&self.list_path(), query)?;
        Ok(self.service.page(&address, None, self.kind.plural).await?.objects)
    }

    pub async fn create(&self, object: Value) -> Result<Value> {
        self.call(self.request(Method::POST, &[])?.json(&self.wrap(object))).await
    }

    /// Sets the given fields and leaves the others.
    pub async fn update(&self, id: &str, fields: Value) -> Result<Value> {
        self.call(self.update_request(id, fields)?).await
    }

    /// What [`Self::update`] sends, for adding a header such as `If-Match` before [`Self::call`].
    pub fn update_request(&self, id: &str, fields: Value) -> Result<Request> {
        let method = if self.kind.service == ServiceType::Identity { Method::PATCH } else { Method::PUT };
        Ok(self.request(method, &[id])?.json(&self.wrap(fields)).repeatable(true))
    }

    pub async fn delete(&self, id: &str) -> Result<()> {
        self.service.send(self.request(Method::DELETE, &[id])?).await.map(drop)
    }

    /// Posts `{name: arguments}` to the object's `action` address, and gives the whole reply.
    pub async fn action(&self, id: &str, name: &str, arguments: Value) -> Result<Value> {
        self.service.send(self.request(Method::POST, &[id, "action"])?.json(&json!({name: arguments}))).await?.json()
    }

    /// A request to an address `below` the collection's.
    pub fn request(&self, method: Method, below: &[&str]) -> Result<Request> {
        self.service.request(method, &self.path(below))
    }

    /// Sends a request whose reply is one object of this kind.
    pub async fn call(&self, request: Request) -> Result<Value> {
        self.unwrap(&self.service.send(request).await?)
    }

    fn list_path(&self) -> Vec<&str> {
        self.path(if self.kind.detailed { &["detail"] } else { &[] })
    }

    fn path<'a>(&'a self, below: &[&'a str]) -> Vec<&'a str> {
        let mut parents = self.parents.iter().map(String::as_str);
        // A missing parent leaves an empty segment, which is refused when the URL is built.
        let fill = |segment| if segment == "{}" { parents.next().unwrap_or_default() } else { segment };
        self.kind.path.split('/').map(fill).chain(below.iter().copied()).collect()
    }

    fn wrap(&self, mut object: Value) -> Value {
        if !self.kind.wrapped {
            return object;
        }
        let beside = self.kind.beside.and_then(|key| object.as_object_mut()?.remove_entry(key));
        beside.into_iter().chain([(self.kind.singular.to_owned(), object)]).collect()
    }

    fn unwrap(&self, reply: &Reply) -> Result<Value> {
        let mut body: Value = reply.json()?;
        let object = if self.kind.wrapped { body.get_mut(self.kind.singular).map(Value::take) } else { Some(body) };
        object.filter(Value::is_object).ok_or_else(|| reply.unusable(format!("it holds no {}", self.kind.singular)))
    }
}

#[async_trait]
impl Source for Collection {
    fn key(&self) -> String {
        format!("{} {:?} {:?}", self.service.endpoint(), self.list_path(), self.service.microversion())
    }

    async fn one(&self, id: &str) -> Result<Value> {
        self.call(self.request(Method::GET, &[id])?).await
    }

    async fn page(&self, cursor: Option<&str>, size: usize) -> Result<Page> {
        let first = self.service.first_page(&self.list_path(), &[("limit", size.to_string())])?;
        self.service.page(&first, cursor.map(str::to_owned), self.kind.plural).await
    }

    async fn some(&self, ids: &[String]) -> Result<Vec<Value>> {
        let limit = (ids.len() * 3).to_string();
        // Neutron filters by many ids. The others are asked for their newest, which only Octavia lists last.
        let query = match self.kind.service {
            ServiceType::Network => ids.iter().take(MOST_IDS_IN_FILTER).map(|id| ("id", id.as_str())).collect(),
            ServiceType::LoadBalancer => vec![("limit", limit.as_str()), ("sort", "created_at:desc")],
            _ => vec![("limit", limit.as_str())],
        };
        self.first_page(&query).await
    }
}
