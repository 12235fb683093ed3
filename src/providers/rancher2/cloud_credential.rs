//! `rancher2_cloud_credential`.

use super::dialect::{Common, Norman, as_stored, by_mark};
use super::driver_block::{self, Block};
use super::drivers::credentials::CredentialBlocks;
use super::holders::OF_CREDENTIAL;
use crate::clients::rancher2::Client;
use crate::clients::rancher2::norman::CLOUD_CREDENTIALS;
use crate::engine::prelude::*;

/// Upstream names Google's credentials after the GKE driver.
pub const GOOGLE_DRIVER: &str = "googlekubernetesengine";

/// The keys to one cloud account, kept by Rancher for node templates and clusters to share.
///
/// The import id is the credential's id, with or without `.DRIVER` after it.
#[derive(Model)]
#[tf(each = as_stored)]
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
    #[tf(flatten, each_at_any_depth = &as_stored)]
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

const CREDENTIALS: Norman = Norman { blocks: Some(CredentialBlocks::schema), ..Norman::of(&CLOUD_CREDENTIALS) };

impl Managed for CloudCredential {
    type Client = Client;
    const ABOUT: About =
        About::resource("rancher2_cloud_credential", Upstream::Sdk, Loses::Nothing, "index/CloudCredential")
            .timeouts(Timeouts::minutes(10));
    const REST: Rest = by_mark(&CREDENTIALS).held(Held::by(OF_CREDENTIAL));

    fn take(&mut self, object: &Json) -> Result<()> {
        self.absorb(object)?;
        let block = Block::chosen(&self.blocks).ok_or_else(|| {
            Error::new("The credential is for a driver that is inactive, or that this resource has no block for.")
        })?;
        self.driver.set(driver_of(&block));
        Ok(())
    }

    async fn plan(&mut self, plan: &Plan<Self>) -> Result<()> {
        if let Some(block) = Block::chosen(&self.blocks) {
            self.driver.set(driver_of(&block));
        }
        let Some(prior) = &plan.prior else { return Ok(()) };
        driver_block::plan(&mut self.blocks, &prior.blocks, plan).await
    }

    async fn create(&mut self, cx: &Context<Client>) -> Result<()> {
        activate(&Block::required(&self.blocks)?, &cx.client).await?;
        engine::create(self, cx).await
    }

    fn import(&mut self) -> Result<()> {
        let id = driver_block::split_import_id::<CredentialBlocks>(self.common.id.text()).0.to_owned();
        self.common.id.set(id);
        Ok(())
    }
}
