//! Block volumes and file shares, with what belongs to them.

use serde_json::{Value, json};

use super::network::{NETWORK, SUBNET};
use super::{ACCESS_LEVEL, DESCRIPTION, Kind, LOCATION, NAME, PLAIN};
use super::{applied_with, instances_where, keep_or, lists_id, placement};
use crate::catalogue;
use crate::message::{Outcome, Reply, require, text};
use crate::shape::Shape::{Flag, Id, Number, Object as Fields, OneOf, Text};
use crate::shape::{optional, required};
use crate::store::{Object, Store};

const VOLUME_TYPES: [&str; 7] = [
    "CLASSIC",
    "CLASSIC_LUKS",
    "CLASSIC_MULTIATTACH",
    "HIGH_SPEED",
    "HIGH_SPEED_LUKS",
    "HIGH_SPEED_GEN2",
    "HIGH_SPEED_GEN2_LUKS",
];

pub static VOLUME: Kind = Kind {
    noun: "Volume",
    route: "/storage/block/volume",
    fields: &[
        LOCATION,
        optional("encryption", Fields(&[required("enabled", Flag)])),
        optional(
            "createFrom",
            Fields(&[optional("backupId", Text), optional("snapshotId", Text), optional("imageId", Text)]),
        ),
        NAME.mutable(),
        required("size", Number(1, 12_000)).mutable(),
        optional("volumeType", OneOf(&VOLUME_TYPES)).mutable(),
    ],
    prepare: |store, volume, before| {
        if before.is_none() {
            check_source(store, volume)?;
        }
        keep_or(volume, before, "volumeType", "CLASSIC".into());
        keep_or(volume, before, "encryption", json!({ "enabled": false }));
        forbid_shrinking(volume, before)
    },
    observe: |store, volume| {
        let users = instances_where(store, volume, |spec| lists_id(&spec["volumes"], &volume.id));
        let status = if users.is_empty() { "AVAILABLE" } else { "IN_USE" };
        let (bootable, location) = (is_bootable(volume), placement(volume));
        applied_with(
            volume,
            json!({ "status": status, "bootable": bootable, "attachedInstances": users, "location": location }),
        )
    },
    ..PLAIN
};

pub fn is_bootable(volume: &Object) -> bool {
    volume.spec["createFrom"]["imageId"].is_string()
}

fn check_source(store: &Store, volume: &Object) -> Outcome {
    let Some(source) = volume.spec["createFrom"].as_object() else { return Ok(()) };
    require(source.len() == 1, "createFrom takes exactly one source")?;
    source.iter().try_for_each(|(field, id)| {
        let exists = |kind| store.near(kind, volume).any(|copy| *id == copy.id);
        let found = match field.as_str() {
            "backupId" => exists(&VOLUME_BACKUP),
            "snapshotId" => exists(&VOLUME_SNAPSHOT),
            _ => {
                require(!volume.spec["volumeType"].is_null(), "createFrom.imageId needs a volumeType")?;
                catalogue::find(catalogue::images(), id, &volume.region).is_some()
            }
        };
        require(found, format!("createFrom.{field} {id} does not exist in {}", volume.region))
    })
}

fn forbid_shrinking(object: &Object, before: Option<&Object>) -> Outcome {
    let shrinks = before.is_some_and(|before| object.spec["size"].as_i64() < before.spec["size"].as_i64());
    require(!shrinks, "size can only be increased")
}

/// A snapshot or backup, with the size of what it was taken from.
fn observe_copy(store: &Store, copy: &Object, source: &Value) -> Value {
    let size = store.get(text(source)).map(|source| &source.applied["size"]);
    applied_with(copy, json!({ "size": size, "location": { "region": copy.region } }))
}

pub static VOLUME_SNAPSHOT: Kind = Kind {
    noun: "Snapshot",
    route: "/storage/block/snapshot",
    fields: &[LOCATION, required("volumeId", Id(&VOLUME)), NAME.mutable(), DESCRIPTION.mutable()],
    observe: |store, snapshot| observe_copy(store, snapshot, &snapshot.spec["volumeId"]),
    ..PLAIN
};

/// Unlike a snapshot, a backup outlives its volume.
pub static VOLUME_BACKUP: Kind = Kind {
    noun: "Backup",
    route: "/storage/block/backup",
    fields: &[LOCATION, required("volumeId", Text), NAME.mutable(), DESCRIPTION.mutable()],
    prepare: |store, backup, before| {
        let has_volume = store.near(&VOLUME, backup).any(|volume| backup.spec["volumeId"] == volume.id);
        require(before.is_some() || has_volume, format!("no such volume in {}", backup.region))
    },
    observe: |store, backup| observe_copy(store, backup, &backup.spec["volumeId"]),
    ..PLAIN
};

pub static SHARE: Kind = Kind {
    noun: "Share",
    route: "/storage/file/share",
    fields: &[
        LOCATION,
        required("protocol", OneOf(&["NFS"])),
        required("shareType", OneOf(&["STANDARD_1AZ"])),
        required("shareNetwork", Fields(&[required("id", Id(&SHARE_NETWORK))])),
        NAME.mutable(),
        required("size", Number(1, 10_240)).mutable(),
        DESCRIPTION.mutable(),
    ],
    prepare: |_, share, before| forbid_shrinking(share, before),
    observe: |_, share| {
        applied_with(
            share,
            json!({
                "location": placement(share),
                "exportLocations": [{ "path": format!("192.0.2.2:/shares/{}", share.id), "preferred": true }],
                "capabilities": [{ "name": "SNAPSHOT", "enabled": true }],
            }),
        )
    },
    ..PLAIN
};

pub static SHARE_ACL: Kind = Kind {
    noun: "ShareAcl",
    route: "/acl",
    parent: Some(&SHARE),
    fields: &[required("accessTo", Text), required("accessLevel", ACCESS_LEVEL)],
    prepare: |store, acl, _| {
        let is_twin = |other: &Object| other.parent == acl.parent && other.spec["accessTo"] == acl.spec["accessTo"];
        if store.near(&SHARE_ACL, acl).any(is_twin) {
            return Err(Reply::conflict("AlreadyExists", "the share already has a rule for this address"));
        }
        Ok(())
    },
    observe: |_, acl| applied_with(acl, json!({ "state": "ACTIVE", "createdAt": acl.created_at })),
};

pub static SHARE_NETWORK: Kind = Kind {
    noun: "ShareNetwork",
    route: "/storage/file/network",
    fields: &[
        LOCATION,
        NAME,
        DESCRIPTION,
        required("network", Fields(&[required("id", Id(&NETWORK))])),
        required("subnet", Fields(&[required("id", Id(&SUBNET))])),
    ],
    ..PLAIN
};

pub static SHARE_SNAPSHOT: Kind = Kind {
    noun: "ShareSnapshot",
    route: "/storage/file/snapshot",
    fields: &[
        required("share", Fields(&[required("id", Id(&SHARE))])),
        optional("name", Text).mutable(),
        DESCRIPTION.mutable(),
    ],
    observe: |store, snapshot| observe_copy(store, snapshot, &snapshot.spec["share"]["id"]),
    ..PLAIN
};
