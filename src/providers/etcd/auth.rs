//! `etcd_auth`.

use super::Cx;
use crate::clients::etcd::Client;
use crate::framework::prelude::*;

/// Switches the cluster's authentication on or off. Destroying the resource leaves it as it is.
#[derive(Model)]
pub struct Auth {
    /// Always `auth`.
    id: Field<String>,
    /// Whether clients must log in. Enabling needs the user `root` with the role `root`.
    #[tf(required)]
    enabled: Field<bool>,
}

impl Resource for Auth {
    type Client = Client;
    const ABOUT: About =
        About::resource("etcd_auth", Upstream::Sdk, Loses::Nothing, "index/Auth").deleted_first().import_id("auth");

    async fn create(&mut self, cx: &Cx) -> Result<()> {
        cx.client.set_auth_enabled(self.enabled.is_true()).await.at("enabled")?;
        self.import()
    }

    async fn read(&mut self, cx: &Cx) -> Result<Presence> {
        self.enabled.set(cx.client.auth_enabled().await?);
        Ok(Presence::Present)
    }

    async fn update(&mut self, _: &Self, cx: &Cx) -> Result<()> {
        cx.client.set_auth_enabled(self.enabled.is_true()).await.at("enabled")
    }

    async fn delete(&self, _: &Cx) -> Result<()> {
        Ok(())
    }

    fn import(&mut self) -> Result<()> {
        self.id.set("auth");
        Ok(())
    }
}
