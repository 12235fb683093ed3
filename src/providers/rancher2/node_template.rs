//! `rancher2_node_template`.

use super::dialect::{Common, Norman, as_stored, by_mark};
use super::driver_block::{self, Block};
use super::drivers::{self, TemplateBlocks};
use super::holders::OF_TEMPLATE;
use super::inherited;
use super::taint::Taint;
use crate::clients::rancher2::Client;
use crate::clients::rancher2::norman::NODE_TEMPLATES;
use crate::engine::prelude::*;
use crate::transport::json::text;

const NAMESPACE: &str = "cattle-global-nt";

/// How the nodes of an RKE1 pool are made. Rancher has node templates up to 2.11; their successor is
/// `rancher2_machine_config_v2`.
#[derive(Model)]
#[tf(camel_case, each_at_any_depth = &as_stored)]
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
    #[tf(optional, computed, unsent, unreadable)]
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
    #[tf(flatten, each_at_any_depth = &as_stored)]
    blocks: TemplateBlocks,
    #[tf(flatten)]
    common: Common,
}

impl NodeTemplate {
    async fn activate(&mut self, client: &Client) -> Result<()> {
        let block = Block::required(&self.blocks)?;
        let id = match self.driver_id.non_empty() {
            Some(id) => client.activate_node_driver(id).await.at("driver_id")?,
            None => client.activate_node_driver(block.driver()).await.at(block.name)?,
        };
        self.driver_id.set(id);
        Ok(())
    }

    fn has_block_for_driver(&self) -> bool {
        Block::each(TemplateBlocks::schema()).any(|block| block.driver() == self.driver.text())
    }

    /// Each with its name on the wire.
    fn secrets(&self) -> [(&'static str, &str); 2] {
        [("authCertificateAuthority", self.auth_certificate_authority.text()), ("authKey", self.auth_key.text())]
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

const TEMPLATES: Norman = Norman { blocks: Some(TemplateBlocks::schema), ..Norman::of(&NODE_TEMPLATES) };

impl Managed for NodeTemplate {
    type Client = Client;
    const ABOUT: About = About::resource("rancher2_node_template", Upstream::Sdk, Loses::Nothing, "index/NodeTemplate")
        .timeouts(Timeouts::minutes(10))
        .uses(&[("cloud_credential_id", "rancher2_cloud_credential")]);
    const REST: Rest = by_mark(&TEMPLATES).hooks_apply(&["driver_id"]).held(Held::by(OF_TEMPLATE));

    fn amend_creation(&self, body: &mut Json) {
        body["driver"] = self.driver.text().into();
    }

    /// State cannot tell what a write-only secret was, so secrets are not compared.
    fn comparable(&self, other: &Self) -> Value {
        let mut other = Self::from_value(&other.to_value());
        (other.auth_certificate_authority, other.auth_key) = Default::default();
        other.to_value()
    }

    /// A secret goes only when it has changed.
    fn amend_update(&self, body: &mut Json, prior: &Self, _: &Json, _: &Call) {
        let Json::Object(body) = body else { return };
        for ((name, new), (_, old)) in self.secrets().into_iter().zip(prior.secrets()) {
            body.remove(name);
            body.extend((new != old).then(|| (name.to_owned(), new.into())));
        }
    }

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
        driver_block::plan(&mut self.blocks, &prior.blocks, plan).await?;
        if let (Some(new), Some(old)) = (Block::chosen(&self.blocks), Block::chosen(&prior.blocks)) {
            inherited::guard_template(&new, &old, plan);
        }
        Ok(())
    }

    async fn create(&mut self, cx: &Context<Client>) -> Result<()> {
        // Before a driver is activated for nothing.
        cx.client.objects(&NODE_TEMPLATES).check_served().await?;
        self.activate(&cx.client).await?;
        engine::create(self, cx).await.map_err(blame_credential)
    }

    async fn read(&mut self, cx: &Context<Client>) -> Result<Presence> {
        let (stored_id, recorded) = (self.common.id.clone(), Block::chosen(&self.blocks));
        self.common.id.set(migrated(stored_id.text()));
        let mut presence = engine::read(self, cx).await?;
        if presence == Presence::Gone && self.common.id != stored_id {
            // The server is older than the move.
            self.common.id = stored_id;
            presence = engine::read(self, cx).await?;
        }
        if presence == Presence::Gone {
            return Ok(presence);
        }
        if !self.has_block_for_driver() {
            return Err(Error::new(format!("This resource has no block for the driver {:?}.", self.driver.text())));
        }
        if let (Some(recorded), Some(read)) = (recorded, Block::chosen(&self.blocks)) {
            inherited::note_unseen(&recorded, &read, cx);
        }
        if cx.is_importing() {
            self.driver_id.set(text(&cx.client.find_node_driver(self.driver.text()).await?["id"]));
        }
        Ok(presence)
    }

    async fn update(&mut self, prior: &Self, cx: &Context<Client>) -> Result<()> {
        if self.driver_id != prior.driver_id {
            self.activate(&cx.client).await?;
        }
        engine::update(self, prior, cx).await.map_err(blame_credential)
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
        let mut found: Vec<Self> = engine::list(&filter, Query::new(), cx).await?;
        found.retain(Self::has_block_for_driver);
        Ok(found)
    }
}
