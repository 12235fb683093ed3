//! The calls on one collection, in either version of the API.

use std::collections::HashMap;
use std::sync::Arc;

use async_trait::async_trait;
use futures_util::{StreamExt, TryStreamExt, stream};
use percent_encoding::percent_decode_str;
use serde_json::{Value, json};

use super::{Client, fault};
use crate::transport::http::{Method, Reply, Request};
use crate::transport::paging::{self, Page};
use crate::transport::shared_reads::{List, Source, Unparsed};
use crate::transport::url::{self, Url};
use crate::transport::{Error, ErrorKind, OrAbsent, Result};

const READS_AT_ONCE: usize = 8;
/// How often a list that changes while its items are read is asked for.
const MOST_LISTS: usize = 3;

#[derive(Clone)]
pub struct Collection {
    client: Client,
    url: Url,
    is_v2: bool,
    /// The field that holds what an object's address ends in.
    key: &'static str,
    /// What the route calls the objects, and their parents below the service.
    lineage: Vec<String>,
    /// A list in `currentState` that only the object's own GET shows.
    unlisted: Option<&'static str>,
}

impl Client {
    /// The collection at a route such as `v2/iam/{group}/user`. `part` gives the value of each name in braces, the
    /// first of which is the service. A route without `v2/` belongs to API v1.
    pub fn collection(&self, route: &str, key: &'static str, part: impl Fn(&str) -> String) -> Result<Collection> {
        let fill = |segment: &str| placeholder(segment).map_or_else(|| segment.to_owned(), &part);
        let (segments, is_v2) = (route.split('/').map(fill).collect::<Vec<_>>(), route.starts_with("v2/"));
        let base = if is_v2 { &self.0.endpoint.root } else { &self.0.endpoint.base };
        let url = url::join(base, &segments.iter().map(String::as_str).collect::<Vec<_>>())?;
        let lineage = route.split("/{").skip(1).filter_map(|part| Some(part.rsplit_once('/')?.1.to_owned())).collect();
        Ok(Collection { client: self.clone(), url, is_v2, key, lineage, unlisted: None })
    }
}

/// The name in a segment of the form `{name}`.
pub fn placeholder(segment: &str) -> Option<&str> {
    segment.strip_prefix('{')?.strip_suffix('}')
}

/// An id is a text in some products and an integer in others.
pub fn id_text(id: &Value) -> Option<String> {
    match id {
        Value::String(id) if !id.is_empty() => Some(id.clone()),
        Value::Number(id) => Some(id.to_string()),
        _ => None,
    }
}

impl Collection {
    pub fn with_unlisted(self, unlisted: Option<&'static str>) -> Self {
        Self { unlisted, ..self }
    }

    /// The collection at a route below this one, such as `[id, "rule"]`.
    pub fn below(&self, below: &[&str], key: &'static str) -> Result<Self> {
        let lineage = self.lineage.iter().cloned().chain(below.last().map(|noun| (*noun).to_owned())).collect();
        Ok(Self { client: self.client.clone(), url: url::join(&self.url, below)?, key, lineage, ..*self })
    }

    /// For people: the route's last word.
    pub fn noun(&self) -> &str {
        self.lineage.last().map_or("object", String::as_str)
    }

    /// Of an object, or of an entry in a list that gives only ids.
    pub fn id_of(&self, object: &Value) -> String {
        id_text(object.get(self.key).unwrap_or(object)).unwrap_or_default()
    }

    fn request(&self, method: Method, item: &[&str]) -> Result<Request> {
        let request = Request::new(method, url::join(&self.url, item)?);
        Ok(if self.is_v2 { request.header("x-schemas-version", "0.0") } else { request })
    }

    /// The object in a reply.
    pub fn object(&self, reply: &Reply) -> Result<Value> {
        let object: Value = reply.json()?;
        if object.is_object() && !self.id_of(&object).is_empty() {
            Ok(object)
        } else {
            Err(reply.unusable("it names no object"))
        }
    }

    /// Fails with "not found" only if the API says so of this object or its parent, or if a list confirms it.
    pub async fn get(&self, id: &str) -> Result<Value> {
        self.get_with(id, &[]).await
    }

    /// The same, with parameters that choose what is shown.
    pub async fn get_with(&self, id: &str, query: &[&(String, String)]) -> Result<Value> {
        match self.client.send(self.query(&[id], query)?).await {
            Err(error) if error.is(ErrorKind::NotFound) && !self.confirms(&error, id).await => {
                let hint = "The reply is not about this object, and no list confirms that it is gone. If it was \
                            deleted, remove it with `state rm`.";
                Err(error.with_kind(ErrorKind::Other).with_hint(hint))
            }
            reply => self.object(&reply?),
        }
    }

    async fn confirms(&self, absence: &Error, id: &str) -> bool {
        let is_about = |error: &Error| self.lineage.iter().any(|noun| fault::is_about(error, noun));
        if is_about(absence) || fault::names(absence, id) {
            return true;
        }
        match self.list(&[]).await {
            Ok(all) => all.iter().all(|object| self.id_of(object) != id),
            Err(error) => {
                let segments = self.url.path_segments().into_iter().flatten();
                let mut parents = segments.map(|segment| percent_decode_str(segment).decode_utf8_lossy());
                error.is(ErrorKind::NotFound) && (is_about(&error) || parents.any(|id| fault::names(&error, &id)))
            }
        }
    }

    /// As [`Self::get`], from a list that several readers share where that saves requests.
    pub async fn get_shared(&self, id: &str) -> Result<Value> {
        self.client.0.reads.get(self, id).await
    }

    async fn read_page(&self, request: Request, cursor: Option<String>) -> Result<Page> {
        let request = cursor.into_iter().fold(request, |request, cursor| request.header("x-pagination-cursor", cursor));
        let reply = self.client.send(request).await?;
        if reply.body.is_empty() {
            return Err(reply.unusable("it is empty"));
        }
        let next = reply.header("x-pagination-cursor-next").filter(|cursor| !cursor.is_empty()).map(Into::into);
        Ok(Page { objects: reply.json::<Option<_>>()?.unwrap_or_default(), next })
    }

    /// Reads every page.
    pub async fn list(&self, query: &[&(String, String)]) -> Result<Vec<Value>> {
        let request = self.query(&[], query)?;
        paging::read_all(&request.to_string(), |cursor| self.read_page(request.clone(), cursor)).await
    }

    /// The same, with its object in the place of each bare id. One that is deleted meanwhile is left out.
    pub async fn list_whole(&self, query: &[&(String, String)]) -> Result<Vec<Value>> {
        let (mut read, mut lists) = (HashMap::new(), 0);
        loop {
            let listed = self.list(query).await?;
            lists += 1;
            let ids = listed.iter().filter(|item| !item.is_object()).map(|item| self.id_of(item));
            let unread: Vec<_> = ids.filter(|id| !read.contains_key(id)).collect();
            let get = |id: String| async move { self.get(&id).await.or_absent().map(|object| (id, object)) };
            let found: Vec<_> = stream::iter(unread).map(get).buffered(READS_AT_ONCE).try_collect().await?;
            // Some writes give every item a new id. Without a second list, they would seem to have left none.
            let is_outdated = found.iter().any(|(_, object)| object.is_none());
            read.extend(found);
            if !is_outdated || lists == MOST_LISTS {
                let whole = |item: Value| if item.is_object() { Some(item) } else { read.remove(&self.id_of(&item))? };
                return Ok(listed.into_iter().filter_map(whole).collect());
            }
        }
    }

    /// What a route below the collection answers, such as `[id, "policy"]`.
    pub async fn read(&self, below: &[&str], query: &[&(String, String)]) -> Result<Value> {
        let reply = self.client.send(self.query(below, query)?).await?;
        if reply.body.is_empty() { Err(reply.unusable("it is empty")) } else { reply.json() }
    }

    fn query(&self, below: &[&str], query: &[&(String, String)]) -> Result<Request> {
        Ok(query.iter().fold(self.request(Method::GET, below)?, |request, (name, value)| request.query(name, value)))
    }

    /// A write below the collection; a null `body` is none. Only a DELETE is sent again after a lost reply.
    pub async fn write(&self, method: Method, below: &[&str], body: &Value) -> Result<Value> {
        self.write_with(method, below, &[], body).await
    }

    /// The same, with query parameters.
    pub async fn write_with(
        &self,
        method: Method,
        below: &[&str],
        query: &[(String, String)],
        body: &Value,
    ) -> Result<Value> {
        let is_repeatable = method == Method::DELETE;
        let request = self.request(method, below)?.repeatable(is_repeatable);
        let request = query.iter().fold(request, |request, (name, value)| request.query(name, value));
        self.client.send(if body.is_null() { request } else { request.json(body) }).await?.json()
    }

    /// What a POST below the collection answers that changes nothing, such as `[id, "kubeconfig"]`.
    pub async fn read_by_post(&self, below: &[&str]) -> Result<Value> {
        self.ask_by_post(below, &Value::Null).await
    }

    /// The same, with a body.
    pub async fn ask_by_post(&self, below: &[&str], body: &Value) -> Result<Value> {
        let request = self.request(Method::POST, below)?.read_only();
        let reply = self.client.send(if body.is_null() { request } else { request.json(body) }).await?;
        if reply.body.is_empty() { Err(reply.unusable("it is empty")) } else { reply.json() }
    }

    /// A null `body` is none.
    pub async fn post(&self, body: &Value) -> Result<Reply> {
        let request = self.request(Method::POST, &[])?;
        self.client.send(if body.is_null() { request } else { request.json(body) }).await
    }

    /// A lost reply is left to the caller, who can tell its own write from someone else's.
    pub async fn put(&self, id: &str, body: &Value) -> Result<Value> {
        self.change(id, self.request(Method::PUT, &[id])?.json(body).repeatable(false)).await
    }

    /// Starts a deletion. That the object is gone, or on its way, is no error, and no proof either.
    pub async fn delete(&self, id: &str) -> Result<Value> {
        match self.change(id, self.request(Method::DELETE, &[id])?).await {
            Err(error) if error.is(ErrorKind::NotFound) || fault::is_already_deleting(&error) => Ok(Value::Null),
            outcome => outcome,
        }
    }

    /// A lock is refused like passing work, but waiting would not lift it.
    async fn change(&self, id: &str, request: Request) -> Result<Value> {
        match self.client.send(request).await {
            Err(error) if fault::is_busy(&error) && self.get(id).await?["currentState"]["locked"] == true => {
                Err(Error { code: None, ..error }.with_hint("The object is locked. Unlock it, and apply again."))
            }
            reply => reply?.json(),
        }
    }
}

#[async_trait]
impl Source for Collection {
    fn key(&self) -> String {
        self.url.to_string()
    }

    async fn one(&self, id: &str) -> Result<Value> {
        self.get(id).await
    }

    fn as_list(&self) -> Arc<dyn List> {
        Arc::new(self.clone())
    }
}

#[async_trait]
impl List for Collection {
    async fn page(&self, cursor: Option<&str>, size: usize) -> Result<Page<Unparsed>> {
        let request = self.request(Method::GET, &[])?.header("x-pagination-size", size.to_string());
        let mut page = self.read_page(request, cursor.map(str::to_owned)).await?;
        if let Some(field) = self.unlisted {
            // A list can speak only for the objects that have none.
            page.objects.retain(|object| object["targetSpec"][field].as_array().is_none_or(Vec::is_empty));
            for state in page.objects.iter_mut().filter_map(|it| it.get_mut("currentState")?.as_object_mut()) {
                state.entry(field).or_insert(json!([]));
            }
        }
        Ok(page.unparsed())
    }
}
