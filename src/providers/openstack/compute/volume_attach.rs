//! `openstack_compute_volume_attach_v2`

use crate::clients::openstack::cinder;
use crate::clients::openstack::nova::{self, Server, since};
use crate::providers::openstack::shared::prelude::*;
use crate::transport::lock::{self, Turn};

const ID_FORM: &str = "INSTANCE_ID/VOLUME_ID";

/// Attaches a volume to an instance.
///
/// Import it by `INSTANCE_ID/VOLUME_ID`.
#[derive(Model)]
pub struct VolumeAttach {
    #[tf(flatten)]
    base: Base,
    /// The instance that gets the volume.
    #[tf(required, non_empty, replace, unsent, reads = "serverId")]
    instance_id: Field<String>,
    /// The volume to attach.
    #[tf(required, non_empty, replace, wire = "volumeId")]
    volume_id: Field<String>,
    /// The name to ask for, such as `/dev/vdc`. Most hypervisors choose their own, and a plan then warns.
    #[tf(optional, computed, recorded)]
    device: Field<String>,
    /// Must be true for a volume that can be attached to several instances.
    #[tf(optional, replace, local)]
    multiattach: Field<bool>,
    /// A label by which the guest finds the disk in its metadata.
    #[tf(optional, replace, omit_empty, nullable)]
    tag: Field<String>,
    /// Adjustments for clouds that behave in their own way.
    #[tf(block, set, local, recorded)]
    vendor_options: Field<VendorOptions>,
}

#[derive(Model)]
struct VendorOptions {
    /// Trusts Nova's word, and does not ask Cinder whether the volume is in use.
    #[tf(default = false)]
    ignore_volume_confirmation: Field<bool>,
}

/// Cinder's refusal while a volume is being attached, detached, extended or the like.
fn is_in_other_status(refusal: &transport::Error) -> bool {
    refusal.is(ErrorKind::Invalid) && refusal.message.contains("status must be")
}

/// Always the volume's first, so that no two attachments wait for each other.
async fn take_turns(instance_id: &str, volume_id: &str) -> Result<(Turn, Turn)> {
    Ok((lock::exclusive("volume", volume_id).await?, lock::exclusive("instance", instance_id).await?))
}

impl VolumeAttach {
    async fn volumes(&self, cx: &Cx) -> Result<Option<Collection>> {
        if self.vendor_options.get().is_some_and(|options| options.ignore_volume_confirmation.is_true()) {
            return Ok(None);
        }
        self.collection_of(cx, cinder::VOLUMES).await.map(Some)
    }

    /// One try. A refusal that will pass is `Pending`.
    async fn attach(&self, server: &Server, volumes: Option<&Collection>) -> transport::Result<Progress<Json>> {
        let (attachments, volume_id) = (server.volumes(), self.volume_id.text());
        let search =
            || async { Ok(attachments.get(volume_id).await.or_absent()?.map_or(Search::Nothing, Search::Ours)) };
        let refusal = match create_once(Twins::Refused, || attachments.create(self.to_json()), search).await {
            Err(refusal) if nova::is_busy(&refusal) => return Ok(Progress::Pending(refusal.message)),
            Err(refusal) if is_in_other_status(&refusal) => refusal,
            Err(refusal) if refusal.message.contains("Multiattach volumes are only supported") => {
                return Err(refusal.with_hint("Set `multiattach = true`."));
            }
            other => return other.map(Progress::Done),
        };
        if let Some(volumes) = volumes {
            let volume = volumes.get(volume_id).await?;
            let status = volume["status"].as_str().unwrap_or_default();
            if status.starts_with("error") || (status == "in-use" && volume["multiattach"] != true) {
                return Err(refusal.context(format!("the volume is {status}")));
            }
        }
        Ok(Progress::Pending(refusal.message))
    }

    /// `Done(false)` if Nova has given up: it then drops its record of the attachment.
    async fn progress(&self, server: &Server, volumes: &Collection) -> transport::Result<Progress<bool>> {
        let volume = volumes.get(self.volume_id.text()).await?;
        let status = volume["status"].as_str().unwrap_or_default();
        let mut attachments = volume["attachments"].as_array().into_iter().flatten();
        if status == "in-use" && attachments.any(|it| it["server_id"] == server.id()) {
            return Ok(Progress::Done(true));
        }
        if status.starts_with("error") {
            return Err(transport::Error::new(ErrorKind::Other, format!("the volume went into status {status}")));
        }
        Ok(match server.volumes().get(self.volume_id.text()).await.or_absent()? {
            Some(_) => Progress::Pending(format!("the volume is {status}")),
            None => Progress::Done(false),
        })
    }

    fn warn_of_other_device(&self, call: &crate::framework::Call, actual: &str) {
        if let Some(wanted) = self.device.non_empty().filter(|wanted| *wanted != actual && !actual.is_empty()) {
            let detail = format!(
                "Volume {} is attached as {actual}, not as {wanted}. The hypervisor has the last word on the name, \
                 so the attachment is kept. Remove `device`, or find the disk by its serial number in /dev/disk/by-id.",
                self.volume_id.text()
            );
            call.warn("device", "The volume has another device name", detail);
        }
    }
}

impl Resource for VolumeAttach {
    type Client = Session;

    const ABOUT: About =
        About::resource("openstack_compute_volume_attach_v2", Upstream::Sdk, Loses::Nothing, "compute/VolumeAttach")
            .deleted_first()
            .import_id("INSTANCE_ID/VOLUME_ID")
            .timeouts(Timeouts { update: None, ..Timeouts::minutes(10) })
            .immutable();

    async fn plan(&mut self, plan: &Plan<Self>) -> Result<()> {
        if let Some(prior) = plan.prior.as_ref().filter(|prior| prior.device.is_known()) {
            if (&self.instance_id, &self.volume_id) == (&prior.instance_id, &prior.volume_id) {
                self.warn_of_other_device(plan, prior.device.text());
            }
            self.device = prior.device.clone();
        }
        Ok(())
    }

    async fn create(&mut self, cx: &Cx) -> Result<()> {
        let mut nova = self.locate(cx, ServiceType::Compute).await?.up_to(since::SHELVED_ATTACHMENTS).await?;
        if self.tag.non_empty().is_some() {
            nova = nova.requiring(since::ATTACHMENT_TAG, "`tag`").await.at("tag")?;
        }
        if self.multiattach.is_true() {
            nova = nova.requiring(since::MULTIATTACH, "`multiattach`").await.at("multiattach")?;
        }
        let (server, volumes) = (Server::new(nova, self.instance_id.text()), self.volumes(cx).await?);
        let id = format!("{}/{}", server.id(), self.volume_id.text());

        let _turns = take_turns(server.id(), self.volume_id.text()).await?;
        if server.volumes().get(self.volume_id.text()).await.or_absent()?.is_some() {
            let message = format!("The volume is attached to this instance already.\n\nImport the attachment as {id}.");
            return Err(Error::new(message).at("volume_id"));
        }
        let attachment =
            wait::until("the volume to be free to attach", || self.attach(&server, volumes.as_ref())).await?;
        self.base.id.set(id);

        if let Some(volumes) = &volumes
            && !wait::until("the volume to be attached", || self.progress(&server, volumes)).await?
        {
            self.base.id = Field::Null;
            return Err(server.failure("attach_volume", &server.show().await?).await.into());
        }
        let device = attachment["device"].as_str().unwrap_or_default();
        self.warn_of_other_device(cx, device);
        self.device.set(device);
        Ok(())
    }

    async fn read(&mut self, cx: &Cx) -> Result<Presence> {
        let nova = self.locate(cx, ServiceType::Compute).await?.up_to(since::ATTACHMENT_TAG_SHOWN).await?;
        let id = self.base.id.clone();
        let (instance_id, volume_id) = self.base.split_id(ID_FORM)?;
        let found = Server::new(nova, &instance_id).volumes().get(&volume_id).await.or_absent()?;
        let Some(attachment) = found else { return Ok(Presence::Gone) };
        self.absorb(&attachment)?;
        if cx.is_importing() {
            let volume = self.collection_of(cx, cinder::VOLUMES).await?.get(&volume_id).await?;
            self.multiattach.set(volume["multiattach"] == true);
            self.tag.set(self.tag.or_default());
        }
        self.base.id = id;
        Ok(Presence::Present)
    }

    async fn delete(&self, cx: &Cx) -> Result<()> {
        let (instance_id, volume_id) = self.base.split_id(ID_FORM)?;
        let nova = self.service(cx, ServiceType::Compute).await?.up_to(since::SHELVED_ATTACHMENTS).await?;
        let server = Server::new(nova, &instance_id);
        let _turns = take_turns(&instance_id, &volume_id).await?;
        Ok(server.detach(&server.volumes(), &volume_id, is_in_other_status).await?)
    }
}
