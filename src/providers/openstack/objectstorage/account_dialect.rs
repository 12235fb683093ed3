//! How the engine speaks to Swift's accounts. One is `{"headers": …, "metadata": …}`, and an update is its headers.

use async_trait::async_trait;

use crate::clients::openstack::swift::{self, ACCOUNT_METADATA, Item};
use crate::engine::{Errand, Remote};
use crate::providers::openstack::shared::dialect::pin_region;
use crate::providers::openstack::shared::prelude::*;

pub struct Accounts;

#[async_trait]
impl Dialect for Accounts {
    async fn open(&self, errand: Errand<'_>) -> Result<Box<dyn Remote>> {
        let session = errand.call.connected::<Session>()?;
        let swift = session.service(ServiceType::ObjectStore, errand.object.get("region").as_str()).await?;
        let account = Item::account_of(&swift, &errand.object.get("project_id").as_id_part()).await;
        Ok(Box::new(OneAccount(account.at("project_id")?)))
    }

    fn locate(&self, object: &mut Value, call: &Call) -> Result<()> {
        pin_region(object, call)
    }
}

struct OneAccount(Item);

#[async_trait]
impl Remote for OneAccount {
    fn noun(&self) -> String {
        "account".to_owned()
    }

    async fn get(&self, _id: &str) -> transport::Result<Json> {
        let reply = self.0.head().await?;
        Ok(json!({"headers": swift::metadata(&reply, ""), "metadata": swift::metadata(&reply, ACCOUNT_METADATA)}))
    }

    async fn update(&self, id: &str, _live: &Json, body: Json) -> transport::Result<Json> {
        self.0.post(&texts(&body)).await?;
        self.get(id).await
    }
}

pub fn texts(object: &Json) -> Map {
    serde_json::from_value(object.clone()).unwrap_or_default()
}
