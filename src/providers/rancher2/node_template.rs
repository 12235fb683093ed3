//! `rancher2_node_template`.

use super::driver_block::{self, Block};
use super::drivers::{self, TemplateBlocks};
use super::inherited;
use super::norman::{Common, fields, trimmed, update_body};
use super::taint::Taint;
use crate::clients::rancher2::norman::NODE_TEMPLATES;
use crate::clients::rancher2::{Client, text};
use crate::framework::prelude::*;

const NAMESPACE: &str = "cattle-global-nt";

/// How the nodes of an RKE1 pool are made. Rancher has node templates up to 2.11; their successor is
/// `rancher2_machine_config_v2`.
#[derive(Model)]
#[tf(camel_case, each_at_any_depth = &trimmed)]
pub struct NodeTemplate {
    /// The name that Rancher shows. It need not be unique.
    #[tf(required)]
    name: Field<String>,
    /// What the template is for.
    #[tf(optional)]
    description: Field<String>,
    /// The cloud credential that supplies the driver's keys.
    #[tf(optional)]
    cloud_credential_id: Field<String>,
    /// The driver that the block stands for, such as `vmwarevsphere`.
    driver: Field<String>,
    /// The id of the node driver to activate. By default it is found by the driver's name.
    #[tf(optional, computed, local)]
    driver_id: Field<String>,
    /// Has the cluster's nodes talk to each other at their internal addresses. Rancher takes it only at creation, so
    /// a change replaces the template.
    #[tf(default = true)]
    use_internal_ip_address: Field<bool>,
    /// Taints for every node made from the template.
    #[tf(block)]
    node_taints: Field<Vec<Taint>>,
    /// The certificate authority for TLS between Rancher and a node's Docker engine.
    #[tf(optional, secret)]
    auth_certificate_authority: Field<String>,
    /// The private key for that TLS.
    #[tf(optional, secret)]
    auth_key: Field<String>,
    /// The URL of the script that installs Docker. By default the server's `engine-install-url` setting.
    #[tf(optional, computed, wire = "engineInstallURL")]
    engine_install_url: Field<String>,
    /// Environment variables of the Docker engine.
    #[tf(optional)]
    engine_env: Field<Map>,
    /// Labels of the Docker engine.
    #[tf(optional)]
    engine_label: Field<Map>,
    /// Command-line options of the Docker engine, without their dashes.
    #[tf(optional)]
    engine_opt: Field<Map>,
    /// Registries that Docker may reach without a valid certificate.
    #[tf(optional)]
    engine_insecure_registry: Field<Vec<String>>,
    /// URLs of mirrors of Docker Hub.
    #[tf(optional)]
    engine_registry_mirror: Field<Vec<String>>,
    /// Docker's storage driver, such as `overlay2`.
    #[tf(optional)]
    engine_storage_driver: Field<String>,
    #[tf(flatten, each_at_any_depth = &trimmed)]
    blocks: TemplateBlocks,
    #[tf(flatten)]
    common: Common,
}

impl NodeTemplate {
    async fn activate(&mut self, block: &Block, client: &Client) -> Result<()> {
        let id = match self.driver_id.non_empty() {
            Some(id) => client.activate_node_driver(id).await.at("driver_id")?,
            None => client.activate_node_driver(block.driver()).await.at(block.name)?,
        };
        self.driver_id.set(id);
        Ok(())
    }

    /// Leaves in a reply's driver config only what the server can vouch for.
    async fn sift_config(&self, reply: &mut Json, cx: &Context<Client>) -> Result<()> {
        let driver = text(&reply["driver"]);
        let stored = Block::all::<TemplateBlocks>().find(|block| block.driver() == driver);
        let key =
            stored.ok_or_else(|| Error::new(format!("This resource has no block for the driver {driver:?}.")))?.key;
        // While the driver is inactive there is no config, and the empty one says nothing.
        let mut config = fields(reply[key].take());
        if let Some(block) = Block::chosen(&self.blocks).filter(|block| block.key == key) {
            if !text(&reply["cloudCredentialId"]).is_empty() {
                // The server discards these fields in favour of the credential's, and shows defaults for them.
                let supplied = cx.client.driver_defaults(&format!("{}credentialConfig", block.driver())).await?;
                config.retain(|name, _| !supplied.contains_key(name));
            }
            block.hide_defaults(&mut config, &cx.client).await?;
        }
        reply[key] = config.into();
        Ok(())
    }
}

/// Rancher 2.3.3 moved each user's templates into one namespace.
fn migrated(id: &str) -> String {
    match id.split_once(':') {
        Some((user, name)) if user != NAMESPACE => format!("{NAMESPACE}:nt-{user}-{name}"),
        _ => id.to_owned(),
    }
}

/// The server answers an unknown credential with a bare 404.
fn blame_credential(error: Error) -> Error {
    if error.cause.message.contains("cloud credential not found") { error.at("cloud_credential_id") } else { error }
}

impl Resource for NodeTemplate {
    type Client = Client;
    const ABOUT: About = About::resource("rancher2_node_template", Upstream::Sdk, Loses::Nothing, "index/NodeTemplate")
        .timeouts(Timeouts::minutes(10));

    fn validate(&self, diagnostics: &mut Diagnostics) {
        drivers::warn_of_double_naming(&self.blocks, diagnostics);
    }

    async fn plan(&mut self, plan: &Plan<Self>) -> Result<()> {
        if let Some(block) = Block::chosen(&self.blocks) {
            self.driver.set(block.driver());
        }
        let Some(prior) = &plan.prior else { return Ok(()) };
        if self.use_internal_ip_address != prior.use_internal_ip_address {
            driver_block::replace("use_internal_ip_address", plan);
        }
        self.common.plan(&prior.common, plan);
        driver_block::plan(&mut self.blocks, &prior.blocks, plan).await?;
        if let (Some(new), Some(old)) = (Block::chosen(&self.blocks), Block::chosen(&prior.blocks)) {
            inherited::guard_template(&new, &old, plan);
        }
        Ok(())
    }

    async fn create(&mut self, cx: &Context<Client>) -> Result<()> {
        let (templates, block) = (cx.client.norman(&NODE_TEMPLATES), Block::required(&self.blocks)?);
        // Before a driver is activated for nothing.
        templates.check_served().await?;
        self.activate(&block, &cx.client).await?;
        let mut body = self.to_json();
        body[block.key] = block.given.clone().into();
        self.common.create(&templates, &body).await.map_err(blame_credential)?;
        let stored = templates.until_active(self.common.id()).await?;
        block.warn_of_ignored(&stored[block.key], cx);
        Ok(self.absorb(&stored)?)
    }

    async fn read(&mut self, cx: &Context<Client>) -> Result<Presence> {
        let stored_id = self.common.id().to_owned();
        self.common.set_id(migrated(&stored_id));
        let mut found = self.common.fetch(&NODE_TEMPLATES, &cx.client).await?;
        if found.is_none() && self.common.id() != stored_id {
            // The server is older than the move.
            self.common.set_id(stored_id);
            found = self.common.fetch(&NODE_TEMPLATES, &cx.client).await?;
        }
        let Some(mut reply) = found else { return Ok(Presence::Gone) };
        self.sift_config(&mut reply, cx).await?;
        let recorded = Block::chosen(&self.blocks);
        self.absorb(&reply)?;
        if let (Some(recorded), Some(read)) = (recorded, Block::chosen(&self.blocks)) {
            inherited::note_unseen(&recorded, &read, cx);
        }
        if cx.is_importing() {
            self.driver_id.set(text(&cx.client.find_node_driver(self.driver.text()).await?["id"]));
        }
        Ok(Presence::Present)
    }

    async fn update(&mut self, prior: &Self, cx: &Context<Client>) -> Result<()> {
        let block = Block::required(&self.blocks)?;
        if self.driver_id != prior.driver_id {
            self.activate(&block, &cx.client).await?;
        }
        let mut config = block.norman_update(&Block::required(&prior.blocks)?, &cx.client).await?;
        if self.cloud_credential_id != prior.cloud_credential_id {
            // The server discarded the secrets that the old credential supplied.
            config.extend(block.given.clone());
        }
        let mut body = update_body(self, prior);
        body.insert(block.key.into(), config.into());
        let templates = cx.client.norman(&NODE_TEMPLATES);
        let stored = self.common.update(&prior.common, &templates, body).await.map_err(blame_credential)?;
        block.warn_of_ignored(&stored[block.key], cx);
        Ok(self.absorb(&stored)?)
    }

    async fn delete(&self, cx: &Context<Client>) -> Result<()> {
        Ok(cx.client.norman(&NODE_TEMPLATES).delete(self.common.id()).await?)
    }
}

/// Finds node templates.
#[derive(Model)]
pub struct Filter {
    /// Only templates of this name.
    #[tf(optional)]
    name: Field<String>,
    /// Only templates for this driver, such as `vmwarevsphere`.
    #[tf(optional)]
    driver: Field<String>,
}

impl Listable for NodeTemplate {
    type Filter = Filter;

    async fn list(filter: Filter, cx: &Context<Client>) -> Result<Vec<Self>> {
        let filters = [("name", filter.name.text()), ("driver", filter.driver.text())];
        let found = cx.client.norman(&NODE_TEMPLATES).list(&filters).await?;
        let has_block = |reply: &&Json| Block::all::<TemplateBlocks>().any(|block| reply["driver"] == block.driver());
        Ok(found.iter().filter(has_block).map(Self::from_json).collect::<Result<_, _>>()?)
    }
}
