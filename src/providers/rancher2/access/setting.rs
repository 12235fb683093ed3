//! `rancher2_setting`, the resource and the data source.

use crate::clients::rancher2::Client;
use crate::clients::rancher2::norman::SETTINGS;
use crate::engine::prelude::*;
use crate::providers::rancher2::dialect::{Common, Norman, as_stored};
use crate::transport::json::text;

/// A setting of the server. Destroying the resource gives a built-in setting its default again, and deletes any other.
#[derive(Model)]
pub struct Setting {
    /// The setting's name, such as `agent-tls-mode`. If the server has none of that name, it is created.
    #[tf(required, non_empty, replace)]
    name: Field<String>,
    /// Its value. An empty one stands for the default.
    #[tf(required, apply = as_stored)]
    value: Field<String>,
    #[tf(flatten)]
    common: Common,
}

const DIALECT: Norman = Norman::of(&SETTINGS);

impl Managed for Setting {
    type Client = Client;
    const ABOUT: About = About::resource("rancher2_setting", Upstream::Sdk, Loses::Nothing, "index/Setting")
        .import_id("NAME")
        .deleted_first();
    const REST: Rest = Rest::singleton(&DIALECT, "name").id("{name}");

    fn take(&mut self, object: &Json) -> Result<()> {
        // Rancher shows the default in place of an empty value.
        let stays_empty = self.value.get().is_some_and(|it| it.trim().is_empty()) && object["source"] == "default";
        self.absorb(object)?;
        if stays_empty {
            self.value.set("");
        }
        Ok(())
    }

    fn removal(&self, live: &Json) -> Option<Json> {
        (live["source"] == "db").then(|| json!({"value": ""}))
    }

    async fn create(&mut self, cx: &Context<Client>) -> Result<()> {
        if cx.client.objects(&SETTINGS).get(self.name.text()).await.or_absent()?.is_some() {
            return engine::create(self, cx).await;
        }
        let mut job = Job::open(self, Purpose::Create, cx).await?.proving(Proof::Address("name"));
        let created = job.send_create(self).await?;
        job.finish(self, created).await
    }

    async fn delete(&self, cx: &Context<Client>) -> Result<()> {
        let live = cx.client.objects(&SETTINGS).get(self.name.text()).await?;
        if text(&live["creatorId"]).is_empty() {
            return engine::delete(self, cx).await;
        }
        Job::open(self, Purpose::Delete, cx).await?.remove(self).await
    }
}

/// Reads a setting of the server.
#[derive(Model)]
pub struct SettingLookup {
    /// The setting's name.
    id: Field<String>,
    /// The setting's name, such as `server-version`.
    #[tf(required, non_empty)]
    name: Field<String>,
    /// Its value, or its default if it has none.
    value: Field<String>,
}

impl Lookup for SettingLookup {
    type Client = Client;
    const ABOUT: About = About::data_source("rancher2_setting", Upstream::Sdk, "index/getSetting");
    const DIALECT: &'static dyn Dialect = &DIALECT;
    const KEY: Option<&'static str> = Some("name");
}
