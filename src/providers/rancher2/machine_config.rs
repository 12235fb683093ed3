//! `rancher2_machine_config_v2`.

use futures_util::future::try_join_all;

use super::dialect::Steve;
use super::driver_block::{self, Block};
use super::drivers::{self, MachineBlocks};
use super::inherited;
use super::metadata::Metadata;
use crate::clients::rancher2::{Client, steve};
use crate::engine::prelude::*;
use crate::transport::json::text;
use crate::transport::wait;

/// The private entry that names the cluster whose machine pools use the config.
const OWNER: &str = "cluster";

/// How the machines of an RKE2 or K3s machine pool are made. A cluster refers to it by `kind` and `name`.
///
/// If several drivers have a config of one name, add `.DRIVER` to its import id.
#[derive(Model)]
pub struct MachineConfig {
    /// The namespace and the name, joined by a slash.
    id: Field<String>,
    /// The middle of the name: `web` gives names like `nc-web-x7k2p`.
    #[tf(required, replace, unsent, unreadable, check = check::text(fits_a_name))]
    generate_name: Field<String>,
    /// The Fleet workspace of the cluster that will use it.
    #[tf(default = "fleet-default", non_empty, replace, wire = "metadata.namespace")]
    fleet_namespace: Field<String>,
    /// The generated name.
    #[tf(wire = "metadata.name")]
    name: Field<String>,
    /// The Kubernetes kind, such as `VmwarevsphereConfig`.
    kind: Field<String>,
    /// The Kubernetes revision of the object.
    #[tf(volatile, wire = "metadata.resourceVersion")]
    resource_version: Field<String>,
    #[tf(flatten)]
    blocks: MachineBlocks,
    #[tf(flatten, under = "metadata")]
    metadata: Metadata,
}

fn fits_a_name(text: &str) -> Result<(), String> {
    let fits = text.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-' | b'.'));
    fits.then_some(()).ok_or_else(|| "may hold only lower-case letters, digits, `-` and `.`".into())
}

impl MachineConfig {
    fn name_prefix(&self) -> String {
        format!("nc-{}-", self.generate_name.text())
    }

    /// Rancher has the type only while the driver is active.
    async fn activate(&self, client: &Client) -> Result<()> {
        let of = steve::machine_configs(self.kind.text());
        let (configs, is_missing) =
            (client.steve(steve::LOCAL, &of), |error: &transport::Error| error.is(ErrorKind::Unsupported));
        match configs.check_served().await {
            Err(error) if is_missing(&error) => {
                client.activate_node_driver(Block::required(&self.blocks)?.driver()).await?;
                Ok(wait::while_busy("Rancher to load the driver", is_missing, || configs.check_served()).await?)
            }
            served => Ok(served?),
        }
    }

    /// An import id need not name the driver, and each driver has a collection of its own.
    async fn find_driver(&self, client: &Client) -> Result<Option<&'static str>> {
        let id = self.id.text();
        let look = |block: Block| async move {
            let of = steve::machine_configs(&steve::kind(block.driver()));
            match client.steve(steve::LOCAL, &of).get(id).await.or_absent() {
                // That driver is inactive, or off limits.
                Err(error) if matches!(error.kind, ErrorKind::Unsupported | ErrorKind::Forbidden) => Ok(None),
                found => found.map(|found| found.map(|_| block.driver())),
            }
        };
        let found: Vec<_> =
            try_join_all(Block::each(MachineBlocks::schema()).map(look)).await?.into_iter().flatten().collect();
        if found.len() > 1 {
            let ids: Vec<_> = found.iter().map(|driver| format!("{id}.{driver}")).collect();
            return Err(Error::new(format!("Several drivers have such a config. Import one of {}.", ids.join(", "))));
        }
        Ok(found.first().copied())
    }
}

const CONFIGS: Steve = Steve {
    blocks: Some(MachineBlocks::schema),
    ..Steve::local::<MachineConfig>(|config| steve::machine_configs(config.get("kind").as_str().unwrap_or_default()))
};

impl Managed for MachineConfig {
    type Client = Client;
    const ABOUT: About =
        About::resource("rancher2_machine_config_v2", Upstream::Sdk, Loses::Nothing, "index/MachineConfigV2")
            .import_id("NAMESPACE/NAME")
            .timeouts(Timeouts { create: Some(3), ..Timeouts::minutes(10) });
    const REST: Rest = Rest::object(&CONFIGS, Proof::Address("id"));

    fn amend_creation(&self, body: &mut Json) {
        body["metadata"]["generateName"] = self.name_prefix().into();
        body["metadata"]["name"] = self.name.text().into();
    }

    fn validate(&self, diagnostics: &mut Diagnostics) {
        drivers::warn_of_double_naming(&self.blocks, diagnostics);
    }

    async fn plan(&mut self, plan: &Plan<Self>) -> Result<()> {
        if let Some(block) = Block::chosen(&self.blocks) {
            self.kind.set(steve::kind(block.driver()));
        }
        let Some(prior) = &plan.prior else { return Ok(()) };
        driver_block::plan(&mut self.blocks, &prior.blocks, plan).await?;
        if let (Some(new), Some(old)) = (Block::chosen(&self.blocks), Block::chosen(&prior.blocks)) {
            inherited::guard_machine_config(&new, &old, plan);
        }
        if let Some(cluster) = plan.recall::<String>(OWNER)
            && let Some(block) = Block::chosen(&prior.blocks)
            && (plan.resends_secret || self.blocks.to_value() != prior.blocks.to_value())
        {
            let mut detail = format!(
                "Rancher will replace the machines that cluster {cluster:?} has made from it, and the data on their \
                 disks will be lost."
            );
            if let Some(client) = &plan.client {
                let id = format!("{}/{cluster}", prior.fleet_namespace.text());
                detail.extend(super::cluster_v2::describe_pools(client, &id, prior.name.text()).await);
            }
            plan.loses(block.name, format!("Changing the machine config {:?} loses data", prior.name.text()), detail);
        }
        Ok(())
    }

    async fn create(&mut self, cx: &Context<Client>) -> Result<()> {
        self.activate(&cx.client).await?;
        let mut job = Job::open(self, Purpose::Create, cx).await?;
        self.name.set(steve::generate_name(&self.name_prefix()));
        self.id.set(format!("{}/{}", self.fleet_namespace.text(), self.name.text()));
        // The chosen id belongs in state only if the object exists.
        let created = job.send_create(self).await.inspect_err(|_| self.id = Field::Null)?;
        job.finish(self, created).await
    }

    async fn read(&mut self, cx: &Context<Client>) -> Result<Presence> {
        if self.kind.non_empty().is_none() {
            let Some(driver) = self.find_driver(&cx.client).await? else { return Ok(Presence::Gone) };
            self.kind.set(steve::kind(driver));
        }
        let job = Job::open(self, Purpose::Read, cx).await?;
        let Some(config) = job.remote.get(self.id.text()).await.or_absent()? else { return Ok(Presence::Gone) };
        let metadata = &config["metadata"];
        match metadata["ownerReferences"].as_array().into_iter().flatten().find(|owner| owner["kind"] == "Cluster") {
            Some(cluster) => cx.remember(OWNER, text(&cluster["name"])),
            None => cx.forget(OWNER),
        }
        if cx.is_importing() {
            let middle = text(&metadata["generateName"]).strip_prefix("nc-").and_then(|it| it.strip_suffix('-'));
            self.generate_name = middle.map(str::to_owned).into();
        }
        job.take(self, &config)?;
        Ok(Presence::Present)
    }

    fn import(&mut self) -> Result<()> {
        let given = self.id.text().to_owned();
        let (id, block) = driver_block::split_import_id::<MachineBlocks>(&given);
        if !id.contains('/') {
            return Err(Error::new(format!("The import id {given:?} does not have the form NAMESPACE/NAME.")));
        }
        self.kind = block.map(|block| steve::kind(block.driver())).into();
        self.id.set(id);
        Ok(())
    }
}
