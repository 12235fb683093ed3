//! The calls that all ordinary REST collections share.

use std::sync::Arc;

use async_trait::async_trait;
use serde_json::{Value, json};

use super::{Microversion, NO_FILTER, Service, ServiceType, paces};
use crate::transport::http::{Method, Reply, Request};
use crate::transport::paging::Page;
use crate::transport::shared_reads::{Access, List, MOST_IDS, Source, Unparsed};
use crate::transport::{ErrorKind, Result, pace};

/// Designate refuses a higher limit.
const LONGEST_PAGE: usize = 1000;

/// Describes a collection: `const PORTS: Kind = Kind::new(ServiceType::Network, "ports", "port", "ports");`
#[derive(Clone, Copy, Debug)]
pub struct Kind {
    pub service: ServiceType,
    /// Below the endpoint. Braces name the attribute with a parent's id: `lbaas/pools/{pool_id}/members`.
    pub path: &'static str,
    /// The key that wraps one object.
    pub singular: &'static str,
    /// The key that holds a list.
    pub plural: &'static str,
    /// The microversion to speak, or the server's newest if that is older.
    pub microversion: Option<Microversion>,
    wrapped: bool,
    detailed: bool,
    listed_in_full: bool,
    beside: Option<&'static str>,
    widening: Option<(&'static str, &'static str)>,
    id_key: Option<&'static str>,
    vague_when_gone: bool,
    patched: bool,
}

impl Kind {
    pub const fn new(service: ServiceType, path: &'static str, singular: &'static str, plural: &'static str) -> Self {
        Self {
            service,
            path,
            singular,
            plural,
            wrapped: true,
            detailed: false,
            listed_in_full: false,
            beside: None,
            microversion: None,
            widening: None,
            id_key: None,
            vague_when_gone: false,
            patched: matches!(service, ServiceType::Identity),
        }
    }

    pub fn noun(self) -> String {
        self.singular.replace('_', " ")
    }

    pub fn parents(self) -> impl Iterator<Item = &'static str> {
        self.path.split('/').filter_map(|segment| segment.strip_prefix('{')?.strip_suffix('}'))
    }

    pub const fn up_to(self, version: Microversion) -> Self {
        Self { microversion: Some(version), ..self }
    }

    /// Without this parameter, lists leave some objects out.
    pub const fn listed_with(self, name: &'static str, value: &'static str) -> Self {
        Self { widening: Some((name, value)), ..self }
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

    /// Objects have their id, or a URL that ends in it, under this key. They come out with an `id` as well.
    pub const fn identified_by(self, key: &'static str) -> Self {
        Self { id_key: Some(key), ..self }
    }

    /// The 404 for an object does not name it, so only a list shows that it is gone.
    pub const fn vague_when_gone(self) -> Self {
        Self { vague_when_gone: true, ..self }
    }

    /// An update is a PATCH, as everywhere in Keystone.
    pub const fn patched(self) -> Self {
        Self { patched: true, ..self }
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

    /// The same, at the newest microversion that the kind is read with.
    pub async fn negotiated(&self, kind: Kind) -> Result<Collection> {
        Ok(match kind.microversion {
            Some(version) => self.up_to(version).await?.collection(kind),
            None => self.collection(kind),
        })
    }
}

impl Collection {
    /// Fills the next braces of the path.
    pub fn under(mut self, parent_id: &str) -> Self {
        self.parents.push(parent_id.to_owned());
        self
    }

    /// Speaks exactly this microversion.
    pub fn at(self, version: Microversion) -> Self {
        Self { service: self.service.at(version), ..self }
    }

    /// With this header on every request.
    pub fn with_header(mut self, name: &'static str, value: String) -> Self {
        self.service.headers.push((name, value));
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
            pace::set(paces::of(self.kind.service));
            return self.service.session().shared_reads().get(self, id).await;
        }
        self.one(id).await
    }

    /// Every page. A name may occur in `query` more than once.
    pub async fn list(&self, query: &[(impl AsRef<str>, impl AsRef<str>)]) -> Result<Vec<Value>> {
        let query = query.iter().map(|(name, value)| (name.as_ref(), value.as_ref())).chain(self.kind.widening);
        let objects = self.service.list(&self.list_path(), self.kind.plural, &query.collect::<Vec<_>>()).await?;
        Ok(objects.into_iter().map(|object| self.with_id(object)).collect())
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
        let method = if self.kind.patched { Method::PATCH } else { Method::PUT };
        Ok(self.request(method, &[id])?.json(&self.wrap(fields)).repeatable(true))
    }

    pub async fn delete(&self, id: &str) -> Result<()> {
        self.or_unlisted(id, self.service.send(self.request(Method::DELETE, &[id])?).await.map(drop)).await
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

    /// Some clouds put a gateway in front that rewrites errors. Then a list is the second proof of absence.
    async fn or_unlisted<T>(&self, id: &str, outcome: Result<T>) -> Result<T> {
        match outcome {
            Err(error) if error.status == Some(404) && !error.is(ErrorKind::NotFound) && self.is_unlisted(id).await => {
                Err(error.with_kind(ErrorKind::NotFound))
            }
            outcome => outcome,
        }
    }

    /// Whether a list that shows all that a GET would has been read, and lacks the object.
    async fn is_unlisted(&self, id: &str) -> bool {
        let listed = match self.kind.service {
            ServiceType::Network | ServiceType::LoadBalancer => self.list(&[("id", id)]).await,
            _ if self.kind.vague_when_gone => self.list(NO_FILTER).await,
            _ => return false,
        };
        listed.is_ok_and(|found| found.iter().all(|object| object["id"] != id))
    }

    fn with_id(&self, mut object: Value) -> Value {
        if let Some(id) = self.kind.id_key.and_then(|key| object[key].as_str()?.rsplit('/').next()) {
            object["id"] = id.into();
        }
        object
    }

    fn list_path(&self) -> Vec<&str> {
        self.path(if self.kind.detailed { &["detail"] } else { &[] })
    }

    fn path<'a>(&'a self, below: &[&'a str]) -> Vec<&'a str> {
        let mut parents = self.parents.iter().map(String::as_str);
        // A missing parent leaves an empty segment, which is refused when the URL is built.
        let fill =
            |segment: &'a str| if segment.starts_with('{') { parents.next().unwrap_or_default() } else { segment };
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
        let object = object.filter(Value::is_object).map(|object| self.with_id(object));
        object.ok_or_else(|| reply.unusable(format!("it holds no {}", self.kind.singular)))
    }
}

#[async_trait]
impl Source for Collection {
    fn key(&self) -> String {
        let Self { service, .. } = self;
        format!("{} {:?} {:?} {:?}", service.endpoint(), self.list_path(), service.microversion(), service.headers)
    }

    async fn one(&self, id: &str) -> Result<Value> {
        self.or_unlisted(id, self.call(self.request(Method::GET, &[id])?).await).await
    }

    fn as_list(&self) -> Arc<dyn List> {
        Arc::new(self.clone())
    }
}

#[async_trait]
impl List for Collection {
    /// Only Neutron takes several ids. Nova ignores a member's `uuid`, and the others have no such filter or take one value.
    fn access(&self) -> Access {
        match self.kind.service {
            ServiceType::Network => Access::ByIds,
            ServiceType::LoadBalancer if !self.parents.is_empty() => Access::Short,
            _ => Access::Pages,
        }
    }

    async fn page(&self, cursor: Option<&str>, size: usize) -> Result<Page<Unparsed>> {
        let first = self.service.first_page(&self.list_path(), &[("limit", size.to_string())])?;
        self.service.page(&first, cursor.map(str::to_owned), self.kind.plural).await
    }

    /// Without a filter these are the newest, which Octavia and Designate would list last.
    async fn some(&self, ids: &[String]) -> Result<Vec<Unparsed>> {
        let mut query = match self.kind.service {
            ServiceType::Network => ids.iter().take(MOST_IDS).map(|id| ("id", id.as_str())).collect(),
            ServiceType::LoadBalancer => vec![("sort", "created_at:desc")],
            ServiceType::Dns => vec![("sort_key", "created_at"), ("sort_dir", "desc")],
            _ => Vec::new(),
        };
        let limit = (ids.len() * 3).min(LONGEST_PAGE).to_string();
        query.push(("limit", limit.as_str()));
        let address = self.service.first_page(&self.list_path(), &query)?;
        Ok(self.service.page(&address, None, self.kind.plural).await?.objects)
    }
}
