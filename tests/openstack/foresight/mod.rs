//! Plans that see what an apply will lack, and applies that destroy nothing in vain.

mod quotas;
mod references;
mod replacements;

use serde_json::json;
use tetra_harness::{Cli, Outcome, Workspace};

use crate::support::{Api, Service, TETRA, lab};

const WEB: &str = "openstack_compute_instance_v2.web";
const NO_SUCH_ID: &str = "00000000-0000-4000-8000-000000000000";
const PUBLIC_KEY: &str = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIHRldHJhLWV4YW1wbGUta2V5LW5ldmVyLXVzZWQhISEh";

fn workspace(cli: Cli) -> Workspace {
    Workspace::new(TETRA, cli, &["openstack"])
}

/// `openstack_KIND.LABEL`, which is named like its label. Arguments are separated by `;`.
fn resource(kind: &str, label: &str, arguments: &str) -> String {
    format!("resource \"openstack_{kind}\" \"{label}\" {{\nname = \"{label}\"\n{}\n}}\n", arguments.replace(';', "\n"))
}

/// The least instance there can be, where `arguments` do not say otherwise.
fn instance(label: &str, arguments: &str) -> String {
    let image = format!("image_name = \"{}\"", lab::IMAGE);
    let defaults =
        [("image_", &*image), ("flavor_", "flavor_name = \"m1.tiny\""), ("network", "network_mode = \"none\"")];
    let unsaid = defaults.iter().filter(|(word, _)| !arguments.contains(word)).map(|(_, line)| format!(";{line}"));
    resource("compute_instance_v2", label, &format!("{arguments}{}", unsaid.collect::<String>()))
}

fn boot_volume(source: &str, uuid: &str, more: &str) -> String {
    format!("block_device {{; source_type = \"{source}\"; destination_type = \"volume\"; uuid = {uuid}; {more}; }}")
}

fn volume(api: &Api, image_id: Option<&str>) -> String {
    let id = api.create(Service::Volume, "/volumes", "volume", json!({"size": 1, "imageRef": image_id}));
    api.wait_for(Service::Volume, &format!("/volumes/{id}"), "/volume/status", "available");
    id
}

/// Without the object's name, which keeps the CLIs from folding warnings.
fn gist(summary: &str) -> &str {
    summary.split(": ").next().unwrap()
}

/// Each warning that is not about lost data, as `NAME: SUMMARY`, sorted.
fn foreseen(outcome: &Outcome) -> Vec<String> {
    let warnings = outcome.warnings().into_iter().filter(|it| !it.summary.contains("loses data"));
    let name = |address: &str| address.rsplit('.').next().unwrap().to_owned();
    let mut all: Vec<_> = warnings.map(|it| format!("{}: {}", name(&it.address), gist(&it.summary))).collect();
    all.sort();
    all
}
