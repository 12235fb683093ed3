//! Instances and what goes with them, on Nova.

mod attachments;
mod choices;
mod faults;
mod instance;
mod interfaces;
mod others;
mod peer;
mod settings;

use serde_json::{Value, json};
use tetra_harness::State;

use crate::support::{Api, Service, lab};

const WEB: &str = "openstack_compute_instance_v2.web";
const DB: &str = "openstack_compute_instance_v2.db";

/// An instance whose label is also its name, unless `body` gives another.
fn instance(label: &str, body: &str) -> String {
    let name = if body.trim_start().starts_with("name ") { String::new() } else { format!("name = \"{label}\"") };
    format!("resource \"openstack_compute_instance_v2\" \"{label}\" {{\n{name}\n{body}\n}}\n")
}

/// The arguments of the least instance there can be.
fn bare() -> String {
    format!("image_name = \"{}\"\nflavor_id = \"1\"\nnetwork_mode = \"none\"\n", lab::IMAGE)
}

/// Makes a network with the subnet `10.N.0.0/24`.
fn network(api: &Api, name: &str, n: u8) -> String {
    let id = api.create(Service::Network, "/v2.0/networks", "network", json!({"name": name}));
    let subnet = json!({"network_id": id, "ip_version": 4, "cidr": format!("10.{n}.0.0/24")});
    api.create(Service::Network, "/v2.0/subnets", "subnet", subnet);
    id
}

fn image(api: &Api, name: &str) -> String {
    let image = json!({"name": name, "disk_format": "raw", "container_format": "bare"});
    let id = api.post(Service::Image, "/v2/images", image)["id"].as_str().unwrap().to_owned();
    let upload = api.call(Service::Image, "PUT", &format!("/v2/images/{id}/file"));
    upload.header("content-type", "application/octet-stream").bytes([0; 1024]).succeed();
    id
}

fn port(api: &Api, network_id: &str) -> String {
    api.create(Service::Network, "/v2.0/ports", "port", json!({"network_id": network_id}))
}

fn security_group(api: &Api, name: &str) -> String {
    api.create(Service::Network, "/v2.0/security-groups", "security_group", json!({"name": name}))
}

fn volume(api: &Api, volume_type: Option<&str>) -> String {
    api.create(Service::Volume, "/volumes", "volume", json!({"size": 1, "volume_type": volume_type}))
}

fn server_path(state: &State, address: &str) -> String {
    format!("/servers/{}", state.id(address))
}

/// With all that an administrator may see.
fn server(state: &State, address: &str) -> Value {
    let call = lab::admin().call(Service::Compute, "GET", &server_path(state, address));
    call.header("openstack-api-version", "compute 2.100").succeed().json()["server"].take()
}

fn server_names(api: &Api) -> Vec<String> {
    let servers = api.get(Service::Compute, "/servers")["servers"].take();
    servers.as_array().unwrap().iter().map(|server| server["name"].as_str().unwrap().to_owned()).collect()
}

/// A public key that no one has the other half of.
const PUBLIC_KEY: &str = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIPUDM0/oNvpzNHiVp5nEryshymbS5NYUo+U7dcS/stp5 test";
