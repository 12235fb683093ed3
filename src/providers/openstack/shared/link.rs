//! How the engine speaks to a [`Link`].

use async_trait::async_trait;

use super::dialect::pin_region;
use crate::clients::openstack::{Link, Service, ServiceType, Session};
use crate::engine::prelude::*;
use crate::engine::{Errand, Remote};

pub struct Links {
    pub noun: &'static str,
    pub service: ServiceType,
    /// The link that a resource's attributes name.
    pub named_by: fn(Service, &Value) -> transport::Result<Link>,
}

#[async_trait]
impl Dialect for Links {
    async fn open(&self, errand: Errand<'_>) -> Result<Box<dyn Remote>> {
        let session = errand.call.connected::<Session>()?;
        let service = session.service(self.service, errand.object.get("region").as_str()).await?;
        Ok(Box::new(OneLink { noun: self.noun, link: (self.named_by)(service, errand.object)? }))
    }

    fn locate(&self, object: &mut Value, call: &Call) -> Result<()> {
        pin_region(object, call)
    }
}

struct OneLink {
    noun: &'static str,
    link: Link,
}

#[async_trait]
impl Remote for OneLink {
    fn noun(&self) -> String {
        self.noun.to_owned()
    }

    async fn get(&self, id: &str) -> transport::Result<Json> {
        let absent = || transport::Error::new(ErrorKind::NotFound, format!("there is no {} {id}", self.noun));
        self.link.exists().await?.then(|| json!({})).ok_or_else(absent)
    }

    async fn create(&self, _body: &Json) -> transport::Result<Json> {
        self.link.make().await.map(|()| json!({}))
    }

    async fn delete(&self, _id: &str) -> transport::Result<()> {
        self.link.remove().await
    }
}
