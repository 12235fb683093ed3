//! Which objects a collection holds, at far less cost than listing them whole. Every create takes one first.

use std::collections::BTreeSet;

use serde_json::Value;

use super::neutron::text;
use super::{Collection, ServiceType, cinder};
use crate::transport::Result;

const NEWEST: &str = "20";

pub struct Census {
    ids: BTreeSet<String>,
    /// Whatever was created before this time existed too. The server's times sort as text.
    horizon: String,
}

impl Collection {
    pub async fn census(&self, filter: &[(String, String)]) -> Result<Census> {
        let with = |name: &str, value: &str| [filter, &[(name.to_owned(), value.to_owned())]].concat();
        let kind = self.kind();
        let (objects, horizon) = if kind.plural == cinder::VOLUMES.plural {
            // Cinder lists the newest first.
            let newest = self.first_page(&with("limit", NEWEST)).await?;
            let oldest = newest.iter().map(|object| text(&object["created_at"])).min().unwrap_or_default().to_owned();
            (newest, oldest)
        } else if kind.service == ServiceType::Network {
            (self.list(&with("fields", "id")).await?, String::new())
        } else {
            (self.list(filter).await?, String::new())
        };
        Ok(Census { ids: objects.iter().map(|object| text(&object["id"]).to_owned()).collect(), horizon })
    }
}

impl Census {
    pub fn includes(&self, object: &Value) -> bool {
        self.ids.contains(text(&object["id"])) || text(&object["created_at"]) < self.horizon.as_str()
    }
}
