//! `rancher2_cloud_credential`.

use super::driver_block::{self, Block};
use super::drivers::credentials::CredentialBlocks;
use super::norman::{Common, trimmed, update_body};
use crate::clients::rancher2::norman::CLOUD_CREDENTIALS;
use crate::clients::rancher2::{Client, Fields};
use crate::framework::prelude::*;

/// Upstream names Google's credentials after the GKE driver.
pub const GOOGLE_DRIVER: &str = "googlekubernetesengine";

/// The keys to one cloud account, kept by Rancher for node templates and clusters to share.
///
/// The import id is the credential's id, with or without `.DRIVER` after it.
#[derive(Model)]
#[tf(each = trimmed)]
pub struct CloudCredential {
    /// The name that Rancher shows. It need not be unique.
    #[tf(required)]
    name: Field<String>,
    /// What the credential is for.
    #[tf(optional)]
    description: Field<String>,
    /// The driver that the block stands for, such as `vmwarevsphere`.
    #[tf(local)]
    driver: Field<String>,
    #[tf(flatten, each_at_any_depth = &trimmed)]
    blocks: CredentialBlocks,
    #[tf(flatten)]
    common: Common,
}

fn driver_of(block: &Block) -> &'static str {
    if block.driver() == "google" { GOOGLE_DRIVER } else { block.driver() }
}

/// Rancher knows a credential's fields only while its driver is active.
async fn activate(block: &Block, client: &Client) -> transport::Result<()> {
    match driver_of(block) {
        "s3" => Ok(()),
        GOOGLE_DRIVER => client.activate_cluster_driver(GOOGLE_DRIVER).await,
        driver => client.activate_node_driver(driver).await.map(drop),
    }
}

impl Resource for CloudCredential {
    type Client = Client;
    const ABOUT: About =
        About::resource("rancher2_cloud_credential", Upstream::Sdk, Loses::Nothing, "index/CloudCredential")
            .timeouts(Timeouts::minutes(10));

    async fn plan(&mut self, plan: &Plan<Self>) -> Result<()> {
        if let Some(block) = Block::chosen(&self.blocks) {
            self.driver.set(driver_of(&block));
        }
        let Some(prior) = &plan.prior else { return Ok(()) };
        self.common.plan(&prior.common, plan);
        driver_block::plan(&mut self.blocks, &prior.blocks, plan).await
    }

    async fn create(&mut self, cx: &Context<Client>) -> Result<()> {
        activate(&Block::required(&self.blocks)?, &cx.client).await?;
        let (credentials, body) = (cx.client.norman(&CLOUD_CREDENTIALS), self.to_json());
        self.common.create(&credentials, &body).await?;
        Ok(self.absorb(&credentials.until_active(self.common.id()).await?)?)
    }

    async fn read(&mut self, cx: &Context<Client>) -> Result<Presence> {
        let Some(mut reply) = self.common.fetch(&CLOUD_CREDENTIALS, &cx.client).await? else {
            return Ok(Presence::Gone);
        };
        // A reply has no config while the driver is inactive, and then says nothing of its fields.
        let stored = Block::all::<CredentialBlocks>().find(|block| reply[block.key].is_object());
        let block = stored.or_else(|| Block::chosen(&self.blocks)).ok_or_else(|| {
            Error::new("The credential is for a driver that is inactive, or that this resource has no block for.")
        })?;
        if !reply[block.key].is_object() {
            reply[block.key] = Fields::new().into();
        }
        self.absorb(&reply)?;
        self.driver.set(driver_of(&block));
        Ok(Presence::Present)
    }

    async fn update(&mut self, prior: &Self, cx: &Context<Client>) -> Result<()> {
        let block = Block::required(&self.blocks)?;
        let config = block.norman_update(&Block::required(&prior.blocks)?, &cx.client).await?;
        let mut body = update_body(self, prior);
        body.insert(block.key.into(), config.into());
        self.common.update(&prior.common, &cx.client.norman(&CLOUD_CREDENTIALS), body).await.map(drop)
    }

    async fn delete(&self, cx: &Context<Client>) -> Result<()> {
        Ok(cx.client.norman(&CLOUD_CREDENTIALS).delete(self.common.id()).await?)
    }

    fn import(&mut self) -> Result<()> {
        let id = driver_block::split_import_id::<CredentialBlocks>(self.common.id()).0.to_owned();
        self.common.set_id(id);
        Ok(())
    }
}
