//! What an instance needs in order to boot, and takes of the quotas.

use super::{Instance, disks};
use crate::clients::openstack::nova::Server;
use crate::framework::foresight::Key::{Id, Name, NameOrId};
use crate::framework::foresight::{Amount, Offered, Rule, Share, Sketch, Thing};
use crate::providers::openstack::foresight::quota::{NEUTRON, NOVA};
use crate::providers::openstack::foresight::{charge_volume, fact, fill_volume, kind};
use crate::providers::openstack::shared::prelude::*;

/// From here on `delete_on_termination` can be changed.
const MUTABLE_ATTACHMENTS: Microversion = Microversion(2, 85);

pub const RULE: Rule = Rule {
    refers: &[
        ("key_pair", kind::KEY_PAIR, Name),
        ("security_groups", kind::SECURITY_GROUP, NameOrId),
        ("scheduler_hints.group", kind::SERVER_GROUP, Id),
        ("block_device.volume_type", kind::VOLUME_TYPE, NameOrId),
    ],
    offers: &[(kind::INSTANCE, Offered::Nameless)],
    takes: &[(NOVA, "instances", Share::One)],
    more: |sketch| {
        size_and_image(sketch);
        zone(sketch);
        interfaces(sketch);
        block_devices(sketch);
        sketch.erases_with(&["image_id", "image_name", "personality"]);
    },
    ..Rule::of(<Instance as Managed>::ABOUT.name)
};

/// The image or the flavor, with the attribute that decides. An id comes before a name, and both before the environment.
fn choice(sketch: &Sketch, what: &str) -> Option<(String, Thing)> {
    let (id, name) = (format!("{what}_id"), format!("{what}_name"));
    // In a change, the id of a new name is unknown.
    let has_new_name = !sketch.prior.is_null() && sketch.object.get(&id).is_unknown();
    let ways = [(id, Id as fn(_) -> _), (name, Name)];
    let configured =
        ways.iter().skip(has_new_name.into()).map(|(path, by)| (path, sketch.object.get(path).clone(), by));
    let from_variable = |path: &str| variable(&format!("OS_{}", path.to_uppercase())).map_or(Value::Null, Value::from);
    let defaults = ways.iter().map(|(path, by)| (path, from_variable(path), by));
    configured.chain(defaults).find_map(|(path, value, by)| Some((path.clone(), sketch.thing(what, &value, *by)?)))
}

fn boots_from_volume(sketch: &Sketch) -> bool {
    disks::boots_from_volume(Instance::from_value(sketch.object).block_device.items())
}

fn size_and_image(sketch: &mut Sketch) {
    let devices = sketch.object.get("block_device");
    let may_boot_from_volume = devices.is_unknown()
        || devices.items().iter().any(|it| it.is_unknown() || it.get("destination_type").is_unknown())
        || boots_from_volume(sketch);
    let image = choice(sketch, kind::IMAGE).filter(|_| !may_boot_from_volume);
    image.iter().for_each(|(path, image)| sketch.need(path, image));

    let Some((path, flavor)) = choice(sketch, kind::FLAVOR) else { return };
    sketch.need(&path, &flavor);
    sketch.take(NOVA, "cores", flavor.fact(fact::VCPUS));
    sketch.take(NOVA, "ram", flavor.fact(fact::RAM));
    if let Some((path, image)) = image {
        let problem = "The flavor has {have} MiB of memory, and the image needs {want} MiB";
        sketch.need_at_least(&path, flavor.fact(fact::RAM), image.fact(fact::RAM), problem);
        let problem = "The flavor has a disk of {have} GiB, and the image needs {want} GiB";
        sketch.need_at_least(&path, flavor.fact(fact::DISK_LIMIT), image.fact(fact::SIZE), problem);
    }
    let Some(old) = sketch.thing(kind::FLAVOR, sketch.prior.get("flavor_id"), Id) else { return };
    for (disk, size, is_the_flavors) in
        [("root", fact::DISK, !may_boot_from_volume), ("ephemeral", fact::EPHEMERAL, devices.is_empty())]
    {
        if is_the_flavors {
            let problem = format!("A resize cannot shrink the {disk} disk from {{want}} to {{have}} GiB");
            sketch.need_at_least(&path, flavor.fact(size), old.fact(size), problem);
        }
    }
}

/// Nova does not check the zone in `ZONE:HOST`.
fn zone(sketch: &mut Sketch) {
    for path in ["availability_zone", "availability_zone_hints"] {
        if sketch.object.get(path).as_str().is_some_and(|zone| !zone.contains(':')) {
            sketch.refer(path, kind::COMPUTE_ZONE, Name);
        }
    }
}

fn interfaces(sketch: &mut Sketch) {
    for (index, block) in sketch.object.get("network").items().iter().enumerate() {
        // In a change, what is unknown may be an output.
        let is_given =
            |name: &str| !block.get(name).is_empty() && (sketch.prior.is_null() || !block.get(name).is_unknown());
        let ways = [("port", kind::PORT, Id as fn(_) -> _), ("uuid", kind::NETWORK, Id), ("name", kind::NETWORK, Name)];
        if let Some((name, kind, by)) = ways.into_iter().find(|(name, ..)| is_given(name)) {
            sketch.refer(&format!("network.{index}.{name}"), kind, by);
        }
        if sketch.makes_its_own(block.get("port")) {
            sketch.take(NEUTRON, "port", Amount::Fixed(1));
        }
    }
}

fn block_devices(sketch: &mut Sketch) {
    for (index, device) in sketch.object.get("block_device").items().iter().enumerate() {
        let (path, text) = (format!("block_device.{index}.uuid"), |name| device.get(name).as_str());
        let source = match text("source_type") {
            Some(kind @ (kind::IMAGE | kind::SNAPSHOT | kind::VOLUME)) => sketch.refer(&path, kind, Id),
            _ => None,
        };
        if text("destination_type") != Some("volume") {
            continue;
        }
        let size = device.get("volume_size").as_integer().filter(|size| *size > 0).map(Amount::Fixed);
        let outlives = device.get("delete_on_termination").is_empty();
        match source {
            Some(volume) if volume.kind == kind::VOLUME => {
                if device.get("boot_index").is_empty() && boots_from_volume(sketch) {
                    let problem = format!("The volume {:?} is not bootable", volume.key.text());
                    sketch.need_at_least(&path, volume.fact(fact::BOOTABLE), Amount::Fixed(1), problem);
                }
            }
            _ if text("source_type").is_none() => {}
            source => {
                if let Some((source, size)) = source.as_ref().zip(size.clone()) {
                    fill_volume(sketch, &path, size, source);
                }
                let size = size.or(source.map(|it| it.fact(fact::SIZE)));
                charge_volume(sketch, size, text("volume_type"), outlives);
            }
        }
    }
}

/// Nova would delete a volume that has `delete_on_termination`, though the instance's successor is to have it.
pub async fn keep_volumes(doomed: &Value, needed: &[&Thing], call: &Call) -> Result<()> {
    let needed: Vec<_> = needed.iter().filter(|it| it.kind == kind::VOLUME).map(|it| it.key.text()).collect();
    if needed.is_empty() {
        return Ok(());
    }
    let Instance { base, .. } = Instance::from_value(doomed);
    let nova = call.connected::<Session>()?.service(ServiceType::Compute, Some(base.region.text())).await?;
    let Some(details) = Server::new(nova.clone(), base.id.text()).show().await.or_absent()? else { return Ok(()) };
    let attached = details.json["os-extended-volumes:volumes_attached"].as_array().into_iter().flatten();
    let going = attached.filter(|it| it["delete_on_termination"] == true).filter_map(|it| it["id"].as_str());
    for id in going.filter(|id| needed.iter().any(|it| it.eq_ignore_ascii_case(id))).collect::<Vec<_>>() {
        let kept = async {
            let nova = nova.requiring(MUTABLE_ATTACHMENTS, "Keeping a volume").await?;
            let body = json!({"volumeAttachment": {"volumeId": id, "delete_on_termination": false}});
            nova.put(&["servers", base.id.text(), "os-volume_attachments", id], &body).await
        };
        let attempt = format!("It is kept, because its replacement needs volume {id}, which Nova would delete with it");
        let way_out = "Copy the volume, and give the copy's id in `block_device`.";
        kept.await.map_err(|error| Error::from(error.context(attempt).with_hint(way_out)).at("block_device"))?;
        let detail = "It has `delete_on_termination`, but the instance's replacement needs it.";
        call.warn("block_device", format!("Volume {id} was not deleted with its instance"), detail);
    }
    Ok(())
}
