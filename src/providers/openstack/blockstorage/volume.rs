//! `openstack_blockstorage_volume_v3`

use super::lookups::VolumeFilter;
use crate::clients::openstack::cinder::{self, Volumes};
use crate::planning::consequences;
use crate::providers::openstack::shared::dialect::Objects;
use crate::providers::openstack::shared::holders::Users;
use crate::providers::openstack::shared::prelude::*;

const FROM_BACKUP: Microversion = Microversion(3, 47);
const BACKUP_KEY: &str = "src_backup_id";
/// What Cinder itself writes into a volume's metadata.
const CINDERS_KEYS: [&str; 3] = ["attached_mode", "readonly", BACKUP_KEY];

/// A block storage volume. It grows and changes type in place.
#[derive(Model)]
#[tf(at_most_one_of = ["image_id", "snapshot_id", "source_vol_id", "backup_id"])]
pub struct Volume {
    #[tf(flatten)]
    base: Base,
    /// The size in GiB. It can be raised, but not lowered.
    #[tf(required, range = 1..)]
    size: Field<i64>,
    /// Allows `size` to be raised while the volume is attached.
    #[tf(optional, local, recorded, unreadable)]
    enable_online_resize: Field<bool>,
    /// A name, which need not be unique.
    #[tf(optional, omit_empty, same_as = same_trimmed)]
    name: Field<String>,
    /// What the volume is for.
    #[tf(optional, omit_empty, same_as = same_trimmed)]
    description: Field<String>,
    /// The zone to store it in. By default Cinder chooses.
    #[tf(optional, computed, replace)]
    availability_zone: Field<String>,
    /// Labels. The keys that Cinder adds (`attached_mode`, `readonly`, `src_backup_id`) are left out.
    #[tf(optional, computed)]
    metadata: Field<Map>,
    /// The image to fill it from.
    #[tf(optional, computed, replace, sends = "imageRef", unreadable, nullable)]
    image_id: Field<String>,
    /// The snapshot to fill it from.
    #[tf(optional, computed, replace)]
    snapshot_id: Field<String>,
    /// The volume to clone.
    #[tf(optional, computed, replace, wire = "source_volid")]
    source_vol_id: Field<String>,
    /// The backup to restore into it. Needs Cinder's microversion 3.47.
    #[tf(optional, computed, replace, unreadable, zeroed)]
    backup_id: Field<String>,
    /// The name or id of its type. A change retypes the volume in place.
    #[tf(optional, computed)]
    volume_type: Field<String>,
    /// Whether a change of type may move the data to another back end.
    #[tf(default = "never", one_of_any_case = ["never", "on-demand"], local, recorded, unreadable)]
    volume_retype_policy: Field<String>,
    /// The consistency group to put it in.
    #[tf(optional, replace, omit_empty, sends = "consistencygroup_id", unreadable)]
    consistency_group_id: Field<String>,
    /// The volume whose replica to clone. Current releases of Cinder ignore it.
    #[tf(optional, replace, omit_empty, unreadable)]
    source_replica: Field<String>,
    /// Advice to the scheduler on where to put it.
    #[tf(block, set, replace, local, unreadable)]
    scheduler_hints: Field<Vec<Hints>>,
    /// Where it is attached.
    #[tf(set, reads = "attachments")]
    attachment: Field<Vec<Attachment>>,
}

#[derive(Model)]
struct Hints {
    /// Ids of volumes whose back ends to avoid.
    #[tf(optional, omit_empty)]
    different_host: Field<Vec<String>>,
    /// Ids of volumes whose back end to share.
    #[tf(optional, omit_empty)]
    same_host: Field<Vec<String>>,
    /// A condition, in JSON, that the back end must meet.
    #[tf(optional, omit_empty)]
    query: Field<String>,
    /// The id of a server on whose host to store the volume.
    #[tf(optional, omit_empty)]
    local_to_instance: Field<String>,
    /// Further hints, for scheduler filters of the cloud's own.
    #[tf(optional, local)]
    additional_properties: Field<Map>,
}

#[derive(Model)]
struct Attachment {
    /// The id of the volume.
    id: Field<String>,
    /// The id of the server, or empty for a host outside Nova.
    #[tf(reads = "server_id")]
    instance_id: Field<String>,
    /// The device name that Cinder was told.
    device: Field<String>,
}

impl Managed for Volume {
    type Client = Session;

    const ABOUT: About = About::resource(
        "openstack_blockstorage_volume_v3",
        Upstream::Sdk,
        Loses::Data("all the data on the volume"),
        "blockstorage/Volume",
    )
    .timeouts(Timeouts { update: Some(20), ..Timeouts::minutes(10) })
    .adds(&["timeouts.update"])
    .optional_upstream(&["backup_id", "image_id", "snapshot_id", "source_vol_id"])
    .uses(&[("volume_type", "openstack_blockstorage_volume_type_v3")]);
    const REST: Rest = Rest::object(&cinder::VOLUMES, Proof::Mark("description")).held(
        Held::by(&[&Users::by(cinder::SNAPSHOTS, "volume_id")])
            .refused(|it| it.message.contains("have snapshots"))
            .unmanaged(),
    );

    fn take(&mut self, volume: &Json) -> Result<()> {
        let known = self.metadata.or_default();
        self.absorb(volume)?;
        if let Some(metadata) = self.metadata.get_mut() {
            metadata.retain(|key, _| known.contains_key(key) || !CINDERS_KEYS.contains(&key.as_str()));
        }
        if self.backup_id.non_empty().is_none() {
            self.backup_id.set(volume["metadata"][BACKUP_KEY].as_str().unwrap_or_default());
        }
        Ok(())
    }

    fn amend_creation(&self, body: &mut Json) {
        // As Cinder will store it, so that the volume is found after a lost reply.
        if let Some(name) = self.name.non_empty() {
            body["name"] = name.trim().into();
        }
        let mut hints = serde_json::Map::new();
        for block in self.scheduler_hints.items() {
            hints.extend(block.to_json().as_object().cloned().unwrap_or_default());
            hints.extend(block.additional_properties.or_default().into_iter().map(|(name, hint)| (name, hint.into())));
        }
        if !hints.is_empty() {
            body[cinder::SCHEDULER_HINTS] = hints.into();
        }
    }

    fn amend_update(&self, body: &mut Json, _prior: &Self, live: &Json, _call: &Call) {
        // The metadata is replaced whole.
        if let (Some(Json::Object(metadata)), Some(backup)) =
            (body.get_mut("metadata"), live["metadata"].get(BACKUP_KEY))
        {
            metadata.entry(BACKUP_KEY).or_insert(backup.clone());
        }
    }

    async fn plan(&mut self, plan: &Plan<Self>) -> Result<()> {
        let Some(prior) = &plan.prior else {
            self.blank_unused_sources(&plan.config);
            return Ok(());
        };
        let (Some(&old), Some(&new)) = (prior.size.get(), self.size.get()) else { return Ok(()) };
        let consequences = consequences::of(Self::schema(), &prior.to_value(), &self.to_value(), plan.is_imported());
        if new == old || !consequences.replacing.is_empty() {
            return Ok(());
        }
        // Not a replacement, or a volume that was grown by hand would be destroyed by the next routine apply. Nor an
        // error, which would also block `-replace` and `destroy`.
        if new < old {
            plan.warn("size", "A volume cannot shrink, so this update will fail", prior.shrinking(old, new));
        } else if !prior.attachment.items().is_empty() && !self.enable_online_resize.is_true() {
            let detail = "Growing it will fail unless it is detached first, or `enable_online_resize` is true.";
            plan.warn("size", "The volume to grow is attached", detail);
        }
        Ok(())
    }

    async fn create(&mut self, cx: &Cx) -> Result<()> {
        let mut cinder = self.service(cx, ServiceType::BlockStorage).await?;
        if self.backup_id.non_empty().is_some() {
            cinder = cinder.requiring(FROM_BACKUP, "`backup_id`").await.at("backup_id")?;
        }
        let mut job = Job::on(Objects::boxed(cinder.collection(cinder::VOLUMES)).await?, self, cx);
        job.send_create(self).await?;
        let volume = self.volumes(cx).await?.ready(self.base.id.text()).await?;
        let volume = job.unmark(self, volume.description).await;
        if self.backup_id.non_empty().is_none() {
            return self.take(&volume);
        }
        // A restore brings the backed-up volume's labels along, in place of those that were asked for.
        let mut restored = Self::from_value(&self.to_value());
        restored.take(&volume)?;
        (restored.size, restored.volume_type) = (self.size.clone(), self.volume_type.clone());
        Managed::update(self, &restored, cx).await
    }

    async fn read(&mut self, cx: &Cx) -> Result<Presence> {
        let job = Job::open(self, Purpose::Read, cx).await?;
        let Some(volume) = job.remote.get(self.base.id.text()).await.or_absent()? else { return Ok(Presence::Gone) };
        let written_type = self.volume_type.text().to_owned();
        job.take(self, &volume)?;
        if self.volumes(cx).await?.is_same_type(&written_type, self.volume_type.text()).await? {
            self.volume_type.set(written_type);
        }
        // Copies inherit their origin's image metadata.
        let is_copy =
            [&self.snapshot_id, &self.source_vol_id, &self.backup_id].iter().any(|id| id.non_empty().is_some());
        if cx.is_importing() {
            let image = volume["volume_image_metadata"]["image_id"].as_str();
            self.image_id.set(image.filter(|_| !is_copy).unwrap_or_default());
        }
        Ok(Presence::Present)
    }

    async fn update(&mut self, prior: &Self, cx: &Cx) -> Result<()> {
        let Some(changes) = self.changes_json(prior) else { return Ok(()) };
        let (job, volumes) = (Job::open_update(self, prior, cx).await?, self.volumes(cx).await?);
        let id = self.base.id.text();
        let mut reached = Self::from_value(&prior.to_value());
        if changes.get("size").or(changes.get("volume_type")).is_some() {
            let mut live = volumes.at_rest(id).await?.description;
            // Cinder reports a type's name, also where the configuration has its id.
            let reported = live["volume_type"].as_str().unwrap_or_default().to_owned();
            for written in [prior.volume_type.text(), self.volume_type.text()] {
                if volumes.is_same_type(written, &reported).await? {
                    live["volume_type"] = written.into();
                }
            }
            job.check_rivals(self, prior, &live)?;
        }
        if let Some(size) = changes["size"].as_i64() {
            self.grow(&volumes, size).await.at("size")?;
            reached.size.set(size);
            cx.record_progress(&reached);
        }
        if changes.get("volume_type").is_some() {
            let policy = self.volume_retype_policy.text().to_lowercase();
            volumes.retype(id, self.volume_type.text(), &policy).await.at("volume_type")?;
            reached.volume_type = self.volume_type.clone();
            cx.record_progress(&reached);
        }
        job.send_update(self, &reached).await.map(drop)
    }

    async fn delete(&self, cx: &Cx) -> Result<()> {
        let (volumes, id) = (self.volumes(cx).await?, self.base.id.text());
        let volume = volumes.at_rest(id).await?;
        if let Some(attachment) = volume.attachments.iter().find(|attachment| attachment.server_id.is_none()) {
            return Err(Error::new(format!(
                "The volume is attached to a host outside Nova, which may be using it.\n\nDetach it first. The \
                 attachment's id is {}.",
                attachment.attachment_id
            )));
        }
        let job = Job::open(self, Purpose::Delete, cx).await?;
        if !volume.attachments.is_empty() {
            job.until_unheld(self).await?;
            volumes.detach_from_servers(id, &volume, &self.service(cx, ServiceType::Compute).await?).await?;
        }
        job.when_free(self, &|| Box::pin(volumes.begin_delete(id))).await?;
        Ok(volumes.gone(id).await?)
    }
}

impl Volume {
    async fn volumes(&self, cx: &Cx) -> Result<Volumes> {
        Ok(Volumes::new(&self.service(cx, ServiceType::BlockStorage).await?))
    }

    /// The sources are computed only so that dropping one from the configuration keeps the volume.
    fn blank_unused_sources(&mut self, config: &Self) {
        for (planned, configured) in [
            (&mut self.image_id, &config.image_id),
            (&mut self.snapshot_id, &config.snapshot_id),
            (&mut self.source_vol_id, &config.source_vol_id),
            (&mut self.backup_id, &config.backup_id),
        ] {
            if configured.is_null() {
                planned.set("");
            }
        }
    }

    fn shrinking(&self, old: i64, new: i64) -> String {
        format!(
            "Cinder cannot shrink volume {} from {old} to {new} GiB. It can only be replaced, and then all its data is \
             lost.\n\nSet `size` to {old} or more, or ask for the replacement with `-replace`.",
            self.base.id.text()
        )
    }

    async fn grow(&self, volumes: &Volumes, size: i64) -> Result<()> {
        let volume = volumes.at_rest(self.base.id.text()).await?;
        if volume.size == size {
            return Ok(());
        }
        if volume.size > size {
            return Err(Error::new(self.shrinking(volume.size, size)));
        }
        if volume.status == "in-use" && !self.enable_online_resize.is_true() {
            return Err(Error::new("The volume is attached.\n\nDetach it, or set `enable_online_resize = true`."));
        }
        Ok(volumes.extend(self.base.id.text(), &volume, size).await?)
    }
}

impl Listable for Volume {
    type Filter = VolumeFilter;

    async fn list(filter: VolumeFilter, cx: &Cx) -> Result<Vec<Self>> {
        engine::list(&filter, filter.by_metadata().into_iter().collect(), cx).await
    }
}
