//! `rancher2_machine_config_v2`.

use futures_util::future::try_join_all;

use super::driver_block::{self, Block};
use super::drivers::{self, MachineBlocks, google};
use super::inherited;
use super::metadata::Metadata;
use super::norman::fields;
use crate::clients::rancher2::{Client, Fields, steve, text};
use crate::framework::prelude::*;
use crate::planning::rancher2::driver_fields::collisions;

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
    /// The driver's fields lie at the top of a reply. This puts them where a template has them, and absorbs it.
    async fn take_in(&mut self, mut reply: Json, key: &str, cx: &Context<Client>) -> Result<()> {
        let mut config = fields(reply.clone());
        for (drivers, upstreams) in google::SPELLINGS {
            if let Some(value) = config.remove(upstreams) {
                config.entry(drivers).or_insert(value);
            }
        }
        if let Some(block) = Block::chosen(&self.blocks) {
            // Kubernetes gives every other field a default, but drops a list that is removed.
            for (name, _) in block.given.iter().filter(|(_, value)| value.is_array()) {
                config.entry(name).or_insert(Json::Null);
            }
            block.hide_defaults(&mut config, &cx.client).await?;
        }
        let mut owners = reply["metadata"]["ownerReferences"].as_array().into_iter().flatten();
        match owners.find(|owner| owner["kind"] == "Cluster") {
            Some(cluster) => cx.remember(OWNER, text(&cluster["name"])),
            None => cx.forget(OWNER),
        }
        self.metadata.hide_additions(&mut reply["metadata"]);
        reply[key] = config.into();
        Ok(self.absorb(&reply)?)
    }

    /// An import id need not name the driver, and each driver has a collection of its own.
    async fn find_imported(&mut self, client: &Client) -> Result<Option<(Block, Json)>> {
        let (id, named) = driver_block::split_import_id::<MachineBlocks>(self.id.text());
        let is_named = named.is_some();
        let candidates = named.map_or_else(|| Block::all::<MachineBlocks>().collect(), |block| vec![block]);
        let look = |block: Block| async move {
            let configs = client.machine_configs(block.driver());
            let found = if is_named { configs.get(id).await.or_absent() } else { configs.look_for(id).await };
            found.map(|found| found.map(|reply| (block, reply)))
        };
        let mut found: Vec<_> = try_join_all(candidates.into_iter().map(look)).await?.into_iter().flatten().collect();
        if found.len() > 1 {
            let ids: Vec<_> = found.iter().map(|(block, _)| format!("{id}.{}", block.driver())).collect();
            return Err(Error::new(format!("Several drivers have such a config. Import one of {}.", ids.join(", "))));
        }
        let Some((block, reply)) = found.pop() else { return Ok(None) };
        let middle = text(&reply["metadata"]["generateName"]).strip_prefix("nc-").and_then(|it| it.strip_suffix('-'));
        self.generate_name = middle.map(str::to_owned).into();
        Ok(Some((block, reply)))
    }
}

fn with_both_spellings(mut fields: Fields) -> Fields {
    for (drivers, upstreams) in google::SPELLINGS {
        fields.extend(fields.get(drivers).cloned().map(|value| (upstreams.to_owned(), value)));
    }
    fields
}

impl Resource for MachineConfig {
    type Client = Client;
    const ABOUT: About =
        About::resource("rancher2_machine_config_v2", Upstream::Sdk, Loses::Nothing, "index/MachineConfigV2")
            .import_id("NAMESPACE/NAME")
            .timeouts(Timeouts { create: Some(3), ..Timeouts::minutes(10) });

    fn validate(&self, diagnostics: &mut Diagnostics) {
        drivers::warn_of_double_naming(&self.blocks, diagnostics);
    }

    async fn plan(&mut self, plan: &Plan<Self>) -> Result<()> {
        if let Some(block) = Block::chosen(&self.blocks) {
            self.kind.set(steve::kind(block.driver()));
        }
        let Some(prior) = &plan.prior else { return Ok(()) };
        self.metadata.plan(&prior.metadata, |_| false, plan);
        driver_block::plan(&mut self.blocks, &prior.blocks, plan).await?;
        if let (Some(new), Some(old)) = (Block::chosen(&self.blocks), Block::chosen(&prior.blocks)) {
            inherited::guard_machine_config(&new, &old, plan);
        }
        if let Some(cluster) = plan.recall::<String>(OWNER)
            && let Some(block) = Block::chosen(&prior.blocks)
            && (plan.resends_secret || self.blocks.to_value() != prior.blocks.to_value())
        {
            let detail = format!(
                "Rancher will replace the machines that cluster {cluster:?} has made from it, and the data on their \
                 disks will be lost."
            );
            plan.warn(block.name, format!("Changing the machine config {:?} loses data", prior.name.text()), detail);
        }
        Ok(())
    }

    async fn create(&mut self, cx: &Context<Client>) -> Result<()> {
        let block = Block::required(&self.blocks)?;
        let prefix = format!("nc-{}-", self.generate_name.text());
        let name = steve::generate_name(&prefix);
        let id = format!("{}/{name}", self.fleet_namespace.text());
        let mut object = Json::from(with_both_spellings(block.given.clone()));
        object["metadata"] = self.to_json()["metadata"].take();
        object["metadata"]["generateName"] = prefix.into();
        object["metadata"]["name"] = name.into();

        let configs = cx.client.machine_configs(block.driver());
        let search = || async { Ok(configs.get(&id).await.or_absent()?.map_or(Search::Nothing, Search::Ours)) };
        let created = create_once(Twins::Refused, || configs.create(&object), search).await?;
        self.id.set(text(&created["id"]));
        let stored = configs.until_readable(self.id.text()).await?;
        block.warn_of_ignored(&stored, cx);
        self.take_in(stored, block.key, cx).await
    }

    async fn read(&mut self, cx: &Context<Client>) -> Result<Presence> {
        let found = match Block::chosen(&self.blocks) {
            Some(block) => {
                let reply = cx.client.machine_configs(block.driver()).get(self.id.text()).await.or_absent()?;
                reply.map(|reply| (block, reply))
            }
            None => self.find_imported(&cx.client).await?,
        };
        let Some((block, reply)) = found else { return Ok(Presence::Gone) };
        self.take_in(reply, block.key, cx).await?;
        Ok(Presence::Present)
    }

    async fn update(&mut self, prior: &Self, cx: &Context<Client>) -> Result<()> {
        let (block, old) = (Block::required(&self.blocks)?, Block::required(&prior.blocks)?);
        let changes = block.changes_from(&old, &cx.client).await?;
        let defaults = cx.client.driver_defaults(block.key).await?;
        let edit = |object: &mut Fields| {
            let mut metadata = fields(object.remove("metadata").unwrap_or_default());
            // State cannot tell what a write-only secret was, so secrets are not compared.
            let mut rivals = collisions(&changes, &old.given, object, &defaults);
            rivals.retain(|name| !block.is_secret(name));
            if !rivals.is_empty() && metadata.get("resourceVersion") != Some(&prior.resource_version.text().into()) {
                return Err(changed_meanwhile(rivals.into_iter().map(|name| block.argument(name))));
            }
            metadata.extend(self.metadata.merged(&prior.metadata, &metadata.clone().into()));
            object.extend(with_both_spellings(changes.clone()));
            object.insert("metadata".into(), metadata.into());
            Ok(())
        };
        let stored = cx.client.machine_configs(block.driver()).update(self.id.text(), edit).await?;
        block.warn_of_ignored(&stored, cx);
        self.take_in(stored, block.key, cx).await
    }

    async fn delete(&self, cx: &Context<Client>) -> Result<()> {
        Ok(cx.client.machine_configs(Block::required(&self.blocks)?.driver()).delete(self.id.text()).await?)
    }
}

fn changed_meanwhile<'a>(arguments: impl Iterator<Item = &'a str>) -> transport::Error {
    let names: Vec<_> = arguments.map(|name| format!("`{name}`")).collect();
    let message = format!("somebody else has changed {} since the plan was made", names.join(", "));
    transport::Error::new(ErrorKind::Conflict, message)
        .with_hint("Nothing was written. Plan again to see their change.")
}
