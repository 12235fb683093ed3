//! The etcd provider, driven by the real CLIs against real servers.
#![cfg(feature = "etcd")]

mod access;
mod adoption;
mod connection;
mod directories;
mod faults;
mod full;
mod keys;
mod peer;
mod prefixes;
mod relay;
mod server;
mod shared_reads;
mod succession;
mod switching;
mod takeover;
mod validation;

use server::{Etcd, Release};
use tetra_harness::{Cli, Scenario, Workspace};

const TETRA: &str = env!("CARGO_BIN_EXE_tetra");

/// Each CLI and each release once. `keys` covers the other two pairs.
const PAIRS: [(Cli, Release); 2] = [(Cli::Tofu, Release::Oldest), (Cli::Terraform, Release::Current)];

fn provider(endpoints: &str, settings: &str) -> String {
    format!("provider \"etcd\" {{\n  endpoints = \"{endpoints}\"\n  {settings}\n}}\n")
}

fn scenario<'a>(etcd: &Etcd) -> Scenario<'a> {
    Scenario::new(TETRA, "etcd").preamble(provider(&etcd.address(), "skip_tls = true"))
}

fn workspace(cli: Cli, config: &str) -> Workspace {
    let workspace = Workspace::new(TETRA, cli, &["etcd"]);
    workspace.configure(config);
    workspace
}

/// A resource block. `body` separates its arguments with semicolons.
fn resource(kind: &str, name: &str, body: &str) -> String {
    block(&format!("resource \"etcd_{kind}\" \"{name}\""), body)
}

fn block(header: &str, body: &str) -> String {
    format!("{header} {{\n{}\n}}\n", body.replace(';', "\n"))
}

fn key(name: &str, value: &str) -> String {
    resource("key", name, &format!(r#"key = "/{name}"; value = "{value}""#))
}

/// An `etcd_key_prefix` at `/NAME/` whose keys come from an HCL map.
fn key_prefix(name: &str, map: &str) -> String {
    let keys =
        format!(r#"dynamic "keys" {{; for_each = {map}; content {{; key = keys.key; value = keys.value; }}; }}"#);
    resource("key_prefix", name, &format!(r#"prefix = "/{name}/"; {keys}"#))
}

fn copy(name: &str, from: &str, to: &str, recurrence: &str) -> String {
    let body = format!(r#"source_prefix = "{from}"; destination_prefix = "{to}"; recurrence = "{recurrence}""#);
    resource("synchronized_key_prefixes", name, &body)
}

/// Synchronizes the folder `NAME` with the prefix `/NAME/` whenever they differ.
fn directory(name: &str, source: &str, more: &str) -> String {
    let body =
        format!(r#"key_prefix = "/{name}/"; directory = "{name}"; source = "{source}"; recurrence = "onchange""#);
    resource("synchronized_directory", name, &format!("{body}; {more}"))
}

fn permission(key: &str, range_end: &str, access: &str) -> String {
    format!(r#"permissions {{; key = "{key}"; range_end = "{range_end}"; permission = "{access}"; }};"#)
}
