//! `etcd_key`, the data source and the ephemeral resource.

use super::payload::Stored;
use super::{Cx, key};
use crate::clients::etcd::Client;
use crate::framework::prelude::*;

/// Reads one key.
#[derive(Model)]
pub struct KeyLookup {
    /// The key.
    id: Field<String>,
    /// The key's full name.
    #[tf(required, non_empty)]
    key: Field<String>,
    /// Whether a missing key is an error. Otherwise `found` is false and the other outputs are null.
    #[tf(default = true)]
    must_exist: Field<bool>,
    /// Whether the key exists.
    found: Field<bool>,
    #[tf(flatten)]
    stored: Stored,
}

impl DataSource for KeyLookup {
    type Client = Client;
    const ABOUT: About = About::data_source("etcd_key", Upstream::Sdk, "index/getKey");

    async fn read(&mut self, cx: &Cx) -> Result<()> {
        let name = self.key.text();
        let entry = key::read(&cx.client, name).await?;
        if entry.is_none() && self.must_exist.is_true() {
            let problem = format!("The key {name:?} does not exist. If that is expected, set `must_exist = false`.");
            return Err(Error::new(problem).at("key"));
        }
        self.id = self.key.clone();
        self.found.set(entry.is_some());
        self.stored = entry.map_or_else(Stored::blank, Stored::from);
        Ok(())
    }
}

/// Reads one key, and keeps its value out of plans and state.
#[derive(Model)]
pub struct EphemeralKey {
    #[tf(flatten, except = ["id"], with = (["value", "value_base64"], Attribute::sensitive))]
    lookup: KeyLookup,
}

impl Ephemeral for EphemeralKey {
    type Client = Client;
    const NAME: &'static str = "etcd_key";

    async fn open(&mut self, cx: &Cx) -> Result<()> {
        self.lookup.read(cx).await
    }
}
