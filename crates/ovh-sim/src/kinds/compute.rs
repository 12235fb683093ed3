//! Instances, instance groups and SSH keys.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use super::network::{NETWORK, SECURITY_GROUP, SUBNET};
use super::storage::{SHARE, VOLUME};
use super::{ACCESS_LEVEL, Kind, LOCATION, NAME, PLAIN};
use super::{applied_with, instances_where, interfaces, keep_or, lists_id, placement};
use crate::catalogue;
use crate::message::{Outcome, Reply, items, require, text};
use crate::shape::Shape::{Address, Flag, Id, List, Object as Fields, OneOf, Text};
use crate::shape::{optional, required};
use crate::store::{Object, Store};

const LONGEST_USER_DATA: usize = 65_535;

pub static INSTANCE: Kind = Kind {
    noun: "Instance",
    route: "/compute/instance",
    fields: &[
        LOCATION,
        optional("sshKeyName", Text),
        optional("group", Fields(&[required("id", Id(&GROUP))])),
        NAME.mutable(),
        required("flavor", Fields(&[required("id", Text)])).mutable(),
        optional("image", Fields(&[required("id", Text)])).mutable(),
        optional("userData", Text).mutable(),
        optional("powerState", OneOf(&["ACTIVE", "SHUTOFF", "SHELVED", "PAUSED", "SUSPENDED"])).mutable(),
        optional("securityGroups", List(&Fields(&[required("id", Id(&SECURITY_GROUP))]))).mutable(),
        optional("shares", List(&Fields(&[required("id", Id(&SHARE)), optional("accessLevel", ACCESS_LEVEL)])))
            .mutable(),
        optional("volumes", List(&Fields(&[required("id", Id(&VOLUME)), optional("role", OneOf(&["DATA", "BOOT"]))])))
            .mutable(),
        optional(
            "networks",
            List(&Fields(&[
                optional("id", Id(&NETWORK)),
                optional("subnetId", Id(&SUBNET)),
                optional("ip", Address),
                optional("autoAssignPublicIp", Flag),
            ])),
        )
        .mutable(),
    ],
    prepare: prepare_instance,
    observe: observe_instance,
    ..PLAIN
};

pub static GROUP: Kind = Kind {
    noun: "InstanceGroup",
    route: "/compute/instanceGroup",
    fields: &[LOCATION, NAME, required("policy", OneOf(&["AFFINITY", "ANTI_AFFINITY"]))],
    observe: |store, group| {
        applied_with(group, json!({ "members": instances_where(store, group, |spec| spec["group"]["id"] == group.id) }))
    },
    ..PLAIN
};

pub static SSH_KEY: Kind = Kind {
    noun: "SshKey",
    route: "/sshKey",
    fields: &[NAME, required("publicKey", Text)],
    prepare: |store, key, _| {
        key.id = text(&key.spec["name"]).into();
        key.spec["publicKey"] = text(&key.spec["publicKey"]).trim().into();
        let is_key = ["ssh-", "ecdsa-", "sk-"].iter().any(|start| text(&key.spec["publicKey"]).starts_with(start));
        require(is_key, "publicKey is not an OpenSSH public key")?;
        require_free_name(store, key)
    },
    ..PLAIN
};

fn require_free_name(store: &Store, object: &Object) -> Outcome {
    let name = &object.spec["name"];
    if store.near(object.kind, object).any(|other| other.spec["name"] == *name) {
        return Err(Reply::conflict("NameAlreadyInUse", format!("the name {name} is already in use")));
    }
    Ok(())
}

pub fn boot_volume(spec: &Value) -> Option<&str> {
    items(&spec["volumes"]).iter().find(|volume| volume["role"] == "BOOT").and_then(|volume| volume["id"].as_str())
}

/// Takes a deleted volume out of an instance's spec, which changes the checksum.
pub fn forget_volume(instance: &mut Object, id: &str) {
    for spec in [&mut instance.spec, &mut instance.applied] {
        if let Some(volumes) = spec.get_mut("volumes").and_then(Value::as_array_mut) {
            volumes.retain(|volume| volume["id"] != id);
        }
    }
}

fn prepare_instance(store: &Store, instance: &mut Object, before: Option<&Object>) -> Outcome {
    require_free_name(store, instance)?;
    let Object { spec, region, .. } = &*instance;
    require(catalogue::find(catalogue::flavors(), &spec["flavor"]["id"], region).is_some(), "no such flavor here")?;
    let has_image = catalogue::find(catalogue::images(), &spec["image"]["id"], region).is_some();
    require(has_image || spec["image"].is_null(), "no such image here")?;
    if let (None, Some(name)) = (before, spec["sshKeyName"].as_str()) {
        require(store.all(&SSH_KEY, &instance.project).any(|key| key.id == name), format!("no SSH key {name}"))?;
    }
    let default_group = store.near(&SECURITY_GROUP, instance).take(1).map(|group| json!({ "id": group.id })).collect();
    keep_or(instance, before, "securityGroups", default_group);
    keep_or(instance, before, "image", Value::Null);
    keep_or(instance, None, "powerState", "ACTIVE".into());
    check_power(instance, before)?;
    prepare_volumes(store, instance, before)?;
    prepare_root_disk(instance, before)?;
    interfaces::prepare(store, instance)?;
    prepare_shares(store, instance)
}

/// PAUSED and SUSPENDED are one step from ACTIVE, and the API takes only one step.
fn check_power(instance: &Object, before: Option<&Object>) -> Outcome {
    let from = before.map_or("ACTIVE", |before| text(&before.spec["powerState"]));
    let to = text(&instance.spec["powerState"]);
    let is_frozen = [from, to].iter().any(|state| ["PAUSED", "SUSPENDED"].contains(state));
    require(from == to || !is_frozen || [from, to].contains(&"ACTIVE"), format!("cannot go from {from} to {to}"))
}

fn require_distinct(list: &Value, noun: &str) -> Outcome {
    let ids: std::collections::HashSet<_> = items(list).iter().map(|item| text(&item["id"])).collect();
    require(ids.len() == items(list).len(), format!("a {noun} is listed twice"))
}

fn fill_each(spec: &mut Value, list: &str, field: &str, default: &str) {
    for item in spec.get_mut(list).and_then(Value::as_array_mut).into_iter().flatten() {
        if item[field].is_null() {
            item[field] = default.into();
        }
    }
}

fn prepare_volumes(store: &Store, instance: &mut Object, before: Option<&Object>) -> Outcome {
    require_distinct(&instance.spec["volumes"], "volume")?;
    let has_image = !instance.spec["image"].is_null();
    let is_bootable = |id: &str| store.get(id).is_some_and(super::storage::is_bootable);
    for id in items(&instance.spec["volumes"]).iter().map(|volume| text(&volume["id"])) {
        let is_shared = store.get(id).is_some_and(|volume| volume.spec["volumeType"] == "CLASSIC_MULTIATTACH");
        let is_taken = store.near(&INSTANCE, instance).any(|other| lists_id(&other.spec["volumes"], id));
        if is_taken && !is_shared {
            return Err(Reply::conflict("ResourceInUse", format!("volume {id} is attached to another instance")));
        }
    }
    fill_each(&mut instance.spec, "volumes", "role", "DATA");
    let boot_volumes = items(&instance.spec["volumes"]).iter().filter(|volume| volume["role"] == "BOOT").count();
    require(boot_volumes + usize::from(has_image) == 1, "an instance boots from either an image or one BOOT volume")?;
    let boot = boot_volume(&instance.spec);
    require(boot.is_none_or(is_bootable), "the BOOT volume is not bootable")?;
    require(
        before.is_none_or(|before| boot_volume(&before.spec) == boot),
        "the BOOT volume cannot be detached or changed",
    )
}

/// User data is kept apart from the spec, because the API never returns it.
fn prepare_root_disk(instance: &mut Object, before: Option<&Object>) -> Outcome {
    if let Some(sent) = instance.spec.as_object_mut().and_then(|spec| spec.remove("userData")) {
        let sent = text(&sent);
        let is_valid = sent.len() <= LONGEST_USER_DATA && BASE64_STANDARD.decode(sent).is_ok();
        require(is_valid, "userData must be base64 of at most 65535 bytes")?;
        instance.user_data = (!sent.is_empty()).then(|| sent.into());
    }
    if before
        .is_some_and(|before| before.user_data != instance.user_data || before.spec["image"] != instance.spec["image"])
    {
        require(!instance.spec["image"].is_null(), "an instance with no image cannot be reinstalled")?;
        instance.reinstalls += 1;
    }
    Ok(())
}

/// The instance's address on a share's network.
fn address_for_share(store: &Store, instance: &Object, share: &Value) -> Option<String> {
    let share_network = store.get(text(&store.get(text(&share["id"]))?.spec["shareNetwork"]["id"]))?;
    let network = share_network.spec["network"]["id"].as_str();
    let on_network = |subnet: &str| store.get(subnet).is_some_and(|subnet| subnet.parent.as_deref() == network);
    instance.leases.iter().find(|(subnet, ip)| on_network(subnet) && ip.is_ipv4()).map(|(_, ip)| ip.to_string())
}

fn prepare_shares(store: &Store, instance: &mut Object) -> Outcome {
    require_distinct(&instance.spec["shares"], "share")?;
    fill_each(&mut instance.spec, "shares", "accessLevel", "READ_WRITE");
    let all_reachable = items(&instance.spec["shares"]).iter().all(|s| address_for_share(store, instance, s).is_some());
    require(all_reachable, "a share needs an interface on its network")
}

fn observe_instance(store: &Store, instance: &Object) -> Value {
    let Object { applied, region, .. } = instance;
    let volumes = items(&applied["volumes"]).iter().filter_map(|entry| {
        let volume = &store.get(text(&entry["id"]))?.applied;
        Some(json!({ "id": entry["id"], "role": entry["role"], "name": volume["name"], "size": volume["size"] }))
    });
    let shares = items(&applied["shares"]).iter().map(|share| {
        let address = address_for_share(store, instance, share);
        json!({ "id": share["id"], "accessLevel": share["accessLevel"], "accessTo": address, "state": "ACTIVE" })
    });
    applied_with(
        instance,
        json!({
            "flavor": catalogue::find(catalogue::flavors(), &applied["flavor"]["id"], region),
            "image": catalogue::find(catalogue::images(), &applied["image"]["id"], region),
            "location": placement(instance),
            "networks": interfaces::observe(store, instance),
            "volumes": volumes.collect::<Value>(),
            "shares": shares.collect::<Value>(),
            "locked": instance.locked,
            "hostId": catalogue::stable_id(&instance.id),
            "projectId": instance.project,
            "userId": "simulated-user",
        }),
    )
}
