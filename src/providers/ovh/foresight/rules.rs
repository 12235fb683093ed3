//! What each type refers to, offers to others, and takes of the project's quota.

use super::{
    BACKUP, FLAVOR, GROUP, IMAGE, NETWORK, QUOTA, REGION, SECURITY_GROUP, SHARE, SHARE_NETWORK, SNAPSHOT, SSH_KEY,
    VOLUME, ZONE,
};
use crate::framework::foresight::Key::{Id, Name};
use crate::framework::foresight::Offered::{Any, As, Nameless};
use crate::framework::foresight::Share::{Each, One, Size};
use crate::framework::foresight::{Reference, Rule, Share, Sketch, Thing};

const IN_REGION: Reference = ("region", REGION, Name);
const IN_ZONE: Reference = ("availability_zone", ZONE, Name);
const A_VOLUME: &[(&str, &str, Share)] = &[(QUOTA, "volume.volumes", One), (QUOTA, "volume.sizeTotal", Size("size"))];
const AN_INSTANCE: &[(&str, &str, Share)] = &[(QUOTA, "compute.instances", One)];

pub const ALL: &[Rule] = &[
    Rule {
        refers: &[
            IN_REGION,
            IN_ZONE,
            ("ssh_key_name", SSH_KEY, Name),
            ("group_id", GROUP, Id),
            ("security_group_ids", SECURITY_GROUP, Id),
            ("networks.network_id", NETWORK, Id),
            ("volume_ids", VOLUME, Id),
            ("volumes.id", VOLUME, Id),
            ("shares.id", SHARE, Id),
        ],
        takes: AN_INSTANCE,
        more: instance,
        ..Rule::of("ovh_cloud_instance")
    },
    Rule {
        refers: &[IN_REGION, IN_ZONE, ("boot_from.volume_id", VOLUME, Id)],
        takes: AN_INSTANCE,
        more: |sketch| drop(boot(sketch, "flavor.flavor_id", "boot_from.image_id")),
        ..Rule::of("ovh_cloud_project_instance")
    },
    Rule { offers: &[(SSH_KEY, As("name"))], ..Rule::of("ovh_cloud_ssh_key") },
    Rule { offers: &[(SSH_KEY, As("name"))], ..Rule::of("ovh_cloud_project_ssh_key") },
    Rule {
        refers: &[
            IN_REGION,
            IN_ZONE,
            ("create_from.image_id", IMAGE, Id),
            ("create_from.snapshot_id", SNAPSHOT, Id),
            ("create_from.backup_id", BACKUP, Id),
        ],
        offers: &[(VOLUME, Nameless)],
        takes: A_VOLUME,
        ..Rule::of("ovh_cloud_storage_block_volume")
    },
    Rule {
        refers: &[("region_name", REGION, Name), IN_ZONE, ("image_id", IMAGE, Id)],
        offers: &[(VOLUME, Nameless)],
        takes: A_VOLUME,
        ..Rule::of("ovh_cloud_project_volume")
    },
    Rule { takes: &[(QUOTA, "volume.snapshots", One)], ..Rule::of("ovh_cloud_storage_block_volume_snapshot") },
    Rule { takes: &[(QUOTA, "volume.backups", One)], ..Rule::of("ovh_cloud_storage_block_volume_backup") },
    Rule {
        refers: &[IN_REGION, IN_ZONE, ("share_network_id", SHARE_NETWORK, Id)],
        takes: &[(QUOTA, "share.shares", One), (QUOTA, "share.sizeTotal", Size("size"))],
        ..Rule::of("ovh_cloud_storage_file_share")
    },
    Rule {
        offers: &[(SHARE_NETWORK, Nameless)],
        takes: &[(QUOTA, "share.shareNetworks", One)],
        ..Rule::of("ovh_cloud_storage_file_share_network")
    },
    Rule { takes: &[(QUOTA, "network.networks", One)], ..Rule::of("ovh_cloud_network_private_vrack") },
    Rule { takes: &[(QUOTA, "network.subnets", One)], ..Rule::of("ovh_cloud_network_private_vrack_subnet") },
    Rule { takes: &[(QUOTA, "network.gateways", One)], ..Rule::of("ovh_cloud_gateway") },
    Rule { takes: &[(QUOTA, "network.floatingIps", One)], ..Rule::of("ovh_cloud_floating_ip") },
    Rule {
        takes: &[(QUOTA, "network.securityGroups", One), (QUOTA, "network.securityGroupRules", Each("rule"))],
        ..Rule::of("ovh_cloud_security_group")
    },
    Rule { offers: &[(QUOTA, Any)], ..Rule::of("ovh_cloud_quota") },
];

/// Gives the flavor.
fn boot(sketch: &mut Sketch, flavor_path: &str, image_path: &str) -> Option<Thing> {
    let image = sketch.refer(image_path, IMAGE, Id);
    let flavor = sketch.refer(flavor_path, FLAVOR, Id)?;
    sketch.take(QUOTA, "compute.cores", flavor.fact("vcpus"));
    sketch.take(QUOTA, "compute.memory", flavor.fact("ram"));
    if let Some(image) = image {
        let problem = "The flavor has {have} MB of memory, and the image needs {want} MB";
        sketch.need_at_least(image_path, flavor.fact("ram"), image.fact("minRam"), problem);
        let problem = "The flavor has a disk of {have} GB, and the image needs {want} GB";
        sketch.need_at_least(image_path, flavor.fact("disk"), image.fact("minDisk"), problem);
    }
    Some(flavor)
}

fn instance(sketch: &mut Sketch) {
    let flavor = boot(sketch, "flavor_id", "image_id");
    let old =
        sketch.thing(FLAVOR, sketch.prior.get("flavor_id"), Id).filter(|_| !sketch.prior.get("image_id").is_empty());
    if let Some((new, old)) = flavor.zip(old) {
        let problem = "A resize cannot shrink the root disk from {want} to {have} GB";
        sketch.need_at_least("flavor_id", new.fact("disk"), old.fact("disk"), problem);
    }
    sketch.erases_with(&["image_id", "user_data", "user_data_wo_version"]);
}
