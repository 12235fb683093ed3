//! Cinder.

mod attach;
mod faults;
mod rivals;
mod types;
mod volume;

use serde_json::{Value, json};

use crate::support::Api;
use crate::support::Service::Volume;

const VOLUME: &str = "openstack_blockstorage_volume_v3.a";

/// The configuration of [`VOLUME`].
fn volume(arguments: &str) -> String {
    format!("resource \"openstack_blockstorage_volume_v3\" \"a\" {{\n{arguments}\n}}\n")
}

fn show(api: &Api, id: &str) -> Value {
    api.get(Volume, &format!("/volumes/{id}"))["volume"].take()
}

fn act(api: &Api, id: &str, action: Value) {
    api.post(Volume, &format!("/volumes/{id}/action"), action);
}

/// Makes a volume, a snapshot or a backup behind the provider's back.
fn make(api: &Api, kind: &str, fields: Value) -> String {
    let id = api.create(Volume, &format!("/{kind}s"), kind, fields);
    api.wait_for(Volume, &format!("/{kind}s/{id}"), &format!("/{kind}/status"), "available");
    id
}

/// How many volumes the project has.
fn count(api: &Api) -> usize {
    api.get(Volume, "/volumes")["volumes"].as_array().unwrap().len()
}

fn attach_to_host(api: &Api, id: &str, host: &str) {
    act(api, id, json!({"os-attach": {"host_name": host, "mountpoint": "/dev/vdz"}}));
}

fn detach_all(api: &Api, id: &str) {
    for attachment in show(api, id)["attachments"].as_array().unwrap() {
        act(api, id, json!({"os-detach": {"attachment_id": attachment["attachment_id"]}}));
    }
}
