//! The `block_device` blocks.

use super::Instance;
use crate::clients::openstack::cinder;
use crate::clients::openstack::nova::Server;
use crate::providers::openstack::shared::prelude::*;

/// Private state of an imported instance: the ids by which a configuration may name its root volume.
const ROOT_ORIGINS: &str = "root_origins";

#[derive(Model)]
pub struct BlockDevice {
    /// What the disk is made from: `image`, `snapshot`, `volume`, or `blank` for nothing.
    #[tf(required, one_of = ["blank", "image", "snapshot", "volume"])]
    source_type: Field<String>,
    /// The id of the image, snapshot or volume.
    #[tf(optional, omit_empty)]
    uuid: Field<String>,
    /// Where the disk lives: in a `volume`, or `local` on the hypervisor.
    #[tf(optional, one_of = ["local", "volume"])]
    destination_type: Field<String>,
    /// The size in GiB, or in MiB for swap. Needed for a blank disk and for a volume made from an image.
    #[tf(optional, omit_empty, range = 0..)]
    volume_size: Field<i64>,
    /// The disk's place in the boot order. The default, 0, makes it the root disk; -1 is for a disk that never boots.
    #[tf(optional)]
    boot_index: Field<i64>,
    /// Deletes the volume together with the instance.
    #[tf(default = false)]
    delete_on_termination: Field<bool>,
    /// The file system of a blank local disk, such as `ext4`, or `swap`.
    #[tf(optional, omit_empty)]
    guest_format: Field<String>,
    /// The type of the volume that Nova creates.
    #[tf(optional, omit_empty)]
    volume_type: Field<String>,
    /// What the guest sees, such as `disk` or `cdrom`.
    #[tf(optional, omit_empty)]
    device_type: Field<String>,
    /// The bus that the disk is on, such as `virtio` or `scsi`.
    #[tf(optional, omit_empty)]
    disk_bus: Field<String>,
    /// Must be true for a volume that can be attached to several instances.
    #[tf(default = false, local)]
    pub multiattach: Field<bool>,
}

impl BlockDevice {
    pub fn has_volume_type(&self) -> bool {
        self.volume_type.non_empty().is_some()
    }

    pub fn mapping(&self) -> Json {
        let mut mapping = self.to_json();
        mapping["boot_index"] = self.boot_index.or_default().into();
        mapping
    }

    /// Of a volume that Nova made, the block does not have the id.
    fn label(&self) -> String {
        let size =
            self.volume_size.get().filter(|size| **size > 0).map(|size| format!("{size} GiB ")).unwrap_or_default();
        match (self.source_type.text(), self.uuid.text()) {
            ("volume", id) => format!("the volume {id}"),
            ("blank", _) => format!("its {size}data volume"),
            (source, id) => format!("its {size}volume made from {source} {id}"),
        }
    }

    fn is_volume(&self) -> bool {
        self.destination_type.text() == "volume"
    }
}

/// The volume that the instance boots from, if it does. A local copy of an image always is the root disk.
fn root_volume(devices: &[BlockDevice]) -> Option<&BlockDevice> {
    let has_local_image = devices.iter().any(|it| it.source_type.text() == "image" && !it.is_volume());
    devices.iter().find(|it| it.is_volume() && it.boot_index.or_default() == 0 && !has_local_image)
}

pub fn boots_from_volume(devices: &[BlockDevice]) -> bool {
    root_volume(devices).is_some()
}

pub fn validate(devices: &[BlockDevice], diagnostics: &mut Diagnostics) {
    for (index, device) in devices.iter().enumerate() {
        let (source, values) = (device.source_type.text(), device.to_value());
        let needs_size = source == "blank" || (source == "image" && device.is_volume());
        for (name, is_needed, when) in [
            ("destination_type", true, "every block device"),
            ("uuid", matches!(source, "image" | "snapshot" | "volume"), "a disk that is not blank"),
            ("volume_size", needs_size, "a blank disk, and for a volume made from an image"),
        ] {
            if is_needed && values.get(name).is_empty() {
                diagnostics.invalid(format!("block_device.{index}.{name}"), format!("`{name}` is needed for {when}."));
            }
        }
    }
}

/// Says what goes when the instance does, if anything.
pub fn lost_with_instance(devices: &[BlockDevice]) -> Option<String> {
    let volumes = devices.iter().filter(|it| it.is_volume() && it.delete_on_termination.is_true());
    data_on(devices, &volumes.map(BlockDevice::label).collect::<Vec<_>>())
}

/// The data on the instance's local disks, and on these `volumes`.
pub fn data_on(devices: &[BlockDevice], volumes: &[String]) -> Option<String> {
    let is_ephemeral = |it: &BlockDevice| !it.is_volume() && it.guest_format.text() != "swap";
    let has_local = !boots_from_volume(devices) || devices.iter().any(is_ephemeral);
    let disks: Vec<_> =
        has_local.then_some("its local disks").into_iter().chain(volumes.iter().map(String::as_str)).collect();
    (!disks.is_empty()).then(|| format!("the data on {}", disks.join(" and on ")))
}

/// For an import: the block that most likely made the root volume. Nova does not keep the original.
pub async fn discover_root(server: &Server, instance: &Instance, cx: &Cx) -> Result<Vec<BlockDevice>> {
    let attachments = server.volumes().list(NO_FILTER).await?;
    let device_name =
        |it: &&Json| it["device"].as_str().map_or((usize::MAX, String::new()), |it| (it.len(), it.into()));
    let Some(id) = attachments.iter().min_by_key(device_name).and_then(|it| it["volumeId"].as_str()) else {
        return Ok(Vec::new());
    };
    let volume = instance.collection_of(cx, cinder::VOLUMES).await?.get(id).await?;
    let (snapshot, image) = (volume["snapshot_id"].as_str(), volume["volume_image_metadata"]["image_id"].as_str());
    cx.remember(ROOT_ORIGINS, [Some(id), snapshot, image].into_iter().flatten().collect::<Vec<_>>());

    let details = server.show().await?;
    let mut attached = details.json["os-extended-volumes:volumes_attached"].as_array().into_iter().flatten();
    let is_deleted_too = attached.any(|it| it["id"] == id && it["delete_on_termination"] == true);
    // The volumes that Nova makes have no name.
    let (source, uuid, size) = match (volume["name"].as_str().unwrap_or_default(), snapshot, image) {
        ("", Some(snapshot), _) => ("snapshot", snapshot, &volume["size"]),
        ("", _, Some(image)) => ("image", image, &volume["size"]),
        _ => ("volume", id, &Json::Null),
    };
    let block = json!({
        "source_type": source, "uuid": uuid, "destination_type": "volume", "volume_size": size,
        "boot_index": 0, "delete_on_termination": is_deleted_too,
    });
    Ok(vec![BlockDevice::from_json(&block)?])
}

/// Whether the blocks could have made the instance whose import `found` these.
pub fn could_have_made(wanted: &[BlockDevice], found: &[BlockDevice], plan: &Plan<Instance>) -> bool {
    match (root_volume(wanted), root_volume(found)) {
        (Some(wanted), Some(found)) => {
            let origins: Vec<String> = plan.recall(ROOT_ORIGINS).unwrap_or_default();
            let sizes = [wanted, found].map(|it| it.volume_size.or_default());
            origins.contains(&wanted.uuid.or_default())
                && (sizes.contains(&0) || wanted.volume_size == found.volume_size)
                && wanted.delete_on_termination == found.delete_on_termination
        }
        (wanted, found) => wanted.is_none() && found.is_none(),
    }
}
