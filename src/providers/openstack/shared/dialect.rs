//! How the engine speaks to an ordinary OpenStack collection. A [`Kind`] is its own dialect.

use std::sync::Arc;

use async_trait::async_trait;

use crate::clients::openstack::{Collection, Kind, Session, Token, glance};
use crate::engine::prelude::*;
use crate::engine::{Errand, Remote};

#[async_trait]
impl Dialect for Kind {
    async fn open(&self, errand: Errand<'_>) -> Result<Box<dyn Remote>> {
        Ok(Objects::boxed(collection(*self, errand).await?).await?)
    }

    fn locate(&self, object: &mut Value, call: &Call) -> Result<()> {
        pin_region(object, call)
    }

    fn needs(&self) -> Vec<&'static str> {
        self.parents().collect()
    }
}

/// An ordinary collection, with a [`Remote`] that refines it.
pub struct Refined(pub Kind, pub fn(Collection, Errand<'_>) -> Box<dyn Remote>);

#[async_trait]
impl Dialect for Refined {
    async fn open(&self, errand: Errand<'_>) -> Result<Box<dyn Remote>> {
        Ok((self.1)(collection(self.0, errand).await?, errand))
    }

    fn locate(&self, object: &mut Value, call: &Call) -> Result<()> {
        pin_region(object, call)
    }

    fn needs(&self) -> Vec<&'static str> {
        self.0.needs()
    }
}

/// State pins the region, so that an object stays where it is when the provider's region changes.
pub fn pin_region(object: &mut Value, call: &Call) -> Result<()> {
    if object.get("region").as_id_part().is_empty() {
        object.set("region", call.connected::<Session>()?.region().unwrap_or_default());
    }
    Ok(())
}

/// The collection of this `kind` in the object's region, under its parents.
pub async fn collection(kind: Kind, errand: Errand<'_>) -> Result<Collection> {
    let session = errand.call.connected::<Session>()?;
    let service = session.service(kind.service, errand.object.get("region").as_str()).await?;
    Ok(kind
        .parents()
        .fold(service.negotiated(kind).await?, |all, name| all.under(&errand.object.get(name).as_id_part())))
}

pub struct Objects {
    collection: Collection,
    login: Arc<Token>,
}

impl Objects {
    pub async fn boxed(collection: Collection) -> transport::Result<Box<dyn Remote>> {
        Ok(Box::new(Self { login: collection.service().session().token().await?, collection }))
    }
}

#[async_trait]
impl Remote for Collection {
    fn noun(&self) -> String {
        self.kind().noun()
    }

    async fn get(&self, id: &str) -> transport::Result<Json> {
        Collection::get(self, id).await
    }

    async fn list(&self, query: &Query) -> transport::Result<Vec<Json>> {
        Collection::list(self, query).await
    }

    async fn create(&self, body: &Json) -> transport::Result<Json> {
        Collection::create(self, body.clone()).await
    }

    async fn update(&self, id: &str, _live: &Json, body: Json) -> transport::Result<Json> {
        if self.kind().path == glance::IMAGES.path {
            return glance::patch(self, id, &body).await;
        }
        Collection::update(self, id, body).await
    }

    async fn delete(&self, id: &str) -> transport::Result<()> {
        Collection::delete(self, id).await
    }
}

impl Remote for Objects {
    fn plain(&self) -> Option<&dyn Remote> {
        Some(&self.collection)
    }

    /// Keystone puts what names no domain into that of a domain-scoped token, and otherwise into the default one.
    fn implied(&self, attribute: &str) -> Option<String> {
        (attribute == "domain_id").then(|| self.login.domain.as_ref().map_or("default", |it| &it.id).to_owned())
    }
}

/// The filter for objects that have all of an argument's tags, as Neutron and Octavia take it.
pub fn tags_filter(name: &str, tags: &[String]) -> Option<(String, String)> {
    (!tags.is_empty()).then(|| (name.to_owned(), tags.join(",")))
}

/// The texts of a list attribute.
pub fn texts(list: &Value) -> Vec<String> {
    Field::<Vec<String>>::from_value(list).or_default()
}
