//! The Norman API. A PUT merges into the stored object, and password fields never come back.

use async_trait::async_trait;
use serde::Deserialize;
use serde_json::Value;

use super::collection::Collection;
use super::{Client, text};
use crate::transport::http::{Method, Request};
use crate::transport::paging::{self, Page};
use crate::transport::shared_reads::Source;
use crate::transport::url::{self, Url};
use crate::transport::{Error, ErrorKind, Result, operation, retry, wait};

/// Marks an object with the request that made it. Names are not unique, so nothing else identifies an object whose
/// creation went unanswered. Upstream's plans ignore keys that contain `cattle.io/`.
const CREATION_MARK: &str = "tetra.cattle.io/creation";

pub struct Type {
    collection: &'static str,
    noun: &'static str,
    if_missing: &'static str,
}

const NO_RKE1: &str = "Rancher 2.12 removed RKE1 and its node templates. Their successor is \
    rancher2_machine_config_v2, and `tetra convert node-templates` writes it for you. \
    See docs/guides/node-templates-to-machine-configs.md.";

impl Type {
    const fn new(collection: &'static str, noun: &'static str) -> Self {
        Self { collection, noun, if_missing: "Check that `api_url` is the Rancher server, and that it has started." }
    }
}

pub const CLOUD_CREDENTIALS: Type = Type::new("cloudcredentials", "cloud credential");
pub const CLUSTERS: Type = Type::new("clusters", "cluster");
pub const KONTAINER_DRIVERS: Type = Type::new("kontainerdrivers", "cluster driver");
pub const NODE_DRIVERS: Type = Type::new("nodedrivers", "node driver");
pub const NODE_POOLS: Type = Type { if_missing: NO_RKE1, ..Type::new("nodepools", "node pool") };
pub const NODE_TEMPLATES: Type = Type { if_missing: NO_RKE1, ..Type::new("nodetemplates", "node template") };
pub(super) const SETTINGS: Type = Type::new("settings", "setting");

/// The objects of one [`Type`].
pub struct Objects<'a>(Collection<'a>);

impl Client {
    pub fn norman(&self, of: &Type) -> Objects<'_> {
        let path = vec!["v3".into(), of.collection.into()];
        Objects(Collection { client: self, path, noun: of.noun, if_missing: of.if_missing })
    }
}

#[derive(Deserialize)]
struct Listed {
    data: Vec<Value>,
    pagination: Option<Pagination>,
}

#[derive(Deserialize)]
struct Pagination {
    next: Option<String>,
}

impl Objects<'_> {
    /// Fails if the server lacks the type.
    pub async fn check_served(&self) -> Result<()> {
        self.0.check_served().await
    }

    pub async fn get(&self, id: &str) -> Result<Value> {
        self.0.client.reads.get(self, id).await.map(without_mark)
    }

    /// Every object whose fields equal the `filters`. An empty filter is none.
    pub async fn list(&self, filters: &[(&str, &str)]) -> Result<Vec<Value>> {
        Ok(self.list_marked(filters).await?.into_iter().map(without_mark).collect())
    }

    /// The only object whose fields equal the `filters`.
    pub async fn find(&self, filters: &[(&str, &str)]) -> Result<Value> {
        let wanted = filters.iter().map(|(name, value)| format!("{name} {value:?}")).collect::<Vec<_>>().join(" and ");
        match <[Value; 1]>::try_from(self.list(filters).await?) {
            Ok([only]) => Ok(only),
            Err(none) if none.is_empty() => {
                Err(Error::new(ErrorKind::NotFound, format!("no {} has {wanted}", self.0.noun)))
            }
            Err(several) => {
                let ids: Vec<_> = several.iter().take(10).map(|object| text(&object["id"])).collect();
                let message = format!("{} {}s have {wanted}: {}", several.len(), self.0.noun, ids.join(", "));
                Err(Error::new(ErrorKind::Conflict, message).with_hint("Rename all but one, or use the id directly."))
            }
        }
    }

    async fn list_marked(&self, filters: &[(&str, &str)]) -> Result<Vec<Value>> {
        let filters: Vec<_> = filters.iter().filter(|(_, value)| !value.is_empty()).collect();
        let request = filters.iter().fold(Request::get(self.0.url(&[])?), |it, (name, value)| it.query(name, value));
        let mut objects = paging::read_all(&request.to_string(), |link| self.read_page(&request.url, link)).await?;
        // Norman ignores a filter that it does not know.
        objects.retain(|object| filters.iter().all(|(name, value)| object[name] == *value));
        Ok(objects)
    }

    async fn read_page(&self, first: &Url, link: Option<String>) -> Result<Page> {
        let Listed { data, pagination } =
            self.0.send(Request::get(url::page(first, link.as_deref())?)).await?.json()?;
        Ok(Page { objects: data, next: pagination.and_then(|it| it.next).filter(|link| !link.is_empty()) })
    }

    /// `body` is a JSON object. `mark` is unique to it, and stays the same if the request is repeated.
    pub async fn create(&self, body: &Value, mark: &str) -> Result<Value> {
        let mut body = body.clone();
        body["annotations"][CREATION_MARK] = mark.into();
        self.write(&Request::post(self.0.url(&[])?).json(&body), &body).await.map(without_mark)
    }

    /// The object that was created with `mark`, if any was.
    pub async fn find_marked(&self, mark: &str) -> Result<Option<Value>> {
        let all = self.list_marked(&[]).await?;
        Ok(all.into_iter().find(|object| object["annotations"][CREATION_MARK] == mark).map(without_mark))
    }

    pub async fn update(&self, id: &str, body: &Value) -> Result<Value> {
        let request = Request::new(Method::PUT, self.0.url(&[id])?).json(body);
        // A conflict here is a lost race with a controller: the body carries no revision that could be stale.
        let raced = |error: &Error| error.is(ErrorKind::Conflict);
        retry::Policy::default().run(raced, || self.write(&request, body)).await.map(without_mark)
    }

    /// Norman learns a driver's fields a moment after the driver turns active, and drops its config until then.
    async fn write(&self, request: &Request, body: &Value) -> Result<Value> {
        let unheard_of =
            |error: &Error| error.status == Some(422) && error.message.contains("a Config field must be set");
        let attempt = || self.0.fetch(request.clone());
        match attempt().await {
            Err(error) if unheard_of(&error) => {
                Box::pin(self.0.client.check_driver_is_on(body)).await?;
                let known = wait::while_busy("Rancher to load the driver's fields", unheard_of, attempt);
                operation::within(self.0.client.timeout, known).await.map_err(|error| match error.kind {
                    ErrorKind::Timeout => error.with_hint("Check that the node driver for this block is active."),
                    _ => error,
                })
            }
            outcome => outcome,
        }
    }

    pub(super) async fn act(&self, id: &str, action: &str) -> Result<()> {
        self.0.client.send(Request::post(self.0.url(&[id])?).query("action", action).repeatable(true)).await.map(drop)
    }

    /// Waits until the object can be read and, if it has a `state`, until that is `active`.
    pub async fn until_active(&self, id: &str) -> Result<Value> {
        self.settle(id, |object| Ok(object.get("state").is_none_or(|state| state == "active"))).await
    }

    pub(super) async fn settle(&self, id: &str, is_ready: impl Fn(&Value) -> Result<bool>) -> Result<Value> {
        self.0.settle(&[id], is_ready).await.map(without_mark)
    }

    pub async fn delete(&self, id: &str) -> Result<()> {
        self.0.delete(&[id]).await
    }
}

#[async_trait]
impl Source for Objects<'_> {
    fn key(&self) -> String {
        self.0.path.join("/")
    }

    async fn one(&self, id: &str) -> Result<Value> {
        self.0.get(&[id]).await
    }

    async fn page(&self, cursor: Option<&str>, size: usize) -> Result<Page> {
        let first = Request::get(self.0.url(&[])?).query("limit", size.to_string()).url;
        self.read_page(&first, cursor.map(str::to_owned)).await
    }
}

fn without_mark(mut object: Value) -> Value {
    if let Some(annotations) = object.get_mut("annotations").and_then(Value::as_object_mut) {
        annotations.remove(CREATION_MARK);
    }
    object
}
