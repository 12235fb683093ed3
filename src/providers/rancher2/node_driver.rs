//! `rancher2_node_driver`.

use super::norman::{Common, trimmed, update_body};
use crate::clients::rancher2::norman::NODE_DRIVERS;
use crate::clients::rancher2::{Client, text};
use crate::framework::prelude::*;

/// A program with which Rancher makes machines on one cloud.
#[derive(Model)]
#[tf(camel_case, each = trimmed)]
pub struct NodeDriver {
    /// The name to register it under. On installing it, Rancher renames it after its binary; that causes no change.
    #[tf(required)]
    name: Field<String>,
    /// Where the Rancher server downloads the binary, or an archive of it.
    #[tf(required)]
    url: Field<String>,
    /// The MD5, SHA-1, SHA-256 or SHA-512 of the download, in hexadecimal.
    #[tf(optional)]
    checksum: Field<String>,
    /// Whether the driver is installed and on offer.
    #[tf(required)]
    active: Field<bool>,
    /// Whether the driver comes with Rancher. Destroying such a driver only removes it from state.
    #[tf(required)]
    builtin: Field<bool>,
    /// What the driver is for.
    #[tf(optional)]
    description: Field<String>,
    /// An id that another system, such as a catalog, has for the driver.
    #[tf(optional)]
    external_id: Field<String>,
    /// The URL of the script that adds the driver's form to Rancher's UI.
    #[tf(optional)]
    ui_url: Field<String>,
    /// The hosts that the form may reach through Rancher's proxy.
    #[tf(optional)]
    whitelist_domains: Field<Vec<String>>,
    #[tf(flatten)]
    common: Common,
}

impl Resource for NodeDriver {
    type Client = Client;
    const ABOUT: About = About::resource("rancher2_node_driver", Upstream::Sdk, Loses::Nothing, "index/NodeDriver")
        .deleted_first()
        .timeouts(Timeouts::minutes(10));

    async fn plan(&mut self, plan: &Plan<Self>) -> Result<()> {
        plan.prior.iter().for_each(|prior| self.common.plan(&prior.common, plan));
        Ok(())
    }

    async fn create(&mut self, cx: &Context<Client>) -> Result<()> {
        let body = self.to_json();
        self.common.create(&cx.client.norman(&NODE_DRIVERS), &body).await?;
        Ok(self.absorb(&cx.client.settle_node_driver(self.common.id()).await?)?)
    }

    async fn read(&mut self, cx: &Context<Client>) -> Result<Presence> {
        let Some(mut reply) = self.common.fetch(&NODE_DRIVERS, &cx.client).await? else { return Ok(Presence::Gone) };
        let is_named_by_rancher = reply["active"] == true || text(&reply["url"]).contains(text(&reply["name"]));
        if let Some(name) = self.name.non_empty().filter(|_| is_named_by_rancher) {
            reply["name"] = name.into();
        }
        self.absorb(&reply)?;
        Ok(Presence::Present)
    }

    async fn update(&mut self, prior: &Self, cx: &Context<Client>) -> Result<()> {
        let mut body = update_body(self, prior);
        if self.name == prior.name {
            // Templates know the driver by the name that Rancher gave it.
            body.remove("name");
        }
        self.common.update(&prior.common, &cx.client.norman(&NODE_DRIVERS), body).await?;
        cx.record_progress(self);
        cx.client.settle_node_driver(self.common.id()).await?;
        Ok(())
    }

    async fn delete(&self, cx: &Context<Client>) -> Result<()> {
        let drivers = cx.client.norman(&NODE_DRIVERS);
        if drivers.get(self.common.id()).await?["builtin"] == true {
            let detail = format!("{} comes with Rancher, so it was only removed from state.", self.common.id());
            cx.warn("", "The node driver stays on the server", detail);
            return Ok(());
        }
        Ok(drivers.delete(self.common.id()).await?)
    }
}
