//! `openstack_compute_volume_attach_v2`

use super::devices::Devices;
use crate::clients::openstack::cinder;
use crate::providers::openstack::shared::prelude::*;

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
    #[tf(optional, replace, omit_empty, keep_if_absent, nullable)]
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

impl VolumeAttach {
    pub(super) fn trusts_nova(&self) -> bool {
        self.vendor_options.get().is_some_and(|options| options.ignore_volume_confirmation.is_true())
    }

    fn warn_of_other_device(&self, call: &Call, actual: &str) {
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

impl Managed for VolumeAttach {
    type Client = Session;

    const ABOUT: About =
        About::resource("openstack_compute_volume_attach_v2", Upstream::Sdk, Loses::Nothing, "compute/VolumeAttach")
            .deleted_first()
            .import_id("INSTANCE_ID/VOLUME_ID")
            .timeouts(Timeouts { update: None, ..Timeouts::minutes(10) })
            .immutable();
    const REST: Rest = Rest::object(&Devices::Volumes, Proof::Address("volume_id"))
        .keyed_by("volume_id")
        .id("{instance_id}/{volume_id}");

    /// The hypervisor chooses the device, and the microversion that attaches does not show the tag.
    fn comparable(&self, other: &Self) -> Value {
        Self { device: Field::Null, tag: Field::Null, ..Self::from_value(&other.to_value()) }.to_value()
    }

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
        let mut job = Job::open(self, Purpose::Create, cx).await?;
        let attachment = job.send_create(self).await?;
        self.warn_of_other_device(cx, attachment["device"].as_str().unwrap_or_default());
        job.finish(self, attachment).await
    }

    async fn read(&mut self, cx: &Cx) -> Result<Presence> {
        let presence = engine::read(self, cx).await?;
        if presence == Presence::Present && cx.is_importing() {
            let volume = self.collection_of(cx, cinder::VOLUMES).await?.get(self.volume_id.text()).await?;
            if volume["multiattach"] == true {
                self.multiattach.set(true);
            }
            self.tag.set(self.tag.or_default());
        }
        Ok(presence)
    }

    /// Whatever changes in place is only recorded.
    async fn update(&mut self, _prior: &Self, _cx: &Cx) -> Result<()> {
        Ok(())
    }
}
