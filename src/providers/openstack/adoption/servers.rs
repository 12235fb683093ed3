//! Instances and their disks.

use super::lists;
use super::networks::is_users;
use crate::framework::adoption::{Census, Draft, Found, Rules};
use crate::providers::openstack::shared::prelude::*;
use crate::transport::json::{items, text};

const INSTANCE: &str = "compute_instance_v2";
const ATTACHMENT: &str = "compute_volume_attach_v2";
const VOLUME: &str = "blockstorage_volume_v3";
const PORT: &str = "networking_port_v2";

pub fn rules(rules: &mut Rules) {
    rules
        .of(INSTANCE)
        .listed_by(lists::servers)
        .consults(&["networking_port_v2", "networking_network_v2", "compute_servergroup_v2"])
        .refers("key_pair", "compute_keypair_v2", "name")
        .refers("security_groups", "networking_secgroup_v2", "name")
        .omits("hypervisor_hostname network.name")
        .usually("availability_zone", "nova")
        .usually("security_groups", ["default"])
        .unread_upstream("network.port block_device tags stop_before_destroy force_delete")
        .tidied_by(tidy_origin)
        .tidied_by(tidy_networks)
        .tidied_by(add_group);
    rules.of("compute_interface_attach_v2").under("instance_id", INSTANCE, "id").alternative_to(INSTANCE);
    rules.of("compute_servergroup_v2").usually("rules.max_server_per_host", 0);
    rules
        .of(ATTACHMENT)
        .under("instance_id", INSTANCE, "id")
        .when(|it| !items(&it.json["os-extended-volumes:volumes_attached"]).is_empty())
        .except(is_root_disk)
        .held_by(INSTANCE, |stored, it| {
            stored["id"] == it.text("instance_id")
                && items(&stored["block_device"]).iter().any(|disk| disk["uuid"] == it.text("volume_id"))
        })
        .omits("device")
        .unread_upstream("multiattach tag");
    rules
        .of(VOLUME)
        .consults(&[ATTACHMENT])
        .usually("availability_zone", "nova")
        .usually("volume_type", "__DEFAULT__")
        .except(|it, all| {
            // The instance's `block_device` has such a volume by what it was made from.
            let has_origin =
                it.json["snapshot_id"].is_string() || it.json["volume_image_metadata"]["image_id"].is_string();
            let is_root = |of: &Found| of.json["volumeId"] == it.json["id"] && is_root_disk(of, all);
            it.text("name").is_empty() && has_origin && all.of(ATTACHMENT).iter().any(is_root)
        });
}

/// An instance without an image boots from its first volume.
fn is_root_disk(attachment: &Found, census: &Census) -> bool {
    let order = |it: &Found| (text(&it.json["device"]).len(), text(&it.json["device"]).to_owned());
    let siblings = census.of(ATTACHMENT).iter().filter(|it| it.parent == attachment.parent);
    census.parent_of(attachment).is_some_and(|server| !server.json["image"].is_object())
        && siblings.map(order).min() == Some(order(attachment))
}

/// Names where there are any, since they are what people read.
fn tidy_origin(draft: &mut Draft, server: &Found, _: &Census) {
    let has_image = server.json["image"].is_object();
    draft.omit_if("image_name", &|name| !has_image || name.as_str() == Some("Image not found"));
    for (id, name) in [("image_id", "image_name"), ("flavor_id", "flavor_name")] {
        if !draft.config.get(name).is_empty() || id == "image_id" && !has_image {
            draft.omit(id);
        }
    }
}

/// A port of the user's says all there is. One that Nova made is asked for by its network and address.
fn tidy_networks(draft: &mut Draft, _: &Found, census: &Census) {
    let mut has_novas_port = false;
    draft.config.get_mut("network").into_iter().for_each(|networks| {
        networks.for_each_child(|network| {
            let is_given = is_users(census, PORT, network.get("port"));
            has_novas_port |= !is_given;
            let has_v4 = !network.get("fixed_ip_v4").is_empty();
            let implied: &[&str] = match (is_given, has_v4) {
                (true, _) => &["uuid", "fixed_ip_v4", "fixed_ip_v6"],
                (false, true) => &["port", "fixed_ip_v6"],
                (false, false) => &["port"],
            };
            implied.iter().for_each(|name| network.set(name, Value::Null));
        })
    });
    if !has_novas_port {
        draft.omit("security_groups");
    }
}

/// Only the group tells its members, and a successor must join it too.
fn add_group(draft: &mut Draft, server: &Found, census: &Census) {
    let has_it = |group: &&Found| items(&group.json["members"]).contains(&server.json["id"]);
    if let Some(group) = census.of("compute_servergroup_v2").iter().find(has_it) {
        let mut hints = Value::empty_object();
        hints.set("group", group.text("id"));
        draft.record("scheduler_hints", [hints]);
    }
}
